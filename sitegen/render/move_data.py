"""Move inputs as the script reads them. Hops and spots recur from turn to turn, so a page lists each once."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from sitegen.drawing.scene import Placed
from sitegen.layout.move_input import Change, DrawnHop, Ending, MoveInput, Spot

# Where a hop leads: a stage's index, or this, or for the expected plies the numbers below this.
_UNEXPECTED = -1


class MoveTables:
    """`places` gives the page's number for a placed sprite."""

    def __init__(self, places: Mapping[Placed, int]) -> None:
        self._places = places
        self._hops: dict[DrawnHop, int] = {}
        self._hop_rows: list[list[Any]] = []
        self._spots: dict[tuple[Spot, ...], int] = {}

    def add(self, moves: MoveInput) -> dict[str, Any]:
        """One turn's data. A stage is a flat list: a hop's number, where it leads, the next hop's number, and so on."""
        return {
            "spots": self._spots.setdefault(moves.spots, len(self._spots)),
            "clearing": self._change(moves.clearing),
            "stages": [
                [number for hop, leads_to in stage for number in (self._hop(hop), _destination(leads_to))]
                for stage in moves.stages
            ],
            "legal": moves.knows_legal_moves,
        }

    def shared(self) -> dict[str, Any]:
        """The page's tables, once all of its turns are added."""
        if not self._spots:
            return {}
        spots = [[[spot.name, spot.label, *spot.box] for spot in board] for board in self._spots]
        return {"hops": self._hop_rows, "spots": spots}

    def _change(self, change: Change) -> list[list[int]]:
        return [[self._places[item] for item in items] for items in change]

    def _hop(self, hop: DrawnHop) -> int:
        if hop not in self._hops:
            self._hops[hop] = len(self._hops)
            self._hop_rows.append(self._hop_row(hop))
        return self._hops[hop]

    def _hop_row(self, hop: DrawnHop) -> list[Any]:
        """A row, since there are thousands. `Turn.hopsFrom` in the script names its columns."""
        piece = self._places[hop.piece] if hop.piece else None
        details: dict[str, Any] = {"captures": int(hop.captures), "left": hop.left_to_play}
        if choice := hop.choice:
            details["choice"] = {"name": choice.text}
            if choice.figure:
                details["choice"]["figure"] = self._places[Placed(choice.figure, 0, 0)]
        row: list[Any] = [hop.origin, hop.to, self._change(hop.change), piece]
        if given := {name: value for name, value in details.items() if value}:
            row.append(given)
        return row


def _destination(leads_to: int | Ending) -> int:
    if not isinstance(leads_to, Ending):
        return leads_to
    return _UNEXPECTED if leads_to.ply is None else _UNEXPECTED - 1 - leads_to.ply
