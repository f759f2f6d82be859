"""The files that a page names, found without rendering it: in links, pictures, HTML, fences and front matter."""

from __future__ import annotations

import html
import posixpath
import re
import unicodedata
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from typing import NamedTuple
from urllib.parse import unquote

from sitegen.content.files import folder_address
from sitegen.content.pages import Page

_DEEPEST_PATTERN = 20
_ONLY_WORDS = bytes(code if bytes([code]).isalnum() else ord(" ") for code in range(256))
_NAME = r"[^\n]{1,500}"
_PLACES = tuple(
    re.compile(pattern, re.MULTILINE | re.IGNORECASE)
    for pattern in (
        r"(?:\]|\burl)\(\s*(?=((?:[^()\n]|\([^()\n]{0,200}\)){1,500}))",  # a link, a picture, or CSS
        rf"\]:\s*({_NAME})",  # a link's definition
        r"""=\s*(?:"([^"\n]{1,500})"|'([^'\n]{1,500})'|([^\s"'<>]{1,500}))""",  # an attribute
        rf"^[^\w\n]{{0,40}}file[^\S\n]*[:=]({_NAME})",  # a fence's key
        r"<(https?://[^\s<>]{1,500})>|(https?://[^\s<>]{1,500})",
    )
)
_UNSEEN = re.compile(r"<!--.*?(?:-->|\Z)|^ {0,3}(`{3,}|~{3,}).*?(?:^ {0,3}\1|\Z)|`[^`\n]+`", re.DOTALL | re.MULTILINE)


def comparable(path: str) -> str:
    """One form for the ways to spell a path, so that a slip in case or accents does not publish a file."""
    return unicodedata.normalize("NFC", path).casefold()


def words_in(text: str) -> list[bytes]:
    """Its runs of plain letters and digits, which stay the same however a link spells a name."""
    return comparable(unquote(text)).encode("ascii", "replace").translate(_ONLY_WORDS).split()


def without_unseen(text: str) -> str:
    """Less its comments and code, whose links lead nowhere. Other fences may name a file."""

    def seen_part(match: re.Match[str]) -> str:
        if match[0].startswith("<!--"):
            return " " if match[0].endswith("-->") else match[0]
        is_fence = bool(match[1])
        return match[0] if is_fence and not re.match(r"[ `~]+(md|markdown|html|text)\b", match[0]) else " "

    return _UNSEEN.sub(seen_part, text)


def names_in(text: str) -> Iterator[str]:
    """Whatever stands where a file's name may."""
    for place in _PLACES:
        for match in place.finditer(text):
            yield match[match.lastindex or 0]


def values_in(value: object) -> Iterator[str]:
    """Each text in front matter, where a theme may find a picture's name."""
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from values_in(item)
    else:
        yield str(value)


def paths_meant(name: str, page: Page, base_url: str) -> Iterator[str]:
    """The comparable paths and addresses that a name on this page may stand for."""
    if "." not in name:
        return
    # Markdown counts from the page's file, and a browser from its address.
    folders = {posixpath.dirname(page.path), folder_address(posixpath.dirname(page.path)), page.address}
    for spelling in _spellings(name.strip()):
        if base_url and spelling.startswith(base_url):
            spelling = spelling.replace(base_url, "/", 1)
        for folder in folders:
            yield comparable(posixpath.normpath(posixpath.join(folder, spelling)).lstrip("/"))


def _spellings(name: str) -> set[str]:
    """With and without quotes, a title, a comment, an anchor and escapes. `srcset` has several names."""
    untitled = re.split(r"""\s(?:["'#]|\([^()]*\)$)""", name)[0]
    found = set()
    for written in (name, untitled, *(part.split()[0] for part in name.split(",") if part.strip())):
        bare = written.strip().strip("<>\"'“”‘’")
        address = re.sub(r"\\(?=[^\w.]|_)", "", html.unescape(bare))
        found |= {bare, unquote(re.split("[#?]", address)[0])}
    return {spelling.replace("\\", "/") for spelling in found}


class ArchivePattern(NamedTuple):
    """One of a page's `archive:` patterns. A * stays within one folder, and ** stands for any number of them."""

    parts: tuple[str, ...]  # counted from content/

    @classmethod
    def of(cls, page: Page, text: str) -> ArchivePattern:
        wanted = posixpath.normpath(posixpath.join(posixpath.dirname(page.path), text.replace("\\", "/")))
        return cls(tuple(comparable(wanted).lstrip("/").split("/")[:_DEEPEST_PATTERN]))

    def matches(self, path: str) -> bool:
        return _matches(tuple(comparable(path).split("/")), self.parts)

    def names(self, path: str) -> bool:
        """Outright, with no wildcard."""
        return "/".join(self.parts) == comparable(path)

    def searches_around(self, path: str) -> bool:
        """Whether a file is in or below the folder where the search starts."""
        start = re.split(r"[*?\[]", "/".join(self.parts))[0].rpartition("/")[0]
        return not start or comparable(path).startswith(f"{start}/")


def from_top(page: Page, name: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(page.path), name)).lstrip("/")


def matching_paths(pattern: str, paths: Iterable[str]) -> list[str]:
    """For a gallery's pattern, counted from content/. A square bracket stands for itself, as in `party [2024]/*`."""
    start = comparable(re.split(r"[*?]", pattern)[0])
    wanted = ArchivePattern(tuple(comparable(pattern).replace("[", "[[]").split("/")[:_DEEPEST_PATTERN]))
    return sorted(path for path in paths if comparable(path).startswith(start) and wanted.matches(path))


def _matches(path: tuple[str, ...], pattern: tuple[str, ...]) -> bool:
    if not pattern or not path:
        return not pattern and not path
    if pattern[0] == "**":
        return _matches(path, pattern[1:]) or _matches(path[1:], pattern) or len(pattern) == 1
    return (path[0] == pattern[0] or fnmatchcase(path[0], pattern[0])) and _matches(path[1:], pattern[1:])
