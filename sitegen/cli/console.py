"""What the commands print: problems, progress and counts."""

from __future__ import annotations

import json
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from sitegen.problems import Problem, Problems

T = TypeVar("T")
Advance = Callable[[int], object]


def print_problems(problems: Problems) -> None:
    for problem in problems.in_order():
        print(problem, file=sys.stderr)


def as_json(problems: Problems) -> str:
    rows = [
        {
            "severity": severity,
            "file": where.file,
            "line": where.line,
            "column": where.column,
            "message": message,
            "hint": hint,
        }
        for severity, where, message, hint in problems.in_order()
    ]
    return json.dumps({"problems": rows}, ensure_ascii=False, indent=2)


def as_annotation(problem: Problem, site: Path) -> str:
    """A GitHub Actions workflow command. GitHub counts paths from the folder the job runs in."""

    def escaped(text: str, special: str = "%\r\n") -> str:
        return "".join(f"%{ord(char):02X}" if char in special else char for char in text)

    severity, where, message, hint = problem
    place = "file=" + escaped(Path(os.path.relpath(site / where.file)).as_posix(), "%\r\n:,")
    place += f",line={where.line},col={max(where.column, 1)}" if where.line else ""
    return f"::{severity} {place}::" + escaped(f"{message}\n{hint}".strip())


def counted(number: int, noun: str) -> str:
    """For the commands' own messages, which are in English."""
    if number == 1:
        return f"1 {noun}"
    return f"{number:,} {noun}s"


def problem_counts(problems: Problems) -> str:
    distinct = problems.in_order()
    counts = [counted(count, kind) for kind in ("error", "warning") if (count := distinct.tally(kind))]
    return " and ".join(counts) or "no problems"


@contextmanager
def progress_bar(total: int) -> Iterator[Advance]:
    """A bar on a terminal, once the work has taken a moment. Nothing when piped."""
    if not sys.stderr.isatty() or total < 2:
        yield lambda _: None
        return
    from tqdm import tqdm

    tqdm.monitor_interval = 0  # its thread would keep us from forking workers
    with tqdm(
        total=total, delay=0.7, leave=False, bar_format="{percentage:3.0f}% {bar:30} {n}/{total}, {remaining} left"
    ) as bar:
        yield bar.update


def progress(items: Iterable[T], total: int) -> Iterator[T]:
    with progress_bar(total) as advance:
        for item in items:
            yield item
            advance(1)


def fence_keys(arguments: Namespace) -> dict[str, str]:
    """The `--set KEY=VALUE` pairs."""
    for pair in arguments.set:
        if "=" not in pair:
            arguments.usage_error(f"--set takes KEY=VALUE, such as letters=nl, not {pair}")
    return dict(pair.split("=", 1) for pair in arguments.set)
