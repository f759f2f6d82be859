/* Fetches the optional parts, such as quizzes, from beside this script. render/assets.py packs them. */

/** Each part adds the function that starts it. One that brings a block to life is given (root, page, data). */
const starters = {};
const scriptAddress = document.currentScript?.src;
const partsAskedFor = {};

/** Resolves to the element, since Chromium forgets a load event's target once the event is over. */
function fetchElement(tag, attributes, place) {
  return new Promise((resolve, onerror) => place(make(tag, { ...attributes, onload: ({ target }) => resolve(target), onerror })));
}

/** Resolves to the function that runs the part. */
async function fetchPart(name) {
  const address = (suffix) => new URL(`sitegen-${name}.${suffix}`, scriptAddress);
  // Straight after our own stylesheet, so that a theme's rules still come later.
  const ours = document.querySelector("link[href*='sitegen.css']") ?? document.head.firstChild;
  const [loaded] = await Promise.all([
    fetchElement("script", { src: address("js") }, (script) => document.head.append(script)),
    fetchElement("link", { rel: "stylesheet", href: address("css") }, (link) => ours.after(link)),
  ]);
  return loaded.runPart;
}

/** All are fetched at once and run in order, since a part may use the names of an earlier one. */
async function loadParts(names) {
  const missing = names.filter((name) => !starters[name]);
  const fetched = await Promise.all(missing.map((name) => (partsAskedFor[name] ??= fetchPart(name))));
  missing.forEach((name, index) => starters[name] || fetched[index](shared));
}
