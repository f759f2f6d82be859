"""Runs jobs, on every core when there are enough of them, and stages the files that changed."""

from __future__ import annotations

import os
import signal
import sys
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from sitegen.jobs.job import Facts, File, Job, JobContext, Product, Result, file_digest

# Starting workers costs about this much, so a build first sees how far it gets alone.
_ALONE_FOR = 0.12
_WORTH_SHARING = 0.3
# File times come from a coarser clock than time_ns.
_CLOCK_SLACK = 20_000_000


class Places(NamedTuple):
    output: str
    staging: str


class Task(NamedTuple):
    job: Job
    inputs: Mapping[str, Facts]
    key: str
    files: Mapping[str, list[Any]]  # as they were after the last build


class Done(NamedTuple):
    name: str
    result: Result
    staged: list[str]
    replaced: list[str]  # those of the staged files that are in the output already


def is_intact(path: str, signature: Sequence[Any]) -> bool:
    try:
        status = os.stat(path)
    except OSError:
        return False
    return bool(status.st_size == signature[1] and status.st_mtime_ns == signature[2])


def result_of(product: Product, key: str, began: int) -> Result:
    """With no files yet. A source that changed while the job ran is recorded as unknown, to be read again."""
    read = {str(path): "?" if _changed_since(path, began) else file_digest(path) for path in product.read}
    return Result(key, {}, product.facts, product.problems, product.links, product.anchors, read, product.looked_up)


def _changed_since(path: Path, moment: int) -> bool:
    try:
        return moment - _CLOCK_SLACK <= path.stat().st_mtime_ns <= time.time_ns()
    except OSError:
        return False


def perform(task: Task, context: JobContext, places: Places | None) -> Done:
    """With no `places`, nothing is drawn or written."""
    began = time.time_ns()
    product = task.job.run(context, task.inputs)
    done = Done(task.job.name, result_of(product, task.key, began), [], [])
    if places is None or product.problems.failed():
        done.result.files.update({path: ["", 0, 0] for path in product.files})
        return done
    folders: dict[str, bool] = {}
    for path, file in product.files.items():
        known = task.files.get(path)
        fresh = known and known[0] == file.stamp and is_intact(f"{places.output}/{path}", known)
        done.result.files[path] = known if known and fresh else _stage(path, file, places, folders, done)
    return done


def _stage(path: str, file: File, places: Places, folders: dict[str, bool], done: Done) -> list[Any]:
    data, folder, target = file.make(), path.rpartition("/")[0], f"{places.output}/{path}"
    if folder not in folders:
        folders[folder] = os.path.isdir(f"{places.output}/{folder}")
        os.makedirs(f"{places.staging}/{folder}", exist_ok=True)
    if folders[folder] and os.path.isfile(target):
        status = os.stat(target)
        if status.st_size == len(data) and Path(target).read_bytes() == data:
            return [file.stamp, status.st_size, status.st_mtime_ns]
        done.replaced.append(path)
    with open(f"{places.staging}/{path}", "wb") as staged:
        staged.write(data)
        staged.flush()
        status = os.fstat(staged.fileno())
    done.staged.append(path)
    return [file.stamp, status.st_size, status.st_mtime_ns]


def default_workers() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def perform_all(tasks: Sequence[Task], context: JobContext, places: Places | None, workers: int) -> Iterator[Done]:
    began = time.monotonic()
    for count, task in enumerate(tasks):
        spent, left = time.monotonic() - began, len(tasks) - count
        if workers > 1 and left > 1 and spent > _ALONE_FOR and (spent / count * left > _WORTH_SHARING or spent > 1):
            yield from _share(tasks[count:], context, places, min(workers, left))
            return
        yield perform(task, context, places)


_context: tuple[JobContext, Places | None]


def _share(tasks: Sequence[Task], context: JobContext, places: Places | None, workers: int) -> Iterator[Done]:
    import gc
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    # Forking keeps what has been imported and drawn so far, but is safe only on Linux and with no threads.
    usual = "fork" if sys.platform == "linux" and threading.active_count() == 1 else "spawn"
    context = multiprocessing.get_context(multiprocessing.get_start_method(allow_none=True) or usual)
    size = max(1, min(16, len(tasks) // (32 * workers)))
    gc.freeze()
    pool = ProcessPoolExecutor(min(workers, 61), context, _start_worker, (context, places))
    try:
        # Not pool.map: it cancels its futures, and Python 3.11 prints a traceback for those when the workers go.
        batches = [pool.submit(_perform_in_worker, tasks[start : start + size]) for start in range(0, len(tasks), size)]
        for batch in batches:
            yield from batch.result()
    except BaseException:
        for process in multiprocessing.active_children():
            process.kill()
        raise
    finally:
        pool.shutdown()
        gc.unfreeze()


def _start_worker(context: JobContext, places: Places | None) -> None:
    global _context
    _context = context, places
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent stops us
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    import multiprocessing

    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _perform_in_worker(tasks: Sequence[Task]) -> list[Done]:
    return [perform(task, *_context) for task in tasks]
