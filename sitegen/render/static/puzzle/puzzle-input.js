/* The board of a puzzle: a MoveInput that can be locked while the board replies, and can ring a spot as a hint. */

class PuzzleInput extends MoveInput {
  constructor(board, words, onChange, onTakeBack) {
    super(board, words, onChange);
    this.onTakeBack = onTakeBack;
  }

  /** The keyboard's cursor stays where it was. */
  ask(frame, moves) {
    const cursorAt = this.cursor?.name;
    this.isLocked = false;
    super.ask(frame, moves);
    this.cursor = this.turn.spots.find((spot) => spot.name === cursorAt);
    this.drawHints();
  }

  lock() {
    this.isLocked = true;
    this.hinted = null;
    this.standBy();
  }

  canPick(spot) {
    return !this.isLocked && super.canPick(spot);
  }

  takeBack() {
    if (this.isIdle) this.onTakeBack();
    else super.takeBack();
  }

  changed(slide) {
    this.hinted = null;
    super.changed(slide);
  }

  /** Rings a spot from which the expected ply of that number can begin, and gives the spot. */
  hint(number) {
    const { turn } = this, ending = UNEXPECTED - 1 - number, tried = new Set();
    const reaches = (stage) => {
      if (stage < 0) return stage === ending;
      if (tried.has(stage)) return false;
      tried.add(stage);
      return turn.spots.some((spot) => beginsAt(spot, stage));
    };
    const beginsAt = (spot, stage) => turn.hopsFrom(spot, stage).some((hop) => reaches(hop.leadsTo));
    this.hinted = turn.spots.find((spot) => beginsAt(spot, turn.stage));
    this.drawHints();
    return this.hinted;
  }

  drawHints() {
    super.drawHints();
    if (this.hinted) this.overlay.prepend(make("rect", { ...this.hinted.box, rx: 3, class: "sg-hinted" }));
  }
}
