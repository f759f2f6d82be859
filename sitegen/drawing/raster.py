"""A sprite to pixels, by CairoSVG, or by resvg where the Cairo library is missing."""

from __future__ import annotations

import io
import re
import sys
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sitegen.drawing.scene import Inscription, Polygon, Sprite
from sitegen.drawing.shapes import glyph_steps, set_glyphs

Pixels = NDArray[np.uint8]
Packed = NDArray[np.uint32]  # as Cairo keeps pixels: alpha, red, green and blue, from the highest byte down
Pair = tuple[float, float]

_RGBA_BYTES = np.array([2, 1, 0, 3] if sys.byteorder == "little" else [1, 2, 3, 0])

# An author's artwork may use these, which CairoSVG ignores or draws wrongly.
_BEYOND_CAIROSVG = re.compile(
    r' (?:filter|mask)="url|<pattern |<image |Gradient [^>]*href=|paint-order="(?:stroke|markers)'
    r'|="(?:hsla?\(|rgba?\([^,)]*\)|#\w{4}"|#\w{8}")| d="[^"]*[zZ][ ,]*[-+.\d]'
)


def rasterise(sprite: Sprite, scale: Pair, shift: Pair, size: tuple[int, int]) -> Pixels:
    """Rows of RGBA pixels, with the colours already multiplied by their alpha."""
    return unpacked(rasterise_packed(sprite, scale, shift, size))


def unpacked(pixels: Packed) -> Pixels:
    """With one more axis, for red, green, blue and alpha."""
    return pixels[..., None].view(np.uint8).take(_RGBA_BYTES, axis=-1)


def packed(channels: Pixels) -> Packed:
    """From RGBA, or from RGB with an alpha of nought."""
    pixels = np.zeros((*channels.shape[:-1], 4), np.uint8)
    pixels[..., _RGBA_BYTES[: channels.shape[-1]]] = channels
    return pixels.view(np.uint32)[..., 0]


def rasterise_packed(sprite: Sprite, scale: Pair, shift: Pair, size: tuple[int, int]) -> Packed:
    if (shape := sprite.polygon or sprite.inscription) and _has_cairo():
        return _shape_by_cairo(shape, scale, shift, size)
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


def _by_cairo(svg: str) -> Packed:
    from cairosvg.parser import Tree
    from cairosvg.surface import PNGSurface

    return _pixels_of(PNGSurface(Tree(bytestring=svg.encode()), None, 96).cairo)


def _shape_by_cairo(shape: Polygon | Inscription, scale: Pair, shift: Pair, size: tuple[int, int]) -> Packed:
    """Arrows and numbers come in thousands of shapes, and parsing one costs more than drawing it."""
    import cairocffi as cairo

    surface = cairo.ImageSurface(cairo.FORMAT_ARGB32, *size)
    pen = cairo.Context(surface)
    pen.translate(*shift)
    pen.scale(*scale)
    if isinstance(shape, Polygon):
        _draw_polygon(pen, shape)
    else:
        _draw_inscription(pen, shape)
    return _pixels_of(surface)


def _draw_polygon(pen: Any, shape: Polygon) -> None:
    import cairocffi as cairo

    for corner in shape.corners:
        pen.line_to(*corner)
    pen.close_path()
    pen.set_source_rgba(*_color(shape.color, shape.opacity))
    pen.fill_preserve()
    if shape.rim:
        pen.set_source_rgba(*_color(shape.rim))
        pen.set_line_width(shape.rim_width)
        pen.set_line_join(cairo.LINE_JOIN_ROUND)
        pen.stroke()


def _draw_inscription(pen: Any, inscription: Inscription) -> None:
    line = set_glyphs(inscription)
    pen.translate(line.left, line.baseline)
    pen.scale(line.scale)
    pen.set_source_rgba(*_color(inscription.color))
    for advance, outline in line.glyphs:
        pen.save()
        pen.translate(advance, 0)
        for step, numbers in glyph_steps(outline):
            getattr(pen, step)(*numbers)
        pen.fill()
        pen.restore()


@lru_cache(maxsize=256)
def _color(text: str, opacity: float = 1) -> tuple[float, ...]:
    from cairosvg.colors import color

    return tuple(color(text, opacity))


def _pixels_of(surface: Any) -> Packed:
    surface.flush()
    pixels = np.frombuffer(surface.get_data(), np.uint32).reshape(surface.get_height(), surface.get_width())
    return pixels.copy()  # Cairo frees its own with the surface


def _by_resvg(svg: str) -> Packed:
    import resvg_py
    from PIL import Image

    png = bytes(resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True))
    return packed(np.asarray(Image.open(io.BytesIO(png)).convert("RGBA").convert("RGBa")))
