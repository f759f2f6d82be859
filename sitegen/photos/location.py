"""Removes GPS data from a picture file, and changes no pixel.

Pillow can only do so by encoding the picture again. Overwriting the data where it stands keeps every offset in the
file right, so one method serves JPEG, WebP, AVIF, HEIC and TIFF, and the further pictures that phones pack into them.
"""

from __future__ import annotations

import re
import struct
import zlib
from contextlib import suppress

MAY_HOLD_A_LOCATION = (
    ".jpg",
    ".jpeg",
    ".jpe",
    ".jfif",
    ".png",
    ".webp",
    ".gif",
    ".avif",
    ".heic",
    ".heif",
    ".tif",
    ".tiff",
)

_EXIF_STARTS = {b"II*\0": "<", b"MM\0*": ">"}  # each with its byte order
_GPS_TAG = 0x8825
_ENTRY_BYTES = 12
_VALUE_BYTES = {3: 2, 4: 4, 5: 8, 8: 2, 9: 4, 10: 8, 11: 4, 12: 8}  # by EXIF's type; the others have one

_XMP_START = re.compile(rb"<(?:\w{1,20}:)?RDF\b")
_XMP_NAME = rb"[\w-]{1,40}:\w{0,40}(?:GPS|Latitude|Longt?itude)\w{0,40}"
_XMP_PLACE = re.compile(
    rb"""\s%s\s*=\s*(?:"[^"]{0,500}"|'[^']{0,500}')|<(%s)\b[^<>]{0,500}(?<!/)>.{0,2000}?</\1\s*>"""
    % (_XMP_NAME, _XMP_NAME),
    re.IGNORECASE | re.DOTALL,
)
_VIDEO_PLACE = re.compile(rb"\xa9xyz.{4}([-+][-+\d.]{6,60})/", re.DOTALL)  # in the clip of a motion photo

_PNG_START = b"\x89PNG\r\n\x1a\n"
_LONGEST_PNG_TEXT = 10_000_000


def without_location(data: bytes) -> bytes:
    """A file with no GPS data comes back as it is."""
    return _png_without_location(data) if data.startswith(_PNG_START) else _blanked(data)


def _blanked(data: bytes) -> bytes:
    result = bytearray(data)
    for marker, order in _EXIF_STARTS.items():
        for start in re.finditer(re.escape(marker), data):
            with suppress(struct.error):  # the marker was chance, or the file is cut short
                _blank_exif(result, start.start(), order)
    if xmp := _XMP_START.search(data):
        for place in _XMP_PLACE.finditer(data, xmp.start(), data.rfind(b"RDF>") + 1 or len(data)):
            result[place.start() : place.end()] = b" " * len(place[0])
    for place in _VIDEO_PLACE.finditer(data):
        result[place.start(1) : place.end(1)] = re.sub(rb"\d", b"0", place[1])
    return bytes(result)


def _blank_exif(data: bytearray, start: int, order: str) -> None:
    def entries(table: int) -> range:
        (count,) = struct.unpack_from(f"{order}H", data, table)
        return range(table + 2, table + 2 + count * _ENTRY_BYTES, _ENTRY_BYTES)

    def erase(first: int, length: int) -> None:
        if first + length <= len(data):
            data[first : first + length] = bytes(length)

    (first_table,) = struct.unpack_from(f"{order}I", data, start + 4)
    for entry in entries(start + first_table):
        tag, kind, count, offset = struct.unpack_from(f"{order}HHII", data, entry)
        if tag != _GPS_TAG or kind not in (4, 13) or count != 1 or not offset:
            continue
        table = start + offset
        for field in entries(table):
            number, kind, count, offset = struct.unpack_from(f"{order}HHII", data, field)
            if number > 0xFF:  # no GPS field: an editor left the pointer wrong
                break
            length = count * _VALUE_BYTES.get(kind, 1)
            if 4 < length < 1_000:  # a shorter value stands in its entry
                erase(start + offset, length)
            erase(field, _ENTRY_BYTES)
            erase(table, 2)


def _png_without_location(data: bytes) -> bytes:
    """Its chunks have checksums, and its texts may be compressed."""
    kept, start = [_PNG_START], len(_PNG_START)
    while start + 12 <= len(data):
        length, kind = struct.unpack_from(">I4s", data, start)
        chunk = data[start : start + length + 12]
        body = chunk[8:-4]
        start += len(chunk)
        if kind == b"eXIf" and (blanked := _blanked(body)) != body:
            kept.append(chunk[:8] + blanked + struct.pack(">I", zlib.crc32(kind + blanked)))
        elif kind not in (b"tEXt", b"zTXt", b"iTXt") or not _text_has_location(kind, body):
            kept.append(chunk)
    return b"".join(kept) + data[start:]


def _text_has_location(kind: bytes, body: bytes) -> bool:
    keyword, _, text = body.partition(b"\0")
    with suppress(zlib.error, ValueError):
        if kind == b"zTXt":
            text = zlib.decompressobj().decompress(text[1:], _LONGEST_PNG_TEXT)
        elif kind == b"iTXt" and text.startswith(b"\1"):
            text = zlib.decompressobj().decompress(text[2:].split(b"\0", 2)[-1], _LONGEST_PNG_TEXT)
        if keyword.startswith(b"Raw profile type"):  # ImageMagick's: a name, a length, and then hex digits
            text = bytes.fromhex(b"".join(text.split()[2:]).decode())
    return b":GPS" in keyword or _blanked(text) != text
