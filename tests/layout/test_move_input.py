"""The prepared hops, against python-chess and the backgammon rules, on seeded random positions."""

import random

import chess
import pytest

from sitegen.games.backgammon.rules.plays import ROLLS, legal_plays
from sitegen.games.backgammon.rules.state import State, after_play
from sitegen.games.chess.rules.position import Setup
from sitegen.games.protocol import View
from sitegen.games.record import Mark, Ply
from sitegen.games.registry import games
from sitegen.layout.move_input import Ending, move_input
from sitegen.options import Options
from sitegen.words import Words


def changed(placed, change):
    assert set(change.removed) <= set(placed)
    return (*(item for item in placed if item not in change.removed), *change.added)


def whole_turns(presenter, shown, results):
    """Each way through the stages: its hops, the index of its result, and the sprites that it leaves."""
    expected = [Ply("", 0, "", shown.position, result) for result in results]
    moves = move_input(presenter, Words(), shown, expected)

    def walk(stage, made, placed):
        assert moves.stages[stage], "a turn cannot get stuck"
        for hop, leads_to in moves.stages[stage]:
            assert hop.piece in placed
            if isinstance(leads_to, Ending):
                yield (*made, hop), leads_to.ply, changed(placed, hop.change)
            else:
                yield from walk(leads_to, (*made, hop), changed(placed, hop.change))

    return list(walk(len(moves.stages) - 1, (), changed(presenter.scene(shown).placed, moves.clearing)))


@pytest.mark.parametrize(
    "board",
    [
        chess.Board(),
        chess.Board("r3k2r/1P4P1/8/3pP3/8/8/1p4p1/R3K2R w KQkq d6 0 1"),
        chess.Board("1r3kr1/pppppppp/8/8/8/8/PPPPPPPP/1R3KR1 w KQkq - 0 1", chess960=True),
    ],
)
@pytest.mark.parametrize("orientation", ["white", "black"])
def test_chess_hops_are_the_legal_moves(board, orientation):
    board, chance = board.copy(), random.Random(orientation)
    presenter = games()["chess"].presenter(Options.of({"orientation": orientation}), Words())
    while len(board.move_stack) < 20 and (legal := list(board.legal_moves)):
        results = []
        for move in legal:
            board.push(move)
            results.append(Setup.of(board))
            board.pop()
        turns = whole_turns(presenter, View(Setup.of(board), marks=(Mark("a1", "h8"),)), results)
        assert sorted(index for _, index, _ in turns) == list(range(len(legal)))
        for (hop,), index, placed in turns:
            assert hop.origin + hop.to == legal[index].uci()[:4]
            assert bool(hop.choice) == bool(legal[index].promotion)
            assert set(placed) == set(presenter.scene(View(results[index])).placed)
        board.push(chance.choice(legal))


@pytest.mark.parametrize(("seed", "orientation"), [(1, "bottom"), (2, "top")])
def test_backgammon_hops_add_up_to_the_legal_plays(seed, orientation):
    state, chance = State(), random.Random(seed)
    presenter = games()["backgammon"].presenter(Options.of({"orientation": orientation}), Words())
    spots_used = set()
    while not state.outcome():
        state = state._replace(dice=chance.choice(ROLLS))
        boards = [play.result for play in legal_plays(state.board, state.dice)]
        if not boards:
            assert not presenter.hops(state, None)
        elif len(boards) < 40:
            turns = whole_turns(presenter, View(state), [after_play(state, board) for board in boards])
            assert {index for _, index, _ in turns} == set(range(len(boards)))
            for hops, index, placed in turns:
                assert set(placed) == set(presenter.scene(View(state.with_board(boards[index]))).placed)
                spots_used.update(spot for hop in hops for spot in (hop.origin, hop.to))
        state = after_play(state, chance.choice(boards or [state.board]))
    assert {"bar", "off"} <= spots_used
