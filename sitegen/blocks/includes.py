"""The `file` and `range` keys: finds a game file, and reads the games and moves that are asked for."""

from __future__ import annotations

import os
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from sitegen.blocks.game_choice import Description, Descriptions, chosen_numbers, describe_record, parse_span
from sitegen.blocks.shared_files import GameFile, SplitFile, listing_beside, open_game_file
from sitegen.games.game_files import read_records
from sitegen.games.protocol import Game
from sitegen.games.record import Record
from sitegen.games.registry import games
from sitegen.options import Options, Value
from sitegen.problems import AuthorError, Problems, quoted
from sitegen.source import Source


@dataclass
class Folder:
    """Where a page's game files are: `base` holds the page, nothing outside `root` is read, and messages
    call the root `name`."""

    root: Path
    base: Path
    name: str = ""
    # Every file asked for, found or not, so that the host can rebuild when one changes.
    asked: list[Path] = field(default_factory=list)
    # The games of files that were included, counted from 0.
    parts: list[tuple[Path, int]] = field(default_factory=list)

    def locate(self, value: Value) -> Path:
        """Where the value leads, whether or not anything is there."""
        written = value.text.replace("\\", "/")
        path = Path(
            os.path.normpath(self.root / written.lstrip("/") if written.startswith("/") else self.base / written)
        )
        if not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(self.root)) or not path.is_relative_to(
            self.root
        ):
            hint = "copy the file next to the page, and give its name alone"
            raise AuthorError(value.where, f"{quoted(written)} is outside {self.name or self.root.name}/", hint)
        return path

    def find(self, value: Value) -> Path:
        path, written = self.locate(value), value.text.replace("\\", "/")
        siblings = listing_beside(path)
        path = path.parent / siblings.stored_name(path.name)
        self.asked.append(path)
        if path.name not in siblings.names or not path.is_file():
            meant = siblings.spellings.nearest(path.name)
            hint = f"did you mean {meant}?" if meant else "put the file in the same folder as this page"
            if os.path.exists(path) and not os.path.isfile(path):
                hint = "name a game file, not a folder, a pipe or a device"
                raise AuthorError(value.where, f"{quoted(written)} is not an ordinary file", hint)
            raise AuthorError(value.where, f"there is no file {quoted(written)}", hint)
        return path

    def read(self, path: Path, encoding: Value | None = None) -> Source:
        return self.open(path, encoding).source

    def open(self, path: Path, encoding: Value | None = None) -> GameFile:
        return open_game_file(path, Path(self.name, path.relative_to(self.root)).as_posix(), encoding)


class NumberedRecord(NamedTuple):
    position: int  # in the file, counted from 0
    number: int  # as an `at` line names the game
    record: Record


def included_records(game: Game, options: Options, folder: Folder | None, problems: Problems) -> list[NumberedRecord]:
    if folder is None:
        raise options.error("file", "game files cannot be included here", "paste the game into the fence")
    path = folder.find(options["file"])
    file = folder.open(path, options.get("encoding"))
    source = file.source
    problems += source.doubts
    if not file.is_of(game):
        other = next((name for name, other in games().items() if file.is_of(other)), None)
        hint = f"use a {other} fence for it" if other else "is it the right file?"
        raise options.error("file", f"{quoted(options.text('file'))} holds no {game.name} game", hint)
    # Joined matches that are all shown are read as one text, as they would be if pasted into the fence.
    is_whole = game.splits_into_matches and not source.data and not options.text("game")
    parts = [source] if is_whole else file.split(game).parts
    if len(parts) == 1 or game.splits_into_matches:
        records = [record for part in parts for record in read_records(game, part, options, problems)]
        chosen = chosen_games(records, options, problems)
        folder.parts += [(path, one.position) for one in chosen] if game.splits_into_matches else [(path, 0)]
        return chosen
    # Only the chosen games are read, so a fault elsewhere in the file is no concern of this page.
    numbers = chosen_numbers(len(parts), lambda: _descriptions(game, file.split(game), options), options, problems)
    folder.parts += [(path, number) for number in numbers]
    return [
        NumberedRecord(number, number + 1, record)
        for number in numbers
        for record in read_records(game, parts[number], options, problems)
    ]


def _descriptions(game: Game, file: SplitFile, options: Options) -> Descriptions:
    if not file.parts[0].data:
        return file.descriptions
    return Descriptions(_describe_binary(game, part, options) for part in file.parts)


def _describe_binary(game: Game, part: Source, options: Options) -> Description:
    try:
        return describe_record(read_records(game, part, options, Problems())[0])
    except AuthorError:
        return Description()


def chosen_games(records: list[Record], options: Options, problems: Problems) -> list[NumberedRecord]:
    numbers = chosen_numbers(len(records), lambda: Descriptions(map(describe_record, records)), options, problems)
    # A match numbers its own games, and a file may hold only its later ones.
    stated = [record.standing.number for record in records if record.standing]
    labels = stated if len(set(stated)) == len(records) else range(1, len(records) + 1)
    return [NumberedRecord(number, labels[number], records[number]) for number in numbers]


def within_range(record: Record, options: Options) -> Record:
    if not options.text("range") or (record.stopped and not record.plies):
        return record
    numbers = [ply.number for ply in record.plies] or [0]
    first, last = options.parsed("range", lambda text: parse_span(text, numbers[-1]))
    plies = tuple(ply for ply in record.plies if first <= ply.number <= last)
    if not plies:
        raise options.error(
            "range", f"the game has no moves in {options.text('range')}", f"they run {numbers[0]}-{numbers[-1]}"
        )
    if plies[0] is not record.plies[0]:
        record = replace(record, start=plies[0].before, intro=(), marks=())
    if plies[-1] is not record.plies[-1]:
        record = replace(record, pending=None, closing=(), outcome=None)
    return replace(record, plies=plies)
