"""Addresses that an author chooses: `address` in front matter, and the patterns of `[permalinks]`."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping
from datetime import datetime
from urllib.parse import unquote

from sitegen import limits
from sitegen.content.fields import Fields
from sitegen.content.files import address_part, folder_address
from sitegen.names import fits_an_address, refused_by_windows
from sitegen.problems import Mistake, Problems, quoted, suggest
from sitegen.source import slugify

PLACEHOLDERS = (":year", ":month", ":day", ":slug", ":title", ":folders")

_PLACEHOLDER = re.compile(r":[a-z]+")
_DATE_IN_NAME = re.compile(r"^\d{4}-\d\d?-\d\d?-(?=.)")
_LONGEST_NAME = 200  # in bytes, of one folder


def parse_address(text: str) -> str:
    """From the top of the site, with no leading slash. Raises Mistake."""
    path = unicodedata.normalize("NFC", unquote(text))
    parts = [part for part in path.split("/") if part]
    hint = ""
    if sign := re.search(r'[\\:*?"<>|#]', path):
        hint = f"a file's name cannot hold {sign[0]}; write a path such as /2024/03/report.html"
    elif not fits_an_address(path):
        hint = "it holds a character that cannot be shown"
    elif len(path.encode()) > limits.ALIAS_BYTES or any(len(part.encode()) > _LONGEST_NAME for part in parts):
        hint = f"an address has at most {limits.ALIAS_BYTES:,} bytes, and {_LONGEST_NAME} between two slashes"
    elif any(part.startswith(".") or part.endswith((".", " ")) for part in parts):
        hint = "no part of it may start with a dot, or end with a dot or a space"
    elif reserved := refused_by_windows("/".join(parts)):
        hint = f"Windows cannot have a file or folder named {reserved}"
    if hint:
        raise Mistake(f"{quoted(text)} cannot be a page's address", hint)
    if parts and parts[-1] == "index.html":
        parts.pop()
    elif re.search(r"\.html?$", path):
        return "/".join(parts)
    return "".join(f"{part}/" for part in parts)


def written_address(fields: Fields, problems: Problems) -> str | None:
    """Only a value that starts with a slash is one, since a site may keep a street address under this key."""
    text = fields.get("address")
    if not isinstance(text, str):
        return None
    if re.match(r"/(?!/)", text.strip()):
        return fields.parsed("address", parse_address, None)
    if re.fullmatch(r"[^\s:]+(/|\.html?)", text):
        message = "this does not move the page, since it does not start with a slash"
        problems.notice(fields.where("address"), message, f"to move it, write address: /{text.lstrip('/')}")
    return None


def read_patterns(table: Fields) -> dict[str, str]:
    """By folder below content/, which is empty for content/ itself."""
    patterns = {}
    for folder, key in zip(table.raw, table.names(), strict=False):
        if pattern := table.parsed(key, _parse_pattern, ""):
            patterns[unicodedata.normalize("NFC", folder).replace("\\", "/").strip("/")] = pattern
    return patterns


def _parse_pattern(text: str) -> str:
    used = _PLACEHOLDER.findall(text)
    for name in used:
        if name not in PLACEHOLDERS:
            raise Mistake(f"a pattern cannot hold {name}", suggest(name, PLACEHOLDERS))
    if not used:
        raise Mistake("this pattern gives every page the same address", 'write one such as "/:year/:month/:slug/"')
    try:
        parse_address(_PLACEHOLDER.sub("x", text))
    except Mistake as mistake:
        raise Mistake(f"{quoted(text)} cannot be a pattern", mistake.hint) from None
    return text


def pattern_folder(patterns: Mapping[str, str], folder: str) -> str | None:
    """The nearest folder with a pattern, from `folder` upwards."""
    folder = unicodedata.normalize("NFC", folder)
    return max((top for top in patterns if not top or f"{folder}/".startswith(f"{top}/")), key=len, default=None)


def needs_date(pattern: str) -> bool:
    return bool(re.search(":year|:month|:day", pattern))


def name_as_slug(name: str) -> str:
    return address_part(_DATE_IN_NAME.sub("", name))


def filled_pattern(pattern: str, slug: str, title: str, folders: str, date: datetime | None) -> str:
    """Raises Mistake."""
    values = {":slug": slug, ":title": slugify(title) or slug, ":folders": folder_address(folders).rstrip("/")}
    if date:
        values |= {":year": f"{date.year:04}", ":month": f"{date.month:02}", ":day": f"{date.day:02}"}
    return parse_address(_PLACEHOLDER.sub(lambda name: values[name[0]], pattern))
