"""The job behind `pdf: true`: a page or a course as a file of the site."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from sitegen.content.pages import Page
from sitegen.content.references import from_top
from sitegen.content.site import Request, Site
from sitegen.jobs.facts import Facts
from sitegen.jobs.file_versions import UNKNOWN_VERSION
from sitegen.jobs.job import MATCHING, Job, JobContext, JobOutput, OutputFile
from sitegen.problems import AuthorError, Problems
from sitegen.source import read_source


@dataclass(frozen=True, kw_only=True)
class PdfJob(Job):
    """All the work waits until the file is asked for, so `check` does none and the preview only on request."""

    path: str
    source: str  # a page or a folder below content/, or `.` for all of it
    pages: tuple[Page, ...]  # those that are in the book
    design_files: tuple[str, ...] = ()  # their names, so that a font which is added counts as a change

    @property
    def name(self) -> str:
        return self.path

    def make(self, context: JobContext, facts: Mapping[str, Facts], output: JobOutput) -> None:
        output.files[self.path] = OutputFile(lambda: UNKNOWN_VERSION, lambda: self._typeset(context, output))

    def _typeset(self, context: JobContext, output: JobOutput) -> bytes:
        """Raises AuthorError, rather than give a book with a part missing."""
        from sitegen.book.manuscript import manuscript_of
        from sitegen.book.pdf import pdf_file

        site = Site(Request(context.content.parent), context.settings, Problems())
        site.pages = _PagesInBook(self.pages, context, output)
        site.page_problems = {page.path: Problems() for page in self.pages}
        site.files = self._gallery_files(context, output)
        problems, data = Problems(), b""
        manuscript = manuscript_of(site, self.source, problems)
        if not problems.failed():
            data = pdf_file(manuscript, problems)
        output.read += manuscript.read
        output.problems += problems
        for problem in problems:
            if problem.severity == "error":
                raise AuthorError(problem.where, problem.message, problem.hint)
        return data

    def _gallery_files(self, context: JobContext, output: JobOutput) -> list[str]:
        """Those that are published. The search is noted, so the PDF is made again when a photo is added."""
        from sitegen.markdown.gallery import files_in_galleries

        files = []
        for page in (page for page in self.pages if page.path):
            for name in files_in_galleries(read_source(context.content / page.path, page.where.file).text):
                question = MATCHING + from_top(page, name)
                answer = output.looked_up[question] = context.look_up(question)
                files += str(answer).splitlines()
        return files


class _PagesInBook(dict[str, Page]):
    """A link to any other page needs only its address. That is noted, so the PDF is made again if it moves."""

    def __init__(self, pages: tuple[Page, ...], context: JobContext, output: JobOutput) -> None:
        super().__init__({page.path: page for page in pages})
        self._context, self._output = context, output

    def get(self, path: str, default: Any = None, /) -> Any:
        if path in self:
            return self[path]
        address = self._output.looked_up[path] = self._context.look_up(path)
        return Page(path, address, "", "") if isinstance(address, str) else default
