"""A chapter as HTML: its heading, its Markdown and games, then its footnotes and solutions."""

from __future__ import annotations

import re
from collections.abc import Sequence
from html import escape

from sitegen.book.chapter import Chapter
from sitegen.book.elements import Element, Part, elements_in
from sitegen.book.epub.documents import OWN_PAGE, address_of
from sitegen.book.epub.games import GamesHtml
from sitegen.book.epub.moves import MovesHtml, link_to, with_id
from sitegen.book.epub.pictures import Pictures
from sitegen.book.epub.tables import MOST_ROWS_KEPT_TOGETHER
from sitegen.book.epub.valid_html import EMPTY
from sitegen.book.manuscript import Manuscript, Target
from sitegen.problems import Problems, quoted
from sitegen.render.page_games import Reference

_PLAIN_NAME = re.compile(r"[a-z][a-z0-9]*")


class ChapterHtml:
    def __init__(self, manuscript: Manuscript, chapter: Chapter, pictures: Pictures, problems: Problems) -> None:
        self._manuscript, self._chapter, self._pictures, self._problems = manuscript, chapter, pictures, problems
        self._line = MovesHtml(pictures)
        self._games = GamesHtml(pictures, chapter.words, lambda prose: self._parts(chapter.prose(prose)))

    def html(self) -> str:
        chapter = self._chapter
        html = f"<h1>{escape(chapter.title)}</h1>\n"
        if chapter.page.authors and chapter.page.authors != self._manuscript.authors:
            html += f'<p class="facts">{escape(", ".join(chapter.page.authors))}</p>\n'
        html += self._parts(chapter.body)
        notes = "".join(self._footnote(anchor, parts) for anchor, parts in chapter.footnotes.items())
        if notes:
            html += f'<div class="notes">{notes}</div>\n'
        if solutions := self._games.solutions():
            html += f'<h2 class="{OWN_PAGE}" id="book.solutions">{escape(chapter.words("solutions"))}</h2>\n'
        return html + "\n".join(solutions)

    def _parts(self, parts: Sequence[Part]) -> str:
        return "".join([self._part(part) for part in parts])

    def _part(self, part: Part) -> str:
        if isinstance(part, str):
            return escape(part)
        if isinstance(part, Element):
            return self._element(part)
        if isinstance(part, Reference):
            return escape(part.text) if part.node is None else self._line.reference(part.node)
        return self._games.all(part.nodes)

    def _element(self, element: Element) -> str:
        tag = "h2" if element.tag == "h1" else element.tag  # the chapter's title is the only h1
        attributes = {name: value for name, value in element.attributes.items() if _PLAIN_NAME.fullmatch(name)}
        if tag == "img":
            if not (address := self._photo(attributes.get("src", ""))):
                return f"<i>{escape(attributes.get('alt', ''))}</i>"
            attributes |= {"src": address, "alt": attributes.get("alt", "")}
        elif not _PLAIN_NAME.fullmatch(tag):
            return self._parts(element.children)
        elif tag == "p" and (photo := _lone_picture(element)):
            title = escape(photo.attributes.get("title", ""))
            return f"<figure>{self._element(photo)}{f'<figcaption>{title}</figcaption>' if title else ''}</figure>"
        elif tag == "table" and len(list(elements_in(element.children, "tr"))) <= MOST_ROWS_KEPT_TOGETHER:
            attributes["class"] = "together"
        elif "href" in attributes:
            target = self._manuscript.link(self._chapter, attributes["href"].strip())
            attributes["href"] = address_of(target) if isinstance(target, Target) else target
            if element.attributes["href"].removeprefix("#") in self._chapter.footnotes:
                attributes["epub:type"] = "noteref"
        opening = f"<{tag}" + "".join(f' {name}="{escape(value)}"' for name, value in attributes.items()) + ">"
        return opening + self._parts(element.children) + ("" if tag in EMPTY else f"</{tag}>")

    def _photo(self, source: str) -> str:
        """Empty for one that the book cannot have, which has been reported."""
        if photo := self._chapter.photos.get(source):
            try:
                return self._pictures.photo(photo)
            except ValueError:
                where = self._chapter.links.get(source, self._chapter.page.where)
                message = f"{quoted(source)} cannot be read as a picture"
                self._problems.error(where, message, "save it again as PNG, JPEG or SVG")
        return ""

    def _footnote(self, anchor: str, parts: Sequence[Part]) -> str:
        number = anchor.removeprefix("fn-")
        way_back = link_to(f"fnref-{number}", f"{escape(number)}.") + " "
        html = self._parts(parts).strip()
        html = f"<p>{way_back}{html.removeprefix('<p>')}" if html.startswith("<p>") else way_back + html
        return f'<aside epub:type="footnote"{with_id(anchor)}>{html}</aside>\n'


def _lone_picture(paragraph: Element) -> Element | None:
    match paragraph.children:
        case [Element(tag="img") as picture]:
            return picture
    return None
