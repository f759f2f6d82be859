"""A chapter's Markdown as data for `typst/text.typ`."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from itertools import zip_longest

from sitegen.book.artwork import Artwork
from sitegen.book.chapter import Chapter
from sitegen.book.elements import Element, Part, elements_in, text_of
from sitegen.book.game_data import node_data, reference_data, with_diagrams_paired
from sitegen.book.manuscript import Manuscript, Target
from sitegen.book.quiz_data import quiz_data, with_solutions
from sitegen.book.typesetting import Data, Setting
from sitegen.layout.nodes import Node, Prose, QuizNode
from sitegen.render.page_games import Reference

_WRAPPERS = {
    "p": "paragraph", "figcaption": "paragraph", "summary": "paragraph", "dt": "paragraph", "dd": "quote",
    "blockquote": "quote", "em": "emphasis", "i": "emphasis", "cite": "emphasis", "strong": "strong", "b": "strong",
    "del": "struck", "s": "struck", "u": "underlined", "ins": "underlined", "sup": "raised", "sub": "lowered",
}  # fmt: skip
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_BLOCKS = ("div", "section", "article", "aside", "figure", "details", "center", "dl")
_NOT_SHOWN = ("script", "style", "template", "svg")
_SPACES = re.compile(r"[ \t\n]+")
_WIDEST_SPAN = 100
_LONGEST_UNBROKEN = 23  # letters; text.typ breaks longer code anywhere


class ChapterText:
    def __init__(
        self,
        manuscript: Manuscript,
        chapter: Chapter,
        store: Callable[[bytes, str], str],
        worksheet: bool,
        artwork: Artwork,
    ) -> None:
        self._manuscript, self._chapter = manuscript, chapter
        self._setting = Setting(self._prose, artwork.picture, store, self._nodes, chapter.words, worksheet, [], artwork)
        self._cited: set[str] = set()
        self._place_for_addresses: str | None = "below"

    def data(self) -> list[Data]:
        return with_solutions(with_diagrams_paired(self._parts(self._chapter.body)), self._setting)

    def _prose(self, prose: Prose) -> Data:
        marks = [{"kind": "group", "anchor": anchor, "body": None} for anchor in prose.anchors]
        return [*marks, *self._parts(self._chapter.prose(prose))]

    def _nodes(self, nodes: Sequence[Node]) -> Data:
        setting = self._setting
        return [quiz_data(node, setting) if isinstance(node, QuizNode) else node_data(node, setting) for node in nodes]

    def _parts(self, parts: Sequence[Part]) -> list[Data]:
        data: list[Data] = []
        for part in parts:
            if isinstance(part, str):
                if part != "\n" or (data and not _is_block(data[-1])):
                    data.append(_SPACES.sub(" ", part))
            elif isinstance(part, Element):
                data.append(self._marked(part))
            elif isinstance(part, Reference):
                data.append(reference_data(part, self._setting))
            else:
                data += self._nodes(part.nodes)
        return data

    def _with_addresses(self, place: str | None, parts: Sequence[Part]) -> list[Data]:
        """In a footnote, a link's address stands beside it. A heading, which the contents repeat, shows none."""
        outer, self._place_for_addresses = self._place_for_addresses, place
        data = self._parts(parts)
        self._place_for_addresses = outer
        return data

    def _marked(self, element: Element) -> Data:
        data = self._element(element)
        if anchor := element.attributes.get("id"):
            return (data if isinstance(data, dict) else {"kind": "group", "body": data}) | {"anchor": anchor}
        return data

    def _element(self, element: Element) -> Data:
        tag, children = element.tag, element.children
        if tag in _NOT_SHOWN:
            return None
        if "footnote-ref" in element.classes:
            return self._footnote(element)
        if tag == "p" and len(children) == 1 and isinstance(children[0], Element) and children[0].tag == "img":
            return self._photo(children[0], stands_alone=True)
        if tag in _WRAPPERS:
            return {"kind": _WRAPPERS[tag], "body": self._parts(children)}
        if tag in _HEADINGS:
            return {
                "kind": "heading",
                "level": max(int(tag[1]) - 1, 1),
                "body": self._with_addresses(None, children),
            }
        if "callout" in element.classes and children and isinstance(title := children[0], Element):
            return {"kind": "callout", "title": self._parts(title.children), "body": self._parts(children[1:])}
        if tag in _BLOCKS:
            return {"kind": "block", "body": self._parts(children)}
        match tag:
            case "a":
                return self._link(element)
            case "img":
                return self._photo(element, stands_alone=False)
            case "ul" | "ol":
                return self._list(element)
            case "table":
                return self._table(element)
            case "pre":
                return {"kind": "listing", "text": text_of(children).rstrip("\n").expandtabs(4)}
            case "code" | "kbd":
                return {"kind": "code", "text": text_of(children)}
            case "br":
                return {"kind": "line-break"}
            case "hr":
                return {"kind": "rule"}
        return self._parts(children)

    def _footnote(self, mark: Element) -> Data:
        links = [link.attributes.get("href", "") for link in elements_in(mark.children, "a")]
        name = links[0].removeprefix("#") if links else ""
        if name not in self._chapter.footnotes:
            return {"kind": "raised", "body": self._parts(mark.children)}
        label = f"{self._manuscript.chapters.index(self._chapter) + 1}:{name}"
        if name in self._cited:
            return {"kind": "footnote-again", "name": label}
        self._cited.add(name)
        body = [part for part in self._with_addresses("beside", self._chapter.footnotes[name]) if part != " "]
        if body and isinstance(body[0], dict) and body[0]["kind"] == "paragraph":  # so that it follows its number
            body[0] = body[0]["body"]
        return {"kind": "footnote", "name": label, "body": body}

    def _link(self, link: Element) -> Data:
        body, address = self._parts(link.children), link.attributes.get("href", "")
        target = self._manuscript.link(self._chapter, address) if address else ""
        if isinstance(target, Target):
            return {"kind": "reference", "to": target, "body": body}
        if not target:
            return body
        shown = re.sub(r"^(https?://|mailto:)", "", target).rstrip("/")
        spell_out = None if shown in text_of(link.children) else self._place_for_addresses
        return {"kind": "web-link", "address": target, "body": body, "spell_out": spell_out}

    def _photo(self, picture: Element, stands_alone: bool) -> Data:
        attributes = picture.attributes
        description = attributes.get("alt", "")
        if not (photo := self._chapter.photos.get(attributes.get("src", ""))):
            words = {"kind": "emphasis", "body": description}
            return {"kind": "paragraph", "body": words} if stands_alone else words
        return {
            "kind": "photo",
            "file": self._setting.file(photo.data, photo.suffix),
            "alt": description,
            "caption": attributes.get("title", ""),
            "stands_alone": stands_alone,
            "width": photo.width,
            "height": photo.height,
        }

    def _list(self, element: Element) -> Data:
        items = [part for part in element.children if not isinstance(part, str) or part.strip()]
        start = element.attributes.get("start", "")
        return {
            "kind": "list",
            "start": (int(start[:9]) if start.isdecimal() else 1) if element.tag == "ol" else None,
            "is_tight": not any(elements_in(items, "p")),
            "items": [self._parts([item]) for item in items],
        }

    def _table(self, table: Element) -> Data:
        rows = [_children(row, "td", "th") for row in _rows_of(table)]
        cells = [[self._cell(cell) for cell in row] for row in rows if row]
        has_heading = bool(cells) and any(cell.tag == "th" for cell in rows[0])
        return {
            "kind": "text-table",
            "caption": [self._parts(caption.children) for caption in _children(table, "caption")],
            "columns": max((sum(cell["span"] for cell in row) for row in cells), default=1),
            "least_width": _least_width(rows),
            "heading": cells[0] if has_heading else None,
            "rows": cells[1:] if has_heading else cells,
        }

    def _cell(self, cell: Element) -> Data:
        stated = re.search(r"text-align:\s*(left|center|right)", cell.attributes.get("style", ""))
        align = stated[1] if stated else "right" if "number" in cell.classes else "left"
        span = cell.attributes.get("colspan", "")
        columns = min(max(int(span[:9]), 1), _WIDEST_SPAN) if span.isdecimal() else 1
        return {"body": self._parts(cell.children), "align": align, "span": columns}


def _is_block(data: Data) -> bool:
    blocks = ("paragraph", "heading", "quote", "callout", "block", "list", "listing", "rule", "line-break")
    return isinstance(data, dict) and data["kind"] in blocks


def _least_width(rows: Sequence[Sequence[Element]]) -> int:
    """Of a table, in letters: the longest word of each column, and the gaps."""
    columns = zip_longest(*([text_of(cell.children) for cell in row] for row in rows), fillvalue="")
    return sum(min(max(map(len, " ".join(column).split()), default=0), _LONGEST_UNBROKEN) + 2 for column in columns)


def _children(element: Element, *tags: str) -> list[Element]:
    return [part for part in element.children if isinstance(part, Element) and part.tag in tags]


def _rows_of(table: Element) -> list[Element]:
    groups = _children(table, "thead", "tbody", "tfoot", "tr")
    return [row for group in groups for row in ([group] if group.tag == "tr" else _children(group, "tr"))]
