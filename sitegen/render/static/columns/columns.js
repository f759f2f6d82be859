/* Unpacks the frames of a large block. render/frame_columns.py describes the columns. */

function unpackFrames(columns) {
  const frames = [], { moves } = columns;
  function changed(kind, text, change) {
    if (typeof change === "string") return change;
    const phrases = text.match(RegExp(columns.phrases[kind], "g"));
    for (const at of change) phrases[at] = columns.newPhrases[kind][at].shift();
    return phrases.join("");
  }
  columns.move.forEach((move, index) => {
    const previous = columns.back[index] ? index - columns.back[index] : -1, before = frames[previous];
    const places = before?.places.filter((_, at) => !columns.gone[index].includes(at)) ?? [];
    columns.addedAt[index].forEach((at, added) => places.splice(at, 0, moves.places[move][added]));
    const label = columns.number[index] + moves.label[move], ids = columns.ids[index];
    const frame = { previous, places, label, speech: moves.speech[move], ids, ...columns.occasional[index] };
    for (const kind of ["anchor", "description"]) frame[kind] = changed(kind, before?.[kind], columns[kind][index]);
    for (const name in ids) ids[name] = changed("ids", before?.ids[name], ids[name]);
    frames.push(frame);
  });
  return frames;
}

starters.columns = (data) => { data.frames = unpackFrames(data.columns); };
