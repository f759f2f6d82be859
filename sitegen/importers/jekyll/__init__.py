"""Reads a Jekyll site."""

from __future__ import annotations

import posixpath
import re
from contextlib import suppress
from pathlib import Path

from sitegen.content.settings import parse_base_url, parse_language
from sitegen.importers.jekyll.config import Config, Table, is_false, listed, read_data, table, text
from sitegen.importers.jekyll.conversion import Conversion, Sources
from sitegen.importers.jekyll.documents import Document, read_documents
from sitegen.importers.jekyll.expressions import Unknown
from sitegen.importers.jekyll.markup import plain
from sitegen.importers.jekyll.menus import read_menu
from sitegen.importers.jekyll.permalinks import address_of
from sitegen.importers.links import address_key
from sitegen.importers.model import OldPage, OldSite
from sitegen.importers.source_folder import SourceFolder
from sitegen.problems import Location, Mistake

_KNOWN_ONLY_TO_A_BUILD = ("pages", "html_pages", "documents", "static_files", "tags", "categories", "time", "github")
_PICTURE_KEYS = ("image", "featured_image", "feature_image", "cover-img", "cover", "thumbnail", "header")


def read(source: Path) -> OldSite:
    site = OldSite("Jekyll")
    folder = SourceFolder(source, site)
    config = Config(folder, site)
    if (inner := (folder.root / config.text("source")).resolve()).is_relative_to(folder.root) and inner.is_dir():
        folder = SourceFolder(inner, site)
    data = read_data(folder, config, site)
    documents = read_documents(folder, config, site)
    _read_settings(folder, config, data, site)
    site.menu = read_menu(folder, config, data, documents)

    liquid_site = config.values | dict.fromkeys([*_KNOWN_ONLY_TO_A_BUILD, *config.collections], Unknown)
    liquid_site |= {"data": data, "baseurl": config.baseurl, "url": config.text("url").rstrip("/")}
    sources = Sources(folder, site, documents, liquid_site)
    authors = table(data.get("authors")) or table(config.values.get("authors"))
    folders = {posixpath.dirname(_new_path(document)) for document in documents}
    for document in documents:
        page = _page(document, sources, config, authors)
        # A page that is named after a folder stood for it, and as its index it lists the folder.
        if page.address and address_key(page.address) in folders and not document.date:
            page.path = posixpath.join(address_key(page.address), "index.md")
        elif not page.body.strip() and not document.collection:
            what = "this page has no text of its own: a layout or a loop filled it"
            site.leave(document.where(), what, f"write content/{page.path}, or delete it")
        site.report_theme_switches(page, document.values)
        site.pages.append(page)
    for plugin in folder.walk("_plugins"):
        site.leave(Location(plugin), "this plugin was not run", "add any pages that it made by hand")
    return site


def _read_settings(folder: SourceFolder, config: Config, data: Table, site: OldSite) -> None:
    site.title = plain(config.text("title", "name"))
    site.base_path = config.baseurl
    url = config.text("url").rstrip("/")
    if not url and (domain := (folder.text("CNAME") or "").split()):
        url = f"https://{domain[0]}"
    try:
        site.base_url = parse_base_url(url.removesuffix(config.baseurl) + config.baseurl)
    except Mistake:
        to_do = "set base_url in sitegen.toml, for feeds and sharing cards"
        site.leave(config.where("url"), "the site's public address is not given", to_do)
    site.settings = {
        "description": plain(config.text("description", "tagline", "subtitle")),
        "author": "; ".join(_names(config.values.get("author"), table(data.get("authors")))),
        "timezone": config.zone.key if config.zone else "",
    }
    with suppress(Mistake):
        site.settings["language"] = parse_language(config.text("lang", "locale", "language"))
    if re.fullmatch(r"[1-9]\d{0,2}", config.text("paginate")):
        site.settings["paginate"] = int(config.text("paginate"))
    logo = config.text("logo", "avatar").lstrip("/")
    if any(file.address == f"/{logo}" for file in site.files):
        site.settings["logo"] = logo


def _new_path(document: Document) -> str:
    stem = posixpath.splitext(document.inner_path)[0]
    path = posixpath.join(document.collection, stem) if document.collection else re.sub("^_pages/", "", stem)
    return f"{path}.md"


def _names(written: object, authors: Table) -> list[str]:
    """An author is a name, a table with one, or a key of `_data/authors.yml`."""
    people = [authors.get(text(person), person) for person in listed(written)]
    return list(filter(None, (text(table(one).get("name") or table(one).get("display_name") or one) for one in people)))


def _first(values: Table, *keys: str) -> str:
    return next(filter(None, (text(values.get(key)) for key in keys)), "")


def _page(document: Document, sources: Sources, config: Config, authors: Table) -> OldPage:
    values, conversion = document.values, Conversion(document, sources)
    body = conversion.markdown()
    separator = text(values.get("excerpt_separator")) or config.text("excerpt_separator")
    if separator.startswith("<!--"):
        body = body.replace(separator, "<!-- more -->", 1)
    if target := text(next(iter(listed(values.get("redirect_to"))), "")):
        body = f"[{target}](<{target}>)\n\n{body}"
        to_do = "to redirect to a page of this site, delete this one and add its address to that page's aliases"
        sources.site.leave(document.where("redirect_to"), "this redirect is now a page with a link", to_do)

    title = conversion.words(text(values.get("title")))
    if not title and document.collection and not body.lstrip().startswith("# "):
        title = " ".join(word.capitalize() for word in document.undated_stem.split("-"))
    order = _first(values, "order", "nav_order", "weight")
    front_matter = {
        "title": title,
        "description": conversion.words(_first(values, "description", "subtitle")),
        "summary": conversion.words(_first(values, "excerpt", "summary")),
        # A date would make a post of a page.
        "date" if document.collection else "updated": document.date,
        "draft": document.is_draft or None,
        "authors": _names(values.get("authors") or values.get("author"), authors),
        "tags": list(dict.fromkeys(name.strip(",") for name in document.categories + document.names("tag", "tags"))),
        "order": int(order) if re.fullmatch(r"[0-9]{1,5}", order) else None,
        "toc": conversion.wants_contents or text(values.get("toc")).lower() == "true" or None,
        "image": _lead_picture(values, conversion),
    }
    if updated := _first(values, "last_modified_at", "modified", "updated"):
        front_matter["updated"] = updated
    redirects = filter(None, map(text, listed(values.get("redirect_from"))))
    aliases = [*(address_of(f"/{url.lstrip('/')}") for url in redirects), *document.other_addresses]
    address = address_of(document.url) if document.url else ""
    return OldPage(document.path, _new_path(document), address, body, front_matter, aliases, 1, document.source)


def _lead_picture(values: Table, conversion: Conversion) -> str:
    for value in map(values.get, _PICTURE_KEYS):
        written = text(value) or _first(table(value), "path", "src", "image", "overlay_image", "feature", "teaser")
        if "." in written and not is_false(written):
            return conversion.find_file(written) or written
    return ""
