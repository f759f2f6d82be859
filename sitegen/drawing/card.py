"""The 1200 by 630 picture that social sites show with a link."""

from __future__ import annotations

import math
from functools import lru_cache

from sitegen.drawing.palettes import Palette
from sitegen.drawing.scene import Placed, Scene, Sprite
from sitegen.drawing.shapes import rectangle

CARD_WIDTH = 1200


def card(board: Scene, palette: Palette) -> Scene:
    """The board centred, so that it survives the square crop some sites make."""
    background, x, y = _mounted(board.background, palette)
    return Scene(background, tuple(Placed(sprite, left + x, top + y) for sprite, left, top in board.placed))


@lru_cache(maxsize=16)
def _mounted(board: Sprite, palette: Palette) -> tuple[Sprite, int, int]:
    unit = max(math.ceil((board.height + 20) / 21), math.ceil((board.width + 20) / 40))
    width, height = 40 * unit, 21 * unit
    x, y = (width - board.width) // 2, (height - board.height) // 2
    side = min(x - 24, (width - height * 5 // 4) // 2)
    markup = rectangle(0, 0, width, height, palette.frame) + rectangle(side, 0, width - 2 * side, height, palette.paper)
    return Sprite(f'{markup}<g transform="translate({x} {y})">{board.markup}</g>', width, height), x, y
