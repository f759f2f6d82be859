"""The index of players at the end of a book."""

from __future__ import annotations

import unicodedata
from typing import NamedTuple

from sitegen.archive.names import players
from sitegen.blocks.summary import known
from sitegen.book.manuscript import Manuscript, Target


class Meeting(NamedTuple):
    opponent: str  # empty if unknown
    place: Target
    moved_first: bool


def player_index(manuscript: Manuscript) -> dict[str, list[Meeting]]:
    """Each player's games, by opponent. Spellings are merged as in an archive."""
    games = [
        (Target(number, "" if chapter.file_part else block.id), [known(name) for name in block.record.players])
        for number, chapter in enumerate(manuscript.chapters)
        for block in chapter.games.blocks
    ]
    merged = players([name for _, names in games for name in names], manuscript.site.settings.names, "")
    index: dict[str, list[Meeting]] = {}
    for place, spellings in games:
        first, second = (merged[name].text if name else "" for name in spellings)
        if first:
            index.setdefault(first, []).append(Meeting(second, place, moved_first=True))
        if second:
            index.setdefault(second, []).append(Meeting(first, place, moved_first=False))
    return {
        name: sorted(index[name], key=lambda meeting: _alphabetical(meeting.opponent))
        for name in sorted(index, key=_alphabetical)
    }


def _alphabetical(name: str) -> tuple[str, str]:
    """Réti comes before Rubinstein."""
    letters = unicodedata.normalize("NFD", name.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter)), name
