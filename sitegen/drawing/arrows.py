"""Routes for arrows that share a board, so that none hides another. Points are complex numbers: x + yj."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, product
from typing import NamedTuple

from sitegen.drawing.shapes import HEAD_LENGTH

THICKNESS = 5
# The circle round a head has its centre this far behind the tip, and this radius.
_HEAD_RADIUS = 8.4
_SHAFT_GAP = THICKNESS + 1.5
# Two shafts may cross, but not run together for longer than this, nor for a third of their length.
_LONGEST_SHARED = 30
_SAMPLE_STEP = 5
# Routing costs the square of the count. A play has at most four arrows, and an author's own are seldom many.
_MOST_ROUTED = 8

_SHIFTS = (0, 10, -10)
_BOWS = (0, 14, -14, 28, -28, 42, -42)
# Sideways at the tail and at the tip, the bow, and how early it stops. The plainest come first.
_DETOURS = sorted(
    product(_SHIFTS, _SHIFTS, _BOWS, (0, 8)),
    key=lambda d: abs(d[0]) + abs(d[1]) + abs(d[0] - d[1]) / 2 + 2 * abs(d[2]) + 1.5 * d[3],
)


class Trip(NamedTuple):
    """From one centre to another. The arrow starts `start_gap` after the first, and stops `end_gap` short."""

    start: complex
    end: complex
    start_gap: int
    end_gap: int


_Stretch = tuple[complex, complex]  # its start, and the way from there to its end


class _Route(NamedTuple):
    spine: tuple[complex, ...]  # from the tail to the neck, and then the tip
    head: complex
    stretches: tuple[_Stretch, ...]  # between the points of the spine


@lru_cache(maxsize=4096)
def spines(trips: tuple[Trip, ...], top: int, bottom: int) -> list[tuple[complex, ...]]:
    """The middle line of each trip's arrow.

    One that would hide another is moved aside or bowed, but stays between `top` and `bottom`.
    """
    routes: list[_Route] = []
    crowded = []
    for trip in trips[:_MOST_ROUTED]:
        clashes, route = _clearest(_routes(trip, top, bottom), routes)
        routes.append(route)
        crowded.append(clashes)
    if any(crowded):  # the early arrows make room
        for index in [*range(len(routes))] * 2:
            others = routes[:index] + routes[index + 1 :]
            _, routes[index] = _clearest(_routes(trips[index], top, bottom), others)
    routes += [next(_routes(trip, top, bottom)) for trip in trips[_MOST_ROUTED:]]
    return [route.spine for route in routes]


def _clearest(choices: Iterator[_Route], others: Sequence[_Route]) -> tuple[float, _Route]:
    """The first with the fewest clashes."""
    fewest, clearest = math.inf, None
    for route in choices:
        clashes = 0.0
        for other in others:
            clashes += _hidden(route, other) + _hidden(other, route)
            if clashes >= fewest:
                break
        else:
            fewest, clearest = clashes, route
            if not clashes:
                break
    assert clearest
    return fewest, clearest


def _routes(trip: Trip, top: int, bottom: int) -> Iterator[_Route]:
    length = abs(trip.end - trip.start)
    ahead = (trip.end - trip.start) / length if length else 1 + 0j
    aside = ahead * 1j
    for start_shift, end_shift, bow, early in _DETOURS:
        if abs(bow) > length / 4 or (early and length < 50):
            continue
        tail = trip.start + trip.start_gap * ahead + start_shift * aside
        tip = trip.end - max(trip.end_gap, early) * ahead + end_shift * aside
        control = (tail + tip) / 2 + 2 * bow * aside
        heading = (tip - control) / abs(tip - control) if tip != control else ahead
        neck = tip - heading * THICKNESS * HEAD_LENGTH
        shaft = _curve(tail, control, neck) if bow else (tail, neck)
        if all(top <= point.imag <= bottom for point in shaft):
            spine = (*shaft, tip)
            stretches = tuple([(start, end - start) for start, end in pairwise(spine)])
            yield _Route(spine, tip - heading * _HEAD_RADIUS, stretches)


def _curve(start: complex, control: complex, end: complex) -> tuple[complex, ...]:
    shares = (step / 10 for step in range(11))
    return tuple((1 - t) ** 2 * start + 2 * t * (1 - t) * control + t**2 * end for t in shares)


def _hidden(route: _Route, other: _Route) -> float:
    """By how many pixels `other` intrudes on the head, the tail and the shaft of `route`."""
    head = max(_HEAD_RADIUS + THICKNESS / 2 - _distance(route.head, other.stretches), 0)
    heads = max(2 * _HEAD_RADIUS - abs(route.head - other.head), 0)
    tail = max(_SHAFT_GAP - _distance(route.spine[0], other.stretches[:-1]), 0)
    if head or heads or tail:  # bad enough to spare the measuring of the shaft
        return _LONGEST_SHARED + head + heads + tail
    length = shared = 0.0
    for start, span in route.stretches[:-1]:
        stretch, along = abs(span), 0.0
        length += stretch
        while along < stretch:
            room = _distance(start + span * along / stretch, other.stretches) - _SHAFT_GAP
            if room < 0:
                shared += min(_SAMPLE_STEP, stretch - along)
            along += max(room, _SAMPLE_STEP)
    return max(shared - min(_LONGEST_SHARED, length / 3), 0)


def _distance(point: complex, line: Sequence[_Stretch]) -> float:
    """Routing spends its time here, and `min` and `max` would treble that."""
    nearest = math.inf
    for start, span in line:
        share = ((point - start) / span).real if span else 0
        if share <= 0:
            distance = abs(start - point)
        elif share >= 1:
            distance = abs(start + span - point)
        else:
            distance = abs(start + share * span - point)
        if distance < nearest:
            nearest = distance
    return nearest
