"""Remakes the pictures of the guides from their own examples, and those of the README from the example site.

Usage: python tools/manual_pictures.py [NAME ...]. It needs the `test` extra, Chromium and poppler's pdftoppm.
"""

import contextlib
import functools
import http.server
import io
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from pathlib import Path

from manual_examples import DOCS, ROOT, Reader, find_examples
from PIL import Image, ImageOps
from playwright.sync_api import Browser, Page, sync_playwright

PHONE = (360, 700)
DESKTOP = (1000, 820)
GROUND, EDGE, GAP = "#e9e2d3", "#c9bfac", 20


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


class Camera:
    """Takes pictures of one built site."""

    def __init__(self, browser: Browser, reader: Reader, address: str) -> None:
        self.browser, self.reader, self.address = browser, reader, address

    def open(self, path: str, size: tuple[int, int]) -> Page:
        page = self.browser.new_page(viewport={"width": size[0], "height": size[1]}, reduced_motion="reduce")
        page.goto(self.address + path, wait_until="networkidle")
        return page

    def screen(self, path: str, size: tuple[int, int], *clicks: str, top: str = "") -> Image.Image:
        """The page after those clicks, scrolled so that `top` comes first."""
        page = self.open(path, size)
        for selector in clicks:
            page.locator(selector).first.click()
        page.wait_for_timeout(600)
        if top:
            page.locator(top).first.evaluate("part => scrollBy(0, part.getBoundingClientRect().top - 16)")
        page.mouse.move(0, 0)
        page.wait_for_timeout(300)
        return Image.open(io.BytesIO(page.screenshot()))

    def pdf_page(self, file: str, words: str, height: int, after: int = 0) -> Image.Image:
        """The last page that has these words, or one `after` it."""
        texts = self._poppler("pdftotext", file, "-").decode().split("\f")
        number = str(max(number for number, text in enumerate(texts, 1) if words in text) + after)
        picture = self._poppler("pdftoppm", "-png", "-f", number, "-l", number, "-scale-to", str(height), file)
        return Image.open(io.BytesIO(picture))

    def _poppler(self, *command: str) -> bytes:
        return subprocess.run(command, cwd=self.reader.folder, capture_output=True, check=True).stdout


def write_up_a_game(camera: Camera) -> list[Image.Image]:
    return [camera.screen("posts/legal/#game-5w", DESKTOP, top=".heading")]


def backgammon_column(camera: Camera) -> list[Image.Image]:
    return [
        camera.screen("posts/problem-1/", PHONE, top=".heading"),
        camera.screen("posts/problem-1/", PHONE, "summary:has-text('24/14')", top=".sg"),
        camera.screen("posts/blitz/#game-2", PHONE, top=".sg"),
    ]


def course(camera: Camera) -> list[Image.Image]:
    return [
        camera.screen("mates/", PHONE),
        camera.screen("mates/the-ladder/#game-1w", PHONE, top=".heading"),
        camera.screen("homework/", PHONE, top=".heading"),
    ]


def club_season(camera: Camera) -> list[Image.Image]:
    return [
        camera.screen("", PHONE),
        camera.screen("season/", PHONE),
        camera.screen("news/round-2/#game-6w", PHONE, top=".heading"),
    ]


def book(camera: Camera) -> list[Image.Image]:
    return [camera.pdf_page("miniatures.pdf", words, 760) for words in ("Short games", "is drawn on", "is said to")]


def move_a_site_in(camera: Camera) -> list[Image.Image]:
    return [camera.screen("2019/05/a-trap/#game-4w", DESKTOP, top=".heading")]


def publish(camera: Camera) -> list[Image.Image]:
    card = Image.open(camera.reader.folder / "output/posts/first-backgammon-game/card.png")
    return [camera.screen("", PHONE), card.convert("RGB").resize((720, 378), Image.Resampling.LANCZOS)]


def readme_screenshot(camera: Camera) -> list[Image.Image]:
    return [
        camera.screen("games/terao-cameron/#game-9", (1100, 620)),
        camera.screen("games/opera-game/#opera-10w", (360, 620)),
    ]


def readme_book(camera: Camera) -> list[Image.Image]:
    camera.reader.type("sitegen book content/games -o games.pdf")
    return [camera.pdf_page("games.pdf", "This post began as a draft", 900, after) for after in (0, 1)]


GUIDES = {
    "write-up-a-game": write_up_a_game,
    "backgammon-column": backgammon_column,
    "course": course,
    "club-season": club_season,
    "book": book,
    "move-a-site-in": move_a_site_in,
    "publish": publish,
}
README = {"screenshot": readme_screenshot, "book": readme_book}


@contextlib.contextmanager
def camera_on(browser: Browser, reader: Reader) -> Iterator[Camera]:
    reader.type("sitegen build")
    handler = functools.partial(QuietHandler, directory=reader.folder / "output")
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield Camera(browser, reader, f"http://127.0.0.1:{server.server_port}/")
        server.shutdown()


def save_side_by_side(pictures: list[Image.Image], file: Path) -> None:
    framed = [ImageOps.expand(picture.convert("RGB"), 1, EDGE) for picture in pictures]
    width = sum(picture.width + GAP for picture in framed) + GAP
    sheet = Image.new("RGB", (width, max(picture.height for picture in framed) + 2 * GAP), GROUND)
    left = GAP
    for picture in framed:
        sheet.paste(picture, (left, (sheet.height - picture.height) // 2))
        left += picture.width + GAP
    sheet.quantize(128, Image.Quantize.FASTOCTREE).save(file, optimize=True)
    print(f"{file.relative_to(ROOT)}: {file.stat().st_size // 1000} kB")


def main(names: list[str]) -> None:
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        chromium = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=chromium)
        for name, take in GUIDES.items():
            if name in names:
                reader = Reader(Path(scratch, name))
                for example in find_examples((DOCS / "guides" / f"{name}.md").read_text("utf-8")):
                    reader.follow(example)
                with camera_on(browser, reader) as camera:
                    save_side_by_side(take(camera), DOCS / "pictures" / f"{name}.png")
        if "readme" in names:
            reader = Reader(Path(scratch, "readme"))
            shutil.copytree(ROOT / "content", reader.folder / "content")
            shutil.copy(ROOT / "sitegen.toml", reader.folder)
            with camera_on(browser, reader) as camera:
                for name, take in README.items():
                    save_side_by_side(take(camera), DOCS / f"{name}.png")


if __name__ == "__main__":
    main(sys.argv[1:] or [*GUIDES, "readme"])
