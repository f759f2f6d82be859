"""Brings jobs up to date. A build, a check and the preview all use it, and differ only in their store."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path

from sitegen.build.results import JobResult
from sitegen.build.stores import MemoryStore, Receipt, Store
from sitegen.build.workers import Done, Task, Workers
from sitegen.jobs.facts import NO_FACTS, Facts
from sitegen.jobs.file_versions import file_version
from sitegen.jobs.job import Job, JobContext, digest

Progress = Callable[[Iterator[Done], int], Iterable[Done]]


def no_progress(done: Iterator[Done], total: int) -> Iterable[Done]:
    return done


def _version_of(site: Path, path: str) -> str:
    return file_version(os.path.join(site, path))


def in_stages(jobs: Iterable[Job]) -> Iterator[list[Job]]:
    """The jobs of a stage need only those of earlier stages, and so can run side by side."""
    waiting = {job.name: job for job in jobs}
    while waiting:
        ready = [job for job in waiting.values() if waiting.keys().isdisjoint(job.needs)]
        # Jobs that need each other go together, each without the other's facts.
        stage = ready or list(waiting.values())
        yield stage
        for job in stage:
            del waiting[job.name]


class Runner:
    """`earlier` has results from a cache. More than one worker needs a store that keeps nothing in memory."""

    def __init__(
        self,
        store: Store,
        earlier: Mapping[str, JobResult] | None = None,
        workers: int = 1,
        progress: Progress = no_progress,
    ) -> None:
        self.results = dict(earlier or {})
        self._store, self._workers, self._progress = store, workers, progress
        self._version_of = cache(_version_of)

    def run(self, jobs: Iterable[Job], context: JobContext, store_files: bool = True) -> list[Receipt]:
        """Runs those whose results are not current. A needed job that is not among them gives its last facts."""
        receipts, store = [], self._store if store_files else MemoryStore()
        with Workers(context, store, self._workers) as workers:
            for stage in in_stages(jobs):
                tasks = self._outdated(stage, context)
                for done in self._progress(workers.perform_all(tasks), len(tasks)):
                    self.results[done.name] = done.result
                    receipts.append(done.receipt)
        return receipts

    def results_of(self, names: Iterable[str]) -> dict[str, JobResult]:
        """In the order given, whichever ran first. Jobs that have never run are left out."""
        return {name: self.results[name] for name in names if name in self.results}

    def look_at_sources_again(self) -> None:
        """Until this is called, a file that many jobs read is compared with the disk only once."""
        self._version_of = cache(_version_of)

    def keep_only(self, names: Iterable[str]) -> None:
        self.results = self.results_of(names)

    def _outdated(self, jobs: Sequence[Job], context: JobContext) -> list[Task]:
        tasks = []
        for job in jobs:
            facts = self._facts_for(job)
            key, earlier = context.key + digest(repr((job, facts))), self.results.get(job.name)
            if not earlier:
                tasks.append(Task(job, facts, key, {}))
            elif not (earlier.is_current(key, context, self._version_of) and self._store.holds(job, earlier)):
                tasks.append(Task(job, facts, key, earlier.files, earlier.engine_answers))
        return tasks

    def _facts_for(self, job: Job) -> dict[str, Facts]:
        picked = {name: job.pick(self.results[name].facts) for name in job.needs if name in self.results}
        return {name: facts for name, facts in picked.items() if facts != NO_FACTS}
