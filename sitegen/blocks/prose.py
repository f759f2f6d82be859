"""Notation in running text: the references, and what must be shielded from Markdown. Shared by every host."""

from __future__ import annotations

import re

ROLES = ("move", "alt", "fig", "moves")
REFERENCE = r"\{(?P<sg_role>" + "|".join(ROLES) + r")\}`(?P<sg_text>[^`]{1,2000})`"
CODE_SPAN = r"(?<!`)(?P<ticks>`{1,8})(?!`)(?:[^\n]|\n(?!\s*\n)){1,2000}?(?<!`)(?P=ticks)(?!`)"

# A star after a landing point, taken only from a run of one or three so that **24/20** stays bold.
_HIT = r"(?:(?<=\d/\d)|(?<=\d/\d\d)|(?<=[rR*]/\d)|(?<=[rR*]/\d\d)|(?<=\d\([2-4]\)))\*(?=(?:\*\*)?(?!\*))"
_CODE_OR_HIT = re.compile(rf"{CODE_SPAN}|{_HIT}")
_MAYBE_HIT = re.compile(r"\*(?<=[\d)]\*)")
_LONE_STAR = re.compile(r"(?<![\\*])\*(?!\*)(?<!\s\*(?=\s))")

_ALGEBRAIC = r"(?:[A-ZА-Я♔-♟]|Kt|Кр)?[a-h]?[1-8]?[-–x×:]?[a-h][1-8](?:=?[A-Z])?"
_PIECE = r"(?:[KQ]?(?:Kt|[RNB])?P|[KQ]?(?:Kt|[RNB])|[KQ])"
_DESCRIPTIVE = rf"{_PIECE}(?:\(\w{{1,4}}\))?(?: ?[-–—] ?{_PIECE} ?(?:[1-8]|sq)| ?[x×] ?{_PIECE})(?:ch)?"
_CASTLING = r"[O0][-–][O0](?:[-–][O0])?|Castles"
_MOVE = rf"[*_]{{0,3}}(?:\.\.\.? ?|… ?)?(?:{_ALGEBRAIC}|{_DESCRIPTIVE}|{_CASTLING})(?![^\W_])"
_MOVE_FIRST = re.compile(_MOVE)
_MOVES_ONLY = re.compile(rf"{_MOVE}[+#!?*_,]*(?:\s*$|\s+(?:{_MOVE}|\d+\.|[{{(]))")
_ENDING = re.compile(r"[*_]{0,3}(?:[Rr]esigns|[Dd]rawn?\b|1[-–]0|0[-–]1|½|1/2)")


def shield_hits(paragraph: str, star: str = "\\*") -> str:
    """Put `star` for the stars in `8/5*(2) 6/3*`, which Markdown would take for emphasis."""
    if not _MAYBE_HIT.search(paragraph):
        return paragraph
    shielded = _CODE_OR_HIT.sub(lambda match: match[0] if match["ticks"] else star, paragraph)
    # In *play 24/20* the last star is needed to close the italics.
    stars = list(_LONE_STAR.finditer(re.sub(CODE_SPAN, lambda match: " " * len(match[0]), shielded)))
    if shielded != paragraph and len(stars) % 2 and (last := shielded.rfind(star)) > stars[-1].start():
        opens = stars[-1].start() == 0 or not shielded[stars[-1].start() - 1].isalnum()
        return f"{shielded[:last]}*{shielded[last + len(star) :]}" if opens else shielded
    return shielded


def starts_with_move(text: str) -> bool:
    """Whether what follows `12.` is a chess move, algebraic or descriptive."""
    return bool(_MOVE_FIRST.match(text))


def are_numbered_moves(lines: list[tuple[str, str]]) -> bool:
    """Whether lines such as `("12.", "Nf3 Nc6")` are a game's moves, and not the items of a list."""
    numbers, texts = [number[:-1] for number, _ in lines], [text for _, text in lines]
    if len(texts) > 1 and _ENDING.match(texts[-1]):
        texts.pop()
    if not all(map(starts_with_move, texts)):
        return False
    # "1. e4 is sharp", "2. d4 is solid" counts choices, not moves.
    counts_from_one = len(lines) > 1 and numbers == [str(place) for place in range(1, len(lines) + 1)]
    return not counts_from_one or any(map(_MOVES_ONLY.match, texts))
