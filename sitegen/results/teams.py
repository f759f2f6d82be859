"""A team league: its table, and each match with its boards."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from sitegen.problems import Problems
from sitegen.results.html import folded, note, pairing_row, placed_name, round_title, table
from sitegen.results.pairings import Pairing, Score, by_round, halves
from sitegen.source import natural
from sitegen.words import Words


class Match(NamedTuple):
    home: str
    away: str
    score: Score | None  # so far
    boards: list[Pairing]  # with the home player first

    @property
    def is_over(self) -> bool:
        return all(board.score for board in self.boards)


def _matches(games: Sequence[Pairing], problems: Problems) -> list[Match]:
    """A row that names no teams is a whole match, such as 2½-1½."""
    matches, has_boards = [], any(all(game.teams) for game in games)
    boards_of: dict[tuple[str, ...], list[Pairing]] = defaultdict(list)
    for game in games:
        if all(game.teams):
            # With no rounds to tell them apart, the return match is the one with the other team at home.
            boards = boards_of[tuple(sorted(game.teams)) if game.round else game.teams]
            boards.append(game.turned if boards and boards[0].teams != game.teams else game)
        elif game.second and (has_boards or any(game.teams)):
            problems.warn(game.where, "this game is not counted, since it does not name both teams", "add them")
        elif not any(game.teams):
            matches.append(Match(game.first, game.second, game.score, []))
    for boards in boards_of.values():
        scores = [board.score for board in boards if board.score]
        total = Score(sum(score.points for score in scores), sum(score.turned.points for score in scores))
        in_order = sorted(boards, key=lambda board: natural(board.board))
        matches.append(Match(*boards[0].teams, total if scores else None, in_order))
    return matches


def _league_table(matches: Sequence[Match], match_points: Sequence[float], words: Words) -> str:
    scores: dict[str, list[Score]] = {team: [] for match in matches for team in (match.home, match.away) if team}
    for match in matches:
        if match.score and match.away and match.is_over:
            scores[match.home].append(match.score)
            scores[match.away].append(match.score.turned)
    worth = dict(zip((1, 0.5, 0), match_points, strict=True))
    totals = {
        team: (sum(worth[score.points] for score in own), sum(score.first for score in own))
        for team, own in scores.items()
    }
    rows, places = [], dict[tuple[float, float], int]()
    for number, team in enumerate(sorted(sorted(totals), key=totals.__getitem__, reverse=True), 1):
        outcomes = [score.points for score in scores[team]]
        counts = (len(outcomes), *map(outcomes.count, worth))
        place = places.setdefault(totals[team], number)
        rows.append([placed_name(str(place), team), *map(halves, totals[team]), *map(str, counts)])
    headings = ("results_team", "points", "results_boards", "results_matches", "won", "drawn", "lost")
    win, draw, loss = map(halves, match_points)
    legend = note(words("results_league_order", win=win, draw=draw, loss=loss))
    return table("sg-ranking", list(map(words, headings)), rows) + legend


def _match_html(match: Match, words: Words) -> str:
    score = str(match.score) if match.score and match.away else "·"
    headings = (
        match.home,
        score if match.is_over or not match.score else f"({score})",
        match.away or words("results_bye"),
    )
    return table("sg-pairings", headings, [pairing_row(board, words) for board in match.boards])


def teams_html(pairings: Sequence[Pairing], match_points: Sequence[float], words: Words, problems: Problems) -> str:
    rounds = {name: _matches(games, problems) for name, games in by_round(pairings).items()}
    html = _league_table([match for matches in rounds.values() for match in matches], match_points, words)
    for name, matches in rounds.items():
        html += folded(round_title(name, words), "".join(_match_html(match, words) for match in matches))
    return html
