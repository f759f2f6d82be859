"""The analysis that GNU Backgammon stores in an SGF node, as signs and tables."""

from __future__ import annotations

import re

from sitegen.games.annotation import glyph
from sitegen.games.backgammon.formats.chances import chances_cell
from sitegen.games.backgammon.formats.sgf_decisions import analysis_of
from sitegen.games.backgammon.formats.sgf_nodes import Node, first_value, legs_from
from sitegen.games.backgammon.notation import find_play
from sitegen.games.backgammon.replay import play_ply
from sitegen.games.backgammon.rules.state import State
from sitegen.games.record import Cell, Number, Percentage, Ply, Row, Table, Wording
from sitegen.problems import Location, Mistake, Problems

_NUMBER = r"(-?\d{1,3}\.\d+)"
_CANDIDATE = re.compile(rf"((?:[a-z]{{2}})*) ?([EX]) ver \d+((?: {_NUMBER}){{6}}) (\d)?")
_CUBE_ANALYSIS = re.compile(rf"E ver \d+ (\d)C? \S+ \S+ \S+((?: {_NUMBER}){{14}})")


def analysed(ply: Ply, node: Node, candidates: int, where: Location, problems: Problems) -> Ply:
    # On a roll, DC and BC judge the decision not to double. A cube action may be marked either way.
    has_cube_mark = "DC" in node or "BC" in node
    doubtful, bad = ("DC", "BC") if has_cube_mark and not ply.action.dice else ("DO", "BM")
    code = 6 if doubtful in node else None
    if bad in node and not code:
        code = 4 if first_value(node, bad) == "2" else 2
    tables, analysis = [], analysis_of(ply, node)
    if candidates and (ply.move == "double" or (ply.action.dice and has_cube_mark)):
        tables += _cube_tables(first_value(node, "DA"), ply.before)
        if "DA" in node and not tables:
            message = "the analysis of this cube action is left out: it is a rollout, or in an unknown layout"
            problems.notice(where, message)
    if candidates and ply.action.dice and len(node.get("A", ())) > 2:
        try:
            tables.append(_play_table(node["A"][1:], ply, candidates))
        except Mistake as mistake:
            problems.notice(where, f"the analysis of this play is left out: {mistake.message}")
    return ply._replace(glyphs=(glyph(code),) if code else (), remarks=tuple(tables), analysis=analysis)


def _play_table(entries: list[str], ply: Ply, candidates: int) -> Table:
    rows: list[Row] = []
    best = None
    for entry in entries:
        if not (match := _CANDIDATE.match(entry)):
            raise Mistake("it is a rollout, or in an unknown layout")
        *chances, equity = map(float, match[3].split())
        best = equity if best is None else best
        play = find_play(ply.before.board, ply.action.dice, legs_from(match[1], ply.side))
        chosen = ply.before.with_board(play.result).sides == ply.after.sides
        if chosen or len(rows) < candidates:
            level: Cell = f"{match[5]}-ply" if match[2] == "E" else Wording("rollout")
            error: Cell = Number(f"{equity - best:+.3f}") if rows else ""
            cells = (level, Number(f"{equity:+.3f}"), error, *_wins_and_losses(chances))
            rows.append(Row(cells, play_ply(ply.before, ply.action.dice, play), chosen))
        if len(rows) >= candidates and any(row.chosen for row in rows):
            break
    return Table("candidates", ("level", "equity", "error", "wins", "losses"), tuple(rows), folded=True)


def _wins_and_losses(chances: list[float]) -> tuple[Percentage, Percentage]:
    """gnubg's five probabilities as each side's wins, gammons and backgammons in per cent."""
    win, gammon, backgammon, lose_gammon, lose_backgammon = (100 * chance for chance in chances)
    wins = chances_cell(f"{win:.1f}", f"{gammon:.1f}", f"{backgammon:.1f}")
    losses = chances_cell(f"{100 - win:.1f}", f"{lose_gammon:.1f}", f"{lose_backgammon:.1f}")
    return wins, losses


def _cube_tables(text: str, state: State) -> list[Table]:
    if not (match := _CUBE_ANALYSIS.match(text)):
        return []
    numbers = [float(number) for number in match[2].split()]
    values = {"no_double": numbers[6], "double_take": numbers[13]}
    if state.length:
        # In a match gnubg stores chances of winning the match, which are not equities.
        column = "match_winning_chance"
        rows = [Row((Wording(action), Percentage(f"{100 * value:.2f}"))) for action, value in values.items()]
    else:
        column = "equity"
        values["double_pass"] = 1.0
        rows = [Row((Wording(action), Number(f"{value:+.3f}"))) for action, value in values.items()]
    wins, losses = _wins_and_losses(numbers[:5])
    footnotes = (("level", f"{match[1]}-ply"), ("wins", wins), ("losses", losses))
    return [Table("cube_action", ("action", column), tuple(rows), footnotes, folded=True)]
