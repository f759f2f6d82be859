"""The at most 256 colours of a PNG, worked out from the colours that its sprites name.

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


@lru_cache(maxsize=8192)
def inks_of(sprite: Sprite) -> frozenset[Ink]:
    found = _COLOR.findall(sprite.markup)
    return frozenset((rgb if len(rgb) == 6 else "".join(c * 2 for c in rgb), float(alpha or 1)) for rgb, alpha in found)


def _rgb(digits: str) -> NDArray[np.float64]:
    return np.array(list(bytes.fromhex(digits)), float)


def _mixed(inks: frozenset[Ink]) -> Pixels:
    """Flat colours first, then each tint over each of them, then the steps of the soft edges between."""
    solid = [_rgb(digits) for digits, alpha in sorted(inks) if alpha == 1] or [np.zeros(3)]
    tints = [(_rgb(digits), alpha) for digits, alpha in sorted(inks) if alpha < 1]
    tinted = [(under, tint * alpha + under * (1 - alpha)) for tint, alpha in tints for under in solid]
    flat = solid + [color for _, color in tinted]
    edges = [*combinations(solid, 2), *tinted]
    step = _EDGE_STEP
    while True:
        colors = list(flat)
        for one, other in edges:
            colors.extend(np.linspace(one, other, int(np.linalg.norm(one - other) / step) + 2)[1:-1])
        if len(colors) <= 256 or len(colors) == len(flat):
            return np.array(colors[:256]).round().astype(np.uint8)
        step *= 1.2


class Inks:
    def __init__(self, inks: frozenset[Ink]) -> None:
        self.colors = _mixed(inks)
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
        over = rgba.astype(np.int32)
        return self.nearest(np.minimum(over[:, :3] + (self._wide[under] * (255 - over[:, 3:]) + 127) // 255, 255))
