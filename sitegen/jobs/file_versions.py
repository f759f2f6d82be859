"""Tells whether a file has changed: a small one by its content, a large one without reading it."""

from __future__ import annotations

import os
import stat
import time
from pathlib import Path

from sitegen.jobs.job import file_digest

LARGE_FILE_BYTES = 256_000
UNKNOWN_VERSION = "?"  # which no file has, so that it is read again

_SECOND = 1_000_000_000
# File times come from a coarser clock than time_ns, and FAT keeps only even seconds.
_CLOCK_SLACK = 20_000_000
_FAT_SLACK = 2 * _SECOND


def file_version(path: Path | str) -> str:
    """Empty if there is no such file."""
    try:
        status = os.stat(path)
    except OSError:
        return ""
    return _version(path, status)


def settled_version(path: Path, since: int) -> str:
    """Unknown for a file saved after the moment `since`, or so shortly before that its times cannot tell."""
    try:
        status = os.stat(path)
    except OSError:
        return ""
    slack = _CLOCK_SLACK if status.st_mtime_ns % _SECOND else _FAT_SLACK
    if since - slack <= status.st_mtime_ns <= time.time_ns():
        return UNKNOWN_VERSION
    return _version(path, status)


def is_by_times(version: str) -> bool:
    """Whether it is a large file's."""
    return "-" in version


def _version(path: Path | str, status: os.stat_result) -> str:
    if stat.S_ISREG(status.st_mode) and status.st_size > LARGE_FILE_BYTES:
        # The time of change and the inode give away a replacement that kept the size and the date.
        # The name tells hard links apart, which a checkout turns into separate files.
        name = os.path.basename(path)
        return f"{status.st_size}-{status.st_mtime_ns}-{status.st_ctime_ns}-{status.st_ino}-{name}"
    return file_digest(path)
