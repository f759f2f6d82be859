"""Has GNU Backgammon analyse one game. It is given moves alone, never a name or a comment."""

from __future__ import annotations

import json
import os
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path
from string import ascii_lowercase
from typing import Any

from sitegen.games.backgammon.engine.analysis import Analysis, Candidate, CubeEquities
from sitegen.games.backgammon.notation import Leg
from sitegen.games.backgammon.rules.plays import BAR, OFF, START, format_dice
from sitegen.games.backgammon.rules.state import State
from sitegen.games.record import Ply
from sitegen.games.review import kill_group
from sitegen.problems import Mistake

PATIENCE = 30.0  # seconds, besides an allowance for each ply
_SECONDS_A_PLY = (0.2, 0.5, 3, 60, 900)  # by depth; many times the usual
_MOST_THREADS = 48  # as gnubg is usually compiled

# Runs in gnubg's own Python. In a match, cube values come as chances to win the match, and need its table.
_SCRIPT = """
import json, gnubg
job = json.load(open("job.json"))
for command in job["commands"]:
    gnubg.command(command)
rows = [row for row in gnubg.match(analysis=1, boards=0, verbose=1)["games"][0]["game"] if row["action"] != "set"]
for row, cube in zip(rows, job["cubes"]):
    found = row.get("analysis", {})
    if "nd-cubeful-eq" in found:
        values = [found["nd-cubeful-eq"], found["dt-cubeful-eq"]]
        info = gnubg.cubeinfo(*cube[:4], tuple(cube[4]), cube[5], 0) if cube[3] else None
        found["cube"] = [gnubg.mwc2eq(value, info) for value in values] if info else values
json.dump([row.get("analysis", {}) for row in rows], open("analysis.json", "w"))
"""


def _letter(point: int, side: int) -> str:
    if point == BAR:
        return "y"
    if point == OFF:
        return "z"
    return ascii_lowercase[(BAR - point if side else point) - 1]


def _set_up(state: State) -> str:
    stacks = (
        f"A{color}" + "".join(f"[{_letter(point, side)}]" * state.sides[side][point] for point in range(1, BAR + 1))
        for side, color in enumerate("WB")
    )
    owner = "c" if state.owner is None else "wb"[state.owner]
    return f";PL[{'WB'[state.turn]}]AE[a:y]{''.join(stacks)};CV[{state.cube}];CP[{owner}]"


def _sgf(plies: Sequence[Ply]) -> str:
    """Wherever a ply does not follow from the last, as after an illegal play, the position is set up afresh."""
    start: State = plies[0].before
    in_force = {"Crawford": start.length > 0, "CrawfordGame": start.crawford, "Jacoby": start.jacoby}
    rules = [rule for rule, applies in in_force.items() if applies]
    nodes = [
        f"(;FF[4]GM[6]MI[length:{start.length}][game:0][ws:{start.score[0]}][bs:{start.score[1]}]PW[a]PB[b]RU[{':'.join(rules)}]"
    ]
    expected = (START, START), 1, start.turn
    for ply in plies:
        if (ply.before.sides, ply.before.cube, ply.before.turn) != expected:
            nodes.append(_set_up(ply.before))
        turn = ply.action
        steps = "".join(_letter(point, ply.side) for step in turn.steps for point in step[:2])
        text = format_dice(turn.dice) + steps if turn.dice else {"take": "take", "pass": "drop"}.get(ply.move, "double")
        nodes.append(f";{'WB'[ply.side]}[{text}]")
        expected = ply.after.sides, ply.after.cube, ply.after.turn
    return "\n".join(nodes) + ")\n"


def analyse(program: str, depth: int, plies: Sequence[Ply], cores: int = 1) -> tuple[str, list[Analysis]]:
    """The program's name and version, and its analysis of each ply. Raises Mistake.

    Its own threads take a ply each, and give the same figures as one does.
    """
    commands = [
        "set display off",
        f"set threads {min(cores, _MOST_THREADS)}",
        "load match game.sgf",
        "set analysis luck off",
    ]
    commands += [f"set analysis {kind} evaluation plies {depth}" for kind in ("chequerplay", "cubedecision")]
    states: list[State] = [ply.before for ply in plies]
    cubes = [(s.cube, -1 if s.owner is None else s.owner, s.turn, s.length, s.score, int(s.crawford)) for s in states]
    with tempfile.TemporaryDirectory() as folder:
        job = json.dumps({"commands": [*commands, "analyse match"], "cubes": cubes})
        for name, text in (("game.sgf", _sgf(plies)), ("job.json", job), ("analyse.py", _SCRIPT)):
            Path(folder, name).write_text(text, "ascii")
        said = _run(program, folder, PATIENCE + len(plies) * _SECONDS_A_PLY[depth])
        try:
            rows = json.loads(Path(folder, "analysis.json").read_bytes())
        except (OSError, ValueError):
            rows = []
    if len(rows) != len(plies):
        last = said.strip().rpartition("\n")[2][:200]
        raise Mistake(
            f"the engine {program} gave no analysis: {last or 'it said nothing'}",
            "it must be a GNU Backgammon with Python built in",
        )
    return " ".join(said.split()[:3]), list(map(_analysis, rows))


def _analysis(row: dict[str, Any]) -> Analysis:
    candidates = tuple(
        Candidate(tuple(Leg(tuple(hop)) for hop in entry["move"]), entry["score"], entry["probs"][0])
        for entry in row.get("moves", ())
    )
    played = row["imove"] if 0 <= row.get("imove", -1) < len(candidates) else None
    return Analysis(candidates, played, CubeEquities(*row["cube"]) if "cube" in row else None)


def _run(program: str, folder: str, seconds: float) -> str:
    command = [program, "--tty", "--quiet", "--no-rc", "--python", "analyse.py"]
    with tempfile.TemporaryFile() as said:
        try:
            process = subprocess.Popen(
                command,
                cwd=folder,
                stdin=subprocess.DEVNULL,
                stdout=said,
                stderr=said,
                start_new_session=True,
                env={**os.environ, "LC_ALL": "C"},
            )
        except OSError as error:
            raise Mistake(
                f"the engine {program} cannot be started: {error.strerror}", "check that it runs by itself"
            ) from None
        try:
            process.wait(seconds)
        except subprocess.TimeoutExpired:
            raise Mistake(
                f"the engine {program} did not answer in {seconds:.0f} seconds", "try a smaller --depth"
            ) from None
        finally:
            kill_group(process.pid)
            process.wait()
        said.seek(0)
        return said.read(1_000_000).decode(errors="replace")
