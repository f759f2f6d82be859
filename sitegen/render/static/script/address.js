/* Keeps the boards and the page's address in step. */

function followAddress() {
  const anchor = addressed(), game = games.find((game) => game.board.byAnchor.has(anchor));
  if (!game || anchor === game.root.id) return;
  game.show(game.board.byAnchor.get(anchor));
  game.reveal(true);
}

addEventListener("hashchange", followAddress);
// Fonts and the browser's own jump to the anchor both move things after the first try.
addEventListener("load", () => document.fonts.ready.then(followAddress));
