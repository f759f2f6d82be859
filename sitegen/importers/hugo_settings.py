"""Hugo's settings files and front matter: TOML, YAML or JSON, with keys in any case."""

from __future__ import annotations

import json
import re
import tomllib
from pathlib import PurePosixPath
from typing import Any, NamedTuple

import yaml

from sitegen.importers.source_folder import SourceFolder
from sitegen.problems import AuthorError, Location

Table = dict[str, Any]

_FORMATS = ("toml", "yaml", "yml", "json")
_FRONT_MATTER = re.compile(r"\s*(---|\+\+\+)[ \t]*\n(.*?)^\1[ \t]*$\n?", re.S | re.M)
_MOST_VALUES = 100_000  # YAML's aliases can make a few lines stand for millions


class _Loader(getattr(yaml, "CSafeLoader", yaml.SafeLoader)):  # type: ignore[misc]
    """Dates stay text, so that a bad one spoils nothing else. So do `no` and `on`, as in today's Hugo."""


_Loader.add_constructor("tag:yaml.org,2002:timestamp", lambda loader, node: node.value)
_Loader.add_constructor(
    "tag:yaml.org,2002:bool", lambda loader, node: {"true": True, "false": False}.get(node.value.lower(), node.value)
)


class Document(NamedTuple):
    front_matter: Table
    body: str
    body_line: int


def table(value: object) -> Table:
    return value if isinstance(value, dict) else {}


def listed(value: object) -> list[Any]:
    if isinstance(value, list):
        return value
    return [] if value in (None, "") else [value]


def words(value: object) -> str:
    """Empty unless it is text or a number."""
    return str(value).strip() if isinstance(value, str | int | float) and not isinstance(value, bool) else ""


def is_true(value: object) -> bool:
    return str(value).lower() in ("true", "yes", "1")


def weight(values: Table) -> int:
    written = words(values.get("weight"))
    return int(written) if re.fullmatch(r"-?\d{1,9}", written) else 0


def merged(base: Table, over: Table) -> Table:
    result = dict(base)
    for key, value in over.items():
        result[key] = merged(table(result.get(key)), value) if isinstance(value, dict) else value
    return result


def read_settings(folder: SourceFolder) -> Table:
    """As for a production build. Raises AuthorError, since no address could be trusted without them."""
    names = [f"{stem}.{ending}" for stem in ("hugo", "config") for ending in _FORMATS]
    paths = [name for name in names if folder.file(name)][:1]
    paths += [*folder.walk("config/_default"), *folder.walk("config/production")]
    settings: Table = {}
    for path in paths:
        stem, _, ending = PurePosixPath(path).name.lower().rpartition(".")
        if ending not in _FORMATS:
            continue
        values = _parse(folder.text(path) or "", ending, Location(path, 1))
        key, _, language = stem.partition(".")
        if key not in ("hugo", "config") and list(values) != [key]:
            values = {key: values}
        settings = merged(settings, {"languages": {language: values}} if language else values)
    return settings


def split_document(text: str, path: str) -> Document:
    """Raises AuthorError."""
    if match := _FRONT_MATTER.match(text):
        where = Location(path, text.count("\n", 0, match.start(2)) + 1)
        values, end = _parse(match[2], "toml" if match[1] == "+++" else "yaml", where), match.end()
    elif re.match(r'\{\s*"', text):
        try:
            end = json.JSONDecoder().raw_decode(text)[1]
        except (ValueError, RecursionError):
            end = len(text)
        values = _parse(text[:end], "json", Location(path, 1))
    else:
        values, end = {}, 0
    return Document(values, text[end:], text.count("\n", 0, end) + 1)


def without_front_matter(text: str, path: str) -> Document:
    """For front matter that does not read: its plain `key: value` lines still count."""
    match = _FRONT_MATTER.match(text)
    if not match:
        return Document({}, text, 1)
    lines = re.findall(r"^(\w+)[ \t]*[:=][ \t]*([^\s\[{|>].*)", match[2], re.M)
    values = {key.lower(): value.strip().strip("\"'") for key, value in lines}
    return Document(values, text[match.end() :], text.count("\n", 0, match.end()) + 1)


def _parse(text: str, ending: str, start: Location) -> Table:
    try:
        if ending == "toml":
            values = tomllib.loads(text)
        elif ending == "json":
            values = json.loads(text)
        else:
            values = yaml.load(text, _Loader)
        return table(_lowered(values))
    except (ValueError, yaml.YAMLError, RecursionError) as error:
        lines = re.findall(r"line (\d+)", str(error))
        where = Location(start.file, start.line + int(lines[-1] if lines else 1) - 1)
        cause = getattr(error, "problem", None) or re.sub(r" \(at .*|: line .*", "", str(error))
        hint = "look for a missing quote or bracket, and import again"
        raise AuthorError(where, f"this does not read as {ending.upper()}: {cause}", hint) from None


def _lowered(values: object) -> object:
    count = 0

    def lowered(value: object) -> object:
        nonlocal count
        count += 1
        if count > _MOST_VALUES:
            raise ValueError(f"it holds over {_MOST_VALUES:,} values")
        if isinstance(value, dict):
            return {str(key).lower(): lowered(inner) for key, inner in value.items()}
        return [lowered(inner) for inner in value] if isinstance(value, list) else value

    return lowered(values)
