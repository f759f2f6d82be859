"""Lines in the page's own text, outside any note: where each starts, and the boards that show them."""

from __future__ import annotations

from collections.abc import Sequence

from sitegen.blocks.block import Block
from sitegen.blocks.fence import GAME, QUIZ
from sitegen.blocks.prose import opening_turn
from sitegen.games.record import Ply, Position
from sitegen.layout import views
from sitegen.layout.alternatives import AddedLine, Branch, add_line
from sitegen.layout.boards import BlockBoards, ReplayBoard
from sitegen.layout.names import PageNames


def start_in_text(block: Block, role: str, moves: str, named: Ply | None) -> Position:
    """`named` is the move that the author named, if any. Raises Mistake where there can be no threat."""
    if named:
        position = named.before if role == "alt" else named.after
    elif (numbered := _at_number(block, role, moves)) is not None:
        position = numbered
    elif role == "alt" and block.kind == QUIZ:
        position = views.question_view(block).position
    elif role == "alt" and block.kind != GAME:
        position = views.diagram_view(block).position
    else:
        position = block.record.end
    return block.game.pass_turn(position) if role == "threat" else position


def _at_number(block: Block, role: str, moves: str) -> Position | None:
    """The place in the main line that the first move's number points to."""
    turn = opening_turn(moves) if block.game.numbers_moves else None
    if turn is None:
        return None
    wanted = turn.previous() if role == "threat" else turn  # a threat skips the other side's move
    return next((ply.before for ply in block.record.plies if (ply.number, ply.side) == wanted), None)


def line_board(block: Block, boards: BlockBoards, name: str) -> ReplayBoard:
    """Frames for the board that comes to the reader. No block's id can be mistaken for its own."""
    return ReplayBoard(f"{block.id}:{name}", tuple(boards.frames.values()), main_frames=0, lines_of=block.id)


class TextLines:
    """Gathers them as the host meets them, since only it knows what is running text."""

    def __init__(self, names: PageNames) -> None:
        self._names = names
        self._boards: dict[Block, BlockBoards] = {}

    def add(self, block: Block, plies: Sequence[Ply]) -> AddedLine:
        boards = self._boards.setdefault(block, BlockBoards(block, self._names))
        added = add_line(block, boards, plies, Branch(plies[0].before, f"{block.id}-text-{plies[0].anchor}"))
        self._names.claim_anchors(block, added.new)
        return added

    def replays(self) -> list[ReplayBoard]:
        return [line_board(block, boards, "text") for block, boards in self._boards.items()]
