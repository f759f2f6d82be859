"""What stands within a line: moves, comments and references. All text is escaped here."""

from __future__ import annotations

from collections.abc import Iterable
from html import escape
from typing import assert_never

from sitegen.book.epub.pictures import Pictures
from sitegen.games.protocol import Span
from sitegen.layout import nodes
from sitegen.layout.nodes import InlineNode, LinkedText, MoveNode
from sitegen.render.web_addresses import linked

# A longer move, such as a backgammon play in full, may not fit a line in large type.
_LONGEST_UNBROKEN = 14


class MovesHtml:
    def __init__(self, pictures: Pictures) -> None:
        self._pictures = pictures

    def move(self, move: MoveNode) -> str:
        html = "".join([self._span(span) for span in move.spans])
        for index, sign in enumerate(move.signs):
            gap = "" if index == 0 and sign.judges_the_move else "\xa0"
            html += gap + escape(sign.text)
        if move.number:
            html = f"{escape(move.number)}\xa0{html}"
        is_short = sum(len(span.text) for span in move.spans) <= _LONGEST_UNBROKEN
        classes = "move unbroken" if is_short else "move"
        if any("b" in span.style for span in move.spans):
            classes += " styled"
        html = _anchored(html, move.anchor, move.is_target, classes)
        if move.flag:
            html += f' <span class="flag">({escape(move.flag)})</span>'
        if move.clock:
            html += f' <span class="clock">{escape(move.clock)}</span>'
        return " ".join([html, *map(self.aside, move.asides)])

    def moves(self, moves: Iterable[MoveNode], separator: str = " ") -> str:
        between, moves = escape(separator), list(moves)
        if not separator.endswith(" "):  # a Nactation string must be able to break
            between += "<wbr>"
        html = between.join([self.move(move) for move in moves])
        is_styled = any(span.style for move in moves for span in move.spans)
        return f'<span class="styled">{html}</span>' if is_styled else html

    def aside(self, text: str) -> str:
        return f'<span class="aside">{self.comment(text)}</span>'

    def comment(self, text: str) -> str:
        html, done = "", 0
        for link in text.links if isinstance(text, LinkedText) else ():
            html += str(linked(text[done : link.start]))
            anchor = link.anchor if link.is_target else ""
            html += f'<span class="move"{with_id(anchor)}>{escape(text[link.start : link.end])}</span>'
            done = link.end
        return html + str(linked(text[done:]))

    def reference(self, node: InlineNode) -> str:
        match node:
            case nodes.MoveNode():
                return self.move(node)
            case nodes.MoveListNode():
                return f'<span class="string">{self.moves(node.moves, node.separator)}</span>'
            case nodes.AlternativeNode():
                return self.moves(map(unlinked, node.moves))
            case nodes.UnreadRoleNode():
                return f"{{{escape(node.role)}}}<code>{escape(node.code)}</code>"
            case nodes.LinkNode():
                return link_to(node.anchor, escape(node.text))
            case _:
                assert_never(node)

    def _span(self, span: Span) -> str:
        html = escape(span.text)
        if span.figure:
            html = f'<img class="figurine" src="{self._pictures.figurine(span.figure)}" alt="{html}">'
        for tag in span.style:
            html = f"<{tag}>{html}</{tag}>"
        return html


def link_to(anchor: str, html: str) -> str:
    return f'<a href="#{escape(anchor)}">{html}</a>' if anchor else html


def with_id(anchor: str) -> str:
    return f' id="{escape(anchor)}"' if anchor else ""


def unlinked(move: MoveNode) -> MoveNode:
    """For a move whose link would only show it on the replay board, which a book has not."""
    return move if move.is_target else move._replace(anchor="")


def _anchored(html: str, anchor: str, is_target: bool, classes: str) -> str:
    """A move is no link to itself, since a tap on a page of moves should turn it."""
    if anchor and not is_target:
        return f'<a class="{classes}" href="#{escape(anchor)}">{html}</a>'
    return f'<span class="{classes}"{with_id(anchor)}>{html}</span>'
