from itertools import chain, count, islice

import gnubg
import pytest
from helpers import clean, moves, read
from random_games import backgammon_plies

from sitegen.games.backgammon.formats.ids import format_gnu_id, format_xgid, parse_position
from sitegen.games.backgammon.notation import find_play, format_play, parse_play
from sitegen.games.backgammon.rules.plays import CHECKERS, legal_plays
from sitegen.games.backgammon.rules.state import State, after_play

_LEGAL = """
for command in ("set confirm default no", "set evaluation chequerplay evaluation plies 0", "set automatic move off"):
    gnubg.command(command)
found = []
for xgid in given:
    gnubg.command("set xgid " + xgid)
    results = []
    for hint in (gnubg.hint(4000) or {}).get("hint", []):
        theirs, mine = (list(side) for side in gnubg.board())
        for origin, to in gnubg.parsemove(hint["move"]):
            mine[origin - 1] -= 1
            if to:
                mine[to - 1] += 1
                theirs[24] += theirs[24 - to]
                theirs[24 - to] = 0
        results.append(gnubg.positionid((mine, theirs)))
    found.append(sorted(results))
"""


@pytest.fixture(scope="module")
def plies():
    return list(islice(chain.from_iterable(map(backgammon_plies, count())), 2000))


def test_legal_plays_agree_with_gnubg_on_2000_positions(plies):
    theirs, _ = gnubg.script(_LEGAL, [format_xgid(ply.before) for ply in plies])
    for ply, expected in zip(plies, theirs, strict=True):
        results = [after_play(ply.before, play.result) for play in legal_plays(ply.before.board, ply.before.dice)]
        assert sorted(format_gnu_id(state)[:14] for state in results) == expected, format_xgid(ply.before)
    assert sum(not found for found in theirs) > 20, "the sample should include turns with no play"


def test_checkers_are_conserved(plies):
    assert all(sum(side) == CHECKERS and min(side) >= 0 for ply in plies for side in ply.after.sides)


def test_every_legal_play_reads_back_from_its_notation(plies):
    for ply in plies[::8]:
        board, dice = ply.before.board, ply.before.dice
        for play in legal_plays(board, dice):
            assert find_play(board, dice, parse_play(format_play(play))) == play


def test_ids_read_back(plies):
    for number, ply in enumerate(plies):
        state = ply.before._replace(
            plies=0, cube=1 << number % 4, owner=(None, 0, 1)[number % 3], length=7, score=(2, 5)
        )
        assert parse_position(format_xgid(state)) == state == parse_position(format_gnu_id(state))


@pytest.mark.parametrize(
    ("xgid", "gnu_id"),
    [
        ("XGID=-b----E-C---eE---c-e----B-:0:0:-1:43:1:6:0:9:10", "4HPwATDgc/ABMA:MAEuAWAACAAE"),
        ("XGID=-b----E-C--AeD---bAdb---A-:0:0:1:52:0:0:3:0:10", "sGfwATDgc+RBIA:cIkKAAAAAAAA"),
        ("XGID=--A-bBBBB--BbB-----dbbc-B-:0:0:1:31:6:4:1:7:10", "3PaAAQZi25gBMA:8InlAEAAMAAE"),
        ("XGID=---c--CCB---dB-B---c-BcAb-:1:1:1:D:0:1:0:7:10", "cxzwAA7gbjADEw:URHgABAAAAAE"),
        ("XGID=a-aAaBCAB---bCA--b-ec---B-:1:-1:1:63:1:0:0:7:10", "cJ/BAElk1+ACMA:QQnvAAAACAAE"),
        ("XGID=------O------------o------:6:1:-1:66:20:24:0:25:10", "4P8PAADg/w8AAA:FgE7A4ABoAAE"),
    ],
)
def test_ids_match_those_of_gnubg(xgid, gnu_id):
    assert format_gnu_id(parse_position(xgid)) == gnu_id
    assert format_xgid(parse_position(xgid)) == xgid


@pytest.mark.parametrize(
    "text",
    [
        "24:2 13:5 8:3 6:5 / 24:2 13:5 8:3 6:5",
        "24(2), 13(5), 8(3), 6(5); 6x5 8x3 13x5 24x2",
        "4HPwATDgc/ABMA",
        "Position ID: 4HPwATDgc/ABMA Match ID: cAkAAAAAAAAE",
        "XGID=-b—-E-C—eE—c-e—-B-:0:0:1:00:0:0:0:0:10",
    ],
)
def test_ways_to_write_the_start(text):
    assert parse_position(text) == State()


@pytest.mark.parametrize(
    ("position", "turn", "play"),
    [
        ("start", "62: 24/18, 13/11", "24/18 13/11"),
        ("start", "6-5: 24/18/13", "24/13"),
        ("24:2 13:5 8:3 6:5 / 24 20 13:5 8:3 6:5", "33: 8/5*(2) 6/3(2)", "8/5*(2) 6/3(2)"),
        ("bar 15 13:5 / 24:2", "22: Bar/23 15/13 13/11(2)", "bar/23 15/11 13/11"),
        ("6:3 5:3 / 6:3", "65: 6/Off 5/0", "6/off 5/off"),
        ("18 / 8 6:2", "31 18/17*/14", "18/17*/14"),
        ("18 / 8 6:2", "31: 18/14", "18/14"),
        ("13 / 23:2", "65: 13/7", "13/7"),
        ("4 2 / 6:2", "65: 4/off 2/off", "4/off 2/off"),
    ],
)
def test_standard_notation(position, turn, play):
    assert moves(clean("backgammon", turn, position=position)) == [play]


@pytest.mark.parametrize(
    ("position", "turn", "said"),
    [
        ("start", "65: 24/12", "did you mean 24/13?"),
        ("start", "62S 55: 17/22(2) 19/24*(2)", "did you mean 8/3(2) 6/1*(2)? Each player counts"),
        ("bar 13 / 6:2", "21: bar/2 12/13", "did you mean bar/23 13/12?"),
        ("4 2 / 6:2", "65: 21/off 23/off", "did you mean 4/off 2/off? Each player counts"),
        ("start", "65: 24/18", "cannot be played with 65"),
        ("start", "65: 24/19/13", "cannot be played"),
        ("start", "31: 9/5", "no checker on 9"),
        ("start", "24/18 13/11", "did you mean 62: 24/18 13/11?"),
        ("start", "71: 13/5", "71 is not a roll"),
        ("13 / 23:2", "65: 13/8", "did you mean 13/7?"),
        ("bar 13 / 6:2", "21: 13/10", "must enter first"),
        ("8 6 / 6:2", "61: 6/off 8/7", "not every checker is home"),
        ("13 / 13 15", "31: 13/9", "13/12*/9"),
        ("start", "31P-C-P-21S", "already over"),
        ("start", "31P-C-42P-21S-C", "owns the cube"),
        ("start", "31P-P", "no double to pass"),
        ("start", "C", "before the opening roll"),
        ("6:16 / 6:2", "21: 6/3", "16 checkers"),
        ("6:2 / 19:2", "", "both players have checkers"),
        ("XGID=-b----E-C---eE---c-e----B:0:0:1:00:0:0:0:0:10", "", "25 characters"),
    ],
)
def test_what_cannot_be_played_is_refused(position, turn, said):
    _, (problem,) = read("backgammon", turn, position=position)
    assert problem.severity == "error"
    assert said in str(problem)


def test_a_false_hit_is_a_warning():
    (record,), (problem,) = read("backgammon", "31: 8/5* 6/5")
    assert (moves(record), problem.severity) == (["8/5 6/5"], "warning")


def test_the_cube():
    record = clean("backgammon", "31P-C-42P-R-Beaver-Raccoon-Take-21S")
    assert [(ply.side, ply.move) for ply in record.plies[1:3]] == [(1, "double"), (0, "take")]
    assert (record.end.cube, record.end.owner) == (16, 1)
    assert "Crawford" in read("backgammon", "31P-C", length=3, score="2-0", crawford="yes")[1][0].message


@pytest.mark.parametrize(("loser", "points"), [("6:14", 2), ("6:15", 4), ("6:14 24", 6), ("6:14 bar", 6)])
def test_gammons(loser, points):
    assert clean("backgammon", "21", position=f"2 / {loser}", cube="2 top").outcome[:2] == (0, points)


def test_an_illegal_play_needs_the_authors_leave():
    assert read("backgammon", "31: 13/8")[1].failed()
    for record in (clean("backgammon", "31: 13/8", illegal="allow"), clean("backgammon", "31: 13/8 (illegal)")):
        assert record.plies[0].illegal
        assert record.end.sides[0][8] == 4
