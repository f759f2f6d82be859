"""A game's evaluations as a graph whose columns link to the moves."""

from __future__ import annotations

import math
from html import escape

from sitegen.blocks.block import Block
from sitegen.words import Words

_WIDTH, _HEIGHT = 600, 96


def evaluation_graph(block: Block, words: Words) -> str:
    """Empty unless a few moves have evaluations. The first side's advantage fills it from below."""
    plies = block.record.plies
    if sum(bool(ply.evaluation) for ply in plies) < 3:
        return ""
    step, y = _WIDTH / len(plies), _HEIGHT / 2
    outline, columns = [f"M0 {_HEIGHT}V{y:g}"], []
    for index, ply in enumerate(plies):
        if ply.evaluation.startswith("#"):
            winner = ply.side if ply.evaluation.strip("#+-") == "0" else "-" in ply.evaluation
            y = _HEIGHT * winner
        elif ply.evaluation:
            y = _HEIGHT / 2 * (1 - math.tanh(float(ply.evaluation) / block.game.winning_edge))
        outline.append(f"L{(index + 0.5) * step:.1f} {y:.1f}")
        name = escape(f"{block.name(ply)}: {ply.evaluation}" if ply.evaluation else block.name(ply))
        column = f'<rect x="{index * step:.1f}" width="{step:.1f}" height="{_HEIGHT}"/>'
        # The same moves are links in the text, so the keyboard need not stop at each column.
        columns.append(
            f'<a href="#{block.anchor(ply)}" tabindex="-1" aria-label="{name}"><title>{name}</title>{column}</a>'
        )
    label = escape(words("graph", first=block.player(0), second=block.player(1)))
    return (
        f'<figure class="sg-graph"><svg viewBox="0 0 {_WIDTH} {_HEIGHT}" preserveAspectRatio="none" '
        f'aria-label="{escape(words("evaluation"))}"><path class="sg-area" d="{"".join(outline)}H{_WIDTH}V{_HEIGHT}z"/>'
        f'<path class="sg-level" d="M0 {_HEIGHT // 2}H{_WIDTH}"/>{"".join(columns)}</svg>'
        f"<figcaption>{label}</figcaption></figure>"
    )
