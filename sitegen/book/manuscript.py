"""What goes into a book, whatever its format: the chapters of a page, a folder, a course or a game file."""

from __future__ import annotations

import mimetypes
import os
import posixpath
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote, urljoin

from sitegen.archive.game_page import game_fence
from sitegen.archive.survey import texts_of_file
from sitegen.blocks.includes import Folder
from sitegen.book.chapter import Chapter, written_chapter
from sitegen.book.fewer_boards import with_fewer_boards
from sitegen.book.puzzle_file import puzzles_of_file
from sitegen.content.files import CONTENT, file_address, is_page, list_files
from sitegen.content.pages import NOT_FOUND, Page, body_of, name_as_title
from sitegen.content.private_files import public_files, report_pages_saved_as_text
from sitegen.content.references import ArchivePattern
from sitegen.content.settings import FILES, Settings, load_settings
from sitegen.content.site import Request, Site
from sitegen.course.pages import below_title
from sitegen.course.survey import GAME_FILE, survey_course
from sitegen.jobs.facts import Facts
from sitegen.jobs.job import Job, JobContext, JobOutput
from sitegen.options import Value
from sitegen.problems import AuthorError, Location, Problems
from sitegen.render.page_games import PageGames
from sitegen.source import natural, read_source
from sitegen.theme.folders import Theme
from sitegen.theme.variables import EXTERNAL
from sitegen.words import Words


class Target(NamedTuple):
    """A place in the book. With no anchor, it is the chapter's start."""

    chapter: int  # counted from 0
    anchor: str = ""


@dataclass
class Manuscript:
    title: str
    description: str
    authors: tuple[str, ...]
    language: str
    chapters: list[Chapter]
    site: Site
    read: list[Path] = field(default_factory=list)  # every page, game file and picture that was asked for

    @property
    def words(self) -> Words:
        return self.site.settings.words(self.language)

    @cached_property
    def _chapter_numbers(self) -> dict[str, int]:
        """By each name that a link can use."""
        return {
            name: number
            for number, chapter in reversed(list(enumerate(self.chapters)))
            for name in (chapter.page.path, chapter.page.address.strip("/"), chapter.file_part)
            if name
        }

    def link(self, chapter: Chapter, address: str) -> Target | str:
        """Where a link leads: a place in the book, a full web address, or nowhere, which is empty."""
        if EXTERNAL.match(address):
            return f"https:{address}" if address.startswith("//") else address
        written, _, anchor = address.partition("#")
        written, anchor = unquote(written.partition("?")[0]), unquote(anchor)
        if not written:
            return Target(self.chapters.index(chapter), anchor)
        path = posixpath.normpath(posixpath.join(posixpath.dirname(chapter.page.path), written)).lstrip("/")
        if f"{path}#{anchor}" in self._chapter_numbers:
            return Target(self._chapter_numbers[f"{path}#{anchor}"])
        if path in self._chapter_numbers:
            return Target(self._chapter_numbers[path], anchor)
        base_url, page = self.site.settings.base_url, self.site.pages.get(path)
        if not base_url or path.startswith("..") or (is_page(path) and not (page and self.site.is_published(page))):
            return ""
        online = urljoin(base_url, quote(page.address if page else file_address(path)))
        return f"{online}#{quote(anchor)}" if anchor else online


@dataclass
class _LooseFiles(Site):
    """A folder that is no site's. It stands in for content/."""

    @property
    def content(self) -> Path:
        return self.request.folder


def read_manuscript(path: Path, problems: Problems, for_print: bool = True, as_puzzles: bool = False) -> Manuscript:
    """Raises AuthorError if there is nothing to read. In print, boards are black and white unless a page says.

    With `as_puzzles`, a game file is read as a quiz fence would read it.
    """
    if not os.path.exists(path):
        raise AuthorError(
            Location(str(path)), "there is no such file or folder", "name a page, a folder or a game file"
        )
    whole = Path(os.path.abspath(path))
    if (whole / CONTENT).is_dir():
        whole /= CONTENT
    site = _site_around(whole)
    found = Problems()
    try:
        return manuscript_of(site, whole.relative_to(site.content).as_posix(), found, for_print, as_puzzles)
    except AuthorError as error:
        where = _as_typed(error.problem.where, site)
        raise AuthorError(where, error.problem.message, error.problem.hint) from None
    finally:
        problems += [problem._replace(where=_as_typed(problem.where, site)) for problem in [*site.problems, *found]]


def _as_typed(where: Location, site: Site) -> Location:
    return where._replace(file=where.file.removeprefix(f"{CONTENT}/")) if isinstance(site, _LooseFiles) else where


def _site_around(path: Path) -> Site:
    """Settings mark a site, but one need not have any."""
    problems = Problems()
    roots = [folder.parent for folder in (path, *path.parents) if folder.name == CONTENT and folder.is_dir()]
    roots.sort(key=lambda root: not any((root / name).is_file() for name in FILES))
    if roots:
        site = Site(Request(roots[0]), load_settings(roots[0], problems), problems)
    else:
        site = _LooseFiles(Request(path if path.is_dir() else path.parent), Settings(title=""), problems)
    if roots or path.is_dir():
        names = list_files(site.content, CONTENT, problems if path == site.content else Problems())
    else:
        names = [path.name]
    for name in names:
        if is_page(name):
            site.load(name)
        else:
            site.files.append(name)
    return site


def manuscript_of(
    site: Site, path: str, problems: Problems, for_print: bool = True, as_puzzles: bool = False
) -> Manuscript:
    """`path` is below content/, and `.` is all of it. Raises AuthorError."""
    defaults = {"print": Value("figurines")}
    if for_print:
        defaults["palette"] = Value("print")
    reader = _Reader(site, problems, defaults)
    name = name_as_title((site.content / path).stem if path != "." else site.request.folder.name)
    if (site.content / path).is_dir():
        folder = "" if path == "." else path
        within = [file for file in site.files if not folder or file.startswith(f"{folder}/")]
        report_pages_saved_as_text(site, within, problems)
        chapters = list(reader.folder(folder, 0))
        index = reader.index_of(folder)
        front = index or Page("", "", site.settings.language, (folder in ("", "posts") and site.settings.title) or name)
        if not chapters:
            chapters = list(reader.games_in(folder, front))
    elif is_page(path):
        if path not in site.page_problems:
            site.load(path)
        problems += site.page_problems[path]
        front = site.pages.get(path) or Page(path, "", site.settings.language, name)
        chapters = list(reader.page(front, 0, 0)) if path in site.pages else []
    else:
        front = Page("", "", site.settings.language, name)
        report_pages_saved_as_text(site, [path], misnamed := Problems())
        if misnamed:
            raise AuthorError(misnamed[0].where, misnamed[0].message, misnamed[0].hint)
        texts_of_file(path, front, site, Problems())  # for its error, if this is no game file
        file = Value(f"/{path}", Location(path))
        chapters = [reader.puzzle_file(front, path)] if as_puzzles else list(reader.game_file(front, file, 0))
        front = replace(front, title=_title_of_games(chapters) or name)
    if not chapters and not problems.failed():
        hint = "name a Markdown page, a game file, or a folder of them; drafts are left out"
        raise AuthorError(Location(str(site.content / path)), "there is nothing here to make a book of", hint)
    written = [author for chapter in chapters for author in chapter.page.authors]
    authors = front.authors or tuple(dict.fromkeys(written)) or tuple(filter(None, [site.settings.author]))
    title = front.title or name
    return Manuscript(title, front.description, authors, front.language, chapters, site, reader.read)


def _title_of_games(chapters: Sequence[Chapter]) -> str:
    if len(chapters) == 1:
        return chapters[0].title
    events = {block.record.tags.get("Event", "").strip("? ") for chapter in chapters for block in chapter.games.blocks}
    return events.pop() if len(events) == 1 else ""


def _may_hold_games(path: str) -> bool:
    """Spares a folder's photos and videos from being read."""
    kind, _ = mimetypes.guess_type(path)
    return not (kind or "").startswith(("image/", "video/", "audio/", "font/", "application/pdf"))


def _reading_order(page: Page) -> tuple[object, ...]:
    """As the site orders lessons. Posts follow, the oldest first."""
    day = page.date.timestamp() if page.date else float("-inf")
    return page.order is None, page.order or 0, day, natural(page.path or page.folder)


class _Reader:
    def __init__(self, site: Site, problems: Problems, book_defaults: Mapping[str, Value]) -> None:
        self.site, self.problems, self._book_defaults = site, problems, book_defaults
        self.read: list[Path] = []
        self._context = JobContext(site.content, site.settings, Theme({}, {}))
        published = [page for page in site.pages.values() if site.is_published(page) and page.address != NOT_FOUND]
        originals = {page.family for page in published if page.language == site.settings.language}
        self._pages = [
            page for page in published if page.language == site.settings.language or page.family not in originals
        ]

    @cached_property
    def _public_files(self) -> list[str]:
        published = [page for page in self.site.pages.values() if self.site.is_published(page)]
        held_back = [page for page in self.site.pages.values() if not self.site.is_published(page)]
        return sorted(public_files(self.site, published, held_back, Problems()), key=natural)

    def _is_public(self, path: str) -> bool:
        """A loose page's folder is not listed, and holds no drafts that we know of."""
        return isinstance(self.site, _LooseFiles) or path in self._public_files

    def game_files(self, index: Page, paths: Iterable[str], depth: int) -> Iterator[Chapter]:
        """Those of the paths that hold games."""
        for path in paths:
            try:
                texts_of_file(path, index, self.site, Problems())
            except AuthorError as error:
                if GAME_FILE.search(path) and not path.lower().endswith(".txt"):
                    self.problems.append(error.problem._replace(severity="warning"))
            else:
                yield from self.game_file(index, Value(f"/{path}", Location(f"{CONTENT}/{path}")), depth)

    def games_in(self, folder: str, index: Page) -> Iterator[Chapter]:
        prefix = f"{folder}/" if folder else ""
        paths = [path for path in self._public_files if path.startswith(prefix) and _may_hold_games(path)]
        return self.game_files(index, paths, 0)

    def index_of(self, folder: str) -> Page | None:
        return next((page for page in self._pages if page.is_index and page.folder == folder), None)

    def folder(self, folder: str, depth: int) -> Iterator[Chapter]:
        """Its own page is an introduction, if it has any text. A folder within it is a section."""
        prefix = f"{folder}/" if folder else ""
        for path, found in self.site.page_problems.items():
            page = self.site.pages.get(path)
            if posixpath.dirname(path) == folder and (page is None or self.site.is_published(page)):
                self.problems += found
        if index := self.index_of(folder):
            yield from self.page(index, max(depth - 1, 0), depth, may_be_empty=depth > 0)
        elif depth:
            heading = Page("", prefix, self.site.settings.language, name_as_title(posixpath.basename(folder)))
            yield Chapter(heading, self._words(heading), self._games(heading), [], [], depth=depth - 1)
        below = [page.folder.removeprefix(prefix) for page in self._pages if page.folder.startswith(prefix)]
        sections = [prefix + name for name in {path.partition("/")[0] for path in below} if name]
        entries = [page for page in self._pages if page.folder == folder and not page.is_index]
        entries += [self.index_of(name) or Page("", "", "", "", folder=name, is_index=True) for name in sections]
        for page in sorted(entries, key=_reading_order):
            yield from self.folder(page.folder, depth + 1) if page.is_index else self.page(page, depth, depth + 1)

    def page(self, page: Page, depth: int, lesson_depth: int, may_be_empty: bool = True) -> Iterator[Chapter]:
        file = self.site.content / page.path
        self.read.append(file)
        with self.problems.caught(), self.problems.guarded(page.where):
            text = body_of(read_source(file, f"{CONTENT}/{page.path}"), page.title)
            if text.text.strip() or (may_be_empty and (lesson_depth > depth or not (page.course or page.archive))):
                folder, raw_html = self._folder(page), self.site.settings.raw_html
                chapter = written_chapter(
                    page, text, self._games(page), folder, self._words(page), raw_html, self._is_public
                )
                chapter.depth = depth
                yield chapter
        if page.course:
            yield from self.game_file(page, page.course, lesson_depth)
        elif page.archive:
            patterns = [ArchivePattern.of(page, pattern.text) for pattern in page.archive]
            paths = [path for path in self._public_files if any(pattern.matches(path) for pattern in patterns)]
            yield from self.game_files(page, paths, lesson_depth)

    def game_file(self, index: Page, file: Value, depth: int) -> Iterator[Chapter]:
        """A chapter for each of its games, as a course has a lesson."""
        course = survey_course(replace(index, course=file, archive=()), self.site, self._run)
        self.problems += [problem for problem in course.problems if index.course or problem.severity != "notice"]
        self.read.append(self.site.content / course.path)
        for number, lesson in enumerate(course.lessons, 1):
            # The survey has reported what is wrong in the file.
            games = self._games(index, Problems())
            fence = game_fence(self._context, lesson.page, lesson.game, lesson.source)
            layout = games.add(fence._replace(keys={**fence.keys, **lesson.keys}))
            layout = layout._replace(nodes=tuple(below_title(node, lesson.page.title) for node in layout.nodes))
            if "boards" in fence.keys and not index.course:  # the choice is ours, and not the author's
                blocks = games.reader.blocks
                layout = layout._replace(nodes=tuple(with_fewer_boards(node, blocks) for node in layout.nodes))
            part = f"{course.path}#{number}"
            yield Chapter(lesson.page, self._words(index), games, [layout], [layout], depth=depth, file_part=part)

    def puzzle_file(self, front: Page, path: str) -> Chapter:
        """Raises AuthorError."""
        page, file = replace(front, path=path), Value(posixpath.basename(path), Location(path))
        games = self._games(page)
        layout = puzzles_of_file(file, self._folder(page), games)
        return Chapter(page, self._words(page), games, [layout], [layout])

    def _run(self, jobs: Sequence[Job]) -> list[Facts]:
        outputs = [JobOutput(problems=self.problems) for _ in jobs]
        for job, output in zip(jobs, outputs, strict=True):
            job.make(self._context, {}, output)
        return [output.facts for output in outputs]

    def _words(self, page: Page) -> Words:
        return self._context.words(page.language)

    def _folder(self, page: Page) -> Folder:
        return Folder(self.site.content, (self.site.content / page.path).parent, CONTENT, self.read)

    def _games(self, page: Page, problems: Problems | None = None) -> PageGames:
        defaults = (self._book_defaults, self.site.settings.defaults, page.defaults)
        return PageGames(
            self.problems if problems is None else problems, self._words(page), defaults, self._folder(page)
        )
