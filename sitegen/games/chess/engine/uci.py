"""Reviews chess games and solves positions with Stockfish or any other UCI engine."""

from __future__ import annotations

import math
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from typing import NamedTuple

import chess
import chess.engine

from sitegen.games.chess.engine.puzzles import Candidate, unique_line
from sitegen.games.chess.engine.uci_process import UciProcess
from sitegen.games.chess.replay import Played
from sitegen.games.chess.rules.position import Setup
from sitegen.games.engine_pool import answers_in_order
from sitegen.games.record import Ply, Record, Variation
from sitegen.games.review import Effort, Review, Slip, Solution, find_program, sign_for, signed
from sitegen.problems import Mistake, Problems

DEPTH = 14
THRESHOLDS = (5.0, 10.0, 15.0)  # points of winning chances, out of 100

_LINE_PLIES = 6
_INSTALL = "install Stockfish (apt install stockfish, brew install stockfish, or stockfishchess.org)"


class _Verdict(NamedTuple):
    score: chess.engine.PovScore
    best_line: list[chess.Move]


def winning_chances(score: chess.engine.Score) -> float:
    """Out of 100, by the curve that Lichess fitted to its players' games."""
    return 100 / (1 + math.exp(-0.00368208 * max(-2000, min(2000, score.score(mate_score=100_000)))))


class ChessReviewer:
    unit = "Winning chances lost"
    decimals = 1

    def __init__(self, effort: Effort) -> None:
        self._program = find_program(effort.program, ["stockfish"], _INSTALL)
        depth = None if effort.nodes and effort.depth is None else effort.depth or DEPTH
        self._limit = chess.engine.Limit(depth=depth, nodes=effort.nodes)
        self._name = "A UCI engine"

    def method(self) -> str:
        effort = ", ".join(f"{name} {value}" for name in ("depth", "nodes") if (value := getattr(self._limit, name)))
        marks = "?! at {:g}, ? at {:g} and ?? at {:g}".format(*THRESHOLDS)
        return f"{self._name}, {effort}, one thread. Marks are by winning chances lost, out of 100: {marks}."

    def review(self, record: Record, problems: Problems, advance: Callable[[int], object]) -> Review:
        (review,) = self.review_all([record], problems, advance, cores=1)
        return review

    def review_all(
        self, records: Sequence[Record], problems: Problems, advance: Callable[[int], object], cores: int
    ) -> Generator[Review, None, None]:
        boards = (board for record in records for board in _boards(record))
        with closing(answers_in_order(self._new_process, self._verdict, boards, cores)) as verdicts:
            for record in records:
                yield _reviewed(record, verdicts, advance)

    def solve(self, positions: Sequence[Setup], cores: int) -> Generator[Solution, None, None]:
        return answers_in_order(self._new_process, _solution, positions, cores)

    def _new_process(self) -> UciProcess:
        return UciProcess(self._program, self._limit)

    def _verdict(self, engine: UciProcess, board: chess.Board) -> _Verdict | None:
        self._name = engine.name()
        if board.is_checkmate() or board.is_stalemate():
            score = chess.engine.Mate(0) if board.is_check() else chess.engine.Cp(0)
            return _Verdict(chess.engine.PovScore(score, board.turn), [])
        if Setup.of(board).fault():  # after a null move, say; engines crash on these
            return None
        # A new game each time empties the hash table, so it does not matter what this engine was asked before.
        info = engine.best_lines(board, None, game=object())[0]
        return _Verdict(info["score"], info.get("pv", []))


def _boards(record: Record) -> Iterator[chess.Board]:
    """The start and the board after each ply, with the moves that led there, by which an engine sees repetitions."""
    board = record.start.board()
    yield board.copy()
    for ply in record.plies:
        board.push(ply.action.move)
        if not ply.action.move:  # UCI has no null move to send in a history
            board.clear_stack()
        yield board.copy()


def _reviewed(record: Record, verdicts: Iterator[_Verdict | None], advance: Callable[[int], object]) -> Review:
    """Takes one verdict for each of the record's `_boards`."""
    before, plies, slips = next(verdicts), [], []
    for ply in record.plies:
        after, move = next(verdicts), ply.action.move
        if after:
            ply = ply._replace(evaluation=_evaluation(after.score.white()))
        if before and after and move and before.best_line and before.best_line[0] != move:
            mover = before.score.turn
            loss = max(0, winning_chances(before.score.pov(mover)) - winning_chances(after.score.pov(mover)))
            better, sign = _line(ply.before, before.best_line[:_LINE_PLIES]), sign_for(loss, THRESHOLDS)
            slips.append(Slip(ply.side, loss, sign, ply.before, ply.move, better[0].move))
            if sign:
                known = any(line.plies[0].move == better[0].move for line in ply.variations)
                remarks = ply.remarks if known else (*ply.remarks, Variation(better))
                ply = ply._replace(glyphs=signed(ply, sign), remarks=remarks, diagram=ply.diagram or sign != "?!")
        plies.append(ply)
        before = after
        advance(1)
    return Review(replace(record, plies=tuple(plies)), slips)


def _solution(engine: UciProcess, position: Setup) -> Solution:
    if not engine.has_option("MultiPV"):
        raise Mistake(f"{engine.name()} cannot compare two moves", "use an engine with MultiPV, as Stockfish")
    if position.fault():
        return Solution((), "the position cannot arise in a game")
    if position.board().is_game_over():
        return Solution((), "the game is over")
    mates, this_puzzle = [], object()

    def best_moves(board: chess.Board, count: int) -> list[Candidate]:
        found = engine.best_lines(board, count, game=this_puzzle)
        if len(found) < min(count, board.legal_moves.count()) or not all(info.get("pv") for info in found):
            raise engine.fail("failed: it gave too few moves")
        candidates = [_candidate(info) for info in found]
        mates.append(candidates[0].mates_in)
        return candidates

    plies = _line(position, unique_line(position.board(), best_moves))
    if not plies:
        return Solution((), f"several moves mate in {mates[0]}" if mates[0] else "no move stands out")
    if mates[0] and not plies[-1].move.endswith("#"):
        return Solution(plies, f"the solution stops before the mate, after {plies[-1].move}")
    return Solution(plies)


def _candidate(info: chess.engine.InfoDict) -> Candidate:
    score = info["score"].relative
    mate = score.mate()
    return Candidate(info["pv"][0], winning_chances(score), mate if mate and mate > 0 else None)


def _evaluation(score: chess.engine.Score) -> str:
    return f"#{score.mate()}" if score.is_mate() else f"{score.score(mate_score=0) / 100:.2f}"


def _line(position: Setup, moves: list[chess.Move]) -> tuple[Ply, ...]:
    board, plies = position.board(), []
    for move in moves:
        before, san = Setup.of(board), board.san_and_push(move)
        plies.append(Ply("", int(board.turn), san, before, Setup.of(board), Played(move, san), before.fullmove))
    return tuple(plies)
