"""Unpacks an eXtreme Gammon file into its records, rollouts and comments.

xgparse decodes every structure. Its own unpacking has no bound and goes through temporary files, so it is not used.
"""

from __future__ import annotations

import re
import struct
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from io import BytesIO

from striprtf.striprtf import rtf_to_text
from xgparse import xgstruct
from xgparse.xgstruct import CubeEntry, FooterGameEntry, HeaderGameEntry, HeaderMatchEntry, MoveEntry
from xgparse.xgzarc import ArchiveRecord, FileRecord

from sitegen import limits
from sitegen.problems import Mistake

SAVE_AGAIN = "open it in eXtreme Gammon and save it again, or export the match as a text file"

_RECORDS, _ROLLOUTS, _COMMENTS = "temp.xg", "temp.xgr", "temp.xgc"
_RECORD_BYTES = 2560
_MAGIC = 0x494C4D44
_MOST_PARTS = 16  # XG writes four


@dataclass
class XgGame:
    header: HeaderGameEntry
    entries: list[CubeEntry | MoveEntry] = field(default_factory=list)
    footer: FooterGameEntry | None = None
    has_gap: bool = False  # XG marks where turns are missing from the record

    def comment_numbers(self) -> set[int]:
        return {self.header.comment_header_game, self.header.comment_footer_game, *map(comment_number, self.entries)}


@dataclass
class XgFile:
    match: HeaderMatchEntry
    games: list[XgGame]
    trials: list[int]  # of each rollout
    comments: list[str]


def comment_number(entry: CubeEntry | MoveEntry) -> int:
    """Its place among the file's comments, or -1 for none."""
    return int(entry.comment_cube if isinstance(entry, CubeEntry) else entry.comment_move)


def damaged(cause: str) -> Mistake:
    return Mistake(f"this eXtreme Gammon file is damaged: {cause}", SAVE_AGAIN)


def open_xg(data: bytes) -> XgFile:
    """Raises Mistake for a file that is damaged, or too large once unpacked."""
    try:
        parts = _unpack(data)
        match, games = _match(parts.get(_RECORDS, b""))
        trials = list(_trials(parts.get(_ROLLOUTS, b"")))
    except (struct.error, zlib.error, EOFError, ValueError, OverflowError):
        raise damaged("part of it cannot be decoded") from None
    return XgFile(match, games, trials, _comments(parts.get(_COMMENTS, b"")))


def _unpack(data: bytes) -> dict[str, bytes]:
    """The file ends in its packed parts, their index, and a trailer that gives the sizes of both."""
    end = len(data) - ArchiveRecord.SIZE
    if end < xgstruct.GameDataFormatHdrRecord.SIZE:
        raise damaged("it is cut short")
    trailer = ArchiveRecord.from_stream(BytesIO(data[end:]))
    index_start = end - trailer.registrysize
    start = index_start - trailer.archivesize
    if not (0 < start <= index_start <= end and 0 < trailer.filecount <= _MOST_PARTS):
        raise damaged("it is cut short, or its end was changed")
    if zlib.crc32(data[start:end]) != trailer.crc:
        raise damaged("its checksum is wrong")
    index = data[index_start:end]
    if trailer.compressedregistry:
        index = _inflate(index, trailer.filecount * FileRecord.SIZE)
    stream = BytesIO(index)
    listed = [FileRecord.from_stream(stream) for _ in range(trailer.filecount)]
    wanted = {part.name: part for part in listed if part.name in (_RECORDS, _ROLLOUTS, _COMMENTS)}
    _check_sizes(wanted)
    return {name: _contents(part, data[start:index_start]) for name, part in wanted.items()}


def _check_sizes(parts: dict[str, FileRecord]) -> None:
    if any(min(part.osize, part.csize, part.start) < 0 for part in parts.values()):
        raise damaged("its index is wrong")
    if sum(part.osize for part in parts.values()) > limits.UNPACKED_BYTES:
        message = f"this file unpacks to more than {limits.UNPACKED_BYTES // 1_000_000} MB"
        raise Mistake(message, "save the session in several files")
    if _COMMENTS in parts and parts[_COMMENTS].osize > limits.UNPACKED_COMMENT_BYTES:
        message = f"this file's comments unpack to more than {limits.UNPACKED_COMMENT_BYTES // 1_000_000} MB"
        raise Mistake(message, "take the pictures out of its comments, or save the session in several files")


def _contents(part: FileRecord, archive: bytes) -> bytes:
    packed = archive[part.start : part.start + part.csize]
    contents = _inflate(packed, part.osize) if part.compressed else packed
    if len(contents) != part.osize or zlib.crc32(contents) != part.crc:
        raise damaged("a part of it is not what its index says")
    return contents


def _inflate(packed: bytes, size: int) -> bytes:
    """At most one byte more than `size`, which is enough to tell that the size was false."""
    return zlib.decompressobj().decompress(packed, size + 1)


def _match(records: bytes) -> tuple[HeaderMatchEntry, list[XgGame]]:
    if len(records) % _RECORD_BYTES:
        raise damaged("its last record is cut short")
    stream = BytesIO(records)
    match = xgstruct.read_game_record(stream)
    if not isinstance(match, HeaderMatchEntry) or match.magic != _MAGIC:
        raise damaged("it does not begin with a match")
    games: list[XgGame] = []
    while entry := xgstruct.read_game_record(stream, match.version):
        if isinstance(entry, HeaderGameEntry):
            games.append(XgGame(entry))
        elif isinstance(entry, CubeEntry | MoveEntry | FooterGameEntry | xgstruct.MissingEntry):
            if not games or games[-1].footer:
                raise damaged("a turn stands outside any game")
            if isinstance(entry, FooterGameEntry):
                games[-1].footer = entry
            elif isinstance(entry, xgstruct.MissingEntry):
                games[-1].has_gap = True
            else:
                games[-1].entries.append(entry)
        elif isinstance(entry, HeaderMatchEntry):
            raise damaged("a second match begins inside it")
    return match, games


def _trials(rollouts: bytes) -> Iterator[int]:
    stream = BytesIO(rollouts)
    while rollout := xgstruct.read_rollout_record(stream):
        yield max(rollout.rolled, rollout.rolled2)


def _comments(segment: bytes) -> list[str]:
    """Each is one line of RTF, with two control characters in place of its own line ends."""
    lines = segment.decode("cp1252", "replace").removesuffix("\r\n").split("\r\n") if segment else []
    return [_plain(line.replace("\x01\x02", "\n")) for line in lines]


def _plain(comment: str) -> str:
    if comment.startswith("{\\rtf"):
        try:
            comment = rtf_to_text(comment, errors="replace")  # type: ignore[no-untyped-call]
        except (LookupError, ValueError, OverflowError, TypeError):
            raise damaged("one of its comments cannot be decoded") from None
    # What the author ended with Enter is a paragraph.
    return "\n\n".join(filter(None, map(printable, comment.splitlines())))


def printable(text: str) -> str:
    """Both libraries leave a character such as an emoji as two UTF-16 halves."""
    whole = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return re.sub(r"[\x00-\x1f\x7f]", " ", whole).strip()
