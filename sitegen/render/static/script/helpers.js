/* What the other files share. */

const SVG = "http://www.w3.org/2000/svg";
const ICONS = {
  first: "M6 5v14M18 5l-8 7 8 7",
  previous: "M15 5l-8 7 8 7",
  next: "M9 5l8 7-8 7",
  last: "M18 5v14M6 5l8 7-8 7",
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

const icon = (name) => make("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, make("path", { d: ICONS[name] }));
const addressed = (url = location) => {
  try { return decodeURIComponent(url.hash.slice(1)); } catch { return ""; }
};
