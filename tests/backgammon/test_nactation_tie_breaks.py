"""Each tie-break decides an example, which comes out otherwise when that tie-break is switched off."""

import pytest
from helpers import read

from sitegen.games.backgammon.nactation.ranking import TIE_BREAKS
from sitegen.games.backgammon.nactation.reader import NEW, OLD, Roll
from sitegen.games.backgammon.nactation.symbols import parse_symbol
from sitegen.games.backgammon.notation import format_play
from sitegen.games.backgammon.rules.plays import Board, checkers, roll

# The plays before, the token, its play and the edition. All but the last two are published.
EXAMPLES = {
    "single slot": ("", "63$", "13/4", NEW),
    "five or four point": ("", "32%", "13/11 8/5", OLD),
    "taller stack": ("", "32$", "13/10 6/4", OLD),
    "better slot": ("32:13/11 13/10 51:13/8 6/5", "21$", "13/11 6/5", NEW),
    "home points": ("43:13/10 13/9 65:24/13", "55A", "8/3(2) 6/1*(2)", NEW),
    "more hits": ("64:24/18 13/9", "44P", "24/16*(2)", NEW),
    "higher hits": ("21:24/23 13/11", "64H", "24/14*", NEW),
    "more points": ("41:24/23 13/9 66:24/18(2) 13/7(2)", "51C", "24/23 9/4", NEW),
    "nearer points": ("32:13/11 13/10 51:13/8 6/5", "21N", "11/10 6/4", NEW),
    "home landings": ("65:24/13", "54O", "13/4", NEW),
    "outer landings": ("63:24/15 42:8/4 6/4", "43d", "13/10 13/9", NEW),
    "far landings": ("42:8/4 6/4 62:24/18 13/11 53:24/21 6/1* 53:bar/22 18/13", "65C", "21/15 8/3*", NEW),
    "fewer blots": ("62:24/22 13/7 53:13/10 13/8 54:13/4", "52T", "13/8 10/8", NEW),
    "down before carrying": ("31:24/23 24/21 51:24/23 13/8", "42H", "13/11 6/2*", NEW),
}


@pytest.mark.parametrize("name", [name for name, source in TIE_BREAKS.items() if source])
def test_a_tie_break_with_a_source_decides_its_example(name, monkeypatch):
    history, token, play, edition = EXAMPLES[name]
    board = read("backgammon", history)[0][0].end.board

    def reading():
        return format_play(Roll(board, roll(*token[:2])).read(parse_symbol(token[2:]), edition).play)

    assert reading() == play
    monkeypatch.delitem(TIE_BREAKS, name)
    assert reading() != play


def test_the_tie_break_with_no_source_raises_doubt(monkeypatch):
    assert [name for name, source in TIE_BREAKS.items() if not source] == ["rearmost checker"]
    board = Board(checkers({24: 1, 23: 1, 21: 1, 20: 1}), checkers({12: 2}))

    def in_doubt():
        ranking, _ = Roll(board, (5, 2)).family("U", "", old=False)
        rivals = [(play, ranking.rival(rank)) for rank, play in enumerate(ranking.plays)]
        return [format_play(play) for play, rival in rivals if rival and "tied" in rival[0]]

    assert in_doubt() == ["24/19 20/18", "23/18 21/19"]
    monkeypatch.delitem(TIE_BREAKS, "rearmost checker")
    assert not in_doubt()
