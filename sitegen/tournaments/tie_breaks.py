"""Tie-breaks, by FIDE's Play-Off and Tie-Break Regulations (Handbook C.07). Numbers in comments are its articles."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from enum import Enum
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from sitegen.tournaments.model import Outcome, Tournament, outcomes, total

# From this day on, the opponent imagined for an unplayed round has a ceiling on his score.
_CEILING_SINCE = "2026-03-01"


class TieBreak(Enum):
    """The values are FIDE's abbreviations."""

    BUCHHOLZ = "BH"
    BUCHHOLZ_CUT_1 = "BH-C1"
    BUCHHOLZ_CUT_2 = "BH-C2"
    SONNEBORN_BERGER = "SB"
    DIRECT_ENCOUNTER = "DE"
    WINS = "WIN"  # with or without play
    GAMES_WON = "WON"  # over the board


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name).casefold()


_BY_NAME = {_letters(name): tie_break for tie_break in TieBreak for name in (tie_break.name, tie_break.value)}
_CUTS = {TieBreak.BUCHHOLZ: 0, TieBreak.BUCHHOLZ_CUT_1: 1, TieBreak.BUCHHOLZ_CUT_2: 2}


def tie_break_named(name: str) -> TieBreak | None:
    """By its abbreviation or in full: `BH-C1`, `bh/c1` and `Buchholz cut 1` are one."""
    return _BY_NAME.get(_letters(name))


def usual_tie_breaks(tournament: Tournament) -> tuple[TieBreak, ...]:
    """For an event that names none."""
    return (TieBreak.SONNEBORN_BERGER,) if tournament.round_robin else (TieBreak.BUCHHOLZ,)


class _Contribution(NamedTuple):
    opponents_score: float
    points: float
    voluntarily_unplayed: bool


class TieBreaker:
    def __init__(self, tournament: Tournament) -> None:
        self._tournament = tournament
        self._decided = {
            entrant: [outcome for outcome in own if outcome.points is not None]
            for entrant, own in outcomes(tournament).items()
        }
        self._adjusted = {entrant: self._adjusted_score(own) for entrant, own in self._decided.items()}
        self._all_drawn = tournament.scoring.draw * tournament.rounds
        self._has_ceiling = tournament.began >= _CEILING_SINCE[: len(tournament.began)]

    def values(self, tie_break: TieBreak, tied: Sequence[str]) -> dict[str, float]:
        """More is better, except in direct encounter: that gives places among the tied, or 0 if it parts none."""
        if tie_break is TieBreak.DIRECT_ENCOUNTER:
            groups = self._by_direct_encounter(list(tied))
            places: dict[str, float] = {}
            for group in groups:
                places |= dict.fromkeys(group, len(places) + 1 if len(groups) > 1 else 0)
            return places
        return {entrant: self._value(tie_break, entrant) for entrant in tied}

    def _value(self, tie_break: TieBreak, entrant: str) -> float:
        wins = [outcome for outcome in self._decided[entrant] if outcome.points == self._tournament.scoring.win]
        if tie_break is TieBreak.WINS:
            return len(wins)
        if tie_break is TieBreak.GAMES_WON:
            return sum(not outcome.bye and not outcome.forfeit for outcome in wins)
        contributions = self._contributions(entrant)
        if tie_break is TieBreak.SONNEBORN_BERGER:
            return sum(part.opponents_score * part.points for part in contributions)
        # 16.5: rounds that the entrant chose not to play are the first to be cut.
        contributions.sort(key=lambda part: (not part.voluntarily_unplayed, part.opponents_score))
        return sum(part.opponents_score for part in contributions[_CUTS[tie_break] :])

    def _adjusted_score(self, own: list[Outcome]) -> float:
        """16.3: to their opponents, the byes of those who never came back count as draws."""
        last_available = max((outcome.round for outcome in own if not outcome.voluntarily_unplayed), default=0)
        draw = self._tournament.scoring.draw
        return sum(draw if outcome.bye and outcome.round > last_available else outcome.points or 0 for outcome in own)

    def _counts_as_game(self, outcome: Outcome) -> bool:
        return not outcome.bye and (self._tournament.round_robin or not outcome.forfeit)

    def _contributions(self, entrant: str) -> list[_Contribution]:
        found, own_score = [], total(self._decided[entrant])
        for outcome in self._decided[entrant]:
            score = self._all_drawn if outcome.opponent is None else self._adjusted[outcome.opponent]
            if self._counts_as_game(outcome):
                found.append(_Contribution(score, outcome.points or 0, False))
            else:
                # 16.4: an unplayed round is a game against a dummy with the entrant's own score.
                dummy = min(own_score, score) if self._has_ceiling else own_score
                found.append(_Contribution(dummy, outcome.points or 0, outcome.voluntarily_unplayed))
        return found

    def _by_direct_encounter(self, tied: list[str]) -> list[list[str]]:
        """6: the groups that the games among the tied part them into, best first."""
        if len(tied) == 1:
            return [tied]
        among = set(tied)
        results = {entrant: self._results_against(entrant, among) for entrant in tied}
        scores = {entrant: sum(results[entrant]) for entrant in tied}
        unmet = {entrant: len(tied) - 1 - len(results[entrant]) for entrant in tied}
        ranked = sorted(tied, key=lambda entrant: -scores[entrant])
        if self._tournament.round_robin or not any(unmet.values()):
            groups = [list(group) for _, group in groupby(ranked, scores.get)]
        else:
            # 6.3: a leader is placed only if no result of the missing games could catch him.
            win, groups = Fraction(self._tournament.scoring.win), []
            while len(ranked) > 1 and all(scores[ranked[0]] > scores[rest] + unmet[rest] * win for rest in ranked[1:]):
                groups.append([ranked.pop(0)])
            groups.append(ranked)
        if len(groups) == 1:
            return groups
        return [part for group in groups for part in self._by_direct_encounter(group)]

    def _results_against(self, entrant: str, opponents: set[str]) -> list[Fraction]:
        """One for each opponent met: the average, if they met more than once (6.1.2)."""
        met = defaultdict(list)
        for outcome in self._decided[entrant]:
            if outcome.opponent in opponents and self._counts_as_game(outcome):
                met[outcome.opponent].append(outcome.points or 0)
        return [Fraction(sum(points)) / len(points) for points in met.values()]
