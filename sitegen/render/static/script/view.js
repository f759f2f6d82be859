/* Scrolls a game's text to the move on the board, and keeps the controls still meanwhile.

The stage (board, caption and move list) sticks to the top of the window. The bar of buttons sticks to the bottom,
or on a wide screen stands in the stage. Where sticking would not keep a control under the finger, it is held there
by a translation until the reader scrolls. */

const GAP = 8;

/** The page's links by their targets, since searching a repertoire at each step would lag. */
function indexLinks() {
  const index = new Map();
  for (const link of document.querySelectorAll("a[href^='#']")) {
    const target = link.getAttribute("href");
    if (!index.get(target)?.push(link)) index.set(target, [link]);
  }
  return index;
}

class View {
  constructor(game) {
    this.game = game;
    this.arrange();
    new ResizeObserver(() => requestAnimationFrame(() => this.arrange())).observe(game.stage);
    game.text.addEventListener("focusin", ({ target }) => {
      if (target.matches(":focus-visible")) this.scrollTo({ first: target, last: target, notes: [] });
    });
  }

  /** The stylesheet decides where the bar belongs. */
  arrange() {
    const { stage, viewer, bar } = this.game;
    const neighbour = getComputedStyle(stage).getPropertyValue("--sg-bar") === "stage" ? viewer : stage;
    if (neighbour.nextSibling !== bar) neighbour.after(bar);
    // The browser's own jumps to an anchor then clear the board too.
    stage.parentNode.style.setProperty("--sg-covered", `${this.ceiling()}px`);
  }

  isStacked() {
    return boxOf(this.game.stage).right > boxOf(this.game.text).left + 1;
  }

  stickyTop() {
    return parseFloat(getComputedStyle(this.game.stage).top) || 0;
  }

  /** Where the text comes out from under the stage, once that has stuck. */
  ceiling() {
    return this.stickyTop() + GAP + (this.isStacked() ? this.game.stage.offsetHeight : 0);
  }

  /** The first and last element of the text about the current move, and the notes among them. */
  passage() {
    const { game } = this, { text, frame } = game;
    const named = document.getElementById(frame.anchor), links = game.links(text);
    if (named?.matches(".sg-step")) {
      const notes = [...named.querySelectorAll(".sg-note:not(.sg-variation *)")];
      return { first: named, last: notes.at(-1) ?? named.querySelector(".sg-caption") ?? named, notes };
    }
    // Another note may cite the move before the text comes to it.
    const move = links.find((link) => link === named || link.matches(".sg-moves *, .sg-alt")) ?? links.find((link) => link.matches(".sg-move"));
    if (!move) return { first: frame.previous ? text.lastElementChild : text.firstElementChild, notes: [] };
    const run = move.closest(".sg-moves"), notes = [];
    if (run && [...run.querySelectorAll("a.sg-move")].at(-1) === move) {
      for (let next = run.nextElementSibling; next?.matches(".sg-inset, .sg-note, .sg-analysis, .sg-transposes"); next = next.nextElementSibling) {
        if (next.matches(".sg-note, .sg-transposes")) notes.push(next);
      }
    }
    // A branch of a tree begins with the moves that lead to it.
    const path = run?.previousElementSibling;
    return { first: path?.matches(".sg-path") ? path : move, last: notes.at(-1) ?? move, notes };
  }

  reveal(touched, heldAt) {
    const { stage, bar } = this.game, passage = this.passage();
    for (let fold = passage.first; (fold = fold?.parentNode.closest("details"));) fold.open = true;
    this.release();
    this.scrollTo(passage, touched, heldAt);
    if (touched) {
      this.held = stage.contains(touched) ? stage : bar;
      const moved = boxOf(touched).top - heldAt;
      if (moved) this.held.style.translate = `0 ${-moved}px`;
    }
    this.scrolledTo = scrollY;
  }

  release() {
    if (this.held) this.held.style.translate = "";
    this.held = null;
  }

  /** The part of the window that neither the stage nor the bar will cover. */
  freeBand(touched, heldAt) {
    const { stage, bar, controls, lines } = this.game, ceiling = this.ceiling(), floor = innerHeight - GAP;
    if (stage.contains(bar)) return { ceiling, floor };
    const barTop = touched === controls ? heldAt : innerHeight - controls.offsetHeight;
    const above = { ceiling, floor: barTop - lines.row.offsetHeight - GAP };
    const below = { ceiling: Math.max(ceiling, barTop + controls.offsetHeight + GAP), floor };
    return { ...above, instead: below.floor - below.ceiling > above.floor - above.ceiling && below };
  }

  scrollTo({ first, last, notes }, touched, heldAt) {
    const { stage, text, board } = this.game;
    const stageBox = boxOf(stage), body = boxOf(stage.parentNode), textBox = boxOf(text), isStacked = this.isStacked();
    const top = boxOf(first ?? text).top, bottom = last ? boxOf(last).bottom : top + GAP;
    const band = this.freeBand(touched, heldAt);
    const stageIsHeld = touched && stage.contains(touched);

    const isInView = top >= (isStacked ? stageBox.bottom - 1 : this.stickyTop()) && bottom <= band.floor + GAP;
    const boardBox = boxOf(board.svg), mayBeCut = touched ? boardBox.height / 2 : 1;
    const seesBoard = boardBox.top >= this.stickyTop() - mayBeCut && boardBox.bottom <= innerHeight;
    if (isInView && (seesBoard || stageIsHeld)) return;
    // A swiped board that has not stuck yet would leave the finger, or else float over the text.
    if (stageIsHeld && isStacked && Math.abs(stageBox.top - this.stickyTop()) > 1) return;

    const { ceiling, floor } = band.instead || band;
    const least = Math.max(bottom - floor, stageIsHeld ? -Infinity : body.top + stageBox.height - innerHeight);
    let most = top - ceiling;
    if (most < least && notes.length) {
      // Not all of it fits, so the note comes before the move and its diagram, unless it is too long even alone.
      const toNote = boxOf(notes[0]).top - ceiling;
      if (toNote >= least || toNote - most > 80) most = Math.min(toNote, least);
    }
    // No further than needed near the end of the game, where the stage and the bar come unstuck.
    let distance = Math.min(most, Math.max(least, body.bottom - innerHeight));
    if (!isStacked && !first?.matches(".sg-path")) distance = Math.min(distance, Math.max(least, 0) + innerHeight / 4);
    if (isStacked || !stageIsHeld) {
      const end = isStacked ? textBox.bottom : body.bottom;
      distance = Math.min(distance, end - stageBox.height - this.stickyTop());
    }
    scrollBy({ top: distance, behavior: "instant" });
  }
}

// The reader's own scrolling ends autoplay, which would otherwise pull the page back.
addEventListener("scroll", () => {
  for (const game of games) {
    if (Math.abs(scrollY - game.view.scrolledTo) <= 1) continue;
    game.view.release();
    game.pause();
  }
});

// For browsers in which a stylesheet cannot open a tree's folds.
addEventListener("beforeprint", () => {
  const closed = document.querySelectorAll(".sg-fold:not([open])");
  for (const fold of closed) fold.open = true;
  addEventListener("afterprint", () => closed.forEach((fold) => { fold.open = false; }), { once: true });
});
