/* Sorts and filters an archive's index over all its pages. MIT licence. */
(() => {
  const root = document.querySelector(".archive"), table = root.querySelector("table"), games = window.sitegenGames;
  const [PLAYERS, RESULT, EVENT, DATE, , OPENING] = [0, 1, 2, 3, 4, 5], STEP = 100;
  const make = (tag, properties, ...children) => {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  };
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const { compare } = new Intl.Collator(document.documentElement.lang, { numeric: true });
  const headings = [...table.tHead.rows[0].cells], searchable = new Map(games.map((game) => [game, game.map(([text]) => plain(text))]));
  let shown = STEP * (Number(root.dataset.first) + 1);

  const form = make("form", { className: "filters", onsubmit: () => false, oninput: () => draw(STEP) });
  const filters = [PLAYERS, EVENT, DATE, RESULT, OPENING].map((column) => {
    const values = [...new Set(games.map((game) => game[column][0]))].sort(compare);
    const field = column === EVENT || column === RESULT
      ? make("select", {}, new Option(root.dataset.all, ""), ...values.map((value) => new Option(value)))
      : make("input", { type: "search" });
    form.append(make("label", {}, headings[column].textContent, field));
    return (game) => field.matches("select")
      ? !field.value || field.value === game[column][0]
      : plain(field.value).split(/[\s,]+/).every((word) => searchable.get(game)[column].includes(word));
  });
  const count = make("p", { className: "note", role: "status" });
  const more = make("button", { type: "button", onclick: () => draw(shown + STEP) }, root.dataset.more);

  function draw(limit) {
    shown = limit;
    const found = games.filter((game) => filters.every((passes) => passes(game)));
    table.tBodies[0].replaceChildren(...found.slice(0, shown).map((game) => make("tr", {}, ...game.map(([text, link]) =>
      make("td", {}, link ? make("a", { href: root.dataset.top + link }, text) : text)))));
    count.textContent = root.dataset.found.replace("{count}", found.length);
    more.hidden = found.length <= shown;
  }

  headings.forEach((heading, column) => heading.replaceChildren(make("button", {
    type: "button",
    onclick: () => {
      const direction = heading.ariaSort === "ascending" ? -1 : 1;
      headings.forEach((other) => other.removeAttribute("aria-sort"));
      heading.ariaSort = direction > 0 ? "ascending" : "descending";
      games.sort((one, other) => direction * compare(one[column][0], other[column][0]));
      draw(STEP);
    },
  }, heading.textContent)));
  root.querySelector(".pager")?.remove();
  table.parentNode.before(form, count);
  table.parentNode.after(more);
  draw(shown);
})();
