"""Scenes to pixels, quickly.

Laying a sprite over given pixels is worked out once, and pasted from then on. The canvas is cut into bands at the
background's seams, so that a caller can skip those that it has seen before.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sitegen.drawing.inks import ColorMode
from sitegen.drawing.raster import Packed, Pixels, rasterise_packed
from sitegen.drawing.scene import Placed, Sprite
from sitegen.drawing.stamps import Stamp, clipped, placed_stamp

# The mean error of a channel, out of 255, that a table of colours may cause. Rounding adds a little, up to 0.5.
MOST_ERROR = 0.46
_TILE_BYTES_KEPT = 12_000_000
_LAYERS_KEPT = 8192


class _Tile(NamedTuple):
    rows: NDArray[np.void]
    error: int


@dataclass(eq=False, slots=True)
class Layer:
    """What one placed sprite puts on one band."""

    band: int
    stamp: Stamp
    area: Pixels  # a view of the band's canvas
    rows: NDArray[np.void]  # the same with each row as one item, which numpy copies sooner
    tiles: dict[bytes, _Tile] | None  # by the pixels that lie under it
    columns: int  # a bit for each that it reaches
    on_bare_board: _Tile | None = None


class Band:
    """Some rows of the picture. Each has one byte more than it needs, PNG's filter byte, so they are its scanlines."""

    def __init__(self, top: int, blank: Pixels, error: int) -> None:
        self.top, self.error = top, error
        self.blank = np.pad(blank.reshape(len(blank), -1), ((0, 0), (1, 0)))
        self.scanlines = self.blank.copy()
        self.canvas = self.scanlines[:, 1:].reshape(blank.shape)


class Painter:
    """Draws the scenes that share a background, a size and a set of colours. It serves one thread at a time."""

    def __init__(self, background: Sprite, width: int, height: int, color_mode: ColorMode) -> None:
        self._color_mode, self._width = color_mode, width
        self.most_error = MOST_ERROR * 3 * width * height
        self._scale = width / background.width, height / background.height
        colors, which = _backdrop(background, width, height)
        nearest, errors = color_mode.nearest(colors)
        pixels = nearest.take(which, axis=0)
        seams = sorted({0, height, *(round(seam * self._scale[1]) for seam in background.seams)})
        self.bands = [
            Band(top, pixels[top:bottom], int(errors.take(which[top:bottom]).sum())) for top, bottom in pairwise(seams)
        ]
        self._layers: dict[Placed, list[Layer]] = {}
        self._tiles: dict[Stamp, dict[bytes, _Tile]] = {}
        self._tile_bytes = 0

    def pixels(self, placed: tuple[Placed, ...]) -> tuple[Pixels, int]:
        """The whole picture, and its error."""
        error = sum(map(self.paint, self.bands, self.layers(placed)))
        return np.concatenate([band.canvas for band in self.bands]), error

    def layers(self, placed: tuple[Placed, ...]) -> list[tuple[Layer, ...]]:
        """For each band, in the order that they are drawn."""
        if self._tile_bytes > _TILE_BYTES_KEPT or len(self._layers) > _LAYERS_KEPT:
            for tiles in self._tiles.values():  # a caller may still hold the layers that share them
                tiles.clear()
            self._layers, self._tiles, self._tile_bytes = {}, {}, 0
        by_band: list[list[Layer]] = [[] for _ in self.bands]
        for item in placed:
            for layer in self._layers.get(item) or self._new_layers(item):
                by_band[layer.band].append(layer)
        return list(map(tuple, by_band))

    def _new_layers(self, item: Placed) -> list[Layer]:
        layers = self._layers[item] = []
        if not (found := placed_stamp(item, self._scale)):
            return layers
        whole, x, y = found
        for number, band in enumerate(self.bands):
            if stamp := clipped(whole, x, y - band.top, self._width, len(band.canvas)):
                left, top = x + stamp.left, y - band.top + stamp.top
                area = band.canvas[top : top + stamp.height, left : left + stamp.width]
                # An arrow seldom crosses the same pixels twice.
                tiles = None if item.sprite.polygon else self._tiles.setdefault(stamp, {})
                rows = area.reshape(stamp.height, -1).view(f"V{area[0].size}")[:, 0]
                layers.append(Layer(number, stamp, area, rows, tiles, (1 << stamp.width) - 1 << left))
        return layers

    def paint(self, band: Band, layers: tuple[Layer, ...]) -> int:
        """Leaves the pixels in the band. Returns a bound on their error, summed over all pixels and channels."""
        band.scanlines[...] = band.blank
        error, painted = band.error, 0
        for layer in layers:
            if layer.tiles is None:
                error += self._lay(layer)
            else:
                if painted & layer.columns:
                    tile = self._tile(layer, layer.tiles)
                else:
                    tile = layer.on_bare_board = layer.on_bare_board or self._tile(layer, layer.tiles)
                layer.rows[...] = tile.rows
                error += tile.error
            painted |= layer.columns
        return error

    def _tile(self, layer: Layer, tiles: dict[bytes, _Tile]) -> _Tile:
        """The layer over the pixels that are under it now."""
        under = layer.rows.tobytes()
        tile = tiles.get(under)
        if tile is None:
            error = self._lay(layer)
            tile = tiles[under] = _Tile(layer.rows.copy(), error)
            self._tile_bytes += 2 * len(under)
        return tile

    def _lay(self, layer: Layer) -> int:
        stamp, area = layer.stamp, layer.area
        covered = stamp.rows.astype(np.intp), stamp.columns.astype(np.intp)
        area[covered], errors = self._color_mode.nearest(_over(stamp.colors, self._color_mode.colors_of(area[covered])))
        return int(errors.sum())


def _over(above: Packed, below: Packed) -> Packed:
    """Worked out byte by byte, with the share that shows through in all four bytes of a pixel."""
    showing = (~above >> 24) * 0x01010101
    dimmed = (below.view(np.uint8).astype(np.uint16) * showing.view(np.uint8) + 127) // 255
    # A gradient's rounding may leave a channel above its alpha.
    mixed: Packed = np.minimum(dimmed + above.view(np.uint8), 255).astype(np.uint8).view(np.uint32)
    return mixed


@lru_cache(maxsize=8)
def _backdrop(background: Sprite, width: int, height: int) -> tuple[Packed, NDArray[np.intp]]:
    """The background's distinct colours, and which of them each pixel has."""
    scale = width / background.width, height / background.height
    pixels = rasterise_packed(background, scale, (0, 0), (width, height)).ravel()
    # A board is mostly long runs of one colour, which are quicker to sort than its pixels.
    starts = np.flatnonzero(np.append(True, pixels[1:] != pixels[:-1]))
    distinct, runs = np.unique(pixels[starts], return_inverse=True)
    which = np.repeat(runs, np.diff(starts, append=len(pixels))).reshape(height, width)
    return distinct, which
