"""How checkers move. Every point is numbered from its owner's side: 25 is the bar and 0 is off."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from itertools import compress
from operator import mul
from typing import NamedTuple

BAR = 25
OFF = 0
CHECKERS = 15
_REARMOST_FIRST = range(24, OFF, -1)

Checkers = tuple[int, ...]  # how many stand on each of 0 to 25
Dice = tuple[int, int]  # the higher first


class Board(NamedTuple):
    """The checkers as the player on roll sees them."""

    mine: Checkers
    theirs: Checkers

    def opposing(self, point: int) -> int:
        """How many of the opponent's checkers stand on my `point`."""
        return self.theirs[BAR - point] if OFF < point < BAR else 0

    def has_contact(self) -> bool:
        return rearmost(self.mine) + rearmost(self.theirs) > BAR


class Step(NamedTuple):
    """One checker moved by one die."""

    origin: int
    to: int
    die: int
    hit: bool


class Play(NamedTuple):
    steps: tuple[Step, ...]
    result: Board


# A turn has dozens of legal plays, and a NamedTuple's own constructor would be a third of their cost.
_new = tuple.__new__
_step = cache(Step)


def checkers(counts: Mapping[int, int]) -> Checkers:
    """Checkers that are not listed have been borne off."""
    on_board = [counts.get(point, 0) for point in range(1, BAR + 1)]
    return (max(CHECKERS - sum(on_board), 0), *on_board)


START = checkers({24: 2, 13: 5, 8: 3, 6: 5})
NACKGAMMON = checkers({24: 2, 23: 2, 13: 4, 8: 3, 6: 4})
ROLLS = tuple((high, low) for high in range(6, 0, -1) for low in range(high, 0, -1))


def roll(first: int | str, second: int | str) -> Dice:
    return max(int(first), int(second)), min(int(first), int(second))


def format_dice(dice: Dice) -> str:
    return f"{dice[0]}{dice[1]}"


def pips(side: Checkers) -> int:
    return sum(map(mul, side, range(BAR + 1)))


def rearmost(side: Checkers) -> int:
    return next((point for point in range(BAR, OFF, -1) if side[point]), OFF)


def moved(board: Board, origin: int, to: int) -> Board:
    """One checker moved, hitting a blot where it lands. Checks nothing."""
    mine, theirs = list(board[0]), board[1]
    mine[origin] -= 1
    mine[to] += 1
    if OFF < to < BAR and theirs[BAR - to] == 1:
        theirs = (*theirs[: BAR - to], 0, *theirs[BAR - to + 1 : BAR], theirs[BAR] + 1)
    return _new(Board, (tuple(mine), theirs))


def _extended(plays: Iterable[Play], die: int, in_order: bool) -> list[Play]:
    """Each play with one more step. With `in_order`, steps never go back to an earlier checker."""
    longer = []
    for steps, board in plays:
        mine, theirs = board
        highest = steps[-1][0] if in_order and steps else BAR
        origins = [BAR] if mine[BAR] else list(compress(_REARMOST_FIRST, mine[24:OFF:-1]))
        for origin in origins:
            if origin > highest:
                continue
            to = origin - die
            if to > OFF and theirs[BAR - to] < 2:
                step = _step(origin, to, die, theirs[BAR - to] == 1)
            elif to <= OFF and origins[0] <= 6 and (to == OFF or origin == origins[0]):
                step = _step(origin, OFF, die, False)
            else:
                continue
            longer.append(_new(Play, ((*steps, step), moved(board, origin, step.to))))
    return longer


def routes(board: Board, dice: Dice) -> list[Play]:
    """Every legal way to play the roll, those that start with the larger die first."""
    high, low = dice
    unmoved = [Play((), board)]
    if high == low:
        plays = unmoved
        for _ in range(4):
            if not (longer := _extended(plays, high, in_order=True)):
                break
            plays = longer
        return [] if plays is unmoved else plays
    larger, smaller = _extended(unmoved, high, False), _extended(unmoved, low, False)
    # Both dice must be played if they can be, and failing that the larger.
    return _extended(larger, low, False) + _extended(smaller, high, False) or larger or smaller


def next_steps(board: Board, dice: tuple[int, ...]) -> list[Play]:
    """Each single step that a legal play of these dice can begin with. There are one to four, the higher first."""
    if dice[0] == dice[-1]:  # no step of a double can cost a later one
        return _extended([Play((), board)], dice[0], in_order=False)
    firsts = dict.fromkeys(play.steps[0] for play in routes(board, (dice[0], dice[1])))
    return [Play((step,), moved(board, step.origin, step.to)) for step in firsts]


@lru_cache(maxsize=128)
def legal_plays(board: Board, dice: Dice) -> tuple[Play, ...]:
    """One play for each position that the roll can lead to. Empty if nothing can move."""
    distinct: dict[Board, Play] = {}
    for play in routes(board, dice):
        distinct.setdefault(play.result, play)
    return tuple(distinct.values())


def journeys(steps: Iterable[Step]) -> list[list[Step]]:
    """The steps grouped by checker, taking a checker as far as it goes."""
    found: list[list[Step]] = []
    for step in sorted(steps, reverse=True):
        for journey in found:
            if journey[-1].to == step.origin:
                journey.append(step)
                break
        else:
            found.append([step])
    return found
