/* The replay board and quizzes. MIT licence. The build prepares every scene. */
(() => {
  "use strict";
  const SVG = "http://www.w3.org/2000/svg";
  const ON_THE_WAY = -1, SEVERAL = -2;
  const ICONS = {
    first: "M6 5v14M18 5l-8 7 8 7",
    previous: "M15 5l-8 7 8 7",
    next: "M9 5l8 7-8 7",
    last: "M18 5v14M6 5l8 7-8 7",
    flip: "M8 19V5L4 9m12-4v14l4-4",
    menu: "M4 7h16M4 12h16M4 17h16",
  };
  const calm = matchMedia("(prefers-reduced-motion: reduce)");
  let games = [];

  function make(tag, attributes = {}, ...children) {
    const drawn = ["svg", "g", "use", "rect", "path"].includes(tag);
    const element = drawn ? document.createElementNS(SVG, tag) : document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) {
      if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
      else element.setAttribute(name, value);
    }
    element.append(...children);
    return element;
  }

  const icon = (name) => make("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, make("path", { d: ICONS[name] }));
  const addressed = (url = location) => {
    try { return decodeURIComponent(url.hash.slice(1)); } catch { return ""; }
  };

  class Board {
    constructor(page, data) {
      this.page = page;
      this.frames = data.frames;
      this.byAnchor = new Map(this.frames.map((frame) => [frame.anchor, frame]));
      this.frames.forEach((frame, index) => {
        const before = this.frames[frame.previous];
        // A side line that branches off at the very end is not the main line's next move.
        if (before && !(frame.previous < data.main && index >= data.main)) before.next ??= frame;
        frame.previous = before;
      });
      const { width, height } = page.sprites[page.places[this.frames[0].places[0]].sprite];
      Object.assign(this, { width, height });
      this.svg = make("svg", { class: "sg-board", viewBox: `0 0 ${this.width} ${this.height}`, role: "img" });
      this.drawn = [];
    }

    /** The same recipe as Scene.turned in the build. */
    place(number) {
      const { sprite, x: left, y: top } = this.page.places[number];
      const { id, width, height, turns, directed, slides, twin } = this.page.sprites[sprite];
      const across = this.flipped && turns.includes("x"), down = this.flipped && turns.includes("y");
      const x = across ? this.width - left - width : left, y = down ? this.height - top - height : top;
      const mirror = directed && this.flipped
        ? ` matrix(${across ? -1 : 1} 0 0 ${down ? -1 : 1} ${across ? width : 0} ${down ? height : 0})` : "";
      return { number, id: (this.flipped && twin) || id, x, y, slides, transform: `translate(${x} ${y})${mirror}` };
    }

    draw(frame, slide) {
      const items = frame.places.map((number) => this.place(number));
      const gone = this.drawn.filter((item) => item.slides && !frame.places.includes(item.number));
      const stayed = new Set(this.drawn.map((item) => item.number));
      this.svg.replaceChildren(...items.map((item) => {
        const element = make("g", {}, make("use", { href: `#${item.id}`, transform: item.transform }));
        const distance = (other) => Math.hypot(other.x - item.x, other.y - item.y);
        const [origin] = gone.filter((other) => other.id === item.id).sort((a, b) => distance(a) - distance(b));
        if (slide && origin && !stayed.has(item.number) && !calm.matches) {
          gone.splice(gone.indexOf(origin), 1);
          const from = `translate(${origin.x - item.x}px, ${origin.y - item.y}px)`;
          element.animate({ transform: [from, "none"] }, { duration: 220, easing: "ease-out" });
        }
        return element;
      }));
      this.svg.setAttribute("aria-label", frame.description);
      this.drawn = items;
    }

    async save(name) {
      const copy = this.svg.cloneNode(true), width = this.width * 2, height = this.height * 2;
      const artwork = [...new Set(this.drawn.map((item) => item.id))].map((id) => document.getElementById(id).cloneNode(true));
      copy.prepend(document.createElementNS(SVG, "defs"));
      copy.firstChild.append(...artwork);
      Object.entries({ width, height }).forEach(([side, size]) => copy.setAttribute(side, size));
      const image = make("img", { src: `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(copy))}` });
      await image.decode();
      const canvas = make("canvas", { width, height });
      canvas.getContext("2d").drawImage(image, 0, 0);
      make("a", { href: canvas.toDataURL(), download: `${name}.png` }).click();
    }
  }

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

  class Quiz {
    constructor(root, page, data) {
      Object.assign(this, { root, words: page.words, board: new Board(page, data), ...data.quiz });
      this.answers = [...root.querySelectorAll(".sg-answer")];
      this.feedback = make("p", { class: "sg-feedback", "aria-live": "polite" });
      this.overlay = make("svg", { class: "sg-spots", viewBox: this.board.svg.getAttribute("viewBox"), "aria-hidden": "true" });
      this.overlay.addEventListener("pointerdown", (event) => this.point(event));
      this.overlay.addEventListener("pointerup", (event) => this.point(event));
      const again = make("button", { type: "button", onclick: () => this.reset() }, this.words.try_again);
      root.querySelector(".sg-stage").replaceChildren(
        make("div", { class: "sg-playable" }, this.board.svg, this.overlay), make("div", { class: "sg-reply" }, this.feedback, again));
      root.classList.add("sg-live");
      root.addEventListener("click", (event) => {
        const answer = event.target.closest("summary")?.parentNode;
        const frame = this.board.byAnchor.get(event.target.closest("a")?.getAttribute("href").slice(1));
        if (this.answers.includes(answer) && !answer.open) this.choose(answer);
        if (frame) {
          event.preventDefault();
          this.settle(frame, frame.label);
        }
      });
      this.reset();
    }

    reset(message = this.words.answer_on_board) {
      this.settle(this.board.frames[0], message);
      this.root.classList.remove("sg-answered");
    }

    settle(frame, message) {
      Object.assign(this, { hops: [], picked: null });
      this.board.draw(frame, true);
      this.overlay.replaceChildren();
      this.feedback.textContent = message;
      this.root.classList.add("sg-answered");
    }

    choose(answer) {
      const frame = this.board.byAnchor.get(answer.id);
      this.settle(frame, `${frame.label}: ${answer.matches(".sg-right") ? `✓ ${this.words.right}` : `✗ ${this.words.wrong}`}`);
    }

    /** Two taps, or a drag, make a hop. */
    point(event) {
      const pressed = event.type === "pointerdown";
      if (this.root.matches(".sg-answered")) return pressed && this.reset();
      const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.overlay.getScreenCTM().inverse());
      const [spot] = Object.entries(this.spots).find(([, box]) =>
        x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height) ?? [];
      if (!spot) return;
      if (this.picked && spot !== this.picked) {
        this.hops.push([this.picked, spot]);
        this.picked = null;
        if (this.judge()) return;
      } else if (pressed) this.picked = this.picked ? null : spot;
      this.sketch();
    }

    sketch() {
      const middle = (spot) => {
        const { x, y, width, height } = this.spots[spot];
        return `${x + width / 2} ${y + height / 2}`;
      };
      this.overlay.replaceChildren(...this.hops.map(([from, to]) => make("path", { d: `M${middle(from)}L${middle(to)}` })));
      if (this.picked) this.overlay.append(make("rect", this.spots[this.picked]));
    }

    /** True once the hops are an answer, or can no longer become one. */
    judge() {
      const change = {};
      for (const [from, to] of this.hops) {
        change[from] = (change[from] ?? 0) - 1;
        change[to] = (change[to] ?? 0) + 1;
      }
      const found = this.moves[Object.entries(change).filter(([, count]) => count).map((entry) => entry.join(":")).sort().join(" ")];
      if (found === ON_THE_WAY) return false;
      const answer = this.answers[found];
      if (answer) {
        this.choose(answer);
        answer.open = true;
        if (answer.matches(".sg-right")) answer.closest(".sg-solution")?.setAttribute("open", "");
        else if (this.hidden) this.feedback.append(` ${answer.querySelector(".sg-note")?.textContent ?? ""}`);
      } else {
        this.reset(found === SEVERAL ? this.words.choose_from_list : `✗ ${this.hidden ? this.words.wrong : this.words.not_an_answer}`);
      }
      return true;
    }
  }

  function followAddress() {
    const anchor = addressed(), game = games.find((game) => game.board.byAnchor.has(anchor));
    if (!game || anchor === game.root.id) return;
    game.show(game.board.byAnchor.get(anchor));
    game.reveal(true);
  }

  function start() {
    games = games.filter((game) => game.root.isConnected);
    for (const script of document.querySelectorAll("script.sg-data")) {
      const page = JSON.parse(script.textContent);
      for (const [id, data] of Object.entries(page.blocks)) {
        const root = document.querySelector(`.sg[id="${CSS.escape(id)}"]:not(.sg-live)`);
        if (root && data.quiz) new Quiz(root, page, data);
        else if (root) games.push(new Game(root, page, data));
      }
    }
    followAddress();
  }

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
  addEventListener("hashchange", followAddress);
  // Fonts and the browser's own jump to the anchor both move things after the first try.
  addEventListener("load", () => document.fonts.ready.then(followAddress));
  if (window.document$) window.document$.subscribe(start); // Material for MkDocs swaps pages without loading them
  else if (document.readyState === "loading") addEventListener("DOMContentLoaded", start);
  else start();
})();
