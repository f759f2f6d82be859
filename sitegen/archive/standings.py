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
    points = {player: total(games) for player, games in meetings.items()}
    tie_break = _sonneborn_berger if is_round_robin(meetings) else _buchholz
    tie_breaks = {player: tie_break(games, points) for player, games in meetings.items()}
    ranked = sorted(meetings, key=lambda player: (-points[player], -tie_breaks[player], player.text.casefold()))
    placings: list[Placing] = []
    for place, player in enumerate(ranked, 1):
        if placings and (placings[-1].points, placings[-1].tie_break) == (points[player], tie_breaks[player]):
            place = placings[-1].place
        placings.append(Placing(place, player, points[player], tie_breaks[player], meetings[player]))
    return placings


def _sonneborn_berger(games: Sequence[Meeting], points: Mapping[Name, float]) -> float:
    """The points of the opponents who were beaten, and half those of the opponents who drew."""
    return sum(points[game.opponent] * game.points for game in games if game.opponent and game.points is not None)


def _buchholz(games: Sequence[Meeting], points: Mapping[Name, float]) -> float:
    """The points of all the opponents."""
    return sum(points[game.opponent] for game in games if game.opponent and game.points is not None)
