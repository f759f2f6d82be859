"""How one language's pages hang together: sections, courses, posts, tags and the menu."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache

from sitegen.content.files import folder_address
from sitegen.content.pages import NOT_FOUND, Page, name_as_title
from sitegen.content.settings import Settings
from sitegen.source import natural
from sitegen.theme.variables import Link, term_address

_MOST_PAGES_IN_MENU = 3  # with no `menu` keys; more top pages than this are left out
_LONGEST_MENU = 7


def link_to(page: Page) -> Link:
    return Link(page.title, page.address)


def _menu_link(page: Page) -> Link:
    return Link(page.title if page.menu in ("", "*") else page.menu, page.address)


def in_order(pages: Iterable[Page]) -> list[Page]:
    """By `order`, and then by file name with 2 before 10."""
    return sorted(pages, key=lambda page: (page.order is None, page.order or 0, natural(page.path or page.address)))


def is_post(page: Page) -> bool:
    return page.date is not None and not page.is_index and page.address != NOT_FOUND


def tree_language(page: Page, settings: Settings) -> str:
    """`language:` alone changes the wording; it is the file's name that moves a page to another language's tree."""
    stem = page.path.rpartition(".")[0].lower().replace("_", "-")
    if page.usual_address.startswith(f"{page.language}/") and stem.endswith(f".{page.language}"):
        return page.language
    return settings.language


def _parent_folder(page: Page) -> str:
    return page.folder.rpartition("/")[0] if page.is_index else page.folder


def _with_bundles(pages: Sequence[Page]) -> list[Page]:
    """An index.md with no other page below it is an ordinary page that keeps its files beside it."""
    inhabited = {""}
    for page in pages:
        inhabited.update(_ancestors(_parent_folder(page)))
    return [
        replace(page, is_index=False, folder=_parent_folder(page))
        if page.is_index and page.folder not in inhabited and not page.archive
        else page
        for page in pages
    ]


@cache
def _ancestors(folder: str) -> list[str]:
    parts = folder.split("/")
    return ["/".join(parts[:depth]) for depth in range(len(parts) + 1)]


class Outline:
    def __init__(self, pages: Sequence[Page], language: str, settings: Settings) -> None:
        self.language, self._settings = language, settings
        self.home = settings.prefix(language)
        self.title = settings.languages.get(language, {}).get("title", settings.title)
        pages = self.pages = _with_bundles(pages)
        self.posts = sorted(filter(is_post, pages), key=lambda page: (page.date, page.path), reverse=True)
        self._posts_below: dict[str, list[Page]] = defaultdict(list)
        for post in self.posts:
            for folder in set(_ancestors(post.folder)):
                self._posts_below[folder].append(post)
        self.indexes = self._indexes()
        # A folder's page that has moved to the top lists the whole site.
        self.folder_at = {index.address: folder for folder, index in reversed(self.indexes.items())}
        self.lessons: dict[str, list[Page]] = defaultdict(list)
        self.sections: dict[str, list[Page]] = defaultdict(list)
        for page in in_order([*pages, *(index for index in self.indexes.values() if not index.path)]):
            if page.address == self.home or page.address == NOT_FOUND:
                continue
            if page.address in self.folder_at:
                self.sections[_parent_folder(page)].append(page)
            elif page.date is None or page.order is not None:
                self.lessons[page.folder].append(page)

    def _indexes(self) -> dict[str, Page]:
        """Each folder's own page: its index.md, or a page of its name beside it, or else one that we make."""
        by_address = {page.address: page for page in self.pages}
        moved = {page.moved_from: page for page in self.pages if page.moved_from is not None}
        folders = {""}.union(*(_ancestors(page.folder) for page in self.pages))
        indexes = {}
        for folder in sorted(folders):
            address = self.home + folder_address(folder)
            title = name_as_title(folder.rpartition("/")[2]) or self.title
            # A site keeps a home page, wherever its index.md has gone.
            written = (moved.get(address) if folder else None) or by_address.get(address)
            indexes[folder] = written or Page(
                "", address, self.language, title, folder=folder, is_index=True, family=f"{folder}/"
            )
        return indexes

    def section_of(self, page: Page) -> Link | None:
        """The index above a page, unless that is the home page."""
        index = self.indexes[_parent_folder(page)]
        return None if index.address in (self.home, page.address) else link_to(index)

    def posts_in(self, folder: str) -> list[Page]:
        return self._posts_below.get(folder, [])

    def terms(self, kind: str) -> dict[Link, list[Page]]:
        """Each tag or author with its pages, posts first. Spellings with one address are one term."""
        links: dict[str, Link] = {}
        pages: dict[str, list[Page]] = defaultdict(list)
        for page in [*self.posts, *(page for page in self.pages if not is_post(page))]:
            for name in getattr(page, kind):
                address = term_address(self._settings, self.language, kind, name)
                links.setdefault(address, Link(name, address))
                if not pages[address] or pages[address][-1] is not page:
                    pages[address].append(page)
        return {links[address]: pages[address] for address in sorted(links)}

    def menu(self, main: Outline) -> tuple[Link, ...]:
        """`main` is the outline of the site's own language. What its menu has untranslated is in this menu too."""
        own = self._menu_pages()
        translated = {page.family for page in (*self.pages, *self.indexes.values())}
        originals = main._menu_pages()
        if all(page.family in translated for page in originals):
            return tuple(map(_menu_link, own))
        links = []
        for original in originals:
            if original.family in translated:
                links += [_menu_link(page) for page in own if page.family == original.family]
            else:
                links.append(_menu_link(original)._replace(language=original.language))
        return (*links, *(link for link in map(_menu_link, own) if link not in links))

    def _menu_pages(self) -> list[Page]:
        """The pages that ask to be in it; if none do, the top sections and the top pages with no date."""
        asked = in_order(page for page in self.pages if page.menu)
        if asked:
            return asked
        usual = list(self.sections[""])
        if len(self.lessons[""]) <= _MOST_PAGES_IN_MENU:
            usual += self.lessons[""]
        return in_order(usual)[:_LONGEST_MENU]
