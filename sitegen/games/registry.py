"""Finds the installed games through the `sitegen.games` entry point."""

from __future__ import annotations

from functools import cache

from sitegen.games.protocol import Game


@cache
def games() -> dict[str, Game]:
    from importlib.metadata import entry_points

    found: list[Game] = [entry.load()() for entry in entry_points(group="sitegen.games")]
    return {game.name: game for game in sorted(found, key=lambda game: game.name)}
