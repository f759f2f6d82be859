"""A `;` starts a comment in PGN, but books put one between moves: `1. e4, e5; 2. Nf3, Nc6`."""

from __future__ import annotations

import re
from functools import cache
from typing import NamedTuple

from sitegen.games.chess.formats import algebraic, descriptive
from sitegen.games.chess.formats.results import RESULT

_MOVE = rf"(?:{algebraic.MOVE}|{descriptive.MOVE})(?!\w)"
_NUMBER = r"\d{1,4}[ .…]+"


class Semicolon(NamedTuple):
    """One that has moves after it."""

    offset: int
    as_in_books: bool  # close against a move, or one of several on its line


@cache
def _patterns() -> tuple[re.Pattern[str], re.Pattern[str], re.Pattern[str]]:
    moves = rf"(?:{RESULT}|{_MOVE}|{_NUMBER}|\{{[^}}]*\}}|\$\d+|[ ,;.!?()+=±∓-])++"
    return re.compile(rf"; *{_NUMBER}{_MOVE}"), re.compile(rf"; *{_MOVE}"), re.compile(moves)


def before_moves(remark: re.Match[str]) -> Semicolon | None:
    """The `;` that starts this comment, if the comment reads like more of the game."""
    text, start = remark[0], remark.start()
    before = remark.string[max(start - 80, 0) : start].rpartition("\n")[2]
    if not before.strip():
        return None
    numbered, unnumbered, only_moves = _patterns()
    is_close = not before.endswith(" ")
    if numbered.match(text) and (is_close or numbered.search(text, 1)):
        return Semicolon(start, as_in_books=True)
    # A lone move may be the name of a square, or a suggestion.
    if (numbered.match(text) or unnumbered.match(text)) and len(text[1:].split()) > 1 and only_moves.fullmatch(text):
        return Semicolon(start, as_in_books=is_close)
    return None
