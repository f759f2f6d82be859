// Opens a gallery's links in a viewer. Its slides are a strip that scrolls, so swiping and zooming are the browser's.

const ICONS = { previous: "M15 5l-7 7 7 7", next: "M9 5l7 7-7 7", close: "M6 6l12 12M18 6L6 18" };

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function slideOf(link) {
  const { alt } = link.querySelector("img");
  const slide = element("figure", {}, element("img", { loading: "lazy", alt, src: link.href }));
  if (link.nextElementSibling) slide.append(link.nextElementSibling.cloneNode(true));
  return slide;
}

function openViewer(gallery, links, first) {
  let current = first;
  const strip = element("div", { className: "sg-slides", tabIndex: 0 }, ...links.map(slideOf));
  const counter = element("span", { ariaLive: "polite" });
  const previous = button("previous", () => show(current - 1));
  const next = button("next", () => show(current + 1));
  const bar = element("div", { className: "sg-viewer-bar" }, previous, counter, next);
  const close = button("close", () => viewer.close());
  const viewer = element("dialog", { className: "sg-viewer" }, strip, bar, close);
  const listening = new AbortController();

  function button(name, onclick) {
    const innerHTML = `<svg viewBox="0 0 24 24" aria-hidden="true"><path d="${ICONS[name]}"/></svg>`;
    return element("button", { type: "button", ariaLabel: gallery.dataset[name], innerHTML, onclick });
  }

  function note(index) {
    current = Math.max(0, Math.min(index, links.length - 1));
    counter.textContent = `${current + 1} / ${links.length}`;
    viewer.ariaLabel = links[current].querySelector("img").alt;
    previous.ariaDisabled = current === 0;
    next.ariaDisabled = current === links.length - 1;
    [...strip.children].forEach((slide, number) => {
      slide.ariaHidden = number !== current;
      if (Math.abs(number - current) <= 1) slide.firstChild.loading = "eager";
    });
  }

  function show(index) {
    note(index);
    strip.scrollLeft = current * strip.getBoundingClientRect().width;
  }

  strip.onscroll = () => {
    const index = Math.round(strip.scrollLeft / strip.getBoundingClientRect().width);
    if (viewer.open && index !== current) note(index);
  };
  viewer.onkeydown = (event) => {
    event.stopPropagation(); // a game on the page listens for the same keys
    const wanted = { ArrowLeft: current - 1, ArrowRight: current + 1, Home: 0, End: links.length - 1 }[event.key];
    if (wanted === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    show(wanted);
  };
  viewer.onclose = () => {
    listening.abort();
    viewer.remove();
    if (history.state?.galleryViewer) history.back();
    links[current].focus();
  };
  // On a phone, Back is how people leave a picture.
  history.pushState({ galleryViewer: true }, "");
  addEventListener("popstate", () => viewer.close(), { signal: listening.signal });
  addEventListener("resize", () => show(current), { signal: listening.signal });
  document.body.append(viewer);
  viewer.showModal();
  show(first);
}

for (const gallery of document.querySelectorAll(".sg-gallery")) {
  const links = [...gallery.querySelectorAll("a")];
  gallery.addEventListener("click", (event) => {
    const index = links.indexOf(event.target.closest("a"));
    if (index < 0 || event.ctrlKey || event.metaKey || event.shiftKey || !window.HTMLDialogElement) return;
    event.preventDefault();
    openViewer(gallery, links, index);
  });
}
