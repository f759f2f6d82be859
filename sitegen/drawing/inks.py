"""The colours of a PNG: as a rule at most 256, worked out from the colours that its sprites name.

They depend on the scene alone, never on what was drawn before, so a picture's bytes are the same in any build.
"""

from __future__ import annotations

import re
from functools import lru_cache
from itertools import combinations
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

from sitegen.drawing.raster import Packed, Pixels, packed, unpacked
from sitegen.drawing.scene import Scene, Sprite

Ink = tuple[str, float]
Errors = NDArray[np.int64]  # how far each pixel is from its true colour, summed over the channels

_COLOR = re.compile(r'#([0-9a-fA-F]{6}|[0-9a-fA-F]{3})\b(?:" \w+-opacity="([\d.]+))?')
# Colours closer than this along a soft edge look alike, and more of them only make the file larger.
_FINEST_STEP = 12.0
_SLOTS = 1 << 16
_SPREAD = 0x9E3779B1  # Knuth's multiplier, which scatters a ramp of colours over the slots
_BATCH = 512  # colours that are measured against the table at once


@lru_cache(maxsize=8192)
def _sprite_inks(sprite: Sprite) -> frozenset[Ink] | None:
    if sprite.is_authors:
        return None
    found = _COLOR.findall(sprite.markup)
    return frozenset((rgb if len(rgb) == 6 else "".join(c * 2 for c in rgb), float(alpha or 1)) for rgb, alpha in found)


def inks_of(scene: Scene) -> frozenset[Ink] | None:
    """None if it has an author's artwork, whose colours we cannot list."""
    inks = set[Ink]()
    for used in set(map(_sprite_inks, {scene.background, *map(itemgetter(0), scene.placed)})):
        if used is None:
            return None
        inks |= used
    return frozenset(inks)


def _rgb(digits: str) -> NDArray[np.float64]:
    return np.array(list(bytes.fromhex(digits)), float)


def color_table(inks: frozenset[Ink], most: int = 256) -> Pixels | None:
    """Flat colours first, then each tint over each of them, then the steps of the soft edges between.

    None if `most` colours are too few even for the flat ones.
    """
    solid = [_rgb(digits) for digits, alpha in sorted(inks) if alpha == 1] or [np.zeros(3)]
    tints = [(_rgb(digits), alpha) for digits, alpha in sorted(inks) if alpha < 1]
    if len(solid) * (1 + len(tints)) > most:
        return None
    tinted = [(under, tint * alpha + under * (1 - alpha)) for tint, alpha in tints for under in solid]
    flat = np.array(solid + [color for _, color in tinted])
    edges = np.array([*combinations(solid, 2), *tinted]).reshape(-1, 2, 3)
    step = _FINEST_STEP
    while len(colors := _with_soft_edges(flat, edges, step)) > most:
        step *= 1.1
    return colors.round().astype(np.uint8)


def _with_soft_edges(flat: NDArray[np.float64], edges: NDArray[np.float64], step: float) -> NDArray[np.float64]:
    starts, spans = edges[:, 0], edges[:, 1] - edges[:, 0]
    counts = (np.linalg.norm(spans, axis=1) / step).astype(int)
    edge = np.repeat(np.arange(len(counts)), counts)
    along = (np.arange(len(edge)) - (counts.cumsum() - counts)[edge] + 1) / (counts[edge] + 1)
    colors = np.concatenate([flat, starts[edge] + spans[edge] * along[:, None]])
    # Many edges run side by side, as all those from a light colour to a dark one do. They share their steps.
    _, firsts = np.unique(packed((colors / (step / 2)).astype(np.uint8)), return_index=True)
    return np.concatenate([flat, colors[np.sort(firsts[firsts >= len(flat)])]])


class FullColor:
    """Three bytes a pixel, for small or very colourful pictures. It doubles the size of the file."""

    colors = None

    def nearest(self, colors: Packed) -> tuple[Pixels, Errors]:
        return unpacked(colors)[:, :3], np.zeros(len(colors), np.int64)

    def colors_of(self, pixels: Pixels) -> Packed:
        return packed(pixels)


class Indexed:
    """One byte a pixel."""

    def __init__(self, colors: Pixels) -> None:
        self.colors, self._packed = colors, packed(colors)
        # A colour and a 1, times these, orders the table by distance. Floats are quicker, and exact at this size.
        self._floats = colors.astype(np.float32)
        self._weights = np.vstack([-2 * self._floats.T, (self._floats**2).sum(axis=1)])
        # Each slot has the last colour that fell on it, its error and its index: 24, 16 and 8 bits.
        self._known = np.full(_SLOTS, -1, np.int64)

    def nearest(self, colors: Packed) -> tuple[Pixels, Errors]:
        """The index of the nearest colour to each one. Exact, which Pillow's quantiser is not."""
        rgb = (colors & 0xFFFFFF).astype(np.int64)
        slots = rgb * _SPREAD >> 16 & _SLOTS - 1
        known = self._known.take(slots)
        unmet = (known >> 24 != rgb).nonzero()[0]
        for start in range(0, len(unmet), _BATCH):
            batch = unmet[start : start + _BATCH]
            self._known[slots[batch]] = known[batch] = rgb[batch] << 24 | self._measured(colors[batch])
        return known.astype(np.uint8), known >> 8 & 0xFFFF

    def _measured(self, colors: Packed) -> NDArray[np.int64]:
        channels = unpacked(colors).astype(np.float32)
        channels[:, 3] = 1
        indices = (channels @ self._weights).argmin(axis=1)
        errors = np.abs(channels[:, :3] - self._floats.take(indices, axis=0)).sum(axis=1)
        measured: NDArray[np.int64] = errors.astype(np.int64) << 8 | indices
        return measured

    def colors_of(self, pixels: Pixels) -> Packed:
        return self._packed.take(pixels)


ColorMode = Indexed | FullColor
