"""The `file`, `game` and `range` keys, and the `at` lines that annotate an included game."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from sitegen.games.annotation import NOTE, read_note
from sitegen.games.game_files import is_file_of, read_game_file, read_records, split_file
from sitegen.games.protocol import Game
from sitegen.games.record import Note, Ply, Record, Variation
from sitegen.games.registry import games
from sitegen.options import Options, Value
from sitegen.problems import AuthorError, Mistake, Problems, listed, nearest, quoted
from sitegen.source import Source, tidy

_AT_LINES = re.compile(rf"(?P<note>{NOTE})|^[ \t]*(?i:at)[ \t]+(?P<move>\S.*)|(?P<other>\S.*)", re.MULTILINE)
_NUMBERS = re.compile(r"[\d\s,–-]+")


@dataclass
class Folder:
    """Where a page's game files are: `base` holds the page, nothing outside `root` is read, and messages
    call the root `name`."""

    root: Path
    base: Path
    name: str = ""
    # Every file asked for, found or not, so that the host can rebuild when one changes.
    asked: list[Path] = field(default_factory=list)
    # The parts of files that were included, counted from 0.
    parts: list[tuple[Path, int]] = field(default_factory=list)

    def find(self, value: Value) -> Path:
        written = value.text.replace("\\", "/")
        path = Path(
            os.path.normpath(self.root / written.lstrip("/") if written.startswith("/") else self.base / written)
        )
        if not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(self.root)) or not path.is_relative_to(
            self.root
        ):
            hint = "copy the file next to the page, and give its name alone"
            raise AuthorError(value.where, f"{quoted(written)} is outside {self.name or self.root.name}/", hint)
        siblings = os.listdir(path.parent) if os.path.isdir(path.parent) else []
        # A Mac may store an accent as a letter and a mark, and would let a wrong capital pass.
        names = {tidy(name): name for name in siblings}
        path = path.parent / names.get(path.name, path.name)
        self.asked.append(path)
        if path.name not in siblings or not path.is_file():
            meant = nearest(path.name, names)
            hint = f"did you mean {meant}?" if meant else "put the file in the same folder as this page"
            raise AuthorError(value.where, f"there is no file {quoted(written)}", hint)
        return path

    def read(self, path: Path, encoding: Value | None = None) -> Source:
        return read_game_file(path, Path(self.name, path.relative_to(self.root)).as_posix(), encoding)


def included_records(game: Game, options: Options, folder: Folder | None, problems: Problems) -> list[Record]:
    if folder is None:
        raise options.error("file", "game files cannot be included here", "paste the game into the fence")
    path = folder.find(options["file"])
    source = folder.read(path, options.get("encoding"))
    problems += source.doubts
    if not is_file_of(game, source):
        other = next((name for name, other in games().items() if is_file_of(other, source)), None)
        hint = f"use a {other} fence for it" if other else "is it the right file?"
        raise options.error("file", f"{quoted(options.text('file'))} holds no {game.name} game", hint)
    parts = split_file(game, source)
    if len(parts) == 1:
        folder.parts.append((path, 0))
        return chosen_games(read_records(game, parts[0], options, problems), options)
    # Only the chosen games are read, so a fault elsewhere in the file is no concern of this page.
    numbers = _chosen_numbers([_header(game, part, options) for part in parts], options)
    folder.parts += [(path, number) for number in numbers]
    return [record for number in numbers for record in read_records(game, parts[number], options, problems)]


def _header(game: Game, part: Source, options: Options) -> str:
    """The words by which `game` can name this part of a file."""
    if not part.data:
        return part.text[:1000]
    if not options.text("game") or _NUMBERS.fullmatch(options.text("game")):
        return ""
    try:
        return _description(read_records(game, part, options, Problems())[0])
    except AuthorError:
        return ""


def _description(record: Record) -> str:
    return " ".join((*record.players, *record.tags.values()))


def chosen_games(records: list[Record], options: Options) -> list[Record]:
    descriptions = [_description(record) for record in records]
    return [records[number] for number in _chosen_numbers(descriptions, options)]


def _chosen_numbers(descriptions: Sequence[str], options: Options) -> list[int]:
    """`game` holds numbers such as `3` or `1-2, 5`, or words found in one game's header."""
    text, total = options.text("game"), len(descriptions)
    if not text:
        return list(range(total))
    if _NUMBERS.fullmatch(text):
        spans = options.parsed("game", lambda text: [_parse_span(part, total) for part in text.split(",")])
        if any(first < 1 or last > total for first, last in spans):
            raise options.error("game", f"there is no game {text}", f"the games are numbered 1 to {total}")
        return list(dict.fromkeys(number for first, last in spans for number in range(first - 1, last)))
    words = [re.escape(word) for word in re.findall(r"\w[\w.]*", text) if word not in ("vs", "vs.")]
    found = [number for number, header in enumerate(descriptions) if _in_order(words, header)]
    if len(found) != 1:
        hint = f"choose by number: {listed(str(number + 1) for number in found)}" if found else "check the names"
        raise options.error("game", f"{quoted(text)} fits {len(found)} games", hint)
    return found


def _in_order(words: list[str], text: str) -> bool:
    for word in words:
        if not (match := re.search(word, text, re.IGNORECASE)):
            return False
        text = text[match.end() :]
    return True


def _parse_span(text: str, most: int) -> tuple[int, int]:
    match = re.fullmatch(r"(\d{0,6})\s*([-–]?)\s*(\d{0,6})", text.strip())
    if not match or not (match[1] or match[3]) or (match[3] and not match[2]):
        raise Mistake(f"cannot read {quoted(text)}", "write a number, or two with a hyphen: 12-25")
    first = int(match[1] or 1)
    last = int(match[3] or max(most, first)) if match[2] else first
    if first > last:
        raise Mistake(f"{text} runs backwards", f"did you mean {last}-{first}?")
    return first, last


def within_range(record: Record, options: Options) -> Record:
    if not options.text("range") or (record.stopped and not record.plies):
        return record
    numbers = [ply.number for ply in record.plies] or [0]
    first, last = options.parsed("range", lambda text: _parse_span(text, numbers[-1]))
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


def read_at_lines(body: Source, problems: Problems) -> list[tuple[Value | None, list[Note]]]:
    """Each `at` line with its notes. Notes before the first are about the start, and have None."""
    entries: list[tuple[Value | None, list[Note]]] = [(None, [])]
    for match in _AT_LINES.finditer(body.text):
        if match["note"]:
            entries[-1][1].append(read_note(body, *match.span()))
        elif match["move"]:
            entries.append((Value(match["move"].strip(), body.at(*match.span("move"))), []))
        else:
            problems.error(
                body.at(*match.span()),
                "a fence with a file has no moves of its own",
                f"to annotate a move, write: at {match[0][:30]}",
            )
    return entries


def with_notes(plies: Sequence[Ply], anchor: str, notes: Sequence[Note]) -> tuple[Ply, ...]:
    """The plies, with notes added to one of them. An `at` line with no note asks for a board."""
    changed = []
    for ply in plies:
        if ply.anchor == anchor:
            ply = ply._replace(remarks=(*notes, *ply.remarks), diagram=ply.diagram or not notes)
        elif ply.variations:
            remarks = (
                remark._replace(plies=with_notes(remark.plies, anchor, notes))
                if isinstance(remark, Variation)
                else remark
                for remark in ply.remarks
            )
            ply = ply._replace(remarks=tuple(remarks))
        changed.append(ply)
    return tuple(changed)
