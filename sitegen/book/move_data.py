"""What stands within a line of a book, as data for `typst/moves.typ`: moves, comments and references."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import assert_never

from sitegen.book.typesetting import Data, Setting
from sitegen.layout import nodes
from sitegen.layout.nodes import InlineNode, LinkedText, MoveNode
from sitegen.render.web_addresses import split_at_addresses

Line = list[Data]

# In characters. A longer move, such as a double written out, may break at its spaces.
_LONGEST_UNBROKEN_MOVE = 20


class MoveData:
    def __init__(self, setting: Setting) -> None:
        self._setting = setting

    def move(self, move: MoveNode) -> Data:
        signs = ""
        for index, sign in enumerate(move.signs):
            signs += sign.text if index == 0 and sign.judges_the_move else f"\xa0{sign.text}"
        parts = [f"{move.number}\xa0" if move.number else "", *self._spans(move), signs]
        data: Data = {"kind": "move", "parts": [part for part in parts if part]}
        data["whole"] = sum(len(span.text) for span in move.spans) <= _LONGEST_UNBROKEN_MOVE
        if move.anchor:
            data["anchor" if move.is_target else "to"] = move.anchor
        if move.flag:
            data["flag"] = move.flag
        if move.clock:
            data["clock"] = move.clock
        if move.asides:
            data["aside"] = spaced(map(self.comment, move.asides))
        return data

    def _spans(self, move: MoveNode) -> Line:
        has_figurines = any(span.figure for span in move.spans)
        parts: Line = []
        for index, span in enumerate(move.spans):
            if span.figure:
                parts.append({"text": span.text, "figure": self._setting.artwork.sprite(span.figure)})
            elif span.style or (index and not has_figurines):
                # Bold has a meaning in Nactation, so a letter keeps its own weight in a bold line.
                parts.append({"text": span.text, "style": span.style})
            else:
                parts.append(span.text)
        return parts

    def moves(self, moves: Iterable[MoveNode], separator: str = " ") -> Line:
        return spaced(([self.move(move)] for move in moves), separator)

    def comment(self, text: str) -> Line:
        line: Line = []
        done = 0
        for link in text.links if isinstance(text, LinkedText) else ():
            line += _with_addresses(text[done : link.start])
            line.append({"kind": "group", "body": text[link.start : link.end], "anchor": link.anchor})
            done = link.end
        return line + _with_addresses(text[done:])

    def link(self, text: str, anchor: str) -> Data:
        return {"kind": "reference", "body": text, "to": anchor}

    def reference(self, node: InlineNode) -> Line:
        match node:
            case MoveNode():
                if node.is_target:
                    return [self.move(node)]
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
