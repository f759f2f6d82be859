"""Sets the steps that have no board and no note compactly, as the rows of a score sheet."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby

from sitegen.blocks.block import Block
from sitegen.blocks.rows import row_numbers
from sitegen.layout.nodes import StepNode, StepRow, StepRowsNode, TableNode


def compacted(block: Block, steps: Sequence[StepNode]) -> Iterator[StepNode | StepRowsNode]:
    """`steps` has one for each ply of the main line."""
    plies = block.record.plies
    row_of = row_numbers(plies)
    # Only a whole game of a match has the rows that its file has.
    has_own_rows = block.record.standing and not block.options.text("range")
    numbers_by_row = has_own_rows and block.boards != "all"
    is_first = True
    for is_bare, run in groupby(zip(plies, steps, strict=True), lambda pair: _is_bare(pair[1])):
        if not is_bare:
            for ply, step in run:
                yield step._replace(number=f"{row_of[ply.anchor]})") if numbers_by_row else step
            continue
        rows = []
        for row, pairs in groupby(run, lambda pair: row_of[pair[0].anchor]):
            by_side = {ply.side: step for ply, step in pairs}
            number = f"{row})" if has_own_rows else by_side[min(by_side)].number
            rows.append(StepRow(number, by_side.get(0), by_side.get(1)))
        yield StepRowsNode((block.player(0), block.player(1)), tuple(rows), is_first)
        is_first = False


def _is_bare(step: StepNode) -> bool:
    return not step.pictures and all(isinstance(node, TableNode) and node.folded for node in step.body)
