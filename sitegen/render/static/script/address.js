/* The address is the state. It names one game's move, and the history entry remembers the other games' moves.

Choosing a move adds an entry, and stepping changes the current one. On Back, Forward and reload the browser restores
the scroll position, so only the boards are set. */

// Safari throws after 100 changes to the history in 30 seconds. These allow 90.
const WRITES_AT_ONCE = 30, MS_PER_WRITE = 500;
let writesPaidUntil = 0, unwritten, writeTimer;

const gameAt = (anchor) => games.find((game) => game.board.byAnchor.has(anchor));

function writeHistory(method, anchor) {
  const sitegen = Object.fromEntries(games.map((game) => [game.root.id, game.frame.anchor]));
  writesPaidUntil = Math.max(writesPaidUntil, Date.now()) + MS_PER_WRITE;
  forgetUnwritten();
  try {
    // Not a bare #anchor, which a <base> element would send to another page.
    history[method]({ ...history.state, sitegen }, "", anchor ? new URL(`#${anchor}`, location.href) : location.href);
  } catch {
    if (anchor) writeLater(anchor, MS_PER_WRITE);
  }
}

function forgetUnwritten() {
  clearTimeout(writeTimer);
  unwritten = null;
}

function writeLater(anchor, delay) {
  forgetUnwritten();
  unwritten = anchor;
  writeTimer = setTimeout(catchUpAddress, delay);
}

function catchUpAddress() {
  if (unwritten) writeHistory("replaceState", unwritten);
}

function replaceAddress(anchor) {
  const delay = writesPaidUntil - Date.now() - WRITES_AT_ONCE * MS_PER_WRITE;
  if (delay > 0) writeLater(anchor, delay);
  else writeHistory("replaceState", anchor);
}

/** Sets every board. Gives the game that the address names, if the reader has not been at this entry before. */
function followAddress() {
  const anchor = addressed(), remembered = history.state?.sitegen;
  forgetUnwritten();
  for (const game of games) {
    const { byAnchor } = game.board;
    game.view.release();
    game.show(byAnchor.get(anchor) ?? byAnchor.get(remembered?.[game.root.id]) ?? (anchor ? game.frame : game.opening));
  }
  if (remembered || !games.length) return null;
  writeHistory("replaceState");
  const game = gameAt(anchor);
  return game?.root.id === anchor ? null : game;
}

/** On opening the page. Late fonts move the text, so the move is revealed again unless the reader has moved on. */
function arrive() {
  const game = followAddress(), visit = performance.getEntriesByType("navigation")[0];
  if (!game || (visit?.type !== "navigate" && visit?.name === location.href)) return;
  const { view } = game, place = () => boxOf(view.passage().first ?? game.text).top;
  view.reveal();
  const placedAt = place();
  let hasActed = false;
  for (const type of ["pointerdown", "wheel", "keydown"]) addEventListener(type, () => { hasActed = true; }, { once: true, passive: true });
  addEventListener("load", async () => {
    await document.fonts.ready;
    if (!hasActed && (scrollY === view.scrolledTo || Math.abs(place() - placedAt) < 60)) view.reveal();
  });
}

addEventListener("click", (event) => {
  const link = event.target.closest?.("a[href]");
  if (!link) return;
  catchUpAddress();
  const url = new URL(link.getAttribute("href"), document.baseURI), anchor = addressed(url), game = gameAt(anchor);
  const isOnThisPage = url.href.split("#")[0] === location.href.split("#")[0];
  if (!game || !isOnThisPage || anchor === game.root.id || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  game.show(game.board.byAnchor.get(anchor));
  game.speech.textContent = game.frame.speech;
  // Before scrolling, so that Back returns to the link.
  if (anchor !== addressed()) writeHistory("pushState", anchor);
  // Beside the text, the move list can stay under the pointer.
  const staysStill = game.stage.contains(link) && !game.view.isStacked();
  game.view.reveal(staysStill && game.board.svg, boxOf(game.board.svg).top);
}, true);

addEventListener("popstate", () => {
  const game = followAddress();
  // After the browser's own jump to an anchor that was typed.
  if (game) requestAnimationFrame(() => game.view.reveal());
});
addEventListener("pagehide", catchUpAddress);
