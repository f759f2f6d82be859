"""Files that another program holds open: with a real lock on Windows, and an imitation of one elsewhere."""

import builtins
import errno
import io
import os
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
from helpers import SCHOLAR, WINDOWS, fence, snapshot

from sitegen import busy_files
from sitegen.cli import main

FILES = {
    "sitegen.toml": 'title = "Held"',
    "page.md": fence("chess", "file: game.pgn"),
    "game.pgn": SCHOLAR,
    "large.pgn": SCHOLAR + "\n" * 300_000,
    "long.md": fence("chess", "file: large.pgn"),
    "results.xlsx": b"small",
    "video.mp4": bytes(300_000),
}


@contextmanager
def _locked_by_windows(path):
    import _winapi

    shared_with_nobody = 0
    handle = _winapi.CreateFile(str(path), _winapi.GENERIC_READ, shared_with_nobody, 0, _winapi.OPEN_EXISTING, 0, 0)
    try:
        yield
    finally:
        _winapi.CloseHandle(handle)


@contextmanager
def _locked_in_imitation(path):
    def refusing(function):
        def guarded(*arguments, **options):
            if str(path) in map(str, arguments):
                raise PermissionError(errno.EACCES, "Permission denied", str(path))
            return function(*arguments, **options)

        return guarded

    with pytest.MonkeyPatch.context() as patch:
        for module, name in ((builtins, "open"), (io, "open"), (os, "replace")):
            patch.setattr(module, name, refusing(getattr(module, name)))
        yield


locked = _locked_by_windows if WINDOWS else _locked_in_imitation


@pytest.fixture(autouse=True)
def _as_on_windows(monkeypatch):
    monkeypatch.setattr(busy_files, "_OPEN_FILES_ARE_LOCKED", True)


def _old_files(site):
    """A file saved a moment ago is always read again, which would hide an error that was wrongly kept."""
    paths = {name: site.write(name, content) for name, content in FILES.items()}
    for path in paths.values():
        os.utime(path, (1e9, 1e9))
    return paths


@pytest.mark.parametrize("name", [name for name in FILES if name != "long.md"])
def test_a_held_source_is_named_and_builds_once_it_is_closed(site, monkeypatch, name):
    monkeypatch.setattr(busy_files, "_PAUSES", (0,))
    with locked(_old_files(site)[name]):
        problems = site.attempt().problems.in_order()
    assert problems
    for problem in problems:
        assert problem.where.file.endswith(name)
        assert "another program has it open" in problem.message
    site.build()


@pytest.mark.parametrize("name", ["page.md", "game.pgn", "video.mp4"])
def test_a_source_held_for_a_moment_is_waited_for(site, monkeypatch, name):
    lock, pauses = locked(_old_files(site)[name]), []

    def release_during_first_pause(seconds):
        pauses.append(seconds)
        lock.__exit__(None, None, None)

    monkeypatch.setattr(busy_files, "time", SimpleNamespace(sleep=release_during_first_pause))
    lock.__enter__()
    site.build()
    assert len(pauses) == 1


def test_convert_leaves_a_held_file_alone(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(busy_files, "_PAUSES", (0,))
    target = tmp_path.resolve() / "match.mat"
    target.write_bytes(b"earlier")
    with locked(target):
        assert main(["convert", "31P-62S", "--to", "mat", "-o", str(target)]) == 1
    assert "another program has it open" in capsys.readouterr().err
    assert snapshot(tmp_path) == {"match.mat": b"earlier"}
