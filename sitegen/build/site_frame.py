"""What every page of a language has around it: the menu, the footer's links, the logo and the icon."""

from __future__ import annotations

import posixpath
import re
import unicodedata

from sitegen.build.outline import Outline
from sitegen.content.menus import MenuEntry
from sitegen.jobs.job import InternalLink, JobContext
from sitegen.jobs.lead_picture import PICTURE_ENDINGS
from sitegen.options import Value
from sitegen.problems import Problems, quoted, suggest
from sitegen.theme.variables import EXTERNAL, Link, Surroundings


def site_pictures(context: JobContext, problems: Problems) -> Surroundings:
    """With only the logo and the icon, which all languages share."""
    logo = _picture_address(context.settings.logo, context, problems)
    return Surroundings(logo=logo, favicon=_picture_address(context.settings.favicon, context, problems) or logo)


def _picture_address(name: Value | None, context: JobContext, problems: Problems) -> str:
    if name is None:
        return ""
    if name.text.startswith(("https://", "http://")):
        return name.text
    path = posixpath.normpath(unicodedata.normalize("NFC", name.text).replace("\\", "/")).lstrip("/")
    pictures = sorted(file for file in context.catalog if file.lower().endswith(PICTURE_ENDINGS))
    if path in pictures:
        return context.catalog[path] or ""
    hint = suggest(path, pictures) if pictures else "put a PNG, JPEG or SVG file there, and give its name"
    problems.error(name.where, f"there is no picture {quoted(name.text)} in content/", hint)
    return ""


def with_links(
    around: Surroundings, outline: Outline, main: Outline, context: JobContext
) -> tuple[Surroundings, list[InternalLink]]:
    """Adds the settings' menu, or else the outline's, and the footer. Also gives the links that have to be checked."""
    to_check = []

    def address_of(url: Value) -> str:
        if EXTERNAL.match(url.text):
            return url.text
        path, sign, anchor = url.text.lstrip("/").partition("#")
        translated = re.sub(r"\.md$", f".{outline.language}.md", path)
        address = context.catalog.get(translated) or context.catalog.get(path)
        if address is None:
            address = path
        to_check.append(InternalLink(address, anchor, url.where))
        return address + sign + anchor

    def link(entry: MenuEntry) -> Link:
        submenu = tuple(map(link, entry.submenu))
        if entry.url is None:
            return Link(entry.title, submenu[0].address, submenu=submenu)
        own = Link(entry.title, address_of(entry.url))
        # A tap on the title opens the submenu, so the entry's own page has to be in there.
        if submenu and all(item.address != own.address for item in submenu):
            submenu = (own, *submenu)
        return own._replace(submenu=submenu)

    menu = tuple(map(link, context.settings.menu)) or outline.menu(main)
    footer = tuple(map(link, context.settings.footer))
    return around._replace(menu=menu, footer=footer, home=outline.home), to_check
