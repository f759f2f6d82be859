"""The jobs that make HTML pages, with their pictures and downloads."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple
from urllib.parse import quote, urljoin

from sitegen.content.files import CONTENT, output_path
from sitegen.content.pages import NOT_FOUND, Page, body_of
from sitegen.jobs.job import Facts, File, JobContext, Product, digest
from sitegen.jobs.links import CARD, DOWNLOADS, PICTURES, Linker
from sitegen.problems import Location
from sitegen.source import read_source
from sitegen.theme.variables import Data, Link, Surroundings, address_from, entry, variables

if TYPE_CHECKING:
    from sitegen.blocks.boards import Picture
    from sitegen.blocks.includes import Folder
    from sitegen.blocks.sheet import Sheet

_ANCHOR = re.compile(r""" id=["'](?!s[0-9a-f]{10}")([^"'\s]+)""")


class Listing(NamedTuple):
    posts: tuple[Page, ...] = ()
    lessons: tuple[Page, ...] = ()
    sections: tuple[Page, ...] = ()
    terms: tuple[tuple[Link, int], ...] = ()
    pages: tuple[str, ...] = ()  # the address of each page of the listing


class PagePlan(NamedTuple):
    page: Page
    around: Surroundings
    template: str = "page.html"
    listing: Listing | None = None
    in_feed: bool = False
    more: Mapping[str, Any] | None = None  # further variables for the template


def make_page(context: JobContext, plan: PagePlan, facts: Mapping[str, Facts], product: Product) -> None:
    data = page_variables(context, plan)
    if plan.page.path:
        _add_text(context, plan, data["page"], product)
    if listing := plan.listing:
        words, here = context.words(plan.page.language), plan.page.address
        data["listing"] = {
            kind: [
                entry(page, context.settings, words, facts.get(output_path(page.address), {}).get("card", ""))
                for page in pages
            ]
            for kind, pages in (("posts", listing.posts), ("lessons", listing.lessons), ("sections", listing.sections))
        } | {
            "terms": [{"title": link.title, "address": link.address, "count": count} for link, count in listing.terms],
            "pages": listing.pages,
            "number": listing.pages.index(here) + 1 if listing.pages else 1,
        }
    finish_page(context, plan, data, product)


def page_variables(context: JobContext, plan: PagePlan) -> Data:
    words = context.words(plan.page.language)
    return variables(plan.page, plan.around, context.settings, words, list(context.theme.static)) | dict(
        plan.more or {}
    )


def finish_page(context: JobContext, plan: PagePlan, data: Data, product: Product) -> None:
    page = plan.page
    name, where = page.template or (plan.template, page.where if page.path else Location("themes"))
    html = context.templates.render(name, data, where)
    product.add(output_path(page.address), html)
    product.anchors = " ".join(_ANCHOR.findall(html))


def new_sheet(context: JobContext, page: Page, product: Product, folder: Folder | None = None) -> Sheet:
    from sitegen.blocks.sheet import Sheet

    settings = context.settings
    files = address_from(settings, page.address, _beside(page) + DOWNLOADS)
    return Sheet(product.problems, context.words(page.language), (settings.defaults, page.defaults), folder, files)


def _beside(page: Page) -> str:
    return "404/" if page.address == NOT_FOUND else page.address


def _add_text(context: JobContext, plan: PagePlan, data: Data, product: Product) -> None:
    from sitegen.blocks.includes import Folder
    from sitegen.markdown.page import PageDocument, Setting

    page, settings, file = plan.page, context.settings, context.content / plan.page.path
    folder = Folder(context.content, file.parent, CONTENT, product.read)
    product.read.append(file)
    sheet = new_sheet(context, page, product, folder)
    setting = Setting(sheet, folder, context.words(page.language), Linker(page, context, product), settings.raw_html)
    document = PageDocument(body_of(read_source(file, f"{CONTENT}/{page.path}"), page.title), setting)
    which = page.image_files or settings.image_files or "moves"
    data["toc"] = [heading._asdict() for heading in document.headings if heading.level <= 3] if page.toc else []
    add_sheet(context, page, sheet, document.html(), data, product)
    if plan.in_feed:
        html = document.plain_html(lambda name: f"{PICTURES}{quote(name)}.png" if which != "none" else None)
        card = f'<p><img src="{CARD}" alt=""></p>' * (which == "none" and bool(data["card"]))
        product.facts["feed"] = _with_absolute_addresses(card + html, settings.base_url + quote(page.address))
    if settings.search and page.address != NOT_FOUND:
        product.facts["search"] = [page.title, page.language, searchable(document.plain_html(lambda _: None))]
    add_pictures(context, page, sheet.pictures(which), product)
    used = [f"{path.relative_to(context.content).as_posix()}#{part + 1}" for path, part in folder.parts]
    if mentioned := sorted({*used, *(link.address for link in product.links)}):
        product.facts["mentions"] = [page.title, page.address, mentioned]


def searchable(html: str) -> str:
    from sitegen.markdown.page import as_text

    return as_text(re.sub(r"</(?:p|t[dh]|li|h\d)>", " ", html))


def add_sheet(context: JobContext, page: Page, sheet: Sheet, html: str, data: Data, product: Product) -> None:
    """The page's text, card and downloads."""
    from markupsafe import Markup

    from sitegen.drawing.card import CARD_WIDTH

    data["content"] = Markup(html + sheet.page_data())
    data["has_games"] = bool(sheet.blocks)
    for name, write in sheet.downloads.items():
        product.add(_beside(page) + DOWNLOADS + name, write())
    if page.card and re.search(r"\.(png|jpe?g|webp|gif)$", page.card.text, re.IGNORECASE):
        before, where = len(product.links), page.card.where
        Linker(page, context, product)(page.card.text, lambda: where)
        data["card"] = product.links[-1].address if len(product.links) > before else page.card.text
    elif card := sheet.card(page.card):
        data["card"], data["card_text"] = _beside(page) + CARD, card.description
        product.files[data["card"]] = _files_of(card, CARD_WIDTH)[1]
    if data["card"]:
        product.facts["card"] = data["card"]


def add_pictures(context: JobContext, page: Page, pictures: Mapping[str, Picture], product: Product) -> None:
    for name, picture in pictures.items():
        path = f"{_beside(page)}{PICTURES}{name}"
        product.files[f"{path}.svg"], product.files[f"{path}.png"] = _files_of(picture, context.settings.image_width)


def _files_of(picture: Picture, width: int) -> tuple[File, File]:
    """The SVG file and the PNG. The first is cheap, and says all about the second."""
    from sitegen.drawing.svg import svg_file

    svg = svg_file(picture.scene, width, picture.description).encode()
    stamp = digest(svg)
    return File(stamp, lambda: svg), File(stamp, partial(_draw, picture, width))


def _draw(picture: Picture, width: int) -> bytes:
    from sitegen.drawing.png import png_file

    return png_file(picture.scene, width)


def _with_absolute_addresses(html: str, base: str) -> str:
    relative = r'\b(href|src)="(?![a-zA-Z][\w+.-]*:|//)([^"]*)"'
    return re.sub(relative, lambda match: f'{match[1]}="{urljoin(base, match[2])}"', html)
