"""Performs jobs whose inputs are ready, on every core when there are enough of them."""

from __future__ import annotations

import os
import time
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack
from functools import partial
from typing import NamedTuple

from sitegen.build.processes import worker_pool
from sitegen.build.results import JobResult, StoredFile
from sitegen.build.stores import Receipt, Store
from sitegen.busy_files import CANNOT_READ
from sitegen.games.engine_memory import EngineMemory
from sitegen.jobs.facts import Facts
from sitegen.jobs.file_versions import UNKNOWN_VERSION, settled_version
from sitegen.jobs.job import Job, JobContext, JobOutput
from sitegen.problems import AuthorError

# Starting workers costs about this many seconds, so a build first sees how far it gets alone.
_ALONE_FOR = 0.12
_WORTH_SHARING = 0.3
_SAMPLE = 10  # tasks

# Set once in each worker process.
_worker_context: JobContext
_worker_store: Store


class Task(NamedTuple):
    job: Job
    facts: Mapping[str, Facts]
    key: str
    earlier_files: Mapping[str, StoredFile]
    engine_answers: Mapping[str, str] | None = None


class Done(NamedTuple):
    name: str
    result: JobResult
    receipt: Receipt


def perform(task: Task, context: JobContext, store: Store) -> Done:
    began, output = time.time_ns(), JobOutput(engine_memory=EngineMemory(task.engine_answers or {}))
    try:
        task.job.make(context, task.facts, output)
    except AuthorError as error:
        output.problems.append(error.problem)
    except Exception as error:
        output.problems.append(task.job.fault(error))
    receipt = _stored(task, output, store)  # first, since a file that is made only now may read more
    read = {
        context.from_folder(path): output.versions.get(path) or settled_version(path, began) for path in output.read
    }
    if any(problem.message.startswith(CANNOT_READ) for problem in output.problems):
        read = dict.fromkeys(read, UNKNOWN_VERSION)  # a file does not change when another program lets go of it
    result = JobResult(
        key="" if output.engine_memory.engine_failed else task.key,  # so that the next build asks again
        files=receipt.files,
        facts=output.facts,
        problems=tuple(output.problems),
        links=tuple(output.links),
        anchors=output.anchors,
        read=read,
        looked_up=output.looked_up,
        engine_answers=output.engine_memory.used or None,
    )
    return Done(task.job.name, result, receipt)


def _stored(task: Task, output: JobOutput, store: Store) -> Receipt:
    """Pictures and PDFs are made only as they are stored. After a fault in one, the job keeps just its main file."""
    try:
        return store.put(task.job, output, task.earlier_files)
    except OSError:  # the disk's trouble, which ends the build
        raise
    except AuthorError as error:
        output.problems.append(error.problem)
    except Exception as error:
        output.problems.append(task.job.fault(error))
    output.files = {path: file for path, file in output.files.items() if path == task.job.name}
    return store.put(task.job, output, task.earlier_files)


def default_workers() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Workers(ExitStack):
    """Once started they serve every later stage too, and so load their libraries and draw each sprite only once."""

    def __init__(self, context: JobContext, store: Store, most: int) -> None:
        super().__init__()
        self._context, self._store, self._most = context, store, most
        self._pool: Executor | None = None
        self._started = 0

    def perform_all(self, tasks: Sequence[Task]) -> Iterator[Done]:
        times = [time.monotonic()]  # of the start, and of the end of each task
        for count, task in enumerate(tasks):
            left = len(tasks) - count
            wanted = min(self._most, left)
            if wanted > 1 and (wanted <= self._started or _is_worth_sharing(times, left)):
                yield from self._share(tasks[count:], wanted)
                return
            yield perform(task, self._context, self._store)
            times.append(time.monotonic())

    def _share(self, tasks: Sequence[Task], workers: int) -> Iterator[Done]:
        if not self._pool or workers > self._started:
            self.close()
            self._pool = self.enter_context(worker_pool(workers, partial(_prepare_worker, self._context, self._store)))
            self._started = workers
        size = max(1, min(16, len(tasks) // (32 * workers)))
        starts = range(0, len(tasks), size)
        for batch in [self._pool.submit(_perform_in_worker, tasks[start : start + size]) for start in starts]:
            yield from batch.result()


def _is_worth_sharing(times: Sequence[float], left: int) -> bool:
    seconds, done = times[-1] - times[0], len(times) - 1
    if seconds > _ALONE_FOR:
        return seconds > 1 or seconds / done * left > _WORTH_SHARING
    # Quick tasks show their pace sooner. The first does not count, since it loaded the libraries.
    return done > _SAMPLE and (times[-1] - times[1]) / (done - 1) * left > _WORTH_SHARING


def _prepare_worker(context: JobContext, store: Store) -> None:
    global _worker_context, _worker_store
    _worker_context, _worker_store = context, store


def _perform_in_worker(tasks: Sequence[Task]) -> list[Done]:
    return [perform(task, _worker_context, _worker_store) for task in tasks]
