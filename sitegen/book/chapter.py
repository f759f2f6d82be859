"""One chapter of a book, read from a Markdown page or from a game file."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from html import escape

from sitegen.archive.game_page import html_of
from sitegen.blocks.includes import Folder
from sitegen.book.elements import HELD, Element, Part, elements_in, parse_html
from sitegen.book.photos import Photo, read_photo
from sitegen.content.pages import Page
from sitegen.content.settings import RawHtml
from sitegen.layout.fence import FenceLayout
from sitegen.layout.nodes import Prose
from sitegen.markdown.page import PageDocument, RenderContext, without_brackets
from sitegen.markdown.pictures import Pictures
from sitegen.problems import Location
from sitegen.render.page_games import PageGames, Reference
from sitegen.source import Source
from sitegen.words import Words


def _as_text(prose: Prose) -> list[Part]:
    return parse_html(html_of([prose]))


@dataclass(eq=False)
class Chapter:
    page: Page  # with its title, language, authors and date
    words: Words
    games: PageGames
    body: list[Part]
    layouts: list[FenceLayout]  # each also stands in `body`
    prose: Callable[[Prose], list[Part]] = _as_text  # parses a note, a caption or a question
    footnotes: dict[str, list[Part]] = field(default_factory=dict)  # by the anchor that their marks link to
    photos: dict[str, Photo] = field(default_factory=dict)  # by `src`; one that cannot be had is not here
    links: dict[str, Location] = field(default_factory=dict)  # where each address was first written
    depth: int = 0  # how many of the chapters before it are sections that hold it
    file_part: str = ""  # `file#number`, by which pages link to a game of a file

    @property
    def title(self) -> str:
        return self.page.title

    @property
    def language(self) -> str:
        return self.page.language


def written_chapter(
    page: Page,
    text: Source,
    games: PageGames,
    folder: Folder,
    words: Words,
    raw_html: RawHtml,
    is_public: Callable[[str], bool] = bool,
) -> Chapter:
    """Raises AuthorError if the text cannot be parsed at all."""
    links: dict[str, Location] = {}

    def note_link(address: str, locate: Callable[[], Location]) -> str:
        if address not in links:
            links[address] = locate()
        return address

    pictures = Pictures(folder, games.problems, is_public)
    document = _ChapterDocument(text, RenderContext(games, folder, words, note_link, raw_html, page.title, pictures))
    body = document.parsed(without_brackets(document.html()))
    layouts = [part for part in document.held if isinstance(part, FenceLayout)]
    chapter = Chapter(page, words, games, body, layouts, lambda prose: document.parsed(document.prose(prose)))
    chapter.links = links
    with_pictures = [html for html in document.notes if "<img" in html]
    for picture in elements_in([*body, *document.parsed("".join(with_pictures))], "img"):
        address = picture.attributes.get("src", "")
        with games.problems.caught():
            where = links.get(address) or document.where(address)
            if address not in chapter.photos and (photo := read_photo(address, where, folder, games.problems)):
                chapter.photos[address] = photo
    chapter.footnotes = _take_footnotes(body)
    return chapter


def _take_footnotes(body: list[Part]) -> dict[str, list[Part]]:
    """Removes their list from the end of the text, since each format has its own place for them."""
    found = [section for section in elements_in(body, "section") if "footnotes" in section.classes]
    if not found:
        return {}
    section, notes = found[-1], {}
    for item in elements_in(section.children, "li"):
        if item.attributes.get("id", "").startswith("fn-"):
            for element in [item, *elements_in(item.children)]:
                element.children = [part for part in element.children if not _is_way_back(part)]
            notes[item.attributes["id"]] = item.children
    section.children = []
    body[:] = [part for part in body if part is not section]
    return notes


def _is_way_back(part: Part) -> bool:
    return isinstance(part, Element) and part.tag == "a" and "footnote" in part.classes


class _ChapterDocument(PageDocument):
    """Leaves a numbered tag in the HTML for each fence and reference."""

    def __init__(self, source: Source, context: RenderContext) -> None:
        self.held: list[FenceLayout | Reference] = []
        super().__init__(source, context)

    @property
    def notes(self) -> Sequence[str]:
        return list(self._notes.values())

    def parsed(self, html: str) -> list[Part]:
        return parse_html(html, self.held)

    def _hold(self, part: FenceLayout | Reference, text: str = "") -> str:
        self.held.append(part)
        return f'<{HELD} number="{len(self.held) - 1}">{escape(text)}</{HELD}>'

    def blocks(self, layout: FenceLayout) -> str:
        super().blocks(layout)  # which parses its notes, so that footnotes are numbered in reading order
        return self._hold(layout)

    def reference(self, role: str, text: str) -> Reference:
        reference = super().reference(role, text)
        return reference._replace(html=self._hold(reference, reference.text))
