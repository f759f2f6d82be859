"""Has each game's engine look over moves whose notation may have been misread. Only notices come of it."""

from __future__ import annotations

from collections.abc import Iterable

from sitegen.blocks.block import Block
from sitegen.games.engine_memory import EngineMemory
from sitegen.problems import Location, Mistake, Problems, our_fault

# The same place for every page, so that a site hears of a failure once.
_THE_ENGINE = Location("second opinion")


def add_second_opinions(blocks: Iterable[Block], memory: EngineMemory, problems: Problems) -> None:
    for block in blocks:
        # A quiz's wrong answers are bad on purpose.
        records = [block.record, *(answer.record for answer in block.answers if answer.right)]
        try:
            for record in records:
                if doubt := block.game.second_opinion(record, memory):
                    problems.notice(doubt.where, doubt.message, doubt.hint)
                    break
        except Mistake as mistake:
            memory.engine_failed = True
            problems.notice(_THE_ENGINE, mistake.message, f"the pages are the same without it\n{mistake.hint}")
        except Exception as error:
            problems.append(our_fault(error, block.where, "notice"))
