"""Notation in running text: the references, and what must be shielded from Markdown. Shared by every host."""

from __future__ import annotations

import re
from typing import NamedTuple

# Pages may hold these for some other purpose, so what is plainly not a line of moves stays as it was written.
LENIENT_ROLES = ("line", "threat")
ROLES = ("move", "alt", "fig", "moves", *LENIENT_ROLES)
LINKED_MOVE = "sg-linked"  # the role that `link_moves` puts round a move: its anchor, a space, and its text
REFERENCE = r"\{(?P<sg_role>" + "|".join((*ROLES, LINKED_MOVE)) + r")\}`(?P<sg_text>[^`]{1,2000})`"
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

_NUMBER = r"(?P<number>\d{1,3}) ?(?P<dots>\. ?\.\.\.|\. ?…|\.{1,4}|…)\s{0,3}"
_MOVE_IN_RUN = rf"(?:{_ALGEBRAIC}|{_DESCRIPTIVE}|{_CASTLING})(?![^\W_]|[-–/=]\w)[+#]{{0,2}}(?:[!?]{{1,2}})?"
_RUN_START = re.compile(rf"(?<![\w.,/–-]){_NUMBER}{_MOVE_IN_RUN}")
_RUN_NEXT = re.compile(rf"\s{{1,3}}(?P<move>(?:{_NUMBER})?{_MOVE_IN_RUN})")
# A bare square is only a place, unless dots or a verb make it a move.
_MENTIONED_MOVE = re.compile(
    r"(?:\.\.|…|\d\.|\b(?:[Aa]fter|[Ii]f|play(?:s|ed|ing)?)) ?[a-h][1-8]"
    rf"|(?<!\w)(?:(?![a-h][1-8])(?:{_ALGEBRAIC})|{_DESCRIPTIVE}|{_CASTLING})"
)
_LEG = r"(?:[Bb]ar|\d\d?)(?:/(?:[Oo]ff|\d\d?)\*?)+(?:\([2-4]\)\*?)?"
_ROLLED_PLAY = re.compile(rf"(?<![\w/.-])[1-6]{{2}}: ?{_LEG}(?:,? {_LEG}){{0,3}}+(?![\w/])")
_LIKE_A_ROLL = re.compile(r"[1-6]{2}(?:[A-Za-z$@&:]|\s+\w+/)|(?:\d\d?|[Bb]ar)/\d")


class Turn(NamedTuple):
    number: int
    side: int

    def previous(self) -> Turn:
        return Turn(self.number, 0) if self.side else Turn(self.number - 1, 1)

    def following(self) -> Turn:
        return Turn(self.number + 1, 0) if self.side else Turn(self.number, 1)


class Run(NamedTuple):
    """Moves that follow each other in a sentence."""

    text: str
    spans: tuple[tuple[int, int], ...]  # where each stands, with its number and sign
    turns: tuple[Turn, ...] = ()  # as their numbers claim

    @property
    def start(self) -> int:
        return self.spans[0][0]

    @property
    def end(self) -> int:
        return self.spans[-1][1]


def _turn(match: re.Match[str]) -> Turn:
    return Turn(int(match["number"]), int(match["dots"] != "."))


def opening_turn(moves: str) -> Turn | None:
    match = re.match(rf"\s*{_NUMBER}", moves)
    return _turn(match) if match else None


def numbered_runs(text: str) -> list[Run]:
    """A run ends where the numbers stop counting on, or the first side's move has none."""
    runs, offset = [], 0
    while first := _RUN_START.search(text, offset):
        spans, turns, offset = [first.span()], [_turn(first)], first.end()
        while move := _RUN_NEXT.match(text, offset):
            expected = turns[-1].following()
            if not (_turn(move) == expected if move["number"] else expected.side):
                break
            spans.append(move.span("move"))
            turns.append(expected)
            offset = move.end()
        runs.append(Run(text[first.start() : offset], tuple(spans), tuple(turns)))
    return runs


def rolled_plays(text: str) -> list[Run]:
    """Each `31: 8/5 6/5`."""
    return [Run(match[0], (match.span(),)) for match in _ROLLED_PLAY.finditer(text)]


def mentions_a_move(text: str) -> bool:
    return bool(_MENTIONED_MOVE.search(text))


def looks_like_moves(text: str) -> bool:
    return bool(opening_turn(text) and numbered_runs(text)) or starts_with_move(text) or bool(_LIKE_A_ROLL.match(text))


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
