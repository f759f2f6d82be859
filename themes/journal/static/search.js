/* The search page. Pagefind and its index are fetched at the first keystroke. MIT licence. */
(() => {
  const form = document.querySelector(".search"), { q: field } = form.elements;
  const top = new URL(form.dataset.top, location.href);
  let engine;

  async function search() {
    engine ??= import(new URL("pagefind/pagefind.js", top)).then(async (pagefind) => {
      await pagefind.options({ baseUrl: top.pathname });
      return pagefind;
    });
    const found = await (await engine).debouncedSearch(field.value, {}, 150);
    if (!found) return;
    const pages = await Promise.all(found.results.slice(0, 30).map((result) => result.data()));
    form.querySelector("[role=status]").textContent = field.value && form.dataset.found.replace("{count}", found.results.length);
    form.querySelector("ol").replaceChildren(...pages.map((page) => {
      const [item, box, title, link, excerpt] = ["li", "div", "h2", "a", "p"].map((tag) => document.createElement(tag));
      Object.assign(link, { href: page.url, textContent: page.meta.title });
      // Only Pagefind's own marks become markup; the page's words stay text.
      page.excerpt.split(/<\/?mark>/).forEach((part, index) => {
        const text = part.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");
        excerpt.append(index % 2 ? Object.assign(document.createElement("mark"), { textContent: text }) : text);
      });
      title.append(link);
      box.append(title, excerpt);
      item.append(box);
      return item;
    }));
  }

  form.addEventListener("submit", (event) => event.preventDefault());
  field.addEventListener("input", search);
  field.value ||= new URLSearchParams(location.search).get("q") ?? "";
  if (field.value) search();
})();
