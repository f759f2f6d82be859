"""Finds the archived game that a result stands for."""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from typing import NamedTuple

from sitegen.problems import Problems
from sitegen.results.pairings import Pairing, name_key, read_score


class ArchivedMeeting(NamedTuple):
    link: str  # as an author would write it
    first: str
    result: str
    round: str
    date: str
    event: str


def pair_key(first: str, second: str) -> str:
    return "\n".join(sorted((name_key(first), name_key(second))))


def link_to_game(pairing: Pairing, meetings_of: Callable[[str], str], problems: Problems) -> str:
    """Empty unless exactly one game fits. `meetings_of` gives a pair's meetings, a line of JSON each."""
    lines = meetings_of(pair_key(pairing.first, pairing.second)).splitlines()
    meetings = [ArchivedMeeting(*json.loads(line)) for line in lines]
    same_occasion = [meeting for meeting in meetings if _were_played(pairing, meeting) and _coincide(pairing, meeting)]
    fitting = [meeting for meeting in same_occasion if _have_one_winner(pairing, meeting)]
    if len(same_occasion) == 1 and not fitting and name_key(same_occasion[0].first) == name_key(pairing.first):
        archived = same_occasion[0].result
        message = f"{pairing.first} – {pairing.second} is {pairing.score} here, but {archived} in the archive"
        problems.notice(pairing.where, message, "if that is the same game, correct the result that is wrong")
    if len(fitting) > 1:
        fitting = [meeting for meeting in fitting if name_key(meeting.first) == name_key(pairing.first)]
    return fitting[0].link if len(fitting) == 1 else ""


def _day(date: str) -> list[int]:
    """Its numbers in any order, since spreadsheets write dates in their country's. Empty without a full year."""
    numbers = sorted(map(int, re.findall(r"\d{1,4}", date)))
    return numbers if len(numbers) == 3 and numbers[-1] > 999 else []


def _were_played(pairing: Pairing, meeting: ArchivedMeeting) -> bool:
    return bool(pairing.score and pairing.score.played and read_score(meeting.result))


def _have_one_winner(pairing: Pairing, meeting: ArchivedMeeting) -> bool:
    own = (pairing if name_key(meeting.first) == name_key(pairing.first) else pairing.turned).score
    archived = read_score(meeting.result)
    return bool(own and archived and own.points == archived.points)


def _coincide(pairing: Pairing, meeting: ArchivedMeeting) -> bool:
    if _day(pairing.date) and _day(meeting.date):
        return _day(pairing.date) == _day(meeting.date)
    archived_round = meeting.round.partition(".")[0]
    if pairing.round.isdecimal() and archived_round.isdecimal() and pairing.round != archived_round.lstrip("0"):
        return False
    if pairing.event and meeting.event:
        return name_key(pairing.event) == name_key(meeting.event)
    return bool(pairing.round) and pairing.round == archived_round
