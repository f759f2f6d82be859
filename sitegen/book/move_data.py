"""What stands within a line of a book, as data for `typst/moves.typ`: moves, comments and references."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import assert_never

from sitegen.book.typesetting import Data, Setting
from sitegen.games.protocol import Span
from sitegen.layout import nodes
from sitegen.layout.nodes import InlineNode, LinkedText, MoveNode
from sitegen.render.web_addresses import split_at_addresses

Line = list[Data]
KINDS_WITH_A_LINE = ("main-line", "comment", "aside", "move-link")

# In characters. A longer move, such as a double written out, may break at its spaces.
_LONGEST_UNBROKEN_MOVE = 20
# As in O-O and 6/off.
_BREAKS_WITHIN_A_MOVE = re.compile(r"-(?=\w)|/(?=[a-z])")


class MoveData:
    def __init__(self, setting: Setting) -> None:
        self._setting = setting

    def move(self, move: MoveNode) -> Line:
        signs = ""
        for index, sign in enumerate(move.signs):
            signs += sign.text if index == 0 and sign.judges_the_move else f"\xa0{sign.text}"
        line: Line = [f"{move.number}\xa0" if move.number else "", *_spans(move.spans), signs]
        if move.is_target:
            line.insert(0, _place(move.anchor))
        elif move.anchor:
            line = [{"kind": "move-link", "to": move.anchor, "line": line}]
        if move.flag:
            line.append({"kind": "aside", "line": [" ", {"kind": "emphasis", "body": f"({move.flag})"}]})
        if move.clock:
            line.append({"kind": "clock", "text": move.clock})
        for aside in move.asides:
            line += [" ", {"kind": "aside", "line": self.comment(aside)}]
        return line

    def moves(self, moves: Iterable[MoveNode], separator: str = " ") -> Line:
        return spaced(map(self.move, moves), separator)

    def comment(self, text: str) -> Line:
        line: Line = []
        done = 0
        for link in text.links if isinstance(text, LinkedText) else ():
            line += _with_addresses(text[done : link.start])
            line += [_place(link.anchor), text[link.start : link.end]]
            done = link.end
        return line + _with_addresses(text[done:])

    def link(self, text: str, anchor: str) -> Data:
        return {"kind": "reference", "body": text, "to": anchor}

    def reference(self, node: InlineNode) -> Line:
        match node:
            case MoveNode():
                if node.is_target:
                    return self.move(node)
                return [{"kind": "reference", "body": self.move(node._replace(anchor="")), "to": node.anchor}]
            case nodes.MoveListNode():
                return self.moves(node.moves, node.separator)
            case nodes.AlternativeNode():
                return self.moves(node.moves)
            case nodes.LinkNode():
                return [self.link(node.text, node.anchor) if node.anchor else node.text]
            case nodes.UnreadRoleNode():
                return [f"{{{node.role}}}", {"kind": "code", "text": node.code}]
            case _:
                assert_never(node)


def _place(anchor: str) -> Data:
    return {"kind": "place", "anchor": anchor}


def _spans(spans: Sequence[Span]) -> Line:
    has_figurines = any(span.figure for span in spans)
    is_short = sum(len(span.text) for span in spans) <= _LONGEST_UNBROKEN_MOVE
    line: Line = []
    for index, span in enumerate(spans):
        text = _BREAKS_WITHIN_A_MOVE.sub("\\g<0>\N{WORD JOINER}", span.symbol or span.text)
        if is_short:
            text = text.replace(" ", "\xa0")
        # Bold has a meaning in Nactation, so a letter keeps its own weight in a bold line.
        is_styled = span.style or (index > 0 and not has_figurines)
        line.append({"kind": "styled", "text": text, "style": span.style} if is_styled else text)
    return line


def run_together(line: Line) -> Line:
    """Without the places that no link leads to, most lines are one string, which Typst sets many times faster."""
    pieces = [piece for piece in line if isinstance(piece, str) or piece["kind"] != "place" or piece["anchor"]]
    joined: Line = []
    for is_text, run in groupby(pieces, lambda piece: isinstance(piece, str)):
        alike = list(run)
        joined += ["".join(alike)] if is_text else alike
    return joined


def spaced(lines: Iterable[Sequence[Data]], separator: str = " ") -> Line:
    joined: Line = []
    for line in filter(None, lines):
        if joined:
            joined.append(separator)
        joined += line
    return joined


def _with_addresses(text: str) -> Line:
    """Typst would break the line where the file happened to."""
    parts = split_at_addresses(re.sub(r"[ \t\r\n]+", " ", text))
    return [
        {"kind": "web-link", "body": part, "address": url, "spell_out": None} if url else part
        for part, url in parts
        if part
    ]
