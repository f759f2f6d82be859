"""The jobs for one language's tree: its pages, their listings, and its tags, authors and feeds."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from sitegen.build.outline import Outline, is_post, link_to
from sitegen.content.pages import NOT_FOUND, Page
from sitegen.jobs.feeds import FeedJob
from sitegen.jobs.job import Job, JobContext, digest
from sitegen.jobs.pages import LONGEST_COURSE, Listing, PageJob, Term, owner_of, page_addresses
from sitegen.problems import Location
from sitegen.theme.variables import Link, Surroundings

# The links to a page in each of its languages, by the page's family.
Translations = Mapping[str, tuple[Link, ...]]

_POSTS_IN_A_FEED = 20
_MOST_TAGS_REPEATED = 50


class _ManyTags(tuple[str, ...]):
    """A job's repr is its key, and the listing of each of these tags would spell out all of them."""

    @cached_property
    def _digest(self) -> str:
        return digest(super().__repr__())

    def __repr__(self) -> str:
        return self._digest


def language_jobs(outline: Outline, around: Surroundings, translations: Translations, context: JobContext) -> list[Job]:
    settings, words = context.settings, context.words(outline.language)
    jobs: list[Job] = []
    if settings.base_url:
        feed = _feed(outline.title, outline.home, outline.language, outline.posts)
        jobs.append(feed)
        around = _with_feed(around, feed)
    for kind in ("tags", "authors"):
        jobs += _term_jobs(kind, outline, around, context)
    in_feeds = {post.path for job in jobs if isinstance(job, FeedJob) for post in job.posts}
    for job in _page_jobs(outline, around, translations, in_feeds):
        jobs += _with_folder_listing(job, outline, settings.paginate)
    if settings.search:
        search = _made_page(f"{outline.home}search/", words("search"), outline.language, around)
        jobs.append(replace(search, template="search.html", optional=True))
    if not outline.home:
        not_found = _made_page(NOT_FOUND, words("not_found"), outline.language, around)
        jobs.append(replace(not_found, template="404.html", optional=True))
    return jobs


def _made_page(address: str, title: str, language: str, around: Surroundings) -> PageJob:
    """For a page that nobody wrote."""
    page = Page("", address, language, title)
    return PageJob(owner=owner_of(page), page=page, around=around)


def _feed(title: str, home: str, language: str, pages: Iterable[Page]) -> FeedJob:
    posts = tuple(filter(is_post, pages))[:_POSTS_IN_A_FEED]
    return FeedJob(owner=Location("a feed"), optional=True, title=title, home=home, language=language, posts=posts)


def _in_feed_of_tag(page: Page, tag: str) -> Page:
    """To name all of a post's tags in the feed of each would cost their number squared."""
    return replace(page, tags=(tag,)) if len(page.tags) > _MOST_TAGS_REPEATED else page


def _with_feed(around: Surroundings, feed: FeedJob) -> Surroundings:
    return around._replace(feeds=(Link(feed.title, feed.name), *around.feeds))


def _term_jobs(kind: str, outline: Outline, around: Surroundings, context: JobContext) -> Iterator[Job]:
    """A listing for each tag or author, and one of them all. A written page at such an address takes its place."""
    terms = outline.terms(kind)
    written = {page.address for page in (*outline.pages, *outline.indexes.values())}
    section = Link(context.words(outline.language)(kind), f"{outline.home}{kind}/")
    with_many_tags = {
        page.path: replace(page, tags=_ManyTags(page.tags))
        for page in outline.pages
        if len(page.tags) > _MOST_TAGS_REPEATED
    }
    for link, pages in terms.items():
        around_term = around._replace(section=section)
        if kind == "tags" and context.settings.base_url and any(map(is_post, pages)):
            posts = (_in_feed_of_tag(page, link.title) for page in pages)
            feed = _feed(f"{outline.title}: {link.title}", link.address, outline.language, posts)
            yield feed
            around_term = _with_feed(around_term, feed)
        if link.address not in written:
            first = _made_page(link.address, link.title, outline.language, around_term)
            listed = tuple(with_many_tags.get(page.path, page) for page in pages)
            yield from _paginated(first, Listing(posts=listed), context.settings.paginate)
    if terms and section.address not in written:
        listing = Listing(terms=tuple(Term(link, len(pages)) for link, pages in terms.items()))
        index = _made_page(section.address, section.title, outline.language, around)
        yield replace(index, template="list.html", listing=listing)


def _page_jobs(
    outline: Outline, around: Surroundings, translations: Translations, in_feeds: set[str]
) -> Iterator[PageJob]:
    """One for each written page, and for each folder that has none of its own."""
    neighbours = _neighbours(outline, around)
    for page in (*outline.pages, *(index for index in outline.indexes.values() if not index.path)):
        around_page = neighbours.get(page.path, around)._replace(
            translations=translations.get(page.family, ()), section=outline.section_of(page)
        )
        yield PageJob(owner=owner_of(page), page=page, around=around_page, in_feed=page.path in in_feeds)


def _with_folder_listing(job: PageJob, outline: Outline, per_page: int) -> Iterable[PageJob]:
    """A folder's own page lists what is in the folder, unless it is an archive."""
    folder = outline.folder_at.get(job.page.address)
    if folder is None or job.page.archive:
        return [job]
    lessons = outline.lessons[folder]
    in_course = {lesson.path for lesson in lessons}
    posts = tuple(post for post in outline.posts_in(folder) if post.path not in in_course and post is not job.page)
    return _paginated(job, Listing(posts, tuple(lessons), tuple(outline.sections[folder])), per_page)


def _paginated(first: PageJob, listing: Listing, per_page: int) -> Iterator[PageJob]:
    """The posts are spread over as many pages as they need. The rest of the listing is on the first."""
    addresses = page_addresses(first.page.address, len(listing.posts), per_page)
    shown = listing._replace(posts=listing.posts[:per_page], pages=addresses)
    yield replace(first, template="list.html", listing=shown)
    around = first.around._replace(translations=())
    for number, address in enumerate(addresses[1:], 1):
        shown = Listing(posts=listing.posts[number * per_page : (number + 1) * per_page], pages=addresses)
        later = _made_page(address, first.page.title, first.page.language, around)
        yield replace(later, template="list.html", listing=shown)


def _neighbours(outline: Outline, around: Surroundings) -> dict[str, Surroundings]:
    """Posts follow each other in time, and lessons follow each other within their folder."""
    found = _in_sequence(outline.posts[::-1], around)
    for folder, lessons in outline.lessons.items():
        if folder:
            course = tuple(map(link_to, lessons)) if 1 < len(lessons) <= LONGEST_COURSE else ()
            found |= _in_sequence(lessons, around._replace(course=course))
    return found


def _in_sequence(pages: Sequence[Page], around: Surroundings) -> dict[str, Surroundings]:
    links: list[Link | None] = [None, *map(link_to, pages), None]
    return {
        page.path: around._replace(previous=links[index], next=links[index + 2]) for index, page in enumerate(pages)
    }
