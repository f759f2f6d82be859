"""The quick list of ways to make a play, against the rules' own search."""

import random

from sitegen.games.backgammon.board.presenter import BackgammonPresenter
from sitegen.games.backgammon.notation import format_point
from sitegen.games.backgammon.replay import play_ply
from sitegen.games.backgammon.rules.plays import OFF, ROLLS, routes
from sitegen.games.backgammon.rules.state import State
from sitegen.options import Options
from sitegen.words import Words


def test_the_gestures_of_a_play_are_its_legal_routes():
    presenter, chance, with_two_ways = BackgammonPresenter(Options.of({}), Words()), random.Random(1), 0
    for _ in range(6):
        state = State()
        while all(checkers[OFF] == 0 for checkers in state.sides):
            dice = chance.choice(ROLLS)
            plays = routes(state.board, dice)
            if not plays:
                state = state._replace(turn=1 - state.turn)
                continue
            play = chance.choice(plays)
            ply = play_ply(state, dice, play, token="unnamed")
            legal = {
                tuple(sorted((format_point(step.origin), format_point(step.to)) for step in other.steps))
                for other in plays
                if other.result == play.result and other.steps
            }
            assert {tuple(sorted(way)) for way in presenter.gestures(ply)} == legal
            with_two_ways += len(legal) == 2
            state = ply.after
    assert with_two_ways > 10
