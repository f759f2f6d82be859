"""Nacbracs, the bracketed summary of a rollout such as `[S P11] 31k`, as a ranked table."""

from __future__ import annotations

import re

from sitegen.games.backgammon.formats.tokens import Token
from sitegen.games.backgammon.nactation.first_release import notice_change
from sitegen.games.backgammon.nactation.reader import rolled
from sitegen.games.backgammon.nactation.symbols import parse_symbol
from sitegen.games.backgammon.notation import format_play
from sitegen.games.backgammon.replay import play_ply
from sitegen.games.backgammon.rules.state import State
from sitegen.games.record import Cell, Number, Row, Table, Wording
from sitegen.problems import Mistake, Problems, quoted

_ENTRY = re.compile(r"(\*{0,3}[A-Za-z0-9$%&@#][_\u0332]?(?:\.(?!\d))?\*{0,3})(\d{0,4}(?:\.\d{1,3})?)")
_CUBE = re.compile(r"([NDRX])\s*([-+]?\d{1,4})\s*([-–+])\s*(\d{1,4}(?:\.\d{1,3})?)")
_CUBE_ACTIONS = {"N": "no_double", "D": "double", "R": "redouble", "X": "no_redouble"}


def read_nacbracs(token: Token, state: State, edition: str, problems: Problems, first_release: bool = False) -> Table:
    """`state` is the position that the bracket is about. Raises Mistake."""
    text = token.match["ranked"].strip()
    footnotes = _footnotes(token.match["conditions"], token.match["trials"])
    if match := _CUBE.fullmatch(text):
        action = "too_good" if match[3] == "+" else _CUBE_ACTIONS[match[1]]
        row = Row((Wording(action), Number(f"{int(match[2]) / 1000:+.3f}"), Number(_loss(match[4]))))
        return Table("cube_action", ("action", "equity", "margin"), (row,), footnotes)
    if not state.dice:
        raise Mistake("these nacbracs follow no roll", "put them after the roll that they rank: 53 [S P11]")
    rows = []
    for entry in text.split() or [""]:
        if not (match := _ENTRY.fullmatch(entry)):
            raise Mistake(f"cannot read {quoted(entry)} in these nacbracs", "write each symbol and its loss: [S P11]")
        reading = rolled(state.board, state.dice, first_release).read(parse_symbol(match[1]), edition)
        if reading.doubt:
            message = f"{match[1]} is read as {format_play(reading.play)}, but {reading.doubt}"
            problems.warn(token.where, message, f"the runner-up is {format_play(reading.rivals[0])}")
        name = "{}{}".format(*state.dice) + match[1]
        notice_change(problems, token.where, name, reading, first_release)
        ply = play_ply(state, state.dice, reading.play, name)
        rows.append(Row((Number(f"-{_loss(match[2])}") if match[2] else "",), ply))
    return Table("candidates", ("error",), tuple(rows), footnotes)


def _footnotes(conditions: str | None, trials: str | None) -> tuple[tuple[str, Cell], ...]:
    footnotes: list[tuple[str, Cell]] = []
    if conditions:
        footnotes.append(("conditions", Wording(f"conditions_{conditions}")))
    if trials == "e":
        footnotes.append(("level", Wording("evaluation")))
    elif trials and (thousands := re.fullmatch(r"(\d+)k?", trials)):
        footnotes.append(("trials", f"{thousands[1]}k"))
    elif trials:
        footnotes.append(("level", trials))
    return tuple(footnotes)


def _loss(thousandths: str) -> str:
    return f"{float(thousandths) / 1000:.{3 + len(thousandths.partition('.')[2])}f}"
