"""Cuts PGN into its games, without reading their moves."""

from __future__ import annotations

import re

from sitegen.games.chess.formats.pgn_tags import TAG_LINE
from sitegen.source import Source

_NO_GAME = re.compile(r"(?:\s|\{[^}]*\}|^[ \t]*[;%>].*)*+", re.MULTILINE)
_NO_MOVES = re.compile(r"(?:\s|^[ \t]*[;%\[].*)*+", re.MULTILINE)


def split_games(source: Source) -> list[Source]:
    """A game starts at a tag that follows move text, or at a repeated one where games have no moves."""
    text, starts, names, previous_end = source.text, [0], set[str](), 0
    for tag in TAG_LINE.finditer(text):
        between = text[previous_end : tag.start()]
        repeated = tag[1] in names and (tag[1] in ("Event", "White") or between.count("\n") > 1)
        if repeated or not (_NO_MOVES if names else _NO_GAME).fullmatch(between):
            starts.append(tag.start())
            names = set()
        names.add(tag[1])
        previous_end = tag.end()
    return [source.part(start, end) for start, end in zip(starts, [*starts[1:], len(text)], strict=True)]
