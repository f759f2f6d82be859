"""A knockout's bracket."""

from __future__ import annotations

import re
from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from sitegen.problems import Problems, quoted
from sitegen.results.html import linked, round_title, rounds_html
from sitegen.results.pairings import Pairing, Score, by_round, with_rounds
from sitegen.words import Words

_FOR_LOSERS = re.compile(r"(?i)third|3rd|bronze|consolation|plate|last chance|platz 3|petite|tercer|troost")


class Tie(NamedTuple):
    """All that two players play in one round, with the first game's sides."""

    games: list[Pairing]

    @property
    def players(self) -> tuple[str, str]:
        return self.games[0].first, self.games[0].second

    @property
    def score(self) -> Score | None:
        """One match keeps its own score. Of several, each counts a point."""
        scores = [game.score for game in self.games if game.score]
        if len(scores) < 2:
            return scores[0] if scores else None
        return Score(sum(score.points for score in scores), sum(score.turned.points for score in scores))

    @property
    def winner(self) -> str:
        score = self.score
        if not score or score.first == score.second or not all(game.score for game in self.games):
            return ""
        return self.players[score.first < score.second]


def _ties(games: Sequence[Pairing]) -> list[Tie]:
    ties: dict[frozenset[str], Tie] = {}
    for game in games:
        tie = ties.setdefault(frozenset((game.first, game.second)), Tie([]))
        tie.games.append(game.turned if tie.games and game.first != tie.players[0] else game)
    return list(ties.values())


def _report_returning_losers(rounds: Sequence[Sequence[Tie]], problems: Problems) -> None:
    beaten: dict[str, Tie] = {}
    for ties in rounds:
        for tie in ties:
            for name in filter(beaten.__contains__, tie.players):
                message = f"{quoted(name)} plays on after losing in line {beaten.pop(name).games[0].where.line}"
                hint = "check that result; a round for those who lost needs a name such as Consolation or Third place"
                problems.warn(tie.games[0].where, message, hint)
        beaten |= {name: tie for tie in ties for name in tie.players if name and tie.winner not in ("", name)}


def _columns(rounds: Sequence[Sequence[Tie]]) -> list[list[Tie | None]]:
    """Each round's ties, beside those that they lead to. None keeps a gap where a player came in later."""
    columns: list[list[Tie | None]] = [list(rounds[-1])]
    for ties in reversed(rounds[:-1]):
        number_of = {name: number for number, tie in enumerate(ties) for name in tie.players if name}
        left = dict(enumerate(ties))
        column = [
            left.pop(number_of.get(name, -1), None)
            for later in columns[0]
            for name in (later.players if later else ("", ""))
        ]
        if left or len(column) > 8 * len(ties):
            column = [*filter(None, column), *left.values()]
        columns.insert(0, column)
    return columns


def _tie_html(tie: Tie | None, words: Words) -> str:
    if tie is None:
        return "<div></div>"
    score, lines = tie.score, []
    figures = (score.own, score.turned.own) if score and all(tie.players) else ("", "")
    for name, figure in zip(tie.players, figures, strict=True):
        shown = escape(name) or f"<em>{escape(words('results_bye'))}</em>"
        if name and name == tie.winner:
            shown = f"<strong>{shown}</strong>"
        game = tie.games[0].game if len(tie.games) == 1 and figure else ""
        lines.append(f"<span>{shown} <span>{linked(figure, game)}</span></span>")
    return f"<div><p>{'<br>'.join(lines)}</p></div>"


def knockout_html(pairings: Sequence[Pairing], words: Words, problems: Problems) -> str:
    pairings = with_rounds(pairings)
    rounds = {name: _ties(games) for name, games in by_round(pairings).items()}
    main = {name: ties for name, ties in rounds.items() if not _FOR_LOSERS.search(name)} or rounds
    ties = list(main.values())
    _report_returning_losers(ties, problems)
    columns = "".join(
        f'<div class="sg-stage-of-cup"><p><strong>{escape(round_title(name, words))}</strong></p>'
        f"{''.join(_tie_html(tie, words) for tie in column)}</div>"
        for name, column in zip(main, _columns(ties), strict=True)
    )
    html = f'<div class="sg-bracket" tabindex="0">{columns}</div>\n'
    everyone = {name for stage in ties for tie in stage for name in tie.players if name}
    is_decided = len(ties[-1]) == 1 and ties[-1][0].winner
    went_on = {name for tie in ties[-1] for name in tie.players}
    last_tie = {name: tie for stage in ties for tie in stage for name in tie.players}
    if is_decided and not any(last_tie[name].winner == name or not last_tie[name].score for name in everyone - went_on):
        html = f"<p><strong>{escape(words('results_winner', name=ties[-1][0].winner))}</strong></p>\n{html}"
    return html + rounds_html(pairings, words)
