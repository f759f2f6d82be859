"""The beginnings of legal plays, for a diagram that shows a roll being played step by step."""

from __future__ import annotations

from typing import NamedTuple

from sitegen.games.backgammon.rules.plays import Board, Dice, Play, next_steps


class PartPlay(NamedTuple):
    play: Play
    left: tuple[int, ...]  # the dice still to play


def part_plays(board: Board, dice: Dice) -> list[PartPlay]:
    """One for each position that a legal play passes through before its last step."""
    high, low = dice
    found: dict[Board, PartPlay] = {}
    waiting = [PartPlay(Play((), board), (high,) * 4 if high == low else dice)]
    while waiting:
        so_far, left = waiting.pop()
        for (step,), result in next_steps(so_far.result, left):
            rest = left[1:] if step.die == left[0] else left[:1]
            if rest and result not in found and next_steps(result, rest):
                found[result] = PartPlay(Play((*so_far.steps, step), result), rest)
                waiting.append(found[result])
    return list(found.values())
