"""Blocks as plain data, which is what `convert --to json` prints."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from sitegen.blocks.block import Block
from sitegen.games.record import Note, Ply, Position, Remark, Table


def position_id(block: Block, position: Position) -> str:
    return next(iter(block.game.identify(position).values()))


def block_data(block: Block) -> dict[str, Any]:
    record = block.record
    data = {
        "game": record.game,
        "id": block.id,
        "kind": block.kind,
        "players": list(record.players),
        "tags": dict(record.tags),
        "result": record.result or None,
        "start": position_id(block, record.start),
        "end": position_id(block, record.end),
        "complete": record.stopped is None,
        "notes": _notes((*record.intro, *record.closing)),
        "analysis": _tables(block, (*record.intro, *record.closing)),
        "plies": [_ply(block, ply) for ply in record.plies],
    }
    answers = [{"right": answer.right, "plies": [_ply(block, ply) for ply in answer.plies]} for answer in block.answers]
    return data | ({"answers": answers} if answers else {})


def _notes(remarks: Iterable[Remark]) -> list[str]:
    return [remark.text for remark in remarks if isinstance(remark, Note)]


def _tables(block: Block, remarks: Iterable[Remark]) -> list[dict[str, Any]]:
    return [
        {
            "rows": [
                ({"move": row.ply.move} if row.ply else {}) | dict(zip(table.columns, row.cells, strict=True))
                for row in table.rows
            ],
            **dict(table.footnotes),
        }
        for table in remarks
        if isinstance(table, Table)
    ]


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
        "analysis": _tables(block, ply.remarks),
    }
    return data | {key: value for key, value in occasional.items() if value}
