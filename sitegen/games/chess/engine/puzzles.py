"""Finds a position's solution: the line in which the solver has one right move at every turn."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

import chess

# In points of winning chances, out of 100: what a solution must keep, and its lead over the next best move.
LEAST_CHANCES = 45.0
LEAST_LEAD = 25.0
MOST_MOVES = 12


class Candidate(NamedTuple):
    """A move, valued for the side that makes it."""

    move: chess.Move
    chances: float
    mates_in: int | None


def unique_line(board: chess.Board, best_moves: Callable[[chess.Board, int], Sequence[Candidate]]) -> list[chess.Move]:
    """It ends on the solver's last unique move, and is empty if there is none. `best_moves` gives the best first."""
    line, length = list[chess.Move](), 0
    while len(line) < 2 * MOST_MOVES and not board.is_game_over():
        best, *others = best_moves(board, 2)
        if others and not _stands_out(best, others[0]):
            break
        line.append(best.move)
        board.push(best.move)
        # The only legal move is nothing to find, unless it ends the game.
        if others or board.is_checkmate():
            length = len(line)
        if not board.is_game_over():
            line.append(best_moves(board, 1)[0].move)
            board.push(line[-1])
    return line[:length]


def _stands_out(best: Candidate, second: Candidate) -> bool:
    if best.mates_in:
        # A puzzle takes any move that mates at once.
        return best.mates_in == 1 or second.mates_in is None or second.mates_in > best.mates_in
    return best.chances >= LEAST_CHANCES and best.chances - second.chances >= LEAST_LEAD
