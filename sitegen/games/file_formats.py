"""How a game declares the kinds of file that it reads and writes."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from sitegen.games.record import Record
from sitegen.options import Options
from sitegen.problems import Problems
from sitegen.source import Source


@dataclass(frozen=True)
class TextFormat:
    """A format that `Game.read` understands once the file's bytes are decoded."""

    name: str  # as `convert --to` takes it
    title: str  # as messages call it
    recognises: Callable[[str], bool]
    write: Callable[[Sequence[Record], Problems], str] | None = None
    # What stands between two written texts that are printed one after the other.
    gap: str = "\n"


def _whole(data: bytes) -> list[bytes]:
    return [data]


@dataclass(frozen=True)
class BinaryFormat:
    """A format that is known by its bytes, before any decoding. Without `read` it is refused, with the `advice`."""

    name: str  # as `convert --to` takes it
    title: str  # as messages call it
    # Given the file's bytes and its name.
    recognises: Callable[[bytes, str], bool]
    # Like `Game.read`, with the bytes in `source.data`. Raises Mistake for a damaged file.
    read: Callable[[Source, Options, Problems], list[Record]] | None = None
    write: Callable[[Sequence[Record], Problems], bytes] | None = None
    # Like `Game.split`. Each part must be a file of this format in its own right.
    split: Callable[[bytes], list[bytes]] = _whole
    advice: str = "export it as text from the program that made it"


FileFormat = TextFormat | BinaryFormat
