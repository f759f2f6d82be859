"""An SGF node's values, and the letters that stand for points."""

from __future__ import annotations

import re

from sitegen.games.backgammon.notation import Leg
from sitegen.games.backgammon.rules.plays import BAR, OFF

Node = dict[str, list[str]]

COLORS = "WB"
CUBE_ACTIONS = {"double": "double", "take": "take", "drop": "pass"}
TAGS = {"EV": "Event", "RO": "Round", "PC": "Site", "DT": "Date", "AN": "Annotator"}


def first_value(node: Node, key: str) -> str:
    return node.get(key, [""])[0]


def point_from(letter: str, side: int) -> int:
    if letter in "yz":
        return BAR if letter == "y" else OFF
    return ord(letter) - 96 if side == 0 else BAR - (ord(letter) - 96)


def letter_of(point: int, side: int) -> str:
    if point in (BAR, OFF):
        return "y" if point == BAR else "z"
    return chr(96 + (point if side == 0 else BAR - point))


def legs_from(letters: str, side: int) -> list[Leg]:
    return [Leg((point_from(origin, side), point_from(to, side))) for origin, to in re.findall("(.)(.)", letters)]
