"""Text that remembers where it came from, and the one place where files become text."""

from __future__ import annotations

import io
import os
import re
import stat
import sys
import unicodedata
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import BinaryIO

from sitegen import limits
from sitegen.busy_files import patiently, unreadable
from sitegen.encoding import decode_bytes
from sitegen.options import Value
from sitegen.problems import AuthorError, Location, Problem

# Control characters are not allowed in HTML or XML. Ctrl-Z ends many old DOS files.
# U+E000 to U+E003 are the tags that we put into Markdown while it is being parsed.
_UNPRINTABLE = re.compile("[\x01-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ue000-\ue003\ufeff\ufffe\uffff]")
# A byte order mark that some program once took for three letters, and saved so. Joined files have it at each join.
_GARBLED_MARK = re.compile("^\xef\xbb\xbf", re.MULTILINE)
_PRINTABLE_ASCII = bytes([*b"\t\n", *range(0x20, 0x7F)])
# Old programs pad a line or a file with NULs.
_PADDING = re.compile(r"(?<!\0)\0++(?=[\r\n]|\Z)")
_NOT_PLAIN = re.compile(r"[^a-z0-9_ ]")
_EXCERPT_LIMIT = 2_000
_NEAR_THE_TOP = 1_000
_PIECE_BYTES = 64_000
_SAVE_AS_FILE = "save the text as an ordinary file, and name that"


@dataclass(frozen=True)
class Source:
    """Text from `name`, starting on `line`.

    `margins` holds what stood before each line in the file, such as a list's indent or a quote's `>`.
    `recorded` is true for a game file, whose slips are reported more gently than an author's own.
    `data` holds a file in a game's binary format, which has no text.
    `doubts` says that the file may be in another encoding; whoever opens the file reports them.
    """

    text: str
    name: str = "<text>"
    line: int = 1
    margins: tuple[str, ...] = ()
    recorded: bool = False
    data: bytes = b""
    doubts: tuple[Problem, ...] = ()

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer("\n", self.text))]

    def _row(self, offset: int) -> tuple[int, int, str]:
        if 0 <= offset < _NEAR_THE_TOP:  # spares a page the list of all its lines, just to split off its front matter
            row, start = self.text.count("\n", 0, offset), self.text.rfind("\n", 0, offset) + 1
        else:
            row = bisect_right(self._line_starts, offset) - 1
            start = self._line_starts[row]
        return row, start, self.margins[row] if row < len(self.margins) else ""

    def at(self, start: int = 0, end: int | None = None) -> Location:
        row, line_start, margin = self._row(start)
        column = len(margin) + start - line_start + 1
        excerpt = ""
        if column < _EXCERPT_LIMIT:
            excerpt = margin + self.text[line_start : line_start + _EXCERPT_LIMIT].partition("\n")[0]
        return Location(self.name, self.line + row, column, (end or start) - start, excerpt)

    def part(self, start: int, end: int | None = None) -> Source:
        """A slice whose locations still point into the file."""
        row, line_start, margin = self._row(start)
        text = self.text[start:end]
        margins = (margin + self.text[line_start:start], *self.margins[row + 1 : row + 1 + text.count("\n")])
        return Source(text, self.name, self.line + row, margins, self.recorded, self.data, self.doubts)

    def lines(self) -> list[tuple[int, str]]:
        """Each line with its offset."""
        return list(zip(self._line_starts, self.text.split("\n"), strict=True))


def text_source(data: bytes, name: str, encoding: Value | None = None, recorded: bool = False) -> Source:
    """A file's bytes as text, with any line ending. Raises AuthorError for a binary file or an unknown encoding."""
    text, doubts = decode_bytes(data, name, encoding, takes_key=recorded)
    if "\0" in text:
        text = _PADDING.sub("", text)
    if "\0" in text:
        raise AuthorError(Location(name, 1), "this is not a text file", "save or export it as UTF-8 text")
    return Source(tidy(text), name, recorded=recorded, doubts=doubts)


def decode(data: bytes, name: str) -> str:
    """The text alone, for a caller that reports nothing about the file. Raises AuthorError for a binary file."""
    return text_source(data, name).text


def tidy(text: str) -> str:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if text.isascii() and not text.encode().translate(None, _PRINTABLE_ASCII):
        return text
    if "\x1b" in text:  # colours, in text copied from a terminal
        text = re.sub(r"\x1b\[[\d;]{0,20}m", "", text)
    if "\xef\xbb\xbf" in text:
        text = _GARBLED_MARK.sub("", text)
    return unicodedata.normalize("NFC", _UNPRINTABLE.sub("", text))


def read_source(path: Path, name: str, recorded: bool = False) -> Source:
    """Raises AuthorError if the file is unreadable, binary or too large."""
    return text_source(read_bytes(path, name), name, recorded=recorded)


def read_bytes(path: Path | str, name: str) -> bytes:
    """Raises AuthorError if the file is unreadable, too large, a device, or a pipe that nothing writes to."""
    try:
        status = os.stat(path)
        mode = status.st_mode
        if stat.S_ISREG(mode) and status.st_size < _PIECE_BYTES:
            with patiently(lambda: open(path, "rb", buffering=0)) as small:
                return small.readall()
        if stat.S_ISCHR(mode) or stat.S_ISBLK(mode):
            raise AuthorError(Location(name), "this is a device, not a file", _SAVE_AS_FILE)
        with patiently(lambda: open(path, "rb", opener=_open_without_waiting)) as file:
            data = read_stream(file, name)
    except OSError as error:
        raise unreadable(error, name) from None
    if stat.S_ISFIFO(mode) and not data:
        raise AuthorError(Location(name), "this is a pipe that nothing writes to, not a file", _SAVE_AS_FILE)
    return data


def _open_without_waiting(path: str, flags: int) -> int:
    """Opening a pipe would wait for a writer. One that has a writer, as in `convert <(unzip -p ...)`, is read."""
    if sys.platform == "win32":
        return os.open(path, flags)
    descriptor = os.open(path, flags | os.O_NONBLOCK)
    os.set_blocking(descriptor, True)
    return descriptor


def read_stream(stream: BinaryIO, name: str) -> bytes:
    """Raises AuthorError past the limit: at once for a file, and on reaching it for a stream of unknown length."""
    try:
        size = os.fstat(stream.fileno()).st_size
    except io.UnsupportedOperation:  # it is in memory
        size = 0
    data = bytearray()
    while size <= limits.FILE_BYTES and (piece := stream.read(_PIECE_BYTES)):
        data += piece
        size = len(data)
        if len(piece) < _PIECE_BYTES:  # reading on would make a terminal wait for a second Ctrl-D
            break
    if size > limits.FILE_BYTES:
        megabytes = limits.FILE_BYTES // 1_000_000
        raise AuthorError(Location(name, 1), f"this file is over {megabytes} MB", "split it into smaller files")
    return bytes(data)


def slugify(text: str) -> str:
    """A name fit for an address or an anchor. Letters of every script are kept."""
    text = unicodedata.normalize("NFC", text.replace("'", "").replace("’", "")).lower()
    kept = _NOT_PLAIN.sub(lambda sign: sign[0] if unicodedata.category(sign[0])[0] in "LNM" else " ", text)
    # File systems count bytes, and allow 255.
    return "-".join(kept.split()).encode()[:180].decode(errors="ignore").strip("-")


def natural(text: str) -> list[tuple[int, str]]:
    """A sort key that puts 2 before 10."""
    parts = re.findall(r"\d+|\D+", text.casefold())
    return [(int(part[:18]), "") if part.isdecimal() else (1 << 62, part) for part in parts]
