"""Nodes as paragraphs and pictures, for where there is no stylesheet or script: feeds, search, LaTeX and EPUB."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple, assert_never

from sitegen.layout import nodes
from sitegen.layout.nodes import CellNode, MoveNode, Node, Picture, Prose


class Paragraph(NamedTuple):
    text: str
    strong: bool = False


Piece = Paragraph | Picture | Prose


def plain_pieces(body: Iterable[Node | None]) -> Iterator[Piece]:
    run: list[MoveNode] = []
    for node in filter(None, body):
        if isinstance(node, nodes.StepNode) and not (node.pictures or node.body):
            run.append(_numbered(node))  # with nothing to show or say, steps run on as one paragraph
            continue
        yield from _text(_moves(run), strong=True)
        run = []
        yield from _pieces(node)
    yield from _text(_moves(run), strong=True)


def _pieces(node: Node) -> Iterator[Piece]:
    match node:
        case nodes.GameNode():
            yield from plain_pieces([node.header])
            yield from _text(node.caption)
            yield from plain_pieces(node.body)
        case nodes.DiagramNode():
            yield from _diagram(node)
        case nodes.QuizNode():
            yield from _quiz(node)
        case nodes.ScoreSheetNode():
            yield from _table(node.table)
        case nodes.ReportNode():
            yield from _report(node)
        case nodes.StepRowsNode():
            yield from plain_pieces(step for row in node.rows for step in (row.first, row.second))
        case nodes.HeaderNode():
            yield from _text(node.title, strong=True)
            yield from _text(" · ".join(node.facts))
        case nodes.AnswerNode():
            moves = "" if node.is_solution else f"{_moves(node.line or node.choice)}: "
            yield Paragraph(moves + node.verdict, node.right)
            yield from plain_pieces(node.body)
        case nodes.RunNode():
            text = " ".join([*node.asides, _moves(node.moves)])
            yield Paragraph(text, strong=True) if node.is_main_line else Paragraph(f"({text})")
        case nodes.MoveTableNode():
            rows = (f"{row.number} {_moves(filter(None, (row.first, row.second)))}" for row in node.rows)
            yield Paragraph(" ".join(rows), strong=True)
        case nodes.BoardNode():
            yield from node.pictures
        case nodes.StepNode():
            yield Paragraph(_move(_numbered(node)), strong=True)
            yield from node.pictures
            yield from plain_pieces(node.body)
        case nodes.NoteNode():
            yield from _text(node.prose)
            yield from map(Paragraph, node.paragraphs)
        case nodes.VariationNode() | nodes.FoldNode():
            yield from plain_pieces(node.body)
        case nodes.LineIndexNode():
            if node.entries:
                yield Paragraph(node.title, strong=True)
                yield from _text(_moves(node.moves))
                yield from _index(node.entries)
        case nodes.ForkNode():
            yield Paragraph(" · ".join(map(_entry, node.entries)))
        case nodes.BranchNode():
            yield from _text(_moves(node.path))
            yield Paragraph(f"{node.label}) {_move(node.move)}", strong=True)
            yield from plain_pieces(node.body)
        case nodes.TranspositionNode():
            target = ", ".join(filter(None, (node.label, _move(node.move))))
            yield Paragraph(f"{node.lead}{target}{node.tail}")
        case nodes.TableNode():
            yield from _table(node)
        case nodes.EndingNode():
            yield Paragraph(node.text, strong=True)
        case nodes.GraphNode() | nodes.DownloadNode():
            pass  # both are ways to use the web page
        case _:
            assert_never(node)


def _text(text: Prose | str | None, strong: bool = False) -> Iterator[Piece]:
    if isinstance(text, Prose):
        yield text
    elif text:
        yield Paragraph(text, strong)


def _numbered(step: nodes.StepNode) -> MoveNode:
    return step.move._replace(number=step.number)


def _move(move: MoveNode) -> str:
    text = move.spelled_out
    for index, sign in enumerate(move.signs):
        text += sign.text if index == 0 and sign.judges_the_move else f" {sign.text}"
    if move.flag:
        text += f" ({move.flag})"
    return " ".join(filter(None, (move.number, text, *move.asides)))


def _moves(moves: Iterable[MoveNode]) -> str:
    return " ".join([_move(move) for move in moves])


def _entry(entry: nodes.LineEntry) -> str:
    return f"{entry.label}) {_moves(entry.moves)}"


def _index(entries: Iterable[nodes.LineEntry]) -> Iterator[Paragraph]:
    for entry in entries:
        yield Paragraph(_entry(entry))
        yield from _index(entry.entries)


def _diagram(node: nodes.DiagramNode) -> Iterator[Piece]:
    yield from plain_pieces([node.header])
    yield from node.pictures
    move = _move(node.move) if node.move else ""
    yield from _text(f"{node.label} {move}".strip(), strong=True)
    yield from _text(node.caption)
    yield from plain_pieces(node.body)


def _quiz(node: nodes.QuizNode) -> Iterator[Piece]:
    yield from plain_pieces([node.header])
    yield from _text(node.question)
    yield node.picture
    yield from _text(node.caption)
    yield from plain_pieces(node.body)
    if not node.hides_choices:
        yield Paragraph(" · ".join(", ".join(map(_move, answer.choice)) for answer in node.answers))
    yield from plain_pieces([*node.answers, *node.analysis])


def _report(node: nodes.ReportNode) -> Iterator[Paragraph]:
    yield Paragraph(node.title, strong=True)
    yield from _by_player(node.figures)
    if len(node.graph.by_game.rows) > 1:
        yield Paragraph(node.graph.title, strong=True)
        yield from _by_player(node.graph.by_game)
    yield Paragraph(node.mistakes_title, strong=True)
    for mistake in node.mistakes:
        best = f" · {node.best_title}: {mistake.best}" if mistake.best else ""
        yield Paragraph(f"{mistake.place} {mistake.player}: {_move(mistake.move)} ({mistake.loss}){best}")
    yield Paragraph(node.method)


def _by_player(table: nodes.TableNode) -> Iterator[Paragraph]:
    for row in table.rows:
        figures = (f"{player} {cell.text}" for player, cell in zip(table.columns[1:], row.cells[1:], strict=True))
        yield Paragraph(f"{row.cells[0].text}: {' · '.join(figures)}")


def _table(table: nodes.TableNode) -> Iterator[Paragraph]:
    for row in table.rows:
        names = table.columns[len(table.columns) - len(row.cells) :]
        parts = [f"{name}: {_cell(cell)}" for name, cell in zip(names, row.cells, strict=True) if cell.text]
        if row.move:
            parts.insert(0, f"{row.rank}. {_move(row.move)}")
        if row.badge:
            parts.append(row.badge)
        yield Paragraph(" · ".join(parts))
    if table.footnotes:
        yield Paragraph(" · ".join(f"{name}: {_cell(value)}" for name, value in table.footnotes))


def _cell(cell: CellNode) -> str:
    return f"{cell.text} ({cell.detail})" if cell.detail else cell.text
