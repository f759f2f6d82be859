"""A book's pictures, each once."""

from __future__ import annotations

import hashlib
import io
import re

import resvg_py
from defusedxml import ElementTree
from PIL import Image, ImageOps

from sitegen.book.epub.fonts import BOLD, FAMILY, ITALIC, REGULAR
from sitegen.book.photos import Photo
from sitegen.drawing.png import png_file
from sitegen.drawing.raster import rasterise
from sitegen.drawing.scene import Scene, Sprite
from sitegen.drawing.svg import svg_file

_FIGURINE_HEIGHT = 96
_LONGEST_SIDE = 2000  # more than a reader's screen has
_DRAWING_SIDE = 1200
_XLINK = "http://www.w3.org/1999/xlink"
_WITHIN_THE_FILE = re.compile(r"#[\w.:-]+\Z|data:image/(?:png|jpeg|gif);base64,[\w+/=\s]*\Z")


class Pictures:
    """Each method gives the picture's address in the book."""

    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}
        self.first_board: Scene | None = None
        self._figurines: dict[Sprite, str] = {}

    def board(self, scene: Scene) -> str:
        self.first_board = self.first_board or scene
        if any(sprite.is_authors for sprite in scene.sprites()):  # its SVG may be more than EPUB allows
            return self._add(png_file(scene, 2 * scene.width), "png")
        # As PNG, a tournament's boards would be too much to send to a reader. Older ones know only xlink's href.
        svg = svg_file(scene, scene.width).replace(' role="img"', f' xmlns:xlink="{_XLINK}"', 1)
        return self._add(svg.replace(" href=", " xlink:href=").encode(), "svg")

    def figurine(self, sprite: Sprite) -> str:
        if sprite not in self._figurines:
            scale = _FIGURINE_HEIGHT / sprite.height
            size = (round(sprite.width * scale), _FIGURINE_HEIGHT)
            pixels = rasterise(sprite, (scale, scale), (0, 0), size)
            picture = Image.frombytes("RGBa", size, pixels.tobytes()).convert("RGBA")
            self._figurines[sprite] = self._add(_encoded(picture, "PNG"), "png")
        return self._figurines[sprite]

    def photo(self, photo: Photo) -> str:
        """Raises ValueError for an SVG file that cannot be drawn."""
        if photo.suffix == "svg":
            return self._add(_svg_as_png(photo.data), "png")
        # Readers ignore a camera's note of which way is up, and some refuse a very large picture.
        picture = ImageOps.exif_transpose(Image.open(io.BytesIO(photo.data)))
        picture = picture.convert("RGB" if photo.suffix == "jpg" else "RGBA")
        picture.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
        return self._add(_encoded(picture, "JPEG" if photo.suffix == "jpg" else "PNG"), photo.suffix)

    def _add(self, data: bytes, suffix: str) -> str:
        address = f"pictures/{hashlib.blake2s(data, digest_size=8).hexdigest()}.{suffix}"
        self.files[address] = data
        return address


def _encoded(picture: Image.Image, kind: str) -> bytes:
    buffer = io.BytesIO()
    picture.save(buffer, kind, quality=88)
    return buffer.getvalue()


def _svg_as_png(data: bytes) -> bytes:
    """As SVG, an author's file could make the book invalid."""
    try:
        # Illustrator declares entities for its namespaces. Expat bounds their growth.
        root = ElementTree.fromstring(data.lstrip(), forbid_entities=False)
    except (ElementTree.ParseError, LookupError) as error:
        raise ValueError from error
    for element in root.iter():
        for name, value in element.items():
            if name.endswith("href") and not _WITHIN_THE_FILE.match(value):  # resvg would read any file that is named
                del element.attrib[name]
    png = resvg_py.svg_to_bytes(
        svg_string=ElementTree.tostring(root, encoding="unicode"),
        width=_DRAWING_SIDE,
        height=_DRAWING_SIDE,
        dpi=96,
        skip_system_fonts=True,
        font_files=[str(file) for file in (REGULAR, BOLD, ITALIC)],
        font_family=FAMILY,
        serif_family=FAMILY,
        sans_serif_family=FAMILY,
        monospace_family=FAMILY,
    )
    return bytes(png)
