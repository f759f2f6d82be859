/* A MoveInput for a turn whose legal moves are unknown. Any piece of the reader's can be put anywhere. */

/** Each list of hops that can be left of `way` once a piece has gone from one spot to another, in one hop or more. */
function hopsLeftAfter(way, origin, to) {
  return way.filter((hop) => hop.origin === origin).flatMap((hop) => {
    const rest = way.filter((other) => other !== hop);
    return hop.to === to ? [rest] : hopsLeftAfter(rest, hop.to, to);
  });
}

/** Stands in for a Turn. The board keeps its picture until the move is whole, so hops made so far show as arrows. */
class GuessedTurn {
  constructor(spots, places, candidates) {
    Object.assign(this, { spots, places, candidates, routes: [], moves: { legal: false } });
  }

  /** The written moves that agree with the reader's so far, each with the hops that it still needs. */
  get open() {
    let open = this.candidates.flatMap((move) => move.ways.map((left) => ({ move, left })));
    for (const [{ origin, to }] of this.routes) {
      open = open.flatMap(({ move, left }) => hopsLeftAfter(left, origin.index, to.index).map((rest) => ({ move, left: rest })));
    }
    return open;
  }

  get played() {
    return this.open.find(({ left }) => !left.length)?.move;
  }
}

class GuessInput extends MoveInput {
  /** `side` has the reader's `spots` and `pieces`. Where pieces do not stack, a tap on another picks that one up. */
  constructor(board, words, side, stacks, onChange) {
    super(board, { ...words, quiz_board: words.guess_board }, onChange);
    Object.assign(this, { side, stacks, turn: new GuessedTurn(side.spots, [], []) });
  }

  ask(frame, candidates) {
    Object.assign(this, { frame, hinted: null, turn: new GuessedTurn(this.side.spots, frame.places, candidates) });
    this.restart();
  }

  standBy() {
    this.hinted = null;
    super.standBy();
  }

  /** The reader's piece that is drawn last on a spot, which is the top of a stack. */
  pieceOn({ box }) {
    const { pieces } = this.side;
    return this.turn.places.findLast((place) => {
      const { id, width, height, slides } = this.sprite(place), { x, y } = this.board.place(place);
      const across = x + width / 2 - box.x, down = y + height / 2 - box.y;
      return (pieces.length ? pieces.includes(id) : slides) && across >= 0 && across < box.width && down >= 0 && down < box.height;
    });
  }

  canPick(spot) {
    if (!spot || this.isIdle) return false;
    return !this.side.pieces.length || this.pieceOn(spot) !== undefined || this.turn.routes.some(([hop]) => hop.to === spot);
  }

  routesFrom(origin) {
    const isTaken = (spot) => !this.stacks && this.side.pieces.length && this.pieceOn(spot) !== undefined;
    const isWritten = (spot) => this.turn.open.some(({ left }) => hopsLeftAfter(left, origin.index, spot.index).length);
    const targets = this.turn.spots.filter((spot) => spot !== origin && (!isTaken(spot) || isWritten(spot)));
    return new Map(targets.map((to) => [to, [[{ origin, to }]]]));
  }

  putDown(spot) {
    const route = this.picked && this.targets.get(spot)?.[0];
    if (!route) return false;
    this.play(route, false);
    return true;
  }

  carry({ x, y }) {
    const piece = this.pieceOn(this.picked) ?? this.pieceOn(this.turn.routes[0]?.[0].origin ?? this.picked);
    if (piece === undefined) return;
    const { id, width, height } = this.sprite(piece);
    if (!this.carried?.isConnected) {
      if (!this.stacks) this.draw(this.turn.places.filter((place) => place !== piece));
      this.carried = make("use", { href: `#${id}` });
      this.overlay.append(this.carried);
    }
    this.carried.setAttribute("transform", `translate(${x} ${y}) scale(1.3) translate(${-width / 2} ${-height / 2})`);
  }

  /** Marks a piece that has yet to move, and gives its spot. */
  hint() {
    const [{ left }] = this.turn.open;
    const first = left.find((hop) => !left.some((other) => other.to === hop.origin)) ?? left[0];
    this.hinted = this.turn.spots[first.origin];
    this.drawHints();
    return this.hinted;
  }

  play(route, slide) {
    this.hinted = null;
    super.play(route, slide);
  }

  drawHints() {
    super.drawHints();
    if (this.hinted) this.overlay.prepend(make("rect", { ...this.hinted.box, rx: 3, class: "sg-guess-hinted" }));
    this.turn.routes.forEach(([{ origin, to }], index) => {
      // Each a little lower than the last, so that two alike can be counted.
      const from = middleOf(origin), end = middleOf(to), shift = 14 * index - 14;
      const angle = Math.atan2(end.y - from.y, end.x - from.x), tip = `${end.x} ${end.y + shift}`;
      const barb = (turn) => `M${tip}l${-13 * Math.cos(angle + turn)} ${-13 * Math.sin(angle + turn)}`;
      this.overlay.prepend(make("path", { d: `M${from.x} ${from.y + shift}L${tip}${barb(0.5)}${barb(-0.5)}`, class: "sg-hop" }));
    });
  }
}
