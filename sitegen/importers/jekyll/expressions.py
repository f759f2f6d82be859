"""The values that Liquid expressions name: settings, front matter and text, through the plainest filters."""

from __future__ import annotations

import html
import re
from collections.abc import Callable
from typing import Any
from urllib.parse import quote

from sitegen.content.dates import parse_date
from sitegen.importers.jekyll.config import Table
from sitegen.importers.jekyll.permalinks import slug
from sitegen.problems import Mistake

_STRING = r""""[^"]*"|'[^']*'"""
_COMPARISON = re.compile(rf"((?:{_STRING}|[^\s=!<>])+)\s*(?:(==|!=|contains\b)\s*(.+))?", re.DOTALL)
_LONGEST_VALUE = 1_000_000
_TEXT_FILTERS: dict[str, Callable[..., str]] = {
    "append": lambda value, more: value + more,
    "prepend": lambda value, more: more + value,
    "remove": lambda value, old: value.replace(old, ""),
    "replace": lambda value, old, new: value.replace(old, new, _LONGEST_VALUE // (len(new) + 1)),
    "downcase": str.lower,
    "upcase": str.upper,
    "capitalize": str.capitalize,
    "strip": str.strip,
    "strip_newlines": lambda value: value.replace("\n", ""),
    "strip_html": lambda value: re.sub(r"<[^<>]*>", "", value),
    "escape": html.escape,
    "xml_escape": html.escape,
    "uri_escape": lambda value: quote(value, safe="/:?&=#%"),
    "url_encode": lambda value: quote(value, safe=""),
    "slugify": lambda value: slug(value).lower(),
    "markdownify": str,
    "smartify": str,
    "date": lambda value, pattern: _formatted(value, pattern),
    "date_to_string": lambda value: _formatted(value, "%d %b %Y"),
    "date_to_long_string": lambda value: _formatted(value, "%d %B %Y"),
}


class Unknown(Exception):
    """Only running the old site would tell this value."""


def value_of(expression: str, names: Table) -> Any:
    """None for what is not set. Raises Unknown."""
    first, *filters = _split(expression, "|") or [""]
    value = _term(first, names)
    for written in filters:
        name, _, rest = written.partition(":")
        value = _filtered(value, name.strip(), [_term(term, names) for term in _split(rest, ",")], names)
        if isinstance(value, str) and len(value) > _LONGEST_VALUE:
            raise Unknown
    return value


def as_text(value: object) -> str:
    """Raises Unknown for a table."""
    values = value if isinstance(value, list) else [value]
    if any(isinstance(one, list | dict) for one in values):
        raise Unknown
    return "".join(str(one) for one in values if one is not None)


def holds(condition: str, names: Table) -> bool:
    """Raises Unknown."""
    if not (joined := re.match(rf"""((?:{_STRING}|[^"'])+?)\s(and|or)\s(.+)""", condition, re.DOTALL)):
        return _compares(condition, names)
    # Liquid groups from the right, and `and` binds no tighter than `or`.
    if joined[2] == "and":
        return _compares(joined[1], names) and holds(joined[3], names)
    return _compares(joined[1], names) or holds(joined[3], names)


def _compares(condition: str, names: Table) -> bool:
    if not (match := _COMPARISON.fullmatch(condition.strip())):
        raise Unknown
    left = _term(match[1], names)
    if not match[2]:
        return left not in (None, "", "false", "null", False)
    right = as_text(_term(match[3].strip(), names))
    if match[2] == "contains":
        return right in (left if isinstance(left, list) else as_text(left))
    return (as_text(left) == right) == (match[2] == "==")


def _split(expression: str, separator: str) -> list[str]:
    return [part.strip() for part in re.findall(rf"(?:{_STRING}|[^{separator}])+", expression.strip())]


def _term(term: str, names: Table) -> Any:
    if re.fullmatch(_STRING, term):
        return term[1:-1]
    if re.fullmatch(r"-?[\d.]+|true|false", term):
        return term
    if not re.fullmatch(r"""[\w-]+(\.[\w-]+|\[[^\[\]]+\])*""", term):
        raise Unknown
    value: Any = names
    for name, index in re.findall(r"([\w-]+)|\[([^\]]+)\]", term):
        key = name or as_text(_term(index, names))
        if isinstance(value, list):
            value = {"size": len(value), **{str(place): item for place, item in enumerate(value)}}
        value = value.get(key) if isinstance(value, dict) else None
        if value is Unknown:
            raise Unknown
    return value


def _filtered(value: Any, name: str, arguments: list[Any], names: Table) -> Any:
    if name == "default" and arguments:
        return value or arguments[0]
    if name == "join" and isinstance(value, list):
        return (as_text(arguments) or " ").join(map(as_text, value))
    if name in ("relative_url", "absolute_url"):
        start = names["site"]["url"] if name == "absolute_url" else ""
        path = as_text(value)
        return path if "://" in path else f"{start}{names['site']['baseurl']}/{path.lstrip('/')}"
    try:
        return _TEXT_FILTERS[name](as_text(value), *map(as_text, arguments))
    except (KeyError, TypeError, ValueError, Mistake):
        raise Unknown from None


def _formatted(value: str, pattern: str) -> str:
    moment = parse_date(value, "")
    # Windows has no strftime codes for numbers with no leading zero.
    return moment.strftime(re.sub("%-d|%e", str(moment.day), pattern).replace("%-m", str(moment.month)))
