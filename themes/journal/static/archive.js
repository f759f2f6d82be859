/* Sorts and filters an archive's index over all its pages. The address holds the reader's choices. MIT licence. */
(() => {
  const root = document.querySelector(".archive"), table = root.querySelector("table"), games = window.sitegenGames;
  // The table's columns, by their names in the address.
  const COLUMNS = ["players", "result", "event", "date", "round", "opening"];
  const STEP = 100;
  // Letters that Unicode does not take apart into a plain letter and an accent.
  const PLAIN_LETTERS = { ø: "o", ł: "l", đ: "d", ð: "d", ħ: "h", ı: "i", ß: "ss", æ: "ae", œ: "oe", þ: "th" };
  const headings = [...table.tHead.rows[0].cells];
  const { compare } = new Intl.Collator(document.documentElement.lang, { numeric: true });
  const textOf = (game, name) => game[COLUMNS.indexOf(name)][0];

  function make(tag, properties, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  }

  /* Without capitals, accents or quotes, and with a hyphen for every dash, dot and slash. */
  function plain(text) {
    return text.replace(/['"`´ʹʻʼ′″\p{Pi}\p{Pf}‚„]/gu, "").normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "")
      .replace(/[^ -~]/g, (letter) => PLAIN_LETTERS[letter] ?? letter).replace(/[\p{Pd}−./]/gu, "-");
  }

  /* A filter has its `field`, and `matcher()`, which gives the test for the field's present value. */
  function typedFilter(name, wordBreak) {
    const field = make("input", { type: "search", name, spellcheck: false });
    const texts = new Map(games.map((game) => [game, plain(textOf(game, name))]));
    function matcher() {
      const words = plain(field.value).split(wordBreak);
      return (game) => words.every((word) => texts.get(game).includes(word));
    }
    return { field, matcher };
  }

  function chosenFilter(name) {
    const values = [...new Set(games.map((game) => textOf(game, name)))].sort(compare);
    const options = values.map((value) => new Option(value, value));
    const field = make("select", { name }, new Option(root.dataset.all, ""), ...options);
    return { field, matcher: () => (game) => !field.value || field.value === textOf(game, name) };
  }

  const filters = [
    typedFilter("players", /[\s,-]+/),
    chosenFilter("event"),
    typedFilter("date", /[\s,]+/), // 2026-03 stays whole, or it would find the third of any month
    chosenFilter("result"),
    typedFilter("opening", /[\s,:-]+/),
  ];
  const shownAtFirst = STEP * (Number(root.dataset.first) + 1);
  let sortedBy = "", isDescending = false, shown = shownAtFirst, retry;

  function readAddress() {
    const query = new URLSearchParams(location.search);
    for (const { field } of filters) {
      const value = query.get(field.name) ?? "";
      // An old link may name an event that is gone. It finds nothing, and does not pass for all the games.
      if (field.options && ![...field.options].some((option) => option.value === value)) field.add(new Option(value, value));
      field.value = value;
    }
    const sort = query.get("sort") ?? "";
    sortedBy = COLUMNS.find((name) => sort === name || sort === `-${name}`) ?? "";
    isDescending = sort.startsWith("-");
    const asked = parseInt(query.get("shown"), 10);
    shown = asked > 0 ? asked : shownAtFirst;
  }

  /* Replaces the entry in the history, so that Back leaves the list in one step. */
  function writeAddress() {
    const address = new URL(location.href);
    const choices = Object.fromEntries(filters.map(({ field }) => [field.name, field.value]));
    choices.sort = isDescending && sortedBy ? `-${sortedBy}` : sortedBy;
    choices.shown = shown === shownAtFirst ? "" : shown;
    for (const [name, value] of Object.entries(choices)) {
      if (value) address.searchParams.set(name, value);
      else address.searchParams.delete(name);
    }
    clearTimeout(retry);
    try {
      history.replaceState(history.state, "", address);
    } catch {
      retry = setTimeout(writeAddress, 1000); // Safari refuses more than 100 changes in a short time
    }
  }

  function row(game) {
    const cell = ([text, link]) => make("td", {}, link ? make("a", { href: root.dataset.top + link }, text) : text);
    return make("tr", {}, ...game.map(cell));
  }

  function draw() {
    const tests = filters.map((filter) => filter.matcher());
    const found = games.filter((game) => tests.every((passes) => passes(game)));
    if (sortedBy) {
      const direction = isDescending ? -1 : 1;
      found.sort((one, other) => direction * compare(textOf(one, sortedBy), textOf(other, sortedBy)));
    }
    headings.forEach((heading, column) => {
      if (COLUMNS[column] === sortedBy) heading.setAttribute("aria-sort", isDescending ? "descending" : "ascending");
      else heading.removeAttribute("aria-sort");
    });
    table.tBodies[0].replaceChildren(...found.slice(0, shown).map(row));
    count.textContent = root.dataset.found.replace("{count}", found.length);
    more.hidden = found.length <= shown;
  }

  function show(rows) {
    shown = rows;
    draw();
    writeAddress();
  }

  function sortBy(name) {
    isDescending = name === sortedBy && !isDescending;
    sortedBy = name;
    show(STEP);
  }

  const labels = filters.map(({ field }) => make("label", {}, headings[COLUMNS.indexOf(field.name)].textContent, field));
  const form = make("form", { className: "filters", autocomplete: "off", onsubmit: () => false, oninput: () => show(STEP) }, ...labels);
  const count = make("p", { className: "note", role: "status" });
  const more = make("button", { type: "button", onclick: () => show(shown + STEP) }, root.dataset.more);
  headings.forEach((heading, column) => {
    heading.replaceChildren(make("button", { type: "button", onclick: () => sortBy(COLUMNS[column]) }, heading.textContent));
  });
  root.querySelector(".pager")?.remove();
  table.parentNode.before(form, count);
  table.parentNode.after(more);
  addEventListener("popstate", () => {
    readAddress();
    draw();
  });
  readAddress();
  draw();
})();
