"""Small tools that many tests share."""

import csv
import io
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import chdir, contextmanager
from pathlib import Path
from unittest import mock

import pytest

from sitegen.build import run
from sitegen.cli import main
from sitegen.content.site import Request
from sitegen.games.game_files import read_game_file
from sitegen.games.registry import games
from sitegen.options import Options
from sitegen.problems import Problems
from sitegen.source import Source

ROOT = Path(__file__).parent.parent
CORPUS = ROOT.parent / "shared" / "corpus"
TERAO = "21$-65R-52P-21D-21$-41H-52U-63O-62H-41@-33B-53P-54O-64P-65R-63O-31R-64K-43-65S-62^-66O-55B-54I-C-P"
SCHOLAR = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0"
# As a tree it has the branches A, B and C, a transposition from B to A, and a fold at the foot of A1111.
FRENCH = """1. e4 e6 2. d4 d5 3. Nc3
({Tarrasch's move.} 3. Nd2 dxe4 4. Nxe4 (4. Bc4 Nf6) 4... Nd7 {As before.})
(3. e5 {The Advance.} c5 4. c3 Nc6 5. Nf3 Qb6)
3... dxe4 (3... Bb4 4. e5 c5 5. a3 Bxc3+ 6. bxc3)
4. Nxe4 Nd7 (4... Bd7 5. Nf3 Bc6 6. Bd3 Nd7 7. O-O)
5. Nf3 (5. g3 Ngf6 6. Nxf6+ Nxf6 7. Bg2 c5)
5... Ngf6 (5... Be7 6. Bd3 Ngf6 7. Qe2 O-O 8. O-O)
6. Nxf6+ (6. Bg5 h6 7. Nxf6+ Nxf6 8. Bh4 c5 {Deep in a fold.} 9. Bb5+ Bd7 10. Bxd7+ Qxd7 11. Qe2 $14) 6... Nxf6"""
CUP_MATCH = """; [Event "Cup"]

 3 point match

 Game 1
 Ann : 0                        Bob : 0
  1) 31: 8/5 6/5                 42: 8/4 6/4
  2)  Doubles => 2               Drops
      Wins 1 point

 Game 2
 Ann : 1                        Bob : 0
  1)                             53: 8/3 6/3
  2) 61: 13/7 8/7                61: 13/7 8/7
  3)  Doubles => 2               Drops
      Wins 1 point
"""
SITEGEN = [sys.executable, "-m", "sitegen"]
# A short run never wins back the cost of the optimising compiler.
QUICK_JAVA = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]
# Seconds to wait for what must happen. Only a failing test waits it out, so it allows for a very busy machine.
PATIENCE = 60
WINDOWS = sys.platform == "win32"

needs_unix = pytest.mark.skipif(WINDOWS, reason="needs Unix's signals, limits, pipes or scripts")
needs_corpus = pytest.mark.skipif(not CORPUS.is_dir(), reason="needs the real game files in ../shared/corpus")


def corpus(pattern):
    return pytest.mark.parametrize("path", sorted(CORPUS.glob(pattern)), ids=lambda path: path.name)


def program(name):
    """Its path. A missing program skips the test, except in CI."""
    found = shutil.which(name, path=os.environ["PATH"] + os.pathsep + "/usr/games")
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {name}")
    return found


def table(path):
    with open(ROOT / "tests" / "data" / path, encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def read(game, text, recorded=False, **keys):
    """The records and the problems. `text` may be a Path."""
    source = read_game_file(text, text.name) if isinstance(text, Path) else Source(text, recorded=recorded)
    problems, records = Problems(), []
    with problems.caught():
        records = games()[game].read(source, Options.of(keys), problems)
    return records, problems


def clean(game, text, **keys):
    """The one record of a text that must give no problem."""
    (record,), problems = read(game, text, **keys)
    assert not problems, "\n".join(map(str, problems))
    return record


def moves(record):
    return [ply.move for ply in record.plies]


def fence(name, body):
    return f"```{name}\n{body}\n```\n"


def cli(*arguments, **options):
    done = subprocess.run(
        [*SITEGEN, *map(str, arguments)], capture_output=True, encoding="utf-8", timeout=200, **options
    )
    assert "Traceback" not in done.stderr, done.stderr
    return done


def cli_here(*arguments, cwd=".", input=""):
    """As `cli`, but in this process, which saves half a second wherever the process is not the point."""
    stdin, stdout, stderr = (io.TextIOWrapper(io.BytesIO(data), "utf-8") for data in (input.encode(), b"", b""))
    with chdir(cwd), mock.patch.multiple(sys, stdin=stdin, stdout=stdout, stderr=stderr):
        try:
            status = main([*map(str, arguments)])
        except SystemExit as stop:
            status = stop.code
    stdout.seek(0)
    stderr.seek(0)
    return subprocess.CompletedProcess(arguments, status, stdout.read(), stderr.read())


@contextmanager
def running(*arguments, command=SITEGEN, **options):
    """Runs until the block ends, and is then stopped as by Ctrl-C. Gives a function for all it has printed."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, open(Path(folder, "log"), "wb") as log:
        process = subprocess.Popen([*command, *map(str, arguments)], stdout=log, stderr=log, **options)
        try:
            yield lambda: Path(log.name).read_text("utf-8", "replace")
        finally:
            # Windows has no Ctrl-C for one process alone, so there it is ended outright, with status 1.
            process.send_signal(signal.SIGTERM if WINDOWS else signal.SIGINT)
            try:
                process.wait(PATIENCE)
            finally:
                process.kill()
        said = Path(log.name).read_text("utf-8", "replace")
        assert (process.returncode, "Traceback" in said) == (1 if WINDOWS else 0, False), said


def snapshot(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def eventually(condition, seconds=PATIENCE):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return value


class Site:
    def __init__(self, folder):
        self.folder, self.output = folder, folder / "output"
        (folder / "content").mkdir(parents=True, exist_ok=True)

    def write(self, path, text):
        """Paths are under content/, apart from the settings and themes."""
        file = (
            self.folder / ("" if path.startswith(("themes/", "sitegen.toml", "pyproject.toml")) else "content") / path
        )
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(text if isinstance(text, bytes) else text.encode())
        return file

    def add(self, files):
        for path, text in files.items():
            self.write(path, text)
        return self

    def attempt(self, strict=True, output=None, **request):
        return run.build(Request(self.folder, **request), output or self.output, strict)

    def build(self, **options):
        report = self.attempt(**options)
        assert not report.problems.failed(options.get("strict", True)), "\n".join(map(str, report.problems))
        return report

    def problems(self):
        return run.check(Request(self.folder)).problems.in_order()

    def html(self, address=""):
        return (self.output / address / "index.html").read_text("utf-8")

    def page(self, text):
        """The HTML of a page with this text."""
        self.write("p.md", text)
        self.build()
        return self.html("p")
