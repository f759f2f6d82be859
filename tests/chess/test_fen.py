"""Our quicker FEN is python-chess's."""

import random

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


@pytest.mark.parametrize("seed", range(10))
def test_castling_rights_in_chess960(seed):
    chance = random.Random(seed)
    board = chess.Board.from_chess960_pos(chance.randrange(960))
    while board.castling_rights and not board.is_game_over():
        board.push(chance.choice(list(board.legal_moves)))
        assert Setup.of(board).fen() == board.fen()


def test_a_right_to_castle_with_the_inner_of_two_rooks():
    board = chess.Board("4k3/8/8/8/8/8/8/4K1RR w G - 0 1", chess960=True)
    assert Setup.of(board).fen() == "4k3/8/8/8/8/8/8/4K1RR w G - 0 1"
