"""Standard notation, such as `bar/22 13/7*(2)`: reading it, finding the legal play it means, and writing it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

from sitegen.games.annotation import Places
from sitegen.games.backgammon.rules.part_plays import PartPlay, part_plays
from sitegen.games.backgammon.rules.plays import (
    BAR,
    OFF,
    Board,
    Checkers,
    Dice,
    Play,
    format_dice,
    journeys,
    legal_plays,
    moved,
)
from sitegen.problems import Mistake, listed, quoted

_POINT = r"(?:(?i:bar|off)|[bBoO]|\d{1,2})"
_COUNT = r"(?: ?\(\d\)\*?)?"
LEG = rf"{_POINT}\*?(?: ?/ ?{_POINT}(?!\d)\*?)+{_COUNT}"
PLAY = rf"{LEG}(?:[ \t\xa0,]*{LEG})*"
# Older books and newspapers write 24-18, 13-11.
_BOARD_POINT = r"(?:(?i:bar|off)|(?:2[0-5]|1?\d)(?!\d))"
_HYPHENED_LEG = rf"{_BOARD_POINT}\*?(?:[-–]{_BOARD_POINT}\*?){{1,4}}{_COUNT}"
HYPHENED_PLAY = rf"{_HYPHENED_LEG}(?:[ \t\xa0,]+{_HYPHENED_LEG}){{0,7}}"
NO_PLAY = r"(?i:cannot move|can[’']t move|no (?:legal )?(?:move|play)|\(none\)|fans?\b|dances?\b)"
POINTS = Places(r"bar|off|2[0-4]|1[0-9]|[1-9]", joiner="/", example="[%csl G5] or [%cal R13/7]")
_POINT_NAMES = {BAR: "bar", OFF: "off"}


class Leg(NamedTuple):
    """One checker's trip: where it starts and each point it is said to land on."""

    points: tuple[int, ...]
    hits: frozenset[int] = frozenset()


def parse_play(text: str) -> tuple[Leg, ...]:
    """Raises Mistake for anything but a list of legs, or a way of saying that nothing can move."""
    text = text.strip()
    if not text or re.fullmatch(NO_PLAY, text):
        return ()
    slashed = text.replace("-", "/").replace("–", "/")
    if not re.fullmatch(PLAY, slashed):
        raise Mistake(f"cannot read the play {quoted(text)}", "a play looks like 24/18 13/11, bar/23 or 8/5*(2)")
    legs: list[Leg] = []
    for written in re.findall(LEG, slashed):
        path, _, count = written.partition("(")
        stops = path.split("/")
        points = tuple(parse_point(stop.strip(" *")) for stop in stops)
        starred = {point for point, stop in zip(points, stops, strict=True) if "*" in stop}
        if points != (OFF, OFF):  # some servers pad an unused die with 0/0
            hits = frozenset(starred | ({points[-1]} if "*" in count else set()))
            legs += [Leg(points, hits)] * int(count[:1] or 1)
    return tuple(legs)


def parse_point(text: str) -> int:
    named = {"bar": BAR, "b": BAR, "off": OFF, "o": OFF}
    if text.lower() in named:
        return named[text.lower()]
    if not (text.isdecimal() and len(text) <= 2 and int(text) <= BAR):
        raise Mistake(f"there is no point {quoted(text)}", "points run from 1 to 24, with bar and off")
    return int(text)


def format_point(point: int) -> str:
    return _POINT_NAMES.get(point) or str(point)


def _format_stop(point: int, hit: bool) -> str:
    return f"{format_point(point)}*" if hit else format_point(point)


def legs_of(play: Play) -> tuple[Leg, ...]:
    """A leg for each checker moved, naming a stop on the way only where it hits."""
    legs = []
    for journey in journeys(play.steps):
        stops = [step.to for step in journey[:-1] if step.hit]
        hits = frozenset(step.to for step in journey if step.hit)
        legs.append(Leg((journey[0].origin, *stops, journey[-1].to), hits))
    return tuple(sorted(legs, key=lambda leg: (-leg.points[0], -leg.points[-1], leg.points)))


def format_legs(legs: Iterable[Leg]) -> str:
    return _format_legs(tuple(legs))


@lru_cache(maxsize=4096)
def _format_legs(legs: tuple[Leg, ...]) -> str:
    parts = []
    for points, group in groupby(legs, key=lambda leg: leg.points):
        alike = list(group)
        hits = frozenset[int]().union(*(leg.hits for leg in alike))
        stops = [format_point(points[0]), *(_format_stop(point, point in hits) for point in points[1:])]
        parts.append("/".join(stops) + (f"({len(alike)})" if len(alike) > 1 else ""))
    return " ".join(parts)


def format_play(play: Play) -> str:
    return format_legs(legs_of(play))


def hits_of(play: Play) -> set[int]:
    return {step.to for step in play.steps if step.hit}


def find_play(board: Board, dice: Dice, legs: Sequence[Leg]) -> Play:
    """The legal play that `legs` describe. Raises Mistake, with the nearest legal play, if there is not just one."""
    plays = legal_plays(board, dice)
    if not plays and not legs:
        return Play((), board)
    # Hits come from the board: many programs mark none.
    landed = {point for leg in legs for point in leg.points[1:] if board.opposing(point) == 1}
    ending = _ending(board, legs)
    fitting = [play for play in plays if play.result.mine == ending and landed <= hits_of(play)]
    if not fitting or not all(_is_passable(board, dice, leg) for leg in legs):
        raise _illegal(board, dice, legs)
    # Some transcribers put the star at the end of a trip that hit on the way.
    stray_stars = len({point for leg in legs for point in leg.hits} - landed)
    exact = [play for play in fitting if len(hits_of(play) - landed) == stray_stars]
    fitting = exact or [play for play in fitting if hits_of(play) == landed] or fitting
    if len(fitting) > 1:
        options = " or ".join(map(format_play, fitting[:4]))
        raise AmbiguousPlay(f"{format_legs(legs)} hits on the way, and does not say where", f"write {options}")
    return fitting[0]


def find_part_play(board: Board, dice: Dice, legs: Sequence[Leg]) -> PartPlay | None:
    """The beginning of a legal play that `legs` describe, if they do."""
    if not all(_is_passable(board, dice, leg) for leg in legs):
        return None
    ending = _ending(board, legs)
    return next((part for part in part_plays(board, dice) if part.play.result.mine == ending), None)


def _ending(board: Board, legs: Sequence[Leg]) -> Checkers:
    mine = list(board.mine)
    for leg in legs:
        mine[leg.points[0]] -= 1
        mine[leg.points[-1]] += 1
    return tuple(mine)


class AmbiguousPlay(Mistake):
    """Legal, but in more than one way."""


def _is_passable(board: Board, dice: Dice, leg: Leg) -> bool:
    high, low = dice
    reach = range(high, 4 * high + 1, high) if high == low else (high, low, high + low)
    return all(
        origin > to and (to == OFF or origin - to in reach) and board.opposing(to) < 2
        for origin, to in pairwise(leg.points)
    )


def _illegal(board: Board, dice: Dice, legs: Sequence[Leg]) -> Mistake:
    plays, rolled = legal_plays(board, dice), format_dice(dice)
    if not legs:
        return Mistake(f"{rolled} can be played here", f"legal plays: {listed(map(format_play, plays))}")
    message = f"{format_legs(legs)} cannot be played with {rolled}"
    if not plays:
        return Mistake(f"{message}: nothing can move", f"write the roll alone: {rolled}")
    mirrored = [_from_other_side(leg) for leg in legs]
    ending = _ending(board, mirrored)
    if any(play.result.mine == ending for play in plays) and all(_is_passable(board, dice, leg) for leg in mirrored):
        hint = f"did you mean {format_legs(mirrored)}? Each player counts the points from their own side"
        return Mistake(f"{message}: these are the opponent's point numbers", hint)
    if cause := _cause(board, legs, plays):
        message += f": {cause}"
    return Mistake(message, f"did you mean {format_play(min(plays, key=lambda play: _distance(legs, play)))}?")


def _from_other_side(leg: Leg) -> Leg:
    """With the points numbered the other way round. A checker still enters from the bar, and leaves by bearing off."""
    origin, *stops = leg.points
    points = [BAR if origin in (BAR, OFF) else BAR - origin]
    points += [OFF if stop in (BAR, OFF) else BAR - stop for stop in stops]
    return Leg(tuple(points), frozenset(BAR - point for point in leg.hits))


def _cause(board: Board, legs: Sequence[Leg], plays: Sequence[Play]) -> str:
    arrivals = {leg.points[-1] for leg in legs}
    if board.mine[BAR] and all(leg.points[0] != BAR for leg in legs):
        return "a checker on the bar must enter first"
    for leg in legs:
        if not board.mine[leg.points[0]] and leg.points[0] not in arrivals:
            return f"there is no checker on {format_point(leg.points[0])}"
    if OFF in arrivals and not any(step.to == OFF for play in plays for step in play.steps) and any(board.mine[7:]):
        return "not every checker is home"
    return ""


def _distance(legs: Sequence[Leg], play: Play) -> tuple[int, int]:
    """How unlike a legal play is to what was written: first by points named, then by how far out they are."""
    theirs = legs_of(play)
    written = Counter((end, leg.points[end]) for leg in legs for end in (0, -1))
    legal = Counter((end, leg.points[end]) for leg in theirs for end in (0, -1))
    unlike = (written - legal) + (legal - written)
    gap = sum(min(abs(leg.points[-1] - other.points[-1]) for other in theirs) for leg in legs)
    return unlike.total(), gap


def as_written(board: Board, legs: Sequence[Leg]) -> tuple[Board, tuple[Leg, ...]]:
    """Move the checkers whatever the dice allow, and return the legs that could be made, with their true hits.

    A leg is left out if it has no checker to move or lands on the opponent's point.
    """
    made: dict[int, Leg] = {}
    # A second pass, for a leg written before the one that brings its checker.
    for index, leg in [*enumerate(legs)] * 2:
        if index in made or not board.mine[leg.points[0]] or board.opposing(leg.points[-1]) > 1:
            continue
        points = tuple(point for point in leg.points if board.opposing(point) < 2)
        made[index] = Leg(points, frozenset(point for point in points[1:] if board.opposing(point) == 1))
        for origin, to in pairwise(points):
            board = moved(board, origin, to)
    return board, tuple(leg for _, leg in sorted(made.items()))
