"""The tables of a game: analysis, score sheets, and moves in two columns."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape

from sitegen.book.epub.moves import MovesHtml, link_to, unlinked, with_id
from sitegen.layout import nodes

MOST_ROWS_KEPT_TOGETHER = 8  # a longer table would leave too large a gap before it


def table(node: nodes.TableNode, line: MovesHtml) -> str:
    caption = f"<caption>{escape(node.title)}</caption>" if node.title else ""
    rows = []
    for row in node.rows:
        if row.move:
            heading, cells = f"{row.rank}.\xa0{line.move(row.move)}", row.cells
        else:
            heading, cells = _cell(row.cells[0]), row.cells[1:]
        if row.badge:
            heading += f' <span class="flag">({escape(row.badge)})</span>'
        rows.append(f'<tr><th scope="row">{heading}</th>{"".join(f"<td>{_cell(cell)}</td>" for cell in cells)}</tr>')
    classes = "figures together" if len(rows) < MOST_ROWS_KEPT_TOGETHER else "figures"
    html = f'<table class="{classes}">{caption}{_headings(node.columns)}<tbody>{"".join(rows)}</tbody></table>'
    return html + figures_line(node.footnotes)


def figures_line(figures: Sequence[nodes.Footnote]) -> str:
    text = " · ".join(f"{escape(name)}: {_cell(value)}" for name, value in figures)
    return f'<p class="small">{text}</p>' if text else ""


def move_table(node: nodes.MoveTableNode, line: MovesHtml) -> str:
    rows = []
    for number, first, second in node.rows:
        cells = f"<td>{line.move(unlinked(first)) if first else '…'}</td>"
        cells += f"<td>{line.move(unlinked(second)) if second else ''}</td>"
        rows.append(_numbered_row(number, cells))
    return f'<table class="pairs"><tbody>{"".join(rows)}</tbody></table>'


def step_table(node: nodes.StepRowsNode, line: MovesHtml) -> str:
    def cell(step: nodes.StepNode | None) -> str:
        return f"<td{with_id(step.anchor)}>{line.move(unlinked(step.move))}</td>" if step else "<td></td>"

    rows = "".join(_numbered_row(row.number, cell(row.first) + cell(row.second)) for row in node.rows)
    players = "".join(f'<th scope="col">{escape(player)}</th>' for player in node.players)
    head = f'<thead><tr><td class="number"></td>{players}</tr></thead>'
    return f'<table class="pairs steps">{head}<tbody>{rows}</tbody></table>'


def _numbered_row(number: str, cells: str) -> str:
    return f'<tr><th class="number" scope="row">{escape(number)}</th>{cells}</tr>'


def _headings(columns: Sequence[str]) -> str:
    cells = "".join(f'<th scope="col">{escape(column)}</th>' for column in columns)
    return f"<thead><tr>{cells}</tr></thead>"


def _cell(cell: nodes.CellNode) -> str:
    html = link_to(cell.anchor, escape(cell.text))
    if cell.strong:
        html = f"<b>{html}</b>"
    return f"{html} <small>{escape(cell.detail)}</small>" if cell.detail else html
