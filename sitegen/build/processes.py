"""A pool of worker processes that never outlive the build."""

from __future__ import annotations

import gc
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from concurrent.futures import Executor

_MOST_WORKERS = 61  # Windows allows no more


def start_method() -> str:
    """Forking keeps what has been imported and drawn so far, but is safe only on Linux and with no threads."""
    import multiprocessing

    usual = "fork" if sys.platform == "linux" and threading.active_count() == 1 else "spawn"
    return multiprocessing.get_start_method(allow_none=True) or usual


@contextmanager
def worker_pool(workers: int, prepare: Callable[[], None] | None = None) -> Iterator[Executor]:
    """Each worker calls `prepare` first. Use `submit`: `map` cancels its futures, and Python 3.11 prints a traceback
    for those when the workers go.
    """
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    processes = multiprocessing.get_context(start_method())
    gc.freeze()
    pool = ProcessPoolExecutor(min(workers, _MOST_WORKERS), processes, _start_worker, (prepare,))
    try:
        yield pool
    except BaseException:
        for process in multiprocessing.active_children():
            process.kill()
        raise
    finally:
        pool.shutdown()
        gc.unfreeze()


def _start_worker(prepare: Callable[[], None] | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent stops us
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    if prepare:
        prepare()


def _exit_with_parent() -> None:
    import multiprocessing

    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
