"""Scenes as an animated GIF. All frames share one table of colours, and each holds only the pixels that change."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PIL import GifImagePlugin, Image

from sitegen.drawing.inks import FullColor, Indexed, Ink, color_table, inks_of
from sitegen.drawing.painter import Painter
from sitegen.drawing.raster import Pixels
from sitegen.drawing.scene import Scene, Sprite

_UNCHANGED = 255  # the transparent index, which leaves that many for colours
_KEEP_LAST_FRAME = 1  # GIF's disposal method
_TRAILER = b";"
_FRAMES_SAMPLED = 6
_WIDEST_SAMPLE = 720


class Frame(NamedTuple):
    scene: Scene
    seconds: float


def gif_file(frames: Sequence[Frame], width: int) -> bytes:
    """It plays for ever. Pillow's own `save` would hold every frame in memory."""
    scenes = [frame.scene for frame in frames]
    color_mode, height = _colors(scenes, width), scenes[0].height_at(width)

    @lru_cache(maxsize=4)
    def painter(background: Sprite) -> Painter:
        return Painter(background, width, height, color_mode)

    screen = Image.new("P", (width, height))
    screen.putpalette(color_mode.colors.tobytes().ljust(3 * 256, b"\0"))
    parts = GifImagePlugin.getheader(screen, info={"loop": 0})[0]
    shown = np.full((height, width), _UNCHANGED, np.uint8)
    for scene, seconds in frames:
        pixels, _ = painter(scene.background).pixels(scene.placed)
        patch, corner = _changes(shown, pixels)
        parts += GifImagePlugin.getdata(
            Image.fromarray(patch),
            corner,
            duration=10 * round(100 * seconds),
            transparency=_UNCHANGED,
            disposal=_KEEP_LAST_FRAME,
        )
        shown = pixels
    return b"".join(parts) + _TRAILER


def _changes(before: Pixels, after: Pixels) -> tuple[Pixels, tuple[int, int]]:
    """The smallest box round what differs, and its corner. Where nothing does, one pixel holds the frame's time."""
    differs = before != after
    rows, columns = np.flatnonzero(differs.any(axis=1)), np.flatnonzero(differs.any(axis=0))
    if not len(rows):
        return after[:1, :1], (0, 0)
    box = slice(rows[0], rows[-1] + 1), slice(columns[0], columns[-1] + 1)
    return np.where(differs[box], after[box], np.uint8(_UNCHANGED)), (int(columns[0]), int(rows[0]))


def _colors(scenes: Sequence[Scene], width: int) -> Indexed:
    """Worked out as for a PNG. Where that would be in full colour, they are chosen from some of the frames."""
    inks = [inks_of(scene) for scene in scenes]
    listed = [used or frozenset() for used in inks]
    varied = _varied(scenes, listed)
    colors = None if None in inks else color_table(frozenset[Ink]().union(*listed), _UNCHANGED)
    if colors is not None and all(_suits(Indexed(colors), scene, width) for scene in varied):
        return Indexed(colors)
    width = min(width, _WIDEST_SAMPLE)
    samples = [
        Painter(scene.background, width, scene.height_at(width), FullColor()).pixels(scene.placed)[0]
        for scene in varied
    ]
    reduced = Image.fromarray(np.concatenate(samples)).quantize(_UNCHANGED, Image.Quantize.MAXCOVERAGE, kmeans=1)
    return Indexed(np.array(reduced.getpalette(), np.uint8).reshape(-1, 3)[:_UNCHANGED])


def _suits(color_mode: Indexed, scene: Scene, width: int) -> bool:
    painter = Painter(scene.background, width, scene.height_at(width), color_mode)
    _, error = painter.pixels(scene.placed)
    return error <= painter.most_error


def _varied(scenes: Sequence[Scene], inks: Sequence[frozenset[Ink]]) -> list[Scene]:
    """The first, and then those that bring the most colours that are new."""
    chosen, seen = [scenes[0]], inks[0]
    while len(chosen) < _FRAMES_SAMPLED:
        new, number = max((len(used - seen), number) for number, used in enumerate(inks))
        if not new:
            break
        chosen.append(scenes[number])
        seen |= inks[number]
    return chosen
