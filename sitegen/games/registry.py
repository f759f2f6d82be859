"""Finds the installed games through the `sitegen.games` entry point."""

from __future__ import annotations

from functools import cache

from sitegen.games.protocol import Game
from sitegen.problems import AuthorError
from sitegen.source import Source


@cache
def games() -> dict[str, Game]:
    from importlib.metadata import entry_points

    found: list[Game] = [entry.load()() for entry in entry_points(group="sitegen.games")]
    return {game.name: game for game in sorted(found, key=lambda game: game.name)}


def game_of(source: Source) -> Game:
    """The game whose file this is, by its content. Raises AuthorError if it is nobody's."""
    for game in games().values():
        if game.recognises(source.text):
            return game
    hint = "a game file holds PGN, match text, SGF, a position ID, pasted analysis or a line of moves"
    raise AuthorError(source.at(), "found no game in this file", hint)
