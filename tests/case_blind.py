"""Makes a folder behave as on Windows and macOS, where a name keeps its capitals but is found without them."""

import builtins
import io
import os

_listdir = os.listdir
_OF_ONE_PATH = ("stat", "lstat", "access", "mkdir", "rmdir", "unlink", "listdir", "scandir", "utime", "chmod")


def ignore_case(monkeypatch, top):
    top = str(top)

    def on_disk(path):
        if isinstance(path, int) or not str(os.fspath(path)).startswith(top + os.sep):
            return path
        found = top
        for part in os.fspath(path)[len(top) + 1 :].split(os.sep):
            try:
                names = _listdir(found)
            except OSError:
                names = []
            found += os.sep + next((name for name in names if name.casefold() == part.casefold()), part)
        return found

    def finding(function):
        return lambda path, *others, **options: function(on_disk(path), *others, **options)

    def moving(function):
        def move(source, target):
            source, existing = on_disk(source), on_disk(target)
            if existing == source:
                existing = os.path.join(os.path.dirname(existing), os.path.basename(target))
            function(source, existing)  # as on macOS, a file that is replaced keeps its old capitals

        return move

    for name in (*_OF_ONE_PATH, "listxattr"):
        if hasattr(os, name):
            monkeypatch.setattr(os, name, finding(getattr(os, name)))
    for name in ("rename", "replace"):
        monkeypatch.setattr(os, name, moving(getattr(os, name)))
    for module in (builtins, io):
        monkeypatch.setattr(module, "open", finding(module.open))
