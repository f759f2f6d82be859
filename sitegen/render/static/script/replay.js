/* A game's replay board: which frame it shows, and the ways to another. */

let games = [];

class Game {
  constructor(root, page, data) {
    Object.assign(this, { root, data, words: page.words, board: new Board(page, data) });
    this.stage = root.querySelector(".sg-stage");
    this.line = root.querySelector(".sg-line");
    this.text = root.querySelector(".sg-text");
    const { frames, byAnchor } = this.board;
    this.opening = byAnchor.get(data.start) ?? frames[0];
    if (this.opening !== frames[0]) {
      // The game's own anchor means the move that it opens at, so the starting position needs another.
      frames[0].anchor += "-start";
      byAnchor.set(frames[0].anchor, frames[0]).set(root.id, this.opening);
    }
    this.lines = new Lines(this);
    this.addControls();
    root.classList.add("sg-live");
    this.show(this.opening);
    this.view = new View(this);
    this.listenForSwipes();
  }

  addControls() {
    const { words } = this;
    this.caption = make("span", { "aria-hidden": "true" });
    this.caption.style.fontFamily = `sg-signs, ${getComputedStyle(this.root).fontFamily}`;
    this.speech = make("span", { class: "sg-spoken", "aria-live": "polite" });
    this.buttons = {};
    const button = (name, onclick) => {
      this.buttons[name] = make("button", { type: "button", onclick });
      nameButton(this.buttons[name], words[name], name);
      return this.buttons[name];
    };
    const stepper = (name) => button(name, () => this.step(name, this.controls));
    this.controls = make("div", { class: "sg-controls" },
      stepper("first"), stepper("previous"), button("autoplay", () => this.togglePlay()), stepper("next"), stepper("last"));
    this.bar = make("div", { class: "sg-bar" }, this.controls, this.lines.row);
    this.menu = make("details", { class: "sg-menu", ontoggle: () => this.fillMenu() }, make("summary"), make("div"));
    nameButton(this.menu.firstChild, words.menu, "menu");
    this.viewer = make("div", { class: "sg-viewer", role: "group", "aria-label": words.replay_board },
      this.board.svg, make("p", { class: "sg-status" }, this.caption, this.speech), button("flip", () => this.flip()), this.menu);
    this.stage.prepend(this.viewer);
  }

  listenForSwipes() {
    const { svg } = this.board;
    let start;
    svg.addEventListener("pointerdown", (event) => { start = event; });
    svg.addEventListener("pointerup", (event) => {
      const across = event.clientX - start?.clientX, down = event.clientY - start?.clientY;
      if (Math.abs(across) > Math.max(30, Math.abs(down))) this.step(across < 0 ? "next" : "previous", svg);
      start = undefined;
    });
  }

  /** `touched` is the control under the reader's finger, which must stay where it is. */
  step(name, touched) {
    let frame = this.frame;
    if (name === "first") frame = this.board.frames[0];
    else if (name === "previous") frame = frame.previous;
    else if (name === "next") frame = this.lines.chosen;
    else while (frame.next) frame = frame.next;
    this.pause();
    if (frame) this.go(frame, touched);
  }

  go(frame, touched) {
    const heldAt = touched && boxOf(touched).top;
    this.show(frame);
    this.speech.textContent = frame.speech;
    replaceAddress(frame.anchor);
    this.view.reveal(touched, heldAt);
  }

  show(frame) {
    this.pause();
    this.board.draw(frame, this.frame && (frame.previous === this.frame || this.frame.previous === frame));
    this.frame = frame;
    this.caption.replaceChildren(...captionOf(frame));
    for (const [name, neighbour] of Object.entries({ first: "previous", previous: "previous", next: "next", last: "next" })) {
      this.buttons[name].setAttribute("aria-disabled", !frame[neighbour]);
    }
    for (const link of this.highlighted ?? []) link.removeAttribute("aria-current");
    this.highlighted = this.links(document).filter((link) => link.matches(".sg-move") || this.root.contains(link));
    for (const link of this.highlighted) link.setAttribute("aria-current", "step");
    const token = this.line?.querySelector("[aria-current]");
    if (token) {
      const { clientWidth, clientHeight } = this.line;
      this.line.scrollTo(token.offsetLeft - (clientWidth - token.offsetWidth) / 2, token.offsetTop - (clientHeight - token.offsetHeight) / 2);
    }
    this.lines.offer(frame);
    this.fillMenu();
  }

  links(within) {
    const index = this.board.page.links ??= indexLinks();
    return index.get(`#${this.frame.anchor}`)?.filter((link) => within.contains(link)) ?? [];
  }

  togglePlay() {
    if (this.timer) this.pause();
    else this.play(this.lines.chosen ?? this.board.frames[0]);
  }

  /** Shows the frame, and the next one when there has been time to read this one's note. */
  play(frame) {
    this.go(frame, this.controls);
    if (!frame.next) return;
    const letters = this.view.passage().notes.map((note) => note.textContent).join("").length;
    this.timer = setTimeout(() => this.play(frame.next), 1200 + 45 * letters);
    nameButton(this.buttons.autoplay, this.words.pause, "pause");
  }

  pause() {
    if (!this.timer) return;
    clearTimeout(this.timer);
    this.timer = null;
    nameButton(this.buttons.autoplay, this.words.autoplay, "autoplay");
  }

  flip() {
    this.board.flipped = !this.board.flipped;
    this.board.draw(this.frame);
    for (const diagram of this.text.querySelectorAll(".sg-board")) this.board.turn(diagram);
  }

  /** Few readers open the menu, so it is fetched when one does. */
  async fillMenu() {
    if (!this.menu.open) return;
    await loadParts(["menu"]);
    starters.menu(this);
  }
}

starters.game = (root, page, data) => games.push(new Game(root, page, data));
