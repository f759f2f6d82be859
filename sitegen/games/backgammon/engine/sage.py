"""Asks bgsage about plays and cubes. It is native code, so it gets a process of its own to crash or hang in."""

from __future__ import annotations

import atexit
import json
import os
import subprocess
import sys
import threading
from collections.abc import Generator, Iterable
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

from sitegen.extras import pip_install
from sitegen.games.backgammon.engine.analysis import Analysis, Candidate, CubeEquities
from sitegen.games.backgammon.notation import legs_of
from sitegen.games.backgammon.rules.plays import BAR, Board, Dice, Play, legal_plays
from sitegen.games.backgammon.rules.state import State, check_double
from sitegen.games.engine_pool import answers_in_order
from sitegen.games.record import Ply
from sitegen.problems import Mistake

NAME = "bgsage"
INSTALL = f"{pip_install()} {NAME}"
DEEPEST = 3  # Depths here are counted as GNU Backgammon counts them. bgsage calls the same depth one ply more.
PATIENCE = 30.0  # seconds for an answer, besides an allowance for the depth

_SECONDS_AN_ANSWER = (0, 10, 120, 3600)  # by depth; many times the usual
_MOST_AWAY = 25  # where its match equity table ends


class RankedPlay(NamedTuple):
    play: Play
    equity: float
    wins: float


def is_installed() -> bool:
    return find_spec(NAME) is not None


def rank_plays(
    state: State, dice: Dice, depth: int = 0, played: Board | None = None, process: _Process | None = None
) -> list[RankedPlay]:
    """Every legal play, the best first. The one that leaves `played` is searched to the full depth. Raises Mistake."""
    plays = {_numbers(play.result): play for play in legal_plays(state.board, dice)}
    if not plays:
        return []
    arguments = _position(state) | {"die1": dice[0], "die2": dice[1]}
    if played is not None:
        arguments["force_boards"] = [_numbers(played)]
    rows = (process or _process(os.getpid())).ask(depth, "plays", arguments)
    if {tuple(board) for board, _, _ in rows} != plays.keys():
        raise _failure("its legal plays are not ours")
    return [RankedPlay(plays[tuple(board)], equity, wins) for board, equity, wins in rows]


def _cube_equities(state: State, depth: int, process: _Process) -> CubeEquities | None:
    """None if the player on roll cannot double, or has nothing to gain by it. Raises Mistake."""
    try:
        check_double(state)
    except Mistake:
        return None
    if state.length and state.score[state.turn] + state.cube >= state.length:
        return None
    return CubeEquities(*process.ask(depth, "cube", _position(state)))


def analyse(depth: int, plies: Iterable[Ply], cores: int = 1) -> Generator[Analysis, None, None]:
    """One for each ply. Raises Mistake. Closing the generator stops the engines."""
    return answers_in_order(_Process, lambda process, ply: _analysis(ply, depth, process), plies, cores)


def _analysis(ply: Ply, depth: int, process: _Process) -> Analysis:
    state: State = ply.before
    cube = None if state.offers else _cube_equities(state, depth, process)
    if not ply.action.dice:
        return Analysis(cube=cube)
    result = board_after(ply)
    ranked = rank_plays(state, ply.action.dice, depth, result, process)
    candidates = tuple(Candidate(legs_of(play), equity, wins) for play, equity, wins in ranked)
    played = next((rank for rank, one in enumerate(ranked) if one.play.result == result), None)
    return Analysis(candidates, played, cube)


def board_after(ply: Ply) -> Board:
    """As the player who made the play sees it."""
    return Board(ply.after.sides[ply.side], ply.after.sides[1 - ply.side])


def _numbers(board: Board) -> tuple[int, ...]:
    """The opponent's bar, points 1 to 24 with the opponent's checkers negative, and the mover's bar."""
    points = (board.mine[point] - board.opposing(point) for point in range(1, BAR))
    return (board.theirs[BAR], *points, board.mine[BAR])


def _position(state: State) -> dict[str, Any]:
    owners = {None: "centered", state.turn: "player", 1 - state.turn: "opponent"}
    position = {
        "board": _numbers(state.board),
        "cube_value": state.cube,
        "cube_owner": owners[state.owner],
        "jacoby": state.jacoby and not state.length,
        "beaver": False,  # or the equity of a beaver would be given for that of the take
    }
    mine, theirs = (state.length - state.score[side] for side in (state.turn, 1 - state.turn))
    # Past the end of its table every play is valued at 0, and money play is the nearest thing.
    if 0 < mine <= _MOST_AWAY and 0 < theirs <= _MOST_AWAY:
        position |= {"away1": mine, "away2": theirs, "is_crawford": state.crawford}
    return position


def _failure(cause: str) -> Mistake:
    first_line = cause.partition("\n")[0][:200]
    return Mistake(
        f"the engine {NAME} failed: {first_line}", f"install it again: {pip_install()} --force-reinstall {NAME}"
    )


class _Process:
    """Starts at the first question. After a failure it is not tried again, since each hang would cost a long wait."""

    def __init__(self) -> None:
        self._child: subprocess.Popen[bytes] | None = None
        self._trouble = ""
        self._one_at_a_time = threading.Lock()

    def ask(self, depth: int, about: str, arguments: dict[str, Any]) -> Any:
        question = {"level": f"{depth + 1}ply", "about": about, "arguments": arguments}
        with self._one_at_a_time:
            if not self._trouble:
                try:
                    reply = self._exchange(json.dumps(question), PATIENCE + _SECONDS_AN_ANSWER[depth])
                except OSError as error:
                    reply = {"error": str(error)}
                if "answer" in reply:
                    return reply["answer"]
                self._trouble = reply["error"]
                self.close()
            raise _failure(self._trouble)

    def _exchange(self, question: str, seconds: float) -> Any:
        child = self._child = self._child or self._start()
        if self._trouble:  # killed while it was starting
            child.kill()
        assert child.stdin and child.stdout
        # Windows cannot wait on a pipe with a time limit.
        watchdog = threading.Timer(seconds, child.kill)
        watchdog.start()
        try:
            child.stdin.write(f"{question}\n".encode())
            child.stdin.flush()
            line = child.stdout.readline()
        except BaseException:  # such as Ctrl-C, after which this answer would be taken for the next question's
            self.close()
            raise
        finally:
            watchdog.cancel()
            watchdog.join()
        if not line.endswith(b"\n"):
            return {"error": f"it crashed, or gave no answer in {seconds:.0f} seconds"}
        return json.loads(line)

    def _start(self) -> subprocess.Popen[bytes]:
        atexit.register(self.close)
        return subprocess.Popen(
            [sys.executable, "-P", str(Path(__file__).with_name("sage_process.py"))],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            # One thread, since each core gets a process.
            env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path), "BGBOT_MULTIPLY_THREADS": "1"},
        )

    def kill(self) -> None:
        self._trouble = self._trouble or "it was stopped"
        if child := self._child:
            child.kill()

    def close(self) -> None:
        child, self._child = self._child, None
        if child:
            with suppress(OSError), child:  # which closes the pipes, and waits
                child.kill()


@cache
def _process(owner: int) -> _Process:
    """One for each of our own processes, since a forked worker must not talk on its parent's pipes."""
    return _Process()
