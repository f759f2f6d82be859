"""The pictures that a page's text shows. A book holds its own copy of each."""

from __future__ import annotations

import io
import re
from typing import NamedTuple
from urllib.parse import unquote
from urllib.request import urlopen

from PIL import Image, ImageOps

from sitegen.blocks.includes import Folder
from sitegen.options import Value
from sitegen.problems import AuthorError, Location, Problems, quoted
from sitegen.source import read_bytes
from sitegen.theme.variables import EXTERNAL


class Photo(NamedTuple):
    data: bytes
    suffix: str  # png, jpg or svg
    width: int = 0  # in pixels, if it has any
    height: int = 0


def read_photo(address: str, where: Location, folder: Folder, problems: Problems) -> Photo | None:
    """None for one on another host, which is reported. Raises AuthorError if it is missing or no picture."""
    name = unquote(re.split("[#?]", address)[0])
    if address.startswith("data:"):
        name = address[:30]
        try:
            data = urlopen(address).read()
        except (OSError, ValueError):
            data = b""
    elif EXTERNAL.match(address):
        message = "this picture is on the web, so the book has only its description"
        problems.warn(where, message, "save a copy beside the page, and give its name")
        return None
    elif name:
        data = read_bytes(folder.find(Value(name, where)), name)
    else:
        return None
    if name.lower().endswith(".svg") or address.startswith("data:image/svg"):
        return Photo(data, "svg")
    try:
        return _in_pixels(data)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        hint = "save it again as PNG, JPEG or SVG"
        raise AuthorError(where, f"{quoted(name)} cannot be read as a picture", hint) from None


def _in_pixels(data: bytes) -> Photo:
    with Image.open(io.BytesIO(data)) as image:
        image.load()
        upright = ImageOps.exif_transpose(image)
        if image.format in ("PNG", "JPEG"):
            return Photo(data, "png" if image.format == "PNG" else "jpg", *upright.size)
        upright.convert("RGBA").save(converted := io.BytesIO(), "PNG")
        return Photo(converted.getvalue(), "png", *upright.size)
