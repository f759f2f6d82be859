"""Finds a page's links and references in its text, one after another, without going through all of it for each."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from functools import cached_property

_OPENERS = ("(", "{")  # of a link's address, and of a role
_KEY_LENGTH = 200


class TextSearch:
    def __init__(self, text: str) -> None:
        self._text = text
        self._offsets: dict[str, list[int]] = {}

    def find(self, written: str, start: int = 0) -> int:
        """As `str.find`."""
        if not written.startswith(_OPENERS):
            return self._text.find(written, start)
        if written not in self._offsets:
            self._offsets[written] = self._every_offset(written)
        offsets = self._offsets[written]
        index = bisect_left(offsets, start)
        return offsets[index] if index < len(offsets) else -1

    def _every_offset(self, written: str) -> list[int]:
        wanted = written[:_KEY_LENGTH]

        def beginning(offset: int) -> str:
            return self._text[offset : offset + len(wanted)]

        first = bisect_left(self._openers, wanted, key=beginning)
        last = bisect_right(self._openers, wanted, first, key=beginning)
        return sorted(offset for offset in self._openers[first:last] if self._text.startswith(written, offset))

    @cached_property
    def _openers(self) -> list[int]:
        """Their offsets, in the order of the text that follows each."""
        offsets = (match.start() for match in re.finditer(r"[({]", self._text))
        return sorted(offsets, key=lambda offset: self._text[offset : offset + _KEY_LENGTH])
