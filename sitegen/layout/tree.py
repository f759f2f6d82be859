"""A deep tree, set as an opening book: an index, labelled branches, folded side lines and transpositions."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from sitegen.blocks.block import Block
from sitegen.games.record import Ply, Variation, all_plies
from sitegen.layout.boards import BlockBoards
from sitegen.layout.branches import Branch, all_branches, size, trunk
from sitegen.layout.moves import move_node
from sitegen.layout.nodes import (
    BranchNode,
    FoldNode,
    ForkNode,
    LineEntry,
    LineIndexNode,
    MoveNode,
    Node,
    NoteContext,
    RunNode,
    TranspositionNode,
)
from sitegen.layout.text import BlockText
from sitegen.layout.transpositions import transpositions

# In plies. A side line is measured with the lines inside it.
_LONGEST_OPEN_LINE = 10
_SHOWN_OF_A_FOLD = 3
_SHOWN_IN_THE_INDEX = 4


class TreeText(BlockText):
    def __init__(self, block: Block, boards: BlockBoards) -> None:
        super().__init__(block, boards, block.id)
        self._trunk = trunk(block.record.plies)
        self._transpositions = transpositions(block.game, block.record.plies)
        self._main_line = {ply.anchor: ply for ply in block.record.plies}
        self._labels = {
            ply.anchor: branch.label for branch in all_branches(self._trunk) for ply in all_plies(branch.plies)
        }
        self._replaced = {
            variation.plies[0].anchor: ply
            for ply in all_plies(block.record.plies)
            for variation in ply.variations
            if variation.plies
        }
        self._index_anchor = f"{block.id}--lines"  # a move's anchor never has two hyphens running

    def index(self) -> LineIndexNode:
        self.boards.anchors.append(self._index_anchor)
        entries = tuple(map(self._index_entry, self._trunk.branches))
        return LineIndexNode(self._index_anchor, self.words("index_of_lines"), self._cited(self._trunk.plies), entries)

    def branches(self, close: Iterable[Node]) -> Iterator[Node]:
        """`close` is what follows the main line's last move."""
        yield from self.line(self._trunk.plies, is_main_line=True)
        yield from self._fork(self._trunk, self._trunk.plies, close)

    def _fork(self, branch: Branch, path: tuple[Ply, ...], close: Iterable[Node]) -> Iterator[Node]:
        """What follows a branch's own moves, which are the last of `path`."""
        if not branch.branches:
            yield from close
            return
        follows = self.anchor(path[-1]) if path else self.block.id
        for inner in branch.branches[1:]:
            self.add_frames(_whole_line(inner), follows)
        yield ForkNode(tuple(self._entry(inner, shown=1) for inner in branch.branches))
        for inner in branch.branches:
            yield self._branch(inner, path)
            yield from self._fork(inner, path + inner.plies, close if inner is branch.branches[0] else ())

    def _branch(self, branch: Branch, path: tuple[Ply, ...]) -> BranchNode:
        first = branch.plies[0]
        intro = tuple(self.remarks(branch.intro, self._context_before(first)))
        heading, *about_it = self.line([first], is_main_line=True)
        assert isinstance(heading, RunNode)
        body = (*intro, *about_it, *self.line(branch.plies[1:], is_main_line=True))
        return BranchNode(branch.label, heading.moves[0], self._cited(path), self._index_anchor, body)

    def _context_before(self, ply: Ply) -> NoteContext:
        """That of the move which a variation replaces, so that an `{alt}` before it has its anchor in any layout."""
        context = self.context(ply)._replace(noted=None, noted_frame="")
        return context._replace(anchor=self.block.anchor(self._replaced.get(ply.anchor, ply)))

    def _index_entry(self, branch: Branch) -> LineEntry:
        entry = self._entry(branch, _SHOWN_IN_THE_INDEX)
        return entry._replace(entries=tuple(map(self._index_entry, branch.branches)))

    def _entry(self, branch: Branch, shown: int) -> LineEntry:
        return LineEntry(branch.label, self.anchor(branch.plies[0]), self._cited(branch.plies[:shown]))

    def _cited(self, plies: Sequence[Ply]) -> tuple[MoveNode, ...]:
        """Moves that stand in full elsewhere."""
        number = self.block.presenter.number
        return tuple(move_node(self.block, ply, number=number(ply, ply is plies[0])) for ply in plies)

    def has_board(self, ply: Ply, is_main_line: bool) -> bool:
        """A labelled branch is set like the main line, but has only the boards that its author asked for."""
        return super().has_board(self._main_line.get(ply.anchor, ply), ply.anchor in self._main_line)

    def cross_reference(self, ply: Ply) -> Node | None:
        other = self._transpositions.get(ply.anchor)
        if other is None:
            return None
        lead, _, tail = self.words("transposes_to").partition("{move}")
        return TranspositionNode(lead, self._labels[other.anchor], self._cited([other])[0], self.anchor(other), tail)

    def variation(self, variation: Variation, context: NoteContext) -> Node:
        node, plies = super().variation(variation, context), variation.plies
        if size(plies) <= _LONGEST_OPEN_LINE:
            return node
        shown, hidden = plies[:_SHOWN_OF_A_FOLD], plies[_SHOWN_OF_A_FOLD:]
        verdict = tuple(sign for last in self._cited(hidden[-1:]) for sign in last.signs if not sign.judges_the_move)
        return FoldNode(self._cited(shown), verdict, (node,))


def _whole_line(branch: Branch) -> tuple[Ply, ...]:
    return branch.plies + (_whole_line(branch.branches[0]) if branch.branches else ())
