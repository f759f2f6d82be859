"""EPD: a position on one line, followed by operations such as `bm Ra8#; id "one";`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sitegen.games.chess.formats import algebraic
from sitegen.games.chess.rules.position import FEN
from sitegen.problems import Location, Problem, Problems, listed

_STANDARD = r'(?:ac[dns]|[abdps]m|ce|eco|fmvn|hmvc|id|nic|pv|rc|tcgs|tcri|tcsi) |[cv]\d +"|noop\b'
# After a position, any other `;` starts a comment, and a move starts a game.
_OPERATIONS = rf" *; *(?:{_STANDARD}).*| +(?:{_STANDARD}).*| +(?!(?:{algebraic.MOVE})(?!\w))[A-Za-z]\w+ [^;{{\n]*;.*"
# Operations need all four fields before them, so that a field is never taken for one.
EPD = rf"(?=\S{{15,71}} +[wb] +\S{{1,4}} +(?:-|[a-h][36]))(?>{FEN})(?:{_OPERATIONS})"
_EPD = re.compile(EPD)
_FEN = re.compile(FEN)
_OPERATION = re.compile(r'([^\s;]+)((?:"[^"]*"|[^;])*)')
_TAGS = {"id": "Event", "eco": "ECO"}
_UNSHOWN = "the position is shown without its EPD operations"


class Epd(NamedTuple):
    fen: str
    tags: dict[str, str]
    comments: list[str]
    unshown: list[str]  # the names of the operations that a page does not show

    def report_unshown(self, where: Location, problems: Problems) -> None:
        if self.unshown:
            message = f"{_UNSHOWN}: {listed(dict.fromkeys(self.unshown))}"
            hint = "so are any others that have them; to show a move, write it on the next line, or as a quiz's answer"
            problems.notice(where, message, hint)


def without_repeated_operations(problems: Iterable[Problem]) -> Iterator[Problem]:
    """A collection has the same operations on every line, which is worth one message."""
    said = set()
    for problem in problems:
        if problem.message not in said:
            yield problem
        if problem.message.startswith(_UNSHOWN):
            said.add(problem.message)


def parse_epd(text: str) -> Epd:
    """Text that has no operations is returned as the `fen`, unchecked."""
    position = _FEN.match(text)
    if not position or not _EPD.fullmatch(text):
        return Epd(text, {}, [], [])
    fields = position[0].split()
    counters = dict(zip(("hmvc", "fmvn"), fields[4:] or ("0", "1"), strict=True))
    tags: dict[str, str] = {}
    comments, unshown, kept = [], [], []
    for name, operands in _OPERATION.findall(text, position.end()):
        value = operands.strip().strip('"')
        if name in counters and re.fullmatch("[0-9]{1,4}", value):
            counters[name] = value
        elif name in _TAGS and _TAGS[name] not in tags:
            tags[_TAGS[name]] = value
        elif re.fullmatch(r"c\d", name):
            comments.append(value)
        elif name != "noop":
            unshown.append(name)
            kept.append(f"{name}{operands.rstrip()};")
    if kept:
        tags["Operations"] = " ".join(kept)
    return Epd(" ".join([*fields[:4], *counters.values()]), tags, list(filter(None, comments)), unshown)
