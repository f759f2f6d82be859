"""A picture described once, as sprites placed on a background, on whole pixels."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from operator import itemgetter
from typing import NamedTuple


class Polygon(NamedTuple):
    corners: tuple[tuple[float, float], ...]
    color: str
    opacity: float
    rim: str  # the colour of its outline, or empty
    rim_width: float


class Inscription(NamedTuple):
    """Text centred on a point."""

    text: str
    x: float
    y: float
    size: float
    color: str


@dataclass(frozen=True, eq=False)
class Sprite:
    """SVG shapes within `width` by `height`. Colours must be six-digit hex, which every rasteriser reads alike.

    The other fields say what happens when the board is turned round: the sprite's place is mirrored in
    the axes named by `turns`, its artwork too if `directed`, and it is exchanged for `twin` if it has one.
    A sprite that `slides` is animated between boards. Sprites compare by identity: build each once.
    """

    markup: str
    width: int
    height: int
    turns: str = "xy"
    directed: bool = False
    slides: bool = False
    twin: Sprite | None = field(default=None, repr=False)
    # The markup again, when it is one polygon, which can be drawn without parsing SVG.
    polygon: Polygon | None = field(default=None, repr=False)
    # An author's artwork may have gradients and colours in any spelling, so its PNGs are in full colour.
    is_authors: bool = False
    # Like `polygon`, when the markup is one line of lettering.
    inscription: Inscription | None = field(default=None, repr=False)
    # Of a background: the heights that few sprites cross. Its PNGs share the bands between them that are alike.
    seams: tuple[int, ...] = ()

    @cached_property
    def id(self) -> str:
        """The same for equal artwork, so that any number of boards can share one page."""
        return "s" + hashlib.blake2s(f"{self.width} {self.height} {self.markup}".encode(), digest_size=5).hexdigest()

    @cached_property
    def definition(self) -> str:
        return f'<g id="{self.id}">{self.markup}</g>'


class Placed(NamedTuple):
    sprite: Sprite
    x: int
    y: int


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int


class Scene(NamedTuple):
    """`placed` is drawn in order over `background`, which must be opaque and gives the scene its size."""

    background: Sprite
    placed: tuple[Placed, ...] = ()

    @property
    def width(self) -> int:
        return self.background.width

    @property
    def height(self) -> int:
        return self.background.height

    def height_at(self, width: int) -> int:
        return round(width * self.height / self.width)

    def sprites(self) -> list[Sprite]:
        return list(dict.fromkeys([self.background, *map(itemgetter(0), self.placed)]))

    def turned(self) -> Scene:
        """The board from the other player's chair. The replay board's flip button follows the same recipe."""
        width, height = self.width, self.height
        placed = tuple(
            Placed(
                _turned(sprite),
                width - x - sprite.width if "x" in sprite.turns else x,
                height - y - sprite.height if "y" in sprite.turns else y,
            )
            for sprite, x, y in self.placed
        )
        return Scene(_turned(self.background), placed)


@lru_cache(maxsize=4096)
def _turned(sprite: Sprite) -> Sprite:
    markup = sprite.markup
    if sprite.twin:
        markup = sprite.twin.markup
    elif sprite.directed:
        scale_x, shift_x = (-1, sprite.width) if "x" in sprite.turns else (1, 0)
        scale_y, shift_y = (-1, sprite.height) if "y" in sprite.turns else (1, 0)
        markup = f'<g transform="matrix({scale_x} 0 0 {scale_y} {shift_x} {shift_y})">{markup}</g>'
    else:
        return sprite
    twin = sprite if sprite.twin else None
    return Sprite(markup, sprite.width, sprite.height, sprite.turns, sprite.directed, twin=twin, seams=sprite.seams)
