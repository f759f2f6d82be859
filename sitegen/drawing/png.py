"""A Scene as a PNG. Each band of the picture is compressed alone, so that other pictures can share it."""

from __future__ import annotations

import struct
import threading
from functools import lru_cache
from typing import NamedTuple

from sitegen.drawing.inks import ColorMode, FullColor, Indexed, Ink, color_table, inks_of
from sitegen.drawing.painter import Band, Layer, Painter
from sitegen.drawing.raster import Pixels
from sitegen.drawing.scene import Placed, Scene, Sprite

try:
    from isal.isal_zlib import DEFLATED, Z_SYNC_FLUSH, adler32, compressobj, crc32
except ImportError:  # Windows on ARM, where zlib gives the same pixels more slowly
    from zlib import DEFLATED, Z_SYNC_FLUSH, adler32, compressobj, crc32  # type: ignore[assignment]

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_FULL_COLOR, _INDEXED = 2, 3  # PNG's colour types
# What stands round the bands to make one zlib stream of them (RFC 1950 and 1951).
_ZLIB_HEADER, _LAST_BLOCK = b"\x78\x01", b"\x03\x00"
_NO_ZLIB_HEADER = -15
_ADLER_MODULUS = 65521
_STRIP_BYTES_KEPT = 8_000_000


class _Strip(NamedTuple):
    """A painted band."""

    chunk: bytes
    checksum: int
    length: int  # before compression
    error: int


class _Encoder:
    """Makes the files of the scenes that share a background, a size and a set of colours."""

    def __init__(self, background: Sprite, width: int, height: int, color_mode: ColorMode) -> None:
        self._painter, self._lock = Painter(background, width, height, color_mode), threading.Lock()
        self._header = _header(width, height, color_mode.colors)
        self._strips: dict[tuple[Band, tuple[Layer, ...]], _Strip] = {}
        self._strip_bytes = 0

    def png(self, placed: tuple[Placed, ...]) -> tuple[bytes, bool]:
        """The file, and whether its colours are near enough to the true ones."""
        with self._lock:
            bands = zip(self._painter.bands, self._painter.layers(placed), strict=True)
            strips = [self._strips.get(band) or self._new_strip(*band) for band in bands]
        end = _chunk(b"IDAT", _LAST_BLOCK + struct.pack(">I", _joined_checksum(strips)))
        file = b"".join([self._header, *[strip.chunk for strip in strips], end, _END])
        return file, sum([strip.error for strip in strips]) <= self._painter.most_error

    def _new_strip(self, band: Band, layers: tuple[Layer, ...]) -> _Strip:
        error = self._painter.paint(band, layers)
        scanlines = band.scanlines.data.cast("B")
        strip = _Strip(_chunk(b"IDAT", _compressed(scanlines)), adler32(scanlines), scanlines.nbytes, error)
        if len(self._painter.bands) > 1:  # a whole picture seldom comes again
            if self._strip_bytes > _STRIP_BYTES_KEPT:
                self._strips, self._strip_bytes = {}, 0
            self._strips[band, layers] = strip
            self._strip_bytes += len(strip.chunk)
        return strip


@lru_cache(maxsize=16)
def _encoder(background: Sprite, width: int, height: int, inks: frozenset[Ink] | None) -> _Encoder:
    colors = None if inks is None else color_table(inks)
    return _Encoder(background, width, height, FullColor() if colors is None else Indexed(colors))


def png_file(scene: Scene, width: int) -> bytes:
    """With a table of colours, unless that would stray too far from the true ones."""
    height = scene.height_at(width)
    file, is_true = _encoder(scene.background, width, height, inks_of(scene)).png(scene.placed)
    if not is_true:
        file, _ = _encoder(scene.background, width, height, None).png(scene.placed)
    return file


def _compressed(scanlines: memoryview) -> bytes:
    """The first byte goes alone. Given more at once, ISA-L's output depends on where in memory the compressor lies."""
    compressor = compressobj(1, DEFLATED, _NO_ZLIB_HEADER)
    first = compressor.compress(scanlines[:1]) + compressor.flush(Z_SYNC_FLUSH)
    return first + compressor.compress(scanlines[1:]) + compressor.flush(Z_SYNC_FLUSH)


def _joined_checksum(strips: list[_Strip]) -> int:
    """The Adler-32 of all the scanlines, from that of each strip. Python's zlib has no function for it."""
    low, high = 1, 0
    for strip in strips:
        high += (strip.checksum >> 16) + strip.length * (low - 1)
        low += (strip.checksum & 0xFFFF) - 1
    return high % _ADLER_MODULUS << 16 | low % _ADLER_MODULUS


def _header(width: int, height: int, colors: Pixels | None) -> bytes:
    """All that stands before the pixels."""
    if colors is None:
        color_type, table = _FULL_COLOR, b""
    else:
        color_type, table = _INDEXED, _chunk(b"PLTE", colors.tobytes())
    size = _chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, color_type, 0, 0, 0))
    return _SIGNATURE + size + table + _BEGINNING


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", crc32(data, crc32(kind)))


_BEGINNING = _chunk(b"IDAT", _ZLIB_HEADER)
_END = _chunk(b"IEND", b"")
