"""A figure as HTML: one position or one move, with its caption, IDs and analysis."""

from __future__ import annotations

from collections.abc import Iterator
from html import escape

from sitegen.blocks import summary
from sitegen.blocks.block import Block, Context, Fragment
from sitegen.blocks.fence import DIAGRAM
from sitegen.blocks.game_html import header
from sitegen.blocks.markup import Markup
from sitegen.games.record import Note, Remark, Table


def remarks_of(block: Block) -> list[tuple[Remark, Context]]:
    record = block.record
    remarks = [(remark, Context(block, record.start, block.id)) for remark in record.intro]
    remarks += [(remark, Context(block, ply.before, block.id)) for ply in record.plies for remark in ply.remarks]
    return remarks + [(remark, Context(block, record.end, block.id)) for remark in record.closing]


def figure_html(block: Block, markup: Markup, download: str = "") -> Iterator[Fragment]:
    """Also for a game fence with no moves, which gets no figure number."""
    boards, words, record = markup.boards, markup.words, block.record
    views = summary.figure_views(block)
    drawn = "".join(boards.inline(boards.picture(block, view), name) for name, view in views.items())
    remarks = remarks_of(block)
    analysed = " sg-analysed" * any(isinstance(remark, Table) for remark, _ in remarks)
    yield f'<div class="sg sg-figure{analysed}{" sg-pair" * (len(views) > 1)}" id="{block.id}">{header(block, markup)}'
    yield f'<div class="sg-body"><figure><div class="sg-boards">{drawn}</div><figcaption>'
    if block.kind == DIAGRAM:
        yield f'<a class="sg-figure-number" href="#{block.id}">{escape(words("figure", number=block.number))}</a> '
    yield from markup.keyed_prose(block, "caption")
    view = next(iter(views.values()))
    if view.ply:
        numbered = True if block.game.numbers_moves else None
        yield f' <span class="sg-played">{markup.move(block, view.ply, True, numbered)}{markup.flag(view.ply)}</span>'
    ids = block.game.identify(view.position)
    rows = "".join(f"<dt>{escape(name)}</dt><dd><code>{escape(text)}</code></dd>" for name, text in ids.items() if text)
    yield f'<details class="sg-ids"><summary>{escape(" · ".join(ids))}</summary><dl>{rows}</dl></details>'
    yield '</figcaption></figure><div class="sg-text">'
    galleries: list[str] = []
    for remark, context in remarks:
        if isinstance(remark, Note):
            yield from markup.note(remark, context)
        elif isinstance(remark, Table):
            anchors = [
                f"{block.id}-choice{len(galleries) + rank}" for rank, row in enumerate(remark.rows, 1) if row.ply
            ]
            yield markup.table(block, remark, anchors)
            galleries += _gallery(block, markup, remark, anchors)
    if record.stopped:
        yield f'<p class="sg-stopped">{escape(summary.ending(block, words))}</p>'
    gallery = f'<div class="sg-gallery">{"".join(galleries)}</div>' * bool(galleries)
    yield f"{download}</div></div>{gallery}</div>"


def _gallery(block: Block, markup: Markup, table: Table, anchors: list[str]) -> list[str]:
    """Each candidate as arrows on a board of its own."""
    figures = []
    for rank, (anchor, ply) in enumerate(zip(anchors, (row.ply for row in table.rows if row.ply), strict=True), 1):
        board = markup.boards.inline(markup.boards.picture(block, block.view(ply, played=False)))
        figures.append(
            f'<figure id="{anchor}">{board}<figcaption>{rank}. {markup.move(block, ply, True)}</figcaption></figure>'
        )
    return figures
