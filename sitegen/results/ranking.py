"""The table of a round robin or a Swiss."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from sitegen.results.html import linked, note, placed_name, table
from sitegen.results.pairings import Pairing, Score, by_round, halves
from sitegen.tournaments import model
from sitegen.tournaments.standings import Placing, standings
from sitegen.tournaments.tie_breaks import TieBreak, usual_tie_breaks
from sitegen.words import Words

_BYES = {1: model.ByeKind.FULL_POINT, 0.5: model.ByeKind.HALF_POINT, 0: model.ByeKind.ZERO_POINT}


def entrants(pairings: Sequence[Pairing]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name for pairing in pairings for name in (pairing.first, pairing.second) if name))


def looks_like_round_robin(pairings: Sequence[Pairing]) -> bool:
    count = len(entrants(pairings))
    pairs = {frozenset((pairing.first, pairing.second)) for pairing in pairings if pairing.second}
    return not any(pairing.round for pairing in pairings) or len(pairs) >= 0.8 * count * (count - 1) / 2


def _tournament(pairings: Sequence[Pairing], round_robin: bool, began: str) -> model.Tournament:
    games, byes = [], []
    for number, in_round in enumerate(by_round(pairings).values(), 1):
        for pairing in in_round:
            score = pairing.score
            if pairing.second:
                points = (score.points, score.turned.points) if score else None
                forfeit = bool(score and not score.played)
                games.append(model.Pairing(number, pairing.first, pairing.second, points, forfeit, pairing.game))
            elif score and (score.first < 1 or pairing.is_requested_bye):
                byes.append(model.Bye(number, pairing.first, _BYES[score.first]))
            else:
                byes.append(model.Bye(number, pairing.first))
    return model.Tournament(entrants(pairings), tuple(games), tuple(byes), round_robin, began=began)


def _result(outcome: model.Outcome) -> str:
    return "·" if outcome.points is None else Score(outcome.points, 0, not outcome.forfeit).own


def _against_each(placing: Placing, row_of: dict[str, int]) -> list[str]:
    cells = defaultdict(list, {placing.entrant: ["×"]})
    for outcome in placing.outcomes:
        if outcome.opponent and outcome.pairing and outcome.points is not None:
            cells[outcome.opponent].append(linked(_result(outcome), outcome.pairing.address))
    return [" ".join(cells[name]) for name in row_of]


def _in_each_round(placing: Placing, row_of: dict[str, int], rounds: int) -> list[str]:
    cells: list[list[str]] = [[] for _ in range(rounds)]
    for outcome in placing.outcomes:
        text = f"{_result(outcome)}\xa0({row_of[outcome.opponent] if outcome.opponent else '–'})"
        cells[outcome.round - 1].append(linked(text, outcome.pairing.address if outcome.pairing else ""))
    return list(map(" ".join, cells))


def ranking_html(
    pairings: Sequence[Pairing], round_robin: bool, tie_breaks: Sequence[TieBreak] | None, began: str, words: Words
) -> str:
    tournament = _tournament(pairings, round_robin, began)
    if tie_breaks is None:
        tie_breaks = usual_tie_breaks(tournament)
    placings = standings(tournament, tie_breaks)
    row_of = {placing.entrant: number for number, placing in enumerate(placings, 1)}
    rounds = [f"R{name}" if name.isdecimal() else name for name in by_round(pairings)]
    rows = []
    for number, placing in enumerate(placings, 1):
        place = str(number) if placing.place == number else f"{number}\xa0(={placing.place})"
        results = _against_each(placing, row_of) if round_robin else _in_each_round(placing, row_of, len(rounds))
        figures = (f"{value:g}" for value in placing.tie_breaks)
        rows.append([placed_name(place, placing.entrant), halves(placing.points), *results, *figures])
    columns = list(map(str, row_of.values())) if round_robin else rounds
    headings = [words("player"), words("points"), *columns, *(tie_break.value for tie_break in tie_breaks)]
    legend = [] if round_robin else [words("results_swiss_cells")]
    if tie_breaks:
        named = (f"{words(f'results_{one.name.lower()}')} ({one.value})" for one in tie_breaks)
        legend.append(words("results_tie_breaks", names=", ".join(named)))
    return table("sg-ranking", headings, rows) + (note(" ".join(legend)) if legend else "")
