"""Lists the jobs that make a site, and refuses two that would write one path."""

from __future__ import annotations

import importlib.util
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from sitegen.build.outline import LONGEST_COURSE, Outline, is_post, link_to
from sitegen.content.files import CONTENT, file_address, output_path
from sitegen.content.pages import NOT_FOUND, Page
from sitegen.content.site import Site
from sitegen.jobs import extras
from sitegen.jobs.job import Facts, Job, JobContext, Outlink
from sitegen.jobs.pages import Listing, PagePlan, make_page
from sitegen.options import Value
from sitegen.problems import Location, quoted
from sitegen.theme.folders import find_theme
from sitegen.theme.variables import EXTERNAL, Link, Surroundings

ASSETS = "assets/"
MANIFEST = ".sitegen-manifest.json"

_BLOCK_ASSETS = Path(__file__).parent.parent / "blocks" / "static"
_POSTS_IN_A_FEED = 20

# Runs jobs that write nothing, whose facts the plan itself depends on.
Survey = Callable[[JobContext, Sequence[Job]], Mapping[str, Facts]]


class Plan:
    """Raises AuthorError if the theme cannot be found."""

    def __init__(self, site: Site, survey: Survey) -> None:
        self.problems = site.all_problems()
        self.jobs: dict[str, Job] = {}
        self.links: list[Outlink] = []
        self.surveyed: set[str] = set()
        self._site, self._survey, self._folded = site, survey, dict[str, Job]()
        theme = find_theme(site.request.folder, site.settings.theme, self.problems)
        self._settings = replace(site.settings, search=self._search())
        published = [page for page in site.pages.values() if site.is_published(page)]
        self.catalog: dict[str, str | None] = {_normal(path): None for path in site.pages}
        self.catalog |= {_normal(page.path): page.address for page in published}
        self.catalog |= {_normal(path): file_address(path) for path in site.files}
        # A page that could not be read has its own error, and links to it need none.
        self.catalog |= {_normal(path): "" for path in site.page_problems if path not in site.pages}
        self.context = JobContext(site.content, self._settings, theme, self.catalog)
        self._sitemap: dict[str, str] = {}
        self._archives: list[Callable[[tuple[str, ...]], None]] = []
        self._add_copies()
        self._add_languages(published)
        for add_mentions in self._archives:
            add_mentions(tuple(output_path(page.address) for page in published))
        self._add_site_files(published)

    def _search(self) -> Location | None:
        where = self._site.settings.search
        if where and not importlib.util.find_spec("pagefind"):
            self.problems.warn(
                where, "search is left out, since Pagefind is not installed", "pip install 'pagefind[bin]'"
            )
            return None
        return where

    def add(self, job: Job, optional: bool = False) -> None:
        """An optional job gives way to the site's own file."""
        other = self._folded.setdefault(job.name.casefold(), job)
        if job.name == MANIFEST:
            self.problems.error(job.owner, f"{MANIFEST} is the build's own file", "choose another name")
        elif other is job:
            self.jobs[job.name] = job
        elif not optional:
            clash = (
                f"both write {job.name}"
                if other.name == job.name
                else f"write {job.name} and {other.name}, which differ only in case"
            )
            where, named = (job.owner, other.owner) if job.owner.line else (other.owner, job.owner)
            self.problems.error(where, f"{where.file} and {named.file} {clash}", "rename one, or give it another slug")

    def add_page(self, plan: PagePlan, owner: Location | None = None, optional: bool = False) -> None:
        page, listing = plan.page, plan.listing
        shown = (
            (*listing.posts, *listing.lessons[: LONGEST_COURSE * (len(listing.lessons) <= LONGEST_COURSE)])
            if listing
            else ()
        )
        needs = tuple(output_path(other.address) for other in shown if not other.is_index)
        owner = owner or (page.where if page.path else Location(f"the page made for /{page.address}"))
        self.add(Job(output_path(page.address), make_page, plan, owner, needs, ("card",)), optional)
        self.list_in_sitemap(page)

    def list_in_sitemap(self, page: Page) -> None:
        if page.address != NOT_FOUND:
            moment = page.updated or page.date
            self._sitemap[page.address] = moment.date().isoformat() if moment else ""

    def _add_copies(self) -> None:
        for path in self._site.files:
            name, address = f"{CONTENT}/{path}", file_address(path)
            self.add(Job(address, extras.make_copy, (self._site.content / path, name, address), Location(name, 1)))
        assets = {file.name: file for file in _BLOCK_ASSETS.iterdir()} | self.context.theme.static
        for name, file in sorted(assets.items()):
            self.add(Job(ASSETS + name, extras.make_copy, (file, name, ASSETS + name), Location(f"the theme's {name}")))

    def _add_languages(self, pages: list[Page]) -> None:
        grouped: dict[str, list[Page]] = defaultdict(list, {self._settings.language: []})
        for page in pages:
            # `language:` alone changes the wording; it is the file's name that moves a page to another tree.
            translated = page.address.startswith(f"{page.language}/") and page.path.rpartition(".")[0].lower().replace(
                "_", "-"
            ).endswith(f".{page.language}")
            grouped[page.language if translated else self._settings.language].append(page)
        outlines = [Outline(found, language, self._settings) for language, found in sorted(grouped.items())]
        families: dict[str, dict[str, Link]] = defaultdict(dict)
        for outline in outlines if len(outlines) > 1 else ():
            name = self.context.words(outline.language)("language_name")
            for page in (*outline.pages, *outline.indexes.values()):
                families[page.family][outline.language] = Link(name, page.address, outline.language)
        for outline in outlines:
            _LanguagePlan(
                self, outline, {family: tuple(links.values()) for family, links in families.items() if len(links) > 1}
            )

    def add_archive(self, plan: PagePlan) -> None:
        from sitegen.archive.pages import ArchivePlan

        self._archives.append(ArchivePlan(self, plan, self._site).add_mentions)

    def survey(self, jobs: Sequence[Job]) -> Mapping[str, Facts]:
        self.surveyed.update(job.name for job in jobs)
        return self._survey(self.context, jobs)

    def menu_address(self, url: Value, language: str) -> str:
        if EXTERNAL.match(url.text):
            return url.text
        path, sign, anchor = url.text.lstrip("/").partition("#")
        translated = re.sub(r"\.md$", f".{language}.md", path)
        address = self.catalog.get(translated) or self.catalog.get(path)
        self.links.append(Outlink(path if address is None else address, anchor, url.where))
        return self.links[-1].address + sign + anchor

    def _add_site_files(self, pages: list[Page]) -> None:
        settings, ours = self._settings, Location("sitegen")
        for page in pages:
            for alias in page.aliases:
                if old := self._alias(alias):
                    self.add(
                        Job(output_path(old), extras.make_redirect, (old, page.address, page.language), alias.where)
                    )
        self.add(Job("robots.txt", extras.make_robots, None, ours), optional=True)
        if settings.base_url:
            self.add(Job("sitemap.xml", extras.make_sitemap, sorted(self._sitemap.items()), ours), optional=True)
        if settings.search:
            needs = tuple(name for name in self.jobs if name.endswith("index.html"))
            self.add(
                Job(extras.SEARCH_INDEX, extras.make_search_index, settings.search, settings.search, needs, ("search",))
            )

    def _alias(self, alias: Value) -> str:
        path = _normal(alias.text).strip("/")
        if not re.fullmatch(r'[^\\:*?"<>|#]+', path) or any(
            not part or part[0] == "." or len(part.encode()) > 200 for part in path.split("/")
        ):
            hint = "write the old address from the top of the site, such as /2019/my-game/"
            self.problems.error(alias.where, f"{quoted(alias.text)} cannot be an alias", hint)
            return ""
        return path if re.search(r"\.html?$", path) else f"{path}/"


def _normal(path: str) -> str:
    return unicodedata.normalize("NFC", path)


class _LanguagePlan:
    """Adds one language's pages, listings and feeds to a plan."""

    def __init__(self, plan: Plan, outline: Outline, translations: Mapping[str, tuple[Link, ...]]) -> None:
        self._plan, self._outline, self._translations = plan, outline, translations
        settings = self._settings = plan.context.settings
        self._words = plan.context.words(outline.language)
        self._title = settings.languages.get(outline.language, {}).get("title", settings.title)
        self._in_feeds: set[str] = set()
        menu = (
            tuple(Link(title, plan.menu_address(url, outline.language)) for title, url in settings.menu)
            or outline.menu()
        )
        self._around = Surroundings(menu, outline.home)
        self._around = self._with_feed(self._title, outline.home, outline.posts)
        self._add_terms()
        self._add_pages()
        if settings.search:
            plan.add_page(
                PagePlan(self._made("search/", self._words("search")), self._around, "search.html"), optional=True
            )
        if not outline.home:
            lost = replace(self._made("", self._words("not_found")), address=NOT_FOUND)
            plan.add_page(PagePlan(lost, self._around, "404.html"), optional=True)

    def _made(self, address: str, title: str) -> Page:
        return Page("", self._outline.home + address, self._outline.language, title)

    def _with_feed(self, title: str, address: str, pages: Iterable[Page]) -> Surroundings:
        posts = tuple(filter(is_post, pages))[:_POSTS_IN_A_FEED]
        if not self._settings.base_url or not (posts or address == self._outline.home):
            return self._around
        self._in_feeds.update(post.path for post in posts)
        feed, needs = (
            extras.Feed(title, address, self._outline.language, posts),
            tuple(output_path(p.address) for p in posts),
        )
        self._plan.add(
            Job(address + extras.FEED, extras.make_feed, feed, Location("a feed"), needs, ("feed",)), optional=True
        )
        return self._around._replace(feeds=(Link(title, address + extras.FEED), *self._around.feeds))

    def _add_terms(self) -> None:
        written = {page.address for page in (*self._outline.pages, *self._outline.indexes.values())}
        for kind in ("tags", "authors"):
            terms = self._outline.terms(kind)
            for link, pages in terms.items():
                around = (
                    self._with_feed(f"{self._title}: {link.title}", link.address, pages)
                    if kind == "tags"
                    else self._around
                )
                around = around._replace(section=Link(self._words(kind), f"{self._outline.home}{kind}/"))
                if link.address not in written:
                    self._add_listing(
                        PagePlan(Page("", link.address, self._outline.language, link.title), around), pages
                    )
            if terms and (index := self._made(f"{kind}/", self._words(kind))).address not in written:
                listing = Listing(terms=tuple((link, len(pages)) for link, pages in terms.items()))
                self._plan.add_page(PagePlan(index, self._around, "list.html", listing))

    def _add_listing(self, plan: PagePlan, posts: Sequence[Page], listing: Listing | None = None) -> None:
        size, first = self._settings.paginate, plan.page
        addresses = (first.address, *(f"{first.address}page/{n}/" for n in range(2, -(-len(posts) // size) + 1)))
        for number, address in enumerate(addresses):
            shown = Listing(tuple(posts[number * size : (number + 1) * size]), pages=addresses)
            if number:
                plan = PagePlan(Page("", address, first.language, first.title), plan.around._replace(translations=()))
            elif listing:
                shown = listing._replace(posts=shown.posts, pages=addresses)
            self._plan.add_page(plan._replace(template="list.html", listing=shown))

    def _add_pages(self) -> None:
        outline = self._outline
        folders = {page.address: folder for folder, page in outline.indexes.items()}
        neighbours = self._neighbours()
        for page in (*outline.pages, *(index for index in outline.indexes.values() if not index.path)):
            parent = outline.indexes[outline.parent(page)]
            around = neighbours.get(page.path, self._around)._replace(
                translations=self._translations.get(page.family, ()),
                section=link_to(parent) if parent.address not in (outline.home, page.address) else None,
            )
            plan = PagePlan(page, around, in_feed=page.path in self._in_feeds)
            folder = folders.get(page.address)
            if page.archive:
                self._plan.add_archive(plan)
            elif folder is None:
                self._plan.add_page(plan)
            else:
                lessons = outline.lessons[folder]
                in_course = {lesson.path for lesson in lessons}
                posts = [post for post in outline.posts_in(folder) if post.path not in in_course and post is not page]
                self._add_listing(
                    plan, posts, Listing(lessons=tuple(lessons), sections=tuple(outline.sections[folder]))
                )

    def _neighbours(self) -> dict[str, Surroundings]:
        """Lessons follow each other within their folder, and posts follow each other in time."""
        found = {}
        runs = [
            (False, self._outline.posts[::-1]),
            *((True, pages) for folder, pages in self._outline.lessons.items() if folder),
        ]
        for is_course, pages in runs:
            links: list[Link | None] = [None, *map(link_to, pages), None]
            course = tuple(map(link_to, pages)) if is_course and 1 < len(pages) <= LONGEST_COURSE else ()
            for index, page in enumerate(pages):
                found[page.path] = self._around._replace(course=course, previous=links[index], next=links[index + 2])
        return found
