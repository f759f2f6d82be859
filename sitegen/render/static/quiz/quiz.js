/* A quiz, answered on its board or from its list. */

class Quiz {
  constructor(root, page, data) {
    const { words } = page;
    Object.assign(this, { root, words, board: new Board(page, data), ...data.quiz });
    this.question = this.board.frames[0];
    this.answers = [...root.querySelectorAll(".sg-answer")];
    this.solution = root.querySelector(".sg-solution");
    this.stage = root.querySelector(".sg-stage");
    this.folds = new Map([...root.querySelectorAll("details")].map((fold) => [fold, fold.open]));
    this.feedback = make("p", { class: "sg-feedback", "aria-live": "polite" });
    this.remark = make("p", { class: "sg-remark", "aria-live": "polite" });
    const button = (name, onclick) => make("button", { type: "button", class: `sg-${name.replace("_", "-")}`, onclick }, words[name]);
    this.buttons = {
      back: button("take_back", () => this.takeBack()),
      next: button("next", () => this.next()),
      again: button("try_again", () => this.tryAgain()),
    };
    if (this.moves) this.input = new MoveInput(this.board, words, (turn) => this.moved(turn));
    this.stage.replaceChildren(
      this.input?.element ?? make("div", { class: "sg-playable" }, this.board.svg),
      make("div", { class: "sg-reply" }, this.feedback, ...Object.values(this.buttons)));
    root.querySelector(".sg-text")?.append(this.remark);
    root.classList.add("sg-live");
    this.stage.classList.add("sg-loose");
    root.addEventListener("click", (event) => this.clicked(event));
    addEventListener("beforeprint", () => this.tryAgain());
    if (this.input) this.input.ask(this.question, this.moves);
    else this.tryAgain();
  }

  clicked(event) {
    const fold = event.target.closest("summary")?.parentNode;
    const frame = this.board.byAnchor.get(event.target.closest("a[href^='#']")?.getAttribute("href").slice(1));
    if (frame) {
      event.preventDefault();
      this.show(frame);
      this.pin(event.target, true);
    } else if (fold && !fold.open) {
      this.pin(fold);
      const answer = fold === this.solution ? fold.querySelector(".sg-right") : fold;
      if (this.answers.includes(answer)) this.showAnswer(answer);
      else this.updateButtons(true);
    }
  }

  /** Keeps the board in view, unless it would come down over what was touched. For a move, the page makes room. */
  pin(touched, makesRoom) {
    const { stage } = this, top = boxOf(stage).top;
    stage.classList.remove("sg-loose");
    const covered = parseFloat(getComputedStyle(stage).top) + stage.offsetHeight - boxOf(touched).top;
    if (boxOf(stage).top === top || covered <= 0) return;
    if (makesRoom) scrollBy({ top: -covered, behavior: "instant" });
    else stage.classList.add("sg-loose");
  }

  showAnswer(answer) {
    const frame = this.board.byAnchor.get(this.answerFrames[this.answers.indexOf(answer)]);
    const wasShown = this.solution && answer.matches(".sg-right");
    if (wasShown) this.show(frame, this.named(this.words.the_answer, answer));
    else this.show(frame, ...this.verdictOn(answer));
  }

  /** With the answer's markup, since a Nactation letter in another style is another play. */
  named(verdict, answer) {
    return make("span", {}, `${verdict}: `, ...answer.querySelector("summary").cloneNode(true).childNodes);
  }

  verdictOn(answer) {
    if (answer.matches(".sg-right")) return [this.named(`✓ ${this.words.right}`, answer), "right"];
    return [this.named(`✗ ${this.words.wrong}`, answer), "wrong"];
  }

  /** Shows a move of an answer's line, or of a note. */
  show(frame, message = make("span", {}, ...captionOf(frame)), verdict = "") {
    this.input?.standBy();
    this.board.draw(frame, true);
    this.frame = frame;
    this.say(message, verdict);
  }

  moved(turn) {
    const { words } = this, left = turn.routes.at(-1)?.at(-1).left;
    this.frame = null;
    if (turn.isOver) return this.judge(turn.played);
    this.foldAnswers();
    if (!turn.routes.length) this.say(words.answer_on_board);
    else this.say(`${this.input.describe()}. ${left ? words.left_to_play.replace("{left}", left) : ""}`);
  }

  judge(number) {
    const answer = this.answers[number];
    // Past the answers come the mates that the author did not list.
    if (number >= this.answers.length) return this.say(`✓ ${this.words.right}: ${this.input.describe()}`, "right");
    if (!answer) return this.say(`${this.input.describe()}. ${this.words.not_an_answer}`);
    if (this.undecided.includes(number)) return this.say(this.words.choose_from_list);
    this.frame = this.board.byAnchor.get(answer.id);
    this.say(...this.verdictOn(answer));
    answer.open = true;
    this.pin(this.stage);
    if (!this.solution) return;
    // A wrong answer's note is folded away with the right answer, which must stay hidden.
    if (answer.matches(".sg-right")) this.solution.open = true;
    else this.remark.textContent = [...answer.querySelectorAll(".sg-note")].map((note) => note.textContent).join(" ");
  }

  say(message, verdict = "") {
    this.feedback.replaceChildren(message);
    this.feedback.dataset.verdict = verdict;
    this.remark.textContent = "";
    if (this.input) this.input.isSolved = verdict === "right" || Boolean(this.frame && !verdict);
    for (const link of this.root.querySelectorAll("a.sg-move")) {
      if (link.getAttribute("href") === `#${this.frame?.anchor}`) link.setAttribute("aria-current", "step");
      else link.removeAttribute("aria-current");
    }
    this.updateButtons();
  }

  /** They stay in place when there is nothing for them to do. */
  updateButtons(isUnfolded) {
    const hasMoved = Boolean(this.frame || this.input?.turn.routes.length);
    const isUseful = { back: hasMoved, next: this.frame?.next, again: hasMoved || isUnfolded };
    for (const [name, button] of Object.entries(this.buttons)) button.setAttribute("aria-disabled", !isUseful[name]);
  }

  next() {
    const frame = this.frame?.next;
    if (frame) this.show(frame);
  }

  takeBack() {
    const frame = this.frame?.previous;
    if (this.input?.turn.routes.length) this.input.takeBack();
    else if (frame && frame !== this.question) this.show(frame);
    else if (this.frame) this.tryAgain();
  }

  tryAgain() {
    if (this.input) return this.input.restart();
    this.board.draw(this.question, true);
    this.frame = null;
    this.foldAnswers();
    this.say(this.solution ? "" : this.words.answer_from_list);
  }

  /** As the page had them, and out from under the board. That stays under the finger, though the page gets shorter. */
  foldAnswers() {
    const changed = [...this.folds].filter(([fold, open]) => fold.open !== open);
    const { root, stage } = this, top = boxOf(stage).top;
    if (!changed.length && !this.remark.textContent && stage.matches(".sg-loose")) return;
    const slip = () => boxOf(stage).top - top;
    stage.classList.add("sg-loose");
    for (const [fold, open] of changed) fold.open = open;
    this.remark.textContent = "";
    root.style.marginBottom = "";
    scrollBy({ top: slip(), behavior: "instant" });
    if (slip() < 1) return;
    // At the foot of the page there is nothing left to scroll to.
    root.style.marginBottom = `calc(2em + ${innerHeight}px)`;
    scrollBy({ top: slip(), behavior: "instant" });
    const spare = document.documentElement.scrollHeight - innerHeight - scrollY;
    root.style.marginBottom = `calc(2em + ${innerHeight - spare + 1}px)`;
  }
}

starters.quiz = (root, page, data) => new Quiz(root, page, data);
