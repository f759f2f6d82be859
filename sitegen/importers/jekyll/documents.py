"""Sorts a Jekyll site's files into pages, posts, collections' documents and files that are only copied."""

from __future__ import annotations

import posixpath
import re
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import PurePosixPath

from sitegen.content.dates import parse_date
from sitegen.importers.jekyll.config import Config, Table, is_false, listed, load_yaml, table, text
from sitegen.importers.jekyll.permalinks import address_of, url_of
from sitegen.importers.model import OldFile, OldSite
from sitegen.importers.source_folder import SourceFolder
from sitegen.problems import Location, Mistake

_MARKDOWN = (".md", ".markdown", ".mkdown", ".mkdn", ".mkd")
_HTML = (".html", ".htm")
_FRONT_MATTER = re.compile(r"---[ \t]*\n(.*?)^(?:---|\.\.\.)[ \t]*$\n?", re.DOTALL | re.MULTILINE)
_DATED_NAME = re.compile(r"(\d{4}-\d\d?-\d\d?)-(.*)")
# GitHub Pages makes a page of Markdown with no front matter, unless it has one of these names.
_ABOUT_THE_REPOSITORY = re.compile(r"(?i)readme|licen[sc]e|copying|code_of_conduct|contributing|.*_template")
_YAML_TIME = re.compile(r"^date[ \t]*:[ \t]*\d{4}-\d\d?-\d\d?[T ]+\d\d?:\d\d:\d\d(\.\d*)?[ \t]*$", re.MULTILINE)


@dataclass
class Document:
    path: str
    inner_path: str  # from its collection's folder
    collection: str  # empty for a page
    is_draft: bool = False
    categories: list[str] = field(default_factory=list)
    source: str = ""
    body: str = ""
    values: Table = field(default_factory=dict)  # front matter, with defaults
    date: datetime | None = None
    url: str = ""
    other_addresses: list[str] = field(default_factory=list)

    @property
    def stem(self) -> str:
        return posixpath.splitext(posixpath.basename(self.path))[0]

    @property
    def undated_stem(self) -> str:
        dated = _DATED_NAME.fullmatch(self.stem)
        return dated[2] if dated else self.stem

    @property
    def is_html(self) -> bool:
        return self.path.lower().endswith(_HTML)

    @property
    def body_line(self) -> int:
        return self.source.count("\n") - self.body.count("\n") + 1

    def where(self, written: str = "") -> Location:
        return Location(self.path, self.source.count("\n", 0, max(self.source.find(written), 0)) + 1)

    def names(self, singular: str, plural: str) -> list[str]:
        """Tags or categories. Only under the plural key do spaces separate them."""
        many = self.values.get(plural)
        names = [*listed(self.values.get(singular)), *(many.split() if isinstance(many, str) else listed(many))]
        return list(filter(None, map(text, names)))


def read_documents(folder: SourceFolder, config: Config, site: OldSite) -> list[Document]:
    """The files to copy go straight to the site."""
    special = {"_drafts", *(f"_{name}" for name in config.collections)}

    def is_skipped(path: str) -> bool:
        name = posixpath.basename(path)
        is_hidden = name.startswith((".", "_", "#", "~")) or name.endswith("~")
        if is_hidden and name not in special and not config.includes(path):
            return True
        return config.excludes(path) or path == config.text("destination").removeprefix("./").strip("/")

    documents = []
    paths = list(folder.walk(skip=is_skipped))
    # The new site makes an index for these, so a plain index.html there must become that page.
    folders = {str(parent) for path in paths if _is_markdown_page(path) for parent in PurePosixPath(path).parents}
    indexes = {"index.html", *(f"{name}/index.html" for name in (*folders, *config.collections))}
    for path in paths:
        document = _placed(path, config)
        is_text = path.lower().endswith(_MARKDOWN + _HTML)
        if is_text and _read(document, folder, config, site, path in indexes):
            documents.append(document)
        elif not path.lower().endswith(_MARKDOWN):
            _copy(document, folder, config, site)
    return documents


def _is_markdown_page(path: str) -> bool:
    return path.lower().endswith(_MARKDOWN) and not _ABOUT_THE_REPOSITORY.fullmatch(PurePosixPath(path).stem)


def _placed(path: str, config: Config) -> Document:
    inner = path.removeprefix(f"{config.text('collections_dir').strip('/')}/")
    if post := re.fullmatch(r"(?:(.*?)/)??_(posts|drafts)/(.*)", inner):
        return Document(path, post[3], "posts", post[2] == "drafts", post[1].split("/") if post[1] else [])
    top, _, rest = inner.partition("/")
    if top.startswith("_") and top[1:] in config.collections:
        return Document(path, rest, top[1:])
    return Document(path, path, "")


def _is_written(document: Document, config: Config) -> bool:
    if document.collection in ("", "posts"):
        return True
    return text(config.collections[document.collection].get("output")).lower() in ("true", "yes")


def _copy(document: Document, folder: SourceFolder, config: Config, site: OldSite) -> None:
    where, file = Location(document.path), folder.file(document.path)
    if not file:
        return
    try:
        with file.open("rb") as opened:
            is_template = bool(re.match(rb"---[ \t]*\r?\n", opened.read(80)))
    except OSError as error:
        site.leave(where, f"cannot read this file: {error.strerror}", "check that you may read it")
        return
    if document.collection == "posts" or not _is_written(document, config):
        site.leave(where, "this is neither a post nor a published file", "copy it into content/ to publish it")
    elif not is_template:
        site.files.append(OldFile(posixpath.join("/", document.collection, document.inner_path), file))
    elif document.path not in ("feed.xml", "sitemap.xml"):
        to_do = "the theme has its own styles, and the feed is /feed.xml; for anything else, copy it from _site/"
        site.leave(where, "Jekyll made a file from this template", to_do)


def _read(document: Document, folder: SourceFolder, config: Config, site: OldSite, is_index: bool) -> bool:
    """Whether it is a page of any kind."""
    source = folder.text(document.path)
    if source is None:
        return False
    head = _FRONT_MATTER.match(source)
    is_post = document.collection == "posts"
    if not head and re.match(r"---[ \t]*\n\w+:", source):
        site.leave(Location(document.path, 1), "the front matter is never closed", "tidy the top of the new page")
    if not (head or is_post or is_index) and (document.is_html or _ABOUT_THE_REPOSITORY.fullmatch(document.stem)):
        return False
    document.source, document.body = source, source[head.end() :] if head else source
    own = load_yaml(head[1], Location(document.path, 2), site) if head else {}
    scope_path = document.path.removeprefix(f"{config.text('collections_dir').strip('/')}/")
    kind = "drafts" if document.is_draft else document.collection or "pages"
    document.values = config.defaults(scope_path, kind) | table(own)
    document.categories += document.names("category", "categories")

    if is_post and not document.is_draft and not _DATED_NAME.fullmatch(document.stem):
        what = "Jekyll passes over a post whose name does not start with a date, so this is now a draft"
        site.leave(document.where(), what, "to publish it, give it a date and remove draft: true")
        document.is_draft = True
    elif not _is_written(document, config):
        what = f"the {document.collection} collection had no pages of its own, so this is now a draft"
        site.leave(document.where(), what, "remove draft: true, or move its text to the page that showed it")
        document.is_draft = True
    has_url = not document.is_draft
    if is_false(document.values.get("published")) or (own is None and re.search(r"(?m)^published: *false", source)):
        document.is_draft = True

    written = _date(document, config, site)
    document.date = written and written.astimezone(config.zone or written.tzinfo)
    if has_url:
        # With no time zone set, Jekyll uses its machine's: UTC at most hosts, or else the author's.
        document.url = url_of(document, config, written and written.astimezone(config.zone or UTC))
        if written and (as_written := url_of(document, config, written)) != document.url:
            document.other_addresses.append(address_of(as_written))
    return True


def _date(document: Document, config: Config, site: OldSite) -> datetime | None:
    dated = _DATED_NAME.fullmatch(document.stem) if document.collection else None
    # YAML takes a full time with no zone for UTC. Jekyll reads any other spelling in the site's zone.
    zone = config.zone.key if config.zone and not _YAML_TIME.search(document.source) else ""
    for written in filter(None, (text(document.values.get("date")), dated and dated[1])):
        try:
            return parse_date(written, zone)
        except Mistake as mistake:
            site.leave(document.where(written), f"bad date: {mistake.message}", f"in the new page, {mistake.hint}")
    return None
