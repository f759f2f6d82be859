"""Fences that were meant for a board or a table, but are shown as text or code for a slip in their first line."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from sitegen.markdown.reporter import report
from sitegen.problems import Location, Problems, nearest, quoted
from sitegen.source import Source

if TYPE_CHECKING:  # a site of plain pages loads none of the games' code
    from sitegen.blocks.fence import FenceType
    from sitegen.blocks.reading import BlockReader

_SITE_FENCES = ("standings", "gallery")
_AS_CODE = "if it is meant as code, name the fence text"
# Apostrophes, the acute accent of German and Nordic keyboards, curled quotes, or one backtick too few.
_FALSE_OPENING = re.compile(r"""^ *(?:['´‘’"]{2,9}|``) ?(?P<name>[A-Za-z-]{3,40}) *$""", re.MULTILINE)


def _is_ours(name: str) -> bool:
    from sitegen.blocks.fence import fence_types

    return name.lower() in (*fence_types(), *_SITE_FENCES, "csv")


def may_have_false_openings(text: str) -> bool:
    # One character is found faster than two.
    if ("'" in text and "''" in text) or ("`" in text and "``" in text) or ('"' in text and '""' in text):
        return True
    return not text.isascii() and any(mark in text and mark * 2 in text for mark in "´‘’")


def report_false_openings(env: Mapping[str, Any], paragraph: str) -> None:
    for opening in _FALSE_OPENING.finditer(paragraph):
        if _is_ours(name := opening["name"]):
            hint = f"start it with three backticks, as in ```{name}, and end it with ```; you can copy them from here"
            report(env, "warning", opening[0].strip(), "these marks open no fence, so it is shown as text", hint)


def report_misnamed(info: str, body: Source, where: Location, reader: BlockReader, problems: Problems) -> None:
    """For a fence that is left as code. A near miss of a game's name has had its warning."""
    from sitegen.blocks.fence import DIAGRAM, GAME, QUIZ

    name, _, rest = info.lower().partition(" ")
    if name in _SITE_FENCES:
        message = f"{quoted(info[len(name) :].strip())} is on the fence's opening line, so it is shown as code"
        problems.notice(where, message, "start it on the next line")
        return
    if name in (GAME, DIAGRAM, QUIZ):
        meant = _name_for(body.text, reader)
    else:
        meant = nearest(name, _SITE_FENCES, cutoff=0.8) if len(name) > 5 and not rest else None
    if meant:
        message = f"{quoted(name)} is not a kind of fence, so it is shown as code"
        problems.notice(where, message, f"did you mean {meant}?")


def report_unnamed(env: Mapping[str, Any], body: str, reader: BlockReader) -> None:
    body = body.strip()
    first, _, rest = body.partition("\n")
    if rest and _is_ours(first.strip()):
        message = "the fence's name is on a line of its own, so it is shown as code"
        report(env, "notice", body, message, f"start the fence with ```{first.strip()}, all on one line; {_AS_CODE}")
    elif meant := _name_for(body, reader):
        message = "this fence has no name, so it is shown as code"
        report(env, "notice", body, message, f"for a board, start the fence with ```{meant}; {_AS_CODE}")


def _name_for(body: str, reader: BlockReader) -> str | None:
    """The kind of fence whose keys and moves these are. Moves with no key may well be meant as code."""
    from sitegen.blocks.fence import fence_types, known_keys, read_keys

    if ":" not in body.lstrip().partition("\n")[0]:
        return None
    source, with_errors = Source(body), []
    for name, kind in fence_types().items():
        problems = Problems()
        keys, _ = read_keys(source, known_keys(kind), problems)
        if keys and not problems and _shows_something(source, kind, reader.for_trial(problems)):
            if not problems.failed():
                return name
            with_errors.append(name)
    return with_errors[0] if with_errors else None


def _shows_something(source: Source, kind: FenceType, reader: BlockReader) -> bool:
    from sitegen.blocks.fence import DIAGRAM, Fence

    for block in reader.read(Fence(kind, source, source.at())):
        if block.record.plies or block.answers or (kind.kind == DIAGRAM and "position" in block.options):
            return True
    return False
