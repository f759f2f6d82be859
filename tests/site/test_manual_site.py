"""The site that `make docs` builds. Making it follows every guide from an empty folder."""

import re
from urllib.parse import urljoin

import manual
import pytest
from bs4 import BeautifulSoup
from manual_examples import DOCS, Reader, find_examples

PAGES = {page.relative_to(DOCS).with_suffix("").as_posix(): page for page in sorted(DOCS.rglob("*.md"))}
GAME_FENCE = re.compile(r"(?m)^(?:```(?:chess|backgammon|pgn|nactation|fen|xgid|standings)|\[pgn\])")


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("manual")
    assert manual.build(folder) == 0
    return folder / "output"


def _address(name):
    return {"index": "", "search": "searching/"}.get(name, f"{name}/")


def _open(built, address):
    return BeautifulSoup((built / address.lstrip("/") / "index.html").read_text("utf-8"), "html.parser")


def _examples(name):
    return find_examples(PAGES[name].read_text("utf-8"))


def test_the_menu_has_every_page(built):
    links = _open(built, "").select(".column a")
    assert {link["href"].removeprefix("./") for link in links} == set(map(_address, PAGES)) - {""}


@pytest.mark.parametrize("name", [name for name in PAGES if any(ex.language == "markdown" for ex in _examples(name))])
def test_each_example_stands_beside_its_result(built, name):
    page = _open(built, _address(name))
    boxes = {box.select_one(".source pre").text.strip(): box for box in page.select(".example")}
    for example in _examples(name):
        only_defaults = re.fullmatch(r"(?s)---\n(?!title:).*\n---\n", example.body)
        if example.language != "markdown" or only_defaults:
            continue
        result = boxes[example.body.strip()].select_one(".result")
        if window := result.iframe:
            result = _open(built, urljoin(f"/{_address(name)}", window["src"])).main
        shown = result.select(".sg, .sg-bracket, table")
        assert len(shown) >= len(GAME_FENCE.findall(example.body)), example.body
        assert result.select("h1, p:not(.label), .sg, table"), example.body


def test_commands_show_what_they_make(built):
    assert "no problems" in _open(built, "guides/publish").select(".result pre")[-1].text
    pictures = [picture["src"] for picture in _open(built, "commands").select(".result img")]
    assert any(picture.endswith(".gif") for picture in pictures)
    books = [urljoin("/guides/book/", link["href"]) for link in _open(built, "guides/book").select(".result .label a")]
    starts = [(built / book[1:]).read_bytes()[:4] for book in books if not book.endswith("/")]
    assert starts == [b"%PDF", b"PK\x03\x04"]


def test_the_guides_end_as_they_say(built):
    results = built / "results/guides"
    season = _open(results, "club-season/season")
    assert list(season.select_one("tbody tr").stripped_strings)[:3] == ["1", "Ann Example", "2"]
    assert season.select_one("tbody a[href*='games/']")
    assert len(_open(results, "course/mates").select(".entries li")) == 3
    assert _open(results, "move-a-site-in/2019/05/a-trap").select_one(".sg-game")


def test_the_guides_quote_real_messages(tmp_path):
    importer, steps = Reader(tmp_path / "import"), _examples("guides/move-a-site-in")
    printed = "".join(map(importer.follow, steps))
    assert steps[-1].body in printed

    writer, steps = Reader(tmp_path / "write"), _examples("guides/write-up-a-game")
    for step in steps:
        writer.follow(step)
    post = writer.folder / "content/posts/legal.md"
    post.write_text(post.read_text("utf-8").replace("6. Bxf7+", "6. Bxf8+"), "utf-8")
    message = next(step.body for step in steps if ": error: " in step.body)
    with pytest.raises(RuntimeError, match=re.escape(message)):
        writer.type("sitegen check --jobs 1")


def test_a_reader_searches_copies_and_plays_on_a_phone(built, host, visit):
    page = visit(host(built), 360, 700, permissions=["clipboard-read", "clipboard-write"])
    page.get_by_role("searchbox").fill("Nactation")
    page.keyboard.press("Enter")
    page.locator(".search .entries a[href*='nactation/']").first.wait_for()

    page.locator(".drawer summary").click()
    page.locator(".drawer").get_by_text("Write up a game").click()
    example = page.locator(".beside").first
    example.get_by_role("button", name="Copy").click()
    post = next(step for step in _examples("guides/write-up-a-game") if step.language == "markdown")
    assert page.evaluate("navigator.clipboard.readText()").replace("\r", "") == post.body

    example.locator("iframe").scroll_into_view_if_needed()
    window = example.frame_locator("iframe")
    window.locator(".sg-live .sg-controls > :nth-child(4)").click()
    window.locator(".sg-status", has_text="e4").wait_for()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
