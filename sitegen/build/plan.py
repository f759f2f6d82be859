"""The second step: lists the jobs that make a site, and refuses two that would write one path."""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from sitegen import limits
from sitegen.build.language_jobs import Translations, language_jobs
from sitegen.build.manifest import MANIFEST
from sitegen.build.outline import Outline, tree_language
from sitegen.build.pdf_downloads import with_pdfs
from sitegen.build.site_frame import site_pictures, with_links
from sitegen.build.survey import Survey
from sitegen.content.files import CONTENT, file_address, output_path
from sitegen.content.pages import NOT_FOUND, Page
from sitegen.jobs.feeds import SITEMAP, SitemapJob, SitemapPage
from sitegen.jobs.files import AssetJob, CopyJob, JoinedStyleJob, PhotoJob, RedirectJob, TextJob
from sitegen.jobs.job import InternalLink, Job, JobContext
from sitegen.jobs.pages import PageJob
from sitegen.names import fits_an_address, folded
from sitegen.photos.location import MAY_HOLD_A_LOCATION
from sitegen.problems import Location, Problem, Problems, quoted
from sitegen.render.assets import SITE_ASSETS
from sitegen.source import slugify
from sitegen.theme.folders import JOINED_STYLESHEETS
from sitegen.theme.variables import Link

ASSETS = "assets/"

_LONGEST_NAME = 200  # in bytes, of one folder in an alias


@dataclass(frozen=True)
class Plan:
    context: JobContext
    jobs: Mapping[str, Job]  # by name
    reading_jobs: tuple[str, ...]  # the names of those that the survey has run
    menu_links: tuple[InternalLink, ...]
    held_back: tuple[str, ...]  # the paths that drafts and future posts would have
    problems: tuple[Problem, ...]

    def job_names(self) -> list[str]:
        return [*self.reading_jobs, *self.jobs]


def plan_site(survey: Survey) -> Plan:
    context, problems = survey.context, Problems(survey.problems)
    jobs, menu_links = list(_copies(survey)), list[InternalLink]()
    outlines = _outlines(survey)
    translations = _translations(outlines, context)
    pictures = site_pictures(context, problems)
    main = next(outline for outline in outlines if outline.language == context.settings.language)
    for outline in outlines:
        around, links = with_links(pictures, outline, main, context)
        menu_links += links
        own = with_pdfs(language_jobs(outline, around, translations, context), outline, context, problems)
        jobs += _with_game_files(_with_large_sets(own, survey), survey)
    jobs += _redirects(survey.published, problems)
    jobs += _site_wide_jobs(jobs, context)
    by_name = _without_clashes(jobs, problems)
    if any(page.moved_from is not None for page in survey.published):
        by_name = _without_files_for_folders(by_name, problems)
    held_back = tuple(output_path(page.address) for page in survey.held_back)
    return Plan(context, by_name, survey.reading_jobs, tuple(menu_links), held_back, tuple(problems))


def _copies(survey: Survey) -> Iterator[Job]:
    for path in survey.files:
        label = f"{CONTENT}/{path}"
        kind = PhotoJob if path.lower().endswith(MAY_HOLD_A_LOCATION) else CopyJob
        yield kind(owner=Location(label, 1), source=label, label=label, path=file_address(path))
    for name in SITE_ASSETS:
        if name not in survey.context.theme.static:
            yield AssetJob(owner=Location(f"the theme's {name}"), asset=name, path=ASSETS + name)
    if styles := tuple(survey.context.theme.joined_styles):
        for name, left_out in JOINED_STYLESHEETS.items():
            owner = Location(f"the theme's {name}")
            yield JoinedStyleJob(owner=owner, sources=styles, left_out=left_out, path=ASSETS + name)
    for name, file in sorted(survey.context.theme.static.items()):
        source = survey.context.from_folder(file)
        yield CopyJob(owner=Location(f"the theme's {name}"), source=source, label=name, path=ASSETS + name)


def _outlines(survey: Survey) -> list[Outline]:
    settings = survey.context.settings
    by_language: dict[str, list[Page]] = {settings.language: []}
    for page in survey.published:
        by_language.setdefault(tree_language(page, settings), []).append(page)
    return [Outline(pages, language, settings) for language, pages in sorted(by_language.items())]


def _translations(outlines: Sequence[Outline], context: JobContext) -> Translations:
    if len(outlines) == 1:
        return {}
    families: dict[str, dict[str, Link]] = defaultdict(dict)
    for outline in outlines:
        name = context.words(outline.language)("language_name")
        for page in (*outline.pages, *outline.indexes.values()):
            families[page.family][outline.language] = Link(name, page.address, outline.language)
    return {family: tuple(links.values()) for family, links in families.items() if len(links) > 1}


def _with_large_sets(jobs: Iterable[Job], survey: Survey) -> Iterator[Job]:
    for job in jobs:
        if isinstance(job, PageJob) and job.page.path in survey.large_sets:
            from sitegen.course.puzzle_pages import puzzle_jobs

            yield from puzzle_jobs(survey.large_sets[job.page.path], job)
        else:
            yield job


def _with_game_files(jobs: Iterable[Job], survey: Survey) -> Iterator[Job]:
    """The job of an archive's or a course's page gives way to the jobs of all its pages."""
    for job in jobs:
        if not isinstance(job, PageJob) or (job.part and job.part.text):
            yield job
        elif job.page.path in survey.archives:
            from sitegen.archive.pages import archive_jobs

            written = tuple(output_path(page.address) for page in survey.published)
            yield from archive_jobs(survey.archives[job.page.path], job, survey.context, written)
        elif job.page.path in survey.courses:
            from sitegen.course.pages import course_jobs

            yield from course_jobs(survey.courses[job.page.path], job)
        else:
            yield job


def _redirects(pages: Iterable[Page], problems: Problems) -> Iterator[Job]:
    for page in pages:
        own, seen = output_path(page.address), set[str]()
        for alias in page.aliases:
            old = _alias_address(alias.text)
            if old is None:
                hint = "write the old address from the top of the site, such as /2019/my-game/"
                if len(alias.text.encode(errors="replace")) > limits.ALIAS_BYTES:
                    hint = f"an alias has at most {limits.ALIAS_BYTES:,} bytes"
                problems.error(alias.where, f"{quoted(alias.text)} cannot be an alias", hint)
                continue
            path = output_path(old)
            if path == own:
                problems.notice(alias.where, f"the alias /{old} is the page's own address", "you can remove it")
            elif folded(path) == folded(own):
                message = f"the alias /{old} and the page's address /{page.address} are one on Windows and macOS"
                problems.error(alias.where, message, _how_to_move(page, path.removesuffix("index.html")))
            elif path not in seen:
                seen.add(path)
                yield RedirectJob(owner=alias.where, old_address=old, new_address=page.address, language=page.language)


def _how_to_move(page: Page, address: str) -> str:
    if page.moved_from is not None:
        return f"to move the page to /{address}, write address: /{address} in place of the alias"
    folder, _, name = address.rstrip("/").rpartition("/")
    if not page.is_index and name == slugify(name) and folder == page.address.rstrip("/").rpartition("/")[0]:
        return f"to move the page to /{address}, write slug: {name} in place of the alias"
    return f"to move the page to /{address}, give its file and folders those capitals, and remove the alias"


def _alias_address(alias: str) -> str | None:
    path = unicodedata.normalize("NFC", alias).strip("/")
    if re.search(r'[\\:*?"<>|#]', path) or not fits_an_address(path) or len(path.encode()) > limits.ALIAS_BYTES:
        return None
    if any(not part or part.startswith(".") or len(part.encode()) > _LONGEST_NAME for part in path.split("/")):
        return None
    return path if re.search(r"\.html?$", path) else f"{path}/"


def _site_wide_jobs(others: Sequence[Job], context: JobContext) -> list[Job]:
    settings, ours = context.settings, Location("sitegen")
    pages = [job for job in others if isinstance(job, PageJob) and job.page.address != NOT_FOUND]
    jobs: list[Job] = []
    robots = "User-agent: *\nAllow: /\n"
    if settings.base_url:
        robots += f"Sitemap: {settings.base_url}{SITEMAP}\n"
        jobs.append(SitemapJob(owner=ours, optional=True, pages=_sitemap_pages(job.page for job in pages)))
    jobs.append(TextJob(owner=ours, optional=True, path="robots.txt", text=robots))
    if settings.search:
        from sitegen.jobs.search import SearchIndexJob

        jobs.append(SearchIndexJob(owner=settings.search, pages=tuple(job.name for job in pages)))
    return jobs


def _sitemap_pages(pages: Iterable[Page]) -> tuple[SitemapPage, ...]:
    """Of two pages with one address, the first is the one that is built."""
    found: dict[str, SitemapPage] = {}
    for page in pages:
        moment = page.updated or page.date
        found.setdefault(page.address, SitemapPage(page.address, moment.date().isoformat() if moment else ""))
    return tuple(sorted(found.values()))


def _without_clashes(jobs: Iterable[Job], problems: Problems) -> dict[str, Job]:
    """The first job for each path. Paths that differ only in case are one on Windows and macOS."""
    kept: dict[str, Job] = {}
    for job in jobs:
        if job.name == MANIFEST:
            problems.error(job.owner, f"{MANIFEST} is the build's own file", "choose another name")
            continue
        first = kept.setdefault(folded(job.name), job)
        if first is not job and not job.optional:
            problems.append(_clash(job, first))
    return {job.name: job for job in kept.values()}


def _without_files_for_folders(jobs: Mapping[str, Job], problems: Problems) -> dict[str, Job]:
    """A chosen address may need a folder where another job writes a file."""
    files = {folded(name): job for name, job in jobs.items()}
    kept = dict(jobs)
    for name, job in jobs.items():
        for slash in re.finditer("/", name):
            if file := files.get(folded(name[: slash.start()])):
                where = job.owner if job.owner.line else file.owner
                message = f"{name} needs a folder where {file.owner.file} writes the file {file.name}"
                problems.error(where, message, "give one of them another address")
                kept.pop(name, None)
    return kept


def _clash(job: Job, first: Job) -> Problem:
    if job.name == first.name:
        what = f"both write {job.name}"
    else:
        what = f"write {job.name} and {first.name}, which differ only in case"
    if job.owner.file == first.owner.file:
        message = f"this page would write both {first.name} and {job.name}, which are one file on Windows and macOS"
        return Problem("error", job.owner, message, "remove or respell one of them")
    # It is reported in a file of the author's, if one of them is.
    where, other = (job.owner, first.owner) if job.owner.line else (first.owner, job.owner)
    is_moved = any(isinstance(each, PageJob) and each.page.moved_from is not None for each in (job, first))
    hint = "give one of them another address" if is_moved else "rename one, or give it another slug"
    return Problem("error", where, f"{where.file} and {other.file} {what}", hint)
