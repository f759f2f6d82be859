"""One running UCI engine. It is sent positions and moves only."""

from __future__ import annotations

import logging
import threading
from typing import Any

import chess
import chess.engine

from sitegen.games.review import kill_group
from sitegen.problems import Mistake

PATIENCE = 30.0  # seconds of silence after which an engine counts as hung


class UciProcess:
    """Starts at the first question. After a failure it is not tried again, since each hang would cost a long wait."""

    def __init__(self, program: str, limit: chess.engine.Limit) -> None:
        self._program, self._limit = program, limit
        self._engine: chess.engine.SimpleEngine | None = None
        self._pid: int | None = None
        self._trouble = ""

    def name(self) -> str:
        return self._running().id.get("name", "A UCI engine")

    def has_option(self, name: str) -> bool:
        return name in self._running().options

    def best_lines(self, board: chess.Board, count: int | None, game: object) -> list[chess.engine.InfoDict]:
        """The best first. The engine forgets what it has seen when `game` changes. Raises Mistake."""
        engine = self._running()
        heard, finished = threading.Event(), threading.Event()

        def watch() -> None:
            while heard.wait(PATIENCE) and not finished.is_set():
                heard.clear()
            if not finished.is_set():
                self.fail("did not answer")

        threading.Thread(target=watch, daemon=True).start()
        try:
            with engine.analysis(board, self._limit, multipv=count, game=game) as search:
                for _ in search:
                    heard.set()
                found = search.multipv
        except (chess.engine.EngineError, OSError) as error:
            raise self.fail(_cause(error)) from None
        finally:
            finished.set()
            heard.set()
        if not all("score" in info for info in found):
            raise self.fail("failed: it gave no evaluation")
        return found

    def fail(self, cause: str) -> Mistake:
        """Stops the engine, and returns the Mistake to raise. The first cause stands."""
        self._trouble = self._trouble or cause
        pid, self._pid = self._pid, None
        if pid:
            kill_group(pid)
        hint = "check that it is a UCI engine, and runs by itself"
        return Mistake(f"the engine {self._program} {self._trouble}", hint)

    def kill(self) -> None:
        self.fail("was stopped")

    def close(self) -> None:
        if self._engine:
            self._engine.close()

    def _running(self) -> chess.engine.SimpleEngine:
        if self._trouble:
            raise self.fail(self._trouble)
        try:
            return self._engine or self._start()
        except (chess.engine.EngineError, OSError) as error:
            raise self.fail(_cause(error)) from None

    def _start(self) -> chess.engine.SimpleEngine:
        logging.getLogger("chess.engine").setLevel(logging.CRITICAL)
        logging.getLogger("asyncio").setLevel(logging.CRITICAL)
        owner = self

        class Uci(chess.engine.UciProtocol):
            """Notes the process, which must be stopped even if it never says a word."""

            def connection_made(self, transport: Any) -> None:
                owner._pid = transport.get_pid()
                if owner._trouble:  # killed while it was starting
                    owner.kill()
                super().connection_made(transport)

        engine = chess.engine.SimpleEngine.popen(Uci, self._program, timeout=min(PATIENCE, 10), setpgrp=True)
        self._engine = engine
        # More threads would make runs differ.
        engine.configure({name: value for name, value in (("Threads", 1), ("Hash", 32)) if name in engine.options})
        return engine


def _cause(error: Exception) -> str:
    if isinstance(error, TimeoutError):
        return "did not answer"
    if isinstance(error, chess.engine.EngineTerminatedError):  # whose own words may be "engine event loop dead"
        return "failed: it crashed, or was ended by another program"
    return f"failed: {error}"
