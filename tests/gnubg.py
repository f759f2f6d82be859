"""GNU Backgammon as an independent check."""

import json
import os
import subprocess
import tempfile
from pathlib import Path

from helpers import program


def run(commands):
    command = [program("gnubg"), "--tty", "--quiet", "--no-rc"]
    return subprocess.run(command, input="\n".join(commands) + "\n", capture_output=True, text=True, check=True).stdout


def script(code, given):
    """Runs `code` in gnubg's own Python. Returns what it leaves in `found`, and what gnubg printed."""
    with tempfile.TemporaryDirectory() as folder:
        opening = f"import gnubg, json\ngiven = json.loads({json.dumps(given)!r})\ngnubg.command('set display off')\n"
        Path(folder, "s.py").write_text(f"{opening}{code}\njson.dump(found, open('found.json', 'w'))\n")
        command = [program("gnubg"), "--tty", "--quiet", "--no-rc", "--python", "s.py"]
        environment = {**os.environ, "LC_ALL": "C.UTF-8"}
        done = subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, env=environment)
        return json.loads(Path(folder, "found.json").read_text()), (done.stdout + done.stderr).decode(errors="replace")


def self_play(path, seed, length, noise=0):
    players = [f"set player {side} gnubg" for side in (0, 1)]
    strength = [
        f"set player both {kind} evaluation {setting}"
        for kind in ("chequerplay", "cubedecision")
        for setting in ("plies 0", f"noise {noise}")
    ]
    setup = ["set rng mersenne", f"set seed {seed}", "set display off", "set automatic game on", *players, *strength]
    run([*setup, f"new match {length}", f'export match mat "{path}"', f'save match "{path.with_suffix(".sgf")}"'])
    return path


_POSITIONS = """
gnubg.command(given)
found = [[row["board"] for row in game["game"] if row["action"] == "move"] for game in gnubg.match(analysis=0)["games"]]
"""


def positions(text, kind="mat"):
    """For each game the Position ID before every roll, and whether gnubg objected to anything."""
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, f"match.{kind}")).write_text(text, "utf-8")
        found, said = script(_POSITIONS, f'{"import mat" if kind == "mat" else "load match"} "{path}"')
    return found, "WARNING" in said
