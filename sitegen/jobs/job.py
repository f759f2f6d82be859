"""A job makes a few of the site's files, and says what it read and what it found."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from sitegen.content.settings import Settings
from sitegen.problems import Location, Problem, Problems
from sitegen.theme.folders import Theme
from sitegen.words import Words

if TYPE_CHECKING:
    from sitegen.theme.templates import Templates

# What a job tells later jobs. It is stored as JSON.
Facts = dict[str, Any]


def digest(data: bytes | str) -> str:
    return hashlib.sha1(data.encode() if isinstance(data, str) else data, usedforsecurity=False).hexdigest()[:20]


def file_digest(path: Path) -> str:
    """Empty if there is no such file."""
    try:
        with open(path, "rb", buffering=0) as file:
            return digest(file.read())
    except OSError:
        return ""


@dataclass
class JobContext:
    """What every job can draw on. A worker process gets a copy."""

    content: Path
    settings: Settings
    theme: Theme
    # The address of each file under content/; None for a page that is not published.
    catalog: Mapping[str, str | None] = field(default_factory=dict)
    _words: dict[str, Words] = field(default_factory=dict)

    @cached_property
    def templates(self) -> Templates:
        from sitegen.theme.templates import Templates

        return Templates(self.theme)

    def words(self, language: str) -> Words:
        if language not in self._words:
            self._words[language] = self.settings.words(language)
        return self._words[language]

    def __reduce__(self) -> tuple[Any, ...]:
        return JobContext, (self.content, self.settings, self.theme, self.catalog)


class File(NamedTuple):
    """Equal stamps mean equal bytes, so a file that is already there need not be made."""

    stamp: str
    make: Callable[[], bytes]


class Outlink(NamedTuple):
    """A link within the site, to be checked when every page is known."""

    address: str
    anchor: str
    where: Location


@dataclass
class Product:
    files: dict[str, File] = field(default_factory=dict)
    facts: Facts = field(default_factory=dict)
    problems: Problems = field(default_factory=Problems)
    links: list[Outlink] = field(default_factory=list)
    anchors: str = ""  # of the job's main page, with spaces between
    read: list[Path] = field(default_factory=list)
    looked_up: dict[str, str | bool | None] = field(default_factory=dict)

    def add(self, path: str, content: str | bytes) -> None:
        data = content.encode() if isinstance(content, str) else content
        self.files[path] = File(digest(data), lambda: data)


class Job(NamedTuple):
    """`make` must depend only on the context, on `data`, on the facts of the jobs it `needs`, and on the files
    that it lists as read. The repr of `data` must say all about it: it is the key in the cache."""

    name: str  # the path of its main file
    make: Callable[[JobContext, Any, Mapping[str, Facts], Product], None]
    data: Any
    owner: Location
    needs: tuple[str, ...] = ()
    wanted: tuple[str, ...] = ()  # which of their facts

    def inputs(self, facts_of: Callable[[str], Facts]) -> dict[str, Facts]:
        picked = {
            name: {key: facts[key] for key in self.wanted if key in facts}
            for name in self.needs
            if (facts := facts_of(name))
        }
        return {name: facts for name, facts in picked.items() if facts}

    def key(self, inputs: Mapping[str, Facts]) -> str:
        return digest(repr((self.make.__name__, self.data, inputs)))

    def run(self, context: JobContext, inputs: Mapping[str, Facts]) -> Product:
        product = Product()
        with product.problems.caught():
            self.make(context, self.data, inputs, product)
        return product


class Result(NamedTuple):
    """What is remembered of a job that has run. It is stored as JSON, so rows come back as lists."""

    key: str
    files: dict[str, list[Any]]  # stamp, size and time
    facts: Facts
    problems: list[Any]
    links: list[Any]
    anchors: str
    read: dict[str, str]
    looked_up: dict[str, str | bool | None]

    def all_problems(self) -> list[Problem]:
        return [Problem(severity, Location(*where), message, hint) for severity, where, message, hint in self.problems]

    def all_links(self) -> list[Outlink]:
        return [Outlink(address, anchor, Location(*where)) for address, anchor, where in self.links]
