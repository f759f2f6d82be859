"""What pages share of the disk: a folder is listed, and a game file decoded and split, once for all of them.

The preview keeps these for hours, so each is held against the disk whenever it is used.
"""

from __future__ import annotations

import os
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path

from sitegen.blocks.game_choice import Descriptions, describe_text
from sitegen.games.game_files import game_source, is_file_of, split_file
from sitegen.games.protocol import Game
from sitegen.options import Value
from sitegen.source import Source, read_bytes, tidy
from sitegen.spellings import Spellings

_FOLDERS_KEPT = 64
_BYTES_KEPT = 60_000_000
_SMALLEST_KEPT = 10_000  # in bytes; a file of a few games is quick to split again


class FolderListing:
    def __init__(self, folder: Path) -> None:
        # A Mac may store an accent as a letter and a mark, and would let a wrong capital pass.
        self.names = set(os.listdir(folder) if os.path.isdir(folder) else ())
        self._stored = {tidy(name): name for name in sorted(self.names)}

    def stored_name(self, name: str) -> str:
        return self._stored.get(name, name)

    @cached_property
    def spellings(self) -> Spellings:
        return Spellings(self._stored)


def listing_beside(path: Path) -> FolderListing:
    """Of the folder that holds `path`, or should."""
    try:
        changed = path.parent.stat().st_mtime_ns
    except (OSError, ValueError):
        return FolderListing(path.parent)
    if not _agrees_with_disk(_listing(path.parent, changed), path):
        _listing.cache_clear()
    return _listing(path.parent, changed)


@lru_cache(maxsize=_FOLDERS_KEPT)
def _listing(folder: Path, changed: int) -> FolderListing:
    return FolderListing(folder)


def _agrees_with_disk(listing: FolderListing, path: Path) -> bool:
    """A folder's time is coarse, and on a memory stick may not change at all."""
    path = path.parent / listing.stored_name(path.name)
    if path.name not in listing.names:
        return not os.path.lexists(path)
    # On Windows, the real path has the capitals that the file has now.
    return os.path.islink(path) or (os.path.exists(path) and Path(os.path.realpath(path)).name == path.name)


@dataclass
class SplitFile:
    parts: list[Source]

    @cached_property
    def descriptions(self) -> Descriptions:
        """Of a text file's games."""
        return Descriptions(describe_text(part.text) for part in self.parts)


@dataclass
class GameFile:
    data: bytes
    source: Source
    _is_of: dict[str, bool] = field(default_factory=dict)
    _split: dict[str, SplitFile] = field(default_factory=dict)

    def is_of(self, game: Game) -> bool:
        if game.name not in self._is_of:
            self._is_of[game.name] = is_file_of(game, self.source)
        return self._is_of[game.name]

    def split(self, game: Game) -> SplitFile:
        if game.name not in self._split:
            self._split[game.name] = SplitFile(split_file(game, self.source))
        return self._split[game.name]


# By name and encoding, the most recently used last.
_game_files: dict[tuple[str, str | None], GameFile] = {}


def open_game_file(path: Path, name: str, encoding: Value | None) -> GameFile:
    """Raises AuthorError. The bytes are compared, which is cheap, since times and sizes can miss an edit."""
    data, key = read_bytes(path, name), (name, encoding.text if encoding else None)
    file = _game_files.pop(key, None)
    if file is None or file.data != data:
        file = GameFile(data, game_source(data, name, encoding))
        if len(data) < _SMALLEST_KEPT:
            return file
        _make_room(len(data))
    # A doubt may point at the page's own `encoding` key, and is then of no use to another page.
    if all(doubt.where.file == name for doubt in file.source.doubts):
        _game_files[key] = file
    return file


def _make_room(size: int) -> None:
    size += sum(len(file.data) for file in _game_files.values())
    while _game_files and size > _BYTES_KEPT:
        size -= len(_game_files.pop(next(iter(_game_files))).data)
