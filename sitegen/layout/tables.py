"""Tables of analysis, and a match's score sheet."""

from __future__ import annotations

import re
from collections.abc import Sequence

from sitegen.blocks.block import Block
from sitegen.games.record import Cell, Number, Percentage, Table, Wording
from sitegen.layout.nodes import CellNode, Footnote, MoveNode, RowNode, TableNode
from sitegen.words import Words


def table_node(table: Table, moves: Sequence[MoveNode | None], words: Words) -> TableNode:
    """`moves` has an entry for each row."""
    columns = tuple(words(name) for name in table.columns)
    badge = words("best")
    if any(moves):
        columns, badge = (words("play"), *columns), words("played")
    rows = [
        RowNode(tuple(cell_node(cell, words) for cell in row.cells), rank, move, badge if row.chosen else "")
        for rank, (row, move) in enumerate(zip(table.rows, moves, strict=True), 1)
    ]
    footnotes = tuple(Footnote(words(name), cell_node(value, words)) for name, value in table.footnotes)
    return TableNode(words(table.title), columns, tuple(rows), footnotes, table.folded)


def cell_node(cell: Cell, words: Words) -> CellNode:
    if isinstance(cell, Wording):
        return CellNode(words(cell.key))
    if isinstance(cell, Number):
        return CellNode(re.sub(r"^-(?=\d)", "−", cell.text))
    if isinstance(cell, Percentage):
        return CellNode(f"{cell.whole}%", " ".join(f"{name}\xa0{share}" for name, share in cell.parts))
    return CellNode(cell)


def score_table(blocks: Sequence[Block], words: Words) -> TableNode:
    """A match's games, each linked, with the score after it."""
    columns = (words("game"), blocks[0].player(0), blocks[0].player(1), words("result"))
    return TableNode(words("score_sheet"), columns, tuple(_score_row(block, words) for block in blocks))


def _score_row(block: Block, words: Words) -> RowNode:
    standing, outcome = block.record.standing, block.record.outcome
    assert standing, "only a match has a score sheet"
    cells = [CellNode(words("game_number", number=standing.number), anchor=block.id)]
    for side, score in enumerate(standing.score):
        if outcome and outcome.winner == side and outcome.points:
            cells.append(CellNode(str(score + outcome.points), f"+{outcome.points}", strong=True))
        else:
            cells.append(CellNode(str(score)))
    remarks = (words(outcome.how) if outcome else words("unfinished"), words(standing.remark))
    cells.append(CellNode(", ".join(filter(None, remarks))))
    return RowNode(tuple(cells))
