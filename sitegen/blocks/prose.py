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
_MOVE_FIRST = re.compile(r"(?:\.\.\. ?|… ?)?(?:[A-Z♔-♟]?[a-h]?[1-8]?[x-]?[a-h][1-8]|[O0]-[O0])\b")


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
    """Whether what follows `12.` is a move, so that the line is a sentence and not a list."""
    return bool(_MOVE_FIRST.match(text))
