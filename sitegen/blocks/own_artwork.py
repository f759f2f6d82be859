"""Reads the folder of SVGs that a key such as `pieces` names."""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Mapping
from dataclasses import replace
from pathlib import Path

from sitegen import limits
from sitegen.blocks.includes import Folder
from sitegen.games.artwork import Artwork, OwnArtwork
from sitegen.games.protocol import Game
from sitegen.options import Options, Value
from sitegen.problems import AuthorError, Location, Problems, nearest, quoted
from sitegen.source import read_bytes, tidy


class ArtworkFolders:
    """Those of one page, each read once."""

    def __init__(self, folder: Folder | None, settings: Mapping[str, Value]) -> None:
        self._folder, self._settings = folder, settings
        self._read: dict[tuple[str, Value], OwnArtwork] = {}

    def load(self, game: Game, options: Options, problems: Problems, given: Collection[str] = ()) -> None:
        """Puts its pictures in place of each value that names a folder. Raises AuthorError.

        The keys in `given` come from a command or a program, and not from a text.
        """
        for key, artwork in game.artwork.items():
            value, folder = options.get(key), self._folder
            if not value or isinstance(value, OwnArtwork) or value.text.lower() in ("", *artwork.built_in):
                continue
            if folder is None and key in given:
                folder, value = _folder_anywhere(value)
            elif folder and value in self._settings.values():
                folder = replace(folder, base=folder.root)  # the settings belong to no one page
            if (key, value) not in self._read:
                self._read[key, value] = _read_artwork(artwork, value, folder, problems)
            options[key] = self._read[key, value]


def _folder_anywhere(value: Value) -> tuple[Folder, Value]:
    path = Path(os.path.realpath(value.text))
    return Folder(path.parent, path.parent, str(Path(value.text).parent)), value._replace(text=path.name)


def _read_artwork(artwork: Artwork, value: Value, folder: Folder | None, problems: Problems) -> OwnArtwork:
    if folder is None:
        raise _no_such_set(artwork, value, "a folder cannot be used here")
    place = folder.locate(value)
    if not os.path.isdir(place):
        # So that making the folder builds the page again.
        folder.asked += [place / f"{names[0]}.svg" for names in artwork.file_names.values()]
        top = folder.name or folder.root.name
        if os.path.isdir(folder.root / place.name):
            raise _no_such_set(artwork, value, f"for the folder at the top of {top}/, write /{place.name}")
        start = Path(folder.name, folder.base.relative_to(folder.root)).as_posix()
        raise _no_such_set(artwork, value, f"or name a folder of SVG files in {start}/")
    own = OwnArtwork(*value)
    own.markup = {
        picture: _markup(path, folder, artwork.size, problems)
        for picture, path in _files(artwork, value, folder, place).items()
    }
    return own


def _no_such_set(artwork: Artwork, value: Value, advice: str) -> AuthorError:
    meant = nearest(value.text, artwork.built_in)
    hint = f"did you mean {meant}?" if meant else f"the sets are {', '.join(artwork.built_in)}; {advice}"
    return AuthorError(value.where, f"there is no set or folder {quoted(value.text)}", hint)


def _loosely(name: str) -> str:
    return re.sub(r"[ _-]", "", name.lower())


def _files(artwork: Artwork, value: Value, folder: Folder, place: Path) -> dict[str, Path]:
    try:
        present = {_loosely(name): name for name in sorted(os.listdir(place))}
    except OSError as error:
        raise AuthorError(value.where, f"cannot read {quoted(value.text)}: {error.strerror}") from None
    files, missing = {}, []
    for picture, names in artwork.file_names.items():
        found = [present[name] for name in (_loosely(f"{name}.svg") for name in names) if name in present]
        if found:
            files[picture] = folder.find(value._replace(text=f"{value.text}/{tidy(found[0])}"))
        else:
            missing.append(f"{names[0]}.svg")
    if missing:
        folder.asked += [place / name for name in missing]
        hint = f"a set needs all {len(artwork.file_names)} pictures, as SVG files"
        raise AuthorError(value.where, f"the folder {quoted(value.text)} has no {', '.join(missing)}", hint)
    return files


def _markup(path: Path, folder: Folder, size: int, problems: Problems) -> str:
    from sitegen.drawing.own_svg import BadSvg, fitted

    name = Path(folder.name, path.relative_to(folder.root)).as_posix()
    data = read_bytes(path, name)
    if len(data) > limits.PIECE_BYTES:
        message = f"this picture is over {limits.PIECE_BYTES // 1000} kB, and would be copied into every page"
        raise AuthorError(Location(name, 1), message, "simplify it, and save it as plain or optimised SVG")
    try:
        markup, left_out = fitted(data, size)
    except BadSvg as bad:
        raise AuthorError(Location(name, bad.line), str(bad), "save it from a drawing program as plain SVG") from None
    for what in left_out:
        problems.warn(Location(name, 1), f"{what} is left out of this picture", "turn it into paths, or remove it")
    return markup
