"""SVG to pixels, by CairoSVG, or by resvg where the Cairo library is missing."""

from __future__ import annotations

import io
import sys
from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]


def rasterise(svg: str) -> Pixels:
    """Rows of RGBA pixels, with the colours already multiplied by their alpha."""
    return _rasteriser()(svg)


@cache
def _rasteriser() -> Callable[[str], Pixels]:
    try:
        import cairosvg  # noqa: F401
    except (OSError, ImportError):  # pip installs CairoSVG happily without libcairo, and the import fails
        return _by_resvg
    return _by_cairo


def _by_cairo(svg: str) -> Pixels:
    from cairosvg.parser import Tree
    from cairosvg.surface import PNGSurface

    surface = PNGSurface(Tree(bytestring=svg.encode()), None, 96).cairo
    surface.flush()
    rows = np.frombuffer(surface.get_data(), np.uint8).reshape(surface.get_height(), surface.get_width(), 4)
    return rows.take([2, 1, 0, 3] if sys.byteorder == "little" else [1, 2, 3, 0], axis=2)


def _by_resvg(svg: str) -> Pixels:
    import resvg_py
    from PIL import Image

    png = bytes(resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True))
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGBA").convert("RGBa"))
