"""Finds the line of each fenced block. mistune's tokens have none, so opening lines are tagged before parsing."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import Any, NamedTuple

from sitegen.problems import Location, Problems
from sitegen.source import Source

Token = dict[str, Any]

_OPENING = re.compile(
    r"^(?:[ \t>]|[-*+][ \t]|\d{1,9}[.)][ \t])*+(?:`{3,}+[^`\n]*|~{3,}+[^\n]*)(?<![\s`~])", re.MULTILINE
)
_TAG = re.compile("\ue000(\\d+)\ue001")


class Located(NamedTuple):
    info: str
    body: Source
    where: Location
    rows: range


def tag_fences(text: str) -> str:
    if "```" not in text and "~~~" not in text:
        return text
    lines = text.split("\n")
    return "\n".join(f"{line}\ue000{row}\ue001" if _OPENING.match(line) else line for row, line in enumerate(lines))


def untagged(text: str) -> str:
    return _TAG.sub("", text) if "\ue000" in text else text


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
