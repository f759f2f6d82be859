/* A game's replay board. */

let games = [];

class Game {
  constructor(root, page, data) {
    Object.assign(this, { root, words: page.words, board: new Board(page, data) });
    this.stage = root.querySelector(".sg-stage");
    this.line = root.querySelector(".sg-line");
    this.text = root.querySelector(".sg-text");
    this.label = make("span", { "aria-hidden": "true" });
    this.label.style.fontFamily = `sg-signs, ${getComputedStyle(root).fontFamily}`;
    this.speech = make("span", { class: "sg-spoken", "aria-live": "polite" });
    this.items = make("div");
    this.buttons = {};
    for (const name of ["first", "previous", "next", "last", "flip"]) {
      const title = this.words[name];
      this.buttons[name] = make("button", { type: "button", title, "aria-label": title, onclick: () => this.act(name) }, icon(name));
    }
    this.menu = make("details", { class: "sg-menu", ontoggle: () => this.fillMenu() },
      make("summary", { title: this.words.menu, "aria-label": this.words.menu }, icon("menu")), this.items);
    this.viewer = make("div", { class: "sg-viewer", role: "group", "aria-label": this.words.replay_board },
      this.board.svg,
      make("p", { class: "sg-status" }, this.label, this.speech),
      make("div", { class: "sg-controls" }, ...Object.values(this.buttons), this.menu));
    this.stage.prepend(this.viewer);
    root.classList.add("sg-live");
    this.listen();
    this.show(this.board.byAnchor.get(data.start) ?? this.board.frames[0]);
  }

  listen() {
    this.root.addEventListener("click", (event) => {
      const link = event.target.closest("a[href^='#']");
      const frame = link && this.board.byAnchor.get(link.getAttribute("href").slice(1));
      if (!frame || event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      this.go(frame, !link.closest(".sg-graph"));
    });
    let start;
    this.board.svg.addEventListener("pointerdown", (event) => { start = event; });
    this.board.svg.addEventListener("pointerup", (event) => {
      const across = event.clientX - start?.clientX, down = event.clientY - start?.clientY;
      if (Math.abs(across) > Math.max(30, Math.abs(down))) this.act(across < 0 ? "next" : "previous");
      start = undefined;
    });
  }

  act(name) {
    let frame = this.frame;
    if (name === "flip") {
      this.board.flipped = !this.board.flipped;
      return this.board.draw(frame);
    }
    if (name === "last") while (frame.next) frame = frame.next;
    else frame = name === "first" ? this.board.frames[0] : frame[name];
    if (frame) this.go(frame);
  }

  go(frame, reveal = true) {
    this.show(frame);
    this.speech.textContent = frame.speech;
    history.replaceState(history.state, "", `#${frame.anchor}`);
    if (reveal) this.reveal();
  }

  show(frame) {
    this.board.draw(frame, this.frame && (frame.previous === this.frame || this.frame.previous === frame));
    this.frame = frame;
    this.label.textContent = frame.label;
    for (const [name, neighbour] of Object.entries({ first: "previous", previous: "previous", next: "next", last: "next" })) {
      this.buttons[name].setAttribute("aria-disabled", !frame[neighbour]);
    }
    this.root.querySelectorAll("[aria-current]").forEach((link) => link.removeAttribute("aria-current"));
    this.links().forEach((link) => link.setAttribute("aria-current", "step"));
    const token = this.line?.querySelector("[aria-current]");
    if (token) {
      const { clientWidth, clientHeight } = this.line;
      this.line.scrollTo(token.offsetLeft - (clientWidth - token.offsetWidth) / 2, token.offsetTop - clientHeight / 2);
    }
    this.fillMenu();
  }

  links(within = this.root) {
    return [...within.querySelectorAll(`a[href="#${CSS.escape(this.frame.anchor)}"]`)];
  }

  /** Scroll just enough to bring the move's text out from under the board. */
  reveal(arriving) {
    const named = document.getElementById(this.frame.anchor);
    const target = named?.matches(".sg-step, .sg-move") ? named : this.links(this.text).find((link) => link.matches(".sg-move"));
    target?.closest("details")?.setAttribute("open", "");
    const stage = this.stage.getBoundingClientRect(), text = this.text.getBoundingClientRect();
    const box = target ? target.getBoundingClientRect() : { top: text.top, bottom: text.top };
    const covered = parseFloat(getComputedStyle(this.stage).top) || 0;
    const top = covered + 8 + (stage.right > text.left + 1 ? stage.height : 0);
    const body = this.stage.parentNode.getBoundingClientRect();
    if (arriving || box.top < top || box.bottom > innerHeight - 48 || body.top + stage.height > innerHeight) {
      // Never so far that the end of the block pushes the board out of the window.
      scrollBy({ top: Math.min(box.top - top, Math.max(body.bottom - stage.height - covered, box.bottom - innerHeight + 8)), behavior: "instant" });
    }
  }

  fillMenu() {
    if (!this.menu.open) return;
    const { words, frame } = this;
    const copier = (name, text) => {
      const field = make("input", { readonly: "", value: text, "aria-label": name, onfocus: () => field.select() });
      const button = make("button", {
        type: "button",
        onclick: async () => {
          field.select();
          // The clipboard API is missing on plain http.
          try { await navigator.clipboard.writeText(text); } catch { document.execCommand("copy"); }
          button.textContent = this.speech.textContent = words.copied;
        },
      }, name);
      return make("p", {}, button, field);
    };
    this.items.replaceChildren(
      copier(words.copy_link, new URL(`#${frame.anchor}`, location.href).href),
      ...Object.entries(frame.ids).map(([name, text]) => copier(words.copy.replace("{name}", name), text)),
      make("p", {}, make("button", { type: "button", onclick: () => this.board.save(frame.anchor) }, words.save_picture)));
  }

  heightInView() {
    const { top, bottom } = this.root.getBoundingClientRect();
    return Math.min(bottom, innerHeight) - Math.max(top, 0);
  }
}

starters.game = (root, page, data) => games.push(new Game(root, page, data));
