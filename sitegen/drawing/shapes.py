"""Markup for the shapes that boards share: rectangles, lettering and arrows."""

from __future__ import annotations

import json
import math
import re
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from sitegen.drawing.scene import Inscription, Placed, Polygon, Sprite

_EM = 200
_FIGURE_HEIGHT = 0.64
# An arrow's head, in thicknesses of its shaft.
HEAD_LENGTH = 2.5
_HEAD_HALF_WIDTH = 1.45


def rectangle(x: float, y: float, width: float, height: float, color: str, opacity: float = 1) -> str:
    return f'<path d="M{x} {y}h{width}v{height}h{-width}z" {fill(color, opacity)}/>'


def fill(color: str, opacity: float = 1) -> str:
    return f'fill="{color}"' + (f' fill-opacity="{opacity}"' if opacity < 1 else "")


def border(x: float, y: float, width: float, height: float, color: str, thickness: float) -> str:
    return f'<path d="M{x} {y}h{width}v{height}h{-width}z" fill="none" stroke="{color}" stroke-width="{thickness}"/>'


@cache
def _glyphs(is_ascii: bool) -> dict[str, tuple[int, str]]:
    """Each one's width and outline. Boards need only ASCII, so the rest has a file of its own."""
    file = Path(__file__).with_name("glyphs.json" if is_ascii else "more_glyphs.json")
    glyphs: dict[str, tuple[int, str]] = json.loads(file.read_text("ascii"))
    return glyphs


def _glyph(char: str) -> tuple[int, str]:
    return _glyphs(char.isascii()).get(char) or _glyphs(True)["?"]


def can_draw(char: str) -> bool:
    return char in _glyphs(char.isascii())


def lettering_width(text: str, size: float) -> float:
    return sum(_glyph(char)[0] for char in text) * size / _EM


class GlyphLine(NamedTuple):
    left: float
    baseline: float
    scale: float
    glyphs: list[tuple[int, str]]  # how far along the line each outline starts, before scaling


def set_glyphs(inscription: Inscription) -> GlyphLine:
    text, x, y, size, _ = inscription
    glyphs, advance = [], 0
    for width, outline in map(_glyph, text):
        if outline:
            glyphs.append((advance, outline))
        advance += width
    scale = size / _EM
    return GlyphLine(round(x - advance * scale / 2, 1), round(y + size * _FIGURE_HEIGHT / 2, 1), scale, glyphs)


@cache
def glyph_steps(outline: str) -> list[tuple[str, tuple[float, ...]]]:
    """The outline as calls to Cairo. Our glyphs use only SVG's commands M, L, H, V, Q and Z."""
    steps: list[tuple[str, tuple[float, ...]]] = []
    x = y = 0
    for command, text in re.findall("([A-Z])([^A-Z]*)", outline):
        numbers = [int(number) for number in text.split()]
        if command == "Z":
            steps.append(("close_path", ()))
        elif command == "Q":  # Cairo has only cubic curves
            pull_x, pull_y, end_x, end_y = numbers
            controls = (x + 2 * pull_x) / 3, (y + 2 * pull_y) / 3, (end_x + 2 * pull_x) / 3, (end_y + 2 * pull_y) / 3
            x, y = end_x, end_y
            steps.append(("curve_to", (*controls, x, y)))
        else:
            numbers = {"H": [*numbers, y], "V": [x, *numbers]}.get(command, numbers)
            for index in range(0, len(numbers), 2):  # the points after a move's first are lines
                x, y = numbers[index : index + 2]
                steps.append(("move_to" if command == "M" and not index else "line_to", (x, y)))
    return steps


def lettering(text: str, x: float, y: float, size: float, color: str) -> str:
    """Text centred on a point, as outlines, so that a machine with no fonts draws the same picture."""
    line = set_glyphs(Inscription(text, x, y, size, color))
    paths = "".join(
        f'<path transform="translate({advance})" d="{outline}"/>' if advance else f'<path d="{outline}"/>'
        for advance, outline in line.glyphs
    )
    place = f"translate({line.left:.1f} {line.baseline:.1f}) scale({line.scale:g})"
    return f'<g transform="{place}" fill="{color}">{paths}</g>'


def label(text: str, width: int, height: int, size: float, color: str, turns: str) -> Sprite:
    """A sprite that is nothing but centred lettering."""
    inscription = Inscription(text, width / 2, height / 2, size, color)
    return Sprite(lettering(*inscription), width, height, turns, inscription=inscription)


def arrow(
    start: tuple[int, int], end: tuple[int, int], color: str, thickness: int, turns: str = "xy", halo: str = ""
) -> Placed:
    """A translucent arrow. `halo` outlines it, for boards where it crosses both light and dark."""
    span = complex(*end) - complex(*start) or 1
    neck = span * max(1 - thickness * HEAD_LENGTH / abs(span), 0.3)
    sprite, left, top = _arrow((0, neck, span), color, thickness, turns, halo)
    return Placed(sprite, start[0] + left, start[1] + top)


@lru_cache(maxsize=8192)
def arrow_along(spine: tuple[complex, ...], color: str, thickness: int, turns: str, halo: str) -> Placed:
    """An arrow that may bend. `spine` runs from the tail to the neck, and then has the tip; a point is x + yj."""
    x, y = 2 * round(spine[0].real / 2), 2 * round(spine[0].imag / 2)
    within = tuple(complex(round(point.real - x, 2), round(point.imag - y, 2)) for point in spine)
    sprite, left, top = _arrow(within, color, thickness, turns, halo)
    return Placed(sprite, x + left, y + top)


@lru_cache(maxsize=8192)
def _arrow(spine: tuple[complex, ...], color: str, thickness: int, turns: str, halo: str) -> tuple[Sprite, int, int]:
    *shaft, tip = spine
    headings = [after - before for before, after in zip((shaft[0], *shaft[:-2]), shaft[1:], strict=True)]
    asides = [1j * thickness * heading / (abs(heading) or 1) for heading in (*headings, tip - shaft[-1])]
    edge = [(point, aside / 2) for point, aside in zip(shaft, asides, strict=True)]
    edge.append((shaft[-1], asides[-1] * _HEAD_HALF_WIDTH))
    outline = [*(point + aside for point, aside in edge), tip, *(point - aside for point, aside in reversed(edge))]
    corners = [(corner.real, corner.imag) for corner in outline]
    # An even origin stays on whole pixels at one and a half times the size.
    left, top = (2 * math.floor(min(values) / 2) - 2 for values in zip(*corners, strict=True))
    right, bottom = (2 * math.ceil(max(values) / 2) + 2 for values in zip(*corners, strict=True))
    within = tuple((round(x - left, 1), round(y - top, 1)) for x, y in corners)
    shape = Polygon(within, color, 0.9 if halo else 0.78, halo, 0.8)
    return Sprite(_markup(shape), right - left, bottom - top, turns, directed=True, polygon=shape), left, top


def _markup(shape: Polygon) -> str:
    path = "M" + "L".join(f"{x} {y}" for x, y in shape.corners) + "z"
    rim = f' stroke="{shape.rim}" stroke-width="{shape.rim_width}" stroke-linejoin="round"' if shape.rim else ""
    return f'<path d="{path}" {fill(shape.color, shape.opacity)}{rim}/>'
