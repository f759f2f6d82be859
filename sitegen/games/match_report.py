"""Adds up what a file's own analysis says: each player's errors and luck, and the mistakes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from sitegen.games.record import Decision, Ply, Record
from sitegen.games.review import sign_for

# The equity that ?!, ? and ?? stand for.
THRESHOLDS = (0.04, 0.08, 0.16)


class Judged(NamedTuple):
    """One decision of a main line."""

    ply: Ply
    decision: Decision
    is_cube: bool

    @property
    def sign(self) -> str:
        # By the loss as it is printed, so that a reader never finds 0.080 under the milder sign.
        return sign_for(round(self.decision.loss, 3), THRESHOLDS)


class Errors(NamedTuple):
    lost: float
    decisions: int

    @property
    def rate(self) -> float | None:
        """Thousandths of equity lost for each decision that counts."""
        return 1000 * self.lost / self.decisions if self.decisions else None


class Performance(NamedTuple):
    """One player's."""

    overall: Errors
    plays: Errors
    cube: Errors
    signs: tuple[str, ...]  # one for each mistake
    luck: float | None  # None where no roll's luck was worked out


def decisions(plies: Iterable[Ply]) -> Iterator[Judged]:
    """In the order in which they were made."""
    for ply in plies:
        if ply.analysis and ply.analysis.cube:
            yield Judged(ply, ply.analysis.cube, is_cube=True)
        if ply.analysis and ply.analysis.play:
            yield Judged(ply, ply.analysis.play, is_cube=False)


def is_analysed(record: Record) -> bool:
    return any(decisions(record.plies))


def performance(plies: Sequence[Ply]) -> Performance:
    """Of the player who made these plies."""
    judged = list(decisions(plies))
    rolls = [ply.analysis.luck for ply in plies if ply.analysis and ply.analysis.luck is not None]
    return Performance(
        overall=_errors(judged),
        plays=_errors([one for one in judged if not one.is_cube]),
        cube=_errors([one for one in judged if one.is_cube]),
        signs=tuple(one.sign for one in judged if one.sign),
        luck=sum(rolls) if rolls else None,
    )


def _errors(judged: Sequence[Judged]) -> Errors:
    return Errors(sum(one.decision.loss for one in judged), sum(one.decision.counts for one in judged))
