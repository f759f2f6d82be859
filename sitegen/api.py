"""Reading games and drawing positions from Python. docs/api.md shows each name in use."""

from __future__ import annotations

import gc
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from sitegen import limits
from sitegen.blocks.block import Block
from sitegen.blocks.data import position_id, tags_data
from sitegen.blocks.standalone import read_blocks, read_diagram
from sitegen.drawing.svg import svg_file
from sitegen.games.game_files import read_game_file
from sitegen.games.protocol import View
from sitegen.games.record import Ply
from sitegen.layout.views import diagram_view
from sitegen.options import Options
from sitegen.problems import Problem, Problems, hand_over
from sitegen.render.assets import complete_files
from sitegen.source import Source, tidy


class Board:
    """One picture. Jupyter shows it as it is."""

    def __init__(self, block: Block, view: View) -> None:
        self._block, self._view = block, view

    @property
    def position(self) -> str:
        """The FEN or XGID."""
        return position_id(self._block, self._view.position)

    @property
    def description(self) -> str:
        return self._block.presenter.describe(self._view)

    def svg(self, width: int = 720) -> str:
        return svg_file(self._block.presenter.scene(self._view), _checked(width), self.description)

    def png(self, width: int = 720) -> bytes:
        from sitegen.drawing.png import png_file

        return png_file(self._block.presenter.scene(self._view), _checked(width))

    def _repr_svg_(self) -> str:
        return self.svg(400)

    def __repr__(self) -> str:
        return f"<Board {self.position}>"


def _checked(width: int) -> int:
    if width not in limits.PICTURE_WIDTHS:
        raise ValueError(f"width must be from {limits.PICTURE_WIDTHS[0]} to {limits.PICTURE_WIDTHS[-1]}")
    return width


@dataclass(frozen=True)
class Move:
    anchor: str
    move: str
    position: str  # after the move
    board: Board  # as a page would show the move
    notes: tuple[str, ...]
    variations: tuple[tuple[Move, ...], ...]
    details: Mapping[str, str | None]  # for backgammon, `roll` and `nactation`


@dataclass(frozen=True)
class GameRecord:
    game: str
    players: tuple[str, str]
    result: str
    tags: Mapping[str, str]
    start: Board
    end: Board
    plies: tuple[Move, ...]

    def _repr_svg_(self) -> str:
        return self.end._repr_svg_()


def _moves(block: Block, plies: Sequence[Ply]) -> tuple[Move, ...]:
    return tuple(
        Move(
            block.anchor(ply),
            ply.move,
            position_id(block, ply.after),
            Board(block, block.view(ply)),
            tuple(note.text for note in ply.notes),
            tuple(_moves(block, line.plies) for line in ply.variations),
            block.game.details(ply),
        )
        for ply in plies
    )


def _game_record(block: Block) -> GameRecord:
    record = block.record
    return GameRecord(
        game=block.game.name,
        players=record.players,
        result=record.result,
        tags=tags_data(record),
        start=Board(block, View(record.start)),
        end=Board(block, View(record.end)),
        plies=_moves(block, record.plies),
    )


@contextmanager
def _without_garbage_collection() -> Iterator[None]:
    """A large file makes millions of objects that all stay in use, and Python would search them again and again."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def read(
    source: str | os.PathLike[str],
    game: str | None = None,
    *,
    keys: Mapping[str, object] | None = None,
    problems: list[Problem] | None = None,
) -> list[GameRecord]:
    """The games in a string, which is read like a fence, or in the file at a Path.

    Each Problem is appended to `problems`; without that list an error raises AuthorError, and anything
    less becomes a Python warning.
    """
    found, records = Problems(), []
    with found.caught(), _without_garbage_collection():
        if isinstance(source, str):
            text = Source(tidy(source))
        else:
            text = read_game_file(Path(source), os.fspath(source), Options.of(keys or {}).get("encoding"))
            found += text.doubts
        records = [_game_record(block) for block in read_blocks(text, game, keys or {}, found)]
    hand_over(found, problems)
    return records


def diagram(position: str, game: str | None = None, *, keys: Mapping[str, object] | None = None) -> Board:
    """A picture of a FEN, an XGID, a GNU ID or the end of some moves. Raises AuthorError."""
    found = Problems()
    blocks = read_diagram(tidy(position).strip(), game, keys or {}, found)
    hand_over(found, None)
    return Board(blocks[0], diagram_view(blocks[0]))


def assets() -> dict[str, Path]:
    """The stylesheet and the script that pages with game blocks need, by file name."""
    return complete_files()
