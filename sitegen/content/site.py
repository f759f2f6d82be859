"""A whole site as read from its folder: settings, the pages that are published, and the other files."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from sitegen.content.dates import is_future
from sitegen.content.files import CONTENT, is_page, list_files
from sitegen.content.nearby_site import nearby_site_hint
from sitegen.content.pages import Page, PageParser, load_page
from sitegen.content.settings import Settings, load_settings
from sitegen.problems import AuthorError, Location, Problems


class Request(NamedTuple):
    """What the command line asks for."""

    folder: Path
    base_url: str = ""
    drafts: bool = False


@dataclass
class Site:
    request: Request
    settings: Settings
    problems: Problems
    files: list[str] = field(default_factory=list)
    pages: dict[str, Page] = field(default_factory=dict)  # by path, published or not
    page_problems: dict[str, Problems] = field(default_factory=dict)

    @cached_property
    def content(self) -> Path:
        return self.request.folder / CONTENT

    def load(self, path: str, parse: PageParser | None = None) -> None:
        """Read one page, or read it again. A page that cannot be read stays as it was."""
        problems = self.page_problems[path] = Problems()
        with problems.caught(), problems.guarded(Location(f"{CONTENT}/{path}", 1)):
            page = self.pages[path] = load_page(self.content, path, self.settings, problems, parse)
            if not page.draft and not self.is_published(page):
                problems.notice(
                    page.where, f"held back until {page.date:%Y-%m-%d %H:%M}", "build with --drafts to see it now"
                )

    def is_published(self, page: Page) -> bool:
        return self.request.drafts or not (page.draft or (page.date and is_future(page.date, self.settings.timezone)))

    def all_problems(self) -> Problems:
        return Problems([*self.problems, *(problem for found in self.page_problems.values() for problem in found)])


def load_site(request: Request) -> Site:
    """Raises AuthorError if there is no content, or the settings cannot be parsed."""
    site, page_paths = open_site(request)
    for path in page_paths:
        site.load(path)
    return site


def open_site(request: Request) -> tuple[Site, list[str]]:
    """With no page loaded yet, and the paths of its pages. Raises as `load_site` does."""
    if not (request.folder / CONTENT).is_dir():
        hint = "run sitegen in a site's folder, or start one with: sitegen init NAME"
        hint = nearby_site_hint(request.folder) or hint
        raise AuthorError(Location(str(request.folder)), f"there is no {CONTENT} folder here", hint)
    problems = Problems()
    site = Site(request, load_settings(request.folder, problems, request.base_url), problems)
    page_paths = []
    for path in list_files(site.content, CONTENT, problems):
        if is_page(path):
            page_paths.append(path)
        else:
            site.files.append(path)
    return site, page_paths
