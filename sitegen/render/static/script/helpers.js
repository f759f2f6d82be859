/* What the other files share. */

const SVG = "http://www.w3.org/2000/svg";
const ICONS = {
  first: "M6 5v14M18 5l-8 7 8 7",
  previous: "M15 5l-8 7 8 7",
  next: "M9 5l8 7-8 7",
  last: "M18 5v14M6 5l8 7-8 7",
  autoplay: "M8 5v14l11-7z",
  pause: "M8 5v14M16 5v14",
  back: "M9 5L4 10l5 5M4 10h11a5 5 0 0 1 0 10h-3",
  flip: "M8 19V5L4 9m12-4v14l4-4",
  menu: "M4 7h16M4 12h16M4 17h16",
};
const calm = matchMedia("(prefers-reduced-motion: reduce)");

function make(tag, attributes = {}, ...children) {
  const drawn = ["svg", "g", "use", "rect", "path"].includes(tag);
  const element = drawn ? document.createElementNS(SVG, tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value);
  }
  element.append(...children);
  return element;
}

const icon = (name) => make("svg", { class: "sg-icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, make("path", { d: ICONS[name] }));
const boxOf = (element) => element.getBoundingClientRect();

function nameButton(button, title, iconName) {
  button.title = title;
  button.setAttribute("aria-label", title);
  // The icon stays the same element, since a tap is lost if what it began on is replaced.
  if (button.firstChild) button.querySelector("path").setAttribute("d", ICONS[iconName]);
  else button.append(icon(iconName));
}

/** A frame's label as nodes. In Nactation, an italic or underlined letter is another play. */
function captionOf(frame) {
  const spans = frame.styled ?? [[frame.label]];
  return spans.map(([text, ...tags]) => tags.reduce((inner, tag) => make(tag, {}, inner), text));
}

const addressed = (url = location) => {
  try { return decodeURIComponent(url.hash.slice(1)); } catch { return ""; }
};
