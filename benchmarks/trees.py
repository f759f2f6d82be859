"""A large repertoire on a slow phone."""

import gzip
import statistics

import chess.pgn
from helpers import CORPUS, Site, fence, program
from playwright.sync_api import sync_playwright

REPERTOIRE = CORPUS / "chess" / "chessbase-repertoire.pgn"

_PAINTED = "await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));"
_JUMP = f"""async (share) => {{
  const moves = document.querySelectorAll(".sg-text a.sg-move[id]");
  window.nextButton = document.querySelector(".sg-controls [title=Next]");
  moves[Math.floor(moves.length * share)].click();
  {_PAINTED}
}}"""
# Gives the time until the move is painted, or nothing at the end of a line.
_STEP = f"""async () => {{
  if (nextButton.ariaDisabled === "true") return null;
  const began = performance.now();
  nextButton.click();
  {_PAINTED}
  return performance.now() - began;
}}"""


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
            yield f"{name}: {_stepping(browser, site.output / address / 'index.html')}"


def _stepping(browser, file):
    page = browser.new_page(viewport={"width": 390, "height": 720}, is_mobile=True, has_touch=True)
    page.set_default_timeout(0)
    devtools = page.context.new_cdp_session(page)
    devtools.send("Performance.enable", {"timeDomain": "threadTicks"})
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})

    def busy():
        """Seconds of the page's thread spent on tasks, slowing included. Other programs do not add to it."""
        metrics = devtools.send("Performance.getMetrics")["metrics"]
        return next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")

    page.goto(file.as_uri())
    page.wait_for_selector(".sg-live")
    loading, walls, steps = busy(), [], []
    for line in range(8):
        page.evaluate(_JUMP, line / 8)
        for _ in range(5):
            before = busy()
            if wall := page.evaluate(_STEP):
                walls.append(wall)
                steps.append((busy() - before) * 1000)
    page.close()
    return (
        f"loads in {loading:.1f} s of CPU; {len(steps)} steps of {statistics.median(steps):.0f} ms of CPU,"
        f" at most {max(steps):.0f}; painted after {statistics.median(walls):.0f} ms"
    )


def _main_line():
    with REPERTOIRE.open(encoding="utf-8-sig") as file:
        game = chess.pgn.read_game(file)
    return game.board().variation_san(game.mainline_moves())
