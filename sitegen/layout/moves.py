"""Plies as they are printed."""

from __future__ import annotations

from collections.abc import Sequence

from sitegen.blocks.block import Block
from sitegen.games.protocol import Span
from sitegen.games.record import Ply
from sitegen.layout.nodes import MoveListNode, MoveNode, Sign


def text_of(spans: Sequence[Span]) -> str:
    return "".join([span.text for span in spans])


def move_node(block: Block, ply: Ply, *, in_full: bool = False, number: str = "", anchor: str = "") -> MoveNode:
    caption = block.presenter.caption(ply)
    spans = caption if in_full else block.presenter.label(ply)
    return MoveNode(tuple(spans), text_of(caption), number, _signs(block, ply), anchor)


def _signs(block: Block, ply: Ply) -> tuple[Sign, ...]:
    if not ply.glyphs:
        return ()
    signs = [Sign(glyph.sign, block.words(glyph.meaning)) for glyph in ply.glyphs]
    signs.sort(key=lambda sign: not sign.judges_the_move)
    return tuple(signs)


def flagged(move: MoveNode, block: Block, ply: Ply) -> MoveNode:
    if ply.illegal:
        return move._replace(flag=block.words("illegal_play"))
    return move


def number_in_prose(block: Block, ply: Ply, opening: bool = True) -> str:
    """Empty in a game whose moves are cited without their numbers."""
    if block.game.numbers_moves:
        return block.presenter.number(ply, opening)
    return ""


def move_list(block: Block) -> MoveListNode:
    moves = [
        move_node(block, ply, number=number_in_prose(block, ply, index == 0), anchor=block.anchor(ply))
        for index, ply in enumerate(block.record.plies)
    ]
    return MoveListNode(tuple(moves), block.game.separator)


def frame_caption(block: Block, ply: Ply) -> tuple[Span, ...]:
    tail = ""
    for index, sign in enumerate(_signs(block, ply)):
        tail += sign.text if index == 0 and sign.judges_the_move else f"\xa0{sign.text}"
    # The graph has no place for a variation's evaluations, and is not drawn for only one or two.
    tail += "".join(f" · {detail}" for detail in (ply.evaluation, ply.clock) if detail)
    number = block.presenter.number(ply, True)
    return (Span(f"{number} ".lstrip()), *block.presenter.caption(ply), Span(tail))
