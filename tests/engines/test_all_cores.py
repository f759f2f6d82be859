"""`convert --analyse` on several cores: the same result as on one, and no engine left behind."""

import os
import re
import signal
import subprocess
from importlib.util import find_spec

import psutil
import pytest
from helpers import CUP_MATCH, SCHOLAR, SITEGEN, eventually, needs_unix, program

from sitegen.cli import main

ITALIAN = '[White "Ann"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bc4 Nd4 4. Nxe5 Qg5 5. Nxf7 Qxg2 6. Rf1 Qxe4+ 7. Be2 Nf3# 0-1\n\n'
GAMES = f'{ITALIAN}[White "Bob"]\n\n{SCHOLAR}\n\n'
FORK = '[FEN "4k3/pp3ppp/8/8/3n4/8/PP3PPP/Q3K3 b - - 0 1"]\n\n*\n\n'
SMOTHERED = '[FEN "5r1k/6pp/7N/3Q4/8/8/5PPP/6K1 w - - 0 1"]\n\n*\n\n'
SECRETS = {
    "chess": '[White "Secret"]\n\n1. e4 {Secret} e5',
    "backgammon": "1 point match\nGame 1\nSecret : 0   B : 0\n; Secret\n 1) 31: 8/5 6/5",
}
# It logs its own process and a child's, and all that it is given. The shell starts at once even on a busy machine.
ENGINE = """#!/bin/sh
sleep 60 </dev/null >/dev/null 2>&1 &
echo "started $$ $!" "$@" >>{log}
cat game.sgf job.json >>{log} 2>/dev/null
while read -r line; do
  echo "$line" >>{log}
  case $line in
    uci) {greeting};;
    isready) echo readyok;;
    position*) position=$line;;
    go*) {search};;
  esac
done
{search}
"""


class FakeEngine:
    def __init__(self, folder, search, greeting="echo uciok"):
        self.path, self.log = folder / "engine", folder / "log"
        self.log.touch()
        self.path.write_text(ENGINE.format(log=self.log, search=search, greeting=greeting))
        self.path.chmod(0o755)

    def processes(self):
        return [int(pid) for pair in re.findall(r"started (\d+) (\d+)", self.log.read_text()) for pid in pair]


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture
def analyse(tmp_path, monkeypatch, capsys):
    """Gives the status, the draft and the messages."""
    monkeypatch.chdir(tmp_path)

    def run(text, cores, *flags):
        (tmp_path / "game").write_text(text)
        command = ["convert", "game", "--to", "markdown", "--analyse", "-j", cores, *flags]
        return main([*map(str, command)]), *capsys.readouterr()

    return run


@pytest.mark.parametrize(
    ("engine", "text", "depth", "expected"),
    [
        ("stockfish", GAMES + FORK + SMOTHERED, 7, "Qg8+ Rxg8 Nf7#"),
        ("gnubg", CUP_MATCH, 2, "Played: Pass??"),
        ("bgsage", CUP_MATCH, 1, "Played: Pass??"),
    ],
    ids=["stockfish", "gnubg", "bgsage"],
)
def test_several_cores_give_the_same_draft_as_one(analyse, engine, text, depth, expected):
    if engine != "bgsage":
        program(engine)
    elif not find_spec("bgsage") and not os.environ.get("CI"):
        pytest.skip("needs bgsage")
    alone, shared = (analyse(text, cores, "--quiz", "--engine", engine, "--depth", depth) for cores in (1, 3))
    assert (alone[0], expected in alone[1]) == (0, True), alone
    assert shared == alone


def test_a_games_figures_do_not_depend_on_what_was_analysed_before(analyse):
    program("stockfish")
    figures = re.findall(r"%eval\s+(\S+)\]", analyse(ITALIAN * 2, 1, "--depth", 7)[1])
    assert len(figures) >= 26 and figures == figures[: len(figures) // 2] * 2


@needs_unix
@pytest.mark.parametrize("failure", ["crash", "hang", "mute"])
@pytest.mark.parametrize("game", SECRETS)
def test_a_failing_engine_is_stopped_and_the_draft_is_still_written(tmp_path, monkeypatch, analyse, game, failure):
    search = {"crash": "exit 3", "hang": "sleep 60", "mute": "exit"}[failure]
    engine = FakeEngine(tmp_path, search, ":" if failure == "mute" else "echo uciok")
    for module in ("chess.engine.uci_process", "backgammon.engine.gnubg"):
        monkeypatch.setattr(f"sitegen.games.{module}.PATIENCE", 1.0)
    status, draft, said = analyse(SECRETS[game], 2, "--depth", 0, "--engine", engine.path)
    assert (status, "Secret" in draft, said.count(f"error: the engine {engine.path}")) == (1, True, 1)
    assert "Secret" not in engine.log.read_text() and engine.processes()
    eventually(lambda: all(map(is_gone, engine.processes())))


@needs_unix
def test_the_games_before_a_crash_keep_their_analysis(tmp_path, analyse):
    engine = FakeEngine(tmp_path, 'case $position in *d1h5) exit 3;; esac; echo "info score cp 0"; echo bestmove 0000')
    alone, shared = (analyse(GAMES + ITALIAN, cores, "--engine", engine.path) for cores in (1, 3))
    status, draft, said = shared
    assert (status, said.startswith("game:5:"), said.count("error:")) == (1, True, 1), said
    assert ["%eval" in game for game in draft.split("```chess")[1:]] == [True, False, False]
    assert "it crashed" in said and shared == alone


@needs_unix
@pytest.mark.parametrize(("stop", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)], ids=["Ctrl-C", "SIGTERM"])
@pytest.mark.parametrize(
    ("text", "engines"), [(GAMES, 3), (FORK * 3, 3), (CUP_MATCH, 1)], ids=["chess", "puzzles", "backgammon"]
)
def test_engines_search_side_by_side_and_all_end_with_the_command(tmp_path, text, engines, stop, status):
    greeting = "echo option name MultiPV type spin default 1 min 1 max 9; echo uciok"
    engine = FakeEngine(tmp_path, f"echo searching >>{tmp_path / 'log'}; sleep 60", greeting)
    (tmp_path / "game").write_text(text)
    flags = ["--to", "markdown", "--analyse", "--quiz", "-j", "3", "--engine", engine.path]
    command = [*SITEGEN, "convert", tmp_path / "game", *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            eventually(lambda: engine.log.read_text().count("searching") == engines)
            process.send_signal(stop)
            assert (*process.communicate(timeout=20), process.returncode) == (b"", b"", status)
        finally:
            process.kill()
    eventually(lambda: all(map(is_gone, engine.processes())))
