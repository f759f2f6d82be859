/* The keyboard. */

addEventListener("keydown", (event) => {
  if (event.key === "Escape") {
    for (const { menu } of games.filter((game) => game.menu.open)) {
      menu.open = false;
      menu.firstChild.focus();
    }
  }
  const name = { ArrowLeft: "previous", ArrowRight: "next" }[event.key];
  const busy = event.target.closest?.("input, textarea, select, [contenteditable], pre, .sg-scroll, .sg-quiz");
  if (!name || busy || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const visible = games.filter((game) => game.heightInView() > 40).sort((a, b) => b.heightInView() - a.heightInView());
  const game = visible.find((game) => game.board.byAnchor.has(addressed())) ?? visible[0]
    ?? games.find((game) => game.board.byAnchor.has(addressed()));
  if (!game) return;
  // Some documentation themes turn the page on these keys.
  event.preventDefault();
  event.stopPropagation();
  game.act(name);
}, true);
addEventListener("click", (event) => {
  for (const { menu } of games) if (!event.composedPath().includes(menu)) menu.open = false;
});
