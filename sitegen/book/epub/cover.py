"""The picture that stands for the book on a reader's shelf: its title, a board from it, and its authors."""

from __future__ import annotations

import io
import textwrap
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from sitegen.book.epub.fonts import BOLD, REGULAR
from sitegen.drawing.png import png_file
from sitegen.drawing.scene import Scene

_WIDTH, _HEIGHT, _MARGIN = 1200, 1800, 130
_CLOTH, _LETTERING, _RULE = "#22362f", "#fbf8f1", "#c9a45c"
_SMALLEST_TYPE = 36


def cover(title: str, byline: str, board: Scene | None) -> bytes:
    picture = Image.new("RGB", (_WIDTH, _HEIGHT), _CLOTH)
    draw = ImageDraw.Draw(picture)
    draw.rectangle((50, 50, _WIDTH - 50, _HEIGHT - 50), outline=_RULE, width=4)
    if board:
        width = min(_WIDTH - 2 * _MARGIN, 860 * board.width // board.height)
        drawn = Image.open(io.BytesIO(png_file(board, width)))
        top = 1060 - drawn.height // 2
        picture.paste(drawn.convert("RGB"), ((_WIDTH - width) // 2, top))
        _letter(draw, title, BOLD, 124, _MARGIN, top - 60)
    else:
        _letter(draw, title, BOLD, 124, 300, 1100)
    _letter(draw, byline, REGULAR, 60, 1530, 1710)
    buffer = io.BytesIO()
    picture.save(buffer, "PNG")
    return buffer.getvalue()


def _letter(draw: ImageDraw.ImageDraw, text: str, file: Path, largest: int, top: int, bottom: int) -> None:
    """Centred between `top` and `bottom`, as large as fits."""
    text = textwrap.shorten(text, 200, placeholder="…")
    for size in range(largest, _SMALLEST_TYPE - 1, -4):
        # The basic engine is in every Pillow, so all machines set the same lines.
        font = ImageFont.truetype(io.BytesIO(file.read_bytes()), size, layout_engine=ImageFont.Layout.BASIC)
        lines = _lines(_drawable(text, font), font)
        leading = size * 1.2
        if len(lines) * leading <= bottom - top and all(_fits(line, font) for line in lines):
            break
    first = (top + bottom - (len(lines) - 1) * leading) / 2
    for index, line in enumerate(lines):
        draw.text((_WIDTH / 2, first + index * leading), line, _LETTERING, font, anchor="mm")


def _drawable(text: str, font: ImageFont.FreeTypeFont) -> str:
    """Without what the font would draw as a box. The title page has all of it."""
    box = bytes(font.getmask("\uffff"))
    missing = {character for character in set(text) if bytes(font.getmask(character)) == box}
    return "".join([" " if character in missing else character for character in text])


def _fits(line: str, font: ImageFont.FreeTypeFont) -> bool:
    return font.getlength(line) <= _WIDTH - 2 * _MARGIN


def _lines(text: str, font: ImageFont.FreeTypeFont) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and _fits(f"{lines[-1]} {word}", font):
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines
