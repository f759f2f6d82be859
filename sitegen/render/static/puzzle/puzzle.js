/* A puzzle: the reader moves and the board replies, by the turns that the build prepared (layout/puzzle.py). */

const REPLY_AFTER_MS = 550, READING_TIME_MS = 1100;
const LONGEST_REFUTATION = 5; // plies played unasked; the rest can be stepped through

class Puzzle {
  /** A `set` is told of each result, and offers the next puzzle. */
  constructor(root, page, data, set) {
    const { words } = page;
    Object.assign(this, { root, words, set, turns: data.puzzle.turns, board: new Board(page, data) });
    this.solution = root.querySelector(".sg-solution");
    this.feedback = make("p", { class: "sg-feedback", "aria-live": "polite" });
    this.remark = make("div", { class: "sg-remark", "aria-live": "polite" });
    this.choices = make("div", { class: "sg-decisions" });
    this.buttons = ["back", "help", "onward"].map((name) => make("button", { type: "button", class: `sg-${name}` }));
    this.input = new PuzzleInput(this.board, words, (turn) => this.moved(turn), () => this.takeBack());
    const hasBoardMoves = this.turns.some((turn) => turn.moves);
    this.playable = hasBoardMoves ? this.input.element : make("div", { class: "sg-playable" }, this.board.svg);
    root.querySelector(".sg-stage").replaceChildren(
      this.playable, make("div", { class: "sg-reply" }, this.feedback, ...this.buttons, this.choices));
    this.solution.before(this.remark);
    root.classList.add("sg-live", "sg-puzzle");
    root.addEventListener("click", (event) => this.clicked(event));
    addEventListener("beforeprint", () => this.tryAgain());
    this.begin();
  }

  begin() {
    this.solution.open = false;
    this.isOver = false;
    this.hasSlipped = false;
    this.earlierTurns = [];
    this.ask(this.turns[0]);
  }

  frameAt(anchor) {
    return this.board.byAnchor.get(anchor);
  }

  /** `opening` is what is said until the reader moves. */
  ask(turn, ...opening) {
    clearTimeout(this.timer);
    Object.assign(this, { turn, frame: null, isHinted: false, isReplying: false, hasErred: false });
    this.opening = opening.length ? opening : [turn.moves ? this.words.answer_on_board : this.words.puzzle_decide];
    this.offerChoices(turn.choices);
    this.input.surface.hidden = !turn.moves;
    if (turn.moves) return this.input.ask(this.frameAt(turn.frame), turn.moves);
    this.lock();
    this.board.draw(this.frameAt(turn.frame), true);
    this.say("", ...this.opening);
  }

  /** For a turn that moves nothing, such as a double. The keyboard's place is kept as they come and go. */
  offerChoices(labels) {
    const hadFocus = this.choices.contains(document.activeElement), wasOnBoard = this.playable.contains(document.activeElement);
    this.choices.replaceChildren(...labels.map((label, number) => make("button", { type: "button", onclick: () => this.judge(number) }, label)));
    if (hadFocus || (wasOnBoard && labels.length)) (this.choices.firstChild ?? this.buttons[1]).focus({ preventScroll: true });
  }

  lock() {
    if (this.input.turn) this.input.lock();
  }

  moved(turn) {
    clearTimeout(this.timer);
    this.frame = null;
    this.hasErred = false;
    if (turn.isOver) return this.judge(turn.played);
    this.input.isSolved = false;
    if (!turn.routes.length) return this.say("", ...this.opening);
    const { left } = turn.routes.at(-1).at(-1);
    this.say("", `${this.input.describe()}. ${left ? this.words.left_to_play.replace("{left}", left) : ""}`);
  }

  judge(number) {
    const attempt = this.turn.attempts[number];
    if (attempt?.right) this.accept(attempt);
    else this.refute(attempt);
  }

  accept(attempt) {
    const { words } = this, next = this.turns[attempt.nextTurn], replies = attempt.replies.map((anchor) => this.frameAt(anchor));
    this.isReplying = true;
    this.hasErred = false;
    this.lock();
    this.offerChoices([]);
    this.frame = this.frameAt(attempt.frame);
    if (!next) this.set?.record(!this.hasSlipped);
    if (!next && !replies.length) return this.finish();
    this.say("right", `✓ ${words.right}`);
    if (!next) return this.playOut(replies, () => this.finish());
    const [before, after] = words.puzzle_reply.split("{move}");
    const reply = replies.length ? [before, ...captionOf(replies[0]), after] : [];
    this.playOut(attempt.showsReply ? replies.slice(0, -1) : replies, () => {
      this.earlierTurns.push([this.turn, ...this.opening]);
      this.ask(next, `✓ ${words.right}. `, ...reply, ` ${next.moves ? words.puzzle_go_on : words.puzzle_decide}`);
    }, true);
  }

  refute(attempt) {
    this.slip();
    this.hasErred = true;
    this.frame = this.frameAt(attempt?.frame);
    const message = `✗ ${this.words.puzzle_wrong}`;
    this.say("wrong", message);
    if (!this.frame) {
      if (this.turn.moves) this.timer = setTimeout(() => this.retake("wrong", message), READING_TIME_MS);
      return;
    }
    this.quoteLine(this.frame.anchor);
    this.playOut(attempt.replies.slice(0, LONGEST_REFUTATION).map((anchor) => this.frameAt(anchor)), () => {});
  }

  /** Back to the start of this turn. */
  retake(...message) {
    const { isHinted } = this;
    this.ask(this.turn, ...this.opening);
    this.isHinted = isHinted;
    if (message.length) this.say(...message);
    else this.update();
  }

  /** What the author says of a wrong move is folded away with the solution, which must stay hidden. */
  quoteLine(anchor) {
    const line = document.getElementById(anchor)?.closest(".sg-variation, .sg-wrong");
    if (!line) return;
    const copy = line.cloneNode(true);
    for (const element of copy.querySelectorAll("[id]")) element.removeAttribute("id");
    copy.querySelector(":scope > summary")?.remove();
    this.remark.replaceChildren(...(copy.matches("details") ? copy.childNodes : [copy]));
  }

  /** Shows the frames one by one. With `pauses`, the last stays long enough to be seen before `then` is called. */
  playOut(frames, then, pauses = false, delay = REPLY_AFTER_MS) {
    const [frame, ...rest] = frames;
    if (!frame && !pauses) return then();
    this.timer = setTimeout(() => {
      if (!frame) return then();
      this.draw(frame);
      this.playOut(rest, then, pauses, READING_TIME_MS);
    }, delay);
  }

  draw(frame) {
    if (this.input.turn) this.input.standBy();
    this.board.draw(frame, true);
    this.frame = frame;
    this.update();
  }

  slip() {
    this.hasSlipped = true;
    this.set?.record(false);
  }

  end() {
    clearTimeout(this.timer);
    Object.assign(this, { isOver: true, isReplying: false, hasErred: false });
    this.lock();
    this.input.isSolved = true;
    this.offerChoices([]);
  }

  finish() {
    this.end();
    this.solution.open = true;
    this.say("right", `✓ ${this.words.puzzle_solved}`);
  }

  hint() {
    this.slip();
    this.retake();
    this.isHinted = true;
    const spot = this.input.hint(this.turn.attempts.findIndex((attempt) => attempt.right));
    if (spot) this.say("", this.words.hint_from.replace("{place}", spot.label));
    else this.giveUp();
  }

  /** Shows the move that the reader was looking for. */
  giveUp() {
    this.slip();
    this.end();
    this.solution.open = true;
    this.show(this.frameAt(this.turn.attempts.find((attempt) => attempt.right).frame));
    this.feedback.append(". ", this.words.puzzle_step);
  }

  show(frame) {
    clearTimeout(this.timer);
    this.draw(frame);
    this.feedback.replaceChildren(...captionOf(frame));
    this.feedback.dataset.verdict = "";
  }

  clicked(event) {
    const frame = this.frameAt(event.target.closest("a[href^='#']")?.getAttribute("href").slice(1));
    if (frame) {
      event.preventDefault();
      if (!this.isReplying) this.show(frame);
    } else if (event.target.closest("summary")?.parentNode === this.solution && !this.isOver) {
      event.preventDefault();
      this.giveUp();
    }
  }

  takeBack() {
    if (this.isReplying) return;
    if (this.isOver) {
      // A mate that the author did not write has no frame.
      const frame = this.frame ? this.frame.previous : this.frameAt(this.turn.attempts[0].frame).previous;
      if (frame) this.show(frame);
    } else if (this.hasErred || this.frame) {
      this.retake();
    } else if (this.input.turn?.routes.length) {
      this.input.takeBack();
    } else if (this.earlierTurns.length) {
      this.ask(...this.earlierTurns.pop());
    }
  }

  say(verdict, ...message) {
    this.feedback.replaceChildren(...message);
    this.feedback.dataset.verdict = verdict;
    this.remark.replaceChildren();
    this.update();
  }

  /** Each button's word, and what it does now, if anything. */
  actions() {
    const { words, frame, isOver } = this;
    const hasMoved = frame || this.hasErred || this.earlierTurns.length || this.input.turn?.routes.length;
    const canGoBack = isOver ? frame !== this.board.frames[0] : hasMoved;
    const back = [words.take_back, canGoBack && (() => this.takeBack())];
    const again = [words.try_again, (isOver || hasMoved) && (() => this.tryAgain())];
    if (isOver) {
      const onward = this.set?.hasNext() ? [words.next_puzzle, () => this.set.next()] : again;
      return [back, [words.next, frame?.next && (() => this.show(frame.next))], onward];
    }
    const hasHint = this.turn.moves && !this.isHinted;
    return [back, hasHint ? [words.hint, () => this.hint()] : [words.solution, () => this.giveUp()], again];
  }

  /** A slip still counts, or any miss could be wiped out on the spot. */
  tryAgain() {
    const { hasSlipped } = this;
    this.begin();
    this.hasSlipped = hasSlipped;
  }

  update() {
    this.actions().forEach(([label, action], index) => {
      const button = this.buttons[index], isUseful = Boolean(action) && !this.isReplying;
      if (button.textContent !== label) button.textContent = label;
      button.onclick = isUseful ? action : null;
      button.setAttribute("aria-disabled", !isUseful);
    });
    this.buttons[2].classList.toggle("sg-primary", Boolean(this.isOver && this.set?.hasNext()));
    for (const link of this.root.querySelectorAll("a.sg-move")) {
      if (link.getAttribute("href") === `#${this.frame?.anchor}`) link.setAttribute("aria-current", "step");
      else link.removeAttribute("aria-current");
    }
  }
}

starters.puzzle = (root, page, data) => data.puzzle.set ? new PuzzleSet(page, data.puzzle.set) : new Puzzle(root, page, data);
