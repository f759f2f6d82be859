"""A puzzle as the script in static/puzzle/ reads it."""

from __future__ import annotations

from typing import Any

from sitegen.layout.puzzle_turns import Attempt, Puzzle, PuzzleTurn
from sitegen.render.move_data import MoveTables

PUZZLE_WORDS = (
    "hint", "solution", "hint_from", "puzzle_reply", "puzzle_go_on", "puzzle_solved", "puzzle_wrong", "puzzle_decide",
    "puzzle_step", "puzzle_number", "next_puzzle", "previous_puzzle", "puzzle_score", "retry_missed", "clear_score",
)  # fmt: skip


def puzzle_data(puzzle: Puzzle, move_tables: MoveTables) -> dict[str, Any]:
    data: dict[str, Any] = {"turns": [_turn_data(turn, move_tables) for turn in puzzle.turns]}
    place = puzzle.place
    if place and (place.total > 1 or place.set_name):
        data["key"] = puzzle.key
        data["set"] = {"first": place.first_id, "name": place.set_name, "number": place.number, "total": place.total}
    return data


def _turn_data(turn: PuzzleTurn, move_tables: MoveTables) -> dict[str, Any]:
    return {
        "frame": turn.frame,
        "moves": turn.moves and move_tables.add(turn.moves),
        "attempts": [_attempt_data(attempt) for attempt in turn.attempts],
        "choices": turn.choices,
    }


def _attempt_data(attempt: Attempt) -> dict[str, Any]:
    occasional = {"frame": attempt.frame, "nextTurn": attempt.next_turn, "showsReply": attempt.shows_reply}
    given = {name: value for name, value in occasional.items() if value}
    return {"right": attempt.right, "replies": attempt.replies, **given}
