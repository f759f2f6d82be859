"""Opens a game file, text or binary, by the formats that the installed games declare."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from sitegen.games.file_formats import BinaryFormat, FileFormat, TextFormat
from sitegen.games.protocol import Game
from sitegen.games.record import Position, Record, Wording
from sitegen.games.registry import games
from sitegen.options import Options, Value
from sitegen.problems import AuthorError, Location, Mistake, Problems
from sitegen.source import Source, read_bytes, text_source


def read_game_file(path: Path, name: str, encoding: Value | None = None) -> Source:
    """Raises AuthorError if the file is unreadable, too large, or binary and in no format that a game reads."""
    return game_source(read_bytes(path, name), name, encoding)


def game_source(data: bytes, name: str, encoding: Value | None = None) -> Source:
    """A game file's bytes as text, unless a game knows them as one of its binary formats. Raises AuthorError."""
    declared = [found for game in games().values() if (found := _binary_format(game, data, name))]
    if any(binary.read for binary in declared):
        return Source("", name, recorded=True, data=data)
    if declared:
        raise _refusal(declared[0], name)
    return text_source(data, name, encoding, recorded=True)


def _binary_format(game: Game, data: bytes, name: str) -> BinaryFormat | None:
    for declared in game.file_formats:
        if isinstance(declared, BinaryFormat) and data and declared.recognises(data, name):
            return declared
    return None


def _refusal(binary: BinaryFormat, name: str) -> AuthorError:
    return AuthorError(Location(name, 1), f"this is {binary.title}", binary.advice)


def is_file_of(game: Game, source: Source) -> bool:
    if source.data:
        binary = _binary_format(game, source.data, source.name)
        return bool(binary and binary.read)
    return game.recognises(source.text)


def game_of(source: Source) -> Game:
    """The game whose file this is, by its content. Raises AuthorError if it is nobody's."""
    for game in games().values():
        if is_file_of(game, source):
            return game
    formats = [declared for game in games().values() for declared in game.file_formats]
    titles = [declared.title for declared in formats if isinstance(declared, TextFormat) or declared.read]
    raise AuthorError(source.at(), "found no game in this file", f"a game file holds one of: {', '.join(titles)}")


def split_file(game: Game, source: Source) -> list[Source]:
    """The parts that each get a page in an archive. Raises AuthorError for a damaged binary file."""
    binary = _binary_format(game, source.data, source.name)
    if not binary:
        return game.split(source)
    try:
        parts = binary.split(source.data)
    except Mistake as mistake:
        raise mistake.at(source.at()) from None
    # A file with no parts is left whole, so that reading it says what is wrong.
    return [replace(source, data=part) for part in parts] or [source]


def read_records(
    game: Game, source: Source, options: Options, problems: Problems, start: Position = None
) -> list[Record]:
    """`Game.read`, for a source that may be a binary file. Raises AuthorError."""
    if not source.data:
        records = game.read(source, options, problems, start)
        return records if game.file_formats else [_with_worded_conditions(record) for record in records]
    binary = _binary_format(game, source.data, source.name)
    if not (binary and binary.read):
        raise AuthorError(source.at(), f"this file holds no {game.name} game", "is it the right file?")
    try:
        records = binary.read(source, options, problems)
    except Mistake as mistake:
        raise mistake.at(source.at()) from None
    if not records:
        raise AuthorError(source.at(), "found no game in this file", "is it the right file?")
    return records


def _with_worded_conditions(record: Record) -> Record:
    """A package that predates the declarations names what is played for in a tag, by its key in the wording."""
    key = record.tags.get("Conditions", "")
    if key.startswith("conditions_") and not record.conditions:
        return replace(record, conditions=Wording(key))
    return record


def written_formats(game: Game) -> dict[str, FileFormat]:
    """What the game can be converted to, by name. A game may give a text format by its writer alone."""
    formats: dict[str, FileFormat] = {
        name: TextFormat(name, name, game.recognises, write)
        for name, write in game.writers().items()
        if name != "fence"
    }
    return formats | {declared.name: declared for declared in game.file_formats if declared.write}
