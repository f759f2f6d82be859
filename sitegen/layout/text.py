"""A block's text: lines of moves with their boards, notes, tables and variations.

Games, diagrams and quizzes all set their remarks here, so that none of them can leave a kind out.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import assert_never

from sitegen.blocks.block import Block
from sitegen.games.record import Note, Ply, Remark, Table, Variation
from sitegen.layout import views
from sitegen.layout.alternatives import add_alternatives
from sitegen.layout.boards import BlockBoards
from sitegen.layout.comment_moves import linked_comment, linked_note
from sitegen.layout.moves import flagged, move_node
from sitegen.layout.nodes import (
    BoardNode,
    MoveNode,
    MovePair,
    MoveTableNode,
    Node,
    NoteContext,
    NoteNode,
    Picture,
    Prose,
    RunNode,
    VariationNode,
)
from sitegen.layout.tables import table_node
from sitegen.source import Source


class BlockText:
    """Text whose moves are links to frames. Their anchors begin with `prefix`."""

    def __init__(self, block: Block, boards: BlockBoards, prefix: str) -> None:
        self.block, self.boards, self.words, self._prefix = block, boards, block.words, prefix
        self._choices: Counter[str] = Counter()

    def anchor(self, ply: Ply) -> str:
        return f"{self._prefix}-{ply.anchor}"

    def context(self, ply: Ply) -> NoteContext:
        anchor = self.anchor(ply)
        return NoteContext(self.block.id, ply.before, anchor, self.boards.frames[anchor].previous, ply, anchor)

    def add_frames(self, plies: Sequence[Ply], previous: str) -> None:
        self.boards.add_line([self.anchor(ply) for ply in plies], plies, previous)

    def linked(self, move: MoveNode, ply: Ply, has_board: bool) -> MoveNode:
        return move._replace(anchor=self.anchor(ply), is_target=not has_board)

    def pictures(self, ply: Ply) -> tuple[Picture, ...]:
        anchor = self.anchor(ply)
        if anchor in self.boards.frames and self.block.show != "both":
            return self.boards.show_frame(anchor)
        return self.boards.show(views.ply_views(self.block, ply, anchor))

    def board(self, ply: Ply) -> BoardNode:
        block, lead, tail = self.block, "", ""
        if block.show == "after":
            lead, _, tail = self.words("after_move").partition("{move}")
        move = move_node(block, ply, in_full=True, number=block.presenter.number(ply, True))
        return BoardNode(self.pictures(ply), self.anchor(ply), lead, move, tail)

    def has_board(self, ply: Ply, is_main_line: bool) -> bool:
        if is_main_line:
            return views.main_line_has_board(self.block, ply)
        return views.asks_for_board(self.block, ply)

    def line(self, plies: Sequence[Ply], is_main_line: bool, lead: tuple[str, ...] = ()) -> Iterator[Node]:
        """Runs of moves, broken wherever there is something to show or say. `lead` opens the first run."""
        block = self.block
        as_table = is_main_line and block.layout == "table"
        run: list[tuple[Ply, MoveNode]] = []
        opening = True
        for ply in plies:
            has_board, remarks = self.has_board(ply, is_main_line), ply.remarks
            number = "" if as_table else block.presenter.number(ply, opening)
            move = flagged(move_node(block, ply, number=number), block, ply)
            if not is_main_line:
                # Inside a variation a short comment runs on with the moves, as in a book.
                asides = _leading_asides(remarks)
                move, remarks = move._replace(asides=self._comments(asides, self.context(ply))), remarks[len(asides) :]
            run.append((ply, self.linked(move, ply, has_board)))
            reference = self.cross_reference(ply)
            opening = has_board or bool(ply.remarks or reference)
            if remarks or has_board or reference or ply is plies[-1]:
                if as_table:
                    yield self._move_table(run)
                else:
                    yield RunNode(tuple(move for _, move in run), is_main_line, lead)
                run, lead = [], ()
            if has_board:
                yield self.board(ply)
            if reference:
                yield reference
            if remarks:
                yield from self.remarks(remarks, self.context(ply))

    def cross_reference(self, ply: Ply) -> Node | None:
        """What sends the reader from this move to another part of the text. Only a tree has any."""
        return None

    def _move_table(self, run: Sequence[tuple[Ply, MoveNode]]) -> MoveTableNode:
        rows: list[MovePair] = []
        for ply, move in run:
            timed = move._replace(clock=ply.clock)
            if ply.side == 0:
                rows.append(MovePair(self.block.presenter.number(ply, True), timed, None))
            elif rows and rows[-1].second is None:
                rows[-1] = rows[-1]._replace(second=timed)
            else:
                rows.append(MovePair(self.block.presenter.number(ply, True), None, timed))
        return MoveTableNode(tuple(rows))

    def remarks(self, remarks: Sequence[Remark], context: NoteContext) -> Iterator[Node]:
        for remark in remarks:
            if isinstance(remark, Note):
                yield self._note(remark, context)
            elif isinstance(remark, Table):
                yield from self.table(remark, context)
            elif isinstance(remark, Variation):
                yield self.variation(remark, context)
            else:
                assert_never(remark)

    def _note(self, note: Note, context: NoteContext) -> NoteNode:
        if note.markdown:
            return NoteNode(self._prose(note.markdown, context, inline=False))
        return NoteNode(None, self._comments(note.text.split("\n\n"), context))

    def _comments(self, texts: Sequence[str], context: NoteContext) -> tuple[str, ...]:
        return tuple(linked_comment(self.block, self.boards, text, context) for text in texts)

    def _prose(self, source: Source, context: NoteContext, inline: bool) -> Prose:
        anchors = add_alternatives(self.block, self.boards, source, context)
        source, linked = linked_note(self.block, self.boards, source, context)
        return Prose(source, context, inline, anchors + linked)

    def keyed_prose(self, key: str) -> Prose | None:
        """A caption or a question, which is a line of Markdown."""
        block = self.block
        if key not in block.options:
            return None
        text, where = block.options[key]
        source = Source(text, where.file, where.line, (where.excerpt[: max(where.column - 1, 0)],))
        follows = block.id if block.id in self.boards.frames else ""
        return self._prose(source, NoteContext(block.id, block.record.end, block.id, follows), inline=True)

    def variation(self, variation: Variation, context: NoteContext) -> Node:
        self.add_frames(variation.plies, context.follows)
        context = context._replace(noted=None, noted_frame="")  # its opening words are not about the move replaced
        lead = _leading_asides(variation.intro)
        if variation.plies and len(lead) == len(variation.intro):
            return VariationNode(tuple(self.line(variation.plies, False, self._comments(lead, context))))
        return VariationNode((*self.remarks(variation.intro, context), *self.line(variation.plies, False)))

    def table(self, table: Table, context: NoteContext) -> Iterator[Node]:
        moves = [row.ply and self.candidate(row.ply, rank, context) for rank, row in enumerate(table.rows, 1)]
        yield table_node(table, moves, self.words)
        self._choices[context.anchor] += max((rank for rank, move in enumerate(moves, 1) if move), default=0)

    def choice_anchor(self, rank: int, context: NoteContext) -> str:
        """A second table about the same move numbers on from the first."""
        return f"{context.anchor}-choice{self._choices[context.anchor] + rank}"

    def candidate(self, ply: Ply, rank: int, context: NoteContext) -> MoveNode:
        anchor = self.choice_anchor(rank, context)
        self.boards.add_line([anchor], [ply], context.follows)
        return move_node(self.block, ply, in_full=True, anchor=anchor)._replace(is_target=True)


def _leading_asides(remarks: Sequence[Remark]) -> tuple[str, ...]:
    asides = []
    for remark in remarks:
        if not isinstance(remark, Note) or remark.markdown or "\n" in remark.text:
            break
        asides.append(remark.text)
    return tuple(asides)
