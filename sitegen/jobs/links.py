"""Rewrites an author's links for the built site, and notes them for the check of the whole site."""

from __future__ import annotations

import posixpath
import unicodedata
from collections.abc import Callable
from urllib.parse import quote, unquote

from sitegen.content.files import file_address, is_page
from sitegen.content.pages import Page
from sitegen.jobs.job import CatalogAnswer, InternalLink, JobContext, JobOutput
from sitegen.problems import Location, quoted
from sitegen.theme.variables import EXTERNAL, address_from

# Beside a page, in folders that the build makes.
PICTURES, DOWNLOADS, CARD = "boards/", "downloads/", "card.png"


class LinkRewriter:
    def __init__(self, page: Page, context: JobContext, output: JobOutput) -> None:
        self._page, self._context, self._output = page, context, output

    def __call__(self, url: str, locate: Callable[[], Location]) -> str:
        if EXTERNAL.match(url) or not url:
            return url
        rest, _, anchor = url.partition("#")
        written, mark, query = rest.partition("?")
        written, anchor = _decoded(written.replace("%5C", "/")), _decoded(anchor)
        where = locate()
        target = self._target(written, anchor, where) if written else self._page.address
        if target is None:
            return url
        if self._is_game_link(written, anchor):
            target, _, anchor = target.partition("#")
        self._output.links.append(InternalLink(target, anchor, where))
        address = address_from(self._context.settings, self._page.address, target) if written else ""
        return address + mark + query + (f"#{quote(anchor)}" if anchor else "")

    def _path(self, written: str) -> str:
        return posixpath.normpath(posixpath.join(posixpath.dirname(self._page.path), written)).lstrip("/")

    def _find(self, path: str) -> CatalogAnswer:
        found = self._output.looked_up[path] = self._context.look_up(path)
        return found

    def _is_game_link(self, written: str, anchor: str) -> bool:
        return anchor.isdecimal() and bool(self._find(f"{self._path(written)}#{anchor}"))

    def _target(self, written: str, anchor: str, where: Location) -> str | None:
        """The address that is meant. None if there is none, which is reported."""
        path, problems = self._path(written), self._output.problems
        found = self._find(f"{path}#{anchor}" if self._is_game_link(written, anchor) else path)
        if isinstance(found, str):
            if anchor.isdecimal() and found == file_address(path) and self._find(f"{path}#1"):
                problems.error(
                    where, f"{written} has no game {anchor} in an archive or a course", "games are counted from 1"
                )
            return found
        if found is None:
            message = f"{quoted(written)} is a draft, or dated in the future"
            problems.error(where, message, "publish it, or remove the link")
        elif is_page(path):
            problems.error(where, f"there is no page {quoted(written)}", self._likely_page(path))
        elif written.startswith((PICTURES, DOWNLOADS)) or written == CARD:
            return self._page.own_files + written
        elif path.startswith(".."):
            problems.error(where, f"{quoted(written)} leads out of the site", "links are counted from this page's file")
        elif written.startswith("/"):  # an address already, and a chosen one may hold spaces
            return self._chosen_address(path) or _as_address(path, written)
        else:
            return _as_address(path, written)
        return None

    def _chosen_address(self, path: str) -> str:
        return next((address for address in (path, f"{path}/") if " " in address and self._find(f"/{address}")), "")

    def _likely_page(self, path: str) -> str:
        if meant := self._context.page_paths.nearest(path):
            return f"did you mean {posixpath.relpath(meant, posixpath.dirname(self._page.path) or '.')}?"
        return "check the file's name"


def _decoded(text: str) -> str:
    return unicodedata.normalize("NFC", unquote(text))


def _as_address(path: str, written: str) -> str:
    """A path that names no source file may be the address of something that the build makes."""
    if path in ("", "."):
        return ""
    is_folder = written.endswith("/") or "." not in posixpath.basename(path)
    return f"{file_address(path)}/" if is_folder else file_address(path)
