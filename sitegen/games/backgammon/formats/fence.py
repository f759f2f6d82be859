"""Reads the moves of a backgammon fence, or a file of Nactation strings, into records."""

from __future__ import annotations

from dataclasses import replace

from sitegen.games.annotation import Annotations
from sitegen.games.backgammon.formats.ids import parse_position
from sitegen.games.backgammon.formats.nacbracs import read_nacbracs
from sitegen.games.backgammon.formats.starting_position import with_options
from sitegen.games.backgammon.formats.tokens import Token, tokenize
from sitegen.games.backgammon.formats.turns import Turns
from sitegen.games.backgammon.nactation.reader import NEW, OLD
from sitegen.games.backgammon.replay import Replay
from sitegen.games.backgammon.rules.plays import legal_plays
from sitegen.games.backgammon.rules.state import State, check_checkers
from sitegen.games.record import Outcome, Record, Remark, Wording
from sitegen.options import Options
from sitegen.problems import AuthorError, Mistake, Problems
from sitegen.source import Source

_TURNS = ("turn", "cube", "unrecorded")


def read_fence(source: Source, options: Options, problems: Problems, start: State) -> list[Record]:
    intro, tokens = tokenize(source, problems, options.choice("comments", ("text", "markdown")) == "markdown")
    games = [_Game(source, options, problems, start, intro)]
    for index, token in enumerate(tokens):
        if games[-1].is_ended_by(token):
            games.append(_Game(source, options, problems, start, Annotations()))
        games[-1].take(token, tokens[index + 1 : index + 13])
    return [game.record() for game in games]


class _Game:
    def __init__(self, source: Source, options: Options, problems: Problems, start: State, intro: Annotations) -> None:
        self._options, self._problems = options, problems
        self._edition = options.choice("edition", (NEW, OLD)) if options.text("edition") else ""
        self._replay = Replay(start, problems)
        self._replay.intro += intro.remarks
        self._turns = Turns(self._replay, self._edition, options.choice("illegal", ("error", "allow")) == "allow")
        self._where = source.at()
        self._begun = False
        self._pending: State | None = None
        self._closing: list[Remark] = []
        self._conditions: Wording | None = None

    def is_ended_by(self, token: Token) -> bool:
        """A position or a heading starts the next game, and so does a new line once this one is over."""
        if not self._begun:
            return False
        if token.kind in ("position", "heading"):
            return True
        return token.kind in ("turn", "top") and bool(self._replay.outcome) and token.starts_line()

    def take(self, token: Token, following: list[Token]) -> None:
        replay = self._replay
        if not self._begun:
            self._where = token.where
        if token.kind == "unreadable":
            replay.stopped = replay.stopped or token.where
        if not replay.stopped:
            try:
                self._take(token, following)
            except Mistake as mistake:
                replay.stop(mistake, token.where)
            except AuthorError as error:
                hints = [error.problem.hint, self._turns.earlier_cause([token, *following])]
                replay.stop(Mistake(error.problem.message, "\n".join(filter(None, hints))), error.problem.where)
        self._begun |= token.kind != "heading"

    def _take(self, token: Token, following: list[Token]) -> None:
        replay = self._replay
        if token.kind == "position":
            replay.start = replay.state = with_options(parse_position(token.text), self._options)
        elif token.kind == "top" and not replay.plies:  # later on it is a hyphen at the start of a wrapped line
            replay.start = replay.state = replay.state._replace(turn=1)
        elif token.kind == "score":
            if following and following[0].kind in _TURNS and not following[0].starts_line():
                raise Mistake(f"{token.text} has no roll", "a turn starts with both dice, as in 21d")
            self._conditions = Wording(f"conditions_{token.text}")
        elif token.kind == "concession":
            self._concede(token)
        elif token.kind == "nacbracs":
            about = self._pending or (replay.plies[-1].before if replay.plies else replay.state)
            self._remark(read_nacbracs(token, about, self._edition, self._problems))
        elif token.kind in _TURNS and not self._poses_question(token, following):
            self._play(token)
            return
        for remark in token.annotations.remarks:
            self._remark(remark)

    def _remark(self, remark: Remark) -> None:
        if self._pending:
            self._closing.append(remark)
        else:
            self._replay.remark(remark)

    def _concede(self, token: Token) -> None:
        state = self._replay.state
        if self._replay.outcome:
            raise Mistake("the game is already over", f"remove {token.text}")
        winner = state.actor if token.match["verb"].lower() == "wins" else 1 - state.actor
        self._replay.conceded = Outcome(winner, int(token.match["points"] or state.cube), "resignation")

    def _poses_question(self, token: Token, following: list[Token]) -> bool:
        """A last bare roll with a choice of plays is a position to play."""
        if token.symbols != (None,) or token.legs is not None:
            return False
        after = next((other for other in following if other.kind not in ("nacbracs", "score")), None)
        if after and after.kind not in ("position", "heading", "concession"):
            return False
        self._replay.take_dice()
        state, dice = self._replay.state, self._turns.dice(token)
        if len(legal_plays(state.board, dice)) > 1:
            self._pending = state._replace(dice=dice)
        return self._pending is not None

    def _play(self, token: Token) -> None:
        replay = self._replay
        if not replay.plies:
            check_checkers(replay.state.sides)
            if token.dice and token.dice[0] == token.dice[1] and replay.state.is_opening():
                self._problems.notice(token.where, "a game cannot open with a doublet", "is the first turn missing?")
        self._turns.make(token)
        replay.plies[-1] = token.annotations.onto(replay.plies[-1])

    def record(self) -> Record:
        record = self._replay.record(self._where)
        return replace(record, pending=self._pending, closing=tuple(self._closing), conditions=self._conditions)
