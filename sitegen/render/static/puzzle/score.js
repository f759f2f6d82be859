/* A reader's results in one set. They are kept in the browser, or until the page is left if it refuses. */

const scoresInMemory = new Map();

class Score {
  constructor(name) {
    this.name = `sitegen-puzzles ${name}`;
  }

  /** Read afresh each time, since another tab may have another page of the set. */
  read() {
    // `results` has { solved, page, fence, id, number } by each puzzle's key, and `retrying` the keys still to retry.
    const empty = { results: {}, retrying: [] };
    try {
      const saved = JSON.parse(scoresInMemory.get(this.name) ?? localStorage.getItem(this.name));
      return saved.results && Array.isArray(saved.retrying) ? saved : empty;
    } catch {
      return empty;
    }
  }

  change(edit) {
    const score = this.read();
    edit(score);
    const text = JSON.stringify(score);
    try {
      if (Object.keys(score.results).length) localStorage.setItem(this.name, text);
      else localStorage.removeItem(this.name);
      scoresInMemory.delete(this.name);
    } catch {
      scoresInMemory.set(this.name, text);
    }
  }

  /** The keys of the solved puzzles or of the missed ones, in the set's order. */
  keys(solved) {
    const { results } = this.read();
    return Object.keys(results).filter((key) => results[key].solved === solved).sort((a, b) => results[a].number - results[b].number);
  }
}
