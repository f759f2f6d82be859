"""The dates and addresses that Hugo gives its pages."""

from __future__ import annotations

import posixpath
import re
import unicodedata
from dataclasses import dataclass, field
from datetime import datetime
from urllib.parse import unquote

from sitegen.content.dates import parse_date
from sitegen.importers.hugo_settings import Table, is_true, listed, table, words
from sitegen.problems import Mistake

_DATE_KEYS = {
    "date": ["date", "publishdate", "pubdate", "published", "lastmod", "modified"],
    "publishdate": ["publishdate", "pubdate", "published"],
    "lastmod": ["lastmod", "modified"],
    "expirydate": ["expirydate", "unpublishdate"],
}
_DATED_NAME = re.compile(r"(\d{4}-\d\d-\d\d)[-_ ]*(.*)")
_TOKEN = re.compile(r":(\w+)(?:\[([^\]]*)\])?")
# Hugo's own names, then the parts of Go's model date, Monday 2 January 2006 at 15:04:05.
_DATE_TOKENS = {
    "year": "{0.year}",
    "month": "{0:%m}",
    "monthname": "{0:%B}",
    "day": "{0:%d}",
    "weekday": "{0:%w}",
    "weekdayname": "{0:%A}",
    "yearday": "{1}",
    "2006": "{0.year:04}",
    "06": "{0:%y}",
    "01": "{0:%m}",
    "1": "{0.month}",
    "Jan": "{0:%b}",
    "January": "{0:%B}",
    "02": "{0:%d}",
    "2": "{0.day}",
    "002": "{0:%j}",
    "Mon": "{0:%a}",
    "Monday": "{0:%A}",
    "15": "{0:%H}",
    "04": "{0:%M}",
    "05": "{0:%S}",
}
_GO_DATE_PART = re.compile("|".join(sorted(_DATE_TOKENS, key=len, reverse=True)))


@dataclass
class Language:
    code: str
    settings: Table  # the site's, with this language's own over them
    prefix: str  # "/nl", or empty
    is_default: bool

    @property
    def taxonomies(self) -> list[str]:
        by_older_key = self.settings.get("indexes", {"tag": "tags", "category": "categories"})
        names = table(self.settings.get("taxonomies", by_older_key))
        return [words(plural).lower() for plural in names.values() if words(plural)]


@dataclass
class HugoPage:
    kind: str  # page, home, section, taxonomy or term
    name: str  # below the content folder, with no ending, language or index: news/First Night
    language: Language
    source: str = ""  # empty if Hugo makes the page by itself
    front_matter: Table = field(default_factory=dict)
    text: str = ""
    body: str = ""
    body_line: int = 1
    is_bundle: bool = False
    sections: list[str] = field(default_factory=list)
    address: str = ""

    @property
    def base_name(self) -> str:
        return posixpath.basename(self.name)

    def written_date(self, which: str = "date") -> str:
        """The first that is given of the keys that `[frontmatter]` names for this date."""
        for key in self._date_keys(which):
            if key == ":filename" and (match := _DATED_NAME.match(self.base_name)):
                return match[1]
            if (value := self.front_matter.get(key)) and str(value).lower() not in ("true", "false"):
                return str(value)
        return ""

    def date(self, which: str = "date") -> datetime | None:
        try:
            return parse_date(self.written_date(which), "") if self.written_date(which) else None
        except Mistake:
            return None

    @property
    def slug(self) -> str:
        if slug := words(self.front_matter.get("slug")):
            return slug
        match = _DATED_NAME.match(self.base_name)
        return match[2] if match and ":filename" in self._date_keys("date") else ""

    def _date_keys(self, which: str) -> list[str]:
        keys = listed(table(self.language.settings.get("frontmatter")).get(which)) or [":default"]
        return [name for key in keys for name in (_DATE_KEYS[which] if key == ":default" else [str(key).lower()])]


def address_of(page: HugoPage, *, as_older_hugo: bool = False) -> str:
    """Raises Mistake for a pattern that Hugo would refuse.

    Older versions made one hyphen of "a & b" in a file's name, kept a title's "+", and gave sections ugly addresses.
    """
    settings, prefix = page.language.settings, page.language.prefix
    if page.kind == "home":
        return f"{prefix}/"
    if url := unquote(words(page.front_matter.get("url"))):
        if "://" in url:
            raise Mistake(f"the url {url} is not an address on this site", "link to it from the page's text")
        url = _expanded(url, page, keep_unknown=True)
        return _closed(url if url.startswith("/") else f"{prefix}/{url}")
    if pattern := _pattern(page):
        path = _expanded(pattern, page, keep_plus=as_older_hugo)
    else:
        path = page.name
        if page.slug and page.kind == "page":
            path = posixpath.join(posixpath.dirname(path), _sanitized(page.slug, settings))
        if not as_older_hugo and not is_true(settings.get("disablepathtolower")):
            path = path.replace(" ", "-")
        path = _sanitized(path, settings)
    if not is_true(settings.get("disablepathtolower")):
        path = path.lower()
    path = re.sub("/+", "/", f"{prefix}/{path}").rstrip("/")
    may_be_ugly = page.kind in ("page", "term") or as_older_hugo
    return f"{path}.html" if path and may_be_ugly and _is_ugly(page) else f"{path}/"


def aliases_of(page: HugoPage) -> list[str]:
    found = []
    for alias in filter(None, map(words, listed(page.front_matter.get("aliases")))):
        alias = unquote(re.sub(r"^https?://[^/]*", "", alias))
        is_file = alias.endswith(".html")
        if not alias.startswith("/"):
            places = [posixpath.normpath(posixpath.join(posixpath.dirname(page.address.rstrip("/")), alias))]
        elif page.language.prefix and not alias.startswith(f"{page.language.prefix}/"):
            places = [page.language.prefix + alias]
        else:
            places = [alias]
        for place in places:
            found.append(place if is_file else place.rstrip("/") + "/")
            if _is_ugly(page) and not is_file:
                found.append(place.rstrip("/") + ".html")
    return found


def term_key(term: str) -> str:
    """Spellings of a term with one key share a page."""
    return term.lower().replace(" ", "-")


def _closed(address: str) -> str:
    return address if address.endswith("/") or posixpath.splitext(address)[1] else f"{address}/"


def _is_ugly(page: HugoPage) -> bool:
    ugly = page.language.settings.get("uglyurls")
    return is_true(ugly.get(page.name.partition("/")[0].lower()) if isinstance(ugly, dict) else ugly)


def _pattern(page: HugoPage) -> str:
    patterns = table(page.language.settings.get("permalinks"))
    section = page.sections[0].lower() if page.sections else "/"
    for_any_kind = patterns.get(section) if page.kind in ("page", "term") else ""
    return words(table(patterns.get(page.kind)).get(section)) or words(for_any_kind)


def _expanded(pattern: str, page: HugoPage, *, keep_unknown: bool = False, keep_plus: bool = False) -> str:
    def cleaned(text: str) -> str:
        text = _sanitized(text if keep_plus else text.replace("+", " "), page.language.settings)
        return text if is_true(page.language.settings.get("disablepathtolower")) else text.lower()

    title = words(page.front_matter.get("title")) or ("" if page.source else page.base_name)
    if page.kind == "term" and not page.source:
        title = page.name.partition("/")[2]
    name = page.base_name
    texts = {"title": title, "slug": page.slug or title, "section": "".join(page.sections[:1])}
    texts |= {"filename": name, "contentbasename": name}
    texts |= {"slugorfilename": page.slug or name, "slugorcontentbasename": page.slug or name}
    moment = page.date() or datetime(1, 1, 1)

    def date_part(token: str) -> str:
        return _DATE_TOKENS[token].format(moment, moment.timetuple().tm_yday)

    def value(match: re.Match[str]) -> str:
        token = match[1]
        if token in texts:
            return cleaned(texts[token])
        if token == "sections":
            return cleaned("/".join(_sliced(page.sections, match[2] or ":")))
        if not _GO_DATE_PART.sub("", token).strip("_"):
            return _GO_DATE_PART.sub(lambda part: date_part(part[0]), token)
        if keep_unknown:
            return match[0]
        raise Mistake(f"the permalink {pattern} has an unknown part, {match[0]}", "give the page its old address")

    return _TOKEN.sub(value, pattern)


def _sliced(sections: list[str], cut: str) -> list[str]:
    def index(written: str) -> int | None:
        if written.strip() == "last":
            return len(sections) - 1
        return int(written) if written.strip().isdecimal() else None

    start, colon, end = cut.partition(":")
    return sections[index(start) : index(end)] if colon else sections[index(start) :][:1]


def _sanitized(text: str, settings: Table) -> str:
    text = unquote(text)  # slugs that came from WordPress are percent-encoded
    if is_true(settings.get("removepathaccents")):
        letters = (letter for letter in unicodedata.normalize("NFD", text) if unicodedata.category(letter) != "Mn")
        text = unicodedata.normalize("NFC", "".join(letters))
    kept = "".join(
        letter
        for letter in text
        if letter in "./\\_#+~-@" or letter.isspace() or unicodedata.category(letter).startswith(("L", "M", "Nd"))
    )
    return re.sub(r"\s+", "-", re.sub(r"(?<=-)\s+|\s+(?=-)", "", kept.strip()))
