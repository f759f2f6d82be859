"""Positions as text: XGID, GNU Backgammon's two IDs, and checker lists that a person can type."""

from __future__ import annotations

import base64
import re

from sitegen.games.backgammon.notation import parse_point
from sitegen.games.backgammon.rules.plays import BAR, NACKGAMMON, OFF, Checkers, checkers, format_dice, roll
from sitegen.games.backgammon.rules.state import State, check_checkers, check_shared_points
from sitegen.problems import Mistake, quoted, suggest

XGID = r"(?i:XGID)\s?=\s?\S+|[-a-pA-P]{26}(?::-?\w+){8,9}"
_BASE64 = "[A-Za-z0-9+/]"
GNU_ID = rf"{_BASE64}{{14}}:{_BASE64}{{12}}(?!{_BASE64})"

_LABELLED_GNU_ID = re.compile(
    rf"(?:(?i:gnubgid|gnu ?id|position[ -]?id)\s*[:=]?\s*)?({_BASE64}{{14}})"
    rf"(?:(?::|\s+(?i:match[ -]?id)\s*:?|\s)\s*({_BASE64}{{12}}))?"
)
_XGID_FIELDS = re.compile(
    r"([-a-zA-Z]{26}):(\d\d?):(-1|0|1):(-1|1):(00|[1-6]{2}|[DBR]):(\d{1,4}):(\d{1,4}):([0-3]):(\d{1,4})(?::(\d\d?))?"
)
_WAITING = ("00", "D", "B", "R")
_NO_CHECKERS = (0,) * (BAR + 1)
_NAMED = {
    "start": State(),
    "nackgammon": State((NACKGAMMON, NACKGAMMON)),
    "empty": State((_NO_CHECKERS, _NO_CHECKERS)),
}


def parse_position(text: str) -> State:
    """Any of the forms that the `position` key takes. Raises Mistake."""
    text = text.strip()
    if text.lower() in _NAMED:
        return _NAMED[text.lower()]
    if re.match(r"(?i:xgid)|\S{20,30}(:\S+){3}", text):
        return parse_xgid(text)
    if match := _LABELLED_GNU_ID.fullmatch(text):
        return parse_gnu_id(match[1], match[2])
    if re.search(r"[;|/]", text):
        return _parse_lists(text)
    hint = "write an XGID, a GNU ID, or each side's checkers: 24:2 13:5 8:3 6:5 / 24:2 13:5 8:3 6:5"
    raise Mistake(f"cannot read the position {quoted(text)}", suggest(text, _NAMED) if text.isalpha() else hint)


def _parse_lists(text: str) -> State:
    halves = re.split(r"[;|/]", text)
    if len(halves) != 2:
        raise Mistake("a position has two lists of checkers", "put one / between the bottom player's and the top's")
    sides = []
    for half in halves:
        counts: dict[int, int] = {}
        for entry in half.replace(",", " ").split():
            if not (match := re.fullmatch(r"(\w+?)(?:[:x×(](\d\d?)\)?)?", entry)):
                raise Mistake(f"cannot read {quoted(entry)}", "write a point and how many checkers: 13:5, or bar:1")
            point = parse_point(match[1])
            if point in counts:
                raise Mistake(f"point {match[1]} is listed twice for one player", "give each point once, as 13:5")
            counts[point] = int(match[2] or 1)
        side = checkers(counts)
        sides.append((counts.get(OFF, side[OFF]), *side[1:]))
    check_shared_points((sides[0], sides[1]))
    return State((sides[0], sides[1]))


def parse_xgid_board(board: str) -> tuple[Checkers, Checkers]:
    if board[0].isupper() or board[BAR].islower():
        raise Mistake("the XGID has a checker on the wrong player's bar", "copy the XGID again, keeping its capitals")
    bottom = {point: ord(char) - 64 for point, char in enumerate(board) if char.isupper()}
    top = {BAR - point: ord(char) - 96 for point, char in enumerate(board) if char.islower()}
    return checkers(bottom), checkers(top)


def parse_xgid(text: str) -> State:
    # Word processors turn -- into an en dash and --- into an em dash.
    fields = re.sub(r"^(?i:xgid)\s*[=:]?\s*", "", text).replace("—", "---").replace("–", "--")
    if not (match := _XGID_FIELDS.fullmatch(fields)):
        size = len(fields.partition(":")[0])
        cause = f"its board has {size} characters, not 26" if size != 26 else "the fields after its board are not right"
        raise Mistake(f"cannot read this XGID: {cause}", f"copy it again, whole. It looks like {format_xgid(State())}")
    board, cube, owner, turn, dice, bottom, top, rules, length, limit = match.groups()
    if int(cube) > 15:
        raise Mistake("the XGID's cube is too high", "the field holds a power of two: 1 means 2, and 6 means 64")
    money = not int(length)
    return State(
        parse_xgid_board(board),
        turn=int(turn == "-1"),
        dice=None if dice in _WAITING else roll(dice[0], dice[1]),
        cube=1 << int(cube),
        owner={"1": 0, "-1": 1}.get(owner),
        offers=_WAITING.index(dice) if dice in _WAITING else 0,
        score=(int(bottom), int(top)),
        length=int(length),
        crawford=not money and rules == "1",
        jacoby=money and rules in "13",
        beavers=money and rules in "23",
        cube_limit=int(limit or 10),
    )


def _xgid_letter(point: int, bottom: int, top: int) -> str:
    """Capitals count the bottom player's checkers and small letters the top player's. Those borne off have none."""
    if point and bottom:
        return chr(64 + min(bottom, 26))
    if point < BAR and top:
        return chr(96 + min(top, 26))
    return "-"


def format_xgid(state: State) -> str:
    bottom, top = state.sides
    board = "".join(
        [
            _xgid_letter(point, mine, theirs)
            for point, (mine, theirs) in enumerate(zip(bottom, reversed(top), strict=True))
        ]
    )
    owner = 0 if state.owner is None else 1 - 2 * state.owner
    dice = format_dice(state.dice) if state.dice else _WAITING[state.offers]
    rules = int(state.crawford) if state.length else int(state.jacoby) | int(state.beavers) << 1
    fields = (state.cube.bit_length() - 1, owner, 1 - 2 * state.turn, dice, *state.score, rules, state.length)
    return f"XGID={board}:{':'.join(map(str, fields))}:{state.cube_limit}"


# The Match ID's fields and their widths in bits. GNU's player 1 is our side 0.
_MATCH_FIELDS = {
    "cube": 4, "owner": 2, "turn": 1, "crawford": 1, "phase": 3, "actor": 1, "doubled": 1, "resigned": 2,
    "high": 3, "low": 3, "length": 15, "top_score": 15, "bottom_score": 15, "no_jacoby": 1,
}  # fmt: skip


def _bits(text: str) -> int:
    return int.from_bytes(base64.b64decode(text + "=="), "little")


def _base64(bits: int, size: int) -> str:
    return base64.b64encode(bits.to_bytes(size, "little")).decode().rstrip("=")


def parse_gnu_id(position_id: str, match_id: str | None) -> State:
    """Without a Match ID, the player on roll sits at the bottom."""
    runs = [len(run) for run in f"{_bits(position_id):080b}"[::-1].split("0")]
    if len(runs) < 50 or any(runs[50:]):
        raise Mistake("this is not a valid Position ID", "copy it again, keeping its capitals")
    waiting, on_roll = (checkers(dict(enumerate(runs[first : first + BAR], 1))) for first in (0, BAR))
    check_checkers((on_roll, waiting))
    if not match_id:
        return State((on_roll, waiting))
    bits, field = _bits(match_id), {}
    for name, width in _MATCH_FIELDS.items():
        bits, field[name] = divmod(bits, 1 << width)
    if field["high"] > 6 or field["low"] > 6 or bool(field["high"]) != bool(field["low"]) or field["owner"] == 2:
        raise Mistake("this is not a valid Match ID", "copy it again, keeping its capitals")
    turn = 1 - field["turn"]
    return State(
        (waiting, on_roll) if turn else (on_roll, waiting),
        turn=turn,
        dice=roll(field["high"], field["low"]) if field["high"] and not field["doubled"] else None,
        cube=1 << field["cube"],
        owner=None if field["owner"] == 3 else 1 - field["owner"],
        offers=field["doubled"],
        score=(field["bottom_score"], field["top_score"]),
        length=field["length"],
        crawford=bool(field["crawford"] and field["length"]),
        jacoby=not field["no_jacoby"] and not field["length"],
    )


def format_gnu_id(state: State) -> str:
    """Empty for a position with too many checkers to fit."""
    runs = "".join(["1" * count + "0" for side in reversed(state.board) for count in side[1:]])
    if len(runs) > 80:
        return ""
    values = (
        *(state.cube.bit_length() - 1, 3 if state.owner is None else 1 - state.owner, 1 - state.turn, state.crawford),
        *(1, 1 - state.actor, bool(state.offers), 0, *(state.dice or (0, 0))),
        *(state.length, state.score[1], state.score[0], not state.jacoby),
    )
    bits = 0
    for value, width in zip(reversed(values), reversed(_MATCH_FIELDS.values()), strict=True):
        bits = bits << width | min(value, (1 << width) - 1)
    return f"{_base64(int(runs[::-1], 2), 10)}:{_base64(bits, 9)}"
