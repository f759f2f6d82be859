"""Points the old site's links at the new site's files, and finds those that lead nowhere."""

from __future__ import annotations

import html
import posixpath
import re
from urllib.parse import quote, unquote, urlsplit

from sitegen.content.dates import is_future, parse_date
from sitegen.importers.model import OldPage, OldSite
from sitegen.problems import Mistake

CODE = (
    r"^[ \t>]*(?P<fence>`{3,}|~{3,})[^`\n]*\n(?s:.*?)(?:^[ \t>]*(?P=fence)[`~]*[ \t]*$|\Z)"
    r"|(?P<ticks>`+)[^`\n]+(?P=ticks)"
)
_TARGET = r"<[^<>\n]*>|(?:[^()\n]|\([^()\n]*\)){0,2000}?"
_LINK = re.compile(
    rf"{CODE}"
    r"|(?<!\\)(?P<bang>!?)\[(?P<text>(?:[^\[\]]|\[[^\[\]]{0,500}\]){0,1000})\]"
    rf"""\([ \t]*(?P<target>{_TARGET})(?P<title>[ \t]+(?:"[^\n]{{0,500}}?"|'[^'\n]*'))?[ \t]*\)"""
    r"|(?P<label>^ {0,3}\[(?!\^)[^\]\n]+\]:[ \t]*)(?P<defined><[^<>\n]*>|\S+)(?=[ \t]*(?:$|[\"'(]))"
    r"|(?P<tag><(?i:a|img|source|video|audio)\s[^<>]*>)",
    re.MULTILINE,
)
_ATTRIBUTE = re.compile(r"""\s(href|src|poster)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""", re.IGNORECASE)


def address_key(address: str) -> str:
    """One form for the spellings that hosts answer alike: /a, /a/, /a.html and /a/index.html."""
    return re.sub(r"(^|/)index\.html?$|\.html$", "", address).strip("/")


def is_held_back(page: OldPage) -> bool:
    """A draft or a future post, to which no published page may link."""
    if page.front_matter.get("draft"):
        return True
    try:
        return is_future(parse_date(str(page.front_matter.get("date") or "2000-01-01"), ""), "")
    except Mistake:
        return False


class Links:
    def __init__(self, site: OldSite, made: dict[str, str]) -> None:
        """`made` has the old addresses of what the new site makes by itself, with their new ones."""
        self._site = site
        self._base = urlsplit(site.base_url)
        self._made = {address_key(old): new for old, new in made.items()}
        self._paths = {address_key(file.address): file.address.lstrip("/") for file in site.files}
        self._paths |= {address_key(alias): page.path for page in site.pages for alias in page.aliases}
        self._paths |= {address_key(page.address): page.path for page in site.pages if page.address}
        self._any_case = {key.casefold(): path for key, path in self._paths.items()}
        self._held_back = {page.path for page in site.pages if is_held_back(page)}
        self._new_paths = {page.path for page in site.pages}

    def new_target(self, target: str, address: str = "/", path: str = "") -> str | None:
        """For a link on the page that had `address` and is now the file `path`. None if it is dead."""
        try:
            url = urlsplit(target)
        except ValueError:
            return None
        is_whole = bool(url.scheme or url.netloc)
        is_ours = url.netloc and url.netloc.removeprefix("www.") == self._base.netloc.removeprefix("www.")
        if (is_whole and not is_ours) or not (url.path or is_whole) or (url.query and url.path in ("", "/")):
            return target
        written = unquote(url.path).replace("\\", "/") or "/"
        wanted = "/" + posixpath.normpath(posixpath.join(posixpath.dirname(address) or "/", written)).lstrip("/")
        base_path = self._base.path.rstrip("/") or self._site.base_path
        candidates = [wanted[len(base_path) :]] if f"{wanted}/".startswith(f"{base_path}/") else []
        if not is_whole:
            candidates.append(wanted)
        anchor = f"#{url.fragment}" if url.fragment else ""
        for key in map(address_key, candidates):
            if found := self._paths.get(key) or self._any_case.get(key.casefold()):
                if found in self._held_back and path not in self._held_back:
                    return None
                return quote(posixpath.relpath(f"/{found}", f"/{posixpath.dirname(path)}"), safe="/@+,=") + anchor
            if key in self._made:
                return self._made[key]
        if posixpath.normpath(posixpath.join(posixpath.dirname(path), written)).lstrip("/") in self._new_paths:
            return target
        return target if is_whole and not candidates else None

    def rewritten(self, page: OldPage) -> str:
        """The page's body. A dead link keeps its words, and is listed."""

        def checked(written: str) -> str | None:
            target = html.unescape(written) if written.count("&amp;") else written
            target = re.sub(r"\\([_()*])", r"\1", target.strip().removeprefix("<").removesuffix(">"))
            new = self.new_target(target, page.address or "/", page.path)
            if new is None:
                to_do = f"its words are kept in content/{page.path}; add the page or file, and link to it again"
                name = target.rstrip("/").rpartition("/")[2]
                where = page.where(target if target in page.source_text else name)
                self._site.leave(where, f"dead link: the old site has nothing at {target}", to_do)
                # A whole address may be served by something that we were not given.
                return written if "://" in target else None
            return written.strip().replace(" ", "%20") if new == target else new

        def attribute(match: re.Match[str]) -> str:
            new = checked(match[2] or match[3] or match[4] or "")
            return "" if new is None else f' {match[1]}="{new.replace(chr(34), "%22")}"'

        def link(match: re.Match[str]) -> str:
            if match["tag"]:
                tag = _ATTRIBUTE.sub(attribute, match["tag"])
                return "" if tag[:4].lower() == "<img" and not _ATTRIBUTE.search(tag) else tag
            if match["label"]:
                return match["label"] + (checked(match["defined"]) or "#")
            if match["target"] is None:
                return match[0]
            text, new = _LINK.sub(link, match["text"]), checked(match["target"])
            return f"{match['bang']}[{text}]({new}{match['title'] or ''})" if new else text

        return _LINK.sub(link, page.body)
