"""Plays a game forward, turn by turn, into plies. The fence, match text and SGF readers all drive this."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from sitegen import limits
from sitegen.games.annotation import Annotations
from sitegen.games.backgammon.nactation.reader import rolled
from sitegen.games.backgammon.nactation.writer import nactate
from sitegen.games.backgammon.notation import AmbiguousPlay, Leg, as_written, find_play, format_legs, legs_of
from sitegen.games.backgammon.rules.part_plays import PartPlay
from sitegen.games.backgammon.rules.plays import Board, Dice, Play, Step, format_dice
from sitegen.games.backgammon.rules.state import State, after_cube, after_play, check_double
from sitegen.games.lines import VariationAnchors, introduce
from sitegen.games.record import Analysis, Outcome, Ply, Record, Remark
from sitegen.problems import Location, Mistake, Problems, quoted

CUBE_TOKENS = {
    "double": "C",
    "take": "Tak",
    "pass": "P",
    "beaver": "Beaver",
    "raccoon": "Raccoon",
    "no double": "No double",
}


class Turn(NamedTuple):
    """A ply's `action`."""

    token: str  # its Nactation, or empty when the play has to be spelled out
    dice: Dice | None = None  # None for a cube action
    legs: tuple[Leg, ...] = ()
    steps: tuple[Step, ...] = ()
    dice_known: bool = True  # false after a token such as F, where `dice` is just one roll that fits
    rivals: tuple[Play, ...] = ()  # what else a bare symbol may have meant
    where: Location | None = None  # of that symbol
    left: tuple[int, ...] = ()  # the dice still to play, where a diagram shows part of a roll


def play_ply(state: State, dice: Dice, play: Play, token: str = "", dice_known: bool = True) -> Ply:
    """A legal play. It is nactated unless the author's own `token` is given."""
    if not token and (symbol := nactate(rolled(state.board, dice), play)) is not None:
        token = format_dice(dice) + symbol
    return _ply(state, Turn(token, dice, legs_of(play), play.steps, dice_known), play.result)


def spelled_ply(state: State, dice: Dice, play: Play) -> Ply:
    """A legal play with no Nactation, which would double the time to read a match's candidates."""
    return _ply(state, Turn("", dice, legs_of(play), play.steps), play.result)


def part_ply(state: State, dice: Dice, part: PartPlay) -> Ply:
    """Part of a roll, after which it is still the same player's turn."""
    ply = _ply(state, Turn("", dice, legs_of(part.play), part.play.steps, left=part.left), part.play.result)
    return ply._replace(after=ply.after._replace(turn=state.turn, mid_roll=True))


def _ply(state: State, turn: Turn, result: Board) -> Ply:
    before = state._replace(dice=turn.dice if turn.dice_known else None)
    number = state.plies + 1
    return Ply(str(number), state.turn, format_legs(turn.legs), before, after_play(state, result), turn, number)


def _anchor_name(ply: Ply) -> str:
    """Such as `21s` or `double`. In lower case, as it may name a file, and never all digits like a ply's number."""
    turn: Turn = ply.action
    text = (turn.token or format_dice(turn.dice)) if turn.dice else ply.move
    name = re.sub("[^a-z0-9]", "", text.lower())
    return name if re.search("[a-z]", name) else f"{name}x"


class BackgammonReplay:
    """One line of play. Methods raise Mistake for a turn that cannot be made at all."""

    def __init__(self, start: State, problems: Problems) -> None:
        self.start = self.state = start
        self.problems = problems
        self.plies: list[Ply] = []
        self.intro: list[Remark] = []
        self._opening = Annotations()  # the signs, marks and commands before the first ply
        self.conceded: Outcome | None = None
        self.stopped: Location | None = None
        self.replaced: Ply | None = None  # in a variation, the ply that it stands in for
        self._anchors = VariationAnchors()

    def variation(self, replaced: Ply, start: State) -> BackgammonReplay:
        """A replay for the turns that are played instead of one of this line's plies."""
        replay = BackgammonReplay(start, self.problems)
        replay.replaced, replay._anchors = replaced, self._anchors
        return replay

    @property
    def has_begun(self) -> bool:
        """Whether the position and the turn are settled, so that a change to them is a slip."""
        return bool(self.plies or self.replaced)

    @property
    def outcome(self) -> Outcome | None:
        return self.state.outcome() or self.conceded

    def add(self, ply: Ply) -> None:
        if len(self.plies) >= limits.PLIES_IN_A_LINE:
            raise Mistake(f"a game can have at most {limits.PLIES_IN_A_LINE} turns", "split it into several games")
        if self.replaced and self.plies:
            ply = ply._replace(anchor=f"{self.plies[0].anchor}-{ply.number}")
        elif self.replaced:
            ply = ply._replace(anchor=self._anchors.new(self.replaced.anchor, _anchor_name(ply)))
        self.plies.append(ply)
        self.state = ply.after

    def remark(self, remark: Remark) -> None:
        if self.plies:
            self.plies[-1] = self.plies[-1]._replace(remarks=(*self.plies[-1].remarks, remark))
        else:
            self.intro.append(remark)

    def analyse(self, analysis: Analysis) -> None:
        """Give the latest ply what the file's analysis says of it."""
        self.plies[-1] = self.plies[-1]._replace(analysis=analysis)

    def annotate(self, annotations: Annotations) -> None:
        """For the latest ply, or before the first for the starting position."""
        if self.plies:
            self.plies[-1] = annotations.onto(self.plies[-1])
        else:
            self.intro += annotations.notes
            self._opening.extend(replace(annotations, notes=[]))

    def _check_open(self) -> None:
        if self.outcome:
            raise Mistake("the game is already over", "remove what follows its end, or start a new game")
        if self.state.mid_roll:
            hint = "start from the position before that roll, and write its play from the beginning"
            raise Mistake("nothing can follow a roll that is only partly played", hint)

    def take_dice(self) -> None:
        """Get ready for a roll. A roll after a double means that it was taken."""
        self._check_open()
        if self.state.offers:
            self.cube("take")

    def cube(self, action: str) -> None:
        self._check_open()
        state = self.state._replace(dice=None)
        token = "R" if action == "double" and state.owner is not None else CUBE_TOKENS[action]
        number = state.plies + 1
        self.add(Ply(str(number), state.actor, action, state, after_cube(state, action), Turn(token), number))

    def force(self, dice: Dice, legs: Sequence[Leg], result: Board | None = None) -> str:
        """Make an illegal play as it was written, and say what became of it."""
        board, made = as_written(self.state.board, legs)
        self.add(_ply(self.state, Turn("", dice, made), result or board)._replace(illegal=True))
        if len(made) < len(legs) and not result:
            return f"shown as {format_legs(made) or 'no play'}, since the rest cannot be done on the board"
        return "shown as recorded, and marked on the page"

    def recorded_turn(self, side: int, where: Location) -> None:
        """A record says whose turn it is, and is believed."""
        if side == self.state.turn:
            return
        self.state = self.state._replace(turn=side)
        if self.has_begun:
            self.problems.warn(where, "the same player moves twice running", "is the other player's turn missing?")
        else:
            self.start = self.state

    def recorded_play(self, side: int, dice: Dice, legs: Sequence[Leg], where: Location) -> None:
        """A play from a match file, where illegal plays are part of what happened."""
        self.take_dice()
        self.recorded_turn(side, where)
        try:
            play = find_play(self.state.board, dice, legs)
        except AmbiguousPlay:
            raise
        except Mistake as mistake:
            self.problems.warn(where, f"illegal play: {mistake.message}", f"{self.force(dice, legs)}\n{mistake.hint}")
        else:
            self.add(play_ply(self.state, dice, play))

    def recorded_cube(self, side: int, action: str, where: Location) -> None:
        if action == "double" and self.state.offers and side == self.state.actor:
            action = "beaver" if self.state.offers == 1 else "raccoon"
        elif action == "double" and not self.state.offers:
            self.recorded_turn(side, where)
            try:
                check_double(self.state)
            except Mistake as mistake:
                self.problems.warn(where, f"illegal double: {mistake.message}", "shown as recorded")
                self.cube(action)
                self.plies[-1] = self.plies[-1]._replace(illegal=True)
                return
        self.cube(action)

    def check_cube_value(self, written: str | None, where: Location) -> None:
        """Call after a cube action, with the 4 of `Doubles => 4`."""
        value = 2 * self.state.cube
        if written and self.state.offers == 1 and written != str(value):
            message = f"this double is to {value}, not {quoted(written)}"
            self.problems.notice(where, message, f"it is shown as {value}; is an earlier double missing?")

    def check_result(self, stated: Outcome, where: Location) -> None:
        """Compare the result that a file gives with that of a game which was played to its end."""
        played = self.state.outcome()
        if not played or self.stopped:
            return
        # Some programs count only the points that the winner still needed.
        needed = self.start.length - self.start.score[played.winner]
        agreeing = [0, played.points, min(played.points, needed)]
        if played.points >= needed:  # others give the last game the length of the match
            agreeing.append(self.start.length)
        hint = "the game is shown as it was played; check its last turns and the cube"
        if stated.winner != played.winner:
            self.problems.notice(where, "the result names the player who lost on the board", hint)
        elif stated.points not in agreeing:
            self.problems.notice(where, f"the result is {stated.points}, but the game is worth {played.points}", hint)

    def stop(self, mistake: Mistake, where: Location) -> None:
        self.problems.append(mistake.at(where).problem)
        self.stopped = self.stopped or where

    def record(self, where: Location) -> Record:
        outcome = self.outcome if self.plies or self.conceded else None
        result = ""
        if outcome:
            result = "0-1" if outcome.winner else "1-0"
        signs, plies = introduce(self._opening, self.plies)
        return Record(
            "backgammon",
            self.start,
            plies,
            intro=(*signs, *self.intro),
            marks=tuple(self._opening.marks),
            diagram=self._opening.diagram,
            result=result,
            outcome=outcome,
            stopped=self.stopped,
            where=where,
        )
