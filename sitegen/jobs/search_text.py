"""What search is told of a page: its words, and the moves and notes of its games with their anchors."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from sitegen.content.pages import Page
from sitegen.jobs.facts import SearchNote, SearchText

if TYPE_CHECKING:
    from sitegen.blocks.block import Block
    from sitegen.games.record import Ply, Remark

_MARKUP = re.compile(r"\{[\w-]+\}(?=`)|(?<=\])\([^()\s]*\)|<[^<>]*>|[`*\[\]]")


def search_text(page: Page, text: str, blocks: Sequence[Block]) -> SearchText:
    notes = tuple(note for block in blocks for note in _notes(block))
    return SearchText(page.title, page.language, text, moves=_moves(blocks), notes=notes)


def _anchor(block: Block, ply: Ply) -> str:
    """The moves that lead to a diagram or a quiz have no anchors of their own."""
    from sitegen.blocks.fence import GAME

    return block.anchor(ply) if block.kind == GAME else block.id


def _moves(blocks: Sequence[Block]) -> str:
    """Each move where it is first played, or else where a variation first has it."""
    from sitegen.games.record import all_plies

    played = [(block, ply) for block in blocks for ply in block.record.plies]
    annotated = [(block, ply) for block, ply in played if ply.remarks]
    suggested = [(block, other) for block, ply in annotated for other in all_plies([ply])]
    places: dict[str, str] = {}
    for block, ply in played + suggested:
        for spelling in block.presenter.searched_as(ply):
            if spelling not in places:
                places[spelling] = f"{_anchor(block, ply)}\t{block.presenter.number(ply, True)}"
    return "\n".join(f"{spelling}\t{place}" for spelling, place in places.items())


def _notes(block: Block) -> Iterator[SearchNote]:
    from sitegen.games.record import all_plies

    if text := _text_of((*block.record.intro, *block.record.closing)):
        yield SearchNote(block.id, "", text)
    for ply in all_plies(block.record.plies):
        if ply.remarks and (text := _text_of(ply.remarks)):
            yield SearchNote(_anchor(block, ply), block.name(ply), text)


def _text_of(remarks: Iterable[Remark]) -> str:
    from sitegen.games.record import Note, Variation

    notes: list[Note] = []
    for remark in remarks:
        if isinstance(remark, Note):
            notes.append(remark)
        elif isinstance(remark, Variation):
            notes += remark.intro
    return " ".join(_MARKUP.sub("", note.text) if note.markdown else note.text for note in notes)
