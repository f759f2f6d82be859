"""What the script needs to play a puzzle out. Frames are named by their anchors."""

from __future__ import annotations

from typing import NamedTuple

from sitegen.blocks.block import PuzzlePlace
from sitegen.layout.move_input import MoveInput


class Attempt(NamedTuple):
    """A move of the solver's, and what the board does about it."""

    right: bool
    frame: str = ""  # empty for a move that the author did not write
    replies: tuple[str, ...] = ()  # up to the solver's next turn; after a wrong move, its whole refutation
    next_turn: int | None = None
    shows_reply: bool = False  # the next turn's own frame shows the last reply


class PuzzleTurn(NamedTuple):
    """`attempts` go with the plies that `moves` expects, or else with the `choices`."""

    frame: str
    moves: MoveInput | None
    attempts: tuple[Attempt, ...]
    choices: tuple[str, ...] = ()


class Puzzle(NamedTuple):
    turns: tuple[PuzzleTurn, ...]
    key: str
    place: PuzzlePlace | None
