"""What we tell an author about their files: where, what and a likely fix."""

from __future__ import annotations

import os
import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple

Severity = Literal["error", "warning", "notice"]

# With this set in the environment, as it is for the tests and the fuzzer, a fault of ours is raised.
TRACEBACK_VARIABLE = "SITEGEN_TRACEBACK"

_OUR_FAULT = "this is a fault in sitegen, and no mistake of yours"
_EXCERPT_WIDTH = 100
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


class Location(NamedTuple):
    """A place in a file. Lines and columns count from 1; 0 means the file as a whole."""

    file: str
    line: int = 0
    column: int = 0
    length: int = 0
    excerpt: str = ""

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{max(self.column, 1)}" if self.line else self.file


class Problem(NamedTuple):
    severity: Severity
    where: Location
    message: str
    hint: str = ""

    def __str__(self) -> str:
        lines = [f"{self.where}: {self.severity}: {self.message}", *_underlined(self.where)]
        lines += [f"  {line}" for line in self.hint.splitlines()]
        # Quoted text comes from strangers' files, and must not steer the terminal.
        return _CONTROL.sub(" ", "\n".join(lines))


def _underlined(where: Location) -> list[str]:
    if not where.excerpt.strip():
        return []
    column = max(where.column, 1) - 1
    indent = len(where.excerpt) - len(where.excerpt.lstrip())
    start = min(indent, column)
    if len(where.excerpt) > _EXCERPT_WIDTH:
        start = max(start, column - _EXCERPT_WIDTH // 2)
    shown = where.excerpt[start : start + _EXCERPT_WIDTH].rstrip()
    carets = max(1, min(where.length, len(shown) - (column - start)))
    return [f"    {shown}", "    " + " " * (column - start) + "^" * carets]


class AuthorError(Exception):
    """Something in the author's files that stops the work at hand."""

    def __init__(self, where: Location, message: str, hint: str = "") -> None:
        super().__init__(where, message, hint)
        self.problem = Problem("error", where, message, hint)

    def __str__(self) -> str:
        return str(self.problem)


class Mistake(Exception):
    """An author's error found by code that knows no file. The caller adds the place with `at`."""

    def __init__(self, message: str, hint: str = "") -> None:
        super().__init__(message, hint)
        self.message = message
        self.hint = hint

    def at(self, where: Location) -> AuthorError:
        return AuthorError(where, self.message, self.hint)


def our_fault(error: Exception, where: Location, severity: Severity = "error") -> Problem:
    """An exception that nothing expected, as a problem at the game, fence or page that led to it."""
    if os.environ.get(TRACEBACK_VARIABLE):
        raise error
    from traceback import extract_tb

    cause = f"{type(error).__name__}: {error}".partition("\n")[0][:200].encode(errors="replace").decode()
    if frames := extract_tb(error.__traceback__):
        cause += f" ({os.path.basename(frames[-1].filename)}, line {frames[-1].lineno})"
    hint = "please report it to sitegen's issue tracker with this message, the file, and what sitegen --version prints"
    return Problem(severity, where._replace(excerpt=""), _OUR_FAULT, f"{hint}\n{cause}")


def is_our_fault(problem: Problem) -> bool:
    return problem.message.endswith(_OUR_FAULT)


class Problems(list[Problem]):
    """Collects problems, so that one run reports them all."""

    def error(self, where: Location, message: str, hint: str = "") -> None:
        self.append(Problem("error", where, message, hint))

    def warn(self, where: Location, message: str, hint: str = "") -> None:
        self.append(Problem("warning", where, message, hint))

    def notice(self, where: Location, message: str, hint: str = "") -> None:
        self.append(Problem("notice", where, message, hint))

    @contextmanager
    def caught(self) -> Iterator[None]:
        """Record an AuthorError and carry on after the `with` block."""
        try:
            yield
        except AuthorError as error:
            self.append(error.problem)

    @contextmanager
    def guarded(self, where: Location) -> Iterator[None]:
        """Record a fault of ours at `where` and carry on after the `with` block. An AuthorError passes through."""
        try:
            yield
        except AuthorError:
            raise
        except Exception as error:
            self.append(our_fault(error, where))

    def tally(self, severity: Severity) -> int:
        return sum(problem.severity == severity for problem in self)

    def failed(self, strict: bool = False) -> bool:
        return bool(self.tally("error") or (strict and self.tally("warning")))

    def in_order(self) -> Problems:
        """By file and line, each problem once."""
        return Problems(sorted(dict.fromkeys(self), key=lambda problem: problem.where[:3]))


def hand_over(found: Problems, collector: list[Problem] | None) -> None:
    """Give problems to a Python caller: in its list, or else as an exception and warnings."""
    if collector is not None:
        collector += found.in_order()
        return
    for problem in found.in_order():
        if problem.severity == "error":
            raise AuthorError(problem.where, problem.message, problem.hint)
        warnings.warn(str(problem), stacklevel=3)


def nearest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    from difflib import get_close_matches

    spellings = {name.casefold(): name for name in known}
    matches = get_close_matches(word.casefold()[:200], spellings, n=1, cutoff=cutoff)
    return spellings[matches[0]] if matches else None


def suggest(word: str, known: Iterable[str]) -> str:
    """A hint that names the likely word, or else the choices."""
    choices = list(known)
    if match := nearest(word, choices):
        return f"did you mean {match}?"
    return f"choose from: {listed(choices, 40)}" if choices else ""


def listed(items: Iterable[str], most: int = 8, separator: str = ", ") -> str:
    names = items if isinstance(items, list) else list(items)
    if len(names) <= most:
        return separator.join(names)
    return f"{separator.join(names[:most])} and {len(names) - most} more"


def quoted(text: str) -> str:
    return f"'{text}'" if len(text) <= 40 else f"'{text[:40]}…'"
