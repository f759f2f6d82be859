"""The job that makes an HTML page from its template: a written page, a listing, or both."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from markupsafe import Markup

from sitegen.content.files import below, output_path
from sitegen.content.pages import Page
from sitegen.jobs.facts import NO_FACTS, Facts, SearchText
from sitegen.jobs.job import Job, JobContext, JobOutput
from sitegen.jobs.page_content import PagePart, written_content
from sitegen.problems import Location
from sitegen.render.headings import top_headings, with_headings_lowered
from sitegen.render.signs import with_signs_drawn
from sitegen.theme.variables import Data, Link, Surroundings, entry, variables

# A longer folder is a reference, not a course, and listing it on every page would cost its length squared.
LONGEST_COURSE = 40

# Any id but a sprite's.
_ANCHOR = re.compile(r""" id=["'](?!s[0-9a-f]{10}")([^"'\s]+)""")


class Term(NamedTuple):
    """A tag or an author."""

    link: Link
    pages: int


class Listing(NamedTuple):
    posts: tuple[Page, ...] = ()
    lessons: tuple[Page, ...] = ()
    sections: tuple[Page, ...] = ()
    terms: tuple[Term, ...] = ()
    pages: tuple[str, ...] = ()  # the address of each page of the listing


def owner_of(page: Page) -> Location:
    if page.path:
        return page.where
    return Location(f"the page made for /{page.address}")


def page_addresses(first: str, items: int, per_page: int) -> tuple[str, ...]:
    """The address of each page of a list that is split into pages. An empty list has one."""
    later = range(per_page, items, per_page)
    return (first, *(f"{below(first)}page/{number}/" for number, _ in enumerate(later, 2)))


@dataclass(frozen=True, kw_only=True)
class PageJob(Job):
    page: Page
    around: Surroundings
    template: str = "page.html"  # unless the page names its own
    listing: Listing | None = None
    in_feed: bool = False
    part: PagePart | None = None
    searched_as: str = ""  # for a page that nobody wrote but search finds by its title, what kind it is
    more_variables: Data = field(default_factory=dict)

    @property
    def name(self) -> str:
        return output_path(self.page.address)

    @property
    def needs(self) -> tuple[str, ...]:
        """The pages whose cards its listing shows."""
        if not self.listing:
            return ()
        shown = self.listing.posts
        if len(self.listing.lessons) <= LONGEST_COURSE:
            shown += self.listing.lessons
        return tuple(output_path(page.address) for page in shown if not page.is_index)

    def pick(self, facts: Facts) -> Facts:
        return Facts(card=facts.card, thumbnail=facts.thumbnail)

    def make(self, context: JobContext, facts: Mapping[str, Facts], output: JobOutput) -> None:
        data = self.variables(context)
        if self.page.path:
            data["page"] |= written_content(context, self.page, self.in_feed, output, self.part)
        if self.searched_as and context.settings.search:
            found_by = SearchText(self.page.title, self.page.language, "", kind=self.searched_as)
            output.facts = output.facts._replace(search=found_by)
        if self.listing:
            data["listing"] = self._listing_variables(self.listing, context, facts)
        self.render(context, data, output)

    def variables(self, context: JobContext) -> Data:
        """For the template, with no text or listing yet."""
        words = context.words(self.page.language)
        usual = variables(self.page, self.around, context.settings, words, context.theme.assets)
        return usual | self.more_variables

    def render(self, context: JobContext, data: Data, output: JobOutput) -> None:
        if self.page.template:
            template, asked_at = self.page.template.text, self.page.template.where
        elif self.page.path:
            template, asked_at = self.template, self.page.where
        else:
            template, asked_at = self.template, Location("themes")
        html, content = context.templates.render(template, data, asked_at), data["page"]["content"]
        # A template that prints no title of its own leaves the top heading to the text.
        if 0 < top_headings(content) < top_headings(html):
            page = data["page"] | {"content": Markup(with_headings_lowered(str(content)))}
            html = context.templates.render(template, data | {"page": page}, asked_at)
        html = with_signs_drawn(html)
        output.add(self.name, html)
        output.anchors = " ".join(_ANCHOR.findall(html))

    def _listing_variables(self, listing: Listing, context: JobContext, facts: Mapping[str, Facts]) -> Data:
        words = context.words(self.page.language)

        def listed(page: Page) -> Data:
            known = facts.get(output_path(page.address), NO_FACTS)
            return entry(page, context.settings, words, known.card) | {"thumbnail": known.thumbnail or known.card}

        def entries(pages: Sequence[Page]) -> list[Data]:
            return [listed(page) for page in pages]

        return {
            "posts": entries(listing.posts),
            "lessons": entries(listing.lessons),
            "sections": entries(listing.sections),
            "terms": [
                {"title": term.link.title, "address": term.link.address, "count": term.pages} for term in listing.terms
            ],
            "pages": listing.pages,
            "number": listing.pages.index(self.page.address) + 1 if listing.pages else 1,
        }
