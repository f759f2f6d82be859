"""Reviews a chess game with Stockfish or any other UCI engine. The engine is sent positions and moves only."""

from __future__ import annotations

import logging
import math
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import chess
import chess.engine

from sitegen.games.chess.engine.puzzles import Candidate, unique_line
from sitegen.games.chess.replay import Played
from sitegen.games.chess.rules.position import Setup
from sitegen.games.record import Ply, Record, Variation
from sitegen.games.review import Effort, Review, Slip, Solution, find_program, kill_group, sign_for, signed
from sitegen.problems import Mistake, Problems

DEPTH = 14
THRESHOLDS = (5.0, 10.0, 15.0)  # points of winning chances, out of 100
PATIENCE = 30.0  # seconds of silence after which an engine counts as hung

_LINE_PLIES = 6
_INSTALL = "install Stockfish (apt install stockfish, brew install stockfish, or stockfishchess.org)"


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

    @contextmanager
    def _engine(self) -> Iterator[chess.engine.SimpleEngine]:
        logging.getLogger("chess.engine").setLevel(logging.CRITICAL)
        logging.getLogger("asyncio").setLevel(logging.CRITICAL)
        engine, started = None, list[int]()

        class Uci(chess.engine.UciProtocol):
            """Notes the process, which must be stopped even if it never says a word."""

            def connection_made(self, transport: Any) -> None:
                started.append(transport.get_pid())
                super().connection_made(transport)

        try:
            engine = chess.engine.SimpleEngine.popen(Uci, self._program, timeout=min(PATIENCE, 10), setpgrp=True)
            self._name = engine.id.get("name", self._name)
            # More threads would make runs differ.
            engine.configure({name: value for name, value in (("Threads", 1), ("Hash", 32)) if name in engine.options})
            yield engine
        except (chess.engine.EngineError, OSError) as error:
            cause = "did not answer" if isinstance(error, TimeoutError) else f"failed: {error}"
            raise Mistake(
                f"the engine {self._program} {cause}", "check that it is a UCI engine, and runs by itself"
            ) from None
        finally:
            for leader in started:
                kill_group(leader)
            if engine:
                engine.close()

    def _search(
        self, engine: chess.engine.SimpleEngine, board: chess.Board
    ) -> tuple[chess.engine.PovScore, list[chess.Move]] | None:
        if board.is_checkmate() or board.is_stalemate():
            return chess.engine.PovScore(
                chess.engine.Mate(0) if board.is_check() else chess.engine.Cp(0), board.turn
            ), []
        if Setup.of(board).fault():  # after a null move, say; engines crash on these
            return None
        info = self._analyse(engine, board)[0]
        return info["score"], info.get("pv", [])

    def _analyse(
        self, engine: chess.engine.SimpleEngine, board: chess.Board, lines: int | None = None, game: object = None
    ) -> list[chess.engine.InfoDict]:
        """The best lines, best first. The engine forgets what it has seen when `game` changes."""
        heard, finished, hung = threading.Event(), threading.Event(), threading.Event()

        def watch() -> None:
            while heard.wait(PATIENCE) and not finished.is_set():
                heard.clear()
            if not finished.is_set():
                hung.set()
                kill_group(engine.transport.get_pid())

        threading.Thread(target=watch, daemon=True).start()
        try:
            with engine.analysis(board, self._limit, multipv=lines, game=game) as search:
                for _ in search:
                    heard.set()
                found = search.multipv
        except chess.engine.EngineError:
            if hung.is_set():
                raise TimeoutError from None
            raise
        finally:
            finished.set()
            heard.set()
        if not all("score" in info for info in found):
            raise chess.engine.EngineError("it gave no evaluation")
        return found

    def solve(self, positions: Sequence[Setup]) -> Iterator[Solution]:
        with self._engine() as engine:
            if "MultiPV" not in engine.options:
                raise Mistake(f"{self._name} cannot compare two moves", "use an engine with MultiPV, as Stockfish")
            for position in positions:
                yield self._solution(engine, position)

    def _solution(self, engine: chess.engine.SimpleEngine, position: Setup) -> Solution:
        if position.fault():
            return Solution((), "the position cannot arise in a game")
        if position.board().is_game_over():
            return Solution((), "the game is over")
        mates = []

        def best_moves(board: chess.Board, count: int) -> list[Candidate]:
            found = self._analyse(engine, board, count, game=position)
            if len(found) < min(count, board.legal_moves.count()) or not all(info.get("pv") for info in found):
                raise chess.engine.EngineError("it gave too few moves")
            candidates = [_candidate(info) for info in found]
            mates.append(candidates[0].mates_in)
            return candidates

        plies = _line(position, unique_line(position.board(), best_moves))
        if not plies:
            return Solution((), f"several moves mate in {mates[0]}" if mates[0] else "no move stands out")
        if mates[0] and not plies[-1].move.endswith("#"):
            return Solution(plies, f"the solution stops before the mate, after {plies[-1].move}")
        return Solution(plies)

    def review(self, record: Record, problems: Problems, advance: Callable[[int], object]) -> Review:
        board, plies, slips = record.start.board(), [], []
        with self._engine() as engine:
            before = self._search(engine, board) if record.plies else None
            for ply in record.plies:
                board.push(ply.action.move)
                if not ply.action.move:  # UCI has no null move to send in a history
                    board.clear_stack()
                after = self._search(engine, board)
                if after:
                    ply = ply._replace(evaluation=_evaluation(after[0].white()))
                if before and after and before[1] and before[1][0] != ply.action.move and ply.action.move:
                    mover = not board.turn
                    loss = max(0, winning_chances(before[0].pov(mover)) - winning_chances(after[0].pov(mover)))
                    better, sign = _line(ply.before, before[1][:_LINE_PLIES]), sign_for(loss, THRESHOLDS)
                    slips.append(Slip(ply.side, loss, sign, ply.before, ply.move, better[0].move))
                    if sign:
                        known = any(line.plies[0].move == better[0].move for line in ply.variations)
                        remarks = ply.remarks if known else (*ply.remarks, Variation(better))
                        ply = ply._replace(
                            glyphs=signed(ply, sign), remarks=remarks, diagram=ply.diagram or sign != "?!"
                        )
                plies.append(ply)
                before = after
                advance(1)
        return Review(replace(record, plies=tuple(plies)), slips)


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
