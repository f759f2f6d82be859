"""Jekyll has no menus of its own. These are the places where themes keep them."""

from __future__ import annotations

import re

from sitegen.importers.jekyll.config import Config, Table, listed, table, text
from sitegen.importers.jekyll.documents import Document
from sitegen.importers.jekyll.markup import plain
from sitegen.importers.model import MenuEntry
from sitegen.importers.source_folder import SourceFolder

_NAMES = ("navigation", "nav", "menu", "menus", "navbar", "navbar-links", "nav_links", "main_menu")
_CHILDREN = ("children", "items", "submenu", "sublinks", "subitems", "subfolderitems", "dropdown")
_MOST_ENTRIES = 50
_LINK = re.compile(r"""<a\s[^<>]*?href=(?:"([^"]*)"|'([^']*)')[^<>]*>(.*?)</a>""", re.DOTALL | re.IGNORECASE)


def read_menu(folder: SourceFolder, config: Config, data: Table, documents: list[Document]) -> list[MenuEntry]:
    for found in (place.get(name) for place in (data, config.values) for name in _NAMES):
        if entries := _entries(table(found).get("main") or table(found).get("header") or found):
            return entries
    pages = {page.path: page for page in documents if not page.collection and not page.is_draft}
    named = config.values.get("header_pages") or table(config.values.get("minima")).get("nav_pages")
    if not named and (entries := _written_in_html(folder)):
        return entries
    # Minima, the theme of a new site, lists every page that has a title.
    chosen = [pages[path] for path in map(text, listed(named)) if path in pages] if named else pages.values()
    titled = [page for page in chosen if text(page.values.get("title")) and page.stem != "404"]
    return [MenuEntry(plain(text(page.values["title"])), page.url) for page in titled if named or page.url != "/"]


def _entries(found: object, is_top: bool = True) -> list[MenuEntry]:
    """From a list of tables, or a table of titles and addresses."""
    if isinstance(found, dict):
        found = [{"title": title, "url": value, "items": value} for title, value in found.items()]
    entries = []
    for item in map(table, listed(found)[:_MOST_ENTRIES]):
        if len(item) == 1:
            item = {"title": next(iter(item)), "url": next(iter(item.values()))}
        title = next(filter(None, (text(item.get(key)) for key in ("title", "name", "text", "label", "page"))), "")
        url = next(filter(None, (text(item.get(key)) for key in ("url", "link", "href", "path"))), "")
        children = _entries(next(filter(None, map(item.get, _CHILDREN)), None), False) if is_top else []
        if title and (url or children):
            entries.append(MenuEntry(plain(title), url, children))
    return entries


def _written_in_html(folder: SourceFolder) -> list[MenuEntry]:
    """The longest run of plain links in an include that is named as a menu would be."""
    menus: list[list[MenuEntry]] = [[]]
    for path in folder.walk("_includes"):
        if re.search("nav|menu|header", path):
            source = re.sub(r"(?s)<!--.*?-->|\{\{\s*site\.(base)?url\s*\}\}", "", folder.text(path) or "")
            source = re.sub(r"""\{\{\s*["']([^"']*)["']\s*\|[^{}]*\}\}""", r"\1", source)
            links = [MenuEntry(plain(words), double or single) for double, single, words in _LINK.findall(source)]
            menus.append([link for link in links if link.title and not re.search("[{#]", link.title + link.url)])
    longest = max(menus, key=len)
    return longest if len(longest) > 1 else []
