"""What either engine makes of one ply."""

from __future__ import annotations

from typing import NamedTuple

from sitegen.games.backgammon.notation import Leg


class Candidate(NamedTuple):
    legs: tuple[Leg, ...]
    equity: float
    wins: float  # the player's chance, from 0 to 1


class CubeEquities(NamedTuple):
    """The doubler's, on the scale where a pass is worth 1."""

    no_double: float
    take: float


class Analysis(NamedTuple):
    candidates: tuple[Candidate, ...] = ()  # the best first
    played: int | None = None  # which of them was chosen
    cube: CubeEquities | None = None  # where the player could double
