"""A job makes a few of the site's files, and says what it read and what it found. It writes nothing itself."""

from __future__ import annotations

import hashlib
import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from sitegen.content.files import is_page
from sitegen.content.references import matching_paths
from sitegen.content.settings import Settings
from sitegen.games.engine_memory import EngineMemory
from sitegen.jobs.facts import NO_FACTS, Facts
from sitegen.problems import Location, Problem, Problems, our_fault
from sitegen.spellings import Spellings
from sitegen.theme.folders import Theme
from sitegen.words import Words

if TYPE_CHECKING:
    from sitegen.theme.templates import Templates

# The address of each file under content/, and of each archived game as `file#number`.
# None stands for a page that is not published.
Catalog = Mapping[str, str | None]
# What a catalog says of a path, with False for no file at all.
CatalogAnswer = str | bool | None

# Other questions that `look_up` answers, by what they start with. No path has these signs.
SOURCE_OF = "\n<"  # and an address: the path of the file that is copied there
MATCHING = "\n*"  # and a pattern: the published paths that it matches, a line each
MEETINGS_OF = "\n="  # and the key of two players: their archived games, a line each

_PIECE_BYTES = 64_000


def digest(data: bytes | str) -> str:
    if isinstance(data, str):
        data = data.encode()
    return hashlib.sha1(data, usedforsecurity=False).hexdigest()[:20]


def file_digest(path: Path | str) -> str:
    """Empty if there is no such file. A pipe or a device counts as none, since it may never end."""
    if not os.path.isfile(path):
        return ""
    try:
        with open(path, "rb", buffering=0) as file:
            hashed = hashlib.sha1(usedforsecurity=False)
            while piece := file.read(_PIECE_BYTES):
                hashed.update(piece)
            return hashed.hexdigest()[:20]
    except OSError:
        return ""


@dataclass(frozen=True)
class JobContext:
    """What every job can draw on. A worker process gets a copy."""

    content: Path
    settings: Settings
    theme: Theme
    catalog: Catalog = field(default_factory=dict)
    meetings: Mapping[str, str] = field(default_factory=dict)  # answers MEETINGS_OF
    _words: dict[str, Words] = field(default_factory=dict, compare=False)

    @cached_property
    def key(self) -> str:
        """Stands for all of this but the catalog and meetings, of which each job notes the part that it looked up.

        It leaves out where the site is, so that the cache can move with it.
        """
        templates = [(name, file_digest(path)) for name, (path, _) in self.theme.templates.items()]
        return digest(repr((self.settings, templates, self.theme.assets)))

    @cached_property
    def folder(self) -> Path:
        """The site's."""
        return self.content.parent

    def from_folder(self, file: Path) -> str:
        """A file's path from the site's folder. One outside it, such as a built-in theme's, keeps its whole path."""
        return str(file).removeprefix(f"{self.folder}{os.sep}")

    @cached_property
    def templates(self) -> Templates:
        from sitegen.theme.templates import Templates

        return Templates(self.theme)

    @cached_property
    def page_paths(self) -> Spellings:
        return Spellings(filter(is_page, self.catalog))

    def words(self, language: str) -> Words:
        if language not in self._words:
            self._words[language] = self.settings.words(language)
        return self._words[language]

    def look_up(self, path: str) -> CatalogAnswer:
        if path.startswith(SOURCE_OF):
            return self._sources.get(path.removeprefix(SOURCE_OF), False)
        if path.startswith(MATCHING):
            return "\n".join(matching_paths(path.removeprefix(MATCHING), self._sources.values()))
        if path.startswith(MEETINGS_OF):
            return self.meetings.get(path.removeprefix(MEETINGS_OF), "")
        return self.catalog.get(path, False)

    @cached_property
    def _sources(self) -> dict[str, str]:
        return {address: path for path, address in self.catalog.items() if address and not is_page(path)}

    def __reduce__(self) -> tuple[Any, ...]:
        """Compiled templates cannot be pickled."""
        return JobContext, (self.content, self.settings, self.theme, self.catalog, self.meetings)


class OutputFile(NamedTuple):
    """Made only when it is asked for. Equal stamps mean equal bytes, so one that is in place need not be made."""

    stamp: Callable[[], str]
    make: Callable[[], bytes]
    copy_of: Path | None = None  # a file too large to hold in memory, which is streamed instead of made


class InternalLink(NamedTuple):
    """A link within the site, to be checked when every page is known."""

    address: str
    anchor: str
    where: Location


@dataclass
class JobOutput:
    """What a job fills in as it runs."""

    files: dict[str, OutputFile] = field(default_factory=dict)
    facts: Facts = NO_FACTS
    problems: Problems = field(default_factory=Problems)
    links: list[InternalLink] = field(default_factory=list)
    anchors: str = ""  # of the job's main page, with spaces between
    read: list[Path] = field(default_factory=list)
    versions: dict[Path, str] = field(default_factory=dict)  # of those that need not be read again to find it
    looked_up: dict[str, CatalogAnswer] = field(default_factory=dict)
    markdown: str | None = None  # the text of the page's file, as the job found it
    engine_memory: EngineMemory = field(default_factory=EngineMemory)

    def add(self, path: str, content: str | bytes) -> None:
        data = content.encode() if isinstance(content, str) else content
        self.files[path] = OutputFile(lambda: digest(data), lambda: data)


@dataclass(frozen=True, kw_only=True)
class Job(ABC):
    """Each kind of job is a frozen dataclass, whose repr is its key in the cache.

    So `make` may depend only on the job's fields, the context, the facts that it is given, and the files that
    it lists as read.
    """

    owner: Location = field(repr=False)  # whom a clash with another job is reported to
    optional: bool = field(default=False, repr=False)  # gives way to the site's own file of the same name

    @property
    @abstractmethod
    def name(self) -> str:
        """The path of its main file in the output."""

    @property
    def needs(self) -> tuple[str, ...]:
        """The names of the jobs whose facts it uses."""
        return ()

    def pick(self, facts: Facts) -> Facts:
        """The part that it uses of a needed job's facts. A change to the rest does not make it run again."""
        return facts

    def fault(self, error: Exception) -> Problem:
        """How a fault of ours in this job is reported."""
        return our_fault(error, self.owner)

    @abstractmethod
    def make(self, context: JobContext, facts: Mapping[str, Facts], output: JobOutput) -> None:
        """`facts` has what was picked from each needed job, if anything. May raise AuthorError."""
