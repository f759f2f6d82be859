"""Thins out the boards of a game from a file. A screen has room for one at every note, and paper does not."""

from __future__ import annotations

from collections.abc import Mapping

from sitegen.blocks.block import Block
from sitegen.games.record import Table
from sitegen.layout.nodes import BoardNode, GameNode, Node
from sitegen.layout.views import asks_for_board

_LEAST_GAP = 16  # plies between boards that nobody asked for


def with_fewer_boards(game: Node, blocks: Mapping[str, Block]) -> Node:
    """The last board stays, and so does one with arrows, analysis, an illegal play or the annotator's request."""
    if not isinstance(game, GameNode):
        return game
    block = blocks[game.id]
    shown = {node.anchor for node in game.body if isinstance(node, BoardNode)}
    spare, last_shown = set(), 0
    for count, ply in enumerate(block.record.plies[:-1], 1):
        if block.anchor(ply) not in shown:
            continue
        is_analysed = any(isinstance(remark, Table) for remark in ply.remarks)
        if count - last_shown >= _LEAST_GAP or is_analysed or ply.illegal or asks_for_board(block, ply):
            last_shown = count
        else:
            spare.add(block.anchor(ply))
    body = tuple(node for node in game.body if not (isinstance(node, BoardNode) and node.anchor in spare))
    return game._replace(body=body)
