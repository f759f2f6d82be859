"""Engine evaluations as chess programs write them: in pawns, in hundredths of a pawn, or as a whole game's profile."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

from sitegen.games.annotation import plain_evaluation
from sitegen.games.record import Ply

# ChessBase counts the plies to mate down from these: the first in profiles, the second in engine games.
_MATE_SCORES = (30_000, 32_767)
_LONGEST_MATE = 1_000
# No game's evaluations are all whole pawns and reach this far.
_MOST_WHOLE_PAWNS = 20
_LONGEST_SEESAW = 6

_WHOLE = re.compile(r"([+-]?\d{1,6})(\s*[,/]\s*\d+)?")
_WRITTEN = re.compile(r"\[%eval\s+[+−-]?(\d{1,6})(\.\d+)?(\s*[,/])?", re.IGNORECASE)
# No whole number is written -0, and no depth 05.
_DECIMAL_COMMA = re.compile(r"\[%eval\s+(?:[+−-]0,|[+−-]?\d+,0\d)", re.IGNORECASE)
_PROFILE = re.compile(r"-?\d{1,5}(?:,-?\d{1,5})+")


class Evaluations:
    """Reads the `[%eval]` values of one game. The others show what unit a whole number is in."""

    def __init__(self, text: str) -> None:
        self._text = text

    def parse(self, value: str) -> str:
        """In pawns, or a mate such as #-3. Empty if it cannot be read."""
        if self._has_decimal_commas:
            return plain_evaluation(value.replace(",", ".", 1) if re.match(r"[+−-]?\d+,", value) else value)
        if whole := _WHOLE.fullmatch(value.replace("−", "-")):
            in_hundredths = self._hundredths_with_depth if whole[2] else self._hundredths_alone
            if in_hundredths:
                return _from_hundredths(int(whole[1]))
        return plain_evaluation(value)

    @cached_property
    def _has_decimal_commas(self) -> bool:
        return bool(_DECIMAL_COMMA.search(self._text))

    @cached_property
    def _hundredths_with_depth(self) -> bool:
        """ChessBase writes `31,20`. A program that writes `0.31,20` may shorten a whole pawn to `1,20`."""
        return not any(decimals and depth for _, decimals, depth in _WRITTEN.findall(self._text))

    @cached_property
    def _hundredths_alone(self) -> bool:
        written = _WRITTEN.findall(self._text)
        if any(decimals for _, decimals, _ in written):
            return False
        return any(depth or int(whole) > _MOST_WHOLE_PAWNS for whole, _, depth in written)


def _from_hundredths(value: int) -> str:
    for mate in _MATE_SCORES:
        if 0 <= mate - abs(value) < _LONGEST_MATE:
            sign = "-" if value < 0 else ""
            return f"#{sign}{(mate - abs(value) + 1) // 2}"
    return f"{value / 100:.2f}"


def parse_profile(text: str) -> dict[int, str] | None:
    """ChessBase's `[%evp first,last,…]`: evaluations by the index of their ply. None if it cannot be read."""
    text = "".join(text.split())
    if not _PROFILE.fullmatch(text):
        return None
    first, _, *values = map(int, text.split(","))
    # A larger value stands for a ply that was not evaluated.
    known = ((index, value) for index, value in enumerate(values, first - 1) if abs(value) <= _MATE_SCORES[0])
    return {index: _from_hundredths(value) for index, value in known}


def with_profile(plies: list[Ply], profile: str) -> list[Ply]:
    """A ply's own evaluation outranks the profile's."""
    for index, evaluation in (parse_profile(profile) or {}).items():
        if 0 <= index < len(plies) and not plies[index].evaluation:
            plies[index] = plies[index]._replace(evaluation=evaluation)
    return plies


def are_for_the_mover(plies: Sequence[Ply]) -> bool:
    """Whether a clear lead changes sides ply after ply, as when each engine of a match speaks for itself."""
    leads = [float(ply.evaluation) for ply in plies if ply.evaluation and not ply.evaluation.startswith("#")]
    swings = 0
    for before, after in pairwise(leads):
        swings = swings + 1 if before * after < -1 else 0
        if swings == _LONGEST_SEESAW:
            return True
    return False
