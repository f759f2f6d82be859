"""A page's text and games as HTML, with the pictures, card and downloads that go beside it."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import quote, urljoin

from markupsafe import Markup

from sitegen.content.files import CONTENT
from sitegen.content.pages import NOT_FOUND, Page, body_of
from sitegen.jobs.facts import Mentions, PageName
from sitegen.jobs.file_versions import LARGE_FILE_BYTES
from sitegen.jobs.job import JobContext, JobOutput, OutputFile, digest
from sitegen.jobs.lead_picture import add_lead_picture
from sitegen.jobs.links import CARD, DOWNLOADS, PICTURES, LinkRewriter
from sitegen.jobs.search_text import search_text
from sitegen.options import Value
from sitegen.render.assets import embed_code
from sitegen.source import Source, read_bytes, text_source
from sitegen.theme.variables import Data, address_from, relative

# Blocks, Markdown and drawing are imported where they are used: a build with nothing to do needs none of them.
if TYPE_CHECKING:
    from sitegen.blocks.includes import Folder
    from sitegen.layout.nodes import Picture
    from sitegen.render.page_games import PageGames

_PHOTO = re.compile(r"\.(png|jpe?g|webp|gif)$", re.IGNORECASE)


class PagePart(NamedTuple):
    """One of several pages that share a fence."""

    line: int  # of the fence
    keys: Mapping[str, Value]  # which choose this page's share
    text: Source | None = None  # shown instead of the page's whole text


def new_page_games(context: JobContext, page: Page, output: JobOutput, folder: Folder | None = None) -> PageGames:
    from sitegen.render.page_games import PageGames

    settings = context.settings
    downloads = address_from(settings, page.address, page.own_files + DOWNLOADS)
    words, defaults = context.words(page.language), (settings.defaults, page.defaults)
    return PageGames(output.problems, words, defaults, folder, downloads, context.templates.block_overrides)


def written_content(
    context: JobContext, page: Page, in_feed: bool, output: JobOutput, part: PagePart | None = None
) -> Data:
    """Reads the page's Markdown. Returns the variables under `page` that come from it."""
    from sitegen.blocks.includes import Folder
    from sitegen.jobs.page_photos import PagePhotos, for_a_feed
    from sitegen.markdown.document import NoGames, may_have_games
    from sitegen.markdown.page import PageDocument, RenderContext

    settings, file = context.settings, context.content / page.path
    source = _page_source(file, f"{CONTENT}/{page.path}", output)
    text = part.text if part and part.text else body_of(source, page.title)

    folder = Folder(context.content, file.parent, CONTENT, output.read)
    games = new_page_games(context, page, output, folder) if page.card or may_have_games(text.text) else None
    if games and part:
        games.overriding_keys[part.line] = part.keys
    photos = PagePhotos(context, page, output, folder)
    among = RenderContext(
        games=games or NoGames(output.problems),
        folder=folder,
        words=context.words(page.language),
        link=LinkRewriter(page, context, output),
        raw_html=settings.raw_html,
        title=page.title,
        pictures=photos,
        meetings_of=photos.meetings_of,
    )
    document = PageDocument(text, among)
    toc = [heading._asdict() for heading in document.headings if heading.level <= 3] if page.toc else []
    html = photos.with_assets(document.html())
    data: Data = {"toc": toc}
    if games:
        from sitegen.blocks.second_opinions import add_second_opinions

        data |= add_games(context, page, games, html, output)
        add_second_opinions(games.blocks, output.engine_memory, output.problems)
    else:
        data["content"] = Markup(_with_embed_code(context, page, html))

    which = page.image_files or settings.image_files or "moves"
    if in_feed:
        files = relative(page.own_files, page.address)
        html = document.plain_html(lambda name: f"{files}{PICTURES}{quote(name)}.png" if which != "none" else None)
        if which == "none" and data.get("card"):
            html = f'<p><img src="{files}{CARD}" alt=""></p>{html}'
        html = _with_absolute_addresses(for_a_feed(html), settings.base_url + quote(page.address))
        output.facts = output.facts._replace(feed_html=html)
    if settings.search and page.address != NOT_FOUND:
        words = _searchable(document.plain_html(lambda _: None))
        output.facts = output.facts._replace(search=search_text(page, words, games.blocks if games else ()))
    if games:
        add_pictures(context, page, games.pictures(which), output)
    document.close()
    _note_mentions(context, page, folder, output)
    if not (part and part.text):
        data |= add_lead_picture(context, page, photos, output)
    return data


def _page_source(file: Path, name: str, output: JobOutput) -> Source:
    output.read.append(file)
    data = read_bytes(file, name)
    if len(data) <= LARGE_FILE_BYTES:
        output.versions[file] = digest(data)
    source = text_source(data, name)
    output.markdown = source.text
    return source


def _with_embed_code(context: JobContext, page: Page, html: str) -> str:
    if ' data-sg-embed="' not in html:
        return html
    return html + embed_code(context.words(page.language)("embed_load", host="{host}"))


def add_games(context: JobContext, page: Page, games: PageGames, html: str, output: JobOutput) -> Data:
    """Adds the page's card and downloads. Returns the variables under `page` for its text and card."""
    from sitegen.drawing.card import CARD_WIDTH
    from sitegen.render.printed_solutions import with_printed_solutions

    content = Markup(with_printed_solutions(_with_embed_code(context, page, html)) + games.page_data())
    for download in games.downloads():
        output.add(page.own_files + DOWNLOADS + download.name, download.text)
    card, card_text = "", ""
    if page.card and _PHOTO.search(page.card.text):
        card = _photo_address(page.card, context, page, output)
    elif picture := games.card(page.card):
        card, card_text = page.own_files + CARD, picture.description
        _, output.files[card] = _svg_and_png(picture, CARD_WIDTH)
    output.facts = output.facts._replace(card=card)
    data: Data = {"content": content, "has_games": bool(games.blocks), "card": card, "card_text": card_text}
    if any(key in block.options for block in games.blocks for key in block.game.artwork):
        credits = dict.fromkeys(filter(None, (block.presenter.credit for block in games.blocks)))
        data["credits"] = " ".join([context.words(page.language)("credits_without_pieces"), *credits])
    return data


def add_pictures(context: JobContext, page: Page, pictures: Mapping[str, Picture], output: JobOutput) -> None:
    for name, picture in pictures.items():
        path = f"{page.own_files}{PICTURES}{name}"
        output.files[f"{path}.svg"], output.files[f"{path}.png"] = _svg_and_png(picture, context.settings.image_width)


def _photo_address(photo: Value, context: JobContext, page: Page, output: JobOutput) -> str:
    """From the top of the site. One on another host stays as it is written."""
    before = len(output.links)
    LinkRewriter(page, context, output)(photo.text, lambda: photo.where)
    return output.links[-1].address if len(output.links) > before else photo.text


def _note_mentions(context: JobContext, page: Page, folder: Folder, output: JobOutput) -> None:
    included = {f"{path.relative_to(context.content).as_posix()}#{part + 1}" for path, part in folder.parts}
    linked = {link.address for link in output.links}
    if targets := tuple(sorted(included | linked)):
        output.facts = output.facts._replace(mentions=Mentions(PageName(page.title, page.address), targets))


def _searchable(html: str) -> str:
    from sitegen.markdown.page import as_text

    return as_text(re.sub(r"</(?:p|t[dh]|li|figcaption|h\d)>", " ", html))


def _svg_and_png(picture: Picture, width: int) -> tuple[OutputFile, OutputFile]:
    """The first is cheap, and says all about the second. `check` asks for neither."""
    svg = _SvgFile(picture, width)
    return OutputFile(lambda: svg.stamp, lambda: svg.data), OutputFile(
        lambda: svg.stamp, partial(_draw, picture, width)
    )


@dataclass
class _SvgFile:
    picture: Picture
    width: int

    @cached_property
    def data(self) -> bytes:
        from sitegen.drawing.svg import svg_file

        return svg_file(self.picture.scene, self.width, self.picture.description).encode()

    @cached_property
    def stamp(self) -> str:
        return digest(self.data)


def _draw(picture: Picture, width: int) -> bytes:
    from sitegen.drawing.png import png_file

    return png_file(picture.scene, width)


def _with_absolute_addresses(html: str, base: str) -> str:
    relative = r'\b(href|src)="(?![a-zA-Z][\w+.-]*:|//)([^"]*)"'
    return re.sub(relative, lambda match: f'{match[1]}="{urljoin(base, match[2])}"', html)
