"""Cuts pasted analysis into paragraphs, to tell what the author typed from what the program printed."""

from __future__ import annotations

import re
from itertools import groupby
from typing import NamedTuple

from sitegen.source import Source

# Notes are read apart, and the program's signature says nothing about the position.
_NOT_ANALYSIS = (">", "eXtreme Gammon Version")
_RULED_HEADING = re.compile("={5}")


class Paragraph(NamedTuple):
    lines: list[tuple[int, str]]  # each with its offset
    is_the_programs: bool  # it repeats the position in words, or is a heading

    @property
    def text(self) -> str:
        return "\n".join(line.strip() for _, line in self.lines)


def words_above(source: Source, start: int) -> list[str]:
    """What was typed above the line in which the position starts."""
    lines = [line.strip() for line in source.text[:start].split("\n")[:-1]]
    text = "\n".join(line for line in lines if not line.startswith(_NOT_ANALYSIS) and "Position ID" not in line)
    return [text.strip()] if text.strip() else []


def paragraphs_below(source: Source, end: int) -> list[Paragraph]:
    """`end` is where the board and its ID end. The lines that follow it without a gap repeat the position."""
    lines = [(offset, line) for offset, line in source.lines() if offset >= end]
    is_bgblitz = "Position-ID" in source.text[:end]  # it leaves a gap before the score and the roll
    paragraphs: list[Paragraph] = []
    for is_text, group in groupby(lines, key=lambda entry: bool(entry[1].strip())):
        run = list(group)
        kept = [(offset, line) for offset, line in run if not line.lstrip().startswith(_NOT_ANALYSIS)]
        if is_text and kept:
            repeats_position = run[0] == lines[0] or (is_bgblitz and not paragraphs)
            printed = repeats_position or any(_RULED_HEADING.search(line) for _, line in kept)
            paragraphs.append(Paragraph(kept, printed))
    return paragraphs
