"""The order within a family: hits, then more points, then nearness to the 6 point.

A few of the tie-breaks are thinly attested. Each has a rival here, and a rank is in doubt when a rival
ordering puts another play there.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from sitegen.games.backgammon.nactation.areas import JUMP, area
from sitegen.games.backgammon.nactation.styles import SLOTS, Styles, blots
from sitegen.games.backgammon.rules.plays import BAR, Play, journeys


class _Merits(NamedTuple):
    """Smaller is better in each."""

    leading: tuple[Any, ...]
    owned: list[int]
    home: list[int]
    outer: list[int]
    far: list[int]
    rearward: list[int]
    play: Play


_RIVALS = {
    "outer point": "it depends on which of two points equally far from the 6 point is better",
    "far side": "it depends on whether the outer board or the far side is compared first",
    "lengths": "it depends on how plays with different numbers of landings compare",
    "last resort": "the published ranking leaves these plays tied",
    "up": "it is unsettled whether an anchor or the most advanced checker comes first among Up plays",
    "blots": "it is unpublished how much leaving fewer blots counts among Stack plays",
}
_ONLY_FOR = {"up": "U", "blots": "T"}


class Ranking:
    def __init__(
        self, plays: Sequence[Play], family: str, styles: Styles, old: bool, entries_left_out: bool = False
    ) -> None:
        self._family, self._styles, self._old = family, styles, old
        self._entries_left_out = entries_left_out
        self._home_first = family != "P" and any(step.hit for play in plays for step in play.steps)
        self._merits = [self._weigh(play) for play in plays] if len(plays) > 1 else []
        self._merits.sort(key=lambda merits: self._key(merits, ""))
        self.plays = [merits.play for merits in self._merits] or list(plays)

    def rival(self, rank: int) -> tuple[str, Play] | None:
        """Why another play might hold this rank, and that play."""
        if not self._merits:
            return None
        chosen = self._merits[rank]
        tied = [merits for merits in self._merits if self._family == "T" or merits.leading == chosen.leading]
        if len(tied) > 1:
            place = tied.index(chosen)
            for name, reason in _RIVALS.items():
                if _ONLY_FOR.get(name, self._family) != self._family:
                    continue
                other = sorted(tied, key=lambda merits: self._key(merits, name))[place]
                if other is not chosen:
                    return reason, other.play
        return None

    def _weigh(self, play: Play) -> _Merits:
        counts, steps = list(play.result.mine), play.steps
        if self._entries_left_out:
            for step in steps:
                counts[step.to] -= step.origin == BAR
            steps = tuple(step for step in steps if step.origin != BAR)
        owned = [point for point in range(1, BAR) if counts[point] >= 2]
        landings = sorted([step.to for step in steps])
        return _Merits(
            self._slot_order(play, len(owned)) if self._family in "$W&" else self._hit_order(play, owned),
            owned,
            [-point for point in reversed(landings) if point <= 6],
            [-point for point in landings if 6 < point <= 12],
            [point for point in landings if point > 12],
            [-step.origin for step in sorted(play.steps, key=lambda step: (-step.die, -step.origin))],
            play,
        )

    def _hit_order(self, play: Play, owned: list[int]) -> tuple[Any, ...]:
        hits = sorted([-step.to for step in play.steps if step.hit])
        home_points = sum([point <= 6 for point in owned]) if self._home_first else 0
        carried_inside = self._family == "H" and any(area(step) >= JUMP for step in self._styles.carrying(play))
        return -home_points, -len(hits), hits, carried_inside, -len(owned)

    def _slot_order(self, play: Play, owned: int) -> tuple[Any, ...]:
        slots = self._styles.slots(play, self._family)
        points = [SLOTS.index(step.to) for step in slots][: 2 if self._family == "&" else 1]
        if not self._old:
            return -owned, points
        origin = next(trip[0].origin for trip in journeys(play.steps) if slots[0] in trip)
        return slots[0].to not in (5, 4), -owned, -self._styles.before[origin], points

    def _key(self, merits: _Merits, rival: str) -> tuple[Any, ...]:
        outward = -1 if rival == "outer point" else 1
        nearness = sorted([(abs(point - 6), outward * point) for point in merits.owned])
        if self._family == "U" and rival != "up":
            nearness = []
        # A list that ends in a large number loses to any longer one.
        end = -99 if rival == "lengths" else 99
        sides = [[*merits.outer, -end], [*merits.far, end]]
        return (
            blots(merits.play) if rival == "blots" else 0,
            merits.leading,
            nearness,
            [*merits.home, end],
            sides[::-1] if rival == "far side" else sides,
            [-origin for origin in merits.rearward] if rival == "last resort" else merits.rearward,
            merits.play.result,
        )
