"""How a rule of the parser, which knows no line numbers, tells the author about what it has met."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any

from sitegen.problems import Location, Problem, Problems, Severity

REPORTER = "sitegen_reporter"  # its key in mistune's env
MOST_REPORTS = 100  # of one severity on one page, since each is a search of the page


class Reporter:
    def __init__(self, problems: Problems, where: Callable[[str], Location]) -> None:
        self.problems, self.where = problems, where
        self._counts: Counter[Severity] = Counter()

    def report(self, severity: Severity, written: str, message: str, hint: str) -> None:
        self._counts[severity] += 1
        if self._counts[severity] <= MOST_REPORTS:
            self.problems.append(Problem(severity, self.where(written), message, hint))


def report(env: Mapping[str, Any], severity: Severity, written: str, message: str, hint: str) -> None:
    """Points at the next `written` in the page. Says nothing while only a title or summary is being read."""
    if reporter := env.get(REPORTER):
        reporter.report(severity, written, message, hint)
