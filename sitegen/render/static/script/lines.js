/* Side lines: the choice at a fork, and the way back to the game. */

class Lines {
  constructor(game) {
    this.game = game;
    const { frames, byAnchor } = game.board;
    frames.forEach((frame, index) => {
      frame.branches = [];
      // A table's row for the move that was played is no new line: it goes on as that move does.
      const original = !frame.next && byAnchor.get(frame.repeats);
      if (original) frame.next = original.next;
      else frame.previous?.branches.push(frame);
      // The way back leads to the game's move that the line replaces.
      if (index >= game.data.main) frame.home = frame.previous?.home ?? frame.previous?.next ?? frame.previous;
    });
    this.row = make("div", { class: "sg-lines", role: "group", "aria-label": game.words.choose_line });
    this.row.hidden = frames.length === game.data.main;
  }

  offer(frame) {
    const { game, row } = this, hadFocus = row.contains(document.activeElement);
    const button = (target, ...label) => make("button", { type: "button", onclick: () => game.go(target, game.controls) }, ...label);
    this.branches = frame.branches.some((branch) => branch !== frame.next) ? frame.branches : [];
    this.buttons = this.branches.map((branch) => button(branch, make("span", {}, ...captionOf(branch))));
    row.replaceChildren(...this.buttons);
    if (frame.home) row.prepend(button(frame.home, icon("back"), game.words[game.root.matches(".sg-tree") ? "main_line" : "back_to_game"]));
    this.choose(frame.next);
    if (hadFocus) game.buttons.next.focus({ preventScroll: true });
  }

  /** Marks the branch that Next will take. */
  choose(branch) {
    this.chosen = branch;
    this.buttons.forEach((button, index) => button.classList.toggle("sg-next", this.branches[index] === branch));
  }

  /** False when there is no branch in that direction, so that the key can scroll the page. */
  chooseNeighbour(direction) {
    const index = this.branches.indexOf(this.chosen) + direction, branch = this.branches[index];
    if (!branch) return false;
    this.game.pause();
    this.choose(branch);
    this.row.scrollLeft = this.buttons[index].offsetLeft - 48;
    this.game.speech.textContent = branch.label;
    return true;
  }
}
