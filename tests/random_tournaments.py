"""Seeded tournaments with byes, forfeits, late entries and withdrawals."""

import random

from sitegen.tournaments.model import Bye, ByeKind, Pairing, Tournament
from sitegen.tournaments.tie_breaks import TieBreak

_PLAYED = [((1, 0), False), ((0, 1), False), ((0.5, 0.5), False)]
_RESULTS = _PLAYED * 6 + [((1, 0), True), ((0, 1), True), ((0, 0), True)]
_REQUESTED = [ByeKind.HALF_POINT, ByeKind.HALF_POINT, ByeKind.ZERO_POINT, ByeKind.FULL_POINT]


class _Dice:
    """Built on `random()` alone, whose sequence Python promises to keep."""

    def __init__(self, seed):
        self.random = random.Random(seed).random

    def pick(self, choices):
        return choices[int(self.random() * len(choices))]

    def shuffled(self, items):
        return sorted(items, key=lambda _: self.random())


def random_tournament(seed):
    """With its tie-breaks. Every fifth is a round robin, and every third began under the rules of 2024."""
    dice, round_robin = _Dice(seed), seed % 5 == 0
    entrants = tuple(f"P{number}" for number in range(1, dice.pick(range(4, 10) if round_robin else range(7, 21)) + 1))
    pairings, byes = (_round_robin(dice, entrants), []) if round_robin else _swiss(dice, entrants)
    began = "2025-05-01" if seed % 3 == 0 else "2026-05-01"
    order = dice.shuffled(sorted(TieBreak, key=lambda tie_break: tie_break.value))
    return Tournament(entrants, tuple(pairings), tuple(byes), round_robin, began=began), order


def _round_robin(dice, entrants):
    seats, pairings = [*entrants, *[None] * (len(entrants) % 2)], []
    for number in range(1, dice.pick([1, 2]) * (len(seats) - 1) + 1):
        pairs = [(seats[board], seats[-1 - board]) for board in range(len(seats) // 2)]
        pairings += [Pairing(number, *pair, *dice.pick(_RESULTS)) for pair in pairs if all(pair)]
        seats.insert(1, seats.pop())
    return pairings


def _swiss(dice, entrants):
    rounds, pairings, byes, met = dice.pick(range(3, 8)), [], [], set()
    last_round = {entrant: dice.pick([rounds] * 12 + [rounds - 1, rounds - 2]) for entrant in entrants}
    for number in range(1, rounds + 1):
        waiting = []
        for entrant in dice.shuffled(entrants):
            if dice.random() < 0.1:
                byes.append(Bye(number, entrant, dice.pick(_REQUESTED)))
            elif number <= last_round[entrant]:
                waiting.append(entrant)
        while waiting:
            first = waiting.pop()
            if second := next((other for other in waiting if frozenset((first, other)) not in met), None):
                waiting.remove(second)
                met.add(frozenset((first, second)))
                pairings.append(Pairing(number, first, second, *dice.pick(_RESULTS)))
            else:
                byes.append(Bye(number, first))
    return pairings, byes
