"""The one place that finds fences in Markdown. It knows no Markdown library, and not what a fence is for.

With mistune, whose tokens have no line numbers, `tag_fences` marks the opening lines before parsing and `locate`
reads the marks afterwards. A host whose own parser cannot say where a fence was uses `scan`.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from sitegen.problems import Location, Problems
from sitegen.source import Source

Token = dict[str, Any]

_OPENING = re.compile(
    r"(?P<margin>(?:[ \t>]|[-*+][ \t]|\d{1,9}[.)][ \t])*+)(?P<marker>`{3,}+(?=[^`]*$)|~{3,}+)(?P<info>.*)"
)
_TAG = re.compile("\ue000(\\d+)\ue001")


class Opening(NamedTuple):
    """A line that looks like the start of a fence."""

    name: str  # the first word after the marker, in lower case
    where: Location


class Located(NamedTuple):
    """A closed fence, as `locate` finds it."""

    info: str
    body: Source
    where: Location
    rows: range


class Fenced(NamedTuple):
    """A fence as `scan` finds it."""

    whole: Source
    margin: str  # what stands before the opening marker
    info: str
    body: Source | None  # None if the fence is never closed
    where: Location


def may_have_fences(text: str) -> bool:
    # One character is found many times as fast as three.
    return ("`" in text and "```" in text) or ("~" in text and "~~~" in text)


def fence_names(text: str) -> set[str]:
    """The name on every line that looks like an opening, even within HTML or another fence."""
    return {name for line in text.split("\n") if (name := _name(line))}


def _name(line: str) -> str:
    """Empty for a line that opens no fence, or names nothing."""
    opening = _OPENING.match(line)
    words = opening["info"].split() if opening else []
    return words[0].lower().strip("{}.") if words else ""


def tag_fences(text: str) -> str:
    """Add its row to each opening line. A bare marker gets none, since it may be closing a fence."""
    if not may_have_fences(text):
        return text
    lines = text.split("\n")
    for row, line in enumerate(lines):
        if (opening := _OPENING.match(line)) and opening["info"].strip():
            lines[row] = f"{line}\ue000{row}\ue001"
    return "\n".join(lines)


def untagged(text: str) -> str:
    return _TAG.sub("", text) if "\ue000" in text else text


def openings_in_html(token: Token, source: Source, lines: list[tuple[int, str]]) -> list[Opening]:
    """The fences that an HTML token has swallowed, with its tags removed. A comment or `<pre>` may hold any."""
    tagged = token["raw"]
    token["raw"] = untagged(tagged)
    if tagged.lstrip().startswith(("<!--", "<pre")):
        return []
    tagged_lines = [lines[int(row)] for row in _TAG.findall(tagged)]
    return [Opening(_name(line), source.at(offset)) for offset, line in tagged_lines]


def locate(token: Token, source: Source, lines: list[tuple[int, str]], problems: Problems) -> Located | None:
    """A code token's place in `source`, with its tags removed. None if it names no language or is not closed."""
    tagged, info = token["raw"], token.get("attrs", {}).get("info", "")
    raw = token["raw"] = untagged(tagged)
    body = raw.removesuffix("\n").split("\n") if raw else []
    if tag := _TAG.search(info):
        row = int(tag[1])
        info = token["attrs"]["info"] = untagged(info).strip()
    elif token.get("style") == "fenced" and raw.strip() and source.text.rstrip().endswith(raw.rstrip()):
        row = max(source.text.count("\n", 0, source.text.rindex(raw.rstrip())) - 1, 0)
    else:
        return None
    marker, (offset, opening) = token["marker"], lines[row]
    where = source.at(offset + max(opening.find(marker), 0), offset + len(opening.rstrip()))
    closing = lines[row + len(body) + 1][1] if row + len(body) + 1 < len(lines) else ""
    # A fence that lacks its end runs on into the next one, and borrows that one's.
    swallowed = re.search(rf"(?m)^ {{0,3}}{marker}[^\n]*\ue000", tagged)
    if swallowed or not re.fullmatch(rf"[ \t>]*{marker}+\s*", closing):
        problems.error(where, "this fence is never closed", f"end it with a line that holds only {marker}")
        return None
    written = [line for _, line in lines[row + 1 : row + 1 + len(body)]]
    margins = tuple(whole[: max(len(whole) - len(line), 0)] for whole, line in zip(written, body, strict=True))
    inside = replace(source, text="\n".join(body), line=source.line + row + 1, margins=margins)
    return Located(info, inside, where, range(row, row + len(body) + 2))


def scan(source: Source) -> Iterator[Source | Fenced]:
    """Cut `source` into its fences and the text between."""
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
