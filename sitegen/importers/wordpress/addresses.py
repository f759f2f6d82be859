"""Where WordPress kept each page and list, and what leads from there to the new site."""

from __future__ import annotations

import html
import posixpath
import re
from urllib.parse import quote, unquote

from sitegen.importers.model import OldFile, OldSite
from sitegen.importers.wordpress.export import Element, plain
from sitegen.importers.wordpress.uploads import host
from sitegen.source import slugify

_BY_NUMBER = re.compile(r"[^?#]*\?(?:[^#]*&)?(?:p|page_id|attachment_id)=(\d+)[^#]*(#.*)?")
_HEADING = re.compile(r"<h([2-6])\b.*?</h\1>", re.S)


class Addresses:
    def __init__(self, site: OldSite) -> None:
        self._site = site
        self._base_path = _path(site.base_url).rstrip("/")
        self.by_number: dict[str, str] = {}  # each post's and page's address, by its ID
        self.anchors: dict[str, dict[str, str]] = {}  # by a page's address, as `heading_anchors` gives them
        self.lists: dict[str, str] = {}  # the new address of each old list of posts
        self.attachment_pages: dict[str, str] = {}  # the file's URL, by its page's address and by its ID

    def own(self, url: str) -> str:
        """The address of one of the site's URLs. Empty for another site's, and for one with a query."""
        if "?" in url or host(url) not in ("", host(self._site.base_url)) or not re.match("/|https?:", url):
            return ""
        return _path(url).removeprefix(self._base_path) or "/"

    def url(self, address: str) -> str:
        return quote(self._base_path + address)

    def followed(self, url: str) -> str:
        """Where a link leads that only WordPress could answer: one by number, or to an attachment's page."""
        if host(url) not in ("", host(self._site.base_url)):
            return url
        if match := _BY_NUMBER.fullmatch(url):
            if match[1] in self.by_number:
                return self.url(self.by_number[match[1]]) + (match[2] or "")
            return self.attachment_pages.get(match[1], url)
        return self.attachment_pages.get(self.own(url).rstrip("/"), url)

    def add_forwarding_pages(self) -> None:
        """An alias belongs to a page, and lists are not pages, so each old list gets a small file."""
        taken = {address.rstrip("/") for page in self._site.pages for address in (page.address, *page.aliases)}
        for old, new in self.lists.items():
            if old != new and old.rstrip("/") not in taken:
                url = html.escape(quote(posixpath.relpath(new, old)) + "/")
                page = (
                    f'<!doctype html>\n<meta charset="utf-8"><title>{html.escape(self._site.title)}</title>\n'
                    f'<meta name="robots" content="noindex"><meta http-equiv="refresh" content="0; url={url}">\n'
                    f'<a href="{url}">{html.escape(new)}</a>\n'
                )
                self._site.files.append(OldFile(f"{old}index.html", page.encode()))


def ancestry(item: Element, items: dict[str, Element], parent_key: str) -> list[Element]:
    """From the top down to the item itself."""
    line, seen = [item], {id(item)}
    while (parent := items.get(line[-1][parent_key])) and id(parent) not in seen:
        line.append(parent)
        seen.add(id(parent))
    return line[::-1]


def heading_anchors(text: str) -> dict[str, str]:
    """The new anchor of each heading, by its old ones."""
    return {
        old: new
        for heading in _HEADING.finditer(text)
        if (new := slugify(plain(heading[0])))
        for old in re.findall(r"""\s(?:id|name)=["']([^"']+)""", heading[0])
    }


def former_addresses(item: Element, address: str) -> list[str]:
    """WordPress forwards from a post's earlier slugs and dates."""
    entries = [(entry["wp:meta_key"], entry["wp:meta_value"]) for entry in item.all("wp:postmeta")]
    slug, day = unquote(item["wp:post_name"]), item["wp:post_date"][:10]
    found = [address]
    start, has_slug, end = address.rpartition(slug) if slug else ("", "", "")
    if has_slug:
        found += [start + unquote(value) + end for key, value in entries if key == "_wp_old_slug" and value]
    for old_day in (value for key, value in entries if key == "_wp_old_date"):
        for length in (10, 7, 4):
            now, then = (f"/{text[:length].replace('-', '/')}/" for text in (day, old_day))
            if now in address:
                found += [known.replace(now, then, 1) for known in found if now in known]
                break
    return [known for known in dict.fromkeys(found) if known != address]


def _path(url: str) -> str:
    return unquote(re.sub(r"^(?:https?:)?//[^/]*|[?#].*", "", url, flags=re.I))
