"""Cuts Markdown into fences and the text between, for hosts whose own parser cannot tell us where a fence was."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from sitegen.blocks.sheet import STATIC
from sitegen.problems import Location
from sitegen.source import Source

ASSETS = [*sorted(STATIC.iterdir()), Path(__file__).with_name("hosts.css")]

_OPENING = re.compile(r"((?:[ \t>]|[-*+][ \t]|\d{1,9}[.)][ \t])*+)(`{3,}+(?=[^`]*$)|~{3,}+)(.*)")


class Fenced(NamedTuple):
    whole: Source
    margin: str  # what stands before the opening marker
    info: str
    body: Source | None  # None if the fence is never closed
    where: Location


def scan(source: Source) -> Iterator[Source | Fenced]:
    lines, done, row = source.lines(), 0, 0
    while row < len(lines):
        offset, line = lines[row]
        row += 1
        if not (match := _OPENING.match(line)):
            continue
        margin, marker, info = match.groups()
        last = _closing_row(lines, row, margin, marker)
        body = None if last is None else _body(source, lines[row:last], row, margin)
        end = offset + len(line) if last is None else lines[last][0] + len(lines[last][1])
        where = source.at(offset + len(margin), offset + len(line))
        yield source.part(done, offset)
        yield Fenced(source.part(offset, end), margin, info.strip(), body, where)
        done, row = end, row if last is None else last + 1
    yield source.part(done)


def _closing_row(lines: list[tuple[int, str]], first: int, margin: str, marker: str) -> int | None:
    ending = re.compile(rf"[ \t>]{{0,{len(margin) + 3}}}{marker}+([ \t]*$|[\w{{])")
    for row in range(first, len(lines)):
        if match := ending.match(lines[row][1]):
            # Another opening at the same depth means that this one's end is missing.
            return None if match[1].strip() else row
    return None


def _body(source: Source, lines: list[tuple[int, str]], row: int, margin: str) -> Source:
    blank = " \t>" if ">" in margin else " \t"
    cuts = [(text, min(len(margin), len(text) - len(text.lstrip(blank)))) for _, text in lines]
    margins = tuple(text[:cut] for text, cut in cuts)
    return replace(source, text="\n".join(text[cut:] for text, cut in cuts), line=source.line + row, margins=margins)
