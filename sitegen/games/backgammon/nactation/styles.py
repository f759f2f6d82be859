"""The style families, which say what a play does: point, hit, slot, anchor, stack."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property

from sitegen.games.backgammon.nactation.areas import DOWN, FAR, area
from sitegen.games.backgammon.rules.plays import BAR, Board, Play, Step, journeys

SLOTS = (5, 4, 7, 3, 2, 1)  # best first


class Styles:
    """Tests of membership. Steps that are forced are exempt from a family's demands."""

    def __init__(self, board: Board, plays: Sequence[Play], first_release: bool = False) -> None:
        self.first_release = first_release
        self.before = board.mine
        self._plays = plays

    @cached_property
    def _common(self) -> list[tuple[int, int]]:
        common = [step[:2] for step in self._plays[0].steps]
        for play in reversed(self._plays):
            common = list((Counter(common) & Counter(step[:2] for step in play.steps)).elements())
            if not common:
                break
        return common

    def unforced(self, play: Play) -> list[Step]:
        steps = [step for step in play.steps if step.origin != BAR]
        for forced in self._common:
            if same := [step for step in steps if step[:2] == forced]:
                steps.remove(same[0])
        return steps

    def test(self, family: str, loosely: bool = False) -> Callable[[Play], bool]:
        """`loosely` gives the wider reading, for when no play meets the strict one."""
        tests: dict[str, Callable[[Play], bool]] = {
            "P": lambda play: self._points(play, range(1, BAR), loosely),
            "@": lambda play: self._points(play, range(18, BAR), loosely),
            "H": lambda play: _hit_count(play) == 1 and self._rest_is_down(play),
            "K": lambda play: _hit_count(play) >= 2 and (loosely or self._rest_is_down(play)),
            "X": lambda play: _hit_count(play) == 1 and self._rest_is(FAR, play, max(play.steps, key=lambda s: s.hit)),
            "$": lambda play: bool(self.slots(play, "$")),
            "W": lambda play: bool(self.slots(play, "W")),
            "&": lambda play: len(self.slots(play, "&")) >= 2,
            "T": self._stacks,
            "F": lambda play: any(self._floats(play, trip) for trip in journeys(self.unforced(play))),
            "L": lambda play: any(self._lifts(play, trip) for trip in journeys(play.steps)),
        }
        return tests[family]

    def makes_outer_anchor(self, play: Play) -> bool:
        return self._points(play, range(14, 18), rest_down=False)

    def runs_one_checker(self, play: Play) -> bool:
        """From the far side into the player's own outer board, as 22/11 does."""
        trips = journeys(play.steps)
        return len(trips) == 1 and area(trips[0][0]) == FAR and area(trips[0][-1]) == DOWN

    def _points(self, play: Play, allowed: range, rest_down: bool) -> bool:
        after = play.result.mine
        made = {step.to for step in play.steps if step.to in allowed and self.before[step.to] < 2 == after[step.to]}
        if not made:
            return False
        trips = journeys(self.unforced(play))
        return any(
            all(trip[-1].to == point or (rest_down and all(area(step) == DOWN for step in trip)) for trip in trips)
            for point in made
        )

    def carrying(self, play: Play) -> list[Step]:
        """The steps that bring a checker to where it can hit."""
        steps: list[Step] = []
        for trip in journeys(play.steps):
            steps += trip[: max((index for index, step in enumerate(trip) if step.hit), default=0)]
        return steps

    def _rest_is_down(self, play: Play) -> bool:
        rest = Counter(self.unforced(play)) - Counter(self.carrying(play))
        return all(step.hit or area(step) == DOWN for step in rest)

    def _rest_is(self, where: int, play: Play, chosen: Step) -> bool:
        if where == FAR and not any(area(step) == FAR for step in play.steps if step is not chosen):
            return False
        return all(area(step) == where for step in self.unforced(play) if step is not chosen)

    def slots(self, play: Play, family: str) -> list[Step]:
        """The steps that slot a point in the way that the family asks, the best point first."""
        after = play.result.mine
        steps = [step for step in play.steps if step.to in SLOTS and not self.before[step.to] and after[step.to] == 1]
        if family != "&":
            steps = [step for step in steps if self._rest_is(DOWN if family == "$" else FAR, play, step)]
        return sorted({step.to: step for step in steps}.values(), key=lambda step: SLOTS.index(step.to))

    def _stacks(self, play: Play) -> bool:
        """A blot may be tidied up as well (BGonline post 159000), but that alone is a Lift (168430)."""
        trips = journeys(self.unforced(play))
        if not all(trip[-1].to and self.before[trip[-1].to] >= 2 for trip in trips):
            return False
        from_points = [self.before[trip[0].origin] >= 2 for trip in trips]
        return all(from_points) or (any(from_points) and not self.first_release)

    def _floats(self, play: Play, trip: list[Step]) -> bool:
        return play.result.mine[trip[0].origin] >= 2 and bool(trip[-1].to) and self.before[trip[-1].to] >= 2

    def _lifts(self, play: Play, trip: list[Step]) -> bool:
        return self.before[trip[0].origin] == 1 and play.result.mine[trip[-1].to] >= 2


def _hit_count(play: Play) -> int:
    return sum([step.hit for step in play.steps])


def blots(play: Play) -> int:
    return play.result.mine[1:BAR].count(1)
