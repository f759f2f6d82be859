"""The jobs that write XML: Atom feeds and the sitemap."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import NamedTuple
from urllib.parse import quote
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from sitegen.content.files import output_path
from sitegen.content.pages import Page
from sitegen.jobs.facts import NO_FACTS, Facts
from sitegen.jobs.job import Job, JobContext, JobOutput

SITEMAP = "sitemap.xml"

# XML 1.0, section 2.2, has no way to write these, and ElementTree lets them through.
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_NEVER = datetime(1970, 1, 1, tzinfo=UTC)


@dataclass(frozen=True, kw_only=True)
class FeedJob(Job):
    title: str
    home: str  # the address of the page that lists the same posts
    language: str
    posts: tuple[Page, ...]

    @property
    def name(self) -> str:
        return f"{self.home}feed.xml"

    @property
    def needs(self) -> tuple[str, ...]:
        return tuple(output_path(post.address) for post in self.posts)

    def pick(self, facts: Facts) -> Facts:
        return Facts(feed_html=facts.feed_html)

    def make(self, context: JobContext, facts: Mapping[str, Facts], output: JobOutput) -> None:
        settings = context.settings
        home = settings.base_url + quote(self.home)
        feed = Element("feed", {"xmlns": "http://www.w3.org/2005/Atom", "xml:lang": self.language})
        _add_text(feed, "title", self.title)
        _add_text(feed, "id", home)
        SubElement(feed, "link", href=home)
        SubElement(feed, "link", rel="self", href=settings.base_url + quote(self.name))
        _add_text(feed, "updated", _atom_date(max(map(_last_changed, self.posts), default=_NEVER)))
        _add_text(SubElement(feed, "author"), "name", settings.author or settings.title)
        for post in self.posts:
            html = facts.get(output_path(post.address), NO_FACTS).feed_html
            feed.append(_feed_entry(post, settings.base_url + quote(post.address), html))
        output.add(self.name, _xml_file(feed))


def _feed_entry(post: Page, url: str, html: str) -> Element:
    entry = Element("entry")
    _add_text(entry, "title", post.title)
    _add_text(entry, "id", url)
    SubElement(entry, "link", href=url)
    _add_text(entry, "published", _atom_date(post.date or _NEVER))
    _add_text(entry, "updated", _atom_date(_last_changed(post)))
    for name in post.authors:
        _add_text(SubElement(entry, "author"), "name", name)
    for tag in post.tags:
        SubElement(entry, "category", term=tag)
    _add_text(entry, "summary", post.summary)
    SubElement(entry, "content", type="html").text = html
    return entry


def _last_changed(post: Page) -> datetime:
    return post.updated or post.date or _NEVER


def _atom_date(moment: datetime) -> str:
    """RFC 3339 has offsets in whole minutes only, and Paris was 9 minutes 21 seconds ahead until 1911."""
    offset = moment.utcoffset()
    if offset and offset % timedelta(minutes=1):
        moment = moment.astimezone(UTC)
    return moment.isoformat()


class SitemapPage(NamedTuple):
    address: str
    changed: str  # the day, if it is known


@dataclass(frozen=True, kw_only=True)
class SitemapJob(Job):
    pages: tuple[SitemapPage, ...]

    @property
    def name(self) -> str:
        return SITEMAP

    def make(self, context: JobContext, facts: Mapping[str, Facts], output: JobOutput) -> None:
        urls = Element("urlset", xmlns="http://www.sitemaps.org/schemas/sitemap/0.9")
        for page in self.pages:
            url = SubElement(urls, "url")
            _add_text(url, "loc", context.settings.base_url + quote(page.address))
            if page.changed:
                _add_text(url, "lastmod", page.changed)
        output.add(self.name, _xml_file(urls))


def _add_text(parent: Element, tag: str, text: str) -> None:
    SubElement(parent, tag).text = text


def _xml_file(root: Element) -> str:
    indent(root, space="")
    return _NOT_XML.sub(" ", tostring(root, encoding="unicode", xml_declaration=True)) + "\n"
