"""The pictures that a page's text shows. A book holds its own copy of each."""

from __future__ import annotations

import io
import re
from typing import NamedTuple
from urllib.parse import unquote
from urllib.request import urlopen

from defusedxml import ElementTree
from PIL import Image, ImageOps

from sitegen.blocks.includes import Folder
from sitegen.options import Value
from sitegen.photos.location import without_location
from sitegen.problems import AuthorError, Location, Problems, quoted
from sitegen.source import read_bytes
from sitegen.theme.variables import EXTERNAL


class Photo(NamedTuple):
    data: bytes
    suffix: str  # png, jpg or svg
    width: int = 0  # in pixels, if it has any
    height: int = 0


class _NotWhole(Exception):
    """A drawing takes a part of itself from the file that this names."""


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
    is_drawing = name.lower().endswith(".svg") or address.startswith("data:image/svg")
    try:
        return _drawing(data) if is_drawing else _in_pixels(data)
    except _NotWhole as part:
        message = f"{quoted(name)} draws on another file, {quoted(str(part))}"
        raise AuthorError(where, message, "save it with its pictures embedded, or as PNG") from None
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        hint = "save it again as PNG, JPEG or SVG"
        raise AuthorError(where, f"{quoted(name)} cannot be read as a picture", hint) from None


def _drawing(data: bytes) -> Photo:
    root = ElementTree.fromstring(data)
    if not root.tag.endswith("}svg"):
        raise ValueError
    for element in root.iter():
        for name, address in element.attrib.items():
            is_link = element.tag.endswith("}a")
            if name.endswith("href") and not is_link and not address.strip().startswith(("#", "data:")):
                raise _NotWhole(address)
    return Photo(data, "svg")


def _in_pixels(data: bytes) -> Photo:
    with Image.open(io.BytesIO(data)) as image:
        image.load()
        upright = ImageOps.exif_transpose(image)
        if image.format in ("PNG", "JPEG"):
            return Photo(without_location(data), "png" if image.format == "PNG" else "jpg", *upright.size)
        upright.convert("RGBA").save(converted := io.BytesIO(), "PNG")
        return Photo(converted.getvalue(), "png", *upright.size)
