"""A sprite to pixels, by CairoSVG, or by resvg where the Cairo library is missing."""

from __future__ import annotations

import io
import re
import sys
from contextlib import suppress
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sitegen.drawing.scene import Polygon, Sprite

Pixels = NDArray[np.uint8]
Pair = tuple[float, float]

# An author's artwork may use these, which CairoSVG ignores or draws wrongly.
_BEYOND_CAIROSVG = re.compile(
    r' (?:filter|mask)="url|<pattern |<image |Gradient [^>]*href=|paint-order="(?:stroke|markers)'
    r'|="(?:hsla?\(|rgba?\([^,)]*\)|#\w{4}"|#\w{8}")| d="[^"]*[zZ][ ,]*[-+.\d]'
)


def rasterise(sprite: Sprite, scale: Pair, shift: Pair, size: tuple[int, int]) -> Pixels:
    """Rows of RGBA pixels, with the colours already multiplied by their alpha."""
    if sprite.polygon and _has_cairo():
        return _polygon_by_cairo(sprite.polygon, scale, shift, size)
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{size[0]}" height="{size[1]}">'
        f'<g transform="matrix({scale[0]} 0 0 {scale[1]} {shift[0]} {shift[1]})">{sprite.markup}</g></svg>'
    )
    if not _has_cairo():
        return _by_resvg(svg)
    if not sprite.is_authors:
        return _by_cairo(svg)
    if not _BEYOND_CAIROSVG.search(sprite.markup):
        with suppress(Exception):  # CairoSVG raises all kinds for a slip that browsers and resvg pass over
            return _by_cairo(svg)
    return _by_resvg(svg)


@cache
def _has_cairo() -> bool:
    try:
        import cairosvg  # noqa: F401
    except (OSError, ImportError):  # pip installs CairoSVG happily without libcairo, and the import fails
        return False
    return True


def _by_cairo(svg: str) -> Pixels:
    from cairosvg.parser import Tree
    from cairosvg.surface import PNGSurface

    return _pixels_of(PNGSurface(Tree(bytestring=svg.encode()), None, 96).cairo)


def _polygon_by_cairo(shape: Polygon, scale: Pair, shift: Pair, size: tuple[int, int]) -> Pixels:
    """Arrows come in thousands of shapes, and parsing one costs more than drawing it."""
    import cairocffi as cairo
    from cairosvg.colors import color

    surface = cairo.ImageSurface(cairo.FORMAT_ARGB32, *size)
    pen = cairo.Context(surface)
    pen.translate(*shift)
    pen.scale(*scale)
    for corner in shape.corners:
        pen.line_to(*corner)
    pen.close_path()
    pen.set_source_rgba(*color(shape.color, shape.opacity))
    pen.fill_preserve()
    if shape.rim:
        pen.set_source_rgba(*color(shape.rim))
        pen.set_line_width(shape.rim_width)
        pen.set_line_join(cairo.LINE_JOIN_ROUND)
        pen.stroke()
    return _pixels_of(surface)


def _pixels_of(surface: Any) -> Pixels:
    surface.flush()
    rows = np.frombuffer(surface.get_data(), np.uint8).reshape(surface.get_height(), surface.get_width(), 4)
    return rows.take([2, 1, 0, 3] if sys.byteorder == "little" else [1, 2, 3, 0], axis=2)


def _by_resvg(svg: str) -> Pixels:
    import resvg_py
    from PIL import Image

    png = bytes(resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True))
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGBA").convert("RGBa"))
