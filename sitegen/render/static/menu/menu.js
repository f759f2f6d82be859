/* What the replay board's menu offers: guessing the moves, the link, the position's IDs and the picture. */

function copyRow(game, name, text) {
  const field = make("input", { readonly: "", value: text, "aria-label": name, onfocus: () => field.select() });
  const button = make("button", { type: "button", onclick: copy }, name);
  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      // The clipboard API is missing on plain http.
      field.select();
      document.execCommand("copy");
      button.focus({ preventScroll: true });
    }
    button.textContent = game.speech.textContent = game.words.copied;
    setTimeout(() => { button.textContent = name; }, 1500);
  }
  return make("p", {}, button, field);
}

async function savePicture(board, name) {
  const copy = board.svg.cloneNode(true), width = board.width * 2, height = board.height * 2;
  const artwork = [...new Set(board.drawn.map((item) => item.id))].map((id) => document.getElementById(id).cloneNode(true));
  copy.prepend(document.createElementNS(SVG, "defs"));
  copy.firstChild.append(...artwork);
  Object.entries({ width, height }).forEach(([side, size]) => copy.setAttribute(side, size));
  const image = make("img", { src: `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(copy))}` });
  await image.decode();
  const canvas = make("canvas", { width, height });
  canvas.getContext("2d").drawImage(image, 0, 0);
  make("a", { href: canvas.toDataURL(), download: `${name}.png` }).click();
}

function guessButton(game, side) {
  async function onclick() {
    await loadParts(["quiz", "guess"]);
    game.menu.open = false;
    starters.guess(game, side);
  }
  return make("button", { type: "button", onclick }, game.words.guess_as.replace("{side}", side.name));
}

starters.menu = (game) => {
  const { words, frame, board, menu } = game, guess = board.page.guess?.[game.root.id];
  // Anchors start with the block's id.
  const pictureName = (game.data.savedAs ?? game.root.id) + frame.anchor.slice(game.root.id.length).replace("-", "_");
  menu.lastChild.replaceChildren(
    guess ? make("p", { class: "sg-guess-as" }, ...guess.sides.map((side) => guessButton(game, side))) : "",
    copyRow(game, words.copy_link, new URL(`#${frame.anchor}`, location.href).href),
    ...Object.entries(frame.ids).map(([name, text]) => copyRow(game, words.copy.replace("{name}", name), text)),
    make("p", {}, make("button", { type: "button", onclick: () => savePicture(board, pictureName) }, words.save_picture)));
};

addEventListener("click", (event) => {
  for (const menu of document.querySelectorAll(".sg-menu[open]")) {
    if (!event.composedPath().includes(menu)) menu.open = false;
  }
});
