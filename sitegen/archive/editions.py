"""Tells apart the editions of an event that keeps its name from year to year."""

from __future__ import annotations

import datetime
from collections import defaultdict
from collections.abc import Sequence

from sitegen.archive.entries import Entry

# Longer than the winter break of a club's season, and shorter than the wait for a yearly tournament.
_LONGEST_BREAK = datetime.timedelta(days=180)


def editions(games: Sequence[Entry]) -> list[list[Entry]]:
    """Oldest first. A game without a year is in none of them."""
    by_day: dict[datetime.date, list[Entry]] = defaultdict(list)
    by_year: dict[str, list[Entry]] = defaultdict(list)
    for game in games:
        if day := _day(game.date):
            by_day[day].append(game)
        elif year := year_of(game):
            by_year[year].append(game)
    found = _runs(by_day, breaks_count=not all(game.season for game in games))
    for year, of_year in by_year.items():
        if edition := next((run for run in found if any(year_of(game) == year for game in run)), None):
            edition += of_year
        else:
            found.append(of_year)
    return sorted(found, key=first_date)


def year_of(game: Entry) -> str:
    years = (text[:4] for text in (game.season, game.date))
    return next((year for year in years if len(year) == 4 and year.isdecimal()), "")


def first_date(games: Sequence[Entry]) -> str:
    """As `2026-03-14`, or as the year alone if no more is known."""
    dates = [game.date for game in games if _day(game.date)]
    return min(dates or filter(None, map(year_of, games)), default="")


def _day(date: str) -> datetime.date | None:
    try:
        return datetime.date.fromisoformat(f"{date}-01" if date.count("-") == 1 else date)
    except ValueError:
        return None


def _runs(by_day: dict[datetime.date, list[Entry]], breaks_count: bool) -> list[list[Entry]]:
    """A run ends at a long break, or when a player sits down to round 1 again after later rounds."""
    runs: list[list[Entry]] = []
    starters: set[str] = set()
    past_round_one, previous = False, datetime.date.min
    for day, games in sorted(by_day.items()):
        starting = {name for game in games if game.round_number == 1 for name in game.players if name}
        starts_again = past_round_one and starting & starters
        if not runs or starts_again or (breaks_count and day - previous > _LONGEST_BREAK):
            runs.append([])
            starters, past_round_one = set(), False
        runs[-1] += games
        starters |= starting
        past_round_one = past_round_one or any(game.round_number > 1 for game in games)
        previous = day
    return runs
