/* Lets a reader play a Turn on a Board: picking up, putting down, choosing and taking back. */

class MoveInput {
  /** `onChange(turn)` is called when a move is made or taken back, and when a new try begins. */
  constructor(board, words, onChange) {
    Object.assign(this, { board, words, onChange });
    this.overlay = make("svg", { class: "sg-spots", viewBox: `0 0 ${board.width} ${board.height}`, "aria-hidden": "true" });
    this.surface = make("div", { class: "sg-surface", tabindex: 0, role: "application", "aria-label": words.quiz_board }, this.overlay);
    this.chooser = make("div", { class: "sg-chooser", hidden: "" });
    this.speech = make("span", { class: "sg-spoken", "aria-live": "polite" });
    this.element = make("div", { class: "sg-playable" }, board.svg, this.surface, this.chooser, this.speech);
    // The owner sets this when the reader is more likely to scroll on than to try again.
    this.isSolved = false;
    listenToPointer(this);
    listenToKeys(this);
  }

  /** Asks for a turn from a frame's position. */
  ask(frame, moves) {
    this.frame = frame;
    this.turn = new Turn(this.board.page, moves, frame.places);
    this.cursor = null;
    this.restart();
  }

  restart() {
    this.turn.routes = [];
    this.changed(true);
  }

  /** Leaves the board to its owner, until the reader picks up a piece for another try. */
  standBy() {
    this.turn.routes = [];
    this.isStandingBy = true;
    this.pick(null);
  }

  takeBack() {
    if (this.turn.routes.pop()) this.changed(true);
  }

  get isIdle() {
    return this.isStandingBy || this.turn.isOver;
  }

  /** While it is idle, the answer is for a new try. */
  routesFrom(spot) {
    return this.turn.routesFrom(spot, this.isIdle ? this.turn.moves.stages.length - 1 : this.turn.stage);
  }

  canPick(spot) {
    return Boolean(spot) && (!this.turn.moves.legal || this.routesFrom(spot).size > 0);
  }

  pick(spot) {
    if (spot && this.isIdle) this.restart();
    this.picked = spot;
    this.targets = spot ? this.routesFrom(spot) : new Map();
    this.chooser.hidden = true;
    this.drawHints();
  }

  /** A tap, a click or Enter. */
  tap(spot) {
    if (!this.chooser.hidden || spot === this.picked) this.pick(null);
    else if (!this.putDown(spot, true)) this.pick(this.canPick(spot) ? spot : null);
  }

  /** Whether the picked piece can go there. */
  putDown(spot, slide) {
    if (!this.picked || !spot || spot === this.picked) return false;
    const routes = this.targets.get(spot);
    if (routes?.length > 1) this.offer(routes);
    else if (routes) this.play(routes[0], slide);
    else if (this.turn.moves.legal) return false;
    else this.play([{ origin: this.picked, to: spot, change: [[], []], leadsTo: UNEXPECTED }]);
    return true;
  }

  play(route, slide) {
    this.turn.routes.push(route);
    this.changed(slide);
  }

  changed(slide) {
    this.isStandingBy = false;
    this.draw(this.turn.places, slide);
    this.pick(null);
    this.onChange(this.turn);
  }

  draw(places, slide) {
    this.board.draw({ ...this.frame, places }, slide);
  }

  offer(routes) {
    const buttons = routes.map((route) => {
      const { name, figure } = route.at(-1).choice;
      const onclick = () => {
        this.surface.focus({ preventScroll: true });
        this.play(route, true);
      };
      return make("button", { type: "button", title: name, "aria-label": name, onclick }, figure === undefined ? name : this.figure(figure));
    });
    this.draw(this.turn.places);
    this.chooser.replaceChildren(...buttons);
    this.chooser.hidden = false;
    buttons[0].focus({ preventScroll: true });
  }

  sprite(place) {
    const { sprites, places } = this.board.page;
    return sprites[places[place].sprite];
  }

  figure(place) {
    const { id, width, height } = this.sprite(place);
    return make("svg", { viewBox: `0 0 ${width} ${height}` }, make("use", { href: `#${id}` }));
  }

  /** Shows the picked piece under the pointer. */
  carry({ x, y }) {
    const [hop] = this.turn.hopsFrom(this.picked, this.turn.stage);
    if (!Number.isInteger(hop?.piece)) return;
    const { id, width, height } = this.sprite(hop.piece);
    if (!this.carried?.isConnected) {
      // The top of a tall stack stays, since it stands for the checkers that are not drawn.
      const [removed, added] = hop.change;
      if (removed.includes(hop.piece) && !added.includes(hop.piece)) this.draw(this.turn.places.filter((place) => place !== hop.piece));
      this.carried = make("use", { href: `#${id}` });
      this.overlay.append(this.carried);
    }
    this.carried.setAttribute("transform", `translate(${x} ${y}) scale(1.3) translate(${-width / 2} ${-height / 2})`);
  }

  /** Ends a drag. A piece that cannot go there goes back. */
  drop(spot) {
    this.carried?.remove();
    if (this.putDown(spot, false)) return;
    this.draw(this.turn.places);
    this.pick(null);
  }

  drawHints() {
    const outline = (spot, kind) => make("rect", { ...spot.box, rx: 3, class: kind });
    const dot = (spot) => make("path", { d: `M${middleOf(spot).x} ${middleOf(spot).y}h0`, class: "sg-target" });
    const hints = [];
    if (this.picked) hints.push(outline(this.picked, "sg-picked"));
    if (this.turn.moves.legal) hints.push(...[...this.targets.keys()].map(dot));
    if (this.cursor) hints.push(outline(this.cursor, "sg-cursor"));
    this.overlay.replaceChildren(...hints);
  }

  describeTargets() {
    const targets = this.turn.moves.legal ? [...this.targets.keys()] : [];
    return this.phrase(this.picked.label, targets.map((spot) => spot.label).join(", "));
  }

  phrase(origin, to) {
    return this.words.hop.replace("{origin}", origin).replace("{to}", to);
  }

  /** The moves so far, in words. */
  describe() {
    return this.turn.routes.map((route) => this.phrase(route[0].origin.label, route.at(-1).to.label)).join(", ");
  }
}

const middleOf = ({ box }) => ({ x: box.x + box.width / 2, y: box.y + box.height / 2 });
