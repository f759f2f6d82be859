"""Who met whom in which round, and with what result."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum


class ByeKind(Enum):
    """The values are the letters of FIDE's tournament report file."""

    ALLOCATED = "U"  # for the odd one out
    FULL_POINT = "F"
    HALF_POINT = "H"
    ZERO_POINT = "Z"


@dataclass(frozen=True)
class Scoring:
    win: float = 1
    draw: float = 0.5
    allocated_bye: float | None = None  # None for as much as a win

    def of_bye(self, kind: ByeKind) -> float:
        if kind is ByeKind.ALLOCATED and self.allocated_bye is not None:
            return self.allocated_bye
        return {ByeKind.HALF_POINT: self.draw, ByeKind.ZERO_POINT: 0}.get(kind, self.win)


@dataclass(frozen=True)
class Pairing:
    round: int  # counted from 1
    first: str
    second: str
    points: tuple[float, float] | None  # None while the result is unknown
    forfeit: bool = False  # decided without play; (0, 0) if neither came
    address: str = ""  # of the game's page


@dataclass(frozen=True)
class Bye:
    round: int
    entrant: str
    kind: ByeKind = ByeKind.ALLOCATED


@dataclass(frozen=True)
class Tournament:
    """An entrant with neither a pairing nor a bye in a round was absent, which is a zero-point bye."""

    entrants: tuple[str, ...]  # players or teams, each once; those who share a place are listed in this order
    pairings: tuple[Pairing, ...]
    byes: tuple[Bye, ...] = ()
    round_robin: bool = False  # the pairings were fixed beforehand, so forfeits count as games and byes as nothing
    scoring: Scoring = Scoring()
    began: str = ""  # as 2026-03-02, or the start of that. It chooses the edition of the rules; empty for the latest.

    @property
    def rounds(self) -> int:
        """The last round in which a game has a result. Byes booked for later rounds do not count yet."""
        return max((pairing.round for pairing in self.pairings if pairing.points is not None), default=0)


@dataclass(frozen=True)
class Outcome:
    """A pairing or a bye from one entrant's side."""

    round: int
    points: float | None  # None while the result is unknown
    opponent: str | None = None
    pairing: Pairing | None = None
    bye: ByeKind | None = None

    @property
    def forfeit(self) -> bool:
        return self.pairing is not None and self.pairing.forfeit

    @property
    def voluntarily_unplayed(self) -> bool:
        """A requested bye or a loss by forfeit (C.07, 16.1)."""
        return self.bye in (ByeKind.HALF_POINT, ByeKind.ZERO_POINT) or (self.forfeit and not self.points)


def outcomes(tournament: Tournament) -> dict[str, list[Outcome]]:
    """Each entrant's rounds in order. In a Swiss, absences are filled in as zero-point byes."""
    found: dict[str, list[Outcome]] = {entrant: [] for entrant in tournament.entrants}
    for pairing in tournament.pairings:
        first, second = pairing.points or (None, None)
        found[pairing.first].append(Outcome(pairing.round, first, pairing.second, pairing))
        found[pairing.second].append(Outcome(pairing.round, second, pairing.first, pairing))
    if not tournament.round_robin:
        rounds = range(1, tournament.rounds + 1)
        for bye in tournament.byes:
            if bye.round in rounds:
                found[bye.entrant].append(Outcome(bye.round, tournament.scoring.of_bye(bye.kind), bye=bye.kind))
        for own in found.values():
            present = {outcome.round for outcome in own}
            own += [Outcome(number, 0, bye=ByeKind.ZERO_POINT) for number in rounds if number not in present]
    return {entrant: sorted(own, key=lambda outcome: outcome.round) for entrant, own in found.items()}


def total(own: list[Outcome]) -> float:
    return sum(outcome.points or 0 for outcome in own)
