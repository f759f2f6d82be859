"""Judges a quiz's answers by a table of candidate plays or of cube equities."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from sitegen.games.backgammon.cube_answers import CubeClaim
from sitegen.games.backgammon.rules.plays import format_dice
from sitegen.games.backgammon.rules.state import State
from sitegen.games.choices import Analysis, Judgement, Option
from sitegen.games.record import Cell, Number, Percentage, Ply, Table, Wording

_CLOSE = 0.02  # in equity: eXtreme Gammon counts no smaller loss as an error
_LEAST = 1e-6  # a loss too small to be printed
_VALUE_COLUMNS = ("equity", "match_winning_chance")
_FOUR_ANSWERS = ("No double", "Double/take", "Double/pass", "Too good")


class _Candidate(NamedTuple):
    ply: Ply
    loss: float
    figures: tuple[tuple[str, Cell], ...]


class _Equities(NamedTuple):
    """For the player who may double."""

    no_double: float
    double_take: float
    double_pass: float


def analysis_of(state: State, tables: Sequence[Table]) -> Analysis | None:
    """A roll's candidates come before the cube decision that preceded the roll, if the dice have been thrown."""
    plays = next(filter(None, (_play_analysis(state, table) for table in tables)), None)
    cube = next(filter(None, (_cube_analysis(state, table) for table in tables)), None)
    if not (plays and cube):
        return plays or cube
    return Analysis(
        (plays if state.dice else cube).choices,
        lambda option, offered: plays.judge(option, offered) or cube.judge(option, offered),
    )


def _value(cell: Cell) -> float | None:
    try:
        if isinstance(cell, Percentage):
            return float(cell.whole) / 100
        return float(cell.text) if isinstance(cell, Number) else None
    except ValueError:
        return None


def _judgement(loss: float, figures: tuple[tuple[str, Cell], ...] = ()) -> Judgement:
    loss = round(loss, 6)
    return Judgement(loss, loss < _CLOSE, figures)


def _play_analysis(state: State, table: Table) -> Analysis | None:
    candidates: list[_Candidate] = []
    best = None
    for row in table.rows:
        cells = dict(zip(table.columns, row.cells, strict=False))
        column = next((name for name in _VALUE_COLUMNS if name in cells), "")
        value = _value(cells.get(column, ""))
        if not row.ply or value is None or (row.ply.before.sides, row.ply.side) != (state.sides, state.turn):
            continue
        best = value if best is None else best
        if any(other.ply.after == row.ply.after for other in candidates):
            continue
        figures = tuple((name, cells[name]) for name in (column, "error") if cells.get(name))
        # A program ranks its deeper analysis first, even where a shallower one gives a later play more.
        candidates.append(_Candidate(row.ply, _LEAST if value > best else best - value, figures))
    if not candidates:
        return None
    plies = sorted((one.ply for one in candidates), key=lambda ply: [leg.points for leg in ply.action.legs])
    choices = (f"{format_dice(ply.action.dice)}: {ply.move}" for ply in reversed(plies) if ply.move)
    return Analysis(tuple(choices), partial(_judge_play, candidates))


def _judge_play(candidates: Sequence[_Candidate], option: Option, offered: list[Option]) -> Judgement | None:
    ply = option.plies[0]
    if ply.action.dice != candidates[0].ply.action.dice:
        return None
    for candidate in candidates:
        if candidate.ply.after.sides == ply.after.sides:
            return _judgement(candidate.loss, candidate.figures)
    # The last row may be the play that was made, from far down the list.
    ranked = candidates[:-1] or candidates
    return _judgement(ranked[-1].loss + _LEAST)


def _cube_analysis(state: State, table: Table) -> Analysis | None:
    values: dict[str, float] = {}
    figures = []
    for row in table.rows:
        cells = dict(zip(table.columns, row.cells, strict=False))
        action = cells.get("action")
        cell = next((cells[name] for name in _VALUE_COLUMNS if name in cells), "")
        if isinstance(action, Wording) and (value := _value(cell)) is not None:
            key = action.key.replace("redouble", "double")
            values[key] = value
            figures.append((key if state.owner is None else key.replace("double", "redouble"), cell))
    if set(values) != set(_Equities._fields):
        return None
    # A pass wins the doubler a point, so figures in which it loses one are the other player's.
    sign = -1 if values["double_pass"] < 0 else 1
    equities = _Equities(**{key: sign * value for key, value in values.items()})
    return Analysis(("Take", "Pass") if state.offers else _FOUR_ANSWERS, partial(_judge_cube, equities, tuple(figures)))


def _claim(option: Option) -> CubeClaim | None:
    claim = option.name.claim if option.name else None
    return claim if isinstance(claim, CubeClaim) else None


def _judge_cube(
    equities: _Equities, figures: tuple[tuple[str, Cell], ...], option: Option, offered: list[Option]
) -> Judgement | None:
    no_double, take, drop = equities
    doubled = min(take, drop)
    best = max(no_double, doubled)
    losses = {
        "no double": best - no_double,
        "double": best - doubled,
        "take": take - doubled,
        "beaver": take - doubled,
        "pass": drop - doubled,
    }
    if option.plies[0].move not in losses:
        return None
    opens_with_double = option.plies[0].move == "double"
    loss = sum(losses.get(ply.move, 0) for ply in option.plies[: 2 if opens_with_double else 1])
    if claim := _claim(option):
        offers_too_good = any(other.action == "too_good" for other in filter(None, map(_claim, offered)))
        if claim.says_reply:
            loss = max(loss, losses[claim.reply])
        if claim.action == "too_good":
            loss = max(loss, drop - no_double)
        elif offers_too_good:  # otherwise "No double" covers it
            loss = max(loss, no_double - drop)
    return _judgement(loss, figures)
