"""What a game tells a quiz about its answers: the names that players give them, and what analysis makes of them."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import NamedTuple

from sitegen.games.record import Cell, Ply


class AnswerName(NamedTuple):
    """An answer that goes by a name, which may say more than its moves do: "Too good" is one way not to double."""

    label: str  # in the page's language
    notation: str  # its moves, as a fence reads them
    plies: int  # how many those are
    claim: Hashable  # the game's own value, for what the name says beyond its moves; or None
    length: int  # of the name as it was typed


class Option(NamedTuple):
    """An answer to be judged."""

    plies: tuple[Ply, ...]
    name: AnswerName | None = None


class Judgement(NamedTuple):
    loss: float  # against the best answer; the least that it can be, for a move that the analysis leaves out
    is_close: bool  # so that an author may well accept it
    figures: tuple[tuple[str, Cell], ...] = ()  # each with its name, which is a key in the wording


class Analysis(NamedTuple):
    """Of one decision."""

    choices: tuple[str, ...]  # as an author would type them, in an order that gives nothing away
    # Given an answer and all that are on offer. None for an answer to another question.
    judge: Callable[[Option, list[Option]], Judgement | None]
