"""Shares questions among copies of an engine, one for each core.

The engines are programs of their own, so threads are enough to keep them busy, and nothing is forked or pickled.
"""

from __future__ import annotations

import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Protocol, TypeVar

# Questions handed out ahead for each engine: enough that one slow answer leaves no core idle.
_AHEAD = 64


class EngineProcess(Protocol):
    """Starts at its first question. Once it has failed or been killed, every question raises Mistake."""

    def kill(self) -> None:
        """Ends the search that another thread is waiting for."""

    def close(self) -> None:
        """Frees what is left, once no thread uses it."""


Process = TypeVar("Process", bound=EngineProcess)
Question = TypeVar("Question")
Answer = TypeVar("Answer")


def answers_in_order(
    new_process: Callable[[], Process],
    ask: Callable[[Process, Question], Answer],
    questions: Iterable[Question],
    cores: int,
) -> Generator[Answer, None, None]:
    """Any engine may get any question, so an answer must not depend on those before it.

    A failure is raised in its turn, after all earlier answers. Closing the generator stops every engine.
    """
    processes = [new_process() for _ in range(cores)]
    unclaimed, own = list(processes), threading.local()

    def claim() -> None:
        own.process = unclaimed.pop()

    threads, pending = ThreadPoolExecutor(cores, initializer=claim), deque[Future[Answer]]()
    try:
        for question in questions:
            pending.append(threads.submit(lambda asked: ask(own.process, asked), question))
            if len(pending) > _AHEAD * cores:
                yield _awaited(pending.popleft())
        while pending:
            yield _awaited(pending.popleft())
    finally:
        for process in processes:
            process.kill()
        threads.shutdown(cancel_futures=True)
        for process in processes:
            process.close()


def _awaited(future: Future[Answer]) -> Answer:
    # On Windows, Ctrl-C cannot interrupt a wait that has no time limit.
    while not future.done():
        wait([future], timeout=0.2)
    return future.result()
