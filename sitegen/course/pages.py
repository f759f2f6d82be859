"""The jobs for a course: its own page with the contents, and a page for each lesson."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from html import escape

from sitegen.archive.game_page import game_fence, games_for_file_page, html_of
from sitegen.archive.pages import without_place
from sitegen.course.first_screen import question_first
from sitegen.course.survey import Course
from sitegen.jobs.facts import Facts
from sitegen.jobs.job import JobContext, JobOutput
from sitegen.jobs.page_content import add_games, add_pictures
from sitegen.jobs.pages import LONGEST_COURSE, Listing, PageJob
from sitegen.jobs.search_text import search_text
from sitegen.layout.nodes import DiagramNode, GameNode, Node, Prose
from sitegen.options import Value
from sitegen.problems import is_our_fault
from sitegen.render.plain import Paragraph, Piece
from sitegen.source import Source
from sitegen.theme.variables import Link, Place


def course_jobs(course: Course, index: PageJob) -> Iterator[PageJob]:
    """`index` is the job that the course's own page would have without its lessons."""
    pages = tuple(lesson.page for lesson in course.lessons)
    listing = index.listing or Listing()
    yield replace(index, template="list.html", listing=listing._replace(lessons=pages + listing.lessons))

    links = tuple(Link(page.title, page.address) for page in pages)
    neighbours: list[Link | None] = [None, *links, None]
    around = index.around._replace(
        translations=(),
        section=Link(index.page.title, index.page.address),
        course=links if 1 < len(links) <= LONGEST_COURSE else (),
    )
    for number, lesson in enumerate(course.lessons, 1):
        previous, following = neighbours[number - 1], neighbours[number + 1]
        yield LessonJob(
            owner=lesson.source.at(),
            page=lesson.page,
            around=around._replace(previous=previous, next=following, place=Place(number, len(links))),
            game=lesson.game,
            source=without_place(lesson.source),
            keys=lesson.keys,
        )


@dataclass(frozen=True, kw_only=True)
class LessonJob(PageJob):
    """Reports no problem in reading the chapter, since the survey has."""

    game: str
    source: Source
    keys: Mapping[str, Value]

    def make(self, context: JobContext, facts: Mapping[str, Facts], output: JobOutput) -> None:
        page, settings, data = self.page, context.settings, self.variables(context)
        games = games_for_file_page(context, page, self.game, output)
        fence = game_fence(context, page, self.game, self.source)
        layout = games.add(fence._replace(keys={**fence.keys, **self.keys}))
        layout = layout._replace(nodes=tuple(question_first(below_title(node, page.title) for node in layout.nodes)))
        html = html_of(games.html(layout)) or f"<p>{escape(context.words(page.language)('record_unreadable'))}</p>"
        data["page"] |= add_games(context, page, games, html, output)
        add_pictures(context, page, games.pictures(page.image_files or settings.image_files or "none"), output)
        if settings.search:
            text = " ".join(map(_words_of, games.plain(layout)))
            output.facts = output.facts._replace(search=search_text(page, text, games.blocks))
        output.problems += [fault._replace(where=self.owner) for fault in filter(is_our_fault, games.problems)]
        self.render(context, data, output)


def _words_of(piece: Piece) -> str:
    if isinstance(piece, Prose):
        return piece.source.text
    return piece.text if isinstance(piece, Paragraph) else ""


def below_title(node: Node, title: str) -> Node:
    """Its header does not repeat what the page's heading says."""
    if not isinstance(node, GameNode | DiagramNode) or not (header := node.header):
        return node
    if header.title == title and not header.players:
        header = header._replace(title="")
    facts = tuple(fact for fact in header.facts if fact != title and not fact.endswith(f": {title}"))
    return node._replace(header=header._replace(facts=facts) if facts or header.title else None)
