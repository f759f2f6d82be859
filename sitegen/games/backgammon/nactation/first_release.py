"""Strings from before some rules were corrected: how they are recognised, and what their authors are told."""

from __future__ import annotations

from collections.abc import Sequence

from sitegen.games.backgammon.nactation.reader import Reading, rolled
from sitegen.games.backgammon.nactation.writer import nactate
from sitegen.games.backgammon.notation import format_play
from sitegen.games.record import Record
from sitegen.problems import Location, Problems

_EARLIER = "earlier versions of sitegen"
_TELLING_SYMBOLS = 2  # one symbol by itself says nothing about who wrote it


def notice_change(problems: Problems, where: Location, name: str, reading: Reading, first_release: bool) -> None:
    if not reading.other_release:
        return
    play, other = format_play(reading.play), format_play(reading.other_release)
    if first_release:
        message = f"{name} is read as {play}, as in {_EARLIER}, which fits this game; it now usually means {other}"
    else:
        message = f"{name} is read as {play}, but {_EARLIER} read it as {other}"
    problems.notice(where, message, f"to settle it, write {name} = {play}, or {name} = {other}")


def may_be_from_first_release(problems: Problems) -> bool:
    return problems.failed(strict=True) or any(_EARLIER in problem.message for problem in problems)


def is_written_by_first_release(records: Sequence[Record]) -> bool:
    """Whether there are several bare symbols, and each is the very one that it would have chosen."""
    plies = [ply for record in records for ply in record.plies if ply.action.where and ply.action.rivals]
    for ply in plies:
        roll = rolled(ply.before.board, ply.action.dice, True)
        play = next(play for play in roll.plays if play.steps == ply.action.steps)
        if nactate(roll, play) != ply.action.token[2:]:
            return False
    return len(plies) >= _TELLING_SYMBOLS
