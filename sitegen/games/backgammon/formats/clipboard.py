"""Reads the analysis that eXtreme Gammon and BGBlitz copy to the clipboard.

Their labels are translated, in part and differently by version, so lines are known by shape and order.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from sitegen.games.annotation import NOTE, read_note
from sitegen.games.backgammon.formats.chances import chances_cell
from sitegen.games.backgammon.formats.clipboard_text import paragraphs_below, words_above
from sitegen.games.backgammon.formats.ids import GNU_ID, parse_position
from sitegen.games.backgammon.notation import PLAY, find_play, parse_play
from sitegen.games.backgammon.replay import play_ply
from sitegen.games.backgammon.rules.plays import pips
from sitegen.games.backgammon.rules.state import State, check_checkers
from sitegen.games.record import Cell, Note, Number, Percentage, Record, Remark, Row, Table, Wording
from sitegen.problems import AuthorError, Mistake, Problems
from sitegen.source import Source

_N = r"[-+]?\d{1,4}[.,]\d{1,4}"
_DIFFERENCE = rf"(?:\s*\(\s*(?P<error>{_N})\))?"
_BOARD_EDGE = re.compile(r"(?m)^.{0,4}\+-?\d\d?-+\d\d?-+\d.*\+.*$")
_POSITION = re.compile(rf"XGID=\S+|{GNU_ID}|Position[ -]ID\s*:\s*\S{{14}}\s+Match[ -]ID\s*:\s*\S{{12}}")
_XG_PLAY = re.compile(
    rf"\d+\.\s+(?P<level>\S.*?)\s+(?P<play>{PLAY}|\D{{4,30}}?)\s+\S{{2}}\s?:\s*(?P<equity>{_N}){_DIFFERENCE}"
)
_BGBLITZ_PLAY = re.compile(rf"\d+\.\s+(?:{_N} mwp /)?\s*(?P<equity>{_N}){_DIFFERENCE}\s+(?P<play>{PLAY}),?(?P<level>)")
_XG_CHANCES = re.compile(rf".*?({_N})\s?% \(G:\s*({_N})\s?% B:\s*({_N})\s?%\)")
_BGBLITZ_CHANCES = re.compile(rf"({_N})\s+({_N})\s+({_N})\s+-\s+({_N})\s+({_N})\s+({_N})")
_BGBLITZ_SIDE = re.compile(rf"\D.*?\s({_N})\s+({_N})\s+({_N})")
_XG_CUBE = re.compile(rf"[^=]+?[:：]\s*(?P<equity>{_N}){_DIFFERENCE}")
_BGBLITZ_CUBE = re.compile(rf"(?P<label>.+?):\s*(?:{_N}\s+\(\s*{_N}\)\s+)?(?P<equity>{_N})\s+\(\s*(?P<error>{_N})\)")
_CUBELESS = re.compile(rf".*=({_N}),.*=({_N})")
_ROLLOUT_DETAIL = re.compile(
    r"[¹²³]|(?:Confiden|Duration|Dauer|Durée|Konfidenz|Confiance|Moves|Dice Seed|Search).*[:\d]"
)
_NUMBERED = re.compile(r"\d+\.\s")
_NUMBERED_EQUITY = re.compile(rf"\d+\.\s.*\s\S{{2}}\s?:\s*{_N}")
_CUBE_ACTIONS = ("no_double", "double_take", "double_pass")
_LONGEST_LINE = 300  # of analysis; a longer one is prose


def is_clipboard(text: str) -> bool:
    drawn = _BOARD_EDGE.search(text) or "eXtreme Gammon Version" in text or re.search(rf"\seq:\s*{_N}", text)
    return bool(drawn and _POSITION.search(text))


def _number(text: str | None) -> str:
    return (text or "").replace(",", ".")


def _number_cell(text: str | None) -> Cell:
    return Number(_number(text)) if text else ""


def _chances(figures: Sequence[str]) -> Percentage:
    return chances_cell(*map(_number, figures))


class _CubeLine(NamedTuple):
    action: str
    equity: str
    error: str  # empty for the best action

    def row(self) -> Row:
        return Row((Wording(self.action), Number(self.equity), _number_cell(self.error)), chosen=not self.error)


class _Analysis:
    """Gathers the lines below the board."""

    def __init__(self, state: State, candidates: int) -> None:
        self._state, self._candidates = state, candidates
        self._plays: list[Row] = []
        self._cube: list[_CubeLine] = []
        self._facts: list[tuple[str, Cell]] = []
        self._previous = ""
        self._verdict_passed = False
        self.comment: list[str] = []

    @property
    def has_begun(self) -> bool:
        return bool(self._plays or self._cube or self._facts)

    def line(self, text: str) -> None:
        """Raises Mistake for a candidate that cannot be read, or is no legal play."""
        if self.comment or len(text) > _LONGEST_LINE or not self._understood(text):
            candidate = _NUMBERED_EQUITY if self._plays else _NUMBERED
            if candidate.match(text[:_LONGEST_LINE]) and not self.comment and len(self._cube) < 3:
                raise Mistake("cannot read this candidate play", "paste the analysis again, unchanged")
            if (self._plays or len(self._cube) == 3) and (text or self.comment):
                self.comment.append(text)
        self._previous = text or self._previous

    def _understood(self, text: str) -> bool:
        if match := _BGBLITZ_PLAY.fullmatch(text) or _XG_PLAY.fullmatch(text):
            self._add_play(match)
        elif self._plays:
            return self._add_chances(text)
        elif len(self._cube) == 3:
            # XG follows its three lines with the verdict, and perhaps a percentage.
            verdict = not self._verdict_passed and "/" in text and not re.search(PLAY, text)
            self._verdict_passed |= bool(text)
            if percentage := re.fullmatch(rf".+[:：]\s*({_N})\s?%", text):
                wrong = "wrong_takes" if self._verdict() == "too_good_pass" else "wrong_passes"
                self._facts.append((wrong, Percentage(_number(percentage[1]))))
            return verdict or bool(percentage)
        else:
            return self._add_cube_line(text)
        return True

    def _add_play(self, match: re.Match[str]) -> None:
        if not self._state.dice:
            raise Mistake("this analysis is of a roll, but the position has no dice", "paste the whole text again")
        legs = parse_play(match["play"]) if "/" in match["play"] else ()
        ply = play_ply(self._state, self._state.dice, find_play(self._state.board, self._state.dice, legs))
        self._plays.append(Row((match["level"], _number_cell(match["equity"]), _number_cell(match["error"])), ply))

    def _add_chances(self, text: str) -> bool:
        if match := _BGBLITZ_CHANCES.fullmatch(text):
            numbers = [f"{100 * float(_number(number)):.1f}" for number in match.groups()]
            cells = [_chances(numbers[:3]), _chances(numbers[3:])]
        elif match := _XG_CHANCES.fullmatch(text):
            cells = [_chances(match.groups())]
        else:
            # A rollout's confidence and duration, and the footnote on its settings.
            return bool(_ROLLOUT_DETAIL.match(text))
        self._plays[-1] = self._plays[-1]._replace(cells=(*self._plays[-1].cells, *cells)[:5])
        return True

    def _add_cube_line(self, text: str) -> bool:
        if match := _XG_CHANCES.fullmatch(text):
            if not self._facts:
                level = re.search(r"XG Roller\+*|\d-\w+|Rollout|Book", self._previous)
                self._facts.append(("level", level[0] if level else self._previous))
            self._facts.append(("wins" if len(self._facts) == 1 else "losses", _chances(match.groups())))
        elif match := _CUBELESS.fullmatch(text):
            self._facts.append(("cubeless", Number(f"{_number(match[1])} / {_number(match[2])}")))
        elif match := _BGBLITZ_SIDE.fullmatch(text):
            # BGBlitz lists the top player first.
            on_roll = len(self._facts) == 1 - self._state.turn
            self._facts.append(("wins" if on_roll else "losses", _chances(match.groups())))
        elif "level" in dict(self._facts) and (match := _XG_CUBE.fullmatch(text)):
            self._cube.append(
                _CubeLine(_CUBE_ACTIONS[len(self._cube)], _number(match["equity"]), _number(match["error"]))
            )
        elif match := _BGBLITZ_CUBE.fullmatch(text):
            # Its rows come in any order. Only no double lacks a slash, and a pass is worth exactly one point.
            passed = float(_number(match["equity"])) == 1 and all(line.action != "double_pass" for line in self._cube)
            if "/" not in match["label"]:
                action = "no_double"
            elif passed:
                action = "double_pass"
            else:
                action = "double_take"
            error = _number(match["error"]) if float(_number(match["error"])) else ""
            self._cube.append(_CubeLine(action, _number(match["equity"]), error))
            self._verdict_passed = True
        return bool(match)

    def _verdict(self) -> str:
        equities = {line.action: float(line.equity) for line in self._cube}
        return cube_verdict(*(equities.get(action, 1) for action in _CUBE_ACTIONS))

    def tables(self) -> list[Remark]:
        if self._plays:
            rows = [row._replace(cells=(*row.cells, "", "")[:5]) for row in self._plays[: self._candidates or None]]
            columns: tuple[str, ...] = ("level", "equity", "error", "wins", "losses")
            if not any(row.cells[0] for row in rows):
                columns, rows = columns[1:], [row._replace(cells=row.cells[1:]) for row in rows]
            return [Table("candidates", columns, tuple(rows))]
        if len(self._cube) == 3:
            cube = tuple(line.row() for line in self._cube)
            footnotes = (("verdict", Wording(self._verdict())), *self._facts)
            return [Table("cube_action", ("action", "equity", "error"), cube, footnotes)]
        return []


def cube_verdict(no_double: float, take: float, drop: float) -> str:
    """The right cube action, as a key in the wording, from the three equities."""
    answer = "take" if take <= drop else "pass"
    if min(take, drop) > no_double:
        return f"double_{answer}"
    return f"too_good_{answer}" if no_double > drop else "no_double_take"


def read_clipboard(source: Source, problems: Problems, candidates: int) -> Record:
    found = re.search(r"XGID=\S+", source.text) or _POSITION.search(source.text)
    assert found, "is_clipboard found a position"
    where = source.at(*found.span())
    try:
        state = parse_position(found[0])
        check_checkers(state.sides)
    except Mistake as mistake:
        raise mistake.at(where) from None
    analysis, edges = _Analysis(state, candidates), list(_BOARD_EDGE.finditer(source.text))
    top = max(found.end(), edges[:2][-1].end() if edges else 0)
    _check_one_position(source, edges)
    foreword = words_above(source, min(found.start(), edges[0].start() if edges else found.start()))
    for paragraph in paragraphs_below(source, top):
        for offset, line in paragraph.lines:
            try:
                analysis.line(line.strip())
            except Mistake as mistake:
                raise mistake.at(source.at(offset, offset + len(line))) from None
        analysis.line("")
        if not (analysis.has_begun or paragraph.is_the_programs):
            foreword.append(paragraph.text)
    if beaver := re.search(rf"(?m)^.*/ ?Beaver ?:\s*{_N}", source.text):
        problems.notice(source.at(*beaver.span()), "the beaver is shown as a take", "say in a note that it is a beaver")
    _check_pips(source, state, problems)
    remarks = analysis.tables()
    if not remarks and (analysis.has_begun or re.search(rf"{_N}\s?%", source.text[top:])):
        raise AuthorError(where, "cannot read the analysis below this position", "paste it again, whole and unchanged")
    if foreword:
        remarks.insert(0, Note("\n\n".join(foreword)))
    if comment := "\n".join(analysis.comment).strip():
        remarks.append(Note(comment))
    remarks += [read_note(source, *note.span()) for note in re.finditer(NOTE, source.text, re.MULTILINE)]
    return Record("backgammon", state, players=_players(source.text), intro=tuple(remarks), where=where)


def _check_one_position(source: Source, edges: Sequence[re.Match[str]]) -> None:
    """Otherwise one position's analysis could be shown under another's board."""
    if len(edges) > 2:
        hint = "paste each position into a fence of its own"
        raise AuthorError(source.at(*edges[2].span()), "a second board begins here", hint)


def _players(text: str) -> tuple[str, str]:
    if match := re.search(r"(?m)^[ \t]*X:(.{1,80}?)[ \t]+O:(.{1,80})$", text):
        return match[1].strip(), match[2].strip()
    named = dict(re.findall(r"(?m)\+[ \t]+([XO]): (.{1,80}?) +\d+[ \t]*$", text))
    return named.get("X", ""), named.get("O", "")


def _check_pips(source: Source, state: State, problems: Problems) -> None:
    match = re.search(r"X: (\d{1,3})  O: (\d{1,3}) ", source.text)
    if match and sorted(map(int, match.groups())) != sorted(map(pips, state.sides)):
        message = f"the XGID's pip counts are {pips(state.sides[0])} and {pips(state.sides[1])}, not these"
        problems.warn(source.at(*match.span()), message, "the XGID may have been changed; paste the text again")
