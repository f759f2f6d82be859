"""The settings' lists of links: the menu, which may have a second level, and the footer."""

from __future__ import annotations

from typing import NamedTuple

from sitegen.content.fields import Fields
from sitegen.options import Value
from sitegen.problems import Problems


class MenuEntry(NamedTuple):
    title: str
    url: Value | None  # only an entry with a submenu can do without
    submenu: tuple[MenuEntry, ...] = ()


def read_links(fields: Fields, key: str, problems: Problems, may_nest: bool = False) -> tuple[MenuEntry, ...]:
    entries = []
    for entry in fields.tables(key):
        if "items" in entry and not may_nest:
            message = "only the menu's top entries can have items"
            problems.error(entry.where("items"), message, "list these links beside this one")
        entry.refuse_others(("title", "url", "items"))
        submenu = read_links(entry, "items", problems) if may_nest else ()
        if "title" in entry and ("url" in entry or submenu):
            entries.append(MenuEntry(entry.text("title"), entry.value("url") if "url" in entry else None, submenu))
        else:
            message = f"a {'footer' if key == 'footer' else 'menu'} entry needs a title and a url"
            problems.error(fields.where(key), message, 'write title = "About" and url = "about.md"')
    return tuple(entries)


def urls_in(entries: tuple[MenuEntry, ...]) -> list[Value]:
    return [link.url for entry in entries for link in (entry, *entry.submenu) if link.url]
