"""The positions that an archive's openings reached, each with its games and next moves."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from sitegen.archive.move_tree import PlayedLine


class Visit(NamedTuple):
    line: PlayedLine
    depth: int  # how many moves had been made


class NextMove(NamedTuple):
    move: str
    leads_to: str  # a position's key


@dataclass
class Reached:
    """A position. A game that repeats it counts once, as it does for each move that it made from there."""

    position_id: str
    visits: dict[int, Visit] = field(default_factory=dict)  # by the game's place in the archive
    moves: dict[NextMove, dict[int, Visit]] = field(default_factory=dict)

    def usual_way(self) -> Visit:
        """A game that came here by the commonest order of moves."""
        orders = {game: line.opening.moves[:depth] for game, (line, depth) in self.visits.items()}
        counts = Counter(orders.values())
        return self.visits[max(orders, key=lambda game: counts[orders[game]])]


def key_of(position_id: str, patterns: Sequence[str]) -> str:
    """The part of an ID that counts. explorer.js reads a pasted one in the same way."""
    for pattern in patterns:
        if found := re.search(pattern, position_id):
            return " ".join(found.groups())
    return position_id


def positions_reached(lines: Sequence[PlayedLine], patterns: Sequence[str]) -> dict[str, Reached]:
    """By key. The starting position is the first."""
    ids = {position_id for line in lines for position_id in line.opening.positions}
    keys = {position_id: key_of(position_id, patterns) for position_id in ids}
    reached: dict[str, Reached] = {}
    for game, line in enumerate(lines):
        moves, positions = line.opening.moves, line.opening.positions
        for depth, position_id in enumerate(positions):
            here, visit = reached.setdefault(keys[position_id], Reached(position_id)), Visit(line, depth)
            here.visits.setdefault(game, visit)
            if depth < len(moves):
                move = NextMove(moves[depth], keys[positions[depth + 1]])
                here.moves.setdefault(move, {}).setdefault(game, visit)
    return reached
