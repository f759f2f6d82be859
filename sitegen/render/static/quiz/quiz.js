/* A quiz that is answered on its board. */

const ON_THE_WAY = -1, SEVERAL = -2;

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

starters.quiz = (root, page, data) => new Quiz(root, page, data);
