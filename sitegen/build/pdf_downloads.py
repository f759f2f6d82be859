"""Which pages and courses are offered as a PDF, and which pages link to each."""

from __future__ import annotations

import importlib.util
import posixpath
from collections.abc import Iterable, Iterator
from dataclasses import replace

from sitegen.book.download import PdfJob
from sitegen.build.outline import Outline
from sitegen.content.dates import is_future
from sitegen.content.files import list_files
from sitegen.content.pages import NOT_FOUND, Page
from sitegen.extras import extra_hint
from sitegen.jobs.job import Job, JobContext
from sitegen.jobs.pages import PageJob
from sitegen.names import portable
from sitegen.problems import Problems
from sitegen.source import slugify
from sitegen.theme.variables import Link

_LONGEST_NAME = 50  # in characters, of up to four bytes each


def with_pdfs(jobs: Iterable[Job], outline: Outline, context: JobContext, problems: Problems) -> Iterator[Job]:
    """The jobs with their links to PDFs, and the jobs for those."""
    links: dict[str, Link] = {}  # by the path of the page that shows it
    # A lesson offers the smallest book that it is in, so the larger ones go first.
    for page in sorted(_offered(outline, context, problems), key=lambda page: len(page.address)):
        folder = outline.folder_at.get(page.address)
        job = _page_job(page) if folder is None else _folder_job(page, folder, outline, context)
        yield replace(job, design_files=_design_files(context))
        words = context.words(page.language)
        lessons = [lesson for lesson in job.pages if lesson.date is None or lesson.order is not None]
        if page.course or (folder and len(lessons) > 1):
            link = Link(words("download_course"), job.path)
            links |= {lesson.path: link for lesson in lessons}
        else:
            link = Link(words("download", format="PDF"), job.path)
        links[page.path] = link
    for other in jobs:
        if isinstance(other, PageJob) and other.page.path in links:
            yield replace(other, around=other.around._replace(pdf=links[other.page.path]))
        else:
            yield other


def _design_files(context: JobContext) -> tuple[str, ...]:
    from sitegen.book.fonts import DESIGN_FOLDER

    folder = context.content.parent / DESIGN_FOLDER
    return tuple(list_files(folder, DESIGN_FOLDER, Problems())) if folder.is_dir() else ()


def _is_public(page: Page, context: JobContext) -> bool:
    """Even under --drafts, since a file that was downloaded cannot be called back."""
    is_early = page.date is not None and is_future(page.date, context.settings.timezone)
    return not page.draft and not is_early and page.address != NOT_FOUND


def _offered(outline: Outline, context: JobContext, problems: Problems) -> Iterator[Page]:
    """The rest get only a notice, since a site may have its own use for the key."""
    for page in outline.pages:
        if not page.pdf or not _is_public(page, context):
            continue
        if page.archive:
            hint = "make one of a game file with: sitegen book FILE -o book.pdf"
            problems.notice(page.pdf, "an archive is not offered as a PDF", hint)
        elif not importlib.util.find_spec("typst"):
            hint = extra_hint("book")
            problems.notice(page.pdf, "the PDF is left out, since Typst is not installed", hint)
        else:
            yield page


def _page_job(page: Page) -> PdfJob:
    return PdfJob(owner=page.where, optional=True, path=_path(page), source=page.path, pages=(page,))


def _folder_job(index: Page, folder: str, outline: Outline, context: JobContext) -> PdfJob:
    within = [
        page
        for page in outline.pages
        if (not folder or f"{page.folder}/".startswith(f"{folder}/")) and page.path != index.path
    ]
    # The folder's own page may stand beside it, as lessons.md does.
    pages = (replace(index, is_index=True, folder=folder), *(page for page in within if _is_public(page, context)))
    return PdfJob(owner=index.where, optional=True, path=_path(index), source=folder or ".", pages=pages)


def _path(page: Page) -> str:
    """Beside the page, and named for it, since the name is all that a reader's folder of downloads shows."""
    folder, name = posixpath.split(page.address)
    name = posixpath.splitext(name)[0] or posixpath.basename(folder) or slugify(page.title)
    return posixpath.join(folder, f"{portable(name[:_LONGEST_NAME]) or 'book'}.pdf")
