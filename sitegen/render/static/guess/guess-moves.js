/* Unpacks what render/guess_data.py wrote. */

const FIRST_SPOT = 0xc0; // À

/** A map from each frame that is a move of the game or of a side line to that move. */
function movesToGuess({ root, data, board }) {
  const moves = new Map();
  board.page.guess[root.id].moves.forEach((entry, index) => {
    if (!entry) return;
    const [text, removed = [], added = []] = [entry].flat();
    const [, side, poor, ways] = text.match(/^(\d)(\??)(.*)$/s), frame = board.frames[index];
    const hopOf = (pair) => ({ origin: pair.charCodeAt(0) - FIRST_SPOT, to: pair.charCodeAt(1) - FIRST_SPOT });
    moves.set(frame, {
      frame,
      side: Number(side),
      isPoor: Boolean(poor),
      isMain: index < data.main,
      ways: ways ? ways.split(" ").map((way) => way.match(/../gs).map(hopOf)) : [],
      change: [removed, added],
      timesPlayed: 0,
    });
  });
  return moves;
}

/** A side's spots as the board now faces. They turn as its pieces do. */
function spotsToGuessOn(board, side) {
  const [labels, lefts, tops, widths, heights] = board.page.guessSpots[side.spots];
  const turns = board.flipped ? board.page.sprites.find((sprite) => side.pieces.includes(sprite.id))?.turns ?? "xy" : "";
  return labels.map((label, index) => {
    const width = widths[index], height = heights[index];
    const x = turns.includes("x") ? board.width - lefts[index] - width : lefts[index];
    const y = turns.includes("y") ? board.height - tops[index] - height : tops[index];
    return { index, label, box: { x, y, width, height } };
  });
}
