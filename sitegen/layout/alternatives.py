"""The moves that a note names with `{alt}`: their frames, and the anchors that lead to them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import count

from sitegen.blocks.block import Block
from sitegen.blocks.prose import CODE_SPAN
from sitegen.blocks.reading import read_line
from sitegen.games.record import Ply
from sitegen.layout.boards import BlockBoards
from sitegen.layout.nodes import NoteContext
from sitegen.problems import AuthorError, Problems
from sitegen.source import Source, slugify

# The second form is reStructuredText's. Other code spans are matched so that their insides are passed over.
_ALTERNATIVE = re.compile(rf"(?:\{{alt\}}|:alt:)`(?P<moves>[^`]{{1,2000}})`|{CODE_SPAN}")


def add_alternatives(block: Block, boards: BlockBoards, note: Source, context: NoteContext) -> tuple[str, ...]:
    """Give each alternative in the note its frames, and return the anchors that are new."""
    if not context.follows or "alt" not in note.text:
        return ()
    new = []
    for plies in _lines_in(block, note, context):
        previous = context.follows
        for anchor, ply in zip(alternative_anchors(plies, context, boards.alternatives), plies, strict=True):
            if anchor not in boards.alternatives:
                boards.alternatives[anchor] = ply
                boards.add_line([anchor], [ply], previous)
                new.append(anchor)
            previous = anchor
    return tuple(new)


def _lines_in(block: Block, note: Source, context: NoteContext) -> Iterator[tuple[Ply, ...]]:
    """Faults are left for when the host meets the reference, since only it knows what is one."""
    for match in _ALTERNATIVE.finditer(note.text):
        if not match["moves"]:
            continue
        moves = Source(re.sub(r"\n[ \t>]*", " ", match["moves"]))
        try:
            record = read_line(block, moves, context.position, Problems())
        except AuthorError:
            continue
        if record:
            yield record.plies


def alternative_anchors(plies: Sequence[Ply], context: NoteContext, taken: Mapping[str, Ply]) -> list[str]:
    """Each is the one before it and the move. Moves that spell alike, as bxc3 and Bxc3 do, get a number."""
    anchors, stem = [], f"{context.anchor}-alt"
    for ply in plies:
        anchor = plain = f"{stem}-{slugify(ply.move) or 'none'}"
        numbers = count(2)
        while anchor in taken and (taken[anchor].before, taken[anchor].after) != (ply.before, ply.after):
            anchor = f"{plain}_{next(numbers)}"
        anchors.append(anchor)
        stem = anchor
    return anchors
