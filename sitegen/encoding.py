"""Bytes to text, the `encoding` key, and what to tell an author whose file is not Unicode."""

from __future__ import annotations

import codecs
import re
from typing import TYPE_CHECKING, NamedTuple

from sitegen.problems import AuthorError, Location, Problem, nearest, quoted

if TYPE_CHECKING:
    from sitegen.options import Value

# Latin-1 reads any bytes, so the library never goes on to ask a detector. Detectors garble Western names.
_WESTERN = ("windows-1252", "latin-1")
_EMPTY_FILES = (b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
# Python's other codecs are not for files (base64, idna), or differ between machines (ansi).
_FOR_FILES = re.compile(r"ascii|utf-(8|16|32)|cp\d|iso8859|iso2022|koi8|mac-|shift_jis|euc_|gb|big5|tis-")
_SUGGESTED = (
    "utf-8", "utf-16", *(f"windows-{number}" for number in range(1250, 1259)), "iso-8859-1", "iso-8859-2",
    "iso-8859-5", "iso-8859-15", "koi8-r", "koi8-u", "cp437", "cp850", "cp866", "mac-roman", "shift-jis", "gbk", "big5",
)  # fmt: skip
_USUAL = "windows-1250 (Central European), windows-1251 (Cyrillic), windows-1252 (Western)"
_WORD = re.compile(rb"[A-Za-z\x80-\xff]+")
_LONGEST_WORD = 40
_SAMPLE_BYTES = 1_000_000


class Decoded(NamedTuple):
    text: str
    doubts: tuple[Problem, ...] = ()  # for a file that may have been misread


def decode_bytes(data: bytes, name: str, encoding: Value | None = None, takes_key: bool = False) -> Decoded:
    """Unicode if it is, else `encoding`, else Western. `takes_key` is for a file that `encoding` applies to.

    Raises AuthorError for an unknown encoding.
    """
    from bs4 import UnicodeDammit  # slow to import, and --help reads no file

    named = _codec(encoding) if encoding else "utf-8"
    if data in _EMPTY_FILES:
        return Decoded("")
    # Files in these would pass for UTF-8. Otherwise it goes first, so that one setting suits a folder of mixed files.
    first = named if named.startswith(("utf-16", "utf-32", "iso2022")) else "utf-8"
    read = UnicodeDammit(data, user_encodings=[first, "utf-8", named, *_WESTERN])
    text, used = read.unicode_markup or "", read.original_encoding or ""
    if used.startswith("utf"):
        return Decoded(text)

    where, word = _first_stray_word(read.markup, name, used)
    if garbled := _garbled_utf8_word(read.markup, used):
        message = f"{word} is not UTF-8 as the rest of this file is, so other words are garbled, such as {garbled}"
        hint = "type that word again and save the file as UTF-8; no encoding: key suits a file that mixes two"
        return Decoded(text, (Problem("notice", where, message, hint),))
    if used == named:
        return Decoded(text)
    if encoding and named != "utf-8":
        message = f"this file is not in {encoding.text}, so it was read as {used}, which gives {word}"
        return Decoded(text, (Problem("warning", where, message, f"give its own encoding, such as {_USUAL}"),))
    message = f"this file is not Unicode, so it was read as {used}, which gives {word}"
    if takes_key:
        hint = f"save it as UTF-8, or name its encoding, as in encoding: windows-1251\nthe usual ones are {_USUAL}"
    else:
        hint = "save it as UTF-8; the encoding key is for included files only"
    return Decoded(text, (Problem("notice", where, message, hint),))


def _codec(encoding: Value) -> str:
    """Python's name for it. Raises AuthorError."""
    try:
        codec = codecs.lookup(encoding.text).name
    except (LookupError, ValueError):
        codec = ""
    if not _FOR_FILES.match(codec):
        meant = nearest(encoding.text, _SUGGESTED)
        hint = f"did you mean {meant}?" if meant else f"the usual ones are utf-8, {_USUAL}"
        raise AuthorError(encoding.where, f"there is no encoding {quoted(encoding.text)}", hint)
    if codec == "iso8859-1":  # as in browsers: files that claim it have Windows' quotes and dashes
        return "cp1252"
    return "utf-8" if codec == "utf-8-sig" else codec


def _first_stray_word(data: bytes, name: str, used: str) -> tuple[Location, str]:
    """The place of the first byte that is not UTF-8, and its word as it was read."""
    offset = 0
    try:
        data.decode("utf-8")
    except UnicodeDecodeError as error:
        offset = error.start
    line = len(data[: offset + 1].splitlines())
    return Location(name, line), _word_at(data, offset, used)


def _word_at(data: bytes, offset: int, used: str) -> str:
    words = _WORD.finditer(data, max(offset - _LONGEST_WORD // 2, 0), offset + _LONGEST_WORD)
    word = next((match[0] for match in words if match.end() > offset), b"")
    return quoted(word.decode(used, "replace"))


def _garbled_utf8_word(data: bytes, used: str) -> str:
    """A word as it was read, if most of the file's accents are UTF-8. It only chooses the message."""
    sample = data[:_SAMPLE_BYTES].decode("utf-8", "replace")
    accents = re.findall("[^\x00-\x7f\ufffd]", sample)
    if not accents or len(accents) < sample.count("\ufffd"):
        return ""
    return _word_at(data, data.find(accents[0].encode()), used)
