"""Reads the moves of a backgammon fence, or a file of Nactation strings, into records."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from sitegen.games.annotation import Annotations
from sitegen.games.backgammon.formats.ids import parse_position
from sitegen.games.backgammon.formats.nacbracs import read_nacbracs
from sitegen.games.backgammon.formats.starting_position import with_options
from sitegen.games.backgammon.formats.tokens import Token, parse
from sitegen.games.backgammon.formats.turns import Turns
from sitegen.games.backgammon.nactation.first_release import is_written_by_first_release, may_be_from_first_release
from sitegen.games.backgammon.nactation.reader import EARLY, NEW, OLD
from sitegen.games.backgammon.replay import BackgammonReplay
from sitegen.games.backgammon.rules.plays import legal_plays
from sitegen.games.backgammon.rules.state import State, check_checkers
from sitegen.games.lines import Line, Written, annotate
from sitegen.games.record import Note, Outcome, Ply, Record, Remark, Table, Wording
from sitegen.options import Options
from sitegen.problems import AuthorError, Mistake, Problems
from sitegen.source import Source

_TURNS = ("turn", "cube", "unrecorded")
_ANSWERS = ("take", "pass", "beaver", "raccoon")
_LOOK_AHEAD = 12


def read_fence(source: Source, options: Options, problems: Problems, start: State) -> list[Record]:
    main = parse(source, problems, options.choice("comments", ("text", "markdown")) == "markdown")
    found = Problems()
    records = _replay(main, source, options, found, start, first_release=False)
    if may_be_from_first_release(found):
        # One changed reading alters every later board, so a stored string is kept whole under the rules it had.
        found_then = Problems()
        records_then = _replay(main, source, options, found_then, start, first_release=True)
        fits_better = found.failed(strict=True) and not found_then.failed(strict=True)
        opens_only_then = found.failed() and not found_then.failed()
        if fits_better or opens_only_then or (not found_then.failed() and is_written_by_first_release(records_then)):
            records, found = records_then, found_then
    problems.extend(found)
    return records


def _replay(
    main: Line[Token], source: Source, options: Options, problems: Problems, start: State, first_release: bool
) -> list[Record]:
    games = [_Game(source, options, BackgammonReplay(start, problems), first_release)]
    games[0].replay.annotate(main.intro)
    for written, following in _looking_ahead(main):
        if games[-1].is_ended_by(written.move):
            games.append(_Game(source, options, BackgammonReplay(start, problems), first_release))
        games[-1].take(written, following)
    return [game.record() for game in games]


def _looking_ahead(line: Line[Token]) -> Iterator[tuple[Written[Token], list[Token]]]:
    """Each entry of the line with the next few tokens."""
    tokens = [written.move for written in line.moves]
    for index, written in enumerate(line.moves, 1):
        yield written, tokens[index : index + _LOOK_AHEAD]


def _opens_with_answer(line: Line[Token]) -> bool:
    return bool(line.moves) and line.moves[0].move.kind == "cube" and line.moves[0].move.action in _ANSWERS


class _LineOfPlay:
    """Replays a variation, and is the part of a game that makes turns."""

    def __init__(self, options: Options, replay: BackgammonReplay, first_release: bool) -> None:
        self.replay, self._first_release = replay, first_release
        self._options, self._problems = options, replay.problems
        self._edition = options.choice("edition", (NEW, OLD, EARLY)) if options.text("edition") else ""
        allow_illegal = options.choice("illegal", ("error", "allow")) == "allow"
        partial = options.flag("partial") if "partial" in options else None
        self._turns = Turns(replay, self._edition, allow_illegal, partial, first_release)

    def take(self, written: Written[Token], following: list[Token]) -> None:
        replay, token = self.replay, written.move
        if token.kind == "unreadable":
            replay.stopped = replay.stopped or token.where
        if replay.stopped:
            return
        try:
            self._take(written, following)
        except Mistake as mistake:
            replay.stop(mistake, token.where)
        except AuthorError as error:
            hints = [error.problem.hint, self._turns.earlier_cause([token, *following])]
            replay.stop(Mistake(error.problem.message, "\n".join(filter(None, hints))), error.problem.where)

    def _take(self, written: Written[Token], following: list[Token]) -> None:
        replay, token = self.replay, written.move
        if token.kind in _TURNS:
            self._play(written)
        elif not replay.plies:
            hint = "write it as (21S 64H) or (Double Take), and put words in {braces}"
            raise Mistake("a variation opens with a roll or a cube action", hint)
        elif token.kind == "nacbracs":
            replay.remark(self._table(token, replay.plies[-1].before))
            self._annotate_latest(written)
        elif token.kind == "concession":
            replay.conceded = self._concession(token)
            replay.remark(Note(token.text))
            replay.annotate(self._about_no_move(written))
        else:
            raise Mistake(f"{token.text} has no roll", "a turn starts with both dice, as in 21d")

    def _table(self, nacbracs: Token, about: State) -> Table:
        return read_nacbracs(nacbracs, about, self._edition, self._problems, self._first_release)

    def _concession(self, token: Token) -> Outcome:
        state = self.replay.state
        if self.replay.outcome:
            raise Mistake("the game is already over", f"remove {token.text}")
        winner = state.actor if token.match["verb"].lower() == "wins" else 1 - state.actor
        return Outcome(winner, int(token.match["points"] or state.cube), "resignation")

    def _play(self, written: Written[Token]) -> None:
        replay, token = self.replay, written.move
        if not replay.plies:
            check_checkers(replay.state.sides)
            if token.dice and token.dice[0] == token.dice[1] and replay.state.is_opening():
                self._problems.notice(token.where, "a game cannot open with a doublet", "is the first turn missing?")
        implies_take = replay.state.offers and token.kind != "cube"
        self._turns.make(token)
        if implies_take and written.variations:
            # In `C 62R (P)`, the pass replaces the take that the roll implies.
            take, others = Written(token), []
            for line in written.variations:
                if _opens_with_answer(line):
                    take.add_variation(line)
                else:
                    others.append(line)
            replay.plies[-2] = annotate(replay.plies[-2], take, self._variation)
            written = replace(written, variations=others)
        self._annotate_latest(written)

    def _annotate_latest(self, written: Written[Token]) -> None:
        self.replay.plies[-1] = annotate(self.replay.plies[-1], written, self._variation)

    def _variation(self, line: Line[Token], replaced: Ply) -> list[Ply]:
        # A variation may have another roll, unless the dice were part of the starting position.
        start = self.replay.start if replaced is self.replay.plies[0] else replaced.before._replace(dice=None)
        variation = _LineOfPlay(self._options, self.replay.variation(replaced, start), self._first_release)
        for written, following in _looking_ahead(line):
            variation.take(written, following)
        return variation.replay.plies

    def _about_no_move(self, written: Written[Token]) -> Annotations:
        """The annotations of a token that makes no move, less its signs. Raises Mistake for a variation."""
        token, annotations = written.move, written.annotated()
        if written.variations and token.kind == "turn":
            hint = f"write a play first and the others in brackets, as in {token.text}: play ({token.text}: other play)"
            raise Mistake(f"a variation follows {token.text}, which is a roll and not a play", hint)
        if written.variations:
            raise Mistake(
                f"a variation follows {token.text}, which is not a play or a cube action",
                "put it after the turn that it replaces",
            )
        for glyph in annotations.glyphs:
            message = f"the sign {glyph.sign} is left out, since {token.text} is not a play or a cube action"
            self._problems.notice(token.where, message, "put it after a turn, or say it in a note")
        return replace(annotations, glyphs=[])


class _Game(_LineOfPlay):
    """A main line, with what only a whole game has: a starting position, an ending, a roll still to be played."""

    def __init__(self, source: Source, options: Options, replay: BackgammonReplay, first_release: bool) -> None:
        super().__init__(options, replay, first_release)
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
        return token.kind in ("turn", "top") and bool(self.replay.outcome) and token.starts_line()

    def take(self, written: Written[Token], following: list[Token]) -> None:
        if not self._begun:
            self._where = written.move.where
        super().take(written, following)
        if written.move.kind != "heading":
            self._begun = True

    def _take(self, written: Written[Token], following: list[Token]) -> None:
        replay, token = self.replay, written.move
        if token.kind == "position":
            replay.start = replay.state = with_options(parse_position(token.text), self._options)
        elif token.kind == "top" and not replay.plies:  # later on it is a hyphen at the start of a wrapped line
            replay.start = replay.state = replay.state._replace(turn=1)
        elif token.kind == "score":
            if following and following[0].kind in _TURNS and not following[0].starts_line():
                raise Mistake(f"{token.text} has no roll", "a turn starts with both dice, as in 21d")
            self._conditions = Wording(f"conditions_{token.score_letter}")
        elif token.kind == "concession":
            replay.conceded = self._concession(token)
        elif token.kind == "nacbracs":
            self._nacbracs(token)
        elif token.kind in _TURNS and not self._poses_question(token, following):
            self._play(written)
            return
        self._annotate_after(written)

    def _annotate_after(self, written: Written[Token]) -> None:
        """What follows a token that makes no move is about the roll to play, the latest ply, or the start."""
        replay = self.replay
        if self._pending:
            annotations = self._about_no_move(written)
            self._closing += annotations.notes
            if not replay.plies:
                replay.annotate(replace(annotations, notes=[]))
            elif annotations.marks:
                message = "marks on a roll that is still to be played are left out"
                self._problems.warn(written.move.where, message, "use a diagram, with its arrows and highlight keys")
        elif written.move.kind == "concession":
            replay.annotate(self._about_no_move(written))
        elif replay.plies:
            self._annotate_latest(written)
        elif written.variations:
            raise Mistake("the variation after this follows no move", "put it after the turn that it replaces")
        else:
            replay.annotate(written.annotated())

    def _nacbracs(self, token: Token) -> None:
        replay = self.replay
        if self._pending:
            self._closing.append(self._table(token, self._pending))
        else:
            about = replay.plies[-1].before if replay.plies else replay.state
            replay.remark(self._table(token, about))

    def _poses_question(self, token: Token, following: list[Token]) -> bool:
        """A last bare roll with a choice of plays is a position to play."""
        if token.symbols != (None,) or token.legs is not None:
            return False
        after = next((other for other in following if other.kind not in ("nacbracs", "score")), None)
        if after and after.kind not in ("position", "heading", "concession"):
            return False
        self.replay.take_dice()
        state, dice = self.replay.state, self._turns.dice(token)
        if len(legal_plays(state.board, dice)) > 1:
            self._pending = state._replace(dice=dice)
        return self._pending is not None

    def record(self) -> Record:
        record = self.replay.record(self._where)
        return replace(record, pending=self._pending, closing=tuple(self._closing), conditions=self._conditions)
