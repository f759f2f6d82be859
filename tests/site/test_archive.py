import io
import re
from collections import Counter
from html import unescape

import chess.pgn
from helpers import CORPUS, fence, needs_corpus

INDEX = "---\narchive: ['*.pgn', '*.mat', '*.txt', '*.xg']\n---\n"


def game(white, black, result, round_="1", moves="1. e4 e5", event="Cup"):
    tags = {"Event": event, "Date": "2020.01.02", "Round": round_, "White": white, "Black": black, "Result": result}
    return "".join(f'[{name} "{value}"]\n' for name, value in tags.items()) + f"\n{moves} {result}\n\n"


def rows(html, number=0):
    body = re.findall("<tbody>(.*?)</tbody>", html, re.DOTALL)[number]
    return [
        [unescape(re.sub("<.*?>", "", cell)) for cell in re.findall("<td>(.*?)</td>", row)]
        for row in body.split("</tr>")[:-1]
    ]


def game_pages(site):
    return {path.parent.name for path in site.output.glob("a/*/card.png")}


def test_a_round_robin(site):
    games = (
        game("Ann Lee", "Bob", "1-0")
        + game("bob", "Cas", "1/2-1/2", "2")
        + game("C. Vos", "LEE,  Ann", "1-0", "3", "1. d4")
    )
    site.add({"a/index.md": INDEX, "a/g.pgn": games, "sitegen.toml": '[names]\nCas = ["C. Vos"]'}).build()
    assert rows(site.html("a/events/cup")) == [
        ["1", "Cas", "1½", "1.25", "×", "1", "½"],
        ["2", "Ann Lee", "1", "0.5", "0", "×", "1"],
        ["3", "Bob", "½", "0.75", "½", "0", "×"],
    ]
    player = site.html("a/players/ann-lee")
    assert rows(player)[:2] == [["White", "1", "1", "0", "0", "1/1"], ["Black", "1", "0", "0", "1", "0/1"]]
    assert [row[0] for row in rows(player, 1)] == ["Bob", "Cas"]
    assert re.search(
        r"<b>e4</b> <span>2</span> <span>75%.*?<b>e5</b> <span>2</span> <span>25%", site.html("a/openings"), re.S
    )
    page = site.output / "a/ann-lee-bob-cup-2020-01-02-r1"
    assert {path.name for path in page.rglob("*.*")} == {"index.html", "card.png", "game.pgn"}


def test_a_swiss_is_shown_round_by_round(site):
    pairs = [("A", "B", "1"), ("C", "D", "1.2"), ("E", "F", "1.3"), ("A", "C", "2"), ("E", "B", "2"), ("D", "F", "2")]
    site.add({"a/index.md": INDEX, "a/g.pgn": "".join(game(w, b, "1-0", r) for w, b, r in pairs)}).build()
    assert rows(site.html("a/events/cup"))[0] == ["1", "A", "2", "1", "1\xa0(5)", "1\xa0(3)"]
    assert "Buchholz" in site.html("a/events/cup")


def test_addresses_stay_when_games_are_added_or_reordered(site):
    games = [game("A", "B", "1-0"), game("A", "B", "1-0", "?"), game("?", "?", "*", "?", "1. c4", "?")]
    site.add({"a/index.md": INDEX, "a/g.pgn": "".join(games)}).build()
    before = game_pages(site)
    site.add({"a/g.pgn": game("A", "B", "0-1", "?", "1. d4") + "".join(reversed(games))}).build()
    assert len(before) == 3
    assert before < game_pages(site)
    assert ["c4", "Unknown", "Unknown"] in [row[:3] for row in rows(site.html("a"))]
    # Even a second game with the very same header leaves the address working.
    site.add({"a/h.pgn": game("A", "B", "0-1", moves="1. d4")}).build()
    assert len(rows(site.html("a/a-b-cup-2020-01-02-r1"))) == 2


def test_a_broken_game_blocks_nothing_and_duplicates_appear_once(site):
    games = game("A", "B", "1-0", moves="1. e4 e5 2. Ke3") + game("C", "D", "1-0") * 2
    site.add({"a/index.md": INDEX, "a/g.pgn": games, "a/notes.txt": "Bring biscuits"})
    assert site.attempt(strict=True).problems.failed(strict=True)
    assert not site.output.exists()
    broken, duplicate, stray = site.build(strict=False).problems.in_order()
    assert str(broken).startswith("content/a/g.pgn:8:13: warning: A – B: Ke3 is not a legal move")
    assert (duplicate.where.line, "g.pgn:10" in duplicate.message, stray.where.file) == (
        19,
        True,
        "content/a/notes.txt",
    )
    assert len(game_pages(site)) == 2
    assert "The record stops after 1… e5" in site.html("a/a-b-cup-2020-01-02-r1")


def test_posts_include_or_link_to_games_which_link_back(site):
    site.add(
        {"a/index.md": INDEX, "a/g.pgn": game("A", "B", "1-0") + game("C", "D", "1-0"), "link.md": "[x](a/g.pgn#1)"}
    )
    site.add({"shown.md": fence("chess", "file: a/g.pgn\ngame: 2")}).build()
    assert 'href="../a/a-b-cup-2020-01-02-r1/"' in site.html("link")
    assert 'Discussed in <a href="../../link/"' in site.html("a/a-b-cup-2020-01-02-r1")
    assert 'Discussed in <a href="../../shown/"' in site.html("a/c-d-cup-2020-01-02-r1")


def test_the_index_is_paginated(site):
    site.add({"a/index.md": INDEX, "a/g.pgn": "".join(game("A", "B", "1-0", str(n), "") for n in range(101))}).build()
    assert (len(rows(site.html("a"))), len(rows(site.html("a/page/2")))) == (100, 1)


def _standings(site, name):
    site.add({"a/index.md": INDEX, "a/g.pgn": (CORPUS / "chess" / name).read_bytes()}).build(strict=False)
    (event,) = site.output.glob("a/events/*/")
    return {row[1]: float(row[2].replace("½", ".5")) for row in rows(site.html(event))}


@needs_corpus
def test_standings_equal_those_from_the_result_tags(site):
    stream, expected = io.StringIO((CORPUS / "chess/skilling-open-120.pgn").read_text()), Counter()
    while tags := chess.pgn.read_headers(stream):
        white = {"1-0": 1, "0-1": 0, "1/2-1/2": 0.5}[tags["Result"]]
        expected.update({tags["White"]: white, tags["Black"]: 1 - white})
    assert _standings(site, "skilling-open-120.pgn") == expected
    assert len([path for path in site.output.rglob("*") if path.is_file()]) <= 900


@needs_corpus
def test_new_york_1924(site):
    standings = _standings(site, "newyork1924-annotated.pgn")
    assert [(name.split(",")[0], points) for name, points in standings.items()][:3] == [
        ("Lasker", 16),
        ("Capablanca", 14.5),
        ("Alekhine", 12),
    ]


@needs_corpus
def test_real_matches_in_one_archive(site):
    # Every one of them is read in test_match_files.py.
    files = {f"a/{path.name}": path.read_bytes() for path in sorted(CORPUS.glob("backgammon/mat/*"))[::6]}
    site.add({"a/index.md": INDEX, **files}).build(strict=False)
    assert len(game_pages(site)) == len(files) > 5
    assert "<b>31P</b>" in site.html("a/openings")
