"""An event's standings."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sitegen.archive.entries import Entry
from sitegen.archive.names import Name

_LARGEST_CROSSTABLE = 30


class Meeting(NamedTuple):
    """A game from one player's side. `points` is None if the result is unknown."""

    entry: Entry
    side: int
    opponent: Name | None
    points: float | None


class Placing(NamedTuple):
    place: int
    player: Name
    points: float
    tie_break: float
    meetings: list[Meeting]


def meetings_by_player(entries: Sequence[Entry], players: Mapping[str, Name]) -> dict[Name, list[Meeting]]:
    found: dict[Name, list[Meeting]] = {}
    for entry in entries:
        for side, spelling in enumerate(entry.players):
            if player := players.get(spelling):
                found.setdefault(player, []).append(
                    Meeting(entry, side, players.get(entry.players[1 - side]), entry.points(side))
                )
    return found


def total(meetings: Sequence[Meeting]) -> float:
    return sum(meeting.points or 0 for meeting in meetings)


def is_round_robin(meetings: Mapping[Name, list[Meeting]]) -> bool:
    """Whether nearly everyone met everyone, so that a few missing games do not turn it into a Swiss."""
    pairs = sum(len({meeting.opponent for meeting in games} - {None}) for games in meetings.values())
    return len(meetings) <= _LARGEST_CROSSTABLE and pairs >= 0.8 * len(meetings) * (len(meetings) - 1)


def standings(meetings: Mapping[Name, list[Meeting]]) -> list[Placing]:
    """Ties are broken by Sonneborn-Berger in a round robin, and otherwise by Buchholz."""
    points, weighted = {player: total(games) for player, games in meetings.items()}, is_round_robin(meetings)
    tie_breaks = {
        player: sum(
            points[m.opponent] * (m.points if weighted else 1) for m in games if m.opponent and m.points is not None
        )
        for player, games in meetings.items()
    }
    placings: list[Placing] = []
    for rank, player in enumerate(sorted(meetings, key=lambda p: (-points[p], -tie_breaks[p], p.text.casefold())), 1):
        level = placings and (placings[-1].points, placings[-1].tie_break) == (points[player], tie_breaks[player])
        placings.append(
            Placing(placings[-1].place if level else rank, player, points[player], tie_breaks[player], meetings[player])
        )
    return placings
