"""Makes one token's turn on the board, and looks back for the cause when it cannot be made."""

from __future__ import annotations

from collections.abc import Sequence

from sitegen.games.backgammon.formats.tokens import Token
from sitegen.games.backgammon.nactation.first_release import notice_change
from sitegen.games.backgammon.nactation.reader import Reading, UnsettledSymbol, rolled
from sitegen.games.backgammon.notation import (
    Leg,
    as_written,
    find_part_play,
    find_play,
    format_legs,
    format_play,
    hits_of,
)
from sitegen.games.backgammon.replay import BackgammonReplay, part_ply, play_ply
from sitegen.games.backgammon.rules.part_plays import PartPlay
from sitegen.games.backgammon.rules.plays import BAR, OFF, ROLLS, Board, Dice, Play, format_dice, legal_plays
from sitegen.games.backgammon.rules.state import State, check_double
from sitegen.games.record import Ply
from sitegen.problems import AuthorError, Mistake, Problems

# Bounds on the search for an earlier misreading.
_LOOK_BACK = 10
_LOOK_AHEAD = 6
_RIVALS = 5


class Turns:
    """Adds turns to `replay`. Raises AuthorError for one that cannot be made."""

    def __init__(
        self,
        replay: BackgammonReplay,
        edition: str,
        allow_illegal: bool,
        partial: bool | None = None,
        first_release: bool = False,
    ) -> None:
        """`partial` is the key of that name, or None outside a diagram."""
        self.replay = replay
        self._edition, self._first_release = edition, first_release
        self._allow_illegal = allow_illegal
        self._partial = partial
        # Each turn made, with the state before it and, for a bare symbol, the other plays it might have meant.
        self._made: list[tuple[Token, State, tuple[Play, ...]]] = []

    def make(self, token: Token) -> None:
        replay, rivals = self.replay, tuple[Play, ...]()
        try:
            if token.kind != "cube":
                replay.take_dice()
            before = replay.state
            if token.kind == "cube":
                if token.action == "double" and not (before.offers or self._allow_illegal or replay.outcome):
                    check_double(before)
                replay.cube(token.action)
                replay.check_cube_value(token.match["value"], token.where)
            elif token.kind == "unrecorded":
                replay.add(_unrecorded(before, token.text))
            elif token.legs is None:
                rivals = self._symbol(token, self.dice(token))
            else:
                self._written(token, self.dice(token), token.legs)
        except Mistake as mistake:
            raise mistake.at(token.play_where) from None
        self._made.append((token, before, rivals))

    def dice(self, token: Token) -> Dice:
        state = self.replay.state
        if token.dice and state.dice and token.dice != state.dice:
            raise Mistake(f"the roll here is {format_dice(state.dice)}", "write a play of that roll")
        if dice := token.dice or state.dice:
            return dice
        for fitting in sorted(ROLLS, key=lambda dice: dice[0] == dice[1]):
            try:
                find_play(state.board, fitting, token.legs or ())
            except Mistake:
                continue
            raise Mistake("this play has no roll", f"did you mean {format_dice(fitting)}: {token.text}?")
        raise Mistake("this play has no roll", "write the dice first, as in 62: 24/18 13/11")

    def _symbol(self, token: Token, dice: Dice) -> tuple[Play, ...]:
        roll = rolled(self.replay.state.board, dice, self._first_release)
        symbols = tuple(filter(None, token.symbols)) or token.symbols
        readings = [roll.read(symbol, self._edition) for symbol in symbols]
        reading = min(readings, key=lambda reading: bool(reading.doubt))
        name = f"{format_dice(dice)}{symbols[0] or ''}"
        if other := next((other for other in readings if other.play != reading.play), None):
            plays = f"{format_play(reading.play)} and {format_play(other.play)}"
            raise Mistake(f"{token.match['names']} names different plays: {plays}", f"write {name} = play")
        if reading.doubt:
            self._warn_of_doubt(token, name, reading)
        if len(symbols) == 1:
            notice_change(self.replay.problems, token.where, name, reading, self._first_release)
        ply = play_ply(self.replay.state, dice, reading.play, name)
        self.replay.add(ply._replace(action=ply.action._replace(rivals=reading.rivals[:_RIVALS], where=token.where)))
        return reading.rivals[:_RIVALS]

    def _warn_of_doubt(self, token: Token, name: str, reading: Reading) -> None:
        play, runner_up = format_play(reading.play), format_play(reading.rivals[0])
        hint = f"the runner-up is {runner_up}\nto settle it, write {name} = {play}, or {name} = {runner_up}"
        if "edition" in reading.doubt:
            hint += "\nor name the edition for the whole game: edition: 2012 or edition: 2013"
        self.replay.problems.warn(token.where, f"{name} is read as {play}, but {reading.doubt}", hint)

    def _written(self, token: Token, dice: Dice, legs: Sequence[Leg]) -> None:
        replay, board = self.replay, self.replay.state.board
        try:
            play = find_play(board, dice, legs)
        except Mistake as mistake:
            part = None if self._partial is None or token.match["illegal"] else find_part_play(board, dice, legs)
            if part and self._partial:
                self._add_part(token, dice, legs, part)
                return
            if not (self._allow_illegal or token.match["illegal"]):
                if part:
                    hint = f"{mistake.hint}\nto show only this part of the roll, add partial: yes"
                    raise Mistake(f"{format_legs(legs)} is only part of {format_dice(dice)}", hint) from None
                raise
            if len(as_written(board, legs)[1]) < len(legs):
                raise Mistake(mistake.message, f"even an illegal play has to be possible\n{mistake.hint}") from None
            replay.force(dice, legs)
            return
        self._check_hits(token, legs, play)
        self._add_as_written(play_ply(replay.state, dice, play, self._agreeing_name(token, dice, play)), legs, play)

    def _add_part(self, token: Token, dice: Dice, legs: Sequence[Leg], part: PartPlay) -> None:
        if any(token.symbols):
            hint = f"write the roll alone: {format_dice(dice)}: {format_legs(legs)}"
            raise Mistake(f"{token.match['names']} names a whole play, and this is only part of one", hint)
        self._check_hits(token, legs, part.play)
        self._add_as_written(part_ply(self.replay.state, dice, part), legs, part.play)

    def _check_hits(self, token: Token, legs: Sequence[Leg], play: Play) -> None:
        replay = self.replay
        starred, named = {point for leg in legs for point in leg.hits}, {point for leg in legs for point in leg.points}
        if starred - hits_of(play):
            message = f"{format_legs(legs)} marks a hit where there is no blot"
            replay.problems.warn(token.play_where, message, f"it is shown as {format_play(play)}")
        elif hits_of(play) - named:
            message = f"{format_legs(legs)} can only be played by hitting on the way"
            replay.problems.warn(token.play_where, message, f"did you mean {format_play(play)}?")

    def _add_as_written(self, ply: Ply, legs: Sequence[Leg], play: Play) -> None:
        """The author's own split into legs is kept for the caption and the arrows: 15/13 13/11 is two checkers."""
        result, own = as_written(ply.before.board, legs)
        self.replay.add(ply._replace(action=ply.action._replace(legs=own)) if result == play.result else ply)

    def _agreeing_name(self, token: Token, dice: Dice, play: Play) -> str:
        """The first of the token's symbols that can mean the written play. The others get a warning."""
        roll, agreeing = rolled(self.replay.state.board, dice, self._first_release), []
        for symbol in filter(None, token.symbols):
            name = f"{format_dice(dice)}{symbol}"
            try:
                reading = roll.read(symbol, self._edition)
                if play in (reading.play, reading.other_release) or reading.doubt:
                    agreeing.append(name)
                    continue
                message = f"{name} means {format_play(reading.play)}, not {format_play(play) or 'no play'}"
            except UnsettledSymbol:
                agreeing.append(name)
                continue
            except Mistake as mistake:
                message = mistake.message
            right = play_ply(self.replay.state, dice, play).action.token or format_dice(dice)
            self.replay.problems.warn(token.where, message, f"the written play is shown; did you mean {right}?")
        return agreeing[0] if agreeing else ""

    def earlier_cause(self, remaining: Sequence[Token]) -> str:
        """A hint that names another reading of a recent token under which the next one can be played."""
        ahead = [token for token in remaining[: 2 * _LOOK_AHEAD] if token.kind in ("turn", "cube", "unrecorded")]
        recent = self._made[-_LOOK_BACK:]
        best, hint = 0, ""
        for index in reversed(range(len(recent))):
            token, before, rivals = recent[index]
            between = [made[0] for made in recent[index + 1 :]]
            for rival in rivals:
                after = play_ply(before, token.dice or ROLLS[0], rival, token.text).after
                reach = self._reach(after, [*between, *ahead[:_LOOK_AHEAD]]) - len(between)
                if reach > best:
                    place = f"line {token.where.line}, column {token.where.column}"
                    best = reach
                    hint = (
                        f"the cause may be earlier: the game goes on with {token.text} = {format_play(rival)} ({place})"
                    )
        return hint

    def _reach(self, state: State, tokens: Sequence[Token]) -> int:
        trial = Turns(
            BackgammonReplay(state, Problems()), self._edition, self._allow_illegal, None, self._first_release
        )
        for count, token in enumerate(tokens):
            try:
                trial.make(token)
            except AuthorError:
                return count
        return len(tokens)


def _unrecorded(state: State, text: str) -> Ply:
    """A token that gives the play without the dice. Any one roll that fits stands in for them."""
    board = state.board
    for dice in [state.dice] if state.dice else ROLLS:
        for play in legal_plays(board, dice) or [Play((), board)]:
            if _fits(board, play, text):
                return play_ply(state, dice, play, "F" if text.isalpha() else text, dice_known=bool(state.dice))
    if text in "=+":
        raise Mistake(f"{text} bears checkers off, which cannot be done here", "write the roll and the play")
    if not board.mine[BAR]:
        raise Mistake(f"{text} is about entering, but no checker is on the bar", "a turn starts with both dice: 31P")
    raise Mistake(f"no roll fits {text} here", "write the roll and the play")


def _fits(board: Board, play: Play, text: str) -> bool:
    if text.isalpha():
        return bool(board.mine[BAR]) and not play.steps
    if text.isdigit():
        return [step[:2] for step in play.steps] == [(BAR, BAR - int(text))]
    # The rolls are tried from the highest down, so these come from the highest points.
    return all(step.to == OFF for step in play.steps) and len(play.steps) in ((2,) if text == "=" else (3, 4))
