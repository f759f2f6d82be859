// Turns each marked link into a button. Nothing is asked of the other host until it is pressed.
const label = document.currentScript.dataset.label;

function player(link) {
  const frame = document.createElement("iframe");
  frame.title = link.dataset.sgHost;
  frame.allow = "autoplay; encrypted-media; fullscreen; picture-in-picture";
  // YouTube refuses to play for a page that does not name its site.
  frame.referrerPolicy = "strict-origin-when-cross-origin";
  frame.src = link.dataset.sgEmbed;
  return frame;
}

for (const link of document.querySelectorAll("a[data-sg-embed]")) {
  const box = document.createElement("span");
  box.className = "sg-embed";
  box.dataset.host = link.dataset.sgHost;
  const button = document.createElement("button");
  button.type = "button";
  button.textContent = label.replace("{host}", link.dataset.sgHost);
  button.addEventListener("click", () => {
    const frame = player(link);
    button.replaceWith(frame);
    frame.focus();
  });
  link.replaceWith(box);
  box.append(button, link);
}
