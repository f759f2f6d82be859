"""Ranks a tournament's entrants."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from sitegen.tournaments.model import Outcome, Tournament, outcomes, total
from sitegen.tournaments.tie_breaks import TieBreak, TieBreaker


class Placing(NamedTuple):
    place: int  # shared by those whom no tie-break parts
    entrant: str
    points: float
    tie_breaks: tuple[float, ...]  # in the order asked for
    outcomes: list[Outcome]


def standings(tournament: Tournament, tie_breaks: Sequence[TieBreak]) -> list[Placing]:
    """Best first: by points, and then by each tie-break among those still level."""
    played, breaker = outcomes(tournament), TieBreaker(tournament)
    points = {entrant: total(own) for entrant, own in played.items()}
    groups = _parted(tournament.entrants, points, highest_first=True)
    columns = []
    for tie_break in tie_breaks:
        column = {entrant: value for tied in groups for entrant, value in breaker.values(tie_break, tied).items()}
        highest_first = tie_break is not TieBreak.DIRECT_ENCOUNTER
        groups = [part for tied in groups for part in _parted(tied, column, highest_first)]
        columns.append(column)
    placings: list[Placing] = []
    for tied in groups:
        place = len(placings) + 1
        for entrant in tied:
            values = tuple(column[entrant] for column in columns)
            placings.append(Placing(place, entrant, points[entrant], values, played[entrant]))
    return placings


def _parted(entrants: Sequence[str], values: Mapping[str, float], highest_first: bool) -> list[list[str]]:
    ranked = sorted(entrants, key=values.__getitem__, reverse=highest_first)
    return [list(group) for _, group in groupby(ranked, values.__getitem__)]
