"""Markup for the shapes that boards share: rectangles, lettering and arrows."""

from __future__ import annotations

import json
import math
from functools import cache, lru_cache
from pathlib import Path

from sitegen.drawing.scene import Placed, Polygon, Sprite

_EM = 200
_FIGURE_HEIGHT = 0.64


def rectangle(x: float, y: float, width: float, height: float, color: str, opacity: float = 1) -> str:
    return f'<path d="M{x} {y}h{width}v{height}h{-width}z" {fill(color, opacity)}/>'


def fill(color: str, opacity: float = 1) -> str:
    return f'fill="{color}"' + (f' fill-opacity="{opacity}"' if opacity < 1 else "")


@cache
def _glyphs() -> dict[str, tuple[int, str]]:
    glyphs: dict[str, tuple[int, str]] = json.loads(Path(__file__).with_name("glyphs.json").read_text("ascii"))
    return glyphs


def lettering(text: str, x: float, y: float, size: float, color: str) -> str:
    """ASCII text centred on a point, as outlines, so that a machine with no fonts draws the same picture."""
    paths, advance = [], 0
    for char in text:
        width, outline = _glyphs().get(char) or _glyphs()["?"]
        if outline:
            paths.append(
                f'<path transform="translate({advance})" d="{outline}"/>' if advance else f'<path d="{outline}"/>'
            )
        advance += width
    scale = size / _EM
    place = f"translate({x - advance * scale / 2:.1f} {y + size * _FIGURE_HEIGHT / 2:.1f}) scale({scale:g})"
    return f'<g transform="{place}" fill="{color}">{"".join(paths)}</g>'


def arrow(
    start: tuple[int, int], end: tuple[int, int], color: str, thickness: int, turns: str = "xy", halo: str = ""
) -> Placed:
    """A translucent arrow. `halo` outlines it, for boards where it crosses both light and dark."""
    sprite, left, top = _arrow(end[0] - start[0], end[1] - start[1], color, thickness, turns, halo)
    return Placed(sprite, start[0] + left, start[1] + top)


@lru_cache(maxsize=8192)
def _arrow(dx: int, dy: int, color: str, thickness: int, turns: str, halo: str) -> tuple[Sprite, int, int]:
    length = math.hypot(dx, dy) or 1
    ux, uy = dx / length, dy / length
    neck = max(length - thickness * 2.5, length * 0.3)
    shaft, barb = thickness / 2, thickness * 1.45
    outline = [(0, shaft), (neck, shaft), (neck, barb), (length, 0), (neck, -barb), (neck, -shaft), (0, -shaft)]
    corners = [(along * ux - aside * uy, along * uy + aside * ux) for along, aside in outline]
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
