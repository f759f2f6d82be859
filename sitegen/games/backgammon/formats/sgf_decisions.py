"""What each decision lost and each roll gained, by the analysis in an SGF node. Counted as GNU Backgammon counts."""

from __future__ import annotations

import re

from sitegen.games.backgammon.formats.sgf_nodes import Node, first_value, legs_from
from sitegen.games.backgammon.notation import find_play, format_play
from sitegen.games.backgammon.rules.match_equity import normalised_equity
from sitegen.games.backgammon.rules.plays import legal_plays
from sitegen.games.record import Analysis, Decision, Ply
from sitegen.problems import Mistake

_NUMBER = r"-?\d{1,3}(?:\.\d+)?(?:e-\d+)?"
# An evaluation and a rollout are laid out differently.
_PLAY = re.compile(rf"((?:[a-z]{{2}})*) ?(?:E ver \d+(?: {_NUMBER}){{5}}|X ver \d+ Score) ({_NUMBER}) ")
_SEVENTH = rf"(?: {_NUMBER}){{6}} ({_NUMBER})"
_CUBE_EVALUATION = re.compile(rf"E ver \d+ \S+ \S+ \S+ \S+{_SEVENTH}{_SEVENTH}")
_CUBE_ROLLOUT = re.compile(
    rf"X ver \d+ Eq Trials \d+ NoDouble Output{_SEVENTH} [^D]*Dev[^D]*DoubleTake Output{_SEVENTH}"
)

# Not doubling counts as a decision when a double would have lost less than this.
_CLOSE_CUBE = 0.16
_PASS = 1.0


def analysis_of(ply: Ply, node: Node) -> Analysis | None:
    # A roll whose luck was not worked out has -inf.
    luck = first_value(node, "LU")
    analysis = Analysis(
        play=_play(ply, node.get("A", [])),
        cube=_cube(ply, first_value(node, "DA")),
        luck=float(luck) if ply.action.dice and re.fullmatch(_NUMBER, luck) else None,
    )
    return None if analysis == Analysis() else analysis


def _play(ply: Ply, values: list[str]) -> Decision | None:
    """`values` are the index of the play made, and then the candidates, best first."""
    if not ply.action.dice or ply.illegal or not values or not re.fullmatch(r"\d{1,4}", values[0], re.ASCII):
        return None
    index, entries = int(values[0]), values[1:]
    if index >= len(entries):
        return None
    best, made = _PLAY.match(entries[0]), _PLAY.match(entries[index])
    if not (best and made):
        return None
    board, dice = ply.before.board, ply.action.dice
    if index == 0:
        return Decision(0.0, counts=len(entries) > 1 or len(legal_plays(board, dice)) > 1, best=ply.move)
    try:
        better = format_play(find_play(board, dice, legs_from(best[1], ply.side)))
    except Mistake:
        return None
    return Decision(max(float(best[2]) - float(made[2]), 0.0), best=better)


def _cube(ply: Ply, text: str) -> Decision | None:
    match = _CUBE_EVALUATION.match(text) or _CUBE_ROLLOUT.match(text)
    if not match or ply.illegal or ply.before.offers > 1:
        return None
    no_double, take = (_equity(float(value), ply) for value in match.groups())
    if no_double is None or take is None:
        return None
    doubled = min(take, _PASS)
    if ply.before.offers:
        # The file has no equity for a beaver, which is judged as the take that it includes.
        conceded = _PASS if ply.move == "pass" else take
        return Decision(conceded - doubled, best="take" if take <= _PASS else "pass")
    optimal, best = max(no_double, doubled), "double" if doubled > no_double else "no double"
    if ply.action.dice:
        return Decision(optimal - no_double, counts=optimal - doubled < _CLOSE_CUBE, best=best)
    return Decision(optimal - doubled, best=best)


def _equity(value: float, ply: Ply) -> float | None:
    """The doubler's. In a match the file holds a chance of winning the match."""
    return normalised_equity(value, ply.before) if ply.before.length else value
