"""Our quicker FEN is python-chess's."""

import chess
import pytest
from random_games import chess_moves

from sitegen.games.chess.rules.position import Setup


@pytest.mark.parametrize("seed", range(20))
def test_every_position_of_a_random_game(seed):
    board = chess.Board()
    for move in chess_moves(seed):
        board.push(move)
        assert Setup.of(board).fen() == board.fen()


def test_chess960_and_an_empty_board():
    for board in (chess.Board.from_chess960_pos(77), chess.Board(None)):
        assert Setup.of(board).fen() == board.fen()
