"""Finds the archived game that a result stands for."""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from typing import NamedTuple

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


def link_to_game(pairing: Pairing, meetings_of: Callable[[str], str]) -> str:
    """Empty unless exactly one game fits. `meetings_of` gives a pair's meetings, a line of JSON each."""
    lines = meetings_of(pair_key(pairing.first, pairing.second)).splitlines()
    fitting = [meeting for line in lines if _fits(pairing, meeting := ArchivedMeeting(*json.loads(line)))]
    if len(fitting) > 1:
        fitting = [meeting for meeting in fitting if name_key(meeting.first) == name_key(pairing.first)]
    return fitting[0].link if len(fitting) == 1 else ""


def _day(date: str) -> list[int]:
    """Its numbers in any order, since spreadsheets write dates in their country's. Empty without a full year."""
    numbers = sorted(map(int, re.findall(r"\d{1,4}", date)))
    return numbers if len(numbers) == 3 and numbers[-1] > 999 else []


def _fits(pairing: Pairing, meeting: ArchivedMeeting) -> bool:
    own = (pairing if name_key(meeting.first) == name_key(pairing.first) else pairing.turned).score
    archived = read_score(meeting.result)
    if not (own and own.played and archived) or own.points != archived.points:
        return False
    if _day(pairing.date) and _day(meeting.date):
        return _day(pairing.date) == _day(meeting.date)
    archived_round = meeting.round.partition(".")[0]
    if pairing.round.isdecimal() and archived_round.isdecimal() and pairing.round != archived_round.lstrip("0"):
        return False
    if pairing.event and meeting.event:
        return name_key(pairing.event) == name_key(meeting.event)
    return bool(pairing.round) and pairing.round == archived_round
