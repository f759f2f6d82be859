"""Faults in the middle of a build: the sources are untouched, and the next build equals a clean one."""

import errno
import itertools
import json
import os
import random
import shutil
import signal
import subprocess
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
from helpers import SCHOLAR, SITEGEN, Site, eventually, fence, needs_unix, snapshot

FOREIGN = {"CNAME": b"example.org", ".git": b"gitdir: elsewhere", "0/boards/mine.txt": b"mine"}


def _version(site, number, pages):
    shutil.rmtree(site.folder / "content")
    site.add(
        {
            f"{page + number}.md": fence("chess", f"palette: {('blue', 'green')[number]}\n{SCHOLAR}")
            for page in range(pages)
        }
    )


class Change:
    """A built site whose sources have moved on, with what its files were and should become."""

    def __init__(self, tmp_path, pages):
        self.site, self._saved = Site(tmp_path / "site"), tmp_path / "saved"
        _version(self.site, 0, pages)
        self.site.build()
        for path, data in FOREIGN.items():
            (self.site.output / path).write_bytes(data)
        self.old = snapshot(self.site.output)
        _version(self.site, 1, pages)
        self._sources = snapshot(self.site.folder / "content")
        shutil.copytree(self.site.folder, self._saved)
        self.site.build(output=tmp_path / "clean")
        self.new = snapshot(tmp_path / "clean") | FOREIGN

    def rewind(self):
        shutil.rmtree(self.site.folder)
        shutil.copytree(self._saved, self.site.folder)

    def check(self):
        for path, data in snapshot(self.site.output).items():
            assert path.startswith(".sitegen-") or data in (self.old.get(path), self.new.get(path)), (
                f"{path} is half written"
            )
        self.site.build()
        assert snapshot(self.site.output) == self.new
        assert snapshot(self.site.folder / "content") == self._sources


def _group_is_gone(leader):
    for process in psutil.process_iter():
        with suppress(psutil.Error, ProcessLookupError):
            if os.getpgid(process.pid) == leader and process.status() != psutil.STATUS_ZOMBIE:
                return False
    return True


def _start(site):
    return subprocess.Popen([*SITEGEN, "build", site.folder, "-j", "2"], start_new_session=True, stderr=subprocess.PIPE)


@needs_unix
def test_a_build_killed_at_random_moments(tmp_path):
    change, chance = Change(tmp_path, 30), random.Random(1)
    for _ in range(int(os.environ.get("SITEGEN_KILLS", "5"))):
        change.rewind()
        with _start(change.site) as process:
            with suppress(subprocess.TimeoutExpired):
                process.wait(chance.uniform(0.2, 1.8))
            process.kill()
        eventually(lambda: _group_is_gone(process.pid))
        change.check()


@needs_unix
def test_ctrl_c_leaves_no_worker(site):
    site.add({f"{number}.md": fence("chess", SCHOLAR) * 10 for number in range(150)})
    with _start(site) as process:
        eventually(lambda: len(list(site.folder.glob(".sitegen-cache/staging/*/boards"))) > 5)
        os.killpg(process.pid, signal.SIGINT)
        assert (process.wait(20), process.stderr.read()) == (130, b"")
    eventually(lambda: _group_is_gone(process.pid))
    assert not site.output.exists()


class Killed(BaseException):
    pass


@pytest.mark.parametrize(
    "fault",
    [OSError(errno.ENOSPC, "No space left on device"), OSError(errno.EROFS, "Read-only file system"), Killed()],
    ids=repr,
)
def test_a_fault_at_every_kind_of_write(tmp_path, monkeypatch, fault):
    change, real = Change(tmp_path, 2), {name: getattr(os, name) for name in ("replace", "unlink", "mkdir", "fstat")}
    for fatal in itertools.count(1, 3):
        change.rewind()
        calls = itertools.count()

        def failing(function, calls=calls, fatal=fatal):
            def call(*arguments, **options):
                if next(calls) == fatal:
                    raise fault
                return function(*arguments, **options)

            return call

        with monkeypatch.context() as patch:
            for name, function in real.items():
                patch.setattr(os, name, failing(function))
            try:
                failed = change.site.attempt().problems.failed()
            except Killed:
                failed = True
        assert failed or snapshot(change.site.output) == change.new, "a build that says it is done must be"
        change.check()
        if next(calls) <= fatal:
            break
    assert fatal > 50


def test_output_on_another_disk(tmp_path, monkeypatch):
    change, replace = Change(tmp_path, 2), os.replace

    def across(source, target):
        if "staging" in Path(source).parts:
            raise OSError(errno.EXDEV, "Invalid cross-device link")
        replace(source, target)

    monkeypatch.setattr(os, "replace", across)
    change.check()
    assert change.site.build().written == 0


def test_two_builds_at_once(tmp_path):
    change = Change(tmp_path, 12)
    with _start(change.site) as one, _start(change.site) as other:
        assert (one.wait(100), other.wait(100)) == (0, 0)
    assert snapshot(change.site.output) == change.new


@pytest.mark.parametrize("damage", [b"", b"\xff\0garbage", b"[]", b'{"files": 3}', None])
@pytest.mark.parametrize("pattern", [".sitegen-cache/ledger-*", "output/.sitegen-manifest.json"])
def test_a_damaged_cache_or_manifest(tmp_path, pattern, damage):
    change = Change(tmp_path, 1)
    for file in change.site.folder.glob(pattern):
        file.unlink() if damage is None else file.write_bytes(damage)
    change.check()


def test_a_tampered_manifest_removes_nothing_outside_the_output(site):
    site.page("x")
    (site.output / "link").symlink_to(site.folder / "content")
    manifest = site.output / ".sitegen-manifest.json"
    listed = json.loads(manifest.read_text())
    listed["files"] += ["../content/p.md", str(site.folder / "content/p.md"), "link/p.md"]
    manifest.write_text(json.dumps(listed))
    site.build()
    assert (site.folder / "content/p.md").exists()


def test_a_file_that_we_did_not_write_is_not_overwritten(site):
    site.output.mkdir()
    (site.output / "index.html").write_text("my old site")
    (error,) = site.attempt().problems
    assert "did not write" in error.message
    assert snapshot(site.output) == {"index.html": b"my old site"}


@pytest.mark.parametrize("output", [".", "..", "content", "content/out", "themes", "alias"])
def test_an_output_folder_among_the_sources_is_refused(site, output):
    site.write("p.md", "x")
    (site.folder / "alias").symlink_to("content")
    assert "sources" in site.attempt(output=site.folder / output).problems[0].message
    assert sorted(os.listdir(site.folder)) == ["alias", "content"]
