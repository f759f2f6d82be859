"""The HTML of what stands within a line or a figure: moves, references and boards. All text is escaped here."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape

from markupsafe import Markup

from sitegen.drawing.scene import Sprite
from sitegen.drawing.svg import svg_inline
from sitegen.games.protocol import Span
from sitegen.layout.nodes import (
    AlternativeNode,
    InlineNode,
    LinkedText,
    MoveListNode,
    MoveNode,
    Picture,
    UnreadRoleNode,
)
from sitegen.render.web_addresses import linked


class InlineHtml:
    def __init__(self) -> None:
        # The artwork that the HTML so far refers to, which the page must define once.
        self.sprites: dict[Sprite, None] = {}

    def board(self, picture: Picture) -> Markup:
        self.sprites.update(dict.fromkeys(picture.scene.sprites()))
        return Markup(svg_inline(picture.scene, picture.description))

    def move(self, move: MoveNode) -> Markup:
        return Markup(self._move(move))

    def moves(self, moves: Sequence[MoveNode], separator: str = " ") -> Markup:
        between = escape(separator)
        if not separator.endswith(" "):  # a Nactation string must be able to break
            between += "<wbr>"
        return Markup(between.join([self._move(move) for move in moves]))

    def comment(self, text: str) -> Markup:
        html, done = "", 0
        for link in text.links if isinstance(text, LinkedText) else ():
            target = f' id="{link.anchor}"' if link.is_target else ""
            html += str(linked(text[done : link.start]))
            html += f'<a class="sg-move sg-alt"{target} href="#{link.anchor}">{escape(text[link.start : link.end])}</a>'
            done = link.end
        return Markup(html + str(linked(text[done:])))

    def reference(self, node: InlineNode) -> str:
        if isinstance(node, MoveNode):
            return self._move(node)
        if isinstance(node, MoveListNode):
            return f'<span class="sg-string">{self.moves(node.moves, node.separator)}</span>'
        if isinstance(node, AlternativeNode):
            html = " ".join(self._move(move, "sg-move sg-alt") for move in node.moves)
            return html if node.moves[0].anchor else f'<span class="sg-alt">{html}</span>'
        if isinstance(node, UnreadRoleNode):
            return f"{{{node.role}}}<code>{escape(node.code)}</code>"
        if node.anchor:
            return f'<a href="#{node.anchor}">{escape(node.text)}</a>'
        return escape(node.text)

    def _move(self, move: MoveNode, classes: str = "sg-move") -> str:
        html = "".join([self._span(span) for span in move.spans])
        for index, sign in enumerate(move.signs):
            gap = "" if index == 0 and sign.judges_the_move else "\xa0"
            html += f'{gap}<abbr title="{escape(sign.meaning)}">{escape(sign.text)}</abbr>'
        if move.number:
            html = f'<span class="sg-number">{escape(move.number)}</span>\xa0{html}'
        if move.anchor:
            target = f' id="{move.anchor}"' if move.is_target else ""
            html = f'<a class="{classes}"{target} href="#{move.anchor}">{html}</a>'
        if move.flag:
            html += f' <strong class="sg-illegal">{escape(move.flag)}</strong>'
        if move.clock:
            html += f' <small class="sg-clock">{escape(move.clock)}</small>'
        for aside in move.asides:
            html += f' <span class="sg-aside">{self.comment(aside)}</span>'
        return html

    def _span(self, span: Span) -> str:
        html = escape(span.text)
        if figure := span.figure:
            self.sprites[figure] = None
            box = f"0 0 {figure.width} {figure.height}"
            drawing = f'<svg viewBox="{box}" aria-hidden="true"><use href="#{figure.id}"/></svg>'
            html = f'<span class="sg-figurine">{drawing}<span>{html}</span></span>'
        for tag in span.style:
            html = f"<{tag}>{html}</{tag}>"
        return html
