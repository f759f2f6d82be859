"""Windows will not replace or remove a file that is open elsewhere. A virus scanner soon lets go; a viewer does not."""

from __future__ import annotations

import errno
import os
import time
from collections.abc import Callable, Iterable

from sitegen.problems import Location, Problem

_PAUSES = (0.05, 0.1, 0.2, 0.4, 0.8, 1.5)  # in seconds
# Access denied, which replacing an open file gives too; a sharing violation; a lock violation.
_WINDOWS_ERRORS = (5, 32, 33)


def is_busy(error: OSError) -> bool:
    return getattr(error, "winerror", None) in _WINDOWS_ERRORS or error.errno == errno.EBUSY


def busy_problem(path: str) -> Problem:
    message = "cannot change this file: another program has it open, or it is read-only"
    hint = "close the program that shows it, or pause syncing such as OneDrive, then build again"
    return Problem("error", Location(path), message, hint)


def patiently(action: Callable[..., object], *paths: str | os.PathLike[str]) -> None:
    """Calls `action` with the paths, and again for a few seconds while a file is busy."""
    for pause in _PAUSES:
        try:
            action(*paths)
            return
        except OSError as error:
            if not is_busy(error):
                raise
        time.sleep(pause)
    action(*paths)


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
