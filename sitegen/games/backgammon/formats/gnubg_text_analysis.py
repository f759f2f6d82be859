"""The analysis that GNU Backgammon prints under a board, as tables, signs, errors and luck."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import NamedTuple

from sitegen.games.backgammon.formats.chances import chances_cell
from sitegen.games.backgammon.formats.clipboard import cube_verdict
from sitegen.games.backgammon.notation import PLAY, find_play, parse_play
from sitegen.games.backgammon.replay import play_ply
from sitegen.games.backgammon.rules.match_equity import normalised_equity
from sitegen.games.backgammon.rules.plays import Dice, legal_plays, roll
from sitegen.games.backgammon.rules.state import State
from sitegen.games.record import Analysis, Cell, Decision, Number, Percentage, Ply, Row, Table, Wording
from sitegen.problems import Location, Mistake

EXPORT_AGAIN = "export it again with GNU Backgammon set to English, and leave it unchanged; or use its .sgf file"
FIGURE = r"[-+]?\d{1,3}[.,]\d{1,8}%?"

_DIFFERENCE = rf"(?: ?\( ?(?P<difference>{FIGURE})\))?"
_CANDIDATE = re.compile(
    rf"(?P<made>\* ?)?(?:\d{{1,4}}\.|\?\?) (?P<level>Cube(?:ful|less) \d-ply|Rollout) (?P<play>{PLAY}) "
    rf"(?P<unit>Eq\.|MWC): ?(?P<value>{FIGURE}){_DIFFERENCE}"
)
_CHANCES = re.compile(rf"({FIGURE}) ({FIGURE}) ({FIGURE}) - ({FIGURE}) ({FIGURE}) ({FIGURE})(?: CL .*)?")
_CUBE_LEVEL = re.compile(r"(?P<level>\d-ply|Rollout) cubeless (?P<unit>equity|MWC) .*")
_CUBE_LINE = re.compile(
    rf"[123]\. (?:No (?:re)?double|(?:Red|D)ouble, (?P<answer>take|pass)) (?P<value>{FIGURE}){_DIFFERENCE}"
)
_VERDICT = re.compile(r"Proper cube action: (.*)")
_ROLL = re.compile(rf"Rolled (?P<dice>[1-6]{{2}})(?: \( ?(?P<luck>{FIGURE})\))?:")
_SKILL = re.compile(r"Alert: (doubtful|bad|very bad) move.*|\[(doubtful|bad|very bad)\]")
_SIGNS = {"doubtful": 6, "bad": 2, "very bad": 4}
# Headings, alerts that the figures repeat, and the settings and standard errors of a rollout.
_PASSED_OVER = re.compile(
    r"Cube analysis|Cubeful equities:|Alert: .*|Cannot analyse .*|\* Cannot move|Rollout details:|\[[\d .,%-]+ CL .*\]"
    r"|(?:Centered|.* owns) \d+-cube:|(?:Full|Truncated) cube(?:ful|less) rollout.*|\d+ games, .*seed.*"
    r"|(?:(?:Play|Cube|Play and cube): (?:[\w ]+ )?)?\d-ply cube(?:ful|less).*|Player [01]:|Different evaluations .*"
    r"|keep the first \d+ \d-ply moves.*|Skip pruning for \d-ply moves\.|Stop when .*(?:std\.err|JSD|j\.s\.d).*"
)
_CUBE_ACTIONS = ("no_double", "double_take", "double_pass")
_CLOSE_TO_A_DOUBLE = 0.16  # GNU Backgammon's own bound for a cube decision that counts


class Figure(NamedTuple):
    """An equity, or a chance in per cent."""

    value: float
    decimals: int

    @classmethod
    def read(cls, text: str, is_chance: bool = False) -> Figure:
        digits = text.rstrip("%").replace(",", ".")
        figure = cls(float(digits), len(digits.partition(".")[2]))
        return figure.in_per_cent() if is_chance and "%" not in text else figure

    def in_per_cent(self) -> Figure:
        return Figure(100 * self.value, max(self.decimals - 2, 0))

    def text(self, sign: str = "") -> str:
        return f"{self.value:{sign}.{self.decimals}f}"


@dataclass
class _Candidate:
    level: Cell
    play: str
    value: Figure
    difference: Figure | None
    is_made: bool
    where: Location
    chances: tuple[Cell, Cell] = ("", "")


def _level(text: str) -> Cell:
    return Wording("rollout") if text == "Rollout" else text.removeprefix("Cubeful ")


def _wins_and_losses(texts: tuple[str, ...]) -> tuple[Cell, Cell]:
    figures = [Figure.read(text) for text in texts]
    if figures[0].value + figures[3].value < 2:  # they add up to 1, or to 100
        figures = [figure.in_per_cent() for figure in figures]
    shown = [figure.text() for figure in figures]
    return chances_cell(*shown[:3]), chances_cell(*shown[3:])


class PrintedAnalysis:
    """Gathers the lines under one board."""

    def __init__(self) -> None:
        self.sign = 0  # the code of ?!, ? or ??
        self.dice: Dice | None = None
        self.has_missed_double = False
        self.is_in_match_chances = False
        self._candidates: list[_Candidate] = []
        self._luck = ""
        self._cube: dict[str, Figure] = {}
        self._cube_where: Location | None = None
        self._cube_level: Cell = ""
        self._cube_chances: tuple[Cell, Cell] | None = None
        self._verdict = ""
        self._chances_are_the_cubes = True

    @property
    def has_figures(self) -> bool:
        return bool(self._candidates or self._cube_where)

    @property
    def has_choice(self) -> bool:
        return len(self._candidates) > 1

    def take(self, text: str, where: Location) -> bool:
        """Whether the line, with single spaces, is analysis. Raises Mistake."""
        if match := _CANDIDATE.fullmatch(text):
            self._add_candidate(match, where)
        elif match := _CHANCES.fullmatch(text):
            self._add_chances(_wins_and_losses(match.groups()))
        elif match := _CUBE_LEVEL.fullmatch(text):
            self._cube_level, self._cube_where = _level(match["level"]), where
            self.is_in_match_chances |= match["unit"] == "MWC"
            self._chances_are_the_cubes = True
        elif match := _CUBE_LINE.fullmatch(text):
            self._add_cube_line(match, where)
        elif match := _VERDICT.fullmatch(text):
            self._verdict = match[1]
        elif match := _ROLL.fullmatch(text):
            self.dice, self._luck = roll(match["dice"][0], match["dice"][1]), match["luck"] or ""
            self.is_in_match_chances |= "%" in self._luck
            self._chances_are_the_cubes = False
        elif text.startswith("Alert: missed double"):
            self.has_missed_double = True
        elif match := _SKILL.fullmatch(text):
            # Under a missed double, the word in brackets is not about the play.
            if match[1] or not self.has_missed_double:
                self.sign = _SIGNS[match[1] or match[2]]
        else:
            return bool(_PASSED_OVER.fullmatch(text))
        return True

    def _add_candidate(self, match: re.Match[str], where: Location) -> None:
        is_chance = match["unit"] == "MWC"
        value = Figure.read(match["value"], is_chance)
        difference = Figure.read(match["difference"], is_chance) if match["difference"] else None
        level = _level(match["level"])
        self._candidates.append(_Candidate(level, match["play"], value, difference, bool(match["made"]), where))
        self.is_in_match_chances |= is_chance
        self._chances_are_the_cubes = False

    def _add_chances(self, chances: tuple[Cell, Cell]) -> None:
        if self._chances_are_the_cubes:  # a rollout gives them again for the doubled cube
            self._cube_chances = self._cube_chances or chances
        elif self._candidates and not self._candidates[-1].chances[0]:
            self._candidates[-1].chances = chances

    def _add_cube_line(self, match: re.Match[str], where: Location) -> None:
        action = f"double_{match['answer']}" if match["answer"] else "no_double"
        if action in self._cube:
            raise Mistake("this is a second cube analysis for one board", "paste each analysis under its own board")
        self.is_in_match_chances |= "%" in match["value"]
        self._cube[action] = Figure.read(match["value"], self.is_in_match_chances)
        self._cube_where = self._cube_where or where

    def _columns(self) -> tuple[str, str]:
        return "match_winning_chance" if self.is_in_match_chances else "equity", "error"

    def _cells(self, value: Figure, difference: Figure | None) -> tuple[Cell, Cell]:
        if self.is_in_match_chances:
            return Percentage(value.text()), Percentage(difference.text("+")) if difference else ""
        return Number(value.text("+")), Number(difference.text("+")) if difference else ""

    def plays(self, state: State, made: Ply | None, limit: int) -> list[Table]:
        """The first `limit` candidates, or all for 0, and the play that was made. Raises AuthorError."""
        rows: list[Row] = []
        for candidate in self._candidates:
            if limit and len(rows) >= limit and not candidate.is_made:
                continue
            ply = _candidate_ply(candidate, state)
            chosen = ply.after.sides == made.after.sides if made else candidate.is_made
            cells = (candidate.level, *self._cells(candidate.value, candidate.difference), *candidate.chances)
            rows.append(Row(cells, ply, chosen))
        if not rows:
            return []
        columns: tuple[str, ...] = ("level", *self._columns(), "wins", "losses")
        if not any(candidate.chances[0] for candidate in self._candidates):
            columns, rows = columns[:3], [row._replace(cells=row.cells[:3]) for row in rows]
        return [Table("candidates", columns, tuple(rows))]

    def _is_from_the_takers_side(self, state: State) -> bool:
        """Under a take or a pass, most versions turn the figures round."""
        take, drop = self._cube["double_take"].value, self._cube["double_pass"].value
        if not self.is_in_match_chances:
            return drop < 0
        if take == drop or not self._verdict:
            return bool(state.offers)
        return (take < drop) == ("pass" in self._verdict)

    def _doublers_figures(self, state: State) -> list[Figure]:
        """For no double, a take and a pass; or none. Raises AuthorError."""
        if not self._cube_where:
            return []
        if len(self._cube) < len(_CUBE_ACTIONS):
            raise Mistake("this cube analysis lacks one of its three equities", EXPORT_AGAIN).at(self._cube_where)
        figures = [self._cube[action] for action in _CUBE_ACTIONS]
        if self._is_from_the_takers_side(state):
            total = 100 if self.is_in_match_chances else 0
            return [figure._replace(value=total - figure.value) for figure in figures]
        return figures

    def cube(self, state: State) -> list[Table]:
        """Always from the doubler's side. Raises AuthorError."""
        if not (figures := self._doublers_figures(state)):
            return []
        no_double, take, drop = (figure.value for figure in figures)
        best = figures[0]
        if min(take, drop) > no_double:
            best = figures[1] if take <= drop else figures[2]
        rows = []
        for action, figure in zip(_CUBE_ACTIONS, figures, strict=True):
            difference = None if figure is best else figure._replace(value=figure.value - best.value)
            rows.append(Row((Wording(action), *self._cells(figure, difference)), chosen=figure is best))
        footnotes: list[tuple[str, Cell]] = [("verdict", Wording(cube_verdict(no_double, take, drop)))]
        if self._cube_level:
            footnotes.append(("level", self._cube_level))
        if self._cube_chances:
            chances = self._cube_chances[::-1] if self._is_from_the_takers_side(state) else self._cube_chances
            footnotes += zip(("wins", "losses"), chances, strict=True)
        return [Table("cube_action", ("action", *self._columns()), tuple(rows), tuple(footnotes))]

    def judgement(self, ply: Ply, in_match_chances: bool) -> Analysis | None:
        """The lines under one board may not say which unit they are in. Raises AuthorError."""
        worth = equity_of_one_per_cent(ply.before) if in_match_chances else 1.0
        if worth is None:
            return None
        luck = worth * Figure.read(self._luck, in_match_chances).value if self._luck else None
        analysis = Analysis(self._play_decision(ply, worth), self._cube_decision(ply, worth), luck)
        return analysis if analysis != Analysis() else None

    def _play_decision(self, ply: Ply, worth: float) -> Decision | None:
        made = next((candidate for candidate in self._candidates if candidate.is_made), None)
        if not (made and ply.action.dice) or ply.illegal:
            return None
        loss = max(0.0, -worth * made.difference.value) if made.difference else 0.0
        has_choice = self.has_choice or len(legal_plays(ply.before.board, ply.action.dice)) > 1
        return Decision(loss, has_choice, _candidate_ply(self._candidates[0], ply.before).move)

    def _cube_decision(self, ply: Ply, worth: float) -> Decision | None:
        if not (figures := self._doublers_figures(ply.before)):
            return None
        no_double, take, drop = (worth * figure.value for figure in figures)
        double = min(take, drop)
        if ply.move in ("take", "pass"):
            return Decision((take if ply.move == "take" else drop) - double, best="take" if take <= drop else "pass")
        best = "double" if double > no_double else "no double"
        if ply.move == "double":
            return Decision(max(0.0, no_double - double), best=best)
        if ply.action.dice:
            return Decision(max(0.0, double - no_double), no_double - double < _CLOSE_TO_A_DOUBLE, best)
        return None


def equity_of_one_per_cent(state: State) -> float | None:
    """Of the chance to win the match. None for a score that is off the match equity table."""
    certain, hopeless = normalised_equity(1, state), normalised_equity(0, state)
    return None if certain is None or hopeless is None else (certain - hopeless) / 100


def _candidate_ply(candidate: _Candidate, state: State) -> Ply:
    try:
        if not state.dice:
            raise Mistake("this analysis is of a roll, but the position has no dice", EXPORT_AGAIN)
        return play_ply(state, state.dice, find_play(state.board, state.dice, parse_play(candidate.play)))
    except Mistake as mistake:
        raise mistake.at(candidate.where) from None
