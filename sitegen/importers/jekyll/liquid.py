"""Takes the Liquid out of a page. Values are looked up and known tags translated; loops and plugins are listed."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from sitegen.importers.jekyll import includes
from sitegen.importers.jekyll.config import Table
from sitegen.importers.jekyll.expressions import Unknown, as_text, holds, value_of
from sitegen.problems import Location, quoted

if TYPE_CHECKING:
    from sitegen.importers.jekyll.conversion import Conversion

_TOKEN = re.compile(
    r"\{%-?\s*raw\s*-?%\}(?P<raw>.*?)(?:\{%-?\s*endraw\s*-?%\}|\Z)"
    r"|\{%-?\s*(?P<name>\w+|#)(?P<arguments>(?:(?!\{%).)*?)-?%\}"
    r"|\{\{-?(?P<output>(?:(?!\{\{).)*?)-?\}\}"
    r"|(?P<unclosed>\{%[^\n]*)",
    re.DOTALL,
)
_PARAMETER = re.compile(r"""([\w-]+)\s*=\s*(?:"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'|([\w.\[\]-]+))""", re.DOTALL)
_SILENT = ("seo", "feed_meta", "#")
_DEEPEST = 40
_MOST_INCLUDES = 1000
_LONGEST_TEXT = 5_000_000


class Tag(NamedTuple):
    name: str  # or "text", "raw", "output" or "unclosed"
    arguments: str
    written: str
    line: int


def _tags(source: str, line: int) -> Iterator[Tag]:
    done = 0
    for match in _TOKEN.finditer(source):
        before = source[done : match.start()]
        yield Tag("text", before, "", line)
        line += before.count("\n")
        if match["name"]:
            yield Tag(match["name"], match["arguments"].strip(), match[0], line)
        else:
            kind = match.lastgroup or ""
            yield Tag(kind, match[kind], match[0], line)
        line += match[0].count("\n")
        done = match.end()
    yield Tag("text", source[done:], "", line)


def _block_ends(tags: list[Tag]) -> dict[int, int]:
    """For each tag that opens a block, the place of the one that closes it."""
    ends: dict[int, int] = {}
    opened: dict[str, list[int]] = {}
    for place, tag in enumerate(tags):
        if tag.name.startswith("end") and opened.get(tag.name[3:]):
            ends[opened[tag.name[3:]].pop()] = place
        elif tag.name not in ("text", "raw", "output"):
            opened.setdefault(tag.name, []).append(place)
    return ends


class Liquid:
    def __init__(self, conversion: Conversion, names: Table) -> None:
        self._conversion = conversion
        self._names = names
        self._depth = self._included = 0

    def translated(self, source: str, where: Location) -> str:
        return self._sequence(list(_tags(source, where.line)), where.file)

    def _sequence(self, tags: list[Tag], file: str) -> str:
        if self._depth > _DEEPEST:
            raise Unknown
        self._depth += 1
        parts, ends, place = [], _block_ends(tags), 0
        while place < len(tags):
            tag, end = tags[place], ends.get(place, place)
            where = Location(file, tag.line)
            try:
                parts.append(self._tag(tag, tags[place + 1 : end], where))
            except Unknown:
                shown = " ".join(tag.written.split())[:100]
                to_do = "write what it showed into the new page by hand"
                self._conversion.site.leave(where, f"{shown} was left out", to_do)
            place = end + 1
        self._depth -= 1
        return "".join(parts)

    def _tag(self, tag: Tag, inner: list[Tag], where: Location) -> str:
        """Raises Unknown."""
        conversion = self._conversion
        match tag.name:
            case "text":
                return tag.arguments
            case "raw":
                return conversion.literal(tag.arguments)
            case "output":
                if (value := value_of(tag.arguments, self._names)) is None and "include." not in tag.arguments:
                    raise Unknown
                return as_text(value)
            case "comment":
                return ""
            case "assign":
                name, _, expression = tag.arguments.partition("=")
                try:
                    self._names[name.strip()] = value_of(expression, self._names)
                except Unknown:
                    self._names[name.strip()] = Unknown  # listed where it is used
                return ""
            case "capture":
                captured = self._sequence(inner, where.file)
                self._names[tag.arguments.strip("\"'")] = captured if len(captured) < _LONGEST_TEXT else Unknown
                return ""
            case "if" | "unless":
                return self._sequence(self._branch(tag, inner), where.file)
            case "highlight":
                code = "".join(part.arguments if part.name in ("text", "raw") else part.written for part in inner)
                ticks = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
                language = tag.arguments.partition(" ")[0]
                return conversion.block(f"{ticks}{language}\n{code.strip(chr(10))}\n{ticks}")
            case "link" | "post_url":
                return conversion.url_of(self.translated(tag.arguments, where).strip("\"'"))
            case "include" | "include_cached" | "include_relative":
                return self._include(tag, where)
            case "for" | "tablerow":
                what = f"the loop over {quoted(tag.arguments.partition(' in ')[2].strip())} was left out"
                to_do = "the home page and each folder's index.md list their pages; put other lists in a csv fence"
                conversion.site.leave(where, what, to_do)
                return ""
            case "case" | "unclosed":
                raise Unknown
        if tag.name in _SILENT:
            return ""
        if plugin := includes.plugin_tag(tag.name, self.translated(tag.arguments, where), conversion):
            return plugin + self._sequence(inner, where.file)
        if not inner:
            raise Unknown
        what = f"the tag {quoted(tag.name)} needs a plugin, so only the text inside it was kept"
        conversion.site.leave(where, what, "check how that text looks in the new page")
        return self._sequence(inner, where.file)

    def _branch(self, tag: Tag, inner: list[Tag]) -> list[Tag]:
        ends, place, start = _block_ends(inner), 0, 0
        is_chosen = holds(tag.arguments, self._names) == (tag.name == "if")
        while place < len(inner):
            if inner[place].name in ("elsif", "else"):
                if is_chosen:
                    return inner[start:place]
                is_chosen = inner[place].name == "else" or holds(inner[place].arguments, self._names)
                start = place + 1
            place = ends.get(place, place) + 1
        return inner[start:] if is_chosen else []

    def _include(self, tag: Tag, where: Location) -> str:
        conversion = self._conversion
        self._included += 1
        if not (named := re.match(r"(?:\{\{.*?\}\}|\S)+", tag.arguments)) or self._included > _MOST_INCLUDES:
            raise Unknown
        name = self.translated(named[0], where).strip("\"'")
        parameters = {
            key: value_of(variable, self._names) if variable else re.sub(r"""\\(["'])""", r"\1", double or single)
            for key, double, single, variable in _PARAMETER.findall(tag.arguments)
        }
        folder = posixpath.dirname(conversion.document.path) if tag.name == "include_relative" else "_includes"
        path = posixpath.normpath(f"{folder}/{name}").lstrip("/")
        if (known := includes.known_include(path, parameters, where, conversion)) is not None:
            return known
        if (source := conversion.folder.text(path)) is None:
            raise Unknown
        outer = self._names.get("include")
        self._names["include"] = parameters
        try:
            return self.translated(source, Location(path, 1))
        finally:
            self._names["include"] = outer
