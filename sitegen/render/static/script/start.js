/* Brings each block of the page to life. */

async function startBlock(id, page, data) {
  const parts = data.parts ?? ["game"];
  if (!parts.every((name) => starters[name])) await loadParts(parts);
  const root = document.querySelector(`.sg[id="${CSS.escape(id)}"]:not(.sg-live)`);
  if (root) starters[parts.at(-1)](root, page, data);
}

async function start() {
  games = games.filter((game) => game.root.isConnected);
  for (const script of document.querySelectorAll("script.sg-data")) {
    const page = JSON.parse(script.textContent);
    for (const [id, data] of Object.entries(page.blocks)) {
      if (data.columns) {
        await loadParts(["columns"]);
        starters.columns(data);
      }
      startBlock(id, page, data);
    }
  }
  arrive();
}

if (window.document$) window.document$.subscribe(start); // Material for MkDocs swaps pages without loading them
else if (document.readyState === "loading") addEventListener("DOMContentLoaded", start);
else start();
