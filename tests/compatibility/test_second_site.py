"""A site written for the second release. Later ones must build it to the same addresses, anchors and figures.

Add to this file and to `second_site/`, but never change what is there.
"""

import json
import shutil
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from helpers import Site
from playwright.sync_api import expect

from sitegen.cli import main

FILES = """
games/ann-bob-14906a/index.html
games/ann-bob-cup-2024-03-01-r1/index.html
games/events/cup/index.html
games/events/cup/2024/index.html
games/events/cup/2025/index.html
games/openings/index.html
lessons/the-ladder/index.html
lessons/the-ladder/downloads/game.pgn
lessons/cutting-off/index.html
match/downloads/final.mat
match/downloads/cup3.pgn
report/downloads/game.mat
"""
ANCHORS = {
    "match": "final final-4 final2 final2-2 cup-4w cup3-1w russian-1b",
    "report": "game-1 game-1-choice2 game-5",
    "quizzes": "cube cube-answer4 analysed-answer2 mate-answer1 mate-answer1-2w mate-answer1-1w-Rc1-1b epd",
    "puzzles": "quiz quiz2",
    "tree": "french--lines french-1w-alt-d4 french-3w-Nd2-4w-Bc4-4b french-3w-e5-6w-Be2-7b",
    "lessons/cutting-off": "game-1b",
}


@pytest.fixture(scope="module")
def frozen(tmp_path_factory):
    site = Site(shutil.copytree(Path(__file__).parent / "second_site", tmp_path_factory.mktemp("second") / "site"))
    site.build(strict=True)
    return site


def page_at(site, address):
    return BeautifulSoup(site.html(address), "html.parser")


def links(site, address):
    return {link["href"] for link in page_at(site, address).select("main a[href]")}


def rows(table):
    return [[cell.get_text(" ", strip=True) for cell in row.select("th, td")] for row in table.select("tr")]


def columns(site, address, headings):
    """The first table, cut to these columns. A player's place is left off, since the order of the rows gives it."""
    head, *body = rows(page_at(site, address).table)
    chosen = [[row[head.index(heading)] for heading in headings] for row in body]
    return [" ".join([name.split()[-1], *figures]) for name, *figures in chosen]


def test_its_addresses(frozen):
    assert [path for path in FILES.split() if not (frozen.output / path).is_file()] == []
    assert not (frozen.output / "games/players/bye").exists()


@pytest.mark.parametrize("address", ANCHORS)
def test_its_anchors(frozen, address):
    assert set(ANCHORS[address].split()) <= {element["id"] for element in page_at(frozen, address).select("[id]")}


def test_its_links(frozen):
    assert {"games/ann-bob-14906a/#game2", "webcal://example.org/club.ics"} <= links(frozen, "")
    games = {"../../games/ann-bob-cup-2024-03-01-r1/", "../../games/cleo-ann-cup-2024-03-08-r2/"}
    assert games <= links(frozen, "results/linked")


def test_the_encoding_in_the_settings(frozen):
    assert "Иванов" in frozen.html("match")


@pytest.mark.parametrize(
    ("address", "headings", "standing"),
    [
        ("results/crosstable", ["Player", "Points", "SB"], ["Ann 1½ 1.25", "Bob 1 0.5", "Cleo ½ 0.75"]),
        ("results/swiss", ["Player", "Points", "BH"], ["Ann 1½ 2.5", "Cleo 1½ 2.5", "Bob 1 2.5"]),
        ("results/open", ["Player", "BH-C1", "SB", "WON"], ["Ann 1.5 1.75 1", "Cleo 1.5 1.75 0", "Bob 1.5 1 0"]),
        ("results/league", ["Team", "Points", "Board points"], ["South 2 1½", "North 0 ½"]),
        ("results/rounds", ["Player", "Points"], ["Bob 1½", "Cleo ½", "Ann 0"]),
        (
            "games/events/cup/2024",
            ["Player", "Points", "DE", "BH-C1", "BH-C2", "BH", "SB", "WIN", "WON"],
            ["Cleo 2½ 0 5 2.5 7 6 2 0", "Ann 1½ 0 3 2.5 4.5 1.75 1 1", "Bob ½ 0 2.5 2 3 0.25 0 0"],
        ),
    ],
)
def test_its_standings(frozen, address, headings, standing):
    assert columns(frozen, address, headings) == standing


def test_its_knockout(frozen):
    assert "Winner: Cleo" in frozen.html("results/knockout")


def test_its_match_report(frozen):
    figures = [row for table in page_at(frozen, "report").select("table") for row in rows(table)]
    for row in (["Error rate", "150.0", "16.7"], ["Equity lost", "0.300", "0.050"], ["Luck", "+0.250", "−0.125"]):
        assert row in figures


def converted(site, page, capsys):
    assert main(["convert", str(site.folder / "content" / page), "--to", "json", "--strict"]) == 0
    return {game["id"]: game for game in json.loads(capsys.readouterr().out)["games"]}


def test_its_notes_find_their_moves(frozen, capsys):
    games = converted(frozen, "match.md", capsys).values()
    assert {ply["anchor"]: (ply["move"], *ply["notes"]) for game in games for ply in game["plies"] if ply["notes"]} == {
        "final2-2": ("13/7 8/7", "Makes the bar point."),
        "final2-4": ("double", "Too early."),
        "cup3-1w": ("d4", "A quiet start."),
    }


def test_its_quizzes_as_json(frozen, capsys):
    games = converted(frozen, "quizzes.md", capsys)

    def answers(quiz):
        return [(answer["right"], *(ply["move"] for ply in answer["plies"])) for answer in games[quiz]["answers"]]

    names = [answer["name"] for answer in games["cube"]["answers"]]
    assert names == ["No double", "Double/take", "Double/pass", "Too good"]
    assert answers("cube")[1:3] == [(True, "double", "take"), (False, "double", "pass")]
    assert answers("analysed") == [(True, "13/11 13/9"), (False, "8/4* 6/4")]
    assert answers("mate") == [(True, "Rd8+", "Rxd8", "Rxd8#")]
    second = games["analysed"]["analysis"][0]["rows"][1]
    assert (second["move"], second["equity"], second["error"]) == ("8/4* 6/4", "+0.000", "-0.100")
    assert (games["epd"]["tags"], games["epd"]["notes"]) == ({"Event": "one"}, ["The back rank is weak."])


def test_a_large_set_of_puzzles_has_numbered_pages(site):
    puzzles = "".join(f'[FEN "6k1/5ppp/8/8/8/8/8/R3K3 w - - {clock} 1"]\n\n1. Ra8# *\n\n' for clock in range(26))
    page = "---\nimages: none\n---\n```chess-quiz\nfile: mates.pgn\n```"
    site.add({"mates.pgn": puzzles, "mates.md": page}).build()
    assert "puzzles/2/" in links(site, "mates")
    assert 'id="quiz25"' in site.html("mates") and (site.output / "mates/puzzles/2/index.html").is_file()


def test_addresses_that_readers_have_shared(frozen, host, visit):
    top = host(frozen.output)
    page = visit(top + "games/?players=cleo&date=2024-03&event=Cup+(2024)&sort=-date")
    expect(page.locator("tbody tr")).to_contain_text(["2024-03-15", "2024-03-08", "2024-03-01"])
    expect(page.locator("tbody tr")).to_have_count(3)
    page.goto(top + "games/openings/?chess=rnbqkbnr%2Fpppppppp%2F8%2F8%2F3P4%2F8%2FPPP1PPPP%2FRNBQKBNR+b+KQkq")
    expect(page.get_by_text("1. d4", exact=True)).to_be_visible()
    page.goto(top + "games/openings/?backgammon=-b-B--D-B---eE---c-e----B-+0+0+-1")
    expect(page.locator('a[href$="ann-bob-14906a/#game2-1"]')).to_be_visible()
    page.goto(top + "search/?q=Qh4%23")
    expect(page.locator('a[href$="bob-ann-cup-2025-03-07-r1/#game-2b"]')).to_be_visible()


def test_a_readers_saved_score(frozen, host, visit):
    top = host(frozen.output)
    result = {"page": "/puzzles/", "fence": "quiz", "id": "quiz", "number": 1, "solved": False}
    saved = [f"sitegen-puzzles {top}assets/ mates", json.dumps({"results": {"6cd762229d": result}, "retrying": []})]
    page = visit(top + "puzzles/")
    page.evaluate("([name, score]) => localStorage.setItem(name, score)", saved)
    page.reload()
    expect(page.get_by_text("Solved: 0 · Missed: 1")).to_be_visible()
