/* One player's turn, as a walk through the hops that the build prepared (layout/move_input.py). It knows no rules. */

const UNEXPECTED = -1;

const withChange = (places, [removed, added]) => [...places.filter((place) => !removed.includes(place)), ...added];

class Turn {
  /** `places` is the picture that the turn starts from. */
  constructor(page, moves, places) {
    Object.assign(this, { page, moves, startPlaces: places });
    this.spots = page.spots[moves.spots].map(([name, label, x, y, width, height]) => ({ name, label, box: { x, y, width, height } }));
    // The reader's moves so far. Each is a route: the hops that one piece made in one go.
    this.routes = [];
  }

  get stage() {
    return this.routes.at(-1)?.at(-1).leadsTo ?? this.moves.stages.length - 1;
  }

  get isOver() {
    return this.stage < 0;
  }

  /** Which of the expected plies was played, once the turn is over. Negative for any other. */
  get played() {
    return UNEXPECTED - 1 - this.stage;
  }

  get places() {
    if (!this.routes.length) return this.startPlaces;
    return this.routes.flat().map((hop) => hop.change).reduce(withChange, withChange(this.startPlaces, this.moves.clearing));
  }

  hopsFrom(spot, stage) {
    const pairs = this.moves.stages[stage] ?? [], hops = [];
    const named = (name) => this.spots.find((other) => other.name === name);
    for (let index = 0; index < pairs.length; index += 2) {
      const [origin, to, change, piece, details] = this.page.hops[pairs[index]];
      if (origin === spot.name) hops.push({ origin: spot, to: named(to), change, piece, ...details, leadsTo: pairs[index + 1] });
    }
    return hops;
  }

  /**
   * A map from each spot that the piece can reach to its best routes: the shortest, and of those the ones that capture
   * least. A spot keeps several routes only if they are a choice to put to the reader, such as a promotion.
   */
  routesFrom(spot, stage = this.stage) {
    const reached = new Map();
    const captures = (route) => route.filter((hop) => hop.captures).length;
    const victims = (route) => route.filter((hop) => hop.captures).map((hop) => hop.to.name).join();
    let routes = this.hopsFrom(spot, stage).map((hop) => [hop]);
    while (routes.length) {
      for (const to of new Set(routes.map((route) => route.at(-1).to))) {
        if (reached.has(to)) continue;
        const rivals = routes.filter((route) => route.at(-1).to === to);
        const best = rivals.filter((route) => captures(route) === Math.min(...rivals.map(captures)));
        if (best[0].at(-1).choice) reached.set(to, best);
        // Where it matters which way the piece goes, the reader has to show it, hop by hop.
        else if (new Set(best.map(victims)).size === 1) reached.set(to, [best[0]]);
      }
      routes = routes.flatMap((route) => this.hopsFrom(route.at(-1).to, route.at(-1).leadsTo).map((hop) => [...route, hop]));
    }
    return reached;
  }
}
