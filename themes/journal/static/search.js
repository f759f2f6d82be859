/* The search page. Moves and names come from an exact index, and other words from Pagefind.
   Both are fetched at the first keystroke. MIT licence. */
(() => {
  const HITS_AT_A_TIME = 20, TYPING_PAUSE_MS = 150, EXCERPT_WORDS = 28;
  const form = document.querySelector(".search"), { q: field } = form.elements;
  const status = form.querySelector("[role=status]"), list = form.querySelector("ol");
  // A site's own search.html may have no such button.
  const more = form.querySelector("button[name=more]") ?? document.createElement("button");
  const top = new URL(form.dataset.top, location.href);
  const files = new Map();
  let engine, index, timer, current, failures = 0;

  function load(name) {
    if (!files.has(name)) {
      files.set(name, fetch(new URL(`pagefind/moves/${name}.json`, top)).then((response) => response.json()));
    }
    return files.get(name);
  }

  function pagefind() {
    // A browser remembers a module that failed, so the next try needs another address.
    engine ??= import(new URL(`pagefind/pagefind.js${failures ? `?try=${failures}` : ""}`, top)).then(async (module) => {
      await module.options({ baseUrl: top.pathname, basePath: `${top.pathname}pagefind/` });
      return module;
    });
    return engine;
  }

  /* Reading a query */

  function plainWords(text) {
    const letters = [...text.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "")];
    return letters.map((letter) => index.plainLetters[letter] ?? letter).join("").match(/[\p{L}\p{N}]+/gu) ?? [];
  }

  const bareMove = (word) => word.replace(/^[("“]*(\d+(\.+|…)|\.{3}|…)?|[!?.,;:"”]+$/g, "");

  function readQuery(text) {
    const movePattern = new RegExp(`^(?:${index.move})$`), typed = text.split(/\s+/).filter(bareMove);
    const isMove = (word) => movePattern.test(bareMove(word));
    const prose = typed.filter((word) => !isMove(word)).join(" ");
    return { moves: typed.filter(isMove).map(bareMove), prose, words: plainWords(prose) };
  }

  /* A check need not be typed, and castling may be typed with zeros. In Nactation every sign counts. */
  function spellings(move) {
    if (/^[1-9]/.test(move)) return [move];
    return [move, move.replace(/^0-0(-0)?/, (zeros) => zeros.replaceAll("0", "O"))]
      .flatMap((spelling) => [spelling, `${spelling}+`, `${spelling}#`]);
  }

  /* Moves and names */

  function termFile(term) {
    const key = term.startsWith(" ") ? [...term].slice(0, 3) : [...term.replace(/[+#!?]/g, "")];
    const hash = key.reduce((value, letter) => (value * 31 + letter.codePointAt(0)) % 65521, 0);
    return load(`terms-${hash % index.termFiles}`);
  }

  async function pagesWithMove(move) {
    const pages = new Map();
    for (const spelling of spellings(move)) {
      const { terms, places } = await termFile(spelling);
      for (const [page, place] of terms[spelling] ?? []) {
        const [anchor, number] = places[place];
        if (!pages.get(page)?.number) pages.set(page, { anchor, number, spelling });
      }
    }
    return pages;
  }

  async function pagesWithName(word) {
    const wanted = ` ${word}`, { terms } = await termFile(wanted);
    const found = Object.keys(terms).filter((term) => (word.length > 1 ? term.startsWith(wanted) : term === wanted));
    return new Map(found.flatMap((term) => terms[term]).map(([page]) => [page, {}]));
  }

  /* The pages that have every term, each at the last move typed. */
  async function exactMatches({ moves, words }) {
    const each = await Promise.all([...words.map(pagesWithName), ...moves.map(pagesWithMove)]);
    const matches = [...(each.at(-1) ?? [])].filter(([page]) => each.every((pages) => pages.has(page)));
    return matches.map(([page, place]) => ({ page, ...place })).sort((a, b) => a.page - b.page);
  }

  async function exactHit({ page, anchor, number, spelling }) {
    const rows = await load(`pages-${Math.floor(page / index.pagesInAFile)}`);
    const [path, title, detail] = rows[page % index.pagesInAFile];
    const address = top.pathname + path.split("/").map(encodeURIComponent).join("/");
    const move = spelling ? [marked(`${number} ${spelling}`.trim()), detail && " · "] : [];
    return { address, anchor, title, excerpt: [...move, detail] };
  }

  async function* exactHits(matches) {
    for (let first = 0; first < matches.length; first += HITS_AT_A_TIME) {
      yield* await Promise.all(matches.slice(first, first + HITS_AT_A_TIME).map(exactHit));
    }
  }

  /* Other words */

  /* A test of a page's word for each term of the query. */
  function wordTests({ moves, words }) {
    const begins = (word, wanted) => [...plainWords(word), plainWords(word).join("")].some((part) => part.startsWith(wanted));
    return [
      ...words.map((wanted) => (word) => begins(word, wanted) || word.split(/['’]/).some((part) => begins(part, wanted))),
      ...moves.map((move) => (word) => spellings(move).includes(bareMove(word))),
    ];
  }

  /* Pagefind falls back on any word that begins the query, as K does Kasparov, so each page is checked. */
  function proseHit(page, tests) {
    const words = page.content.split(/\s+/), hasAll = (part) => tests.every((test) => part.some(test));
    if (!hasAll(words)) return null;
    const notes = page.anchors.map(({ id, location }, number) => (
      { anchor: id, words: words.slice(location, page.anchors[number + 1]?.location) }
    ));
    const isInTitle = hasAll(page.meta.title.split(/\s+/));
    const best = notes.find((note) => !isInTitle && hasAll(note.words)) ?? { words };
    const isWanted = (word) => tests.some((test) => test(word));
    const first = Math.max(0, best.words.findIndex(isWanted) - EXCERPT_WORDS / 2), end = first + EXCERPT_WORDS;
    const shown = best.words.slice(first, end).flatMap((word) => [isWanted(word) ? marked(word) : word, " "]);
    const excerpt = [first ? "… " : "", ...shown, end < best.words.length ? "…" : ""];
    return { address: page.url, anchor: best.anchor, title: page.meta.title, excerpt };
  }

  async function* proseHits(query) {
    if (!query.words.length || !index.hasProse) return;
    const { results } = await (await pagefind()).search(query.prose), tests = wordTests(query);
    for (let first = 0; first < results.length; first += HITS_AT_A_TIME) {
      const pages = await Promise.all(results.slice(first, first + HITS_AT_A_TIME).map((result) => result.data()));
      const hits = pages.map((page) => proseHit(page, tests)).filter(Boolean);
      // The best come first, so after a batch of guesses there are only guesses.
      if (!hits.length && !query.moves.length) return;
      yield* hits;
    }
  }

  /* Players, events and openings come first. No page comes twice. */
  async function* allHits(query, matches) {
    const names = exactHits(matches.filter(({ page }) => page < index.namePages));
    const others = exactHits(matches.filter(({ page }) => page >= index.namePages));
    const seen = new Set();
    for (const hits of query.moves.length ? [names, others, proseHits(query)] : [names, proseHits(query), others]) {
      for await (const hit of hits) {
        const page = decodeURIComponent(hit.address.replace(/%(?![0-9a-f]{2})/gi, "%25"));
        if (!seen.has(page)) yield hit;
        seen.add(page);
      }
    }
  }

  /* The page */

  function make(tag, children, properties = {}) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  }

  const marked = (text) => make("mark", [text]);

  function listItem({ address, anchor, title, excerpt }) {
    const link = make("a", [title], { href: anchor ? `${address}#${anchor}` : address });
    return make("li", [make("div", [make("h2", [link]), make("p", excerpt)])]);
  }

  /* Shows the first `count` hits, unless another search begins meanwhile. */
  async function search(count = HITS_AT_A_TIME, scrollTop = 0) {
    const text = field.value.trim(), mine = current = Symbol();
    const address = new URL(location.href);
    if (text) address.searchParams.set("q", text);
    else address.searchParams.delete("q");
    history.replaceState({ count }, "", address);
    const hits = [];
    let message = "";
    try {
      if (text) {
        index = await load("index");
        const query = readQuery(text), matches = await exactMatches(query);
        for await (const hit of allHits(query, matches)) {
          if (hits.push(hit) > count || current !== mine) break;
        }
        const isCounted = hits.length <= count || !query.words.length;
        const found = isCounted ? Math.max(hits.length, matches.length) : `${Math.max(count, matches.length)}+`;
        message = form.dataset.found.replace("{count}", found);
      }
    } catch {
      failures += 1;
      engine = undefined;
      files.clear();
      message = form.dataset.failed ?? "Search could not be loaded.";
    }
    if (current !== mine) return;
    status.textContent = message;
    list.replaceChildren(...hits.slice(0, count).map(listItem));
    more.hidden = hits.length <= count;
    if (scrollTop) scrollTo({ top: scrollTop, behavior: "instant" });
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    clearTimeout(timer);
    search();
  });
  field.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(search, TYPING_PAUSE_MS);
  });
  more.addEventListener("click", () => search(list.children.length + HITS_AT_A_TIME));
  // The list comes too late for the browser to restore the reader's place in it.
  list.addEventListener("click", () => history.replaceState({ ...history.state, scrollTop: scrollY }, ""));
  field.value ||= new URLSearchParams(location.search).get("q") ?? "";
  if (field.value) search(history.state?.count, history.state?.scrollTop);
})();
