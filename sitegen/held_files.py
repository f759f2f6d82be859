"""Files that another program holds open.

On Windows a virus scanner or OneDrive locks a file for a moment, and Excel or ChessBase for as long as it is open.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from pathlib import Path
from time import sleep
from typing import TypeVar

from sitegen.problems import AuthorError, Location

T = TypeVar("T")

CANNOT_READ = "cannot read this file"
HELD_OPEN = "another program has it open, or access is denied"
CLOSE_IT = "close it in that program, such as Excel, ChessBase or XG, and try again"
_OPEN_FILES_ARE_LOCKED = sys.platform == "win32"
_PAUSES = (0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5)  # in seconds


def is_held_open(error: OSError, path: Path) -> bool:
    """Python's `open` reports a lock just as it does a lack of permission, so this may be either."""
    return _OPEN_FILES_ARE_LOCKED and isinstance(error, PermissionError) and os.path.isfile(path)


def patiently(action: Callable[[], T], path: Path) -> T:
    """Tries again for a moment while the file is held open, and then lets the OSError through."""
    for pause in _PAUSES:
        try:
            return action()
        except OSError as error:
            if not is_held_open(error, path):
                raise
        sleep(pause)
    return action()


def unreadable(error: OSError, path: Path, name: str) -> AuthorError:
    if is_held_open(error, path):
        return AuthorError(Location(name), f"{CANNOT_READ}: {HELD_OPEN}", CLOSE_IT)
    hint = "check the file's name, and that you may read it"
    return AuthorError(Location(name), f"{CANNOT_READ}: {error.strerror}", hint)
