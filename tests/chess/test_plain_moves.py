"""The replay's short cut must agree with python-chess on every move that it takes on."""

import gc
import random

import chess
import pytest
from random_games import chess_moves

import sitegen
from sitegen.games.chess.formats.algebraic import parse_move, play_plain_move


def _piece_moves(board, chance):
    """Legal moves, those that leave the king in check, and some that no piece can make."""
    for move in board.pseudo_legal_moves:
        if (piece := board.piece_type_at(move.from_square)) != chess.PAWN:
            letter, origin = chess.piece_symbol(piece).upper(), chess.square_name(move.from_square)
            yield f"{letter}{chance.choice(['', '', origin[0], origin, 'a'])}{chess.square_name(move.to_square)}"
    for _ in range(5):
        yield chance.choice("KQRBN") + chance.choice(chess.SQUARE_NAMES)


@pytest.mark.parametrize("seed", range(4))
def test_a_plain_move_is_legal_and_spelt_as_python_chess_spells_it(seed):
    board, chance, taken, left = chess.Board(), random.Random(seed), 0, 0
    for next_move in chess_moves(seed):
        for text in list(_piece_moves(board, chance)):
            trial = board.copy(stack=False)
            if played := play_plain_move(trial, parse_move(text, "en")):
                move = board.parse_san(text)
                assert played == (move, board.san(move))
                assert trial.pop() == move
                taken += 1
            else:
                left += 1
            assert trial == board
        board.push(next_move)
    assert taken > 100 and left > 100


@pytest.mark.parametrize("collecting", [True, False])
def test_reading_leaves_the_garbage_collector_as_it_was(collecting):
    if not collecting:
        gc.disable()
    try:
        with pytest.raises(sitegen.AuthorError):
            sitegen.read("1. e4 e5 2. Ke3", "chess")
        assert gc.isenabled() == collecting
    finally:
        gc.enable()
