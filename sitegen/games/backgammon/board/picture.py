"""Lays out a backgammon position as a Scene, with side 0 at the bottom."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise, permutations
from typing import NamedTuple

from sitegen.drawing.arrows import THICKNESS, Trip, spines
from sitegen.drawing.palettes import Palette
from sitegen.drawing.scene import Box, Placed, Scene
from sitegen.drawing.shapes import arrow_along
from sitegen.games.backgammon.board import artwork as art
from sitegen.games.backgammon.board.artwork import BAR_WIDTH, BAR_X, BOTTOM, CHECKER, HALVES, HEIGHT, MARGIN, TOP, TRAY
from sitegen.games.backgammon.notation import Leg, parse_point
from sitegen.games.backgammon.rules.plays import BAR, CHECKERS, OFF, Checkers, Dice, pips
from sitegen.games.backgammon.rules.state import State
from sitegen.games.record import Mark
from sitegen.problems import Mistake, quoted

_TALLEST = 5
_TALLEST_ON_BAR = 3
_OFF_SPACING = 22  # between the heads of arrows in the tray
_MOST_IN_A_PLAY = 4
_MIDDLE = HEIGHT // 2
_ZONES = {"home": (1, 6), "outer": (7, 12), "opponent-outer": (13, 18), "opponent-home": (19, 24)}


class Layout(NamedTuple):
    palette: Palette
    home_left: bool = False
    dark_side: int = 1
    shows_cube: bool = True

    def column(self, point: int) -> int:
        """The same for both players, whose 1 points face each other."""
        column = 12 - point if point <= 12 else point - 13
        return 11 - column if self.home_left else column

    @property
    def home_tray(self) -> int:
        """The left edge of the tray that checkers are borne off to."""
        left, right = art.TRAYS
        return left if self.home_left else right

    @property
    def cube_tray(self) -> int:
        left, right = art.TRAYS
        return right if self.home_left else left

    def corner(self, side: int, point: int, index: int) -> tuple[int, int]:
        """Where the checker at `index` in a stack is drawn."""
        if point == BAR:  # in the half where it will enter
            index = min(index, _TALLEST_ON_BAR - 1)
            return BAR_X + 1, _MIDDLE + 16 + index * CHECKER if side else _MIDDLE - 16 - (index + 1) * CHECKER
        if point == OFF:  # clear of the stack in the tray, and of its count
            rise = min(index, CHECKERS) * art.SLAB + (24 if index else 0)
            return self.home_tray - 1, TOP + rise if side else BOTTOM - rise - CHECKER
        rise = min(index, _TALLEST - 1) * CHECKER
        return art.column_x(self.column(point)), BOTTOM - CHECKER - rise if (point <= 12) != side else TOP + rise

    def box(self, side: int, point: int) -> Box:
        if point == BAR:
            return Box(BAR_X, TOP, BAR_WIDTH, BOTTOM - TOP)
        if point == OFF:
            return Box(self.home_tray, TOP, TRAY, BOTTOM - TOP)
        x, y = self.corner(side, point, 0)
        return Box(x, TOP if y == TOP else BOTTOM - 152, CHECKER, 152)


class _Hop(NamedTuple):
    origin: int
    to: int
    moves_on: bool  # the checker has just landed on `origin`
    color: str


def draw(
    layout: Layout, state: State, mover: int, dice: Dice | None, legs: Iterable[Leg], marks: Iterable[Mark]
) -> Scene:
    """`mover` is the side that the numbers, dice, legs and marks belong to. Raises Mistake for a bad mark."""
    palette, marks = layout.palette, list(marks)
    placed = [*_numbers(layout, mover)]
    placed += [box for mark in marks if not mark.to for box in _highlight(layout, mover, mark)]
    for side, checkers in enumerate(state.sides):
        placed += _checkers(layout, side, checkers)
        if state.length or any(state.score):
            placed.append(_score(layout, side, state.score[side], state.length))
    if layout.shows_cube:
        placed.append(_cube(layout, state))
    drawn = [(Leg((parse_point(m.place), parse_point(m.to))), palette.mark(m.color, "arrow")) for m in marks if m.to]
    placed += _arrows(layout, state, mover, [(leg, palette.arrow) for leg in legs], drawn)
    if dice:  # on the roller's right, and over any arrow
        sprite = art.dice(palette, mover == layout.dark_side, dice)
        placed.append(Placed(sprite, HALVES[1 - mover] + (art.HALF - sprite.width) // 2, _MIDDLE - art.DIE // 2))
    return Scene(art.background(palette, layout.home_left), tuple(placed))


@lru_cache(maxsize=64)
def _numbers(layout: Layout, mover: int) -> tuple[Placed, ...]:
    near, far = (tuple(sorted(points, key=layout.column)) for points in (range(1, 13), range(13, BAR)))
    rows = zip((far, near) if mover == 0 else (near, far), (0, HEIGHT - MARGIN), strict=True)
    return tuple(Placed(art.point_numbers(layout.palette, numbers), HALVES[0], y) for numbers, y in rows)


@lru_cache(maxsize=8192)
def _stack(layout: Layout, side: int, point: int, number: int) -> tuple[Placed, ...]:
    palette, dark = layout.palette, side == layout.dark_side
    if point == OFF:
        x, slabs = layout.home_tray, art.borne_off(palette, dark, min(number, CHECKERS))
        total = art.label(str(number), palette.ink if palette.is_line_art else palette.field)
        if side == 0:
            return Placed(slabs, x, BOTTOM - slabs.height), Placed(total, x, BOTTOM - slabs.height - MARGIN)
        return Placed(slabs, x, TOP), Placed(total, x, TOP + slabs.height)
    shown = min(number, _tallest(point))
    placed = [Placed(art.checker(palette, dark, point == BAR), *layout.corner(side, point, i)) for i in range(shown)]
    if number > shown:
        placed.append(Placed(art.count(palette, dark, number), *layout.corner(side, point, shown - 1)))
    return tuple(placed)


@lru_cache(maxsize=2048)
def _pip_count(layout: Layout, side: int, total: int) -> tuple[Placed, ...]:
    """At the home end of a player's edge."""
    if not total:
        return ()
    palette, x, y = layout.palette, 0 if layout.home_left else 440, 0 if side else HEIGHT - MARGIN
    badge, figures = art.pip_badge(palette, side == layout.dark_side), art.label(str(total), palette.ink, 26, 16)
    return Placed(badge, x + 2, y), Placed(figures, x + 14, y)


@lru_cache(maxsize=256)
def _score(layout: Layout, side: int, points: int, length: int) -> Placed:
    """At the other end from the pip count."""
    score = f"{points}/{length}" if length else str(points)
    figures = art.label(score, layout.palette.ink, 40, 16 if len(score) < 5 else 72 // len(score))
    return Placed(figures, 440 if layout.home_left else 0, 0 if side else HEIGHT - MARGIN)


@lru_cache(maxsize=256)
def _checkers(layout: Layout, side: int, checkers: Checkers) -> tuple[Placed, ...]:
    """A play changes one side, and a board is drawn again to ask for the play."""
    placed: list[Placed] = []
    for point, number in enumerate(checkers):
        if number:
            placed += _stack(layout, side, point, number)
    return (*placed, *_pip_count(layout, side, pips(checkers)))


def _cube(layout: Layout, state: State) -> Placed:
    middle = _MIDDLE - TRAY // 2
    if state.offers:
        sprite = art.cube(layout.palette, str(2 * state.cube), True)
        return Placed(sprite, HALVES[1 - state.actor] + (art.HALF - TRAY) // 2, middle)
    text = "64" if state.cube == 1 else str(state.cube)
    if state.crawford:
        text = "Cr"
    y = {None: middle, 0: BOTTOM - TRAY, 1: TOP}[state.owner]
    return Placed(art.cube(layout.palette, text, False), layout.cube_tray, y)


def _arrows(layout: Layout, state: State, side: int, *plays: list[tuple[Leg, str]]) -> Iterator[Placed]:
    """Each play starts from `state`, and gives each leg with its colour."""
    colored = [trip for legs in plays if legs for trip in _trips(layout, state, side, legs)]
    for spine, (_, color) in zip(spines(tuple(trip for trip, _ in colored), TOP, BOTTOM), colored, strict=True):
        yield arrow_along(spine, color, THICKNESS, "y", layout.palette.white)


def _trips(layout: Layout, state: State, side: int, legs: list[tuple[Leg, str]]) -> Iterator[tuple[Trip, str]]:
    """From the top of each stack as drawn to the top of another. A checker that moves on starts where it lands."""
    counts = state.sides[side]
    numbered = {
        _centre(layout, side, point, number)
        for point, number in enumerate(counts)
        if number > _TALLEST_ON_BAR and point != OFF and number > _tallest(point)
    }
    unmoved = list(counts)
    landed: dict[int, list[complex]] = {}

    def leave(point: int, moves_on: bool) -> complex:
        if landed.get(point) and (moves_on or not unmoved[point]):
            return landed[point].pop()
        unmoved[point] = max(unmoved[point] - 1, 0)
        # A tall stack shows only its first checkers, so the arrows leave from those.
        hidden = max(counts[point] - _tallest(point), 0)
        return _centre(layout, side, point, max(unmoved[point] - hidden, 0))

    hops = [
        _Hop(origin, to, index > 0, color)
        for leg, color in legs
        for index, (origin, to) in enumerate(pairwise(leg.points))
    ]
    for to in sorted({hop.to for hop in hops}, reverse=True):
        arriving = sorted(hop for hop in hops if hop.to == to)
        starts = [leave(hop.origin, hop.moves_on) for hop in arriving]
        landed[to] = _landings(layout, side, to, counts[to], len(arriving))
        for start, end, hop in zip(starts, _uncrossed(starts, landed[to]), arriving, strict=True):
            # The gaps leave a tall stack's count in sight.
            yield Trip(start, end, 8 if start in numbered else 4, 7 if end in numbered else 0), hop.color


def _tallest(point: int) -> int:
    return _TALLEST_ON_BAR if point == BAR else _TALLEST


@lru_cache(maxsize=2048)
def _centre(layout: Layout, side: int, point: int, index: int) -> complex:
    x, y = layout.corner(side, point, index)
    return complex(x + CHECKER // 2, y + CHECKER // 2)


def _landings(layout: Layout, side: int, point: int, present: int, arriving: int) -> list[complex]:
    if point == OFF:
        step = _OFF_SPACING * (1j if side else -1j)
        return [_centre(layout, side, OFF, present) + min(index, _TALLEST) * step for index in range(arriving)]
    lowest = max(min(present, _tallest(point) - arriving), 0)
    return [_centre(layout, side, point, lowest + index) for index in range(arriving)]


def _uncrossed(starts: list[complex], ends: list[complex]) -> Iterable[complex]:
    """The order of `ends` that is shortest in all, since two lines that cross are longer than two that do not."""
    if not 1 < len(ends) <= _MOST_IN_A_PLAY:
        return ends
    return min(permutations(ends), key=lambda order: sum(abs(b - a) for a, b in zip(starts, order, strict=True)))


def _highlight(layout: Layout, side: int, mark: Mark) -> Iterator[Placed]:
    name = re.sub(r"-?board$", "", mark.place).replace("opponents", "opponent")
    if not re.fullmatch(r"\d\d?(-\d\d?)?|bar|off", name) and name not in _ZONES:
        hint = f"write a point, a run such as 7-12, bar, off, or one of {', '.join(_ZONES)}"
        raise Mistake(f"the board has no place called {quoted(mark.place)}", hint)
    ends = _ZONES.get(name) or [parse_point(end) for end in name.split("-")]
    quarters: dict[int, list[Box]] = {}
    for point in range(min(ends), max(ends) + 1):
        quarters.setdefault((point - 1) // 6, []).append(layout.box(side, point))
    for boxes in quarters.values():
        first = min(boxes)
        sprite = art.highlight(layout.palette.mark(mark.color, "yellow"), first.width * len(boxes), first.height)
        yield Placed(sprite, first.x, first.y)
