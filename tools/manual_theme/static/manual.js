// Browsers offer the clipboard only over https and on this computer.
if (navigator.clipboard) {
  for (const source of document.querySelectorAll(".source")) {
    const button = Object.assign(document.createElement("button"), { type: "button", textContent: "Copy" });
    button.addEventListener("click", async () => {
      await navigator.clipboard.writeText(source.querySelector("pre").textContent);
      button.textContent = "Copied";
      setTimeout(() => (button.textContent = "Copy"), 2000);
    });
    source.querySelector(".label").append(button);
  }
}

// A window opens at the title of a page with boards, so that their buttons are in view. It shrinks to a short page.
function fitWindow(frame) {
  const page = frame.contentDocument;
  const title = page.querySelector("main:has(.sg) h1");
  frame.style.maxHeight = title ? "" : `${page.body.offsetHeight + 1}px`;
  if (title && !page.location.hash) frame.contentWindow.scrollBy(0, title.getBoundingClientRect().top - 4);
}
document.addEventListener("load", ({ target }) => target.contentDocument?.body && fitWindow(target), true);

const drawer = document.querySelector(".drawer");
drawer.addEventListener("click", (event) => {
  if (event.target.closest("a")) drawer.open = false;
});

// The column starts again from its top on every page.
const column = document.querySelector(".column");
const here = column.querySelector("li:has(> [aria-current])");
if (here && here.offsetTop + here.offsetHeight > column.clientHeight) {
  column.scrollTop = here.offsetTop - Math.max(column.clientHeight - here.offsetHeight, 0) / 2;
}
