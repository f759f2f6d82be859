"""The site's menu. The export has every menu, but does not say where the theme put them."""

from __future__ import annotations

import re
from collections import defaultdict

from sitegen.importers.model import MenuEntry
from sitegen.importers.wordpress.content import Blog
from sitegen.importers.wordpress.export import Element, Export, plain

_MAIN = re.compile("main|primary|header|top|haupt|hoofd|principal", re.I)


def read_menu(export: Export, blog: Blog, terms: dict[str, MenuEntry]) -> list[MenuEntry]:
    """The menu that is named like the main one, or else the longest. `terms` has categories and tags by ID."""
    items = export.channel.all("item")
    menus: dict[str, list[Element]] = defaultdict(list)
    for item in items:
        if item["wp:post_type"] == "nav_menu_item" and item["wp:status"] == "publish":
            menus[plain(item["category"])].append(item)
    if not menus:
        return _page_menu(items, blog)
    chosen = max(menus, key=lambda name: (bool(_MAIN.search(name)), len(menus[name])))
    for name in menus.keys() - {chosen}:
        what = f"a site has one menu, which is now {chosen}, so the menu {name} is left out"
        blog.site.leave(export.where(menus[name][0]), what, "add the entries that you need to sitegen.toml")

    by_number = {item["wp:post_id"]: item for item in items}
    entries, parents = {}, {}
    for item in sorted(menus[chosen], key=lambda item: item.number("wp:menu_order")):
        kind, number = item.meta.get("_menu_item_type"), item.meta.get("_menu_item_object_id", "")
        if kind == "custom":
            target = MenuEntry("", blog.addresses.followed(item.meta.get("_menu_item_url", "")))
        elif kind == "taxonomy" and number in terms:
            target = terms[number]
        elif kind == "post_type" and number in blog.addresses.by_number:
            target = MenuEntry(plain(by_number[number]["title"]), blog.addresses.url(blog.addresses.by_number[number]))
        else:
            what = "this menu entry leads to nothing that is published, so it is left out"
            blog.site.leave(export.where(item), what, "add it to sitegen.toml when there is a page for it")
            continue
        entries[item["wp:post_id"]] = MenuEntry(plain(item["title"]) or target.title, target.url)
        parents[item["wp:post_id"]] = item.meta.get("_menu_item_menu_item_parent", "")
    return _nested(entries, parents)


def _page_menu(items: list[Element], blog: Blog) -> list[MenuEntry]:
    """With no menu, WordPress lists the pages."""
    addresses = blog.addresses
    pages = [item for item in items if item["wp:post_type"] == "page" and item["wp:post_id"] in addresses.by_number]
    pages.sort(key=lambda page: (page.number("wp:menu_order"), page["title"].casefold()))
    entries = {
        page["wp:post_id"]: MenuEntry(plain(page["title"]), addresses.url(addresses.by_number[page["wp:post_id"]]))
        for page in pages
    }
    return _nested(entries, {page["wp:post_id"]: page["wp:post_parent"] for page in pages})


def _nested(entries: dict[str, MenuEntry], parents: dict[str, str]) -> list[MenuEntry]:
    """In two levels: deeper entries go under their topmost ancestor."""
    menu = []
    for number, entry in entries.items():
        top, seen = number, set()
        while parents[top] in entries and top not in seen:
            seen.add(top)
            top = parents[top]
        if top == number or top in seen:
            menu.append(entry)
        else:
            entries[top].children.append(entry)
    return menu
