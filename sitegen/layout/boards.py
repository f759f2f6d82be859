"""The boards of one block: the pictures in its text, and the frames that its replay board steps through."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sitegen.blocks.block import Block
from sitegen.games.protocol import Span, View
from sitegen.games.record import Ply
from sitegen.layout.guessing import Guessing
from sitegen.layout.move_input import MoveInput
from sitegen.layout.moves import frame_caption, text_of
from sitegen.layout.names import PageNames
from sitegen.layout.nodes import Picture
from sitegen.layout.puzzle_turns import Puzzle


class Frame(NamedTuple):
    """One step of the replay board. The first frame to name another as `previous` is that one's next."""

    anchor: str
    previous: str
    label: str
    speech: str
    picture: Picture
    position_ids: Mapping[str, str]
    caption: tuple[Span, ...] = ()  # the label with its styles
    repeats: str = ""  # an earlier frame with the same move, as a table's row repeats the move played


class QuizMoves(NamedTuple):
    """How a quiz is answered on its board. `moves` expects the answers' first plies, then any other mates."""

    moves: MoveInput | None
    answer_frames: tuple[str, ...]  # for each answer, the anchor of the last move that the list shows
    undecided: tuple[int, ...]  # the answers whose first move begins both a right one and a wrong one


class ReplayBoard(NamedTuple):
    """The first `main_frames` frames are the main line."""

    block_id: str
    frames: tuple[Frame, ...]
    main_frames: int
    start: str = ""
    quiz: QuizMoves | None = None
    saved_as: str = ""  # what the name of a saved picture starts with
    puzzle: Puzzle | None = None
    guessing: Guessing | None = None
    lines_of: str = ""  # the block, if these frames are lines in prose and have no board in the page


def picture_of(block: Block, view: View, name: str = "") -> Picture:
    return Picture(block.presenter.scene(view), block.presenter.describe(view), name)


class BlockBoards:
    """Gathers them while the block is laid out."""

    def __init__(self, block: Block, names: PageNames) -> None:
        self._block, self._names = block, names
        self.anchors = [block.id]
        self.frames: dict[str, Frame] = {}
        self.shown: dict[str, Picture] = {}
        # The plies that notes name with {alt}, by their anchors.
        self.alternatives: dict[str, Ply] = {}
        # For each frame, the different moves that follow it, by their anchors.
        self._moves_from: dict[str, dict[str, Ply]] = {}

    def add_frame(
        self, anchor: str, previous: str, view: View, label: str, speech: str, caption: tuple[Span, ...] = ()
    ) -> None:
        picture = picture_of(self._block, view, anchor)
        position_ids = self._block.game.identify(view.position)
        self.anchors.append(anchor)
        self.frames[anchor] = Frame(anchor, previous, label, speech, picture, position_ids, caption)

    def add_line(self, anchors: Sequence[str], plies: Sequence[Ply], previous: str) -> None:
        block = self._block
        for anchor, ply in zip(anchors, plies, strict=True):
            caption = frame_caption(block, ply)
            self.add_frame(anchor, previous, block.view(ply), text_of(caption), block.presenter.announce(ply), caption)
            siblings = self._moves_from.setdefault(previous, {})
            if repeats := next((name for name, other in siblings.items() if other.after == ply.after), ""):
                self.frames[anchor] = self.frames[anchor]._replace(repeats=repeats)
            else:
                siblings[anchor] = ply
            previous = anchor

    def as_file(self, picture: Picture) -> Picture:
        """With a name that no other picture of the page has."""
        name = self._names.picture_file(self._block, picture.name)
        return picture if name == picture.name else picture._replace(name=name)

    def show_frame(self, anchor: str) -> tuple[Picture]:
        """The frame's picture, for the text."""
        self.shown[anchor] = self.as_file(self.frames[anchor].picture)
        return (self.shown[anchor],)

    def show(self, views: Mapping[str, View]) -> tuple[Picture, ...]:
        """Pictures for the text, given by the names of their files."""
        pictures = {name: self.as_file(picture_of(self._block, view, name)) for name, view in views.items()}
        self.shown.update(pictures)
        return tuple(pictures.values())
