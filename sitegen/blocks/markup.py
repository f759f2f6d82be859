"""The HTML that games, figures and quizzes share: moves, notes and tables. All text from files is escaped here."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from html import escape

from sitegen.blocks.block import Block, Context, Fragment, Prose
from sitegen.blocks.boards import Boards, Picture
from sitegen.blocks.summary import text_of
from sitegen.games.protocol import Span
from sitegen.games.record import Cell, Note, Number, Percentage, Ply, Table, Wording
from sitegen.source import Source
from sitegen.words import Words


class Markup:
    def __init__(self, boards: Boards, words: Words) -> None:
        self.boards, self.words = boards, words

    def spans(self, spans: Sequence[Span]) -> str:
        parts = []
        for text, style, figure in spans:
            html = escape(text)
            if figure:
                self.boards.define(figure)
                box = f"0 0 {figure.width} {figure.height}"
                drawing = f'<svg viewBox="{box}" aria-hidden="true"><use href="#{figure.id}"/></svg>'
                html = f'<span class="sg-figurine">{drawing}<span>{html}</span></span>'
            for tag in style:
                html = f"<{tag}>{html}</{tag}>"
            parts.append(html)
        return "".join(parts)

    def move(self, block: Block, ply: Ply, full: bool = False, opening: bool | None = None) -> str:
        """The move with its signs; with its number too, unless `opening` is None."""
        presenter = block.presenter
        html = self.spans(presenter.caption(ply) if full else presenter.label(ply))
        for _, sign, meaning in sorted(ply.glyphs, key=lambda glyph: glyph.sign[0] not in "!?"):
            gap = "" if sign[0] in "!?" and "<abbr" not in html else "\u202f"
            html += f'{gap}<abbr title="{escape(self.words(meaning))}">{escape(sign)}</abbr>'
        number = "" if opening is None else presenter.number(ply, opening)
        return f'<span class="sg-number">{escape(number)}</span>\xa0{html}' if number else html

    def link(self, anchor: str, html: str, is_target: bool = False, kind: str = "sg-move") -> str:
        target = f' id="{anchor}"' if is_target else ""
        return f'<a class="{kind}"{target} href="#{anchor}">{html}</a>'

    def flag(self, ply: Ply) -> str:
        return f' <strong class="sg-illegal">{escape(self.words("illegal_play"))}</strong>' if ply.illegal else ""

    def add_frames(self, block: Block, anchors: Iterable[str], plies: Iterable[Ply], after: str) -> dict[str, Picture]:
        """A line of play for the replay board, following the frame `after`."""
        pictures, presenter = {}, block.presenter
        for anchor, ply in zip(anchors, plies, strict=True):
            signs = "".join(glyph.sign for glyph in ply.glyphs)
            label = f"{presenter.number(ply, True)} {text_of(presenter.caption(ply))}{signs}".strip()
            label += f" · {ply.clock}" if ply.clock else ""
            pictures[anchor] = self.boards.add_frame(
                block, anchor, after, block.view(ply), label, presenter.announce(ply)
            )
            after = anchor
        return pictures

    def note(self, note: Note, context: Context) -> list[Fragment]:
        if note.markdown:
            return ['<div class="sg-note">', Prose(note.markdown, context), "</div>"]
        return [
            '<div class="sg-note">' + "".join(f"<p>{escape(part)}</p>" for part in note.text.split("\n\n")) + "</div>"
        ]

    def keyed_prose(self, block: Block, key: str) -> list[Fragment]:
        """A caption or a question, which is a line of Markdown."""
        if key not in block.options:
            return []
        text, where = block.options[key]
        source = Source(text, where.file, where.line, (where.excerpt[: max(where.column - 1, 0)],))
        return [Prose(source, Context(block, block.record.end, block.id), inline=True)]

    def table(self, block: Block, table: Table, anchors: Sequence[str], are_targets: bool = False) -> str:
        """`anchors` are those of the rows' boards, or with `are_targets` of the rows themselves."""
        words = self.words
        ranked = any(row.ply for row in table.rows)
        head = "".join(f'<th scope="col">{escape(words(name))}</th>' for name in ("play",) * ranked + table.columns)
        rows = []
        for rank, row in enumerate(table.rows):
            cells = [self._cell(cell) for cell in row.cells]
            if row.ply:
                move = self.move(block, row.ply, full=True)
                move = self.link(anchors[rank], move, are_targets)
                cells.insert(0, f'<span class="sg-number">{rank + 1}.</span> {move}')
            chosen = f' <span class="sg-chosen">{escape(words("played" if ranked else "best"))}</span>' * row.chosen
            rows.append(
                f'<tr><th scope="row">{cells[0]}{chosen}</th>{"".join(f"<td>{cell}</td>" for cell in cells[1:])}</tr>'
            )
        html = self.scrolling_table(table.title, head, rows)
        if table.footnotes:
            facts = (
                f"<span>{escape(words(name))}: <b>{self._cell(value)}</b></span>" for name, value in table.footnotes
            )
            html += f'<p class="sg-footnotes">{" ".join(facts)}</p>'
        if table.folded:
            return f'<details class="sg-analysis"><summary>{escape(words(table.title))}</summary>{html}</details>'
        return f'<div class="sg-analysis">{html}</div>'

    def scrolling_table(self, title: str, head: str, rows: Sequence[str]) -> str:
        return (
            f'<div class="sg-scroll" tabindex="0" role="group" aria-label="{escape(self.words(title))}">'
            f'<table class="sg-table"><thead><tr>{head}</tr></thead><tbody>{"".join(rows)}</tbody></table></div>'
        )

    def _cell(self, cell: Cell) -> str:
        if isinstance(cell, Percentage):
            parts = escape(" ".join(f"{label}\xa0{share}" for label, share in cell.parts))
            return escape(cell.whole) + (f"% <small>{parts}</small>" if parts else "%")
        if isinstance(cell, Number):
            return escape(re.sub(r"^-(?=\d)", "−", cell.text))
        return escape(self.words(cell.key) if isinstance(cell, Wording) else cell)
