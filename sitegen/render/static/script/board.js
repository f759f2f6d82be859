/* Draws the scenes that the build prepared. It knows no game's rules. */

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
  place(number, { sprite, x: left, y: top } = this.page.places[number]) {
    const { id, width, height, turns, directed, slides, twin } = this.page.sprites[sprite];
    const across = this.flipped && turns.includes("x"), down = this.flipped && turns.includes("y");
    const x = across ? this.width - left - width : left, y = down ? this.height - top - height : top;
    const mirror = directed && this.flipped
      ? ` matrix(${across ? -1 : 1} 0 0 ${down ? -1 : 1} ${across ? width : 0} ${down ? height : 0})` : "";
    return { number, id: (this.flipped && twin) || id, x, y, slides, transform: `translate(${x} ${y})${mirror}` };
  }

  /** What has not moved keeps its element, since copying artwork is most of a step's cost. */
  draw(frame, slide) {
    const items = frame.places.map((number) => this.place(number));
    const gone = [...this.drawn];
    for (const item of items) {
      const index = gone.findIndex(({ id, transform }) => id === item.id && transform === item.transform);
      if (index >= 0) item.element = gone.splice(index, 1)[0].element;
    }
    for (const { element } of gone) element.remove();
    items.forEach((item, index) => {
      if (!item.element) {
        item.element = make("g", {}, make("use", { href: `#${item.id}`, transform: item.transform }));
        const distance = (other) => Math.hypot(other.x - item.x, other.y - item.y);
        const [origin] = gone.filter((other) => other.id === item.id).sort((a, b) => distance(a) - distance(b));
        if (slide && origin?.slides && !calm.matches) {
          gone.splice(gone.indexOf(origin), 1);
          const from = `translate(${origin.x - item.x}px, ${origin.y - item.y}px)`;
          item.element.animate({ transform: [from, "none"] }, { duration: 220, easing: "ease-out" });
        }
      }
      const there = this.svg.children[index] ?? null;
      if (there !== item.element) this.svg.insertBefore(item.element, there);
    });
    this.svg.setAttribute("aria-label", frame.description);
    this.drawn = items;
  }

  /** Makes a diagram in the text face the same way as this board. */
  turn(diagram) {
    for (const use of diagram.querySelectorAll("use")) {
      use.unturned ??= {
        sprite: this.page.sprites.findIndex(({ id }) => `#${id}` === use.getAttribute("href")),
        x: Number(use.getAttribute("x")),
        y: Number(use.getAttribute("y")),
      };
      const { id, transform } = this.place(null, use.unturned);
      for (const [name, value] of Object.entries({ href: `#${id}`, x: 0, y: 0, transform })) use.setAttribute(name, value);
    }
  }
}
