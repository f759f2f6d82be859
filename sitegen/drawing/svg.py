"""A Scene as SVG: a file of its own, or a board on a page whose sprites are defined once."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from html import escape
from operator import attrgetter

from sitegen.drawing.scene import Placed, Scene, Sprite

_DEFINITION = attrgetter("definition")


def definitions(sprites: Iterable[Sprite]) -> str:
    # Equal artwork has one id, and so one definition.
    return "<defs>" + "".join(dict.fromkeys(map(_DEFINITION, sprites))) + "</defs>"


@lru_cache(maxsize=16384)
def _use(item: Placed) -> str:
    return f'<use href="#{item.sprite.id}" x="{item.x}" y="{item.y}"/>'


def _uses(scene: Scene) -> str:
    return f'<use href="#{scene.background.id}"/>' + "".join(map(_use, scene.placed))


def svg_file(scene: Scene, width: int, description: str = "") -> str:
    # The height is rounded to whole pixels; "none" stretches by that fraction instead of leaving a sliver bare.
    size = f'width="{width}" height="{scene.height_at(width)}" viewBox="0 0 {scene.width} {scene.height}"'
    title = f"<title>{escape(description)}</title>" if description else ""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} preserveAspectRatio="none" role="img">'
        f"{title}{definitions(scene.sprites())}{_uses(scene)}</svg>\n"
    )


def svg_inline(scene: Scene, description: str) -> str:
    """The page must also hold the `definitions` of the scene's sprites."""
    size = f'width="{scene.width}" height="{scene.height}" viewBox="0 0 {scene.width} {scene.height}"'
    # A board that is not yet drawn keeps its height by this, so that a link lands where it should.
    size += f' style="aspect-ratio:{scene.width}/{scene.height}"'
    return f'<svg class="sg-board" {size} role="img" aria-label="{escape(description)}">{_uses(scene)}</svg>'
