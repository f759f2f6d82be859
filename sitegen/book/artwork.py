"""The boards of a PDF, as places for sprites that the file holds once.

Typst repeats an SVG's paths wherever it stands, but shares a page taken from another PDF. So each sprite becomes
a page of one small PDF, the sheet, and a board is a list of its pages.
"""

from __future__ import annotations

import json
from typing import Any

from sitegen.drawing.scene import Sprite
from sitegen.layout.nodes import Picture

# Strokes may reach a little past a sprite's own box, and a page would clip them.
_BLEED = 2
_SHEET = b"""
#set document(date: none)
#set page(width: auto, height: auto, margin: 0pt, fill: none)
#for drawing in json(bytes(sys.inputs.drawings)) { page(image(bytes(drawing), format: "svg")) }
"""


class Artwork:
    """One for each book."""

    def __init__(self) -> None:
        self._pages: dict[str, int] = {}
        self._drawings: list[str] = []  # the sheet's pages, as SVG

    def _sprite(self, sprite: Sprite, x: int = 0, y: int = 0) -> list[int]:
        """Its page of the sheet, then that page's left, top, width and height in the scene's pixels."""
        width, height = sprite.width + 2 * _BLEED, sprite.height + 2 * _BLEED
        if sprite.id not in self._pages:
            size = f'width="{width}" height="{height}" viewBox="{-_BLEED} {-_BLEED} {width} {height}"'
            self._drawings.append(f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{sprite.markup}</svg>')
            self._pages[sprite.id] = len(self._drawings)
        return [self._pages[sprite.id], x - _BLEED, y - _BLEED, width, height]

    def picture(self, picture: Picture) -> dict[str, Any]:
        scene = picture.scene
        sprites = [self._sprite(scene.background), *(self._sprite(*placed) for placed in scene.placed)]
        size = {"width": scene.width, "height": scene.height}
        return {"kind": "picture", "alt": picture.description, "sprites": sprites, **size}

    def sheet(self) -> bytes:
        """The PDF of all the sprites so far, which boards.typ reads as `artwork.pdf`."""
        import typst

        inputs = {"drawings": json.dumps(self._drawings)}
        return typst.compile(_SHEET, sys_inputs=inputs, ignore_system_fonts=True)
