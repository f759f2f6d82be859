"""Windows will not replace or remove a file that is open elsewhere, and at times not even read it.

A virus scanner soon lets go; a viewer or a spreadsheet does not.
"""

from __future__ import annotations

import errno
import os
import sys
import time
from collections.abc import Callable, Iterable
from typing import TypeVar

from sitegen.problems import AuthorError, Location, Problem

T = TypeVar("T")

CANNOT_READ = "cannot read this file"
_OPEN_FILES_ARE_LOCKED = sys.platform == "win32"
_PAUSES = (0.05, 0.1, 0.2, 0.4, 0.8, 1.5)  # in seconds
# Access denied, which replacing an open file gives too; a sharing violation; a lock violation.
_WINDOWS_ERRORS = (5, 32, 33)


def is_busy(error: OSError) -> bool:
    if getattr(error, "winerror", None) in _WINDOWS_ERRORS or error.errno == errno.EBUSY:
        return True
    # Python's `open` has no Windows code to give, and reports a lock as a lack of permission.
    return _OPEN_FILES_ARE_LOCKED and isinstance(error, PermissionError) and os.path.isfile(error.filename or "")


def unreadable(error: OSError, name: str) -> AuthorError:
    if is_busy(error):
        hint = "close it in that program, such as Excel, ChessBase or XG, then try again"
        return AuthorError(Location(name), f"{CANNOT_READ}: another program has it open, or access is denied", hint)
    hint = "check the file's name, and that you may read it"
    return AuthorError(Location(name), f"{CANNOT_READ}: {error.strerror}", hint)


def busy_problem(path: str) -> Problem:
    message = "cannot change this file: another program has it open, or it is read-only"
    hint = "close the program that shows it, or pause syncing such as OneDrive, then try again"
    return Problem("error", Location(path), message, hint)


def patiently(action: Callable[..., T], *paths: str | os.PathLike[str]) -> T:
    """Calls `action` with the paths, and again for a few seconds while a file is busy."""
    for pause in _PAUSES:
        try:
            return action(*paths)
        except OSError as error:
            if not is_busy(error):
                raise
        time.sleep(pause)
    return action(*paths)


def still_busy(paths: Iterable[str]) -> list[str]:
    """Those that stay open elsewhere through one wait for them all. Changes nothing."""
    busy = list(filter(_is_held, paths))
    for pause in _PAUSES:
        if not busy:
            break
        time.sleep(pause)
        busy = list(filter(_is_held, busy))
    return busy


def _is_held(path: str) -> bool:
    try:
        os.rename(path, path)  # needs the same access as removing it
    except OSError as error:
        return is_busy(error)
    return False
