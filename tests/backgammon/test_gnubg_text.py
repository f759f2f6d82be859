"""GNU Backgammon's text exports, checked against the SGF that it saves of the same games."""

import os
import re
import subprocess

import pytest
from helpers import ROOT, clean, fence, moves, program, read

from sitegen.games.game_files import game_of
from sitegen.games.record import Note, Number, Table, Wording
from sitegen.source import Source

GAME, POSITION, ROLLOUT, TAKE = (
    (ROOT / "tests/data/gnubg" / f"{name}.txt").read_text("utf-8")
    for name in ("game", "position", "cube-rollout", "take")
)
SETTINGS = """
set rng mersenne
set seed 6
set display off
set analysis chequerplay evaluation plies 0
set analysis cubedecision evaluation plies 0
"""
# Noise makes the players blunder, with the cube too.
NOISY_PLAYER = """
set player {0} gnubg
set player {0} chequerplay evaluation plies 0
set player {0} cubedecision evaluation plies 0
set player {0} chequerplay evaluation noise 0.03
set player {0} cubedecision evaluation noise 0.03
"""
MATCH = f"""{NOISY_PLAYER.format(0)}{NOISY_PLAYER.format(1)}
new match 3
clear analysis match
export match text plain.txt
analyse match
save match saved.sgf
export match text equity.txt
set output mwc on
export match text chances.txt
"""
MONEY = """(;FF[4]GM[6]MI[length:0][game:0][ws:0][bs:0]PW[Ann Lee]PB[Bob]EV[Club night]RE[W+8R];W[31hefe]C[Best.

1. It makes a point, worth 0.200];B[62agln];W[double];B[double];W[take]C[Bold];W[41xwmi])"""


def run_gnubg(folder, commands):
    subprocess.run(
        [program("gnubg"), "--tty", "--quiet", "--no-rc"],
        input=(SETTINGS + commands).encode(),
        cwd=folder,
        env={**os.environ, "LC_ALL": "C", "HOME": str(folder)},
        capture_output=True,
        timeout=100,
        check=True,
    )


def joined(folder, pattern):
    return "".join(path.read_text("utf-8") for path in sorted(folder.glob(pattern)))


def tables(remarks):
    return {remark.title: remark for remark in remarks if isinstance(remark, Table)}


def figures(table, column):
    cells = [row.cells[table.columns.index(column)] for row in table.rows]
    return [float(cell.text if isinstance(cell, Number) else cell.whole) for cell in cells]


def course(record):
    turns = [(ply.before, ply.move, ply.after) for ply in record.plies]
    return record.players, record.standing, record.outcome, turns


@pytest.fixture(scope="module")
def match(tmp_path_factory):
    folder = tmp_path_factory.mktemp("gnubg")
    run_gnubg(folder, MATCH)
    readings = {}
    for name in ("saved", "plain", "equity", "chances"):
        readings[name], problems = read("backgammon", joined(folder, f"{name}*"))
        assert not problems
    return readings


def twins(match, name):
    for saved, text in zip(match["saved"], match[name], strict=True):
        yield from zip(saved.plies, text.plies, strict=True)


@pytest.mark.parametrize("name", ["plain", "equity", "chances"])
def test_a_match_has_the_boards_of_its_sgf(match, name):
    assert {"double", "take", "pass"} <= {move for record in match["saved"] for move in moves(record)}
    assert list(map(course, match[name])) == list(map(course, match["saved"]))


def test_candidates_are_those_of_the_sgf(match):
    analysed = [(saved, text) for saved, text in twins(match, "equity") if "candidates" in tables(saved.remarks)]
    assert len(analysed) > 50
    for saved, text in analysed:
        expected, found = tables(saved.remarks)["candidates"], tables(text.remarks)["candidates"]
        assert [(row.ply.after, row.chosen) for row in found.rows] == [
            (row.ply.after, row.chosen) for row in expected.rows
        ]
        assert figures(found, "equity") == pytest.approx(figures(expected, "equity"), abs=0.0011)
        assert figures(found, "wins") == pytest.approx(figures(expected, "wins"), abs=0.11)
        assert text.glyphs == saved.glyphs


def test_a_double_has_the_match_winning_chances_of_the_sgf(match):
    for saved, text in twins(match, "chances"):
        if saved.move == "double":
            expected, found = (
                figures(tables(ply.remarks)["cube_action"], "match_winning_chance") for ply in (saved, text)
            )
            assert found[:2] == pytest.approx(expected[:2], abs=0.011)


@pytest.mark.parametrize("name", ["equity", "chances"])
def test_errors_and_luck_are_those_of_the_sgf(match, name):
    for saved, text in twins(match, name):
        expected, found = saved.analysis, text.analysis
        assert (found.luck or 0) == pytest.approx(expected.luck or 0, abs=0.002)
        for theirs, ours in ((expected.play, found.play), (expected.cube, found.cube)):
            assert (ours.loss if ours else 0) == pytest.approx(theirs.loss if theirs else 0, abs=0.002)
            assert bool(ours and ours.counts) == bool(theirs and theirs.counts)


def test_a_beaver_comments_and_a_resignation(tmp_path):
    (tmp_path / "game.sgf").write_text(MONEY)
    run_gnubg(tmp_path, "load match game.sgf\nanalyse match\nexport game text game.txt\n")
    record = clean("backgammon", joined(tmp_path, "game.txt"))
    assert course(record) == course(clean("backgammon", MONEY))
    assert moves(record)[2:5] == ["double", "beaver", "take"]
    assert [note.text for ply in record.plies for note in ply.notes] == [
        "Best.\n\n1. It makes a point, worth 0.200",
        "Bold",
    ]
    assert record.tags["Event"] == "Club night"


@pytest.mark.parametrize(
    "text",
    [GAME, GAME.replace(" ", "\xa0"), GAME.replace("\n", "\n\n"), GAME.replace("0.", "0,"), GAME.replace("  ", " ")],
    ids=["as exported", "no-break spaces", "double spaced", "decimal commas", "spaces collapsed"],
)
def test_a_game(text):
    assert game_of(Source(text)).name == "backgammon"
    record = clean("backgammon", text)
    assert moves(record)[:3] == ["8/5 6/5", "24/18 13/11", "24/20 8/7*"]
    assert (record.tags, record.intro) == ({"Date": "2026-12-25"}, ())
    first = record.plies[0]
    assert figures(tables(first.remarks)["candidates"], "equity") == [0.217, -0.011, -0.026, -0.026, -0.028]
    assert (first.analysis.luck, first.analysis.play.loss) == (0.218, 0)


def test_a_position_with_the_authors_words():
    record = clean("backgammon", f"Hit or not?\n{POSITION}\nHit.\n")
    above, table, below = record.intro
    assert (above, below, record.start.dice) == (Note("Hit or not?"), Note("Hit."), (6, 4))
    assert figures(table, "equity") == [-0.070, -0.292, -0.471, -0.583, -0.756]
    assert table.rows[0].ply.move == "bar/21 24/18*"


def test_a_hint_under_an_id():
    record = clean("backgammon", "sFfwASHgc+QBUA:cAmzAAAAAAAE\n" + POSITION[POSITION.index("     1. ") :])
    assert record.intro == clean("backgammon", POSITION).intro


def test_a_take_is_shown_from_the_doublers_side():
    table = tables(clean("backgammon", TAKE).intro)["cube_action"]
    assert figures(table, "equity") == [-0.199, -0.691, 1]
    assert dict(table.footnotes)["verdict"] == Wording("no_double_take")
    assert dict(table.footnotes)["wins"].whole == "44.9"


def test_a_rollout_in_per_cent():
    record = clean("backgammon", ROLLOUT)
    cube, plays = (tables(record.intro)[title] for title in ("cube_action", "candidates"))
    assert len(record.intro) == 2
    assert figures(cube, "equity") == [-0.2009, -0.6742, 1]
    assert dict(cube.footnotes)["level"] == Wording("rollout")
    assert figures(plays, "wins") == [43.16, 42.92, 42.02]


def test_joined_matches_are_split():
    assert len(game_of(Source(GAME)).split(Source(GAME + GAME))) == 2


@pytest.mark.parametrize(
    ("text", "severity", "line", "cause"),
    [
        (GAME.replace("moves 8/5 6/5", "moves 13/9"), "warning", 42, "does not follow"),
        (GAME.replace("24/20      ", "24:20      "), "error", 32, "cannot read this line"),
        (GAME.replace("24/20      ", "24/19      "), "error", 32, "24/19"),
        (GAME.replace("3. Double, take        -0.686  (-0.468)", ""), "error", 62, "lacks one"),
        (GAME.replace("Position ID", "Positions-ID"), "error", 8, "English only"),
        (GAME.replace("* gnubg moves", "*.gnubg zieht"), "error", 25, "cannot read this line"),
        (re.sub(r"(?s)\* gnubg moves.*?(?=Move n)", "", GAME, count=1), "error", 27, "found no turn"),
        (GAME.replace("MIClAAAAAAAE", "MIClAAAA"), "error", 9, "Match ID"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_fault_is_reported_at_its_line(text, severity, line, cause):
    problem = read("backgammon", text)[1][0]
    assert (problem.severity, cause in problem.message) == (severity, True)
    assert problem.where.line == line


@pytest.mark.parametrize(
    "text", [GAME, POSITION, POSITION[POSITION.index("Move number") :]], ids=["game", "position", "part"]
)
def test_pasted_in_a_fence(site, text):
    html = site.page(fence("backgammon", text))
    assert "Cubeful" not in html
    assert "2-ply" in html
