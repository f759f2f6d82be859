"""A quiz with a file and no answers: each game is a puzzle, and its main line the solution."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from sitegen.blocks.block import Answer, Block, PuzzlePlace
from sitegen.blocks.includes import NumberedRecord, within_range
from sitegen.games.record import Record
from sitegen.options import Options
from sitegen.problems import Problems, listed, quoted

_SLICE = re.compile(r"(.+), *(\d{1,6}) of (\d{1,6})")
_HOW_TO_SOLVE = "add the moves to the file, or let an engine find them: sitegen convert FILE --analyse --quiz"


def _set_up_plies(options: Options) -> int:
    return 1 if options.choice("solver", ("first", "second")) == "second" else 0


def has_solution(record: Record, options: Options) -> bool:
    return bool(record.plies) and len(within_range(record, options).plies) > _set_up_plies(options)


def games_with_solutions(games: Sequence[NumberedRecord], options: Options, problems: Problems) -> list[NumberedRecord]:
    """The others are reported in one message. Raises AuthorError if none is left."""
    kept, left_out = [], []
    for game in games:
        if game.record.stopped or has_solution(game.record, options):
            kept.append(game)
        else:
            left_out.append(str(game.number))
    file, hint = quoted(options.text("file")), _HOW_TO_SOLVE
    if _set_up_plies(options):
        hint = f"with solver: second, a solution begins at the second move; {hint}"
    if not kept and len(games) == 1:
        raise options.error("file", f"this quiz has no right answer, and {file} gives no solution", hint)
    if not kept:
        raise options.error("file", f"none of the {len(games)} games of {file} has a solution", hint)
    if left_out:
        message = f"left out for having no solution: {len(left_out)} of the {len(games)} games of {file}"
        problems.warn(options["file"].where, f"{message} ({listed(left_out)})", hint)
    return kept


def make_puzzles(blocks: Sequence[Block], options: Options) -> None:
    """Parts each block's record into the question and its one answer."""
    if options.choice("choices", ("hidden", "shown")) == "shown":
        hint = "remove this key, or end the range at a move that the file has analysed"
        raise options.error("choices", "a puzzle from a file has no list of answers to show", hint)
    blocks = [block for block in blocks if not block.record.stopped]
    name, first, total = _slice(options, len(blocks))
    set_up = _set_up_plies(options)
    for number, block in enumerate(blocks, first):
        whole = block.record
        solution = whole.plies[set_up:]
        block.record = replace(whole, plies=whole.plies[:set_up], pending=None, closing=(), outcome=None, result="")
        answer = Record(whole.game, solution[0].before, solution, pending=whole.pending, closing=whole.closing)
        block.answers.append(Answer(answer, right=True))
        block.puzzle = PuzzlePlace(blocks[0].id, name, number, total)


def _slice(options: Options, count: int) -> tuple[str, int, int]:
    """The set's name, the number of this fence's first puzzle, and the size of the whole set."""
    if not (match := _SLICE.fullmatch(options.text("set"))):
        return options.text("set"), 1, count
    first, total = int(match[2]), int(match[3])
    if first < 1 or first + count - 1 > total:
        message = f"{count} puzzles from number {first} do not fit in a set of {total}"
        raise options.error("set", message, "give the number of this fence's first puzzle, then the size of the set")
    return match[1], first, total
