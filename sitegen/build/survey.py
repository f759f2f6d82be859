"""The first step: all that must be known before jobs can be listed, such as what is published and at what address."""

from __future__ import annotations

import importlib.util
import json
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import TYPE_CHECKING
from urllib.parse import quote

from sitegen.build.outline import tree_language
from sitegen.build.runner import Runner
from sitegen.content.dates import due_time
from sitegen.content.files import file_address
from sitegen.content.pages import NOT_FOUND, Page
from sitegen.content.private_files import public_files
from sitegen.content.settings import Settings
from sitegen.content.site import Site
from sitegen.extras import extra_hint
from sitegen.jobs.facts import Facts
from sitegen.jobs.job import Job, JobContext
from sitegen.problems import Problem, Problems
from sitegen.theme.folders import find_theme

if TYPE_CHECKING:
    from sitegen.archive.survey import Archive
    from sitegen.course.puzzle_pages import LargeSet
    from sitegen.course.survey import Course

FactsOf = Callable[[Sequence[Job]], list[Facts]]


@dataclass(frozen=True)
class Survey:
    context: JobContext
    published: tuple[Page, ...]
    held_back: tuple[Page, ...]  # drafts, and posts dated in the future
    files: tuple[str, ...]  # to be copied
    archives: Mapping[str, Archive]  # by the path of their page
    courses: Mapping[str, Course]  # likewise
    large_sets: Mapping[str, LargeSet]  # likewise
    reading_jobs: tuple[str, ...]  # the names of the jobs that read their games
    problems: tuple[Problem, ...]

    def next_due(self) -> datetime | None:
        """When the first of the future posts is to be published."""
        dates = [page.date for page in self.held_back if page.date and not page.draft]
        return due_time(min(dates), self.context.settings.timezone) if dates else None


def survey_site(site: Site, runner: Runner) -> Survey:
    """`runner` reads the games of archives and courses. Raises AuthorError if the theme cannot be found."""
    problems = site.all_problems()
    theme = find_theme(site.request.folder, site.settings.theme, problems)
    context = JobContext(site.content, _with_search_if_installed(site.settings, problems), theme)
    published, held_back = list[Page](), list[Page]()
    for page in site.pages.values():
        if site.is_published(page):
            published.append(page)
        else:
            held_back.append(page)

    # From here on, nothing can see a private file.
    site = replace(site, files=public_files(site, published, held_back, problems))
    reading_jobs: list[str] = []

    def facts_of(jobs: Sequence[Job]) -> list[Facts]:
        runner.run(jobs, context)
        reading_jobs.extend(job.name for job in jobs)
        return [runner.results[job.name].facts for job in jobs]

    archives = _survey_archives(site, published, facts_of)
    courses = _survey_courses(site, published, facts_of, problems)
    large_sets = _survey_large_sets(published, facts_of)
    catalog = _catalog(site, published)
    for archive in archives.values():
        problems += archive.problems
        for game, address in archive.addresses.items():
            catalog.setdefault(game, address)
    for course in courses.values():
        for chapter, address in course.addresses.items():
            catalog.setdefault(unicodedata.normalize("NFC", chapter), address)
    return Survey(
        context=replace(context, catalog=catalog, meetings=_meetings(archives)),
        published=tuple(published),
        held_back=tuple(held_back),
        files=tuple(site.files),
        archives=archives,
        courses=courses,
        large_sets=large_sets,
        reading_jobs=tuple(reading_jobs),
        problems=tuple(problems),
    )


def _meetings(archives: Mapping[str, Archive]) -> dict[str, str]:
    """For each pair of players their archived games, a line of JSON each."""
    found: dict[str, list[str]] = {}
    for archive in archives.values():
        from sitegen.results.archived import ArchivedMeeting, pair_key

        names = {address: name for name, address in archive.addresses.items()}
        for entry, _ in archive.games:
            link = "/" + quote(names[entry.address], safe="/#")
            meeting = ArchivedMeeting(link, entry.players[0], entry.result, entry.round, entry.date, entry.event)
            found.setdefault(pair_key(*entry.players[:2]), []).append(json.dumps(meeting))
    return {pair: "\n".join(dict.fromkeys(lines)) for pair, lines in found.items()}


def _with_search_if_installed(settings: Settings, problems: Problems) -> Settings:
    if settings.search and not importlib.util.find_spec("pagefind"):
        message = "search is left out, since Pagefind is not installed"
        problems.warn(settings.search, message, extra_hint("search"))
        return replace(settings, search=None)
    return settings


def _catalog(site: Site, published: Sequence[Page]) -> dict[str, str | None]:
    addresses: dict[str, str | None] = dict.fromkeys(site.pages)
    addresses |= {page.path: page.address for page in published}
    addresses |= {f"/{page.address}": page.address for page in published if " " in page.address}
    addresses |= {path: file_address(path) for path in site.files}
    # A page that could not be read has its own error, and links to it need none.
    addresses |= {path: "" for path in site.page_problems if path not in site.pages}
    return {unicodedata.normalize("NFC", path): address for path, address in addresses.items()}


def _survey_archives(site: Site, published: Sequence[Page], facts_of: FactsOf) -> dict[str, Archive]:
    # A link to a game that is in several archives leads to the first in this order.
    pages = sorted((page for page in published if page.archive), key=lambda page: tree_language(page, site.settings))
    if not pages:
        return {}
    from sitegen.archive.survey import survey_archive  # brings in every game

    return {page.path: survey_archive(page, site, facts_of) for page in pages}


def _survey_large_sets(published: Sequence[Page], facts_of: FactsOf) -> dict[str, LargeSet]:
    pages = [page for page in published if page.quizzes_from_files and page.address != NOT_FOUND]
    if not pages:
        return {}
    from sitegen.course.puzzle_pages import survey_large_set  # brings in every game

    return {page.path: found for page in pages if (found := survey_large_set(page, facts_of))}


def _survey_courses(site: Site, published: Sequence[Page], facts_of: FactsOf, problems: Problems) -> dict[str, Course]:
    """Those that have lessons. A link to a chapter leads to the course in the site's own language."""
    pages = [page for page in published if page.course]
    if not pages:
        return {}
    from sitegen.course.survey import survey_course  # brings in every game

    courses = {}
    for page in sorted(pages, key=lambda page: page.language != site.settings.language):
        with problems.guarded(page.where):
            course = survey_course(page, site, facts_of)
            problems += course.problems
            if course.lessons:
                courses[page.path] = course
    return courses
