"""What is remembered of a job that has run, and whether it would give the same again."""

from __future__ import annotations

import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import msgspec

from sitegen.jobs.facts import Facts
from sitegen.jobs.job import CatalogAnswer, InternalLink, JobContext, JobOutput, file_digest
from sitegen.problems import Problem

# File times come from a coarser clock than time_ns.
_CLOCK_SLACK = 20_000_000
_UNKNOWN_DIGEST = "?"


class StoredFile(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """A Struct, which is quicker than a NamedTuple to load: the cache has one for every file of the site."""

    stamp: str
    size: int
    modified: int  # in nanoseconds


class JobResult(NamedTuple):
    key: str
    files: dict[str, StoredFile]
    facts: Facts
    problems: tuple[Problem, ...]
    links: tuple[InternalLink, ...]
    anchors: str
    read: dict[str, str]  # each file's digest
    looked_up: dict[str, CatalogAnswer]

    def is_current(self, key: str, context: JobContext, digest_of: Callable[[Path], str]) -> bool:
        return (
            self.key == key
            and all(digest_of(Path(path)) == known for path, known in self.read.items())
            and all(context.look_up(path) == found for path, found in self.looked_up.items())
        )


def source_digests(output: JobOutput, began: int) -> dict[str, str]:
    """A file that changed while the job ran is recorded as unknown, so that it is read again."""
    return {str(path): _UNKNOWN_DIGEST if _changed_since(path, began) else file_digest(path) for path in output.read}


def _changed_since(path: Path, moment: int) -> bool:
    try:
        return moment - _CLOCK_SLACK <= path.stat().st_mtime_ns <= time.time_ns()
    except OSError:
        return False
