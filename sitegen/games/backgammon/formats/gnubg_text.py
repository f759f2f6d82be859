"""Reads GNU Backgammon's text exports: games, positions and cube decisions.

Every turn is replayed, and must arrive at the ID of the board that is printed next.
"""

from __future__ import annotations

from dataclasses import replace

from sitegen.games.annotation import glyph
from sitegen.games.backgammon.formats.gnubg_text_analysis import EXPORT_AGAIN, PrintedAnalysis, equity_of_one_per_cent
from sitegen.games.backgammon.formats.gnubg_text_layout import PrintedBoard, PrintedGame, parse
from sitegen.games.backgammon.formats.starting_position import with_options
from sitegen.games.backgammon.notation import parse_play
from sitegen.games.backgammon.replay import BackgammonReplay
from sitegen.games.backgammon.rules.plays import checkers
from sitegen.games.backgammon.rules.state import State
from sitegen.games.record import Note, Outcome, Ply, Record, Remark, Standing, Table
from sitegen.options import Options
from sitegen.problems import AuthorError, Mistake, Problems
from sitegen.source import Source

_CUBE_ACTIONS = {"doubles": "double", "accepts": "take", "rejects": "pass"}
_HYPERGAMMON = checkers({24: 1, 23: 1, 22: 1})


def read_gnubg_text(source: Source, options: Options, problems: Problems) -> list[Record]:
    """Raises AuthorError."""
    records = []
    for game in parse(source):
        first = game.boards[0]
        if first.state.sides == (_HYPERGAMMON, _HYPERGAMMON):
            hint = "only backgammon and Nackgammon can be read"
            raise AuthorError(first.where, "Hypergammon is not supported", hint)
        if len(game.boards) == 1 and not game.winner and (first.analysis.has_figures or not first.verb):
            records.append(_position(game, options))
        else:
            records.append(_Game(game, options.number("candidates", 5, range(100)), problems).record())
    return records


def _position(game: PrintedGame, options: Options) -> Record:
    """X sits at the bottom, as in the drawing."""
    (board,) = game.boards
    limit = options.number("candidates", 0, range(100))
    # The ID of a turn that is already in the game record may be from before its roll.
    state = board.state._replace(dice=board.state.dice or board.analysis.dice)
    plays = board.analysis.plays(state, None, limit)
    cube = [table._replace(folded=bool(plays)) for table in board.analysis.cube(state)]
    notes = board.notes
    if board.play and not any(row.chosen for table in plays for row in table.rows):
        notes = [Note(board.play), *notes]
    return Record(
        "backgammon",
        with_options(state, options),
        players=(game.names.get("X", ""), game.names.get("O", "")),
        tags=game.tags,
        intro=(*game.notes, *plays, *cube, *notes),
        where=board.where,
    )


def _with_o_first(state: State) -> State:
    """In a game O is side 0, as in the program's SGF and match text."""
    return state._replace(
        sides=(state.sides[1], state.sides[0]),
        turn=1 - state.turn,
        owner=None if state.owner is None else 1 - state.owner,
        score=(state.score[1], state.score[0]),
    )


def _folded(tables: list[Table]) -> list[Table]:
    return [table._replace(folded=True) for table in tables]


class _Game:
    def __init__(self, game: PrintedGame, candidates: int, problems: Problems) -> None:
        self._game, self._candidates, self._problems = game, candidates, problems
        self._replay = BackgammonReplay(_with_o_first(game.boards[0].state)._replace(dice=None), problems)
        self._players = (game.names.get("O", ""), game.names.get("X", ""))
        self._in_match_chances = any(board.analysis.is_in_match_chances for board in game.boards)
        self._pending: State | None = None
        self._closing: list[Remark] = []

    def record(self) -> Record:
        game, replay = self._game, self._replay
        replay.intro += game.notes
        for board in game.boards:
            try:
                self._take(board)
            except Mistake as mistake:
                replay.stop(mistake, board.turn_where or board.where)
                break
        else:
            self._apply_result()
        if self._in_match_chances and equity_of_one_per_cent(replay.start) is None:
            message = "this match is too long for its winning chances to give an error rate or luck"
            self._problems.notice(game.where, message, "have GNU Backgammon show equities, and export it again")
        start = replay.start
        return replace(
            replay.record(game.where),
            players=self._players,
            tags=game.tags,
            standing=Standing(game.number or 1, start.length, start.score, "crawford" if start.crawford else ""),
            pending=self._pending,
            closing=tuple(self._closing),
        )

    def _take(self, board: PrintedBoard) -> None:
        replay, printed = self._replay, _with_o_first(board.state)
        if board.verb in _CUBE_ACTIONS:
            if not (printed.offers and replay.state.offers):
                self._arrive_at(printed, board)
            side = replay.state.actor if replay.state.offers else printed.turn
            replay.recorded_cube(side, _CUBE_ACTIONS[board.verb], board.turn_where or board.where)
        elif board.verb in ("moves", "cannot move"):
            if not (dice := printed.dice or board.analysis.dice):
                raise Mistake("the board above this play has no dice", EXPORT_AGAIN)
            self._arrive_at(printed, board)
            legs = parse_play(board.play) if board.play else ()
            replay.recorded_play(printed.turn, dice, legs, board.turn_where or board.where)
        else:
            self._take_no_turn(board, printed)
            return
        replay.plies[-1] = self._analysed(replay.plies[-1], board.analysis)
        for note in board.notes:
            replay.remark(note)

    def _take_no_turn(self, board: PrintedBoard, printed: State) -> None:
        """A resignation, or the decision at which an unfinished game stands."""
        replay = self._replay
        is_last = board is self._game.boards[-1] and not replay.outcome
        if is_last and (printed.dice or board.analysis.has_figures):
            self._arrive_at(printed, board)
            self._pending = replay.state._replace(dice=printed.dice)
            if self._candidates:
                self._closing += board.analysis.plays(self._pending, None, self._candidates)
                self._closing += board.analysis.cube(self._pending)
            self._closing += board.notes
        else:
            for note in board.notes:
                replay.remark(note)

    def _arrive_at(self, printed: State, board: PrintedBoard) -> None:
        replay, state = self._replay, self._replay.state
        if (printed.sides, printed.cube, printed.owner) != (state.sides, state.cube, state.owner):
            message = "this board does not follow from the turn before it"
            self._problems.warn(board.where, message, "it is shown as printed; is a turn missing, or was it edited?")
            replay.state = printed._replace(dice=None, plies=state.plies)

    def _analysed(self, ply: Ply, analysis: PrintedAnalysis) -> Ply:
        tables: list[Table] = []
        # A take repeats the figures of its double.
        is_first_answer = bool(ply.before.offers) and len(self._replay.plies) == 1
        if self._candidates and (ply.move == "double" or analysis.has_missed_double or is_first_answer):
            tables += analysis.cube(ply.before)
        if self._candidates:
            # A forced play needs no table.
            tables += [table for table in analysis.plays(ply.before, ply, self._candidates) if analysis.has_choice]
        glyphs = (glyph(analysis.sign),) if analysis.sign else ()
        judgement = analysis.judgement(ply, self._in_match_chances)
        return ply._replace(remarks=tuple(_folded(tables)), glyphs=glyphs, analysis=judgement)

    def _apply_result(self) -> None:
        game, replay = self._game, self._replay
        if not game.result_where:
            return
        if self._players[0] == self._players[1]:
            if not replay.outcome:
                message = "the result is left out, since both players have this name"
                self._problems.warn(game.result_where, message, "give them different names, and export it again")
            return
        stated = Outcome(self._players.index(game.winner), game.points, "resignation")
        if replay.outcome:
            replay.check_result(stated, game.result_where)
        else:
            replay.conceded = stated
