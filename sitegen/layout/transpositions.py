"""Finds where one line of a tree reaches a position that another line covers."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from sitegen.games.protocol import Game
from sitegen.games.record import Ply


@dataclass(eq=False)
class _Visit:
    """One arrival at a position."""

    ply: Ply
    position: Hashable
    previous: _Visit | None
    moves_below: int = 0

    def leads_to(self, other: _Visit | None) -> bool:
        while other and other is not self:
            other = other.previous
        return other is self


def transpositions(game: Game, plies: Sequence[Ply]) -> dict[str, Ply]:
    """By a ply's anchor, the ply in another line that has the same position and the most moves after it.

    Lines that run together for a while get one link: at the end if the line ends there, or else where they meet.
    """
    lines: list[list[_Visit]] = []
    _visit(game, plies, None, lines)
    fullest: dict[Hashable, _Visit] = {}
    for line in lines:
        for visit in line:
            if visit.moves_below > fullest.setdefault(visit.position, visit).moves_below:
                fullest[visit.position] = visit

    def elsewhere(visit: _Visit | None) -> _Visit | None:
        if visit is None:
            return None
        other = fullest[visit.position]
        # A position that comes again in its own line is a repetition.
        return other if other.moves_below and not other.leads_to(visit) else None

    links = {}
    for line in lines:
        apart = len(line)
        while apart and elsewhere(line[apart - 1]):
            apart -= 1
        meetings = [visit for visit in line[:apart] if not elsewhere(visit.previous)]
        for visit in (*meetings, line[-1]):
            if other := elsewhere(visit):
                links[visit.ply.anchor] = other.ply
    return links


def _visit(game: Game, plies: Sequence[Ply], previous: _Visit | None, lines: list[list[_Visit]]) -> int:
    """Adds the line and its variations to `lines`, and counts their moves."""
    line: list[_Visit] = []
    for ply in plies:
        previous = _Visit(ply, game.position_key(ply.after), previous)
        line.append(previous)
    if line:
        lines.append(line)
    in_variations = [
        sum(_visit(game, variation.plies, visit.previous, lines) for variation in visit.ply.variations)
        for visit in line
    ]
    moves = 0
    for visit, beside in zip(reversed(line), reversed(in_variations), strict=True):
        visit.moves_below = moves
        moves += 1 + beside
    return moves
