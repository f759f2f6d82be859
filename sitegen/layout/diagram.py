"""A diagram: one position or one move, with its caption, IDs and analysis. A game with no moves is set as one."""

from __future__ import annotations

from sitegen.blocks.block import Block
from sitegen.blocks.fence import DIAGRAM
from sitegen.games.record import Ply
from sitegen.layout import views
from sitegen.layout.boards import BlockBoards, picture_of
from sitegen.layout.header import ending, header
from sitegen.layout.moves import flagged, move_node, number_in_prose
from sitegen.layout.nodes import Candidate, DiagramNode, DownloadNode, MoveNode, NoteContext, PositionId
from sitegen.layout.set_up import SetUpText


class _DiagramText(SetUpText):
    """With no replay board, each candidate play is drawn on a board of its own."""

    def __init__(self, block: Block, boards: BlockBoards) -> None:
        super().__init__(block, boards)
        self.gallery: list[Candidate] = []

    def candidate(self, ply: Ply, rank: int, context: NoteContext) -> MoveNode:
        move, anchor = super().candidate(ply, rank, context), self.choice_anchor(rank, context)
        self.boards.anchors.append(anchor)
        self.gallery.append(Candidate(anchor, rank, move, picture_of(self.block, self.block.view(ply, played=False))))
        return move._replace(anchor=anchor)


def lay_out_diagram(block: Block, boards: BlockBoards, download: DownloadNode | None) -> DiagramNode:
    text, shown = _DiagramText(block, boards), views.diagram_views(block)
    pictures, view = boards.show(shown), shown[block.id]
    move = None
    if view.ply:
        move = move_node(block, view.ply, in_full=True, number=number_in_prose(block, view.ply))
        move = flagged(move, block, view.ply)
    body = list(text.body(captioned=view.ply))
    # A diagram is about its position, whatever came of the game.
    if (block.record.stopped or block.kind != DIAGRAM) and (last_word := ending(block)):
        body.append(last_word)
    if download:
        body.append(download)
    return DiagramNode(
        id=block.id,
        header=header(block),
        pictures=pictures,
        label=block.words("figure", number=block.number) if block.kind == DIAGRAM else "",
        caption=text.keyed_prose("caption"),
        move=move,
        position_ids=tuple(PositionId(*item) for item in block.game.identify(view.position).items()),
        body=tuple(body),
        gallery=tuple(text.gallery),
    )
