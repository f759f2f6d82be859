"""An SGF node's values, and the letters that stand for points."""

from __future__ import annotations

import re

from sitegen.games.backgammon.notation import Leg
from sitegen.games.backgammon.rules.plays import BAR, OFF

Node = dict[str, list[str]]


def first_value(node: Node, key: str) -> str:
    return node.get(key, [""])[0]


def point_from(letter: str, side: int) -> int:
    if letter in "yz":
        return BAR if letter == "y" else OFF
    return ord(letter) - 96 if side == 0 else BAR - (ord(letter) - 96)


def legs_from(letters: str, side: int) -> list[Leg]:
    return [Leg((point_from(origin, side), point_from(to, side))) for origin, to in re.findall("(.)(.)", letters)]
