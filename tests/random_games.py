"""Seeded games of random legal moves."""

import random

import chess

from sitegen.games.backgammon.replay import play_ply
from sitegen.games.backgammon.rules.plays import Play, legal_plays, roll
from sitegen.games.backgammon.rules.state import State


def backgammon_plies(seed):
    chance, state, plies = random.Random(seed), State(), []
    while not state.outcome():
        dice = roll(*chance.sample(range(1, 7), 2)) if not plies else roll(chance.randint(1, 6), chance.randint(1, 6))
        plays = legal_plays(state.board, dice) or [Play((), state.board)]
        # The better of two by points made, so that there are primes to be stuck behind.
        play = max(chance.choices(plays, k=2), key=lambda play: sum(count > 1 for count in play.result.mine[1:]))
        plies.append(play_ply(state, dice, play))
        state = plies[-1].after
    return plies


def chess_moves(seed, length=120):
    chance, board = random.Random(seed), chess.Board()
    while len(board.move_stack) < length and (legal := list(board.legal_moves)):
        special = [move for move in legal if move.promotion or board.is_castling(move) or board.is_en_passant(move)]
        pawns = [move for move in legal if board.piece_type_at(move.from_square) == chess.PAWN]
        board.push(chance.choice(special or (pawns if pawns and chance.random() < 0.3 else legal)))
    return board.move_stack
