"""A puzzle set that is spread over pages."""

import re

import pytest
from helpers import fence

from sitegen.course import puzzle_pages

POSITION = '[FEN "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"]\n\n'


@pytest.fixture(autouse=True)
def short_pages(monkeypatch):
    monkeypatch.setattr(puzzle_pages, "PUZZLES_ON_A_PAGE", 2)


def write(site, count, keys="", unsolved=(), around="Before\n\n{}\nAfter"):
    games = [f"1. Ra8# {{Mate{number}}}" if number not in unsolved else "" for number in range(1, count + 1)]
    site.write("set.pgn", "".join(f"{POSITION}{moves} *\n\n" for moves in games))
    site.write("p.md", "---\nimages: none\n---\n" + around.format(fence("chess-quiz", f"file: set.pgn\n{keys}")))


def puzzles(site):
    """The games on each page, in order."""
    pages = [site.output / "p/index.html", *sorted(site.output.glob("p/puzzles/*/index.html"))]
    return [sorted({int(number) for number in re.findall(r"Mate(\d+)", page.read_text("utf-8"))}) for page in pages]


def test_every_puzzle_is_on_one_page_and_the_unsolved_are_reported_once(site):
    write(site, 7, unsolved=(2, 5))
    (problem,) = site.build(strict=False).problems
    assert "2 of the 7 games" in problem.message
    assert puzzles(site) == [[1, 3], [4, 6], [7]]
    assert "After" in site.html("p")
    html = site.html("p/puzzles/2")
    assert "<p>Before" not in html
    assert re.findall(r'rel="(prev|next)" href="(.*?)"', html) == [("prev", "../../"), ("next", "../3/")]


def test_the_pages_follow_the_file_and_the_fence(site):
    write(site, 6, "game: 2-5\nset: mine")
    site.build()
    assert puzzles(site) == [[2, 3], [4, 5]]
    write(site, 2)
    site.build()
    assert puzzles(site) == [[1, 2]]


def test_a_set_in_a_comment_gets_no_pages(site):
    write(site, 3, around="<!--\n{}-->")
    site.build()
    assert puzzles(site) == [[]]
