"""Blocks as plain data, which is what `convert --to json` prints."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from sitegen.blocks.block import Answer, Block
from sitegen.games.record import Cell, Note, Number, Percentage, Ply, Position, Record, Remark, Row, Table, Wording


def position_id(block: Block, position: Position) -> str:
    return next(iter(block.game.identify(position).values()))


def block_data(block: Block) -> dict[str, Any]:
    record = block.record
    data = {
        "game": record.game,
        "id": block.id,
        "kind": block.kind,
        "players": list(record.players),
        "tags": tags_data(record),
        "result": record.result or None,
        "start": position_id(block, record.start),
        "end": position_id(block, record.end),
        "complete": record.stopped is None,
        "notes": _notes((*record.intro, *record.closing)),
        "analysis": _tables((*record.intro, *record.closing)),
        "plies": [_ply(block, ply) for ply in record.plies],
    }
    answers = [_answer(block, answer) for answer in block.answers]
    return data | ({"answers": answers} if answers else {})


def _answer(block: Block, answer: Answer) -> dict[str, object]:
    data: dict[str, object] = {"right": answer.right, "plies": [_ply(block, ply) for ply in answer.plies]}
    return data | ({"name": answer.name.label} if answer.name else {})


def _notes(remarks: Iterable[Remark]) -> list[str]:
    return [remark.text for remark in remarks if isinstance(remark, Note)]


def tags_data(record: Record) -> dict[str, str]:
    tags = dict(record.tags)
    if record.conditions and "Conditions" not in tags:
        return {"Conditions": record.conditions.key} | tags
    return tags


def _tables(remarks: Iterable[Remark]) -> list[dict[str, Any]]:
    return [_table(remark) for remark in remarks if isinstance(remark, Table)]


def _table(table: Table) -> dict[str, Any]:
    footnotes = {name: cell_data(cell) for name, cell in table.footnotes}
    return {"rows": [_row(table, row) for row in table.rows], **footnotes}


def _row(table: Table, row: Row) -> dict[str, str]:
    cells = {column: cell_data(cell) for column, cell in zip(table.columns, row.cells, strict=True)}
    if row.ply:
        return {"move": row.ply.move, **cells}
    return cells


def cell_data(cell: Cell) -> str:
    """The same in every language: wording is its key, and a percentage with parts is its figures in a row."""
    match cell:
        case Wording(key):
            return key
        case Number(text):
            return text
        case Percentage(whole, parts):
            if not parts:
                return f"{whole}%"
            return " ".join([whole, *(share for _, share in parts)])
        case _:
            return cell


def _ply(block: Block, ply: Ply, notes_before: Iterable[Note] = ()) -> dict[str, Any]:
    data = {
        "anchor": block.anchor(ply),
        "move": ply.move,
        **block.game.details(ply),
        "position": position_id(block, ply.after),
        "side": ply.side,
        "notes": _notes(ply.remarks),
        "variations": [
            [_ply(block, other, () if index else line.intro) for index, other in enumerate(line.plies)]
            for line in ply.variations
        ],
    }
    occasional = {
        "notes_before": _notes(notes_before),
        "signs": [glyph.sign for glyph in ply.glyphs],
        "evaluation": ply.evaluation,
        "clock": ply.clock,
        "illegal": ply.illegal,
        "analysis": _tables(ply.remarks),
    }
    return data | {key: value for key, value in occasional.items() if value}
