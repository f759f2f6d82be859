"""The colours of a PNG: as a rule at most 256, worked out from the colours that its sprites name.

They depend on the scene alone, never on what was drawn before, so a picture's bytes are the same in any build.
"""

from __future__ import annotations

import re
from functools import lru_cache
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from sitegen.drawing.raster import Pixels
from sitegen.drawing.scene import Sprite

Ink = tuple[str, float]

_COLOR = re.compile(r'#([0-9a-fA-F]{6}|[0-9a-fA-F]{3})\b(?:" \w+-opacity="([\d.]+))?')
# Colours closer than this along a soft edge look alike, and more of them only make the file larger.
_EDGE_STEP = 44.0
# The smaller the picture, the more of it is soft edge. Past this step per pixel of width, the error passes 0.5 in 255.
_COARSEST = 0.1


@lru_cache(maxsize=8192)
def inks_of(sprite: Sprite) -> frozenset[Ink]:
    found = _COLOR.findall(sprite.markup)
    return frozenset((rgb if len(rgb) == 6 else "".join(c * 2 for c in rgb), float(alpha or 1)) for rgb, alpha in found)


def _rgb(digits: str) -> NDArray[np.float64]:
    return np.array(list(bytes.fromhex(digits)), float)


def _mixed(inks: frozenset[Ink], width: int, most: int) -> Pixels | None:
    """Flat colours first, then each tint over each of them, then the steps of the soft edges between.

    None if `most` colours are too few for a picture of this width.
    """
    solid = [_rgb(digits) for digits, alpha in sorted(inks) if alpha == 1] or [np.zeros(3)]
    tints = [(_rgb(digits), alpha) for digits, alpha in sorted(inks) if alpha < 1]
    tinted = [(under, tint * alpha + under * (1 - alpha)) for tint, alpha in tints for under in solid]
    flat = solid + [color for _, color in tinted]
    edges = [*combinations(solid, 2), *tinted]
    step = _EDGE_STEP
    ends = np.array(edges).reshape(-1, 2, 3)
    lengths = np.linalg.norm(ends[:, 0] - ends[:, 1], axis=1)
    while len(flat) + (counts := (lengths / step).astype(int)).sum() > most and counts.any():
        step *= 1.2
    if len(flat) > most or step > _COARSEST * width:
        return None
    edge = np.repeat(np.arange(len(counts)), counts)
    along = (np.arange(len(edge)) - (counts.cumsum() - counts)[edge] + 1) / (counts[edge] + 1)
    between = ends[edge, 0] + (ends[edge, 1] - ends[edge, 0]) * along[:, None]
    colors: Pixels = np.concatenate([flat, between]).round().astype(np.uint8)
    return colors


def _over(rgba: Pixels, rgb: NDArray[np.int32]) -> NDArray[np.int32]:
    over = rgba.astype(np.int32)
    mixed: NDArray[np.int32] = np.minimum(over[:, :3] + (rgb * (255 - over[:, 3:]) + 127) // 255, 255)
    return mixed


class FullColor:
    """Three bytes a pixel, for small or very colourful pictures. It doubles the size of the file."""

    colors = None

    def nearest(self, rgb: NDArray[np.int32]) -> Pixels:
        return rgb.astype(np.uint8)

    def blend(self, under: Pixels, rgba: Pixels) -> Pixels:
        return self.nearest(_over(rgba, under.astype(np.int32)))


class Indexed:
    """One byte a pixel."""

    def __init__(self, colors: Pixels) -> None:
        self.colors = colors
        self._wide = self.colors.astype(np.int32)
        self._squares = (self._wide**2).sum(axis=1)
        # Every colour met so far, in order, and the index nearest to it.
        self._met = np.array([1 << 24], np.int32)
        self._nearest = np.zeros(1, np.uint8)

    def nearest(self, rgb: NDArray[np.int32]) -> Pixels:
        """The index of the nearest colour to each row of `rgb`. Exact, which Pillow's quantiser is not."""
        packed = rgb[:, 0] << 16 | rgb[:, 1] << 8 | rgb[:, 2]
        places = self._met.searchsorted(packed)
        unmet = self._met[places] != packed
        if unmet.any():
            new = np.unique(packed[unmet])
            channels = np.stack([new >> 16, new >> 8 & 255, new & 255], axis=1)
            found = (self._squares - 2 * channels @ self._wide.T).argmin(axis=1)
            at = self._met.searchsorted(new)
            self._met, self._nearest = np.insert(self._met, at, new), np.insert(self._nearest, at, found)
            places = self._met.searchsorted(packed)
        return self._nearest[places]

    def blend(self, under: Pixels, rgba: Pixels) -> Pixels:
        """Indices for premultiplied pixels laid over the indices `under`."""
        return self.nearest(_over(rgba, self._wide[under]))


def choose_color_mode(inks: frozenset[Ink], width: int, most: int = 256) -> Indexed | FullColor:
    colors = _mixed(inks, width, most)
    return FullColor() if colors is None else Indexed(colors)
