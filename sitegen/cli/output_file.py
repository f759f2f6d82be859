"""Writes the file that `-o` names: whole or not at all."""

from __future__ import annotations

import os
import shutil
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from sitegen.busy_files import busy_problem, is_busy, patiently
from sitegen.content.files import is_page
from sitegen.problems import AuthorError, Location
from sitegen.source import read_bytes


def check_writable(name: str) -> None:
    """Raises AuthorError. For use before slow work, such as an engine's."""
    path = Path(os.path.realpath(name))
    if os.path.isdir(path) or name.endswith(("/", os.sep)):
        raise AuthorError(Location(name), "cannot write here: this is a folder", "give a file's name after -o")
    if _is_device(name):
        return
    if not os.path.isdir(path.parent):
        raise AuthorError(Location(name), "cannot write here: there is no such folder", "check that the folder exists")
    if os.path.exists(path) and not os.access(path, os.W_OK):
        raise AuthorError(Location(name), "cannot write here: the file is read-only", "give another name after -o")


def check_is_no_input(name: str, inputs: Iterable[str | Path]) -> None:
    """Raises AuthorError. Files are compared, not names, since links and capitals give one file many names."""
    for source in inputs:
        with suppress(OSError, ValueError):
            status = os.fstat(sys.stdin.fileno()) if source == "-" else os.stat(source)
            if os.path.isfile(name) and os.path.samestat(status, os.stat(name)):
                message = "this file is being converted, and would be overwritten"
                raise AuthorError(Location(name), message, "give another name after -o")


def check_replaces_no_page(name: str, data: bytes | None) -> None:
    """Raises AuthorError, since the author may have written in it. `data` is None if it is not known yet."""
    if not os.path.isfile(name) or not (is_page(name) or is_page(os.path.realpath(name))):
        return
    present = read_bytes(name, name)
    if present.strip() and present != data:
        hint = "give another name after -o, or delete the page first if it holds nothing of yours"
        raise AuthorError(Location(name), "this page is there already, and is left as it was", hint)


def say_written(name: str, what: str) -> None:
    """Not for a device, which may be the very stream that this is printed on."""
    if not _is_device(name):
        print(f"Wrote {what} to {name}.")


def write_file(name: str, data: bytes) -> None:
    """Raises AuthorError, and then an earlier file is as it was."""
    check_writable(name)
    path = Path(os.path.realpath(name))
    try:
        if _is_device(name):
            Path(name).write_bytes(data)
        else:
            _replace(path, data)
    except OSError as error:
        if is_busy(error):
            busy = busy_problem(name)
            raise AuthorError(busy.where, busy.message, busy.hint) from None
        hint = "check the name, that you may write in its folder, and that the disk has room"
        raise AuthorError(Location(name), f"cannot write here: {error.strerror}", hint) from None


def _is_device(name: str) -> bool:
    return os.path.exists(name) and not os.path.isfile(name)


def _replace(path: Path, data: bytes) -> None:
    unfinished = path.with_name(f".sitegen-{os.getpid()}.tmp")
    try:
        unfinished.write_bytes(data)
        with suppress(OSError):
            shutil.copymode(path, unfinished)
        patiently(os.replace, unfinished, path)
    finally:
        with suppress(OSError):
            unfinished.unlink()
