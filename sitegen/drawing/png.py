"""A Scene as a PNG, quickly.

Each sprite is rasterised once. Laying it over given pixels is worked out once too, and pasted from then on.
Each row of the canvas has one byte more than the picture needs: that is PNG's filter byte, so the canvas
is the file's scanlines as it stands.
"""

from __future__ import annotations

import math
import struct
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sitegen.drawing.inks import FullColor, Indexed, Ink, choose_color_mode, inks_of
from sitegen.drawing.raster import Pixels, rasterise
from sitegen.drawing.scene import Placed, Scene, Sprite

try:
    from isal.isal_zlib import compress, crc32
except ImportError:  # Windows on ARM, where zlib gives the same pixels more slowly
    from zlib import compress, crc32

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_FULL_COLOR, _INDEXED = 2, 3  # PNG's colour types
_SUBPIXELS = 256
_TILE_BYTES_KEPT = 12_000_000


class _Stamp(NamedTuple):
    """The pixels that a sprite covers, counted from the corner of their bounding box."""

    left: int
    top: int
    width: int
    height: int
    rows: NDArray[np.int16]
    columns: NDArray[np.int16]
    rgba: Pixels
    key: object  # stands for the stamp in a dictionary, which arrays cannot


@lru_cache(maxsize=4096)
def _stamp(sprite: Sprite, scale: tuple[float, float], shift: tuple[float, float]) -> _Stamp | None:
    size = math.ceil(sprite.width * scale[0] + shift[0]), math.ceil(sprite.height * scale[1] + shift[1])
    pixels = rasterise(sprite, scale, shift, size)
    rows, columns = np.nonzero(pixels[:, :, 3])
    if not len(rows):
        return None
    left, top = int(columns.min()), int(rows[0])
    box = left, top, int(columns.max()) - left + 1, int(rows[-1]) - top + 1
    within = (rows - top).astype(np.int16), (columns - left).astype(np.int16)
    return _Stamp(*box, *within, pixels[rows, columns], object())


@lru_cache(maxsize=8)
def _backdrop(background: Sprite, width: int, height: int) -> tuple[NDArray[np.int32], NDArray[np.intp]]:
    """The background's distinct colours, and which of them each pixel has."""
    pixels = rasterise(background, (width / background.width, height / background.height), (0, 0), (width, height))
    packed = np.ascontiguousarray(pixels).view(np.uint32)[:, :, 0]
    distinct = np.unique(packed)
    return distinct.view(np.uint8).reshape(-1, 4)[:, :3].astype(np.int32), distinct.searchsorted(packed)


@lru_cache(maxsize=16384)
def _placed_stamp(item: Placed, scale: tuple[float, float]) -> tuple[_Stamp, int, int] | None:
    x, across = divmod(round(item.x * scale[0] * _SUBPIXELS), _SUBPIXELS)
    y, down = divmod(round(item.y * scale[1] * _SUBPIXELS), _SUBPIXELS)
    stamp = _stamp(item.sprite, scale, (across / _SUBPIXELS, down / _SUBPIXELS))
    if stamp is None:
        return None
    return stamp, x + stamp.left, y + stamp.top


class Painter:
    """Draws the scenes that share a background, a size and a set of colours."""

    def __init__(self, background: Sprite, width: int, height: int, color_mode: Indexed | FullColor) -> None:
        self._color_mode = color_mode
        self._scale = width / background.width, height / background.height
        colors, which = _backdrop(background, width, height)
        pixels = self._color_mode.nearest(colors)[which]
        self._shape, self._blank = pixels.shape, np.pad(pixels.reshape(height, -1), ((0, 0), (1, 0)))
        self._tiles: dict[tuple[object, bytes], Pixels] = {}
        self._tile_bytes = 0
        self._header = _header(width, height, self._color_mode.colors)

    def png(self, placed: tuple[Placed, ...]) -> bytes:
        return self._header + _chunk(b"IDAT", compress(self._scanlines(placed).data, 1)) + _END

    def pixels(self, placed: tuple[Placed, ...]) -> Pixels:
        return self._scanlines(placed)[:, 1:].reshape(self._shape)

    def _scanlines(self, placed: tuple[Placed, ...]) -> Pixels:
        scanlines = self._blank.copy()
        canvas = scanlines[:, 1:].reshape(self._shape)
        for item in placed:
            if placed_stamp := _placed_stamp(item, self._scale):
                stamp, x, y = placed_stamp
                area = canvas[y : y + stamp.height, x : x + stamp.width]
                if x < 0 or y < 0 or area.shape[:2] != (stamp.height, stamp.width):
                    self._lay_clipped(canvas, stamp, x, y)
                elif item.sprite.directed:  # an arrow seldom crosses the same pixels twice
                    self._lay(area, stamp)
                else:
                    self._paste(area, stamp)
        return scanlines

    def _lay(self, area: Pixels, stamp: _Stamp) -> None:
        covered = stamp.rows.astype(np.intp), stamp.columns.astype(np.intp)
        area[covered] = self._color_mode.blend(area[covered], stamp.rgba)

    def _lay_clipped(self, canvas: Pixels, stamp: _Stamp, x: int, y: int) -> None:
        rows, columns = stamp.rows + y, stamp.columns + x
        inside = (rows >= 0) & (rows < canvas.shape[0]) & (columns >= 0) & (columns < canvas.shape[1])
        self._lay(canvas, stamp._replace(rows=rows[inside], columns=columns[inside], rgba=stamp.rgba[inside]))

    def _paste(self, area: Pixels, stamp: _Stamp) -> None:
        key = stamp.key, area.tobytes()
        tile = self._tiles.get(key)
        if tile is not None:
            area[...] = tile
            return
        self._lay(area, stamp)
        if self._tile_bytes > _TILE_BYTES_KEPT:
            self._tiles, self._tile_bytes = {}, 0
        self._tiles[key] = area.copy()
        self._tile_bytes += 2 * area.size


def _header(width: int, height: int, color_table: Pixels | None) -> bytes:
    """All that stands before the pixels."""
    if color_table is None:
        color_type, table = _FULL_COLOR, b""
    else:
        color_type, table = _INDEXED, _chunk(b"PLTE", color_table.tobytes())
    return _SIGNATURE + _chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, color_type, 0, 0, 0)) + table


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", crc32(data, crc32(kind)))


_END = _chunk(b"IEND", b"")


@lru_cache(maxsize=16)
def _painter(background: Sprite, width: int, height: int, inks: frozenset[Ink] | None) -> Painter:
    return Painter(background, width, height, FullColor() if inks is None else choose_color_mode(inks, width))


def png_file(scene: Scene, width: int) -> bytes:
    sprites = scene.sprites()
    inks = None if any(sprite.is_authors for sprite in sprites) else frozenset[Ink]().union(*map(inks_of, sprites))
    return _painter(scene.background, width, scene.height_at(width), inks).png(scene.placed)
