"""`sitegen convert`: a game file, or a page's games, in another format."""

from __future__ import annotations

import json
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import AnyStr

from sitegen.blocks.block import Block
from sitegen.blocks.data import block_data
from sitegen.blocks.standalone import read_blocks
from sitegen.cli import console
from sitegen.cli.faults import written_despite_faults
from sitegen.cli.output_file import check_is_no_input, check_replaces_no_page, check_writable, say_written, write_file
from sitegen.cli.page_file import holds_a_page, page_file
from sitegen.games.file_formats import BinaryFormat, TextFormat
from sitegen.games.game_files import game_source, read_game_file, written_formats
from sitegen.games.protocol import Game
from sitegen.games.record import Record
from sitegen.games.registry import games
from sitegen.options import Options, Value, key_name
from sitegen.problems import Location, Problems
from sitegen.source import Source, read_stream

_FOR_EVERY_GAME = ("json", "markdown")
_ONLY_ON_A_PAGE = (
    "boards", "show", "layout", "orientation", "palette", "colors", "caption", "arrows", "highlight", "start",
    "pieces",
)  # fmt: skip


def _targets(among: Iterable[Game]) -> list[str]:
    """What `--to` takes for these games."""
    return list(dict.fromkeys([*(name for game in among for name in written_formats(game)), *_FOR_EVERY_GAME]))


def installed_games_help() -> str:
    """Each game's formats and engine, for the end of the command's help."""
    lines = []
    for game in games().values():
        lines += [f"{game.name}:", f"  --to {', '.join(_targets([game]))}"]
        if game.engine:
            lines.append(f"  --analyse runs {game.engine.name}")
            if game.engine.effort:
                lines.append(f"  {game.engine.effort}")
    return "\n".join(lines)


def convert(arguments: Namespace) -> int:
    if arguments.to not in (targets := _targets(games().values())):
        arguments.usage_error(f"argument --to: invalid choice: {arguments.to!r} (choose from {', '.join(targets)})")
    if arguments.analyse and arguments.to != "markdown" and (arguments.to == "json" or not arguments.quiz):
        arguments.usage_error("--analyse works with --to markdown, or with --quiz and a format such as --to pgn")
    if not arguments.analyse and (arguments.engine or arguments.nodes or arguments.jobs or arguments.depth is not None):
        arguments.usage_error("--engine, --depth, --nodes and --jobs need --analyse")
    if arguments.quiz and not arguments.analyse and arguments.to != "markdown":
        arguments.usage_error("--quiz needs --to markdown or --analyse")
    problems = Problems()
    blocks, included = _read(arguments, problems)
    if arguments.output in (None, "-"):
        _print(_converted(arguments, blocks, problems))
    else:
        with problems.caught():
            check_is_no_input(arguments.output, [arguments.file, *included])
            check_writable(arguments.output)
            if arguments.analyse:
                check_replaces_no_page(arguments.output, None)
            _save(arguments, blocks, problems)
    console.print_problems(problems)
    if arguments.output not in (None, "-") and not problems.failed(arguments.strict):
        say_written(arguments.output, _what_was_written(blocks, arguments))
    return int(problems.failed(arguments.strict))


def _read(arguments: Namespace, problems: Problems) -> tuple[list[Block], list[Path]]:
    """The games, and the files that a page includes."""
    blocks, included, keys = list[Block](), list[Path](), console.fence_keys(arguments)
    with problems.caught(), problems.guarded(Location(arguments.file)):
        source = _source(arguments.file, Options.of(console.fence_keys(arguments)).get("encoding"))
        problems += source.doubts
        # Only a page depends on settings. A file's faults are reported without those of the site around it.
        if holds_a_page(source):
            page = page_file(source, arguments.file, problems)
            included = page.folder.asked
            blocks = page.blocks(problems)
            _report_ignored(keys, "a page's fences have their own keys", problems)
        else:
            blocks = read_blocks(source, None, keys, problems)
            looks = [key for key in keys if key_name(key) in _ONLY_ON_A_PAGE]
            _report_ignored(looks, "it says how a game looks on a page", problems)
    return blocks, included


def _converted(arguments: Namespace, blocks: list[Block], problems: Problems) -> Iterator[str | bytes]:
    if arguments.to == "json":
        data = written_despite_faults(lambda sound: list(map(block_data, sound)), blocks, problems)
        yield json.dumps({"games": data or []}, ensure_ascii=False) + "\n"
    elif arguments.to == "markdown":
        from sitegen.cli.draft import draft

        yield draft(arguments, blocks, problems)
    else:
        records = {block: block.record for block in blocks}
        if arguments.analyse and blocks:
            from sitegen.cli.draft import solved_records

            records = solved_records(arguments, blocks, problems)
        yield from _in_format(records, arguments.to, problems)
        _report_left_out(blocks, arguments.to, Location(arguments.file), problems)


def _print(pieces: Iterable[str | bytes]) -> None:
    for piece in pieces:
        if isinstance(piece, bytes):
            sys.stdout.flush()
            sys.stdout.buffer.write(piece)
        else:
            print(piece, end="")


def _save(arguments: Namespace, blocks: list[Block], problems: Problems) -> None:
    """One bad game does not cost a file's other games, but such a result never replaces an earlier one."""
    pieces = _converted(arguments, blocks, problems)
    data = b"".join(piece if isinstance(piece, bytes) else piece.encode(errors="replace") for piece in pieces)
    where = Location(arguments.output)
    if not problems.failed(arguments.strict):
        check_replaces_no_page(arguments.output, data)
        write_file(arguments.output, data)
    elif os.path.isfile(arguments.output):
        problems.notice(where, "left as it was", "mend the problems, or give a new name to get what could be read")
    elif blocks and data:
        write_file(arguments.output, data)
        problems.notice(where, "written despite the problems, so it may be incomplete")


def _what_was_written(blocks: list[Block], arguments: Namespace) -> str:
    if arguments.analyse and arguments.to != "markdown":
        return "the puzzles"  # of which the unsolved are left out
    count = sum(arguments.to in _targets([block.game]) for block in blocks)
    return console.counted(count, "game" if any(block.record.plies for block in blocks) else "position")


def _report_ignored(keys: Iterable[str], reason: str, problems: Problems) -> None:
    for key in keys:
        problems.notice(Location("<keys>"), f"{key} has no effect here: {reason}", "write it in the game's fence")


def _source(name: str, encoding: Value | None) -> Source:
    if name == "-":
        return game_source(read_stream(sys.stdin.buffer, "<input>"), "<input>", encoding)
    if not os.path.exists(name) and any(game.recognises_argument(name) for game in games().values()):
        return Source(name, "<string>", recorded=True)
    return read_game_file(Path(name), name, encoding)


def _in_format(records: dict[Block, Record], to: str, problems: Problems) -> Iterator[str | bytes]:
    is_first = True
    for game, same in groupby(records, lambda block: block.game):
        target = written_formats(game).get(to)
        if isinstance(target, BinaryFormat) and target.write:
            yield _written(target.write, list(same), records, problems) or b""
        elif isinstance(target, TextFormat) and target.write:
            if not is_first:
                yield target.gap
            yield _written(target.write, list(same), records, problems) or ""
            is_first = False


def _written(
    write: Callable[[list[Record], Problems], AnyStr],
    blocks: list[Block],
    records: dict[Block, Record],
    problems: Problems,
) -> AnyStr | None:
    return written_despite_faults(lambda sound: write([records[block] for block in sound], problems), blocks, problems)


def _report_left_out(blocks: list[Block], to: str, where: Location, problems: Problems) -> None:
    present = list(dict.fromkeys(block.game for block in blocks))
    left_out = sorted(game.name for game in present if to not in written_formats(game))
    hint = f"choose from: {', '.join(_targets(present))}"
    if left_out:
        report = problems.error if len(left_out) == len(present) else problems.notice
        report(where, f"{' and '.join(left_out)} cannot be written as {to}", hint)
    elif not blocks and not problems.failed():
        problems.error(where, "there are no games here", hint)
