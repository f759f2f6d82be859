"""One identity for a move, and one for a game."""

import random
import re

import pytest

from sitegen.blocks.includes import Folder
from sitegen.blocks.standalone import read_blocks
from sitegen.markdown.page import PageDocument, RenderContext
from sitegen.problems import Problems
from sitegen.render.page_games import PageGames
from sitegen.source import Source
from sitegen.words import Words
from tests.helpers import CUP_MATCH, fence, moves

NIMZO = "1. d4 Nf6 2. c4 e6 3. Nc3 Bb4 4. Bd2 Bxc3 5. e3"
QUIZ = fence("chess-quiz", "- [x] e4\n- [ ] a3")
PGN = """[Event "Italian Open"]\n[White "Lindberg"]\n[Black "Bob"]\n\n1. e4 {As Morphy played.} e5 1-0\n
1. d4 d5 0-1\n
[Event "Cup"]\n[White "Lind"]\n[Black "Ed"]\n\n1. c4 c5 1-0\n"""
JOINED = CUP_MATCH + CUP_MATCH.replace("Ann", "Eve").replace("Cup", "Open")


@pytest.fixture
def page(tmp_path):
    """Gives a page's games, problems and HTML."""
    sgf = "(;FF[4]GM[6]MI[length:3][game:{}]PW[{}]PB[Bob];W[31hefe])\n"
    files = {"g.pgn": PGN, "m.mat": CUP_MATCH, "joined.mat": JOINED}
    files["joined.sgf"] = sgf.format(0, "Ann") + sgf.format(1, "Ann") + sgf.format(0, "Eve")
    for name, text in files.items():
        (tmp_path / name).write_text(text, "utf-8")

    def rendered(text):
        folder = Folder(tmp_path, tmp_path)
        games = PageGames(Problems(), Words(), folder=folder)
        document = PageDocument(Source(text), RenderContext(games, folder, Words(), lambda url, _: url, raw_html=True))
        return games, games.problems, document.html()

    return rendered


def noted(games):
    """The first move of the game, and the ply, of each note."""
    plies = [(block.record.plies[0], ply) for block in games.blocks for ply in block.record.plies]
    return [(first.move, ply.anchor) for first, ply in plies if ply.notes and ply.notes[0].text == "Here."]


def test_alternatives_that_differ_by_case_have_a_link_each(page):
    _, problems, html = page(fence("chess", NIMZO + "\n> Either {alt}`5. Bxc3` or {alt}`5. bxc3`."))
    assert re.findall(r'href="#(game-5w-alt[^"]*)"', html) == ["game-5w-alt-bxc3", "game-5w-alt-bxc3_2"]
    assert not problems


def test_pictures_differ_by_more_than_case_and_anchors_stay(page):
    games, problems, html = page(fence("chess", NIMZO + " (5. Bxc3 {[#]}) (5. bxc3 {[#]}) (5. bxc3 {[#]})"))
    pictures = games.pictures("shown")
    assert sorted(pictures) == ["game-5w", "game-5w-Bxc3", "game-5w-bxc3--2", "game-5w-bxc3_2"]
    assert pictures["game-5w-Bxc3"].description != pictures["game-5w-bxc3--2"].description
    assert {"game-5w-Bxc3", "game-5w-bxc3"} <= set(re.findall(r' id="([^"]+)"', html))
    assert not problems


def test_a_picture_keeps_its_name_when_its_rival_is_not_written(page):
    games, _, _ = page(fence("chess", NIMZO + " (5. Bxc3) (5. bxc3 {[#]})"))
    assert "game-5w-bxc3" in games.pictures("moves")


@pytest.mark.parametrize("name", ["Game-1W", "game-1w-after"])
def test_an_id_does_not_take_the_file_of_a_move(page, name):
    both = fence("chess", "show: both\n1. e4")
    games, problems, _ = page(fence("chess-diagram", f"id: {name}\n1. d4") + both.replace("1. e4", "1. e4 {Hm.}"))
    assert problems.failed() or len({name.lower() for name in games.pictures("moves")}) == 3


def test_an_id_that_spells_an_answer_is_reported(page):
    _, (problem,), _ = page(QUIZ + fence("chess-diagram", "id: quiz-answer1\n1. d4"))
    assert (problem.severity, problem.where.line) == ("error", 6)
    assert "quiz-answer1 is also in the block quiz" in problem.message


@pytest.mark.parametrize("title", ["Quiz answer1", "Game 1w alt d4", "Game 1w"])
def test_a_heading_does_not_take_the_anchor_of_a_move(page, title):
    _, _, html = page(f"## {title}\n\n" + QUIZ + fence("chess", "1. e4\n> Or {alt}`1. d4`."))
    assert f'<h2 id="{title.lower().replace(" ", "-")}_2"' in html


@pytest.mark.parametrize(
    ("choice", "first_move", "severity"),
    [
        ("2", "d4", None),
        ("3", "c4", None),
        ("Lind", "c4", None),
        ("Lindberg vs Bob", "e4", None),
        ("Italian", "e4", None),
        ("Tal", "e4", "warning"),
        ("berg", "e4", "warning"),
        ("Lindb", "e4", "notice"),
        ("Morphy", "e4", "notice"),
    ],
)
def test_choosing_a_game(page, choice, first_move, severity):
    games, problems, _ = page(fence("chess", f"file: g.pgn\ngame: {choice}"))
    assert [moves(block.record)[0] for block in games.blocks] == [first_move]
    assert [problem.severity for problem in problems] == ([severity] if severity else [])
    assert all("game 1 (Lindberg – Bob)" in problem.message for problem in problems)


@pytest.mark.parametrize("fences_above", [0, 1, 2])
@pytest.mark.parametrize(
    ("kind", "body", "expected"),
    [
        ("backgammon", "file: m.mat\nat game 2, Double", ("8/3 6/3", "4")),
        ("backgammon", "file: m.mat\nat game 2, 1) 53", ("8/3 6/3", "1")),
        ("backgammon", "file: m.mat\nat Game 2, 3) Double", ("8/3 6/3", "4")),
        ("backgammon", "file: m.mat\ngame: 2\nat game 2, 53", ("8/3 6/3", "1")),
        ("backgammon", "id: m\nfile: m.mat\nat m2-1", ("8/3 6/3", "1")),
        ("chess", "file: g.pgn\ngame: 2-3\nat game 3, 1... c5", ("c4", "1b")),
        ("chess", "file: g.pgn\ngame: 2\nat game-1b", ("d4", "1b")),
    ],
)
def test_other_fences_do_not_move_a_note(page, fences_above, kind, body, expected):
    games, problems, _ = page(fence("backgammon", "21S") * fences_above + fence(kind, body + "\n> Here."))
    assert (noted(games), problems) == ([expected], [])


def test_an_anchor_that_other_fences_move_gets_a_notice(page):
    games, (notice,), _ = page(fence("backgammon", "21S") + fence("backgammon", "file: m.mat\nat game2-1\n> Here."))
    assert (noted(games), notice.severity) == ([("8/5 6/5", "1")], "notice")
    assert "is in game 1 of the file" in notice.message
    assert "at game 1, " in notice.hint


@pytest.mark.parametrize("move", ["Double", "game 2, 2) 61"])
def test_the_hints_for_an_unclear_line_each_name_one_move(page, move):
    _, (problem,), _ = page(fence("backgammon", f"file: m.mat\nat {move}\n> Here."))
    offered = [page(fence("backgammon", f"file: m.mat\n{line}\n> Here.")) for line in problem.hint.splitlines()[1:]]
    assert [problems for _, problems, _ in offered] == [[], []]
    assert len({noted(games)[0] for games, _, _ in offered}) == 2


@pytest.mark.parametrize(("line", "hint"), [("game 3, 61", "its games are: 1, 2"), ("game 1, 9) 61", "no moves")])
def test_a_line_that_names_nothing(page, line, hint):
    _, (problem,), _ = page(fence("backgammon", f"file: m.mat\nat {line}\n> Here."))
    assert (problem.severity, hint in problem.hint) == ("error", True)


@pytest.mark.parametrize("file", ["joined.mat", "joined.sgf"])
def test_games_are_counted_on_through_joined_matches(page, file):
    games, problems, _ = page(fence("backgammon", f"file: {file}\ngame: 2-3"))
    assert [block.record.players[0] for block in games.blocks] == ["Ann", "Eve"]
    assert not problems


def test_links_and_archives_number_games_as_fences_do(site):
    site.write("g.pgn", PGN)
    site.write("joined.mat", JOINED)
    site.write("games.md", "---\narchive: [g.pgn, joined.mat]\n---\n")
    site.write("post.md", "[a](g.pgn#3) [b](joined.mat#1) [c](joined.mat#2) [d](joined.mat#3) [e](joined.mat#4)")
    site.build()
    html = (site.output / "post" / "index.html").read_text("utf-8")
    links = {text: address for address, text in re.findall(r'href="([^"]+)">([a-e])</a>', html)}
    assert ("lind-ed" in links["a"].replace("-vs-", "-"), "ann" in links["b"], "eve" in links["d"]) == (True,) * 3
    assert (links["c"], links["e"]) == (links["b"] + "#game2", links["d"] + "#game2")


def test_joined_matches_shown_whole_get_a_notice(page):
    games, (notice,), _ = page(fence("backgammon", "file: joined.mat"))
    assert (len(games.blocks), notice.message) == (4, "another match begins here")


@pytest.mark.parametrize("seed", range(4))
def test_convert_fences_links_and_archives_agree_on_each_number(site, seed):
    chance, text = random.Random(seed), ""
    first_moves = chance.sample(["a3", "b3", "c4", "d4", "e4", "f4", "g3"], 4)
    for move in first_moves:
        text += chance.choice(["", f'[Event "Cup"]\n[White "W{move}"]\n', f'[White "W{move}"] [Site "Town"]'])
        text += f"1. {move} h6 {chance.choice(['1-0', '*', '½-½'])}" + chance.choice([" ", "\n", " {1-0 1. h4}\n\n"])
    site.write("g.pgn", text)
    site.write("games.md", "---\narchive: g.pgn\n---\n")
    for number in range(1, 5):
        site.write(f"p{number}.md", f"[link](g.pgn#{number})\n\n" + fence("chess", f"file: g.pgn\ngame: {number}"))
    site.build()
    for number, move in enumerate(first_moves, 1):
        (converted,) = read_blocks(Source(text, recorded=True), None, {"game": number}, Problems())
        assert moves(converted.record) == [move, "h6"]
        post = site.output / f"p{number}"
        (address,) = re.findall(r'href="([^"]+)">link</a>', (post / "index.html").read_text("utf-8"))
        for folder in (post, site.output / address[address.index("games/") :]):
            (download,) = folder.glob("downloads/*.pgn")
            assert f"1. {move} h6" in download.read_text("utf-8")
