/* An archive's opening explorer. `index` and the pieces come from archive/explorer.py; it knows no game's rules.

The address names the position. The history entry remembers the reader's own way there, as `trail`. */

const script = document.currentScript, section = script.parentNode, { words } = index;
const pieces = new Map();
let shown, latestRequest = 0, isFlipped = false;

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function loadPiece(name) {
  if (!pieces.has(name)) {
    pieces.set(name, new Promise((resolve, reject) => {
      const loader = make("script", { src: new URL(`${name}.js?${index.version}`, script.src) });
      loader.deliver = (version, piece) => version === index.version && resolve(piece);
      // Rejecting does nothing once the piece has been delivered.
      loader.onload = loader.onerror = () => { loader.remove(); reject(); };
      document.head.append(loader);
    }));
    pieces.get(name).catch(() => pieces.delete(name));
  }
  return pieces.get(name);
}

function crc32(text) {
  let sum = -1;
  for (const byte of new TextEncoder().encode(text)) {
    sum ^= byte;
    for (let bit = 0; bit < 8; bit++) sum = (sum >>> 1) ^ (sum & 1 ? 0xedb88320 : 0);
  }
  return ~sum >>> 0;
}

/** The first of these positions that some game reached. */
async function find(keys) {
  for (const key of keys) {
    const piece = await loadPiece(crc32(key) % index.pieces);
    if (Object.hasOwn(piece, key)) return piece[key].sameAs ? find([piece[key].sameAs]) : { key, ...piece[key] };
  }
  return null;
}

const button = (label, sign, onclick) => make("button", { type: "button", ariaLabel: label, title: label, onclick }, sign);
const board = make("div", { className: "explorer-board", role: "img" });
const line = make("p", { ariaLive: "polite" });
const toStart = button(words.first, "«", () => go([index.start], []));
const toPrevious = button(words.previous, "‹", stepBack);
const flip = button(words.flip, "⇅", () => { isFlipped = !isFlipped; drawBoard(); });
const message = make("p", { className: "explorer-message", role: "status" });
const moves = make("div", { className: "explorer-moves" });
const count = make("h3", {}), gameList = make("ol", {});
const more = make("button", { type: "button", onclick: showMore }, words.show_more);
const field = make("input", { type: "search", required: true, spellcheck: false, autocapitalize: "off" });
const form = make("form", { onsubmit: findPasted },
  make("label", {}, words.explorer_paste.replace("{id}", index.idName), field), make("button", {}, words.explorer_find));
const root = make("div", { className: "explorer" },
  make("div", { className: "explorer-stage" },
    board, make("div", { className: "explorer-bar" }, toStart, toPrevious, line, flip), message),
  make("div", {}, moves, count, gameList, more, form,
    make("p", { className: "note" }, words.explorer_depth.replace("{count}", index.depth))));

/** The same recipe as Scene.turned in the build. */
function drawBoard() {
  const places = shown.board.map((number) => index.places[number]);
  const [boardWidth, boardHeight] = index.sprites[places[0][0]];
  const uses = places.map(([id, left, top]) => {
    const [width, height, turns, directed, twin] = index.sprites[id];
    const across = isFlipped && turns.includes("x"), down = isFlipped && turns.includes("y");
    const x = across ? boardWidth - left - width : left, y = down ? boardHeight - top - height : top;
    const mirror = directed ? ` matrix(${across ? -1 : 1} 0 0 ${down ? -1 : 1} ${across ? width : 0} ${down ? height : 0})` : "";
    return `<use href="#${isFlipped ? twin : id}" transform="translate(${x} ${y})${mirror}"/>`;
  });
  board.innerHTML = `<svg viewBox="0 0 ${boardWidth} ${boardHeight}">${uses.join("")}</svg>`;
}

const cells = (...texts) => texts.map((text) => make("span", {}, text));

function moveRow([move, key, games, score, number]) {
  const play = () => go([key], [...shown.trail, { key: shown.key, line: shown.line }], [...shown.line, `${number} ${move}`.trim()]);
  const row = make("button", { type: "button", onclick: play }, make("b", {}, move), ...cells(games, score === null ? "–" : `${score}%`));
  row.style.setProperty("--share", `${100 * games / shown.count}%`);
  return row;
}

function addGames(rows) {
  gameList.append(...rows.map(([title, result, occasion, link]) => make("li", {},
    make("a", { href: new URL(link, script.src) }, make("span", {}, title), make("b", {}, result), make("small", {}, occasion)))));
  more.hidden = gameList.children.length >= shown.count;
}

function draw() {
  const hadFocus = moves.contains(document.activeElement);
  drawBoard();
  line.textContent = board.ariaLabel = shown.line.join(" ") || words.start;
  line.scrollLeft = line.scrollWidth;
  toStart.disabled = toPrevious.disabled = !shown.line.length;
  moves.replaceChildren(make("div", {}, ...cells(words.explorer_move, words.games, words.score)), ...shown.moves.map(moveRow));
  moves.hidden = !shown.moves.length;
  count.textContent = words.games_found.replace("{count}", shown.count);
  gameList.replaceChildren();
  addGames(shown.games);
  if (hadFocus) (moves.querySelector("button") ?? toPrevious).focus({ preventScroll: true });
  if (!root.isConnected) section.querySelector("ul").replaceWith(root);
}

/** Says whether the position is now on the board. */
async function show(keys, trail = [], ownLine = null) {
  const request = ++latestRequest;
  let position, problem = words.explorer_not_reached;
  try {
    position = await find(keys);
  } catch {
    problem = words.explorer_failed;
  }
  if (request !== latestRequest) return false;
  message.textContent = position ? "" : problem;
  if (!position) return false;
  shown = { ...position, trail, line: ownLine ?? position.line, morePieces: 0 };
  draw();
  return true;
}

function remember(method, url) {
  const { trail, line, morePieces } = shown;
  history[method]({ ...history.state, [index.game]: { trail, line, morePieces } }, "", url);
}

async function go(keys, trail, ownLine) {
  if (!await show(keys, trail, ownLine)) return;
  const url = new URL(location.href);
  if (shown.key === index.start) url.searchParams.delete(index.game);
  else url.searchParams.set(index.game, shown.key);
  remember(url.href === location.href ? "replaceState" : "pushState", url);
  if (root.getBoundingClientRect().top < 0) root.scrollIntoView({ behavior: "instant" });
}

function stepBack() {
  const { key, line } = shown.trail.at(-1) ?? { key: shown.before };
  go([key], shown.trail.slice(0, -1), line);
}

async function showMore() {
  const position = shown, number = shown.morePieces;
  try {
    const rows = await loadPiece(`${position.more}-${number}`);
    if (position !== shown || number !== shown.morePieces) return;
    shown.morePieces++;
    message.textContent = "";
    addGames(rows);
    remember("replaceState", location.href);
  } catch {
    message.textContent = words.explorer_failed;
  }
}

function findPasted(event) {
  event.preventDefault();
  const keys = index.idPatterns.flatMap((pattern) => field.value.trim().match(pattern)?.slice(1).join(" ") ?? []);
  if (keys.length) go(keys);
  else message.textContent = words.explorer_not_an_id.replace("{id}", index.idName);
}

async function followAddress() {
  const key = new URL(location.href).searchParams.get(index.game) ?? index.start;
  const { trail, line, morePieces = 0 } = history.state?.[index.game] ?? {};
  if (await show([key], trail, line)) {
    for (let piece = 0; piece < morePieces && !more.hidden; piece++) await showMore();
  } else if (!shown) {
    const problem = message.textContent;
    if (await show([index.start])) message.textContent = problem;
  }
}

document.head.append(make("style", {}, style));
root.insertAdjacentHTML("beforeend", `<svg class="explorer-artwork" aria-hidden="true">${index.artwork}</svg>`);
addEventListener("popstate", followAddress);
followAddress().then(() => {
  const isShared = new URL(location.href).searchParams.has(index.game) && !history.state;
  if (isShared) root.scrollIntoView({ behavior: "instant" });
});
