/* A fence's puzzles, shown one at a time under a bar with the score. A named set may go on over other pages. */

class PuzzleSet {
  constructor(page, { first, name, total }) {
    Object.assign(this, { page, words: page.words, total, fence: first });
    this.members = Object.entries(page.blocks)
      .filter(([id, data]) => data.puzzle?.set?.first === first && document.getElementById(id))
      .map(([id, data]) => ({ id, data, root: document.getElementById(id), key: data.puzzle.key, number: data.puzzle.set.number }));
    this.path = location.pathname.replace(/index\.html$/, location.protocol === "file:" ? "$&" : "");
    // Several sites may share one origin, so a name is held to the folder of this script.
    this.score = new Score(name ? `${scriptAddress?.replace(/[^/]*$/, "")} ${name}` : `${this.path}#${first}`);
    this.updateResults();
    this.addBar();
    for (const { root } of this.members) root.classList.add("sg-live", "sg-in-set", "sg-waiting");
    const { results } = this.score.read(), linked = this.addressedMember();
    this.open(linked ?? this.members.find(({ key }) => !results[key]) ?? this.members[0]);
    if (linked) this.bar.scrollIntoView({ behavior: "instant" });
    addEventListener("hashchange", () => {
      const member = this.addressedMember();
      if (member && member !== this.current) this.go(member);
    });
  }

  addressedMember() {
    const target = document.getElementById(addressed());
    return this.members.find(({ root }) => root.contains(target));
  }

  placeOf({ id, number }) {
    return { page: this.path, fence: this.fence, id, number };
  }

  /** The author may have moved or removed puzzles since the last visit. */
  updateResults() {
    this.score.change((score) => {
      for (const [key, result] of Object.entries(score.results)) {
        const member = this.members.find((one) => one.key === key);
        if (member) Object.assign(result, this.placeOf(member));
        else if (result.page === this.path && result.fence === this.fence) delete score.results[key];
      }
      score.retrying = score.retrying.filter((key) => score.results[key]);
    });
  }

  addBar() {
    const { words } = this;
    const button = (name, onclick, ...label) => make("button", { type: "button", class: `sg-${name}`, onclick }, ...label);
    this.arrows = [button("previous-puzzle", () => this.browse(-1)), button("next-puzzle", () => this.browse(1))];
    nameButton(this.arrows[0], words.previous_puzzle, "previous");
    nameButton(this.arrows[1], words.next_puzzle, "next");
    this.heading = make("b");
    this.tally = make("span", { class: "sg-tally" });
    this.retry = button("retry", () => this.retryMissed(), words.retry_missed);
    this.clear = button("clear", () => this.clearScore(), words.clear_score);
    this.bar = make("div", { class: "sg sg-set" },
      this.arrows[0], make("div", { "aria-live": "polite" }, this.heading, this.tally), this.arrows[1],
      make("div", { class: "sg-set-actions" }, this.retry, this.clear));
    this.members[0].root.before(this.bar);
  }

  open(member) {
    const left = this.current;
    clearTimeout(left?.puzzle.timer);
    left?.root.classList.add("sg-waiting");
    member.root.classList.remove("sg-waiting");
    this.current = member;
    if (member.puzzle) member.puzzle.begin();
    else member.puzzle = new Puzzle(member.root, this.page, member.data, this);
    this.update();
  }

  go(member) {
    const hadFocus = this.current.root.contains(document.activeElement);
    this.open(member);
    replaceAddress(member.id);
    const { input, choices, playable } = member.puzzle;
    if (hadFocus) (choices.firstChild ?? input.surface).focus({ preventScroll: true });
    if (boxOf(member.root).top < 0 || boxOf(playable).bottom > innerHeight) this.bar.scrollIntoView({ behavior: "instant" });
  }

  /** The puzzle before or after this one, or the link to the page that has it. */
  neighbour(step) {
    const member = this.members[this.members.indexOf(this.current) + step], number = this.current.number + step;
    if (member || number < 1 || number > this.total) return member;
    return document.querySelector(`:is(a, link)[rel~=${step > 0 ? "next" : "prev"}]`);
  }

  browse(step) {
    const neighbour = this.neighbour(step);
    if (!neighbour) return;
    this.score.change((score) => { score.retrying = []; });
    if (neighbour.href) location.assign(neighbour.href);
    else this.go(neighbour);
  }

  /** While the reader retries, those still to come; otherwise null. */
  stillToRetry() {
    const { retrying } = this.score.read(), index = retrying.indexOf(this.current.key);
    return index < 0 ? null : retrying.slice(index + 1);
  }

  hasNext() {
    const keys = this.stillToRetry();
    return Boolean(keys ? keys.length : this.neighbour(1));
  }

  next() {
    const keys = this.stillToRetry();
    if (keys) this.goToKey(keys[0]);
    else this.browse(1);
  }

  goToKey(key) {
    const member = this.members.find((one) => one.key === key), result = this.score.read().results[key];
    if (member) this.go(member);
    else if (result) location.assign(Object.assign(new URL(location.href), { pathname: result.page, hash: result.id }));
  }

  retryMissed() {
    const missed = this.score.keys(false);
    if (!missed.length) return;
    this.score.change((score) => { score.retrying = missed; });
    this.goToKey(missed[0]);
  }

  clearScore() {
    if (!Object.keys(this.score.read().results).length || !confirm(`${this.words.clear_score}?`)) return;
    this.score.change((score) => Object.assign(score, { results: {}, retrying: [] }));
    this.go(this.members[0]);
  }

  /** A puzzle that was once solved stays so, whatever the reader tries in it later. */
  record(solved) {
    const { key } = this.current;
    this.score.change(({ results }) => {
      results[key] = { ...this.placeOf(this.current), solved: solved || Boolean(results[key]?.solved) };
    });
    this.update();
  }

  update() {
    const { words } = this, solved = this.score.keys(true).length, missed = this.score.keys(false).length;
    this.heading.textContent = words.puzzle_number.replace("{number}", this.current.number).replace("{total}", this.total);
    this.tally.textContent = words.puzzle_score.replace("{solved}", solved).replace("{missed}", missed);
    this.arrows[0].setAttribute("aria-disabled", !this.neighbour(-1));
    this.arrows[1].setAttribute("aria-disabled", !this.neighbour(1));
    this.retry.setAttribute("aria-disabled", !missed);
    this.clear.setAttribute("aria-disabled", !solved && !missed);
  }
}
