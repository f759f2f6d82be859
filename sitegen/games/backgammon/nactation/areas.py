"""The areal families: each play's letter, from the parts of the board in which its steps land."""

from __future__ import annotations

from collections.abc import Sequence

from sitegen.games.backgammon.rules.plays import Dice, Step

FAR, DOWN, JUMP, INSIDE = range(4)

Family = tuple[str, str]  # a letter, and "" or "_" or "."

_ONE_AREA = {DOWN: "D", JUMP: "J", INSIDE: "I"}
_TWO_AREAS = {
    (FAR, DOWN): "B", (FAR, JUMP): "C", (FAR, INSIDE): "E",
    (DOWN, JUMP): "O", (DOWN, INSIDE): "N", (JUMP, INSIDE): "A",
}  # fmt: skip
_THREE_AREAS = {FAR: "F", DOWN: "G", JUMP: "M", INSIDE: "Y"}  # by the area that has two of the four steps
_FORM_BY_MISSING_AREA = (".", "", "_")  # the first, second or third of the other areas
_OLD_THREE_AREAS = {(1, 1, 0, 2): "M", (2, 1, 1, 0): "Y", (1, 2, 1, 0): "G"}


def area(step: Step) -> int:
    if step.to >= 13:
        return FAR
    if step.to >= 7:
        return DOWN
    return JUMP if step.origin >= 7 else INSIDE


def areal_family(steps: Sequence[Step], dice: Dice, old: bool) -> Family | None:
    """`steps` may be fewer than the roll has, and then only the areas present count."""
    code = [0, 0, 0, 0]
    for step in steps:
        code[area(step)] += 1
    present = [where for where, count in enumerate(code) if count]
    doublet = dice[0] == dice[1]
    whole = len(steps) == (4 if doublet else 2)
    if present == [FAR]:
        return ("R" if any(step.to < 18 for step in steps) else "U"), ""
    if len(present) == 1:
        return _ONE_AREA[present[0]], ""
    if len(present) == 2:
        letter = _TWO_AREAS[present[0], present[1]]
        if not whole or (doublet and code[present[0]] == 2):
            return letter, ""
        if not doublet:
            return (_split(steps, dice) if letter == "B" else letter), ""
        if letter == "B":
            return ("S" if code[FAR] == 3 else "Z"), ""
        return letter, ("_" if old or code[present[0]] == 3 else ".")
    if not whole:
        return None
    if len(present) == 4:
        return "Q", ""
    doubled = code.index(2)
    if not code[FAR]:
        return _ONE_AREA[doubled], "_"
    if old:
        old_letter = _OLD_THREE_AREAS.get((code[0], code[1], code[2], code[3]))
        return (old_letter, "") if old_letter else None
    missing = [count for count in code if count != 2].index(0)
    return _THREE_AREAS[doubled], _FORM_BY_MISSING_AREA[missing]


def is_mixed_run(steps: Sequence[Step]) -> bool:
    """Two Far steps, a Jump and an Inside, which BGonline post 162545 calls R."""
    return sorted(map(area, steps)) == [FAR, FAR, JUMP, INSIDE]


def _split(steps: Sequence[Step], dice: Dice) -> str:
    far, down = sorted(steps, key=area)
    if down.origin < 13:
        return "B"
    return "S" if far.die == dice[0] else "Z"
