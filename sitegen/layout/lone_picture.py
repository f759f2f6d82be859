"""A picture that stands on no page: the lines of text that it carries, and the steps of its animation."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from sitegen import limits
from sitegen.blocks.block import Block
from sitegen.drawing.captions import Line, captioned, undrawable
from sitegen.drawing.palettes import choose_palette
from sitegen.drawing.scene import Scene
from sitegen.games.protocol import View
from sitegen.layout.views import diagram_view, end_view, ply_views, start_view
from sitegen.problems import AuthorError, Location, Problems, listed, quoted

_SECONDS_FOR_A_MOVE = 1.0
_SECONDS_FOR_ARROWS = 2.0  # a move that is yet to be played takes longer to read
_PAUSE_AT_END = 3.0
_JUDGEMENTS = range(1, 7)  # the codes of ! to ?!, which follow a move with no space


class Step(NamedTuple):
    view: View
    seconds: float


def steps(block: Block, pace: float | None) -> list[Step]:
    """The main line from its start to its end. `pace` is the seconds for each board."""
    found = []
    for view in _views(block):
        usual = _SECONDS_FOR_ARROWS if view.ply and not view.played else _SECONDS_FOR_A_MOVE
        found.append(Step(view, pace or usual))
    found[-1] = found[-1]._replace(seconds=found[-1].seconds + _PAUSE_AT_END)
    return found


def _views(block: Block) -> list[View]:
    """As in a still picture, the `arrows` and `highlight` keys belong to the last board."""
    record = block.record
    if not record.plies:
        return [diagram_view(block)]
    views = [start_view(block)._replace(marks=record.marks)] if block.show == "after" or record.marks else []
    views += [view for ply in record.plies for view in ply_views(block, ply, block.id).values()]
    if end := end_view(block):
        views.append(end)
    return [*views[:-1], views[-1]._replace(marks=(*views[-1].marks, *block.marks))]


class LonePicture:
    """Draws a block's boards with its caption, and if asked its players and each board's move."""

    def __init__(self, block: Block, with_players: bool, with_moves: bool) -> None:
        self._block, self._with_moves = block, with_moves
        self._caption = block.options.text("caption")
        self._names = block.record.players if with_players or block.options.text("players") else ("", "")
        self._lacks_players = with_players and not any(self._names)

    def check(self, problems: Problems) -> None:
        """Reports text that cannot be drawn. Raises AuthorError for too much of it."""
        where = Location("<picture>")
        if self._lacks_players:
            problems.notice(where, "the game does not name its players", 'name them with --set "players=Ann, Bob"')
        for key, text in (("caption", self._caption), *(("players", name) for name in self._names)):
            if len(text) > limits.PICTURE_TEXT:
                message = f"{quoted(text)} is too long for a picture: the most is {limits.PICTURE_TEXT} characters"
                raise AuthorError(where, message, f"give a shorter text with --set {key}=…")
            if missing := undrawable(text):
                letters = listed(f"{char} (U+{ord(char):04X})" for char in missing)
                hint = f"a picture has Latin, Greek and Cyrillic letters; respell it with --set {key}=…"
                problems.warn(where, f"cannot draw {letters} in {quoted(text)}, so ? is drawn instead", hint)

    def scene(self, view: View) -> Scene:
        block = self._block
        board, bottom = block.presenter.scene(view), block.presenter.bottom_side()
        above, below = list(self._player(1 - bottom)), list(self._player(bottom))
        if self._with_moves:
            below.append(Line(self._move(view), shrinks=True))
        if self._caption:
            below.append(Line(self._caption))
        if not above and not below:
            return board
        return captioned(board, choose_palette(block.options, block.game.colors), above, below)

    def description(self, view: View) -> str:
        """The text too, since outlines cannot be read aloud."""
        names = " – ".join(filter(None, self._names))
        return "\n".join(filter(None, (names, self._caption, self._block.presenter.describe(view))))

    def _player(self, side: int) -> Iterator[Line]:
        if self._names[side]:
            yield Line(self._names[side], aside=self._block.presenter.side_name(side))

    def _move(self, view: View) -> str:
        if not (ply := view.ply):
            return ""
        presenter = self._block.presenter
        move = "".join(span.text for span in presenter.caption(ply))
        signs = "".join(glyph.sign if glyph.code in _JUDGEMENTS else f" {glyph.sign}" for glyph in ply.glyphs)
        return f"{presenter.number(ply, True)} {move}{signs}"
