/* The keyboard on a MoveInput: a cursor that goes from spot to spot. */

const CURSOR_KEYS = { ArrowLeft: ["x", -1], ArrowRight: ["x", 1], ArrowUp: ["y", -1], ArrowDown: ["y", 1] };

/** The nearest spot that lies wholly in that direction, keeping to the same row or column where there is one. */
function spotBeside(spots, from, axis, sign) {
  const across = axis === "x" ? "y" : "x";
  const offset = (spot, along) => middleOf(spot)[along] - middleOf(from)[along];
  const gap = (spot, along) => {
    const size = along === "x" ? "width" : "height";
    return Math.abs(offset(spot, along)) - (spot.box[size] + from.box[size]) / 2;
  };
  const distance = (spot) => gap(spot, axis) + (gap(spot, across) < 0 ? 0 : 1000 + gap(spot, across));
  const ahead = spots.filter((spot) => offset(spot, axis) * sign > 0 && gap(spot, axis) >= 0);
  return ahead.sort((a, b) => distance(a) - distance(b))[0] ?? from;
}

function listenToKeys(input) {
  // A spot that spans rows, as the bar does, is left by the row that it was entered by.
  let row;

  function moveCursor(spot) {
    input.cursor = spot;
    input.speech.textContent = spot.label;
    input.drawHints();
  }

  function step(axis, sign) {
    const { cursor, turn: { spots } } = input;
    if (axis === "y" || !row || cursor.box.height <= row.height) row = cursor.box;
    const from = { box: { ...cursor.box, y: row.y, height: row.height } };
    const next = spotBeside(spots, from, axis, sign);
    if (next !== from) moveCursor(next);
  }

  function begin() {
    const { spots, moves } = input.turn;
    if (!input.cursor) moveCursor(input.picked ?? spots.find((spot) => moves.legal && input.canPick(spot)) ?? spots[0]);
  }

  input.surface.addEventListener("focus", () => {
    if (input.surface.matches(":focus-visible")) begin();
  });
  input.element.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const { key, target } = event, direction = CURSOR_KEYS[key];
    if (key === "Escape") {
      input.pick(null);
      input.surface.focus({ preventScroll: true });
    } else if (target !== input.surface) {
      if (!direction) return;
      (direction[1] < 0 ? target.previousSibling : target.nextSibling)?.focus();
    } else if (key === "Backspace") {
      input.takeBack();
    } else if (direction) {
      begin();
      step(...direction);
    } else if (key === "Enter" || key === " ") {
      begin();
      input.tap(input.cursor);
      if (input.picked) input.speech.textContent = input.describeTargets();
    } else {
      return;
    }
    // Some documentation themes turn the page on the arrow keys.
    event.preventDefault();
    event.stopPropagation();
  });
}
