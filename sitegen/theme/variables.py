"""The plain data that templates are given. Every name here is public, and listed in docs/themes.md."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Sequence
from datetime import datetime
from functools import lru_cache
from typing import Any, NamedTuple
from urllib.parse import quote, urlsplit

from markupsafe import Markup

from sitegen.content.pages import NOT_FOUND, Page
from sitegen.content.settings import Settings
from sitegen.names import portable
from sitegen.source import slugify
from sitegen.words import Words

Data = dict[str, Any]

EXTERNAL = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]*:|//")

_percent_encoded = lru_cache(maxsize=1024)(quote)  # every page asks for the same few assets


class Link(NamedTuple):
    title: str
    address: str
    language: str = ""
    submenu: tuple[Link, ...] = ()


class Place(NamedTuple):
    """Of a lesson in its course."""

    number: int
    total: int


class Surroundings(NamedTuple):
    """What a page shows of the rest of the site."""

    menu: tuple[Link, ...] = ()
    home: str = ""
    feeds: tuple[Link, ...] = ()
    translations: tuple[Link, ...] = ()
    section: Link | None = None
    course: tuple[Link, ...] = ()
    previous: Link | None = None
    next: Link | None = None
    place: Place | None = None
    parts: tuple[str, ...] = ()  # the addresses of the pages that its puzzles are spread over
    pdf: Link | None = None
    footer: tuple[Link, ...] = ()
    logo: str = ""
    favicon: str = ""


def relative(target: str, address: str) -> str:
    """How a page at `address` links to `target`. Both are counted from the top of the site."""
    here = posixpath.dirname(address).split("/") if "/" in address else []
    there = target.split("/")
    while here and len(there) > 1 and here[0] == there[0]:
        here, there = here[1:], there[1:]
    return _percent_encoded("../" * len(here) + "/".join(there)) or "./"


def address_from(settings: Settings, address: str, target: str) -> str:
    """As `relative`, but the 404 page is served at any depth and so links from the top."""
    if address == NOT_FOUND:
        return (urlsplit(settings.base_url).path or "/") + quote(target)
    return relative(target, address)


def term_address(settings: Settings, language: str, kind: str, name: str) -> str:
    """`kind` is tags or authors. Signs are spelled out, so that `21$` and `21` stay apart."""
    return prefixed_term_address(settings.prefix(language), kind, name)


def prefixed_term_address(prefix: str, kind: str, name: str) -> str:
    spelled = re.sub(r"[^\w\s.,'’&/-]", lambda sign: f"-{ord(sign[0]):x}-", name)
    return f"{prefix}{kind}/{portable(slugify(spelled)) or name.encode().hex()[:40]}/"


def _link(link: Link | None, here: str) -> Data | None:
    if link is None:
        return None
    return {"title": link.title, "address": link.address, "current": link.address == here}


def _date(moment: datetime | None, words: Words) -> Data | None:
    return {"iso": moment.date().isoformat(), "text": words.date(moment.date())} if moment else None


def entry(page: Page, settings: Settings, words: Words, card: str = "") -> Data:
    """A page as a listing shows it. `card` is the address of its sharing card."""
    terms = {"tags": page.tags, "authors": page.authors}
    return {
        "title": page.title,
        "address": page.address,
        "language": page.language,
        "summary": page.summary,
        "description": page.description,
        "date": _date(page.date, words),
        "updated": _date(page.updated, words),
        "draft": page.draft,
        "card": card,
        "extra": page.extra,
    } | {kind: _term_links(settings.prefix(page.language), kind, names) for kind, names in terms.items()}


@lru_cache(maxsize=256)
def _term_links(prefix: str, kind: str, names: tuple[str, ...]) -> list[Data]:
    """A post is listed on the page of each of its tags, and has all of them each time."""
    return [{"title": name, "address": prefixed_term_address(prefix, kind, name)} for name in names]


def variables(page: Page, around: Surroundings, settings: Settings, words: Words, assets: Sequence[str]) -> Data:
    """For a page with no text, listing or card; the caller fills in those that it has."""
    here, local = page.address, settings.languages.get(page.language, {})

    def url(target: str) -> str:
        if EXTERNAL.match(target):
            return target
        path, sign, anchor = target.partition("#")
        return address_from(settings, here, path.lstrip("/")) + sign + anchor

    def within(link: Link) -> bool:
        return link.address == here or (link.address != around.home and here.startswith(link.address))

    def menu_entry(link: Link) -> Data:
        return {
            "title": link.title,
            "address": link.address,
            "language": link.language,
            "current": any(map(within, (link, *link.submenu))),
            "submenu": [_link(item, here) for item in link.submenu],
        }

    return {
        "url": url,
        "absolute": lambda target: target if EXTERNAL.match(target) else settings.base_url + quote(target),
        "t": words,
        "site": {
            "title": local.get("title", settings.title),
            "description": local.get("description", settings.description),
            "author": settings.author,
            "base_url": settings.base_url,
            "home": around.home,
            "menu": [menu_entry(link) for link in around.menu],
            "footer": [_link(link, here) for link in around.footer],
            "logo": around.logo,
            "favicon": around.favicon,
            "accent": settings.accent._asdict() if settings.accent else None,
            "search": f"{around.home}search/" if settings.search else "",
            "assets": assets,
            "extra": settings.extra,
        },
        "page": entry(page, settings, words)
        | {
            "content": Markup(),
            "has_games": False,
            "card_text": "",
            "card_alt": "",
            "image": None,
            "credits": words("credits"),
            "toc": [],
            "feeds": [_link(link, here) for link in around.feeds],
            "translations": [link._asdict() | {"current": link.address == here} for link in around.translations],
            "section": _link(around.section, here),
            "course": [_link(link, here) for link in around.course],
            "parts": {"pages": around.parts, "number": around.parts.index(here) + 1} if here in around.parts else None,
            "place": around.place._asdict() if around.place else None,
            "pdf": _link(around.pdf, here),
            "previous": _link(around.previous, here),
            "next": _link(around.next, here),
        },
        "listing": None,
    }
