"""Measures a picture from its header, and makes upright copies of it in smaller widths."""

from __future__ import annotations

import io
import os
import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from PIL import ExifTags, Image, ImageOps

from sitegen import limits
from sitegen.problems import Mistake

WIDTHS = (480, 960, 1440)

_ENDINGS = {"JPEG": "jpg", "MPO": "jpg", "PNG": "png", "WEBP": "webp"}  # of the formats that get copies
_ON_ITS_SIDE = (5, 6, 7, 8)  # EXIF orientations
_QUALITY = 82
_TALLEST_COPY = 16_000  # WebP holds little more
_LIGHT_BYTES = 100_000  # a drawing of this size gains nothing from copies, whose smoothed edges compress badly


class Measures(NamedTuple):
    width: int  # when upright
    height: int
    copy_widths: tuple[int, ...]  # from the narrowest; none for a picture that is shown as it is
    copy_ending: str


def measure(file: Path) -> Measures:
    """Decodes nothing. Raises Mistake for a damaged or enormous picture."""
    with _opened(file) as image:
        kind = image.format or ""
        if _is_cut_short(file, kind):
            raise Mistake("is cut short", "copy it again from the original")
        width, height = reversed(image.size) if _is_on_its_side(image) else image.size
        # A phone's JPEG may hold further pictures, which are no animation.
        moves = kind != "MPO" and getattr(image, "is_animated", False)
        is_light = file.stat().st_size <= _LIGHT_BYTES
        if kind not in _ENDINGS or moves or (kind == "PNG" and is_light) or image.mode.startswith(("I", "F")):
            return Measures(width, height, (), "")
        widths = [each for each in WIDTHS if each < width]
        if width <= WIDTHS[-1] and (widths or not is_light):
            widths.append(width)
        if height * max(widths, default=0) > _TALLEST_COPY * width:
            widths = []
        return Measures(width, height, tuple(widths), _ENDINGS[kind])


def smaller_copy(file: Path, version: str, measures: Measures, width: int) -> bytes:
    """With the colour profile, and no other metadata. Raises Mistake."""
    image = _widest_copy(file, version, measures)
    profile = image.info.get("icc_profile")
    image = image.resize(_size(measures, width), Image.Resampling.LANCZOS)
    image.info = {}
    kind = Image.registered_extensions()[f".{measures.copy_ending}"]
    image.save(saved := io.BytesIO(), kind, quality=_QUALITY, icc_profile=profile)
    return saved.getvalue()


@lru_cache(maxsize=1)
def _widest_copy(file: Path, version: str, measures: Measures) -> Image.Image:
    """A picture's copies are asked for in a row, so it is decoded once. `version` tells when the file has changed."""
    width, height = _size(measures, measures.copy_widths[-1])
    with _opened(file) as image:
        # A JPEG can be decoded at a half, a quarter or an eighth of its size.
        image.draft(None, (height, width) if _is_on_its_side(image) else (width, height))
        upright = ImageOps.exif_transpose(image)
        if upright.mode in ("1", "P") or "transparency" in upright.info:
            upright = upright.convert("RGBA" if upright.mode == "P" or "transparency" in upright.info else "L")
        return upright.resize((width, height), Image.Resampling.BICUBIC)


def _size(measures: Measures, width: int) -> tuple[int, int]:
    return width, max(round(measures.height * width / measures.width), 1)


@contextmanager
def _opened(file: Path) -> Iterator[Image.Image]:
    enormous = Mistake(f"has over {limits.PHOTO_PIXELS // 1_000_000} megapixels", "save a smaller copy in its place")
    try:
        # Pillow warns of odd metadata and of great sizes, in words that are not for authors.
        with warnings.catch_warnings(action="ignore"), Image.open(file) as image:
            if image.width * image.height > limits.PHOTO_PIXELS:
                raise enormous
            yield image
    except Image.DecompressionBombError:
        raise enormous from None
    except (OSError, ValueError, SyntaxError, EOFError, struct.error):
        raise Mistake("cannot be read as a picture", "open it, and save it again as JPEG or PNG") from None


def _is_on_its_side(image: Image.Image) -> bool:
    # To look further for a PNG's EXIF data, Pillow would decode it.
    if image.format == "PNG" and "exif" not in image.info:
        return False
    return image.getexif().get(ExifTags.Base.Orientation) in _ON_ITS_SIDE


def _is_cut_short(file: Path, kind: str) -> bool:
    if kind not in ("JPEG", "PNG"):
        return False
    end = b"\xff\xd9" if kind == "JPEG" else b"IEND\xaeB`\x82"
    with file.open("rb") as stream:
        stream.seek(-len(end), os.SEEK_END)
        if stream.read() == end:
            return False
    # Something may follow the picture, such as a motion photo's clip. A JPEG's EXIF data may hold a whole thumbnail.
    with Image.open(file) as image:
        assert image.fp
        return end not in image.fp.read()  # from the end of the header
