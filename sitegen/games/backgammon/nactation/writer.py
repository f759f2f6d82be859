"""From a play to the symbol a person would use for it."""

from __future__ import annotations

from collections.abc import Iterator

from sitegen.games.backgammon.nactation.areas import areal_family
from sitegen.games.backgammon.nactation.reader import Roll
from sitegen.games.backgammon.nactation.symbols import Symbol, symbol_for
from sitegen.games.backgammon.rules.plays import BAR, OFF, Play, journeys
from sitegen.problems import Mistake

# Players reach for these before the areal letter.
_FAVOURITES = "K@PHX$"


def nactate(roll: Roll, play: Play) -> str | None:
    """What follows the dice in the play's token, or None if no symbol reads back to it beyond doubt."""
    if len(roll.plays) <= 1:
        return "^" if not roll.plays and roll.board.mine[BAR] else ""
    for symbol in _candidates(roll, play):
        try:
            reading = roll.read(symbol)
        except Mistake:
            continue
        # A symbol whose meaning has changed would get a notice when it is read back.
        changed = reading.other_release and not roll.first_release
        if reading.play.result == play.result and not reading.doubt and not changed:
            return str(symbol)
    return None


def _candidates(roll: Roll, play: Play) -> Iterator[Symbol]:
    """Capitals, then lower case, then numerals, then the ranks that need italics."""
    families = [(name, "") for name in _FAVOURITES if roll.styles.test(name)(play) and _is_idiomatic(roll, play, name)]
    if areal := areal_family(play.steps, roll.dice, old=False):
        families += [("S", ""), areal] if areal == ("Z", "") and roll.dice[0] != roll.dice[1] else [areal]
    if roll.board.mine[BAR]:
        rest = areal_family([step for step in play.steps if step.origin != BAR], roll.dice, old=False)
        families += [rest] if rest else []
    families += [(name, "") for name in "W&T" if roll.styles.test(name)(play)]
    lesser = []
    for name, form in families:
        if symbol := _symbol(roll, play, name, form):
            if symbol.rank:
                lesser.append(symbol)
            else:
                yield symbol
    lesser.sort(key=lambda symbol: symbol.rank)
    yield from (symbol for symbol in lesser if not symbol.emphasis)
    # A digit that leaves part of the play to the ranking is a riddle, and so is a bold rank.
    ends = {trip[-1].to for trip in journeys(roll.styles.unforced(play))} - {OFF}
    if len(ends) <= 1:
        yield Symbol(str(max(ends, default=OFF) % 10))
    yield from (symbol for symbol in lesser if symbol.emphasis == 1)


def _is_idiomatic(roll: Roll, play: Play, name: str) -> bool:
    """Nobody calls one checker's run a hit and split, or a checker brought down to the bar point a slot."""
    if name == "X":
        return len(journeys(play.steps)) > 1
    return name != "$" or roll.styles.slots(play, name)[0].to < 7


def _symbol(roll: Roll, play: Play, name: str, form: str) -> Symbol | None:
    members = roll.family(name, form, old=False)[0].plays
    return symbol_for(name, members.index(play), form) if play in members else None
