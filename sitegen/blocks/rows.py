"""The rows of a match's score sheet, which has a column for each side."""

from __future__ import annotations

from collections.abc import Sequence

from sitegen.games.record import Ply


def row_numbers(plies: Sequence[Ply]) -> dict[str, int]:
    """Counted from 1, by each ply's anchor."""
    rows, row, previous_side = {}, 0, 1
    for ply in plies:
        if ply.side <= previous_side:
            row += 1
        rows[ply.anchor], previous_side = row, ply.side
    return rows
