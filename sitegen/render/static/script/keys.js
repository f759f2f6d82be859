/* The keyboard, which acts on the game in view. */

function heightInView(element) {
  const { top, bottom } = boxOf(element);
  return Math.max(0, Math.min(bottom, innerHeight) - Math.max(top, 0));
}

/** The one with most of its board showing. The last lines of a game that the reader has left do not count. */
function gameInView() {
  const share = ({ board }) => heightInView(board.svg) / boxOf(board.svg).height;
  const isLeft = (game) => boxOf(game.board.svg).top < 0 && share(game) < 0.5;
  const rank = (game) => share(game) + (game === gameAt(unwritten ?? addressed()) ? 0.1 : 0);
  return games.filter((game) => heightInView(game.root) > 40 && !isLeft(game)).sort((a, b) => rank(b) - rank(a))[0];
}

/** Whether the focused element has its own use for the arrow keys. */
function takesArrows(element) {
  if (element.closest("input:not(.sg-menu *), textarea, select, [contenteditable]")) return true;
  const scrollsSideways = element.matches("pre, pre *, .sg-scroll") && element.scrollWidth > element.clientWidth;
  return (scrollsSideways || element.closest(".sg-quiz")) && heightInView(element) > 0;
}

/** False if the key means nothing here. */
function pressKey(game, key) {
  if (key === "ArrowUp" || key === "ArrowDown") return game.lines.chooseNeighbour(key === "ArrowUp" ? -1 : 1);
  if (key === "ArrowLeft") game.step("previous");
  else if (key === "ArrowRight") game.step("next");
  else if (key === "Escape" && game.frame.home) game.go(game.frame.home);
  else return false;
  return true;
}

addEventListener("keydown", (event) => {
  const { menu } = games.find((game) => game.menu.open) ?? {};
  if (menu && event.key === "Escape") {
    menu.open = false;
    menu.firstChild.focus({ preventScroll: true });
    return;
  }
  if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey || (event.target.closest && takesArrows(event.target))) return;
  const game = gameInView();
  if (game && !game.guess && pressKey(game, event.key)) {
    // Some documentation themes turn the page on these keys.
    event.preventDefault();
    event.stopPropagation();
  }
}, true);
