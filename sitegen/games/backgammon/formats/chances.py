"""A side's chances as a table cell, whichever program worked them out."""

from __future__ import annotations

from sitegen.games.record import Percentage


def chances_cell(wins: str, gammons: str, backgammons: str) -> Percentage:
    """Each figure is in per cent, and includes those after it."""
    return Percentage(wins, (("G", gammons), ("B", backgammons)))
