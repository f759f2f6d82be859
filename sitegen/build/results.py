"""What is remembered of a job that has run, and whether it would give the same again."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import msgspec

from sitegen.jobs.facts import Facts
from sitegen.jobs.job import CatalogAnswer, InternalLink, JobContext
from sitegen.problems import Problem


class StoredFile(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """A Struct, which is quicker than a NamedTuple to load: the cache has one for every file of the site."""

    stamp: str
    size: int
    modified: int  # in nanoseconds
    checksum: int | None = None  # of its bytes; none for a copy that was streamed


class JobResult(NamedTuple):
    key: str
    files: dict[str, StoredFile]
    facts: Facts
    problems: tuple[Problem, ...]
    links: tuple[InternalLink, ...]
    anchors: str
    read: dict[str, str]  # each file's version, by its path from the site's folder
    looked_up: dict[str, CatalogAnswer]
    engine_answers: dict[str, str] | None = None

    def is_current(self, key: str, context: JobContext, version_of: Callable[[Path, str], str]) -> bool:
        return (
            self.key == key
            and all(version_of(context.folder, path) == known for path, known in self.read.items())
            and all(context.look_up(path) == found for path, found in self.looked_up.items())
        )
