"""Chapters' trees as the book's XHTML files, with every link leading to the file that holds its anchor."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Sequence
from html import escape
from typing import NamedTuple
from urllib.parse import quote
from xml.etree.ElementTree import Element

from sitegen.book.epub.fonts import with_signs
from sitegen.book.epub.valid_html import EMPTY
from sitegen.book.manuscript import Target
from sitegen.markdown.addresses import check_scheme
from sitegen.problems import Mistake

OWN_PAGE = "own-page"  # the class of what starts a file, which is the one page break that all readers make
_MOST_ELEMENTS = 3000  # in a file, unless one game has more: a reader lays out all of it before showing a page
_PLAIN_ID = re.compile(r"[A-Za-z][A-Za-z0-9.-]*")
_FULL_ADDRESS = re.compile(r"(?:[a-z][a-z0-9+.-]*://[^/?#]+|(?!https?:)[a-z][a-z0-9+.-]*:[^/#]).*", re.IGNORECASE)


class Document(NamedTuple):
    name: str
    chapter: int
    blocks: list[Element]


def address_of(target: Target) -> str:
    """What stands in a link until the files are known. `#anchor` alone is in the link's own chapter."""
    return f"{target.chapter}#{target.anchor}"


class Documents:
    def __init__(self, chapters: Sequence[Element]) -> None:
        self.all = [document for number, body in enumerate(chapters) for document in _split(number, body)]
        self._places: dict[Target, tuple[str, Element]] = {}
        for document in self.all:
            self._places.setdefault(Target(document.chapter), (document.name, document.blocks[0]))
            for element in (element for block in document.blocks for element in block.iter()):
                if anchor := element.attrib.pop("id", ""):
                    self._places.setdefault(Target(document.chapter, anchor), (document.name, element))
        for document in self.all:
            for link in (link for block in document.blocks for link in block.iter("a")):
                self._resolve(link, document.chapter)

    def address(self, target: Target) -> str:
        """Empty if there is no such place. Only places that are asked for get an id, so ask before `xhtml`."""
        if target not in self._places:
            return ""
        name, element = self._places[target]
        if not target.anchor:
            return name
        is_plain = _PLAIN_ID.fullmatch(target.anchor)
        element.set("id", target.anchor if is_plain else "_" + hashlib.sha256(target.anchor.encode()).hexdigest()[:12])
        return f"{name}#{element.attrib['id']}"

    def _resolve(self, link: Element, chapter: int) -> None:
        written = link.attrib.pop("href", "")
        number, mark, anchor = written.partition("#")
        if mark and (not number or number.isdecimal()):
            target = Target(int(number) if number else chapter, anchor)
            address = self.address(target)
            if not address and target.chapter != chapter:
                address = self.address(Target(target.chapter))
        else:
            address = _web_address(written)
        if address:
            link.set("href", address)
        else:
            link.tag = "span"
            link.attrib.pop("epub:type", None)


def xhtml(blocks: Sequence[Element]) -> str:
    return "".join([_xhtml(element) for element in blocks])


def _xhtml(element: Element) -> str:
    opening = element.tag + "".join([f' {name}="{escape(value)}"' for name, value in element.items()])
    if element.tag in EMPTY:
        return f"<{opening}/>{_text(element.tail)}"
    return f"<{opening}>{_text(element.text)}{xhtml(list(element))}</{element.tag}>{_text(element.tail)}"


def _text(text: str | None) -> str:
    return with_signs(escape(text, quote=False)) if text else ""


def _split(chapter: int, body: Element) -> list[Document]:
    documents: list[Document] = []
    size = 0
    for block in body:
        follows_heading = bool(documents) and documents[-1].blocks[-1].tag in ("h1", "h2", "h3")
        if not documents or block.get("class") == OWN_PAGE or (size > _MOST_ELEMENTS and not follows_heading):
            part = f"-{len(documents) + 1}" if documents else ""
            documents.append(Document(f"chapter-{chapter + 1}{part}.xhtml", chapter, []))
            size = 0
        documents[-1].blocks.append(block)
        size += sum(1 for _ in block.iter())
    return documents


def _web_address(written: str) -> str:
    """Spelt as strictly as EPUB asks, or empty if it leads nowhere or could run a program."""
    try:
        check_scheme(written, False)
    except Mistake:
        return ""
    if written.lower().startswith("data:") or not _FULL_ADDRESS.fullmatch(written):
        return ""
    parts = re.sub("%(?![0-9A-Fa-f]{2})", "%25", written).split("#", 1)
    return "#".join(quote(part, safe="%/:?@!$&'()*+,;=") for part in parts)
