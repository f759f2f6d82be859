"""The fence keys that describe a starting position: whose roll, the cube, the score."""

from __future__ import annotations

import re

from sitegen.games.backgammon.formats.ids import parse_position
from sitegen.games.backgammon.rules.plays import Dice, roll
from sitegen.games.backgammon.rules.state import MAX_CUBE, State
from sitegen.options import Options
from sitegen.problems import Mistake, quoted

SIDES = ("bottom", "top")


def starting_state(options: Options, start: State | None) -> State:
    if start is None:
        start = options.parsed("position", parse_position) if options.text("position") else State()
    return with_options(start, options)


def with_options(state: State, options: Options) -> State:
    if options.text("turn"):
        state = state._replace(turn=SIDES.index(options.choice("turn", SIDES)))
    if options.text("roll"):
        state = state._replace(dice=options.parsed("roll", _parse_roll), offers=0)
    if options.text("cube") and options.text("cube").lower() != "none":
        cube, owner = options.parsed("cube", _parse_cube)
        state = state._replace(cube=cube, owner=owner)
    if options.text("length"):
        money = options.text("length").lower() == "money"
        state = state._replace(length=0 if money else options.number("length", 0, range(1000)))
    if options.text("score"):
        state = state._replace(score=options.parsed("score", _parse_score))
        if state.length and max(state.score) >= state.length:
            raise options.error(
                "score", f"a match to {state.length} is over at this score", "give the points won so far"
            )
    if options.text("crawford"):
        state = state._replace(crawford=options.flag("crawford"))
    if options.text("jacoby"):
        state = state._replace(jacoby=options.flag("jacoby"))
    return state


def _parse_roll(text: str) -> Dice:
    if not (match := re.fullmatch(r"([1-6])[-–, ]*([1-6])", text)):
        raise Mistake(f"{quoted(text)} is not a roll", "write two dice from 1 to 6, such as 62")
    return roll(match[1], match[2])


def _parse_cube(text: str) -> tuple[int, int | None]:
    match = re.fullmatch(r"(\d{1,5})[ ,]*(bottom|top|cent(?:re|er)e?d?)?", text.lower())
    if not match or int(match[1]).bit_count() != 1 or int(match[1]) > MAX_CUBE:
        raise Mistake(f"cannot read the cube {quoted(text)}", "write its value and its owner: 2 bottom, 4 top, or 1")
    if match[1] != "1" and not match[2]:
        raise Mistake(f"who owns the {match[1]} cube?", f"write {match[1]} bottom or {match[1]} top")
    return int(match[1]), SIDES.index(match[2]) if match[2] in SIDES else None


def _parse_score(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"(\d{1,4})\s*[-–:, ]\s*(\d{1,4})", text)):
        raise Mistake(f"cannot read the score {quoted(text)}", "write the points won, the bottom player's first: 3-2")
    return int(match[1]), int(match[2])
