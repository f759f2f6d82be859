/* Shows a line from running text without moving the text: on its diagram while that is in view, and otherwise on a
board that is docked at the foot of the screen, with the buttons. It is open while the address names one of its moves. */

let docks = [];

class Dock {
  constructor(root, page, data) {
    // A board links up the frames that it is given, so the second needs a copy.
    Object.assign(this, { root, inFigure: new Board(page, structuredClone(data)), board: new Board(page, data) });
    this.diagram = document.getElementById(data.linesOf)?.querySelector(":scope.sg-figure > .sg-body > figure .sg-board");
    this.addControls(page.words);
    root.classList.add("sg-live");
    if (this.diagram) this.watchDiagram();
  }

  addControls(words) {
    const button = (title, iconName, onclick) => {
      const element = make("button", { type: "button", onclick });
      nameButton(element, title, iconName);
      return element;
    };
    this.buttons = {
      previous: button(words.previous, "previous", () => this.step("previous")),
      next: button(words.next, "next", () => this.step("next")),
    };
    const back = make("button", { type: "button", onclick: () => this.leave() }, icon("back"), words.back_to_text);
    this.caption = make("p", { "aria-hidden": "true" });
    this.speech = make("span", { class: "sg-spoken", "aria-live": "polite" });
    this.root.append(this.board.svg, this.caption, this.speech, make("div", {}, back, this.buttons.previous, this.buttons.next));
    Object.assign(this.root, { tabIndex: -1, role: "group", ariaLabel: words.replay_board });
    // Games leave the arrow keys to an element with this attribute, whatever its value.
    this.root.contentEditable = "false";
    let start;
    this.board.svg.addEventListener("pointerdown", (event) => { start = event; });
    this.board.svg.addEventListener("pointerup", (event) => {
      const across = event.clientX - start?.clientX;
      if (Math.abs(across) > 30) this.step(across < 0 ? "next" : "previous");
    });
  }

  /** The line is drawn over the diagram, which keeps its place in the layout and is what gets printed. */
  watchDiagram() {
    this.inFigure.svg.classList.add("sg-over");
    addEventListener("scroll", () => this.frame && this.fit(), { passive: true });
    addEventListener("resize", () => this.frame && this.fit());
  }

  /** The dock needs no board of its own while the diagram can be seen. */
  fit() {
    if (!this.diagram) return;
    const { top, bottom, width, height, left } = boxOf(this.diagram), around = boxOf(this.diagram.parentNode), slack = height / 16;
    const ceiling = parseFloat(getComputedStyle(this.root).scrollMarginTop) || 0;
    this.root.classList.toggle("sg-slim", top >= ceiling - slack && bottom <= boxOf(this.caption).top + slack);
    this.inFigure.svg.style.cssText = `width: ${width}px; left: ${left - around.left}px; top: ${top - around.top}px`;
  }

  /** `frame` is undefined to close the dock. */
  show(frame) {
    if (frame === this.frame) return;
    const slides = frame && this.frame && (frame.previous === this.frame || this.frame.previous === frame);
    for (const link of this.links()) link.removeAttribute("aria-current");
    this.frame = frame;
    this.root.hidden = !frame;
    if (!frame) {
      this.inFigure.svg.remove();
      return;
    }
    for (const link of this.links()) link.setAttribute("aria-current", "step");
    this.board.draw(frame, slides);
    if (this.diagram) {
      this.diagram.parentNode.append(this.inFigure.svg);
      this.inFigure.draw(frame, slides);
    }
    this.caption.replaceChildren(...captionOf(frame));
    this.speech.textContent = frame.speech;
    for (const [name, button] of Object.entries(this.buttons)) button.setAttribute("aria-disabled", !frame[name]);
    this.fit();
  }

  links(frame = this.frame) {
    return frame ? [...document.querySelectorAll(`a[href="#${CSS.escape(frame.anchor)}"]`)] : [];
  }

  choose(link, frame) {
    if (!docks.some((dock) => dock.frame)) Dock.cameFrom = location.hash;
    gameAt(addressed())?.pause();
    this.chosenLink = link;
    this.followLineOf(link, frame);
    this.show(frame);
    if (frame.anchor !== addressed()) writeHistory("pushState", frame.anchor);
    this.root.focus({ preventScroll: true });
    this.uncover(link);
  }

  /** Lines may begin alike, and Next should go on with the one that the reader is reading. */
  followLineOf(link, frame) {
    for (let at = frame; at.previous; at = at.previous) at.previous.next = at;
    for (let at = frame, later = link.nextElementSibling; later?.hash; later = later.nextElementSibling) {
      const following = this.board.byAnchor.get(addressed(later));
      if (following?.previous !== at) break;
      at = at.next = following;
    }
  }

  /** Scrolls only if the dock has come up over the move. */
  uncover(link) {
    const dock = boxOf(this.root), { bottom, right } = boxOf(link), covered = bottom + 32 - dock.top;
    if (covered > 24 && right > dock.left) scrollBy({ top: covered, behavior: "instant" });
  }

  step(name) {
    const frame = this.frame[name];
    if (!frame) return;
    this.show(frame);
    replaceAddress(frame.anchor);
  }

  leave() {
    const address = new URL(location.href);
    address.hash = Dock.cameFrom ?? "";
    forgetUnwritten();
    history.replaceState(history.state, "", address);
    this.show();
    this.chosenLink?.focus({ preventScroll: true });
  }
}

function showAddressedLine() {
  docks = docks.filter((dock) => dock.root.isConnected);
  for (const dock of docks) dock.show(dock.board.byAnchor.get(addressed()));
  // Room for the last lines of the page to scroll clear of the dock. It stays, since taking it away could move the text.
  if (docks.some((dock) => dock.frame)) document.documentElement.classList.add("sg-docked");
}

addEventListener("popstate", showAddressedLine);

// No event tells of a game's change to the address, but its board gets a new description whenever it makes one.
new MutationObserver((changes) => {
  if (!docks.some((dock) => dock.frame) || !changes.some(({ target }) => target.matches(".sg-stage .sg-board"))) return;
  catchUpAddress();
  showAddressedLine();
}).observe(document.documentElement, { subtree: true, attributeFilter: ["aria-label"] });

addEventListener("click", (event) => {
  const link = event.target.closest?.("a.sg-move[href^='#']"), anchor = link && addressed(link);
  const dock = docks.find(({ board }) => board.byAnchor.has(anchor));
  if (!dock || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  event.stopPropagation(); // a documentation theme would scroll to the anchor
  dock.choose(link, dock.board.byAnchor.get(anchor));
  showAddressedLine();
}, true);

addEventListener("keydown", (event) => {
  const dock = docks.find(({ frame }) => frame), step = { ArrowLeft: "previous", ArrowRight: "next" }[event.key];
  if (!dock || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (!dock.root.contains(event.target) && takesArrows(event.target)) return;
  if (step) dock.step(step);
  else if (event.key === "Escape") dock.leave();
  else return;
  event.preventDefault();
  event.stopPropagation();
}, true);

starters.prose = (root, page, data) => {
  const dock = new Dock(root, page, data);
  docks.push(dock);
  showAddressedLine();
  // A reader who was sent the address arrives at the move in the text. On Back and reload the browser knows the place.
  const [link] = dock.frame ? dock.links(dock.frame.previous ? dock.frame : dock.frame.next) : [];
  if (link && performance.getEntriesByType("navigation")[0]?.type === "navigate") {
    scrollBy({ top: boxOf(link).top - innerHeight / 4, behavior: "instant" });
  }
};
