"""A game's evaluations as a graph whose columns link to the moves."""

from __future__ import annotations

import math

from sitegen.blocks.block import Block
from sitegen.games.record import Ply
from sitegen.layout.nodes import GraphColumn, GraphLevel, GraphNode

_FEWEST_EVALUATIONS = 3


def evaluation_graph(block: Block) -> GraphNode | None:
    plies = block.record.plies
    if sum(1 for ply in plies if ply.evaluation) < _FEWEST_EVALUATIONS:
        return None
    columns, lead = [], 0.0
    for ply in plies:
        label = block.name(ply)
        if ply.evaluation:
            label, lead = f"{label}: {ply.evaluation}", _lead(ply, block.game.winning_edge)
        columns.append(GraphColumn(block.anchor(ply), label, lead))
    caption = block.words("graph", first=block.player(0), second=block.player(1))
    return GraphNode(block.words("evaluation"), caption, tuple(columns), _scale(block.game.winning_edge))


def _scale(winning_edge: float) -> tuple[GraphLevel, ...]:
    return tuple(
        GraphLevel(f"{share * winning_edge:+g}".replace("-", "−") if share else "0", math.tanh(share))
        for share in (1, 0.5, 0, -0.5, -1)
    )


def _lead(ply: Ply, winning_edge: float) -> float:
    if not ply.evaluation.startswith("#"):
        return math.tanh(float(ply.evaluation) / winning_edge)
    if ply.evaluation.strip("#+-") == "0":  # the ply gave mate
        return 1.0 if ply.side == 0 else -1.0
    return -1.0 if "-" in ply.evaluation else 1.0
