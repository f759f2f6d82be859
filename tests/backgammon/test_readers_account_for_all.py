"""Whatever the backgammon readers pass over or guess is right, or is reported once."""

import random

import pytest
from helpers import clean, cli, fence, moves, read
from random_games import backgammon_plies

from sitegen.games.backgammon.formats.ids import format_xgid
from sitegen.games.game_files import game_of
from sitegen.games.record import Note, Table
from sitegen.source import Source

GAME = """\
 Game 1
 Ann : 0                        Bob : 0
  1) 31: 8/5 6/5                 42: 8/4 6/4
  2)  Doubles => 2                Drops
      Wins 1 point
"""
MATCH = f" 3 point match\n\n{GAME}"
RESIGNED = MATCH.replace("  2)  Doubles => 2                Drops\n", "")
NEXT_GAME = "\n Game 2\n {}\n  1) 65: 24/13\n"
SGF = "(;FF[4]GM[6]{};W[31hefe];B[42qusu]{})"
BOARD = """\
XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:7:10

X:Ann   O:Bob
 +13-14-15-16-17-18------19-20-21-22-23-24-+
 +12-11-10--9--8--7-------6--5--4--3--2--1-+
X to play 31

"""
PLAYS = "    1. 4-ply 8/5 6/5   eq:+0.220\n\n    2. 1-ply 24/23 13/10   eq:+0.010 (-0.210)\n\n"
CUBE = """\
Analyzed in 4-ply
Player Winning Chances:   60.00% (G:10.00% B:1.00%)
Opponent Winning Chances: 40.00% (G:10.00% B:1.00%)

Cubeful Equities:
       No double:     +0.400
       Double/Take:   +0.300 (-0.100)
       Double/Pass:   +1.000 (+0.600)

"""


def notes(remarks):
    return [remark.text for remark in remarks if isinstance(remark, Note)]


ONE_MESSAGE = [
    ('; [Variation "HyperGammon"]\n' + MATCH, "error", 1, "'HyperGammon' is not supported"),
    ('; [Variation "LongNarde"]\n' + MATCH + GAME, "error", 1, "'LongNarde' is not supported"),
    ('; [Weather "Rain"]\n' + MATCH, "notice", 1, "'Weather' is not shown"),
    (GAME, "notice", 1, "shown as money play"),
    (MATCH.replace("=> 2", "=> 4"), "notice", 6, "double is to 2"),
    (MATCH.replace("Wins 1", "Wins 2"), "notice", 7, "the game is worth 1"),
    (MATCH.replace("Wins 1", "Losses 1"), "notice", 7, "who lost on the board"),
    (RESIGNED + NEXT_GAME.format("Ann : 2    Bob : 0"), "notice", 6, "goes up by 2-0"),
    (RESIGNED.replace("Wins 1 point", "") + NEXT_GAME.format("Ann : 1    Bob : 1"), "notice", 8, "has no result"),
    (MATCH + "Bob takes his time and wins later\n", "error", 8, "cannot read the cell"),
    (SGF.format("RE[Void]", ""), "notice", 1, "the result 'Void'"),
    (SGF.format("RE[W+2]", ";W[double];B[drop]"), "notice", 1, "the game is worth 1"),
    (SGF.format("RU[Plakoto]", ""), "notice", 1, "'Plakoto' is unknown"),
    (SGF.format("SO[A book]", "XY[1]"), "notice", 1, "not shown: SO, XY"),
    (SGF.format(";CV[two]", ""), "warning", 1, "the cube 'two'"),
    (SGF.format(";DI[77]", ""), "warning", 1, "the dice '77'"),
    (SGF.format("", ";W[65xm]B[65al]"), "error", 1, "share one node"),
    (SGF.format("", ";W[double]DA[X ver 3 Eq Trials 36]"), "notice", 1, "cube action is left out"),
    (BOARD + PLAYS + BOARD + PLAYS, "error", 15, "a second board"),
    (BOARD + PLAYS.replace("24/23 13/10", "24:23 13:10"), "error", 10, "cannot read this candidate"),
    (BOARD + CUBE.replace("Take", "Beaver"), "notice", 14, "shown as a take"),
    ("31P\nThe best opening roll makes the five point.", "error", 2, "words as moves"),
    ("31P\nTake care: 62 (or 63) is next,\nand it's no better\nhere.\n62S", "error", 2, "words as moves"),
    ("31P (31S is too loose) 62S", "error", 1, "words as moves"),
    ("31P\n; Der beste Wurf für den Anfang", "error", 2, "words as moves"),
    ("31P 42P Double => 8", "notice", 1, "double is to 2"),
    ("31P {[%csl Ge4]}", "warning", 1, "names no place"),
    ("31P-33R_", "warning", 1, "33R_ is read as"),
    ("63o-33R.", "warning", 1, "33R. is read as"),
    ("31P-33U.", "warning", 1, "33U. is read as"),
    ("31P-33 [R_]", "warning", 1, "R_ is read as"),
]


@pytest.mark.parametrize(("text", "severity", "line", "cause"), ONE_MESSAGE, ids=[case[3] for case in ONE_MESSAGE])
def test_one_slip_gets_one_message(text, severity, line, cause):
    (problem,) = read("backgammon", text)[1]
    assert (problem.severity, problem.where.line) == (severity, line)
    assert cause in problem.message


def last_game(score, rows):
    return f" 7 point match\n\n Game 1\n Ann : {score}      Bob : 0\n{rows}      Wins 7 point and the match\n"


OPENING_ROW = "  1) 31: 8/5 6/5                 42: 8/4 6/4\n"


@pytest.mark.parametrize(("score", "messages"), [(6, []), (5, ["the result is 7, but the game is worth 1"])])
def test_only_a_game_that_wins_the_match_may_state_its_length(score, messages):
    rows = OPENING_ROW + "  2)  Doubles => 2                Drops\n"
    problems = read("backgammon", '; [Crawford "Off"]\n' + last_game(score, rows))[1]
    assert [problem.message for problem in problems] == messages


@pytest.mark.parametrize(
    ("score", "cube_row", "points"),
    [(5, "", 2), (1, "", 6), (5, "  2)  Doubles => 2                Takes\n", 2)],
)
def test_a_resignation_that_states_the_match_length_counts_the_points_needed(score, cube_row, points):
    (problem,) = read("backgammon", last_game(score, OPENING_ROW + cube_row))[1]
    assert (problem.severity, problem.hint) == ("notice", f"it is counted as {points}")


@pytest.mark.parametrize("words", ["The best opening move takes the centre.", "White is better,\nand e5 is next."])
def test_words_among_chess_moves_are_one_error(words):
    (problem,) = read("chess", f"1. e4\n{words}\n1... e5")[1]
    assert problem.where.line == 2
    assert "a note starts with >" in problem.hint


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("62: 24-18, 13-11", ["24/18 13/11"]),
        ("62 24–18 13–11", ["24/18 13/11"]),
        ("62S = 24-18 13-11-31P", ["24/18 13/11", "8/5 6/5"]),
        ("65: 24-13\n44: 24-20(2), 13-9(2)", ["24/13", "24/20(2) 13/9(2)"]),
        ("62: 24-18 13-11 61: 13-7* 8-7 43: bar-21 24-21", ["24/18 13/11", "13/7* 8/7", "bar/21 24/21"]),
        ("62: 24/18 13/11-21S", ["24/18 13/11", "24/23 13/11"]),
        (MATCH.replace("8/5 6/5", "8-5, 6-5"), ["8/5 6/5", "8/4 6/4", "double", "pass"]),
    ],
)
def test_plays_with_hyphens(text, expected):
    assert moves(clean("backgammon", text)) == expected


@pytest.mark.parametrize("text", ["> A note\n31P", "{A comment} 31P", "game 1:\n1) 31P", "3-1: 8/5 6/5", "–31P"])
def test_a_file_may_start_as_a_fence_does(text):
    assert game_of(Source(text)).name == "backgammon"
    assert moves(clean("backgammon", text)) == ["8/5 6/5"]


def test_joined_matches_keep_their_own_headers():
    second = MATCH.replace("3 point", "5 point")
    records, (notice,) = read("backgammon", f'; [Event "Cup"]\n{MATCH}; [Site "Oslo"]\n; The replay\n{second}')
    assert [(record.tags, record.start.length) for record in records] == [({"Event": "Cup"}, 3), ({"Site": "Oslo"}, 5)]
    assert notes(records[1].intro) == ["The replay"]
    assert "another match" in notice.message


def test_a_length_in_a_comment_is_the_length():
    assert clean("backgammon", f"; 7-point match, final\n{GAME}").start.length == 7


def test_players_may_change_columns():
    (first, _), problems = read("backgammon", RESIGNED + NEXT_GAME.format("Bob : 0    Ann : 1"))
    assert (first.outcome.winner, problems) == (0, [])


def test_a_comment_after_a_dance_is_about_the_dance():
    rows = "  1) 62: 24/18 13/11    61: 13/7* 8/7\n  2) 66:\n# Stuck.\n  3)                    31: 8/5 6/5\n"
    record = clean("backgammon", MATCH[: MATCH.index("  1)")] + rows)
    assert [notes(ply.remarks) for ply in record.plies] == [[], [], ["Stuck."], []]


def test_a_last_roll_with_no_play_is_kept():
    record = clean("backgammon", RESIGNED.replace("42: 8/4 6/4", "42:\n; Enough."))
    assert (record.pending.dice, record.pending.turn, notes(record.closing)) == ((4, 2), 1, ["Enough."])


def test_sgf_resignation_without_points_and_a_partly_cleared_board():
    record = clean("backgammon", SGF.format("RE[B+R];AE[x]", ""))
    assert record.outcome == (1, 1, "resignation")
    assert (record.start.sides[0][24], record.start.sides[0][13]) == (0, 5)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"From the final.\n{BOARD}I chose the split.\n\n{PLAYS}", ["From the final.\n\nI chose the split."]),
        (f"{BOARD}What would you play?", ["What would you play?"]),
        (f"{BOARD}{PLAYS}Moves like this win.", ["Moves like this win."]),
        (f"{BOARD}{CUBE}Then 13/7 wins.", ["Then 13/7 wins."]),
    ],
)
def test_words_around_pasted_analysis_are_kept(text, expected):
    intro = clean("backgammon", text).intro
    assert notes(intro) == expected
    assert any(isinstance(remark, Table) for remark in intro) == (PLAYS in text or CUBE in text)


def test_an_archive_builds_beside_a_chess_mark_and_a_last_roll(tmp_path):
    content = tmp_path / "content"
    content.mkdir()
    (tmp_path / "sitegen.toml").write_text('title = "Club"\n')
    (content / "index.md").write_text("---\narchive: '*.txt'\n---\n")
    (content / "mark.md").write_text(fence("backgammon", "31P {[%csl Ge4]}"))
    (content / "mark.txt").write_text("31P {[%csl Ge4]}\n")
    unplayed = NEXT_GAME.format("Ann : 1    Bob : 0").replace("24/13", "")
    (content / "match.txt").write_text(RESIGNED.replace("8/4 6/4", "") + unplayed)
    done = cli("build", cwd=tmp_path)
    assert (done.returncode, (done.stdout + done.stderr).count("names no place")) == (0, 2)
    (page,) = (tmp_path / "output").glob("ann-bob-*/index.html")
    match = page.read_text(encoding="utf-8")
    # Bob resigned on his roll, so nothing is left to play.
    assert ("Final position" in match, "Position to play" in match) == (True, False)


@pytest.mark.parametrize("seed", range(4))
def test_every_symbol_and_mark_gives_a_reading_or_a_message(seed):
    chance = random.Random(seed)
    plies = backgammon_plies(seed)
    characters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789$%&@#^<>"
    die = chance.randint(1, 6)
    for ply, dice in (
        (plies[1], f"{die}{die}"),
        (chance.choice(plies), f"{die}{die}"),
        (chance.choice(plies), f"{die}{die % 6 + 1}"),
    ):
        position = format_xgid(ply.before._replace(dice=None))
        for symbol in (character + mark for character in characters for mark in ("", "_", ".")):
            stars = chance.choice(["", "", "", "*", "**", "***"])
            shape = chance.choice(["{}{}", "{}{}", "{} [{}]"])
            text = shape.format(dice, stars + symbol + stars)
            records, problems = read("backgammon", text, position=position, edition=chance.choice(["", "2012", "2013"]))
            assert problems or records[0].plies or records[0].closing or text.endswith("[#]"), (position, text)
