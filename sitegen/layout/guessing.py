"""What a reader needs to guess a game's moves on its replay board.

Only the written moves are prepared. Working out every legal one, as a quiz does, would cost more than the whole page.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sitegen.blocks.block import Block
from sitegen.drawing.scene import Placed, Scene, Sprite
from sitegen.games.protocol import View
from sitegen.games.record import Ply, all_plies
from sitegen.layout.branches import is_tree
from sitegen.layout.move_input import Spot
from sitegen.words import Words

_POOR_SIGNS = ("?", "??")


class GuessedMove(NamedTuple):
    """The board that asks for the move is a frame's picture, less `removed` and with `added`.

    That frame is the move's own where boards show the position before a move, and otherwise the previous one.
    """

    side: int
    ways: Sequence[Sequence[tuple[str, str]]]  # none for a move that is not made with pieces, such as a double
    is_poor: bool
    removed: Sequence[Placed] = ()
    added: Sequence[Placed] = ()


class GuessingSide(NamedTuple):
    name: str
    spots: tuple[Spot, ...]
    pieces: Sequence[Sprite]


class Guessing(NamedTuple):
    moves: Mapping[str, GuessedMove]  # by anchor; a move that a note or a table only mentions has none
    sides: Mapping[int, GuessingSide]
    bottom_side: int
    stacks_pieces: bool
    shows_before: bool
    is_repertoire: bool


def guessing(block: Block, words: Words, scenes: Mapping[str, Scene], previous: Mapping[str, str]) -> Guessing | None:
    """`scenes` and `previous` describe the frames, by their anchors. None if there is no move to make on the board."""
    presenter, record, shows_before = block.presenter, block.record, block.show == "before"
    plies = {block.anchor(ply): ply for ply in all_plies(record.plies)}
    moves, sides = dict[str, GuessedMove](), dict[int, GuessingSide]()
    for anchor, ply in plies.items():
        if anchor not in scenes:
            continue
        move = GuessedMove(ply.side, presenter.gestures(ply), any(glyph.sign in _POOR_SIGNS for glyph in ply.glyphs))
        if move.ways and (shows_before or not _leaves_a_fair_question(plies.get(previous[anchor]), ply)):
            shown = scenes[anchor if shows_before else previous[anchor]].placed
            plain = presenter.scene(View(ply.before)).placed
            in_one_only = set(shown).symmetric_difference(plain)
            removed, added = ([item for item in items if item in in_one_only] for items in (shown, plain))
            move = move._replace(removed=removed, added=added)
        moves[anchor] = move
        if move.ways and ply.side not in sides:
            spots = tuple(Spot(name, words(name), box) for name, box in presenter.spots(ply.before).items())
            sides[ply.side] = GuessingSide(presenter.side_name(ply.side), spots, presenter.pieces(ply.side))
    if not sides or not all(side.spots for side in sides.values()):
        return None
    is_repertoire = is_tree(block) or not (record.result or record.outcome or all(record.players))
    return Guessing(moves, sides, presenter.bottom_side(), presenter.stacks_pieces, shows_before, is_repertoire)


def _leaves_a_fair_question(last: Ply | None, ply: Ply) -> bool:
    """Whether the board after `last` lacks nothing, such as dice, and has no arrow to give `ply` away."""
    return last is not None and not last.marks and last.after == ply.before
