"""What a command costs, its child processes included."""

import compileall
import os
import resource
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from typing import NamedTuple

import psutil
from helpers import ROOT

PYTHON = [sys.executable]
SITEGEN = [sys.executable, "-m", "sitegen"]
BASELINE = os.environ.get("BASELINE", "432761e")  # the first release


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float  # 0 unless asked for
    printed: str


def _children_cpu():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _watch_memory(pid, samples, over):
    """Proportional set size, so that what forked workers share counts once."""
    while not over.wait(0.05 if len(samples) < 100 else 0.5):
        with suppress(psutil.Error):
            parent = psutil.Process(pid)
            samples.append(sum(each.memory_full_info().pss for each in (parent, *parent.children(recursive=True))))


def cost(*command, memory=False, **options):
    samples, over = [0], threading.Event()
    with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as errors:
        os.sync()  # or this command pays for the last one's files
        cpu, began = _children_cpu(), time.perf_counter()
        process = subprocess.Popen([*map(str, command)], stdin=subprocess.DEVNULL, stdout=out, stderr=errors, **options)
        if memory:
            threading.Thread(target=_watch_memory, args=(process.pid, samples, over)).start()
        try:
            process.wait()
        finally:
            over.set()
        wall = time.perf_counter() - began
        out.seek(0), errors.seek(0)
        if process.returncode:
            sys.exit(f"{command} failed:\n{errors.read()[-2000:]}")
        return Cost(wall, _children_cpu() - cpu, max(samples) / 1e6, out.read())


def median(measure, runs=3):
    return sorted(measure() for _ in range(runs))[runs // 2]


def set_aside(folder, *names):
    """Moved and not deleted: ext4 is slow to create files just after it has freed many."""
    for path in (folder / name for name in names):
        if path.exists():
            shutil.move(path, tempfile.mkdtemp(dir=folder.parent))


def cold_build(site, *flags, memory=False, checkout=None):
    """`checkout` is a folder with another version's `sitegen/`."""
    set_aside(site, "output", ".sitegen-cache")
    return cost(*SITEGEN, "build", site, *flags, memory=memory, cwd=checkout)


def baseline(folder):
    """Unpacks the commit to compare with, and returns the folder."""
    subprocess.run(["git", "archive", "--output", folder / "baseline.zip", BASELINE], cwd=ROOT, check=True)
    shutil.unpack_archive(folder / "baseline.zip", folder / "baseline")
    compileall.compile_dir(folder / "baseline" / "sitegen", quiet=1)
    return folder / "baseline"
