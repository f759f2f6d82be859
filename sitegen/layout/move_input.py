"""Every way to make one turn on the board, worked out ahead so that the script needs no rules.

A turn is a walk through `stages`. Each offers hops, and a hop leads to another stage or ends the turn. Orders of
play that come to the same thing share their stages, and a hop holds only the sprites that it changes.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import Any, NamedTuple

from sitegen.drawing.scene import Box, Placed, Scene
from sitegen.games.protocol import Hop, Presenter, Span, View
from sitegen.games.record import Ply
from sitegen.words import Words


class Change(NamedTuple):
    """`added` is drawn in order, over what stays."""

    removed: tuple[Placed, ...]
    added: tuple[Placed, ...]


class DrawnHop(NamedTuple):
    """A Hop, with what it does to the picture in place of its position."""

    origin: str
    to: str
    change: Change
    piece: Placed | None
    captures: bool
    left_to_play: str
    choice: Span | None


class Ending(NamedTuple):
    """The turn is over. `ply` is its index among those expected, or None for any other legal turn."""

    ply: int | None


class Spot(NamedTuple):
    name: str
    label: str
    box: Box


# Each hop on offer, with the index of the stage that it leads to.
Stage = tuple[tuple[DrawnHop, int | Ending], ...]


class MoveInput(NamedTuple):
    """The turn starts at the last stage. `clearing` takes the marks and arrows off the board that asks for it."""

    spots: tuple[Spot, ...]
    clearing: Change
    stages: tuple[Stage, ...]
    # False where the game names only the expected moves, so that to show what can move would give them away.
    knows_legal_moves: bool


def move_input(presenter: Presenter, words: Words, shown: View, expected: Sequence[Ply]) -> MoveInput | None:
    """The turn from the position that is `shown`. None if no expected ply can be made on the board, as a double."""
    position = shown.position
    knows_legal_moves = bool(presenter.hops(position, None))
    hops = partial(presenter.hops, position) if knows_legal_moves else _Gestures(presenter, shown, expected).hops
    plain = presenter.scene(View(position))
    graph = _Graph(presenter, hops, expected)
    graph.stage(None, plain)
    if not graph.reaches_expected:
        return None
    spots = tuple(Spot(name, words(name), box) for name, box in presenter.spots(position).items())
    return MoveInput(spots, _change(presenter.scene(shown), plain), tuple(graph.stages), knows_legal_moves)


class _Graph:
    def __init__(self, presenter: Presenter, hops: Callable[[Any], Sequence[Hop]], expected: Sequence[Ply]) -> None:
        self._presenter, self._hops, self._expected = presenter, hops, expected
        self._by_progress: dict[Hashable, int] = {}
        self.stages: dict[Stage, int] = {}
        self.reaches_expected = False

    def stage(self, progress: Hashable, scene: Scene) -> int:
        if progress not in self._by_progress:
            stage = tuple(self._follow(hop, scene) for hop in self._hops(progress))
            self._by_progress[progress] = self.stages.setdefault(stage, len(self.stages))
        return self._by_progress[progress]

    def _follow(self, hop: Hop, before: Scene) -> tuple[DrawnHop, int | Ending]:
        scene = self._presenter.scene(View(hop.shown))
        change = _change(before, scene)
        drawn = DrawnHop(hop.origin, hop.to, change, hop.piece, hop.captures, hop.left_to_play, hop.choice)
        if hop.progress is not None:
            return drawn, self.stage(hop.progress, scene)
        index = next((index for index, ply in enumerate(self._expected) if ply.after == hop.after), None)
        self.reaches_expected |= index is not None
        return drawn, Ending(index)


def _change(before: Scene, after: Scene) -> Change:
    old, new = set(before.placed), set(after.placed)
    added: list[Placed] = []
    for item in after.placed:
        # What lies on something new is drawn again, as a king on the ring that shows check.
        if item not in old or any(_covers(item, under) for under in added):
            added.append(item)
    return Change(tuple(item for item in before.placed if item not in new or item in added), tuple(added))


def _covers(item: Placed, under: Placed) -> bool:
    return (
        under.x - item.sprite.width < item.x < under.x + under.sprite.width
        and under.y - item.sprite.height < item.y < under.y + under.sprite.height
    )


class _Gestures:
    """Hops for a game that has `gestures` only: those of the expected plies, in any order."""

    def __init__(self, presenter: Presenter, shown: View, expected: Sequence[Ply]) -> None:
        self._position = shown.position
        self._ways = [(Counter(map(tuple, way)), ply) for ply in expected for way in presenter.gestures(ply)]

    def hops(self, progress: tuple[tuple[str, ...], ...] | None) -> Sequence[Hop]:
        made = Counter(progress or ())
        found: dict[tuple[str, ...], Hop] = {}
        for way, ply in self._ways:
            if not made <= way:
                continue
            for pair in way - made:
                so_far = (*made.elements(), pair)
                origin, to = pair
                if len(so_far) == way.total():
                    found[pair] = Hop(origin, to, ply.after, after=ply.after)
                else:
                    found.setdefault(pair, Hop(origin, to, self._position, progress=tuple(sorted(so_far))))
        return list(found.values())
