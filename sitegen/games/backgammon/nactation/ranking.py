"""The order within a family: a list of tie-breaks, of which the first that tells two plays apart decides.

A few are thinly attested. Each of those has a rival here, and a rank is in doubt when a rival ordering puts
another play there.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from sitegen.games.backgammon.nactation.areas import JUMP, area
from sitegen.games.backgammon.nactation.styles import SLOTS, Styles, blots
from sitegen.games.backgammon.rules.plays import BAR, Play, journeys

# In order, each with the BGonline.org post that states or shows it. A family skips those that are not about it.
TIE_BREAKS = {
    "single slot": 162545,  # $, for the first rank only: 62% is a double slot in 58302
    "fewer blots": 159000,  # T
    "five or four point": 108747,  # $ W &, in the old edition
    "home points": 109568,  # when some member hits; P is exempt (150618)
    "more hits": 109568,
    "higher hits": 109568,
    "down before carrying": 185059,  # H
    "more points": 109568,
    "taller stack": 108747,  # $ W &, in the old edition
    "better slot": 108747,  # $ W &
    "nearer points": 114118,
    "home landings": 205264,
    "outer landings": 111316,
    "far landings": 109639,
    "rearmost checker": None,  # our own, so it raises doubt
}
_FINER = ("nearer points", "home landings", "outer landings", "far landings", "rearmost checker")

_RIVALS = {
    "outer point": "it depends on which of two points equally far from the 6 point is better",
    "far side": "it depends on whether the outer board or the far side is compared first",
    "lengths": "it depends on how plays with different numbers of landings compare",
    "last resort": "the published ranking leaves these plays tied",
    "up": "it is unsettled whether an anchor or the most advanced checker comes first among Up plays",
    "blots": "it is unpublished how much leaving fewer blots counts among Stack plays",
}


class _Merits(NamedTuple):
    leading: tuple[Any, ...]  # the tie-breaks before the finer ones; smaller is better
    owned: list[int]
    landings: list[int]
    play: Play


class Ranking:
    def __init__(
        self,
        plays: Sequence[Play],
        family: str,
        styles: Styles,
        old: bool,
        entries_left_out: bool = False,
        hits_count: bool = True,
    ) -> None:
        self._family, self._styles, self._old = family, styles, old
        self._entries_left_out, self._hits_count = entries_left_out, hits_count
        self._home_first = family != "P" and any(step.hit for play in plays for step in play.steps)
        self._merits = [self._weigh(play) for play in plays] if len(plays) > 1 else []
        self._merits.sort(key=lambda merits: self._key(merits, ""))
        if family == "$" and not old and not styles.first_release and "single slot" in TIE_BREAKS:
            self._put_single_slot_first()
        self.plays = [merits.play for merits in self._merits] or list(plays)

    def _put_single_slot_first(self) -> None:
        for index, merits in enumerate(self._merits):
            if len(self._styles.slots(merits.play, "&")) == 1:
                if index:  # it is then tied with no other play
                    self._merits.insert(0, self._merits.pop(index)._replace(leading=()))
                return

    def rival(self, rank: int) -> tuple[str, Play] | None:
        """Why another play might hold this rank, and that play."""
        if not self._merits:
            return None
        chosen = self._merits[rank]
        blots_unsettled = self._family == "T" and self._styles.first_release
        tied = [merits for merits in self._merits if blots_unsettled or merits.leading == chosen.leading]
        if len(tied) > 1:
            place = tied.index(chosen)
            for name, reason in _RIVALS.items():
                if (name == "up" and self._family != "U") or (name == "blots" and not blots_unsettled):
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
        scores = self._slot_scores(play) if self._family in "$W&" else self._hit_scores(play, owned)
        scores["more points"] = -len(owned)
        if self._family == "T" and not self._styles.first_release:
            scores["fewer blots"] = blots(play)
        leading = tuple([scores[name] for name in TIE_BREAKS if name in scores])
        return _Merits(leading, owned, sorted([step.to for step in steps]), play)

    def _hit_scores(self, play: Play, owned: list[int]) -> dict[str, Any]:
        if not self._hits_count:
            return {}
        hits = sorted([-step.to for step in play.steps if step.hit])
        scores: dict[str, Any] = {"more hits": -len(hits), "higher hits": hits}
        if self._home_first:
            scores["home points"] = -sum([point <= 6 for point in owned])
        if self._family == "H":
            scores["down before carrying"] = any(area(step) >= JUMP for step in self._styles.carrying(play))
        return scores

    def _slot_scores(self, play: Play) -> dict[str, Any]:
        slots = self._styles.slots(play, self._family)
        points = [SLOTS.index(step.to) for step in slots]
        scores: dict[str, Any] = {"better slot": points[: 2 if self._family == "&" else 1]}
        if self._old:
            origin = next(trip[0].origin for trip in journeys(play.steps) if slots[0] in trip)
            scores["five or four point"] = slots[0].to not in (5, 4)
            scores["taller stack"] = -self._styles.before[origin]
        return scores

    def _key(self, merits: _Merits, rival: str) -> tuple[Any, ...]:
        outward = -1 if rival == "outer point" else 1
        nearness = sorted([(abs(point - 6), outward * point) for point in merits.owned])
        if self._family == "U" and rival != "up":  # post 190968
            nearness = []
        # A list that ends in a large number loses to any longer one.
        end = -99 if rival == "lengths" else 99
        home = [-point for point in reversed(merits.landings) if point <= 6] + [end]
        outer = [-point for point in merits.landings if 6 < point <= 12] + [-end]
        far = [point for point in merits.landings if point > 12] + [end]
        if rival == "far side":
            outer, far = far, outer
        rearward = 1 if rival == "last resort" else -1
        steps = sorted(merits.play.steps, key=lambda step: (-step.die, -step.origin))
        finer = zip(_FINER, (nearness, home, outer, far, [rearward * step.origin for step in steps]), strict=True)
        return (
            blots(merits.play) if rival == "blots" else 0,
            merits.leading,
            [score for name, score in finer if name in TIE_BREAKS],
        )
