"""`sitegen convert --to markdown`, with or without an engine, and the solving of positions."""

from __future__ import annotations

import os
import signal
import sys
from argparse import Namespace
from collections.abc import Generator
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from sitegen.blocks.block import Block
from sitegen.blocks.draft_markdown import write_draft, write_report_draft
from sitegen.cli import console
from sitegen.cli.faults import written_despite_faults
from sitegen.content.files import CONTENT, is_page
from sitegen.content.pages import name_as_title
from sitegen.content.settings import FILES, load_settings
from sitegen.games.match_report import is_analysed
from sitegen.games.protocol import Game
from sitegen.games.record import Record
from sitegen.games.review import Effort, ParallelReviewer, Review, Reviewer, Solver
from sitegen.options import key_name
from sitegen.problems import Location, Mistake, Problems, our_fault


def draft(arguments: Namespace, blocks: list[Block], problems: Problems) -> str:
    """If an engine fails, the draft is still written, with whatever was reviewed until then."""
    if not blocks:
        return ""
    if arguments.quiz and not arguments.analyse and not any(is_analysed(block.record) for block in blocks):
        hint = "add --analyse to let an engine find the mistakes"
        problems.error(Location(arguments.file), "there is no analysis here for --quiz to draw on", hint)
        return ""
    reviews: dict[Block, tuple[Reviewer, Review]] = {}
    puzzles: dict[Block, Record | None] = {}
    if arguments.analyse:
        efforts, cores = _efforts(arguments, blocks, problems), _cores(arguments)
        puzzles = _solve(efforts, cores, blocks, problems) if arguments.quiz else {}
        played = [block for block in blocks if block not in puzzles]
        with console.progress_bar(sum(len(block.record.plies) for block in played)) as advance:
            for game, effort in efforts.items():
                if own := [block for block in played if block.game is game]:
                    reviews |= _review(game, effort, cores, own, problems, advance)
    solved = {block: record for block, record in puzzles.items() if record}
    # Standard input and a typed string have no name.
    untitled = name_as_title(Path(arguments.file).stem).strip() if os.path.isfile(arguments.file) else ""

    def write(sound: list[Block]) -> str:
        if arguments.quiz and not arguments.analyse:
            return write_report_draft(sound, untitled or "Game", _file_to_include(arguments, sound, problems), problems)
        return write_draft(sound, untitled or "Game", reviews, arguments.quiz, problems, solved)

    return written_despite_faults(write, blocks, problems) or ""


def _file_to_include(arguments: Namespace, blocks: list[Block], problems: Problems) -> str:
    """The game file as the draft's `file` key names it. Empty unless the draft can reach it, and means all of it."""
    numbers = [block.record.standing.number if block.record.standing else 1 for block in blocks]
    is_whole_file = not arguments.set and numbers == list(range(1, len(blocks) + 1))
    if not is_whole_file or is_page(arguments.file) or not os.path.isfile(arguments.file):
        return ""
    if arguments.output not in (None, "-"):
        file, folder = Path(arguments.file).resolve(), Path(arguments.output).resolve().parent
        root = next((parent for parent in (folder, *folder.parents) if parent.name == CONTENT), None)
        if root and file.is_relative_to(root):
            return Path(os.path.relpath(file, folder)).as_posix()
    hint = f"for the graph and every table of candidates, keep this file in {CONTENT}/ and give -o a page there"
    problems.notice(Location(arguments.file), "the draft holds the moves and the mistakes, not the file", hint)
    return ""


def solved_records(arguments: Namespace, blocks: list[Block], problems: Problems) -> dict[Block, Record]:
    """For a file of puzzles: each position with its solution, if it has one, and the games that had moves already."""
    puzzles = _solve(_efforts(arguments, blocks, problems), _cores(arguments), blocks, problems)
    if not puzzles and not problems.failed():
        hint = "to make quizzes of a game's mistakes, use --to markdown"
        problems.error(Location(arguments.file), "there are no positions to solve here", hint)
    return {block: record for block in blocks if (record := puzzles.get(block, block.record))}


def _efforts(arguments: Namespace, blocks: list[Block], problems: Problems) -> dict[Game, Effort]:
    # Being told to stop must unwind like Ctrl-C, so that the engine is stopped too.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))
    engines = _engines(Path(arguments.file), problems)
    return {
        game: Effort(arguments.engine or engines.get(key_name(game.name), ""), arguments.depth, arguments.nodes)
        for game in dict.fromkeys(block.game for block in blocks)
    }


def _cores(arguments: Namespace) -> int:
    from sitegen.build.workers import default_workers

    return arguments.jobs or default_workers()


def _solve(
    efforts: dict[Game, Effort], cores: int, blocks: list[Block], problems: Problems
) -> dict[Block, Record | None]:
    """Each position without moves whose engine can solve, with its solution as the main line or else None."""
    puzzles: dict[Block, Record | None] = {}
    numbers = {block: number for number, block in enumerate(blocks, 1)}
    for game, effort in efforts.items():
        positions = [
            block for block in blocks if block.game is game and not (block.record.plies or block.record.stopped)
        ]
        if not positions:
            continue
        where = positions[0].record.where._replace(excerpt="")
        try:
            solver = game.reviewer(effort)
            if not isinstance(solver, Solver):
                continue
            puzzles |= dict.fromkeys(positions)
            solutions = solver.solve([block.record.start for block in positions], cores)
            with console.progress_bar(len(positions)) as advance, closing(solutions):
                for block, (plies, remark) in zip(positions, solutions, strict=True):
                    where = block.record.where._replace(excerpt="")
                    if not plies:
                        problems.notice(where, f"position {numbers[block]} has no unique solution: {remark}")
                    else:
                        puzzles[block] = replace(block.record, plies=plies)
                        if remark:
                            problems.notice(
                                where, f"position {numbers[block]}: {remark}", "several moves win from there"
                            )
                    advance(1)
        except Mistake as mistake:
            puzzles = dict.fromkeys(positions) | puzzles
            problems.append(mistake.at(where).problem)
    return puzzles


def _review(
    game: Game, effort: Effort, cores: int, blocks: list[Block], problems: Problems, advance: console.Advance
) -> dict[Block, tuple[Reviewer, Review]]:
    reviews, block = {}, blocks[0]
    try:
        reviewer = game.reviewer(effort)
        with closing(_reviews(reviewer, [block.record for block in blocks], problems, advance, cores)) as found:
            for block in blocks:
                reviews[block] = reviewer, next(found)
    except Mistake as mistake:
        problems.append(mistake.at(block.record.where._replace(excerpt="")).problem)
    except Exception as error:
        problems.append(our_fault(error, block.record.where))
    return reviews


def _reviews(
    reviewer: Reviewer, records: list[Record], problems: Problems, advance: console.Advance, cores: int
) -> Generator[Review, None, None]:
    if isinstance(reviewer, ParallelReviewer):
        return reviewer.review_all(records, problems, advance, cores)
    return (reviewer.review(record, problems, advance) for record in records)


def _engines(file: Path, problems: Problems) -> dict[str, str]:
    """From the settings of the site that the command is run in, or else of the one that holds the file."""
    for folder in (Path.cwd(), *(parent.parent for parent in file.absolute().parents if parent.name == "content")):
        if any((folder / name).is_file() for name in FILES):
            with problems.caught():
                return dict(load_settings(folder, problems).engines)
    return {}
