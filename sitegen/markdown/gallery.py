"""Reads a `gallery` fence: which files, in which order, and with which captions."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from sitegen.markdown.fences import Fenced, scan
from sitegen.problems import AuthorError, Location, Problems, quoted, suggest
from sitegen.source import Source

if TYPE_CHECKING:
    import yaml

_EXAMPLE = "write files: party/*.jpg, or under files: a line for each picture, such as - cup.jpg"
# What YAML would misread: a pattern that starts with a star, and a caption such as `Round 1: board #2`.
_NEEDS_QUOTES = re.compile(
    r"""^([ ]*(?:-[ ]+)?(?:files?:[ ]+)?)(\*.*)$"""
    r"""|^([ ]*(?:-[ ]+)?(?:caption|alt):[ ]+)((?=[^\s"'|>])(?:[][{@`!&%*#].*|.*(?::[ ]|[ ]\#).*|.*:))$""",
    re.MULTILINE,
)


class GalleryItem(NamedTuple):
    file: str  # a name, a pattern or a web address
    where: Location
    caption: str = ""
    alt: str = ""


class Gallery(NamedTuple):
    items: list[GalleryItem]
    caption: str


def read_gallery(body: Source, problems: Problems) -> Gallery:
    """Raises AuthorError if it names no file that can be made out."""
    import yaml

    lines = body.lines()

    def place(mark: yaml.Mark | None) -> Location:
        return body.at(lines[min(mark.line, len(lines) - 1)][0]) if mark and lines else body.at()

    def text(node: yaml.Node | None) -> str:
        if node and not isinstance(node, yaml.ScalarNode):
            raise AuthorError(place(node.start_mark), "one line of text is expected here", _EXAMPLE)
        return " ".join(node.value.encode(errors="replace").decode().strip().splitlines()) if node else ""

    def fields(node: yaml.Node, keys: tuple[str, ...]) -> dict[str, yaml.Node]:
        found = {}
        for key, value in node.value:
            name = text(key).lower()
            if name not in keys:
                problems.warn(place(key.start_mark), f"a gallery has no key {quoted(name)} here", suggest(name, keys))
            elif name in found:
                problems.warn(place(key.start_mark), f"{name} is given twice", "start each picture's lines with a -")
            else:
                found[name] = value
        return found

    def item(node: yaml.Node) -> GalleryItem:
        given = fields(node, ("file", "caption", "alt")) if isinstance(node, yaml.MappingNode) else {"file": node}
        if not (file := text(given.get("file"))):
            raise AuthorError(place(node.start_mark), "this names no file", _EXAMPLE)
        caption, alt = text(given.get("caption")), text(given.get("alt"))
        return GalleryItem(file.replace("\\", "/"), place(node.start_mark), caption, alt)

    try:
        top = yaml.compose(_NEEDS_QUOTES.sub(_in_quotes, body.text.expandtabs(2)), yaml.BaseLoader)
    except (yaml.YAMLError, ValueError, OverflowError, RecursionError) as error:
        where = place(getattr(error, "problem_mark", None))
        raise AuthorError(where, "this line of the gallery cannot be read", _EXAMPLE) from None
    keys = fields(top, ("files", "caption")) if isinstance(top, yaml.MappingNode) else {"files": top}
    files = keys.get("files")
    if not files or not files.value:
        raise AuthorError(body.at(), "this gallery names no files", _EXAMPLE)
    listed = files.value if isinstance(files, yaml.SequenceNode) else [files]
    return Gallery([item(node) for node in listed], text(keys.get("caption")))


def _in_quotes(match: re.Match[str]) -> str:
    before, value = match.group(1, 2) if match[2] else match.group(3, 4)
    return before + json.dumps(value.strip(), ensure_ascii=False)


def files_in_galleries(page: str) -> Iterator[str]:
    """The names and patterns in a page's galleries, found without rendering it."""
    if not re.search("(?i)gallery", page):
        return
    for part in scan(Source(page)):
        if isinstance(part, Fenced) and part.info.lower() == "gallery" and part.body:
            try:
                yield from (item.file for item in read_gallery(part.body, Problems()).items)
            except AuthorError:  # the pictures of a half-written draft are private too
                yield from re.findall(r"""(?m)^[\s-]*(?:\w+:)?[ "']*([^\n"']+\.[\w*]+)""", part.body.text)
