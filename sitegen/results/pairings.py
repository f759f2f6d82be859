"""Who met whom and how it ended, as every reader of results gives it."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from sitegen.problems import Location, Mistake, quoted
from sitegen.source import natural

_NUMBER = r"\d{0,3}½|\d{1,3}(?:[.,]\d{1,2})?"
_SCORE = re.compile(rf"({_NUMBER})(f?)[-:]({_NUMBER})(f{{0,2}}|\(f\)|def\.?|w/?o)")
_NOBODY = re.compile(r"(?i)\(?(bye|spielfrei|freilos|frei|exempt|descansa|libre|vrij|[-–—]*)\)?\.?")
_SAVED_AS_DATE = re.compile(r"\d+[-./][^\W\d]{3,4}\.?|[^\W\d]{3,4}[-.]\d+|\d+[-./]\d+[-./]\d+")
_DELAYS = ("adj", "adjourned", "postponed")
_STILL_TO_PLAY = ("", "*", "-", "?", "v", "vs", *_DELAYS)
_RESULT_HINT = "write 1-0, ½-½, 0-1, a score such as 7-5, or +/- for a forfeit; leave it empty until it is played"


class Score(NamedTuple):
    first: float
    second: float
    played: bool = True

    @property
    def turned(self) -> Score:
        return Score(self.second, self.first, self.played)

    @property
    def points(self) -> float:
        """What the first side gets in a table: a match won 7-5 is one point."""
        if self.first == self.second:
            return 0.5 if self.first else 0.0
        return float(self.first > self.second)

    @property
    def own(self) -> str:
        """The first side's half of the result."""
        if not self.played and self.first != 0.5:
            return "+" if self.first else "−"
        return halves(self.first)

    def __str__(self) -> str:
        return f"{self.own}{'–' if self.played else '/'}{self.turned.own}"


class Pairing(NamedTuple):
    first: str
    second: str  # empty for a bye
    score: Score | None  # None until it is played
    where: Location
    round: str = ""
    board: str = ""
    teams: tuple[str, str] = ("", "")
    date: str = ""
    event: str = ""
    game: str = ""  # a link to its moves, as an author would write it
    began: str = ""  # the date of the event, where the games have none
    is_requested_bye: bool = False  # and not one that the pairing gave
    is_team_match: bool = False  # a whole one, so that `first` and `second` are teams
    delay: str = ""  # why it has no score yet, in the sheet's word

    @property
    def turned(self) -> Pairing:
        score = self.score.turned if self.score else None
        return self._replace(first=self.second, second=self.first, score=score, teams=(self.teams[1], self.teams[0]))


def halves(points: float) -> str:
    if points % 1 == 0.5:
        return f"{int(points) or ''}½"
    return f"{points:g}"


def name_key(name: str) -> str:
    """The same for spellings that differ in case, spacing, or "Last, First" order."""
    last, _, first = unicodedata.normalize("NFC", name).partition(",")
    return re.sub(r"[\s.]", "", first + last).casefold()


def is_nobody(name: str) -> bool:
    return bool(_NOBODY.fullmatch(unicodedata.normalize("NFKC", name)))


def _figure(text: str) -> float:
    return float(text.replace("½", ".5").replace(",", "."))


def _plain(text: str) -> str:
    text = re.sub(r"[‐-―−]", "-", text.lower()).replace("1/2", "½").lstrip("'")
    return "".join(text.split())


def read_score(text: str) -> Score | None:
    """None for a game that is still to be played. Raises Mistake."""
    plain = _plain(text)
    if plain in _STILL_TO_PLAY:
        return None
    if plain in ("½", "=", "=-=", "0.5", "0,5", "draw", "remis"):
        return Score(0.5, 0.5)
    if plain in ("1", "0"):
        return Score(int(plain), 1 - int(plain))
    if forfeit := re.fullmatch(r"([+-])[-/:]?([+-])", plain):
        if forfeit.groups() != ("+", "+"):
            return Score(int(forfeit[1] == "+"), int(forfeit[2] == "+"), played=False)
    elif match := _SCORE.fullmatch(plain):
        first, second = _figure(match[1]), _figure(match[3])
        return Score(first, second, played=bool(first or second) and not (match[2] or match[4]))
    if _SAVED_AS_DATE.fullmatch(plain):
        hint = "the spreadsheet took it for a date: format the column as text, and type it again"
        raise Mistake(f"{quoted(text)} is not a result", hint)
    raise Mistake(f"{quoted(text)} is not a result", _RESULT_HINT)


def read_delay(text: str) -> str:
    return text.strip() if _plain(text) in _DELAYS else ""


def read_own_score(text: str) -> Score | None:
    """From one player's side, as in a crosstable. Raises Mistake."""
    plain = {"+": "+/-", "-": "-/+", "w": "1", "l": "0", "d": "½"}.get(_plain(text))
    return read_score(plain or text)


def with_rounds(pairings: Sequence[Pairing]) -> list[Pairing]:
    """Where no rounds are given, each pairing follows the last one of either player."""
    if any(pairing.round for pairing in pairings):
        return list(pairings)
    last, found = Counter[str](), []
    for pairing in pairings:
        number = max(last[pairing.first], last[pairing.second]) + 1
        for name in filter(None, (pairing.first, pairing.second)):
            last[name] = number
        found.append(pairing._replace(round=str(number)))
    return found


def by_round(pairings: Sequence[Pairing]) -> dict[str, list[Pairing]]:
    """Numbered rounds are sorted. If some have names, such as Final, all keep the file's order."""
    rounds: dict[str, list[Pairing]] = {}
    for pairing in pairings:
        rounds.setdefault(pairing.round, []).append(pairing)
    if all(name.isdecimal() for name in rounds):
        return {name: rounds[name] for name in sorted(rounds, key=natural)}
    return rounds
