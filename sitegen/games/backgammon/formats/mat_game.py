"""Replays the cells of one game of match text."""

from __future__ import annotations

import re
from dataclasses import replace

from sitegen.games.backgammon.formats.mat_header import Header
from sitegen.games.backgammon.notation import Leg, parse_play
from sitegen.games.backgammon.replay import BackgammonReplay
from sitegen.games.backgammon.rules.plays import BAR, OFF, Board, Dice, checkers, legal_plays, roll
from sitegen.games.backgammon.rules.state import State, check_checkers
from sitegen.games.record import Note, Outcome, Record, Standing
from sitegen.problems import Location, Mistake, Problems, quoted

_CUBE = re.compile(r"(doubles|takes|drops|passes|beavers|raccoons)(?:\s*=+>\s*(\d+))?", re.I)
_RESULT = re.compile(r"(wins|losses)\s+(\d{1,6})\s+points?(?:\s+and the match)?|resign(?:s|ed)?(?: game| match)?", re.I)
_ACTIONS = {"doubles": "double", "takes": "take", "drops": "pass", "passes": "pass"}


class MatchGame:
    """One game's rows."""

    def __init__(self, number: int, header: Header, where: Location, problems: Problems) -> None:
        self.number, self.header, self.where = number, header, where
        self.replay = BackgammonReplay(header.opening(), problems)
        self.has_score = False
        self.names: tuple[str, str] | None = None
        self.stated: Outcome | None = None
        self.stated_where = where
        # A roll with no play is a resignation if nothing follows it, and so has to wait.
        self.unplayed: tuple[int, Dice, bool, Location] | None = None
        self._waiting_notes: list[Note] = []  # about that roll
        self._pending: State | None = None

    def remark(self, note: Note) -> None:
        if self.unplayed:
            self._waiting_notes.append(note)
        else:
            self.replay.remark(note)

    def cell(self, side: int, text: str, where: Location) -> None:
        replay = self.replay
        if match := _RESULT.fullmatch(text):
            winner = side if (match[1] or "").lower() == "wins" else 1 - side
            self.stated, self.stated_where = Outcome(winner, int(match[2] or 0), "resignation"), where
            return
        cube, rolled = _CUBE.fullmatch(text), re.fullmatch(r"([1-6])([1-6]):\s*(.*)", text)
        if not cube and not rolled:
            hint = "a cell holds a roll and a play, as 31: 8/5 6/5, and a comment starts with ;"
            raise Mistake(f"cannot read the cell {quoted(text)}", hint)
        if replay.stopped:
            return
        self._play_unplayed()
        if cube:
            replay.recorded_cube(side, _ACTIONS.get(cube[1].lower(), "double"), where)
            replay.check_cube_value(cube[2], where)
        elif rolled:
            dice, play = roll(rolled[1], rolled[2]), rolled[3]
            if not play.strip("?"):
                self.unplayed = side, dice, bool(play), where
            elif play.lower().startswith("illegal play"):
                self._dump(side, dice, play, where)
            else:
                replay.recorded_play(side, dice, parse_play(play), where)

    def _play_unplayed(self) -> None:
        if self.unplayed:
            (side, dice, hidden, where), self.unplayed = self.unplayed, None
            if hidden:
                mistake = Mistake("this play was not recorded, but the game goes on", "write the play in place of ???")
                self.replay.stop(mistake, where)
            else:
                self.replay.recorded_play(side, dice, (), where)
            self._release_notes()

    def _release_notes(self) -> None:
        for note in self._waiting_notes:
            self.replay.remark(note)
        self._waiting_notes = []

    def _dump(self, side: int, dice: Dice, text: str, where: Location) -> None:
        """Snowie writes the position after an illegal play in place of the play."""
        replay = self.replay
        replay.take_dice()
        replay.recorded_turn(side, where)
        fields = text.partition("(")[2].split(";")[12:38]
        if len(fields) < 26 or not all(re.fullmatch(r"-?\d\d?", field) for field in fields):
            raise Mistake("cannot read the position after this illegal play", "write the play itself instead")
        counts = [int(field) for field in fields]
        first = checkers({point: count for point, count in enumerate(counts) if point and count > 0})
        second = checkers({BAR - point: abs(count) for point, count in enumerate(counts) if count < 0 or not point})
        check_checkers((first, second))
        before = replay.state.board
        # The dump's first player need not be the left column's, so go by whose checkers stayed put.
        after = min(Board(first, second), Board(second, first), key=lambda board: _unlike(board.theirs, before.theirs))
        outcome = replay.force(dice, legs_between(before, after), after)
        replay.problems.warn(where, "illegal play: the file gives only the position after it", outcome)

    def finish(self) -> None:
        replay = self.replay
        if self.unplayed and not replay.stopped and not replay.outcome:
            side, dice, hidden, _ = self.unplayed
            if not hidden and not legal_plays(replay.state._replace(turn=side).board, dice):
                self._play_unplayed()
            else:
                replay.take_dice()
                if replay.plies:
                    self._pending = replay.state._replace(turn=side, dice=dice)
                else:
                    replay.start = replay.state = replay.state._replace(turn=side, dice=dice)
        if not self._pending:
            self._release_notes()
        if self.stated and not replay.outcome:
            cube, points = replay.state.cube, self.stated.points
            forfeit = not replay.plies
            if points > 3 * cube and not (forfeit or replay.stopped):
                message = f"game {self.number} cannot be worth {points} points with the cube on {cube}"
                needed = replay.start.length - replay.start.score[self.stated.winner]
                # The match's length is the winner's final score, and no sign of a backgammon.
                most = cube if points == replay.start.length else 3 * cube
                points = min(points, max(most, needed))  # it may be the whole match that was given up
                replay.problems.notice(self.where, message, f"it is counted as {points}")
            replay.conceded = self.stated._replace(points=points or cube, how="" if replay.stopped else "resignation")

    def check_score(self, following: MatchGame) -> None:
        """Only its column says who won a game, so the next score line has the last word."""
        replay, score = self.replay, following.replay.start.score
        names = self.names or ("", "")
        if names[0] != names[1] and following.names == (names[1], names[0]):  # the players have changed columns
            score = (score[1], score[0])
        gains = [after - before for before, after in zip(replay.start.score, score, strict=True)]
        outcome, rise = replay.outcome, f"the score goes up by {gains[0]}-{gains[1]}"
        if outcome and gains[outcome.winner] == outcome.points and not gains[1 - outcome.winner]:
            return
        if min(gains) == 0 < max(gains) and not replay.state.outcome():
            if self.stated and self.stated.points not in (0, max(gains)) and not replay.stopped:
                message = f"the result of game {self.number} is {self.stated.points}, but {rise}"
                replay.problems.notice(self.stated_where, message, f"it is counted as {max(gains)}")
            replay.conceded = Outcome(gains.index(max(gains)), max(gains), "" if replay.stopped else "resignation")
        elif outcome:
            winner = names[outcome.winner] or "the winner"
            message = f"game {self.number} is worth {outcome.points} to {winner}, but {rise}"
            report = replay.problems.notice if gains[outcome.winner] > 0 else replay.problems.warn
            report(following.where, message, "the score is shown as recorded")
        elif any(gains) and not replay.stopped:
            message = f"game {self.number} has no result, and {rise}"
            replay.problems.notice(following.where, message, "is a game missing? The score is shown as recorded")

    def record(self) -> Record:
        start = self.replay.start
        return replace(
            self.replay.record(self.where),
            players=self.names or ("", ""),
            tags=self.header.shown_tags(),
            standing=Standing(self.number, start.length, start.score, "crawford" if start.crawford else ""),
            pending=self._pending,
            closing=tuple(self._waiting_notes),
        )


def _unlike(one: tuple[int, ...], other: tuple[int, ...]) -> int:
    return sum(abs(a - b) for a, b in zip(one, other, strict=True))


def legs_between(before: Board, after: Board) -> list[Leg]:
    change = [(point, after.mine[point] - before.mine[point]) for point in range(BAR, OFF - 1, -1)]
    origins = [point for point, count in change for _ in range(-count)]
    ends = [point for point, count in change for _ in range(count)]
    hits = [point for point in range(1, BAR) if before.opposing(point) > after.opposing(point) and point not in ends]
    legs = []
    for origin, end in zip(origins, ends, strict=False):
        stops = [point for point in reversed(hits) if end < point < origin]
        hits = [point for point in hits if point not in stops]
        legs.append(Leg((origin, *stops, end)))
    return legs
