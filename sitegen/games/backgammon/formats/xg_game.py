"""Replays one game of an eXtreme Gammon file, and checks each turn against the board that the file gives."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from xgparse.xgstruct import CubeEntry, FooterGameEntry, MoveEntry

from sitegen.games.backgammon.formats.mat_game import legs_between
from sitegen.games.backgammon.formats.xg_analysis import CubeAnalysis, PlayAnalysis, luck_of
from sitegen.games.backgammon.formats.xg_boards import board_from, dice_from, legs_from, placed, play_to, side_of
from sitegen.games.backgammon.formats.xg_file import SAVE_AGAIN, XgFile, XgGame, comment_number
from sitegen.games.backgammon.notation import as_written
from sitegen.games.backgammon.replay import BackgammonReplay, play_ply
from sitegen.games.backgammon.rules.plays import Board, Dice, legal_plays
from sitegen.games.backgammon.rules.state import State, check_checkers
from sitegen.games.record import Analysis, Decision, Note, Outcome, Record, Remark, Table
from sitegen.problems import Location, Mistake, Problems

_PASSED, _TAKEN, _RAISED = 0, 1, 2  # the answer to a double, a beaver or a raccoon
_SETTLED = 1000  # added to the way a game ended


class XgGameReader:
    def __init__(self, file: XgFile, game: XgGame, number: int, start: State, where: Location, candidates: int) -> None:
        self._file, self._game, self._number = file, game, number
        self._where, self._candidates = where, candidates
        self.problems = Problems()
        self._replay = BackgammonReplay(start, self.problems)
        self._not_doubled: CubeEntry | None = None  # waits for the roll that follows it
        self._pending: State | None = None
        self._closing: list[Remark] = []

    def remarks(self, remarks: Sequence[Remark]) -> None:
        for remark in remarks:
            if self._pending:
                self._closing.append(remark)
            else:
                self._replay.remark(remark)

    def comment(self, number: int) -> None:
        comments = self._file.comments
        if number >= len(comments):
            self.problems.notice(self._where, "a comment is missing from the file")
        elif number >= 0 and comments[number]:
            self.remarks([Note(comments[number])])

    def record(self) -> Record:
        return replace(self._replay.record(self._where), pending=self._pending, closing=tuple(self._closing))

    def read_position(self) -> None:
        """The decision that the file poses: a roll to play if it has one, or else the cube. Raises Mistake."""
        entries, replay = self._game.entries, self._replay
        cube = next((entry for entry in entries if isinstance(entry, CubeEntry)), None)
        move = next((entry for entry in entries if isinstance(entry, MoveEntry) and dice_from(entry.dice)), None)
        state = self._position_of(move or cube or entries[0])._replace(dice=dice_from(move.dice) if move else None)
        replay.start = replay.state = state
        self.comment(self._game.header.comment_header_game)
        tables = self._cube_tables(cube, always=not move) if cube else []
        if move:
            tables += self._play_tables(move, state, board_from(move.position_end) if move.played else None)
        self.remarks([table._replace(folded=False) for table in tables])
        for number in dict.fromkeys(map(comment_number, entries)):
            self.comment(number)
        self.comment(self._game.header.comment_footer_game)

    def read_game(self) -> None:
        game, replay = self._game, self._replay
        self.comment(game.header.comment_header_game)
        for entry in game.entries:
            if replay.stopped:
                self.comment(comment_number(entry))
                continue
            with self._naming(f"game {self._number}, turn {len(replay.plies) + 1}"):
                try:
                    self._take(entry)
                except Mistake as mistake:
                    replay.stop(Mistake(mistake.message, mistake.hint or SAVE_AGAIN), self._where)
                    self.comment(comment_number(entry))
        with self._naming(f"game {self._number}"):
            self._remark_on_no_double()
            if game.has_gap:
                self.problems.notice(self._where, "the file says that turns are missing")
            if game.footer:
                self._finish(game.footer)
            self.comment(game.header.comment_footer_game)

    @contextmanager
    def _naming(self, place: str) -> Iterator[None]:
        """A binary file has no lines, so each message says where it is about."""
        first = len(self.problems)
        yield
        found = self.problems[first:]
        self.problems[first:] = [problem._replace(message=f"{place}: {problem.message}") for problem in found]

    def _position_of(self, entry: CubeEntry | MoveEntry) -> State:
        state = self._replay.state._replace(turn=side_of(entry.active_p))
        automatic = self._game.header.number_of_auto_doubles
        if isinstance(entry, CubeEntry):
            return placed(state, entry.position, entry.cube_b, automatic)
        return placed(state, entry.position_i, entry.cube_a, automatic)

    def _take(self, entry: CubeEntry | MoveEntry) -> None:
        replay = self._replay
        is_roll = isinstance(entry, MoveEntry) and any(entry.dice)
        if replay.outcome and not is_roll and not (isinstance(entry, CubeEntry) and entry.double == 1):
            self.comment(comment_number(entry))  # XG had got ready for a turn that never came
            return
        if self._pending:
            raise Mistake("this play was not recorded, but the game goes on", "enter the play in eXtreme Gammon")
        replay.take_dice()
        self._go_to(self._position_of(entry))
        if isinstance(entry, CubeEntry):
            self._remark_on_no_double()
            if entry.double == 1:
                self._double(entry)
            else:
                self._not_doubled = entry
        elif is_roll:
            self._roll(entry)
        else:
            self.comment(entry.comment_move)

    def _go_to(self, stated: State) -> None:
        replay = self._replay
        if not replay.plies:
            replay.start = replay.state = stated
        elif stated._replace(turn=replay.state.turn) != replay.state:
            changed = "position" if stated.sides != replay.state.sides else "cube"
            message = f"the {changed} does not follow from the turns before"
            self.problems.warn(self._where, message, "it is shown as the file has it; was it edited here?")
            replay.state = stated._replace(turn=replay.state.turn)

    def _double(self, entry: CubeEntry) -> None:
        replay, analysis = self._replay, CubeAnalysis(entry, self._file.trials)
        replay.recorded_cube(side_of(entry.active_p), "double", self._where)
        self._judge(Analysis(cube=analysis.of_doubler()))
        self.remarks(self._cube_tables(entry, always=True))
        self.comment(entry.comment_cube)
        answers = ((entry.take, "beaver"), (entry.beaver_r, "raccoon"), (entry.raccoon_r, ""))
        for answer, raised in answers:
            action = {_PASSED: "pass", _TAKEN: "take", _RAISED: raised}.get(answer)
            if not action:
                return
            is_first_answer = replay.state.offers == 1
            replay.cube(action)
            if is_first_answer:
                self._judge(Analysis(cube=analysis.of_taker()))
            if answer != _RAISED:
                return

    def _roll(self, entry: MoveEntry) -> None:
        replay, dice = self._replay, dice_from(entry.dice)
        if not dice:
            raise Mistake(f"{entry.dice[0]} and {entry.dice[1]} are not a roll")
        side = side_of(entry.active_p)
        replay.recorded_turn(side, self._where)
        before = replay.state._replace(dice=dice)
        played = None
        if any(entry.position_end) or legs_from(entry.moves) or not legal_plays(before.board, dice):
            self._play(entry, side, dice)
            played = replay.state._replace(turn=side).board
            self._judge_roll(entry, before)
        elif replay.plies:
            self._pending = before
        elif entry is self._game.entries[-1]:
            replay.start = replay.state = before
        else:
            raise Mistake("this play was not recorded, but the game goes on", "enter the play in eXtreme Gammon")
        self._remark_on_no_double()
        self.remarks(self._play_tables(entry, before, played))
        self.comment(entry.comment_move)

    def _play(self, entry: MoveEntry, side: int, dice: Dice) -> None:
        replay, legs = self._replay, legs_from(entry.moves)
        board, result = replay.state.board, board_from(entry.position_end)
        if play := play_to(board, dice, result):
            replay.add(play_ply(replay.state, dice, play))
        elif not any(entry.position_end) or as_written(board, legs)[0] == result:
            replay.recorded_play(side, dice, legs, self._where)
        else:
            check_checkers((result.mine, result.theirs))
            shown = replay.force(dice, legs_between(board, result), result)
            self.problems.warn(self._where, "illegal play: the file gives only the position after it", shown)

    def _judge(self, analysis: Analysis) -> None:
        if analysis != Analysis():
            self._replay.analyse(analysis)

    def _judge_roll(self, entry: MoveEntry, before: State) -> None:
        cube = CubeAnalysis(self._not_doubled, self._file.trials).of_doubler() if self._not_doubled else None
        play: Decision | None = None
        if not self._replay.plies[-1].illegal:
            with self._leaving_out_analysis():
                play = PlayAnalysis(entry, before, self._file.trials).decision()
        self._judge(Analysis(play, cube, luck_of(entry)))

    @contextmanager
    def _leaving_out_analysis(self) -> Iterator[None]:
        try:
            yield
        except Mistake as mistake:
            self.problems.notice(self._where, f"the analysis of this play is left out: {mistake.message}")

    def _play_tables(self, entry: MoveEntry, before: State, played: Board | None) -> list[Table]:
        analysis, table = PlayAnalysis(entry, before, self._file.trials), None
        if self._candidates and analysis.has_rivals:
            with self._leaving_out_analysis():
                table = analysis.table(self._candidates, played)
        return [table] if table else []

    def _cube_tables(self, entry: CubeEntry, always: bool = False) -> list[Table]:
        """Before a roll, only where the cube was a question: a missed double, a rollout or a comment."""
        analysis = CubeAnalysis(entry, self._file.trials)
        is_wanted = always or analysis.is_double or analysis.trials or entry.comment_cube >= 0
        return [analysis.table()] if self._candidates and analysis.exists and is_wanted else []

    def _remark_on_no_double(self) -> None:
        entry, self._not_doubled = self._not_doubled, None
        if not entry:
            return
        replay, tables = self._replay, self._cube_tables(entry)
        # With no roll after it, the decision is about the board that the game ends on.
        is_unplayed = entry is self._game.entries[-1] and replay.plies and not replay.stopped
        if is_unplayed and (tables or entry.comment_cube >= 0):
            self._pending = replay.state
        self.remarks(tables)
        self.comment(entry.comment_cube)

    def _finish(self, footer: FooterGameEntry) -> None:
        replay = self._replay
        if footer.winner not in (1, -1) or footer.points_won < 0:
            return
        how = "" if replay.stopped or footer.termination >= _SETTLED else "resignation"
        stated = Outcome(side_of(footer.winner), footer.points_won, how)
        if replay.outcome:
            replay.check_result(stated, self._where)
        else:
            replay.conceded = stated
