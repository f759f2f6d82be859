"""The pixels of a placed sprite. Each sprite is rasterised once for each fraction of a pixel that it is moved by."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from sitegen.drawing.raster import Packed, Pair, rasterise_packed
from sitegen.drawing.scene import Placed, Sprite

_SUBPIXELS = 256


@dataclass(frozen=True, eq=False)
class Stamp:
    """The pixels that a sprite covers, counted from the corner of their bounding box."""

    left: int
    top: int
    width: int
    height: int
    rows: NDArray[np.int16]
    columns: NDArray[np.int16]
    colors: Packed


def placed_stamp(item: Placed, scale: Pair) -> tuple[Stamp, int, int] | None:
    """With the pixel that its `left` and `top` are counted from. None if it covers nothing."""
    x, across = divmod(round(item.x * scale[0] * _SUBPIXELS), _SUBPIXELS)
    y, down = divmod(round(item.y * scale[1] * _SUBPIXELS), _SUBPIXELS)
    stamp = _stamp(item.sprite, scale, (across / _SUBPIXELS, down / _SUBPIXELS))
    return (stamp, x, y) if stamp else None


@lru_cache(maxsize=4096)
def _stamp(sprite: Sprite, scale: Pair, shift: Pair) -> Stamp | None:
    width, height = math.ceil(sprite.width * scale[0] + shift[0]), math.ceil(sprite.height * scale[1] + shift[1])
    pixels = rasterise_packed(sprite, scale, shift, (width, height)).ravel()
    covered = (pixels != 0).nonzero()[0]
    rows = covered // width
    return _boxed(rows, covered - rows * width, pixels[covered])


def clipped(stamp: Stamp, x: int, y: int, width: int, height: int) -> Stamp | None:
    """What falls on a canvas of this size, when the stamp is counted from (x, y)."""
    left, top = x + stamp.left, y + stamp.top
    if 0 <= left <= width - stamp.width and 0 <= top <= height - stamp.height:
        return stamp
    if top >= height or top + stamp.height <= 0:
        return None
    rows, columns = stamp.rows.astype(np.intp) + stamp.top, stamp.columns.astype(np.intp) + stamp.left
    inside = (rows >= -y) & (rows < height - y) & (columns >= -x) & (columns < width - x)
    return _boxed(rows[inside], columns[inside], stamp.colors[inside])


def _boxed(rows: NDArray[np.intp], columns: NDArray[np.intp], colors: Packed) -> Stamp | None:
    if not len(rows):
        return None
    left, top = int(columns.min()), int(rows[0])
    width, height = int(columns.max()) - left + 1, int(rows[-1]) - top + 1
    return Stamp(left, top, width, height, (rows - top).astype(np.int16), (columns - left).astype(np.int16), colors)
