"""A match report: the players' figures, a graph of what they lost, and the mistakes with links to their boards."""

from __future__ import annotations

import math
from collections.abc import Sequence

from sitegen.blocks.block import Block
from sitegen.blocks.fence import GAME
from sitegen.blocks.report import ListedMistake, Report, reports
from sitegen.games.annotation import SIGN_CODES, glyph
from sitegen.games.match_report import decisions
from sitegen.games.protocol import Span
from sitegen.layout.moves import move_node
from sitegen.layout.nodes import (
    AxisLabel,
    CellNode,
    LossGraph,
    LossLine,
    LossPoint,
    MistakeNode,
    MoveNode,
    ReportNode,
    RowNode,
    Sign,
    TableNode,
)

_MOST_LEVELS = 4


def report_nodes(blocks: Sequence[Block]) -> tuple[ReportNode, ...]:
    """Part of a game gets none, since its figures would pass for the game's."""
    if not blocks or blocks[0].kind != GAME:
        return ()
    options = blocks[0].options
    if options.text("range") or ("report" in options and not options.flag("report")):
        return ()
    return tuple(_report_node(report) for report in reports(blocks))


def _report_node(report: Report) -> ReportNode:
    words = report.words
    title = words("match_report" if len(report.blocks) > 1 else "game_report")
    rows = [RowNode(tuple(map(CellNode, row))) for row in report.figures()]
    figures = TableNode(title, (words("player"), *report.players), tuple(rows))
    mistakes = tuple(_mistake_node(report, mistake) for mistake in report.mistakes())
    mistakes_title = words("mistakes" if mistakes else "no_mistakes")
    return ReportNode(title, figures, _graph(report), mistakes, mistakes_title, words("best"), report.method())


def _mistake_node(report: Report, mistake: ListedMistake) -> MistakeNode:
    block, ply = mistake.block, mistake.judged.ply
    if mistake.is_missed_double:
        text = block.words("no_double")
        move = MoveNode((Span(text),), text, anchor=block.anchor(ply))
    else:
        move = move_node(block, ply, in_full=True, anchor=block.anchor(ply))
    sign = glyph(SIGN_CODES[mistake.judged.sign])
    move = move._replace(signs=(Sign(sign.sign, block.words(sign.meaning)),))
    return MistakeNode(mistake.place, block.player(ply.side), report.seat(block, ply), move, mistake.best, mistake.loss)


def _graph(report: Report) -> LossGraph:
    length = sum(len(block.record.plies) for block in report.blocks)
    totals, done = [0.0, 0.0], 0
    # Until the scale is known, y is the equity lost so far.
    points: tuple[list[LossPoint], list[LossPoint]] = ([], [])
    games, by_game = [], []
    for index, block in enumerate(report.blocks, 1):
        standing, before = block.record.standing, list(totals)
        games.append(AxisLabel(str(standing.number if standing else index), 100 * done / length))
        for ply in block.record.plies:
            seat, done = report.seat(block, ply), done + 1
            for judged in decisions([ply]):
                totals[seat] += judged.decision.loss
                point = LossPoint(100 * (done - 0.5) / length, totals[seat])
                if judged.sign:
                    label = f"{report.game_name(block)}, {block.name(ply)}: −{judged.decision.loss:.3f}"
                    point = point._replace(anchor=block.anchor(ply), label=label)
                if judged.decision.loss:
                    points[seat].append(point)
        lost = [f"{after - earlier:.3f}" for earlier, after in zip(before, totals, strict=True)]
        by_game.append(RowNode(tuple(map(CellNode, (report.game_name(block), *lost)))))
    step = _round_step(max(totals))
    steps = max(math.ceil(max(totals) / step), 1)
    lines = tuple(
        LossLine(player, tuple(point._replace(y=100 * (1 - point.y / (steps * step))) for point in own))
        for player, own in zip(report.players, points, strict=True)
    )
    levels = tuple(AxisLabel(f"{level * step:g}", 100 * (1 - level / steps)) for level in range(steps + 1))
    title = report.words("loss_graph")
    table = TableNode(title, (report.words("game"), *report.players), tuple(by_game))
    return LossGraph(title, lines, levels, tuple(games), table)


def _round_step(highest: float) -> float:
    """1, 2 or 5 times a power of ten."""
    least = max(highest / _MOST_LEVELS, 0.01)
    power = 10.0 ** math.floor(math.log10(least))
    return next(factor * power for factor in (1, 2, 5, 10) if factor * power >= least)
