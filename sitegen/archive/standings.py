"""An event's games as a tournament, if they are one, and each player's games."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import count, pairwise
from typing import NamedTuple

from sitegen.archive.editions import first_date
from sitegen.archive.entries import Entry
from sitegen.archive.names import Name, is_bye
from sitegen.tournaments.model import Bye, ByeKind, Pairing, Tournament
from sitegen.tournaments.tie_breaks import TieBreak, usual_tie_breaks

_LARGEST_CROSSTABLE = 30
_BYE_FOR_POINTS = {1: ByeKind.ALLOCATED, 0.5: ByeKind.HALF_POINT, 0: ByeKind.ZERO_POINT}
# What players and servers call games that belong to no tournament.
_CASUAL = re.compile(
    r"(casual|friendly|offhand|skittles|training|simul|simultaneous|(un)?rated)"
    r"( (bullet|blitz|rapid|classical|correspondence|chess))?( games?)?|live chess|let's play!?|online chess",
    re.IGNORECASE,
)


class Meeting(NamedTuple):
    """A game from one player's side. `points` is None if the result is unknown."""

    entry: Entry
    side: int
    opponent: Name | None
    points: float | None


class RankedEvent(NamedTuple):
    tournament: Tournament  # its entrants are the addresses of the players' pages
    tie_breaks: tuple[TieBreak, ...]
    round_names: list[str]


def meetings_by_player(entries: Sequence[Entry], players: Mapping[str, Name]) -> dict[Name, list[Meeting]]:
    """A bye is no meeting."""
    found: dict[Name, list[Meeting]] = {}
    for entry in entries:
        for side, spelling in enumerate(entry.players):
            if player := players.get(spelling):
                own, opponent = found.setdefault(player, []), entry.players[1 - side]
                if not is_bye(opponent):
                    own.append(Meeting(entry, side, players.get(opponent), entry.points(side)))
    return found


def total(meetings: Sequence[Meeting]) -> float:
    return sum(meeting.points or 0 for meeting in meetings)


def is_casual(event: str) -> bool:
    return bool(_CASUAL.fullmatch(event))


def ranked_event(games: Sequence[Entry], players: Mapping[str, Name]) -> RankedEvent | None:
    """None for games that are no tournament."""
    if is_casual(games[0].event):
        return None
    entrants = {players[name] for game in games for name in game.players if name in players}
    pairings, byes, round_names = _pairings_and_byes(games, players)
    pairs = {frozenset((pairing.first, pairing.second)) for pairing in pairings}
    share_met = len(pairs) / max(1, len(entrants) * (len(entrants) - 1) // 2)
    # A few missing games do not make a round robin a Swiss, but points for a bye do.
    scoring_byes = any(bye.kind is not ByeKind.ZERO_POINT for bye in byes)
    types = {game.event_type.partition("(")[0].strip() for game in games}  # without a remark such as (rapid)
    round_robin = len(entrants) <= _LARGEST_CROSSTABLE and (
        share_met >= (1 if scoring_byes else 0.8) or bool(types & {"tourn", "round robin"})
    )
    tournament = Tournament(
        tuple(player.address for player in sorted(entrants, key=lambda player: (player.text.casefold(), player))),
        tuple(pairings),
        tuple(byes),
        round_robin and "swiss" not in types,
        began=first_date(games),
    )
    has_rounds = 2 * sum(bool(game.round_number) for game in games) > len(games)
    all_play_all = round_robin and len(entrants) > 2
    if len(pairings) < 2 or not (all_play_all or (has_rounds and _is_paired_in_rounds(tournament))):
        return None
    if _is_knockout(tournament):  # its winner need not have the most points
        return None
    named = Counter(game.tie_breaks for game in games if game.tie_breaks)
    tie_breaks = tuple(map(TieBreak, named.most_common(1)[0][0])) if named else usual_tie_breaks(tournament)
    return RankedEvent(tournament, tie_breaks, round_names)


def _pairings_and_byes(
    games: Sequence[Entry], players: Mapping[str, Name]
) -> tuple[list[Pairing], list[Bye], list[str]]:
    """With the names of the rounds. A round of which the archive has no game is skipped, so nobody was absent."""
    written = sorted({game.round_number for game in games} - {0})
    numbers = {round_number: number for number, round_number in enumerate(written, 1)}
    pairings, byes, last = [], [], 0
    busy: dict[str, set[int]] = defaultdict(set)
    for game in sorted(games, key=lambda game: not game.round_number):
        seated = {players[name].address: side for side, name in enumerate(game.players) if name in players}
        if not seated:
            continue
        free_rounds = (number for number in count(1) if all(number not in busy[player] for player in seated))
        number = numbers.get(game.round_number) or next(free_rounds)
        last = max(last, number)
        for player in seated:
            busy[player].add(number)
        if len(seated) == 2:
            first, second = seated
            scored = (game.points(0) or 0, game.points(1) or 0) if game.points(0) is not None else None
            pairings.append(Pairing(number, first, second, scored, game.forfeit, game.address))
        else:  # a game against an unknown opponent can only count as a bye does
            ((player, side),) = seated.items()
            byes.append(Bye(number, player, _BYE_FOR_POINTS[game.points(side) or 0]))
    return pairings, byes, [*map(str, written), *["?"] * (last - len(written))]


def _is_knockout(tournament: Tournament) -> bool:
    """Whether just one of each pair plays on, round after round. A last round may also settle third place."""
    rounds: dict[int, set[frozenset[str]]] = defaultdict(set)
    for pairing in tournament.pairings:
        rounds[pairing.round].add(frozenset((pairing.first, pairing.second)))
    steps = []
    for earlier, later in pairwise(rounds[number] for number in sorted(rounds)):
        playing_on = {player for pair in later for player in pair}
        steps.append(all(len(pair & playing_on) == 1 for pair in earlier))
    if len(steps) > 1 and len(rounds[max(rounds)]) == 2:
        steps.pop()
    return len(tournament.entrants) > 3 and not tournament.round_robin and bool(steps) and all(steps)


def _is_paired_in_rounds(tournament: Tournament) -> bool:
    """False for one player's games, for a few picked from a large event, and for games that all say round 1."""
    opponents: dict[tuple[str, int], set[str]] = defaultdict(set)
    for pairing in tournament.pairings:
        opponents[pairing.first, pairing.round].add(pairing.second)
        opponents[pairing.second, pairing.round].add(pairing.first)
    in_every_game = set.intersection(*({pairing.first, pairing.second} for pairing in tournament.pairings))
    seats = len(tournament.entrants) * len({pairing.round for pairing in tournament.pairings})
    double_booked = sum(len(met) > 1 for met in opponents.values())
    return len(in_every_game) != 1 and 3 * len(opponents) >= seats and 4 * double_booked <= len(opponents)
