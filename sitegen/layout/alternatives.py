"""The lines that a note names with `{alt}`, `{line}` and `{threat}`: their frames, and the anchors of those."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from itertools import count
from typing import NamedTuple

from sitegen.blocks.answers import read_line
from sitegen.blocks.block import Block
from sitegen.blocks.fence import DIAGRAM
from sitegen.blocks.prose import CODE_SPAN
from sitegen.games.protocol import View
from sitegen.games.record import Ply, Position
from sitegen.layout.boards import BlockBoards
from sitegen.layout.nodes import NoteContext
from sitegen.problems import AuthorError, Mistake, Problems
from sitegen.source import Source, slugify

# The second form is reStructuredText's. Other code spans are matched so that their insides are passed over.
_LINE = re.compile(rf"[{{:](?P<role>alt|line|threat)[}}:]`(?P<moves>[^`]{{1,2000}})`|{CODE_SPAN}")


class Branch(NamedTuple):
    """Where a line starts. Its anchors begin with `stem`."""

    position: Position
    stem: str
    follows: str = ""  # the frame before its first move; empty if that position has none yet


def branch_of(block: Block, role: str, context: NoteContext) -> Branch:
    """Raises Mistake where there can be no threat."""
    stem = f"{context.anchor}-{role}"
    if role == "alt":
        return Branch(context.position, stem, context.follows)
    position, follows = context.position, context.follows
    if context.noted:
        position, follows = context.noted.after, context.noted_frame
    return Branch(block.game.pass_turn(position) if role == "threat" else position, stem, follows)


def has_own_boards(block: Block) -> bool:
    """Whether the block has no replay board, so that each line in its text starts from a frame of its own."""
    return block.kind == DIAGRAM or not (block.record.plies or block.answers)


def add_alternatives(block: Block, boards: BlockBoards, note: Source, context: NoteContext) -> tuple[str, ...]:
    """Give each line in the note its frames, and return the anchors that are new.

    Faults are left for when the host meets the reference, since only it knows what is one.
    """
    new: list[str] = []
    for match in _LINE.finditer(note.text):
        if not match["moves"]:
            continue
        moves = Source(re.sub(r"\n[ \t>]*", " ", match["moves"]))
        try:
            branch = branch_of(block, match["role"], context)
            record = read_line(block, moves, branch.position, Problems())
        except (AuthorError, Mistake):
            continue
        if record and (branch.follows or has_own_boards(block)):
            new += add_line(block, boards, record.plies, branch).new
    return tuple(new)


class AddedLine(NamedTuple):
    anchors: list[str]
    new: list[str]  # those that no earlier line had


def add_line(block: Block, boards: BlockBoards, plies: Sequence[Ply], branch: Branch) -> AddedLine:
    added = AddedLine(alternative_anchors(plies, branch.stem, boards.alternatives), [])
    previous = branch.follows or f"{added.anchors[0]}--start"
    if previous not in boards.frames:
        label = block.words("start")
        boards.add_frame(previous, "", View(plies[0].before), label, label)
    for anchor, ply in zip(added.anchors, plies, strict=True):
        if anchor not in boards.alternatives:
            boards.alternatives[anchor] = ply
            boards.add_line([anchor], [ply], previous)
            added.new.append(anchor)
        previous = anchor
    return added


def alternative_anchors(plies: Sequence[Ply], stem: str, taken: Mapping[str, Ply]) -> list[str]:
    """Each is the one before it and the move. Moves that spell alike, as bxc3 and Bxc3 do, get a number."""
    anchors = []
    for ply in plies:
        anchor = plain = f"{stem}-{slugify(ply.move) or 'none'}"
        numbers = count(2)
        while anchor in taken and (taken[anchor].before, taken[anchor].after) != (ply.before, ply.after):
            anchor = f"{plain}_{next(numbers)}"
        anchors.append(anchor)
        stem = anchor
    return anchors
