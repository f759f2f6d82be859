"""A chapter's text as a tree. It is read back from the page's HTML, so a book takes Markdown exactly as a site does."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from html.parser import HTMLParser
from typing import TypeAlias

from sitegen.layout.fence import FenceLayout
from sitegen.render.page_games import Reference

HELD = "sitegen-held"  # the tag that stands in the HTML for a fence or a reference

_EMPTY_TAGS = ("br", "hr", "img", "wbr", "input", "col", "source", "track", "embed", "link", "meta", "area")
_DEEPEST = 40
# The open tags that a tag ends, where an author's own HTML leaves that unsaid.
_ENDS = {"p": ("p",), "li": ("p", "li"), "td": ("td", "th"), "th": ("td", "th"), "tr": ("td", "th", "tr")}


@dataclass
class Element:
    tag: str
    attributes: dict[str, str] = field(default_factory=dict)
    children: list[Part] = field(default_factory=list)

    @property
    def classes(self) -> list[str]:
        return self.attributes.get("class", "").split()


Part: TypeAlias = str | Element | FenceLayout | Reference


def parse_html(html: str, held: Sequence[FenceLayout | Reference] = ()) -> list[Part]:
    builder = _TreeBuilder(held)
    builder.feed(html)
    builder.close()
    return builder.open[0].children


def elements_in(parts: Sequence[Part], *tags: str) -> Iterator[Element]:
    """At any depth, in reading order. With no tags, all of them."""
    for part in parts:
        if isinstance(part, Element):
            if not tags or part.tag in tags:
                yield part
            yield from elements_in(part.children, *tags)


def text_of(parts: Sequence[Part]) -> str:
    return "".join(map(_text, parts))


def _text(part: Part) -> str:
    if isinstance(part, Element):
        return text_of(part.children)
    if isinstance(part, Reference):
        return part.text
    return part if isinstance(part, str) else ""


class _TreeBuilder(HTMLParser):
    def __init__(self, held: Sequence[FenceLayout | Reference]) -> None:
        super().__init__()
        self.open = [Element("")]
        self._parts = held

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        while self.open[-1].tag in _ENDS.get(tag, ()):
            self.open.pop()
        element = Element(tag, {name: value or "" for name, value in attrs})
        self.open[-1].children.append(element)
        if tag not in _EMPTY_TAGS and len(self.open) < _DEEPEST:
            self.open.append(element)

    def handle_endtag(self, tag: str) -> None:
        if any(element.tag == tag for element in self.open):
            while (closed := self.open.pop()).tag != tag:
                pass
            number = closed.attributes.get("number", "")
            if tag == HELD and number.isdecimal() and int(number) < len(self._parts):
                self.open[-1].children[-1] = self._parts[int(number)]

    def handle_data(self, data: str) -> None:
        self.open[-1].children.append(data)
