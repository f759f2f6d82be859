"""Lays out a chess position as a Scene, with White at the bottom."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

import chess

from sitegen.drawing.palettes import Palette
from sitegen.drawing.scene import Box, Placed, Scene, Sprite
from sitegen.drawing.shapes import arrow, border, fill, lettering, rectangle
from sitegen.games.chess.board.pieces import SQUARE, PieceSet
from sitegen.games.chess.rules.position import Setup
from sitegen.games.record import Mark
from sitegen.problems import Mistake, quoted

MARGIN = 24
COORDINATE_SIZE = 21  # 11 pixels on a board 252 wide
SIZE = 8 * SQUARE + 2 * MARGIN
_HATCH_STEP = 8
_RANK_EDGES = tuple(MARGIN + rank * SQUARE for rank in range(9))


@lru_cache(maxsize=64)
def box(square: chess.Square) -> Box:
    return Box(MARGIN + square % 8 * SQUARE, MARGIN + (7 - square // 8) * SQUARE, SQUARE, SQUARE)


def _filled_squares(palette: Palette) -> str:
    dark = "".join(f"M{x} {y}h{SQUARE}v{SQUARE}h-{SQUARE}z" for x, y, _, _ in _dark_squares())
    return (
        rectangle(MARGIN - 2, MARGIN - 2, 8 * SQUARE + 4, 8 * SQUARE + 4, palette.frame)
        + rectangle(MARGIN, MARGIN, 8 * SQUARE, 8 * SQUARE, palette.light)
        + f'<path d="{dark}" fill="{palette.dark}"/>'
    )


def _hatched_squares(palette: Palette) -> str:
    lengths = range(_HATCH_STEP // 2, SQUARE, _HATCH_STEP)
    hatching = "".join(
        f"M{x} {y + length}l{length} -{length}M{x + SQUARE} {y + SQUARE - length}l-{length} {length}"
        for x, y, _, _ in _dark_squares()
        for length in lengths
    )
    return (
        rectangle(MARGIN, MARGIN, 8 * SQUARE, 8 * SQUARE, palette.light)
        + f'<path d="{hatching}" fill="none" stroke="{palette.ink}" stroke-width="1.1"/>'
        + border(MARGIN - 1, MARGIN - 1, 8 * SQUARE + 2, 8 * SQUARE + 2, palette.ink, 3)
    )


def _dark_squares() -> Iterable[Box]:
    return map(box, chess.SquareSet(chess.BB_DARK_SQUARES))


def _squares(palette: Palette, files: str, ranks: str) -> str:
    middles = [MARGIN + SQUARE * index + SQUARE // 2 for index in range(8)]
    return (
        rectangle(0, 0, SIZE, SIZE, palette.paper)
        + (_hatched_squares(palette) if palette.is_line_art else _filled_squares(palette))
        + "".join(
            lettering(file, x, SIZE - 12, COORDINATE_SIZE, palette.ink) for file, x in zip(files, middles, strict=True)
        )
        + "".join(lettering(rank, 11, y, COORDINATE_SIZE, palette.ink) for rank, y in zip(ranks, middles, strict=True))
    )


@lru_cache(maxsize=64)
def _background(palette: Palette) -> Sprite:
    from_black = Sprite(_squares(palette, "hgfedcba", "12345678"), SIZE, SIZE)
    return Sprite(_squares(palette, "abcdefgh", "87654321"), SIZE, SIZE, twin=from_black, seams=_RANK_EDGES)


@lru_cache(maxsize=16384)
def _pieces(piece: Sprite, squares: int) -> tuple[Placed, ...]:
    return tuple(Placed(piece, *box(square)[:2]) for square in chess.scan_forward(squares))


@lru_cache(maxsize=1024)
def _sprite(markup: str, width: int = SQUARE, height: int = SQUARE, turns: str = "xy") -> Sprite:
    return Sprite(markup, width, height, turns)


@lru_cache(maxsize=1024)
def _last_move(palette: Palette, square: chess.Square) -> Placed:
    if palette.is_line_art:
        return Placed(_sprite(border(1, 1, SQUARE - 2, SQUARE - 2, palette.ink, 1.4)), *box(square)[:2])
    return Placed(_sprite(rectangle(0, 0, SQUARE, SQUARE, palette.last_move, 0.5)), *box(square)[:2])


@lru_cache(maxsize=128)
def _to_move(palette: Palette, white: bool) -> Placed:
    dot = f'<circle cx="9" cy="9" r="6.5" fill="{"#ffffff" if white else "#000000"}" stroke="#000000"/>'
    return Placed(_sprite(dot, 18, 18, "y"), SIZE - 20, SIZE - MARGIN - 18 if white else MARGIN)


def draw(
    palette: Palette,
    pieces: PieceSet,
    position: Setup,
    last: Iterable[chess.Square],
    checked: chess.Square | None,
    marks: Sequence[Mark],
) -> Scene:
    """Raises Mistake for a mark that names no place on the board."""
    placed = [_last_move(palette, square) for square in last]
    placed += [_highlight(palette, mark) for mark in marks if not mark.to]
    if checked is not None:
        tint = 'fill="none"' if palette.is_line_art else fill(palette.red, 0.45)
        ring = f'<circle cx="27" cy="27" r="24.5" {tint} stroke="{palette.red}" stroke-width="2.5"/>'
        placed.append(Placed(_sprite(ring), *box(checked)[:2]))
    for letter, squares in position.groups():
        placed += _pieces(pieces[letter], squares)
    if position.white and position.black:
        placed.append(_to_move(palette, position.turn))
    for mark in marks:
        if mark.to:
            (x1, y1, _, _), (x2, y2, _, _) = box(_square(mark.place)), box(_square(mark.to))
            half = SQUARE // 2
            placed.append(arrow((x1 + half, y1 + half), (x2 + half, y2 + half), palette.mark(mark.color, "green"), 9))
    return Scene(_background(palette), tuple(placed))


def _square(name: str) -> chess.Square:
    if name not in chess.SQUARE_NAMES:
        raise Mistake(
            f"there is no square {quoted(name)}", "write a square such as e4, a file as e-file or a rank as rank-4"
        )
    return chess.parse_square(name)


def _highlight(palette: Palette, mark: Mark) -> Placed:
    if match := re.fullmatch(r"([a-h])-file|file-([a-h])", mark.place):
        area = box(_square(f"{match[1] or match[2]}8"))._replace(height=8 * SQUARE)
    elif match := re.fullmatch(r"rank-([1-8])|([1-8])(?:st|nd|rd|th)?-rank", mark.place):
        area = box(_square(f"a{match[1] or match[2]}"))._replace(width=8 * SQUARE)
    else:
        area = box(_square(mark.place))
    color = palette.mark(mark.color, "green")
    tint = fill(color, 0.1 if palette.is_line_art else 0.3)
    # Outlined as well as tinted, so that it shows in black and white.
    outline = f'<rect x="1.5" y="1.5" width="{area.width - 3}" height="{area.height - 3}" {tint}'
    return Placed(_sprite(f'{outline} stroke="{color}" stroke-width="3"/>', area.width, area.height), area.x, area.y)
