"""Blocks as paragraphs and pictures, for where there is no stylesheet or script: feeds, LaTeX and EPUB."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sitegen.blocks import summary
from sitegen.blocks.block import Block, Context, Prose
from sitegen.blocks.data import cell_data
from sitegen.blocks.fence import DIAGRAM, GAME, QUIZ
from sitegen.blocks.figure_html import remarks_of
from sitegen.blocks.markup import Markup
from sitegen.blocks.quiz_html import choice_plies, default_question, hides_choices, question_view
from sitegen.games.protocol import View
from sitegen.games.record import Cell, Note, Ply, Remark, Table, Wording


class Paragraph(NamedTuple):
    text: str
    strong: bool = False


class Image(NamedTuple):
    """`name` is a key of the sheet's pictures."""

    name: str
    description: str


Piece = Paragraph | Image | Prose


class Plain:
    def __init__(self, block: Block, markup: Markup) -> None:
        self._block, self._markup, self._words = block, markup, markup.words

    def render(self) -> Iterator[Piece]:
        block, record = self._block, self._block.record
        if heading := summary.title(block):
            yield Paragraph(heading, True)
        if facts := summary.facts(record, self._words):
            yield Paragraph(" · ".join(facts))
        if block.kind == QUIZ:
            yield from self._quiz()
        elif block.kind == GAME and record.plies:
            yield from self._game()
        else:
            views = summary.figure_views(block)
            yield from self._images(views)
            ply = next(iter(views.values())).ply
            number = self._words("figure", number=block.number) * (block.kind == DIAGRAM)
            if label := f"{number} {self._move(ply) if ply else ''}".strip():
                yield Paragraph(label, True)
            yield from self._keyed("caption")
            for remark, context in remarks_of(block):
                yield from self._remarks([remark], context)

    def _keyed(self, key: str) -> list[Piece]:
        return [
            part._replace(inline=False)
            for part in self._markup.keyed_prose(self._block, key)
            if isinstance(part, Prose)
        ]

    def _images(self, views: dict[str, View]) -> Iterator[Image]:
        boards = self._markup.boards
        for name, view in views.items():
            if name not in boards.shown:
                boards.shown[name] = boards.picture(self._block, view)
            yield Image(name, boards.shown[name].description)

    def _move(self, ply: Ply, opening: bool = True) -> str:
        presenter = self._block.presenter
        text = summary.text_of(presenter.caption(ply)) + " ".join(glyph.sign for glyph in ply.glyphs)
        flag = f" ({self._words('illegal_play')})" * ply.illegal
        return f"{presenter.number(ply, opening)} {text}{flag}".strip()

    def _game(self) -> Iterator[Piece]:
        block, record = self._block, self._block.record
        yield from self._keyed("caption")
        if summary.shows_start(block):
            yield from self._images({block.id: summary.start_view(block)})
        yield from self._remarks(record.intro, Context(block, record.start, block.id))
        yield from self._line(record.plies, True)
        if summary.shows_end(block) and (view := summary.end_view(block)):
            yield from self._images({f"{block.id}-end": view})
        yield from self._remarks(record.closing, Context(block, record.end, f"{block.id}-end"))
        if ending := summary.ending(block, self._words):
            yield Paragraph(ending, True)

    def _line(self, plies: Sequence[Ply], main: bool) -> Iterator[Piece]:
        block, run = self._block, list[str]()
        for ply in plies:
            run.append(self._move(ply, not run))
            has_board = summary.has_board(block, ply, main)
            if has_board or ply.remarks or ply is plies[-1]:
                yield Paragraph(" ".join(run), True) if main else Paragraph(f"({' '.join(run)})")
                run = []
            if has_board:
                yield from self._images(summary.ply_views(block, ply, block.anchor(ply)))
            yield from self._remarks(ply.remarks, Context(block, ply.before, block.anchor(ply)))

    def _remarks(self, remarks: Sequence[Remark], context: Context) -> Iterator[Piece]:
        for remark in remarks:
            if isinstance(remark, Note):
                yield from (
                    [Prose(remark.markdown, context)] if remark.markdown else map(Paragraph, remark.text.split("\n\n"))
                )
            elif isinstance(remark, Table):
                yield from () if remark.folded else self._table(remark)
            else:
                yield from self._remarks(remark.intro, context)
                yield from self._line(remark.plies, False)

    def _cell(self, cell: Cell) -> str:
        return self._words(cell.key) if isinstance(cell, Wording) else cell_data(cell)

    def _table(self, table: Table) -> Iterator[Paragraph]:
        words = self._words
        for rank, row in enumerate(table.rows, 1):
            cells = [
                f"{words(name)}: {self._cell(cell)}"
                for name, cell in zip(table.columns, row.cells, strict=True)
                if cell
            ]
            move = [f"{rank}. {summary.text_of(self._block.presenter.caption(row.ply))}"] if row.ply else []
            yield Paragraph(" · ".join(move + cells))
        if table.footnotes:
            yield Paragraph(" · ".join(f"{words(name)}: {self._cell(value)}" for name, value in table.footnotes))

    def _quiz(self) -> Iterator[Piece]:
        block = self._block
        yield from self._keyed("question") or [Paragraph(default_question(block, self._words))]
        yield from self._images({block.id: question_view(block)})
        moves = [
            ", ".join(summary.text_of(block.presenter.caption(ply)) for ply in choice_plies(block, answer))
            for answer in block.answers
        ]
        if not hides_choices(block):
            yield Paragraph(" · ".join(moves))
        for answer, move in zip(block.answers, moves, strict=True):
            yield Paragraph(f"{move}: {self._words('right' if answer.right else 'wrong')}", answer.right)
            yield from self._remarks(answer.notes, Context(block, answer.plies[0].before, block.id))
