"""Lines of text above and below a board, such as a caption and the players' names."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from sitegen.drawing.palettes import Palette
from sitegen.drawing.scene import Placed, Scene, Sprite
from sitegen.drawing.shapes import can_draw, lettering, lettering_width, rectangle

# In parts of the board's width, so that text is as large beside one game's board as beside another's.
_TEXT_SIZE = 1 / 26
_INSET = 1 / 22
_ASIDE_SIZE = 0.8  # of the text's


class Line(NamedTuple):
    """It is centred, or else starts at the left and has its `aside` at the right."""

    text: str
    aside: str = ""
    # Whether it shrinks to fit, and is not wrapped. The frames of an animation must all have one height.
    shrinks: bool = False


def undrawable(text: str) -> list[str]:
    """The characters that would be drawn as question marks, each once."""
    return [char for char in dict.fromkeys(_plain(text)) if not can_draw(char)]


def captioned(board: Scene, palette: Palette, above: Sequence[Line], below: Sequence[Line]) -> Scene:
    if not above and not below:
        return board
    rows_above, rows_below = (
        [row for line in lines for row in _rows(line, board.width, palette.ink)] for lines in (above, below)
    )
    step = _row_height(board.width)
    padding = 2 * (step // 8)
    top = padding + step * len(rows_above) if above else 0
    bottom = padding + step * len(rows_below) if below else 0
    placed = [Placed(sprite, x, y + top) for sprite, x, y in board.placed]
    placed += [Placed(row, 0, padding + step * number) for number, row in enumerate(rows_above)]
    placed += [Placed(row, 0, top + board.height + step * number) for number, row in enumerate(rows_below)]
    return Scene(_with_margins(board.background, top, bottom, palette.paper), tuple(placed))


@lru_cache(maxsize=16)
def _with_margins(board: Sprite, top: int, bottom: int, color: str) -> Sprite:
    height = top + board.height + bottom
    markup = f'{rectangle(0, 0, board.width, height, color)}<g transform="translate(0 {top})">{board.markup}</g>'
    return Sprite(markup, board.width, height, is_authors=board.is_authors)


def _row_height(width: int) -> int:
    """Even, so that the board stays on whole pixels at one and a half times the size."""
    return 2 * round(width * _TEXT_SIZE * 0.7)


@lru_cache(maxsize=64)
def _rows(line: Line, width: int, color: str) -> tuple[Sprite, ...]:
    size, inset, height = width * _TEXT_SIZE, width * _INSET, _row_height(width)
    text, room, aside = _plain(line.text), width - 2 * inset, ""
    if line.aside:
        aside_size = size * _ASIDE_SIZE
        aside_width = lettering_width(line.aside, aside_size)
        aside = lettering(line.aside, width - inset - aside_width / 2, height / 2 + size / 16, aside_size, color)
        room -= aside_width + size
    if line.shrinks:
        size *= room / max(room, lettering_width(text, size))
    rows = []
    for row in [text] if line.shrinks else _wrapped(text, size, room):
        middle = inset + lettering_width(row, size) / 2 if line.aside else width / 2
        rows.append(Sprite(lettering(row, middle, height / 2, size, color) + aside, width, height))
        aside = ""
    return tuple(rows)


def _plain(text: str) -> str:
    """With accents joined to their letters, single spaces, and none of the marks that show nothing."""
    shown = (char for char in text if unicodedata.category(char) != "Cf" and char not in "\ufe0e\ufe0f")
    spaced = " ".join(unicodedata.normalize("NFC", "".join(shown)).split())
    # A non-breaking hyphen, or ⁉, has a plainer spelling.
    return "".join(char if can_draw(char) else _respelled(char) for char in spaced)


def _respelled(char: str) -> str:
    plainer = unicodedata.normalize("NFKC", char).replace("\u2010", "-")
    return plainer if all(map(can_draw, plainer)) else char


def _wrapped(text: str, size: float, room: float) -> Iterator[str]:
    """Broken between words, or within a word that fills a row."""
    row = ""
    for char in text:
        if char != " " and row and lettering_width(row + char, size) > room:
            full, _, row = row.rpartition(" ") if " " in row else (row, "", "")
            yield full
        row += char
    yield row
