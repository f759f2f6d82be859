"""The ways of writing a game's result."""

from __future__ import annotations

import re

from sitegen.games.chess.formats.algebraic import DASH

DRAW = "1/2-1/2"
DOUBLE_FORFEIT = "0-0"
# The results that cannot be taken for a move or a sign.
RESULT = rf"1 ?{DASH} ?0|0 ?{DASH} ?1|1:0|0:1|(?:½|1/2|0\.5) ?(?:{DASH}|:) ?(?:½|1/2|0\.5)|1/2|½|\*"

_HALF = r"(?:½|1/2|0[.,]5|=)"
_WON = r"(?:1(?:\.0)?f?|\+)"
_LOST = r"(?:0(?:\.0)?f?|-)"
_REMARK = r"(?:[(a-z*]\D*)?"  # such as ff or (time)
# Pairing programs write a forfeit as +/-, +:- or 1F-0F.
_SPELLINGS = {
    "1-0": re.compile(rf"{_WON}[-:/]?{_LOST}{_REMARK}"),
    "0-1": re.compile(rf"{_LOST}[-:/]?{_WON}{_REMARK}"),
    DRAW: re.compile(rf"{_HALF}(?:[-:/]?{_HALF})?{_REMARK}|drawn?"),
    DOUBLE_FORFEIT: re.compile(rf"(?:0f?[-:]0f?|-[:/]-){_REMARK}"),
}


def normal_result(text: str) -> str:
    """`1-0`, `0-1`, DRAW or DOUBLE_FORFEIT. Empty for anything else."""
    if text in _SPELLINGS:
        return text
    plain = re.sub(DASH, "-", "".join(text.lower().split())).strip("(){}'\"")
    return next((result for result, spelling in _SPELLINGS.items() if spelling.fullmatch(plain)), "")


def is_unknown(text: str) -> bool:
    """Whether a Result tag says that there is no result."""
    return not text.strip("*?-. ")


def announced_ending(tag: str) -> re.Pattern[str] | None:
    """Matches a result that closes the moves and looks like a move or a sign, such as 0-0, if the tag gives it."""
    if is_unknown(tag) or re.fullmatch(RESULT, tag):
        return None
    written = re.escape(tag)
    if normal_result(tag) == DOUBLE_FORFEIT:
        written = rf"{written}|0 ?(?:{DASH}|:) ?0"
    return re.compile(rf"(?:{written})(?=(?:\s|\{{[^{{}}]*\}}|;.*)*+(?:\Z|\[\w))")
