"""A large repertoire on a slow phone."""

import gzip
import statistics

import chess.pgn
from helpers import CORPUS, Site, fence, program
from playwright.sync_api import sync_playwright

REPERTOIRE = CORPUS / "chess" / "chessbase-repertoire.pgn"

# From each press of Next until the frame that shows it has been painted, along lines from all over the tree.
_STEP = """async () => {
  const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const moves = document.querySelectorAll(".sg-text a.sg-move[id]"), times = [];
  const next = document.querySelector(".sg-controls [title=Next]");
  for (let line = 0; line < 20; line++) {
    moves[Math.floor(moves.length * line / 20)].click();
    await painted();
    for (let step = 0; step < 8 && next.ariaDisabled !== "true"; step++) {
      await new Promise((resolve) => setTimeout(resolve, 100));
      const began = performance.now();
      next.click();
      await painted();
      times.push(performance.now() - began);
    }
  }
  return times;
}"""


def repertoire(folder):
    if not REPERTOIRE.is_file():
        yield f"needs {REPERTOIRE.name} in ../shared/corpus/chess"
        return
    site = Site(folder)
    site.write("tree.pgn", REPERTOIRE.read_bytes())
    site.write("game.md", fence("chess", _main_line()))
    html = site.page(fence("chess", "file: tree.pgn"))
    yield f"the page is {len(gzip.compress(html.encode(), 6)) / 1000:.0f} kB gzipped"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program("chromium"))
        for name, address in (("the tree", "p"), ("its main line alone", "game")):
            page = browser.new_page(viewport={"width": 390, "height": 720}, is_mobile=True, has_touch=True)
            page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
            page.goto((site.output / address / "index.html").as_uri())
            page.wait_for_selector(".sg-live")
            ready, times = page.evaluate("performance.now()") / 1000, page.evaluate(_STEP)
            middle, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
            yield f"{name}: ready in {ready:.1f} s; {len(times)} steps, median {middle:.0f} ms, 95% in {slow:.0f} ms"
            page.close()


def _main_line():
    with REPERTOIRE.open(encoding="utf-8-sig") as file:
        game = chess.pgn.read_game(file)
    return game.board().variation_san(game.mainline_moves())
