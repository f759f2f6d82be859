/* Guess the move: the reader plays one side of a game, on a board that stands in for the game's board and text. */

// A board that shows a move as arrows takes longer to read than one whose piece slides.
const GUESS_REPLY_MS = 500, GUESS_ARROWS_MS = 1400;

class Guess {
  constructor(game, side) {
    const { words } = game, data = game.board.page.guess[game.root.id];
    Object.assign(this, { game, words, data, side, moves: movesToGuess(game) });
    this.board = Object.assign(Object.create(game.board), {
      svg: game.board.svg.cloneNode(),
      drawn: [],
      flipped: side.number !== (data.bottom ?? 0),
    });
    const spots = spotsToGuessOn(this.board, side);
    this.input = new GuessInput(this.board, words, { ...side, spots }, data.stacks, (turn) => this.moved(turn));
    this.addPanel();
    game.pause();
    game.guess = this;
    // A link to a move, or Back, asks for the game again.
    game.show = (frame) => {
      this.close();
      game.show(frame);
    };
    this.firstFrame = this.hasTurnAfter(game.frame) ? game.frame : game.board.frames[0];
    this.begin();
    this.panel.scrollIntoView({ block: "nearest", behavior: "instant" });
    this.input.surface.focus({ preventScroll: true });
  }

  addPanel() {
    const { game, words } = this;
    const button = (name, onclick) => make("button", { type: "button", class: `sg-${name.replace("_", "-")}`, onclick }, words[name]);
    this.buttons = {
      hint: button("guess_hint", () => this.hint()),
      show: button("guess_show", () => this.reveal()),
      again: button("try_again", () => this.again()),
      leave: button("guess_leave", () => this.leave()),
    };
    this.feedback = make("p", { class: "sg-feedback", tabindex: -1, "aria-live": "polite" });
    this.tally = make("span", { class: "sg-guess-tally" });
    this.log = make("div", { class: "sg-guess-log" });
    this.withLines = make("input", { type: "checkbox", onchange: () => this.again() });
    this.withLines.checked = Boolean(this.data.repertoire) || game.board.frames.indexOf(game.frame) >= game.data.main;
    const hasLines = [...this.moves.values()].some((move) => !move.isMain);
    const heading = make("p", { class: "sg-guess-title" }, words.guess_as.replace("{side}", this.side.name), this.tally);
    this.panel = make("div", { class: "sg-guess" }, this.input.element, make("div", {},
      heading,
      make("div", { class: "sg-reply" }, this.feedback, ...Object.values(this.buttons)),
      hasLines ? make("label", {}, this.withLines, words.guess_lines) : "",
      this.log));
    game.stage.parentNode.before(this.panel);
    game.root.classList.add("sg-guessing");
  }

  /** The moves that may follow a frame. A side line marked as poor is one to punish, not one to play. */
  movesAfter(frame) {
    const written = frame.branches.map((branch) => this.moves.get(branch)).filter(Boolean);
    if (!this.withLines.checked) return written.filter((move) => move.isMain);
    const sound = written.filter((move) => move.side !== this.side.number || !move.isPoor);
    return sound.length ? sound : written.slice(0, 1);
  }

  isToGuess(move) {
    return move.side === this.side.number && move.ways.length > 0;
  }

  hasTurnAfter(frame) {
    return this.movesAfter(frame).some((move) => this.isToGuess(move) || this.hasTurnAfter(move.frame));
  }

  begin() {
    clearTimeout(this.timer);
    Object.assign(this, { asked: 0, found: 0, verdict: "", transposed: new Set() });
    this.log.replaceChildren();
    this.frame = this.hasTurnAfter(this.firstFrame) ? this.firstFrame : this.game.board.frames[0];
    this.board.draw(this.frame);
    this.say("");
    this.advance();
  }

  again() {
    this.begin();
    this.input.surface.focus({ preventScroll: true });
  }

  advance() {
    const moves = this.movesAfter(this.frame);
    if (!moves.length) return this.transpose() ? this.advance() : this.finish();
    if (this.isToGuess(moves[0])) return this.ask(moves.filter((move) => this.isToGuess(move)));
    this.wait();
    // One of those played least, so that going again comes round to every line.
    const replies = moves.filter((move) => !this.isToGuess(move));
    const fewest = Math.min(...replies.map((move) => move.timesPlayed));
    const fresh = replies.filter((move) => move.timesPlayed === fewest);
    const reply = fresh[Math.floor(Math.random() * fresh.length)];
    this.timer = setTimeout(() => this.play(reply), this.data.before ? 0 : GUESS_REPLY_MS);
  }

  /** Goes on where the text says that the line transposes to. Only once, since lines can lead round in a circle. */
  transpose() {
    const { game } = this, note = game.view.passage().notes.find((other) => other.matches(".sg-transposes"));
    const frame = game.board.byAnchor.get(note?.querySelector("a").getAttribute("href").slice(1));
    if (!frame || !this.withLines.checked || this.transposed.has(frame)) return false;
    this.transposed.add(frame);
    this.frame = frame;
    return true;
  }

  ask(candidates) {
    const [{ frame, change }] = candidates, shown = this.data.before ? frame : this.frame;
    Object.assign(this, { candidates, wasHelped: false });
    this.input.ask({ description: shown.description, places: withChange(shown.places, change) }, candidates);
    this.say(`${this.verdict} ${this.words.guess_turn}`.trim());
    this.verdict = "";
  }

  wait() {
    this.candidates = null;
    this.input.standBy();
    this.updateControls();
  }

  moved(turn) {
    if (!turn.routes.length) return this.say(this.words.guess_turn);
    const tried = this.input.describe();
    if (turn.played) return this.settle(turn.played, true);
    if (turn.open.length) return this.say(`${tried} …`);
    this.wasHelped = true;
    this.input.takeBack();
    this.say(`✗ ${tried}. ${this.words.guess_missed}`, "wrong");
  }

  hint() {
    if (!this.candidates) return;
    this.wasHelped = true;
    this.say(`${this.words.guess_hint}: ${this.input.hint().label}`);
  }

  reveal() {
    if (this.candidates) this.settle(this.input.turn.open[0].move, false);
  }

  settle(move, byReader) {
    this.asked += 1;
    if (byReader && !this.wasHelped) this.found += 1;
    this.verdict = byReader ? `✓ ${this.words.right}.` : "";
    this.wait();
    this.play(move, byReader);
  }

  play(move, byReader) {
    const { frame } = move;
    move.timesPlayed += 1;
    this.frame = frame;
    this.board.draw(frame, true);
    this.record(move);
    this.say(byReader ? this.verdict : make("span", {}, `${this.verdict} `, ...captionOf(frame)), byReader ? "right" : "");
    if (!byReader) this.input.speech.textContent = frame.speech;
    if (this.data.before) this.timer = setTimeout(() => this.advance(), byReader ? GUESS_REPLY_MS : GUESS_ARROWS_MS);
    else this.advance();
  }

  /** Lists the move with its notes, newest first. The hidden game keeps step, since it knows where they are. */
  record({ frame, side }) {
    const { game } = this;
    Game.prototype.show.call(game, frame);
    const notes = game.view.passage().notes.map((note) => make("p", {}, note.textContent));
    const caption = make(side === this.side.number ? "b" : "span", {}, ...captionOf(frame));
    this.log.prepend(make("div", {}, caption, ...notes));
  }

  finish() {
    const { frame } = this, hadFocus = this.panel.contains(document.activeElement);
    // The final position, where the last move's board shows the one before it.
    if (frame.next && !this.moves.has(frame.next)) this.board.draw(frame.next, true);
    this.wait();
    this.say(this.words.guess_score.replace("{found}", this.found).replace("{asked}", this.asked), "score");
    if (hadFocus) this.buttons.again.focus({ preventScroll: true });
  }

  say(message, verdict = "") {
    this.feedback.replaceChildren(message);
    this.feedback.dataset.verdict = verdict;
    this.updateControls();
  }

  updateControls() {
    const { hint, show, again } = this.buttons, isOver = this.feedback.dataset.verdict === "score";
    again.hidden = !isOver;
    for (const button of [hint, show]) {
      button.hidden = isOver;
      button.setAttribute("aria-disabled", !this.candidates);
    }
    this.tally.textContent = this.asked ? `${this.found} / ${this.asked}` : "";
  }

  close() {
    const { game } = this;
    clearTimeout(this.timer);
    delete game.show;
    game.guess = null;
    this.panel.remove();
    game.root.classList.remove("sg-guessing");
    game.view.arrange();
  }

  /** Back to the game, at the move that was reached. */
  leave() {
    this.close();
    this.game.go(this.frame);
    this.game.menu.firstChild.focus({ preventScroll: true });
  }
}

starters.guess = (game, side) => game.guess ?? new Guess(game, side);
