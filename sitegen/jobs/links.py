"""Rewrites an author's links for the built site, and checks them down to the anchor."""

from __future__ import annotations

import posixpath
import unicodedata
from collections.abc import Callable, Collection, Mapping
from functools import cache
from itertools import islice
from urllib.parse import quote, unquote

from sitegen.content.files import file_address, is_page, output_path
from sitegen.content.pages import Page
from sitegen.jobs.job import JobContext, Outlink, Product, Result
from sitegen.problems import Location, Problems, nearest, quoted
from sitegen.theme.variables import EXTERNAL, address_from

# Beside a page, in folders that the build makes.
PICTURES, DOWNLOADS, CARD = "boards/", "downloads/", "card.png"


def look_up(catalog: Mapping[str, str | None], path: str) -> str | bool | None:
    """The file's address; None for an unpublished page, and False for no file at all."""
    return catalog.get(path, False)


class Linker:
    def __init__(self, page: Page, context: JobContext, product: Product) -> None:
        self._page, self._workshop, self._product = page, context, product

    def __call__(self, url: str, locate: Callable[[], Location]) -> str:
        if EXTERNAL.match(url) or not url:
            return url
        page, product = self._page, self._product
        rest, _, anchor = url.partition("#")
        written, mark, query = rest.partition("?")
        written, anchor = (
            unicodedata.normalize("NFC", unquote(part)) for part in (written.replace("%5C", "/"), anchor)
        )
        where = locate()
        target = self._target(written, anchor, where) if written else page.address
        if target is None:
            return url
        if self._is_game_link(written, anchor):
            anchor = ""
        product.links.append(Outlink(target, anchor, where))
        address = address_from(self._workshop.settings, page.address, target) if written else ""
        return address + mark + query + (f"#{quote(anchor)}" if anchor else "")

    def _path(self, written: str) -> str:
        return posixpath.normpath(posixpath.join(posixpath.dirname(self._page.path), written)).lstrip("/")

    def _find(self, path: str) -> str | bool | None:
        found = self._product.looked_up[path] = look_up(self._workshop.catalog, path)
        return found

    def _is_game_link(self, written: str, anchor: str) -> bool:
        return anchor.isdecimal() and bool(self._find(f"{self._path(written)}#{anchor}"))

    def _target(self, written: str, anchor: str, where: Location) -> str | None:
        path, problems = self._path(written), self._product.problems
        found = self._find(f"{path}#{anchor}" if self._is_game_link(written, anchor) else path)
        if isinstance(found, str):
            if anchor.isdecimal() and found == file_address(path) and self._find(f"{path}#1"):
                problems.error(where, f"{written} has no game {anchor} in an archive", "games are counted from 1")
            return found
        if found is None:
            problems.error(
                where, f"{quoted(written)} is a draft, or dated in the future", "publish it, or remove the link"
            )
        elif is_page(path):
            meant = nearest(path, filter(is_page, self._workshop.catalog))
            hint = (
                f"did you mean {posixpath.relpath(meant, posixpath.dirname(self._page.path) or '.')}?"
                if meant
                else "check the file's name"
            )
            problems.error(where, f"there is no page {quoted(written)}", hint)
        elif written.startswith((PICTURES, DOWNLOADS)) or written == CARD:
            return self._page.address + written
        elif path.startswith(".."):
            problems.error(where, f"{quoted(written)} leads out of the site", "links are counted from this page's file")
        else:
            top = "" if path == "." else file_address(path)
            return top + "/" * bool(top and (written.endswith("/") or "." not in posixpath.basename(path)))
        return None


def check_links(
    links: list[Outlink], results: Mapping[str, Result], paths: Collection[str], problems: Problems
) -> None:
    @cache
    def anchors_of(path: str) -> set[str]:
        return set(results[path].anchors.split()) if path in results else set()

    for address, anchor, where in links:
        path = output_path(address)
        if path not in paths and address.rstrip("/") not in paths:
            meant = nearest(address, [path.removesuffix("index.html") for path in islice(results, 5000)], cutoff=0.7)
            hint = f"did you mean /{meant}?" if meant else "check the name"
            problems.warn(where, f"nothing in the site has the address /{address}", hint)
        elif anchor not in ("", "top") and anchors_of(path) and anchor not in anchors_of(path):
            meant = nearest(anchor, sorted(anchors_of(path)), cutoff=0.5)
            hint = f"did you mean #{meant}?" if meant else "an anchor is a heading, an id, or a move such as game-3w"
            problems.error(where, f"the page /{address} has no anchor #{anchor}", hint)
