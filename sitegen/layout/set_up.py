"""The text of a diagram or a quiz, whose moves only lead to the position and are printed if they are annotated."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from sitegen.blocks.block import Block
from sitegen.games.protocol import View
from sitegen.games.record import Ply, Position
from sitegen.layout import views
from sitegen.layout.boards import BlockBoards
from sitegen.layout.moves import move_node
from sitegen.layout.nodes import BoardNode, MoveNode, Node, NoteContext
from sitegen.layout.text import BlockText


class SetUpText(BlockText):
    """Its moves have no frames, and link nowhere."""

    def __init__(self, block: Block, boards: BlockBoards) -> None:
        super().__init__(block, boards, block.id)

    def body(self, captioned: Ply | None) -> Iterator[Node]:
        """`captioned` is the last ply, if the block's own caption prints it."""
        block, record = self.block, self.block.record
        if record.plies and (record.marks or record.diagram) and block.boards != "none":
            pictures = self.boards.show({f"{block.id}-start": View(record.start, marks=record.marks)})
            yield BoardNode(pictures, lead=self.words("start"))
        yield from self.remarks(record.intro, self._context_at(record.start))
        if any(self._is_annotated(ply) for ply in record.plies if ply is not captioned):
            yield from self.line(record.plies, is_main_line=True)
        elif captioned:
            yield from self.remarks(captioned.remarks, self.context(captioned))
        yield from self.remarks(record.closing, self._context_at(record.end))

    def _is_annotated(self, ply: Ply) -> bool:
        return bool(ply.remarks or ply.glyphs or ply.illegal or self.has_board(ply, is_main_line=True))

    def has_board(self, ply: Ply, is_main_line: bool) -> bool:
        record = self.block.record
        if record.plies and ply is record.plies[-1] and record.pending is None:
            return False  # the block's own board shows it
        return views.asks_for_board(self.block, ply)

    def context(self, ply: Ply) -> NoteContext:
        return self._context_at(ply.before)._replace(noted=ply, noted_frame=self._context_at(ply.after).follows)

    def _context_at(self, position: Position) -> NoteContext:
        name = self.block.id
        return NoteContext(name, position, name, name if name in self.boards.frames else "")

    def add_frames(self, plies: Sequence[Ply], previous: str) -> None:
        pass

    def linked(self, move: MoveNode, ply: Ply, has_board: bool) -> MoveNode:
        return move

    def candidate(self, ply: Ply, rank: int, context: NoteContext) -> MoveNode:
        return move_node(self.block, ply, in_full=True)
