"""A page's photos and galleries. Their smaller copies go beside the page, so only pictures that are shown get any."""

from __future__ import annotations

import posixpath
import re
import time
from collections.abc import Callable, Sequence
from functools import partial
from html import escape
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import unquote, urlsplit

from sitegen.blocks.includes import Folder
from sitegen.content.pages import Page
from sitegen.content.references import from_top
from sitegen.jobs.file_versions import settled_version
from sitegen.jobs.job import MATCHING, MEETINGS_OF, SOURCE_OF, JobContext, JobOutput, OutputFile, digest
from sitegen.markdown.gallery import Gallery, GalleryItem
from sitegen.markdown.pictures import Picture, Pictures, is_picture
from sitegen.options import Value
from sitegen.photos.location import without_location
from sitegen.problems import Location, Mistake, quoted
from sitegen.render.assets import photo_asset
from sitegen.source import slugify
from sitegen.theme.variables import EXTERNAL, address_from

if TYPE_CHECKING:
    from sitegen.photos.sizes import Measures

SIZED = "sized/"  # beside a page

_COLUMN = 760  # about the widest that a theme's text gets, in CSS pixels
_TILE_HEIGHT = 180  # about that of a gallery's rows
_CAPTIONED = re.compile(
    r'(?P<before>(?:<a [^<>]*>)?<img [^<>]*?) title="(?P<caption>[^"]*)"(?P<after> loading="lazy"[^<>]* />(?:</a>)?)'
)


class SitePhoto(NamedTuple):
    """Addresses count from the top of the site."""

    address: str
    width: int = 0  # if it is known
    height: int = 0
    copies: tuple[tuple[str, int], ...] = ()  # each one's address and width, from the narrowest

    @property
    def thumbnail(self) -> str:
        return self.copies[0][0] if self.copies else self.address


class PagePhotos(Pictures):
    def __init__(self, context: JobContext, page: Page, output: JobOutput, folder: Folder) -> None:
        super().__init__(folder, output.problems)
        self._context, self._page, self._beside, self._output = context, page, page.own_files + SIZED, output
        self._assets: dict[str, None] = {}

    def photo(self, address: str, where: Location) -> SitePhoto:
        """Adds the copies of the site's file at this address, which are made when they are stored or requested."""
        path = self._look_up(SOURCE_OF + address)
        if not path or not is_picture(path) or path.lower().endswith(".svg"):
            return SitePhoto(address)
        from sitegen.photos.sizes import measure

        file = self._context.content / path
        self._output.read.append(file)
        try:
            measures = measure(file)
        except Mistake as mistake:
            self._report(path, where, mistake)
            return SitePhoto(address)
        stem = f"{self._beside}{slugify(file.stem)[:40]}-{digest(path)[:8]}"
        copies = tuple((f"{stem}-{width}.{measures.copy_ending}", width) for width in measures.copy_widths)
        version = settled_version(file, time.time_ns()) if copies else ""
        for copy, width in copies:
            self._output.files[copy] = OutputFile(lambda: version, partial(self._copy, path, measures, width, where))
        return SitePhoto(address, measures.width, measures.height, copies)

    def _copy(self, path: str, measures: Measures, width: int, where: Location) -> bytes:
        from sitegen.photos.sizes import smaller_copy

        file = self._context.content / path
        try:
            return smaller_copy(file, str(file.stat().st_mtime_ns), measures, width)
        except Mistake as mistake:  # damage that its header did not show; a browser may still make something of it
            if width == measures.copy_widths[0]:
                self._report(path, where, mistake)
            return without_location(file.read_bytes())

    def _report(self, path: str, where: Location, mistake: Mistake) -> None:
        self._problems.notice(where, f"{quoted(path)} {mistake.message}, so it is shown as it is", mistake.hint)

    def _look_up(self, question: str) -> str:
        answer = self._output.looked_up[question] = self._context.look_up(question)
        return answer if isinstance(answer, str) else ""

    def _just_linked(self, picture: Picture) -> SitePhoto:
        """A picture's address has just been through the page's links, which noted where it leads."""
        if not EXTERNAL.match(picture.address) and self._output.links:
            link = self._output.links[-1]
            if unquote(urlsplit(picture.address).path) == unquote(self._url(link.address)):
                return self.photo(link.address, link.where)
        return SitePhoto("")

    def _url(self, address: str) -> str:
        return address_from(self._context.settings, self._page.address, address)

    def _srcset(self, photo: SitePhoto, sizes: str) -> str:
        copies = ", ".join(f"{self._url(address)} {width}w" for address, width in photo.copies)
        return f' srcset="{copies}" sizes="{sizes}"' if copies else ""

    def image(self, picture: Picture) -> str:
        photo, in_percent = self._just_linked(picture), picture.width.endswith("%")
        width = int(picture.width) if picture.width and not in_percent else photo.width
        html = super().image(picture._replace(width="")).removesuffix(" />") + ' loading="lazy"'
        styles = [f"width:{picture.width}"] if in_percent else []
        if width:
            html += f' width="{width}"'
        if photo.width:
            html += f' height="{max(round(photo.height * width / photo.width), 1)}"'
            styles.append("height:auto")  # or a theme that only narrows pictures would squash this one
        share = int(picture.width[:-1]) if in_percent else 100
        widest = _COLUMN * share // 100 if in_percent else min(width, _COLUMN)
        html += self._srcset(photo, f"(max-width: {widest * 100 // share}px) {share}vw, {widest}px")
        return html + (f' style="{";".join(styles)}" />' if styles else " />")

    def paragraph(self, html: str) -> str:
        if not (lone := _CAPTIONED.fullmatch(html)):
            return super().paragraph(html)
        self._assets["figure.css"] = None
        caption = f"<figcaption>{lone['caption']}</figcaption>"
        return f'<figure class="sg-photo">{lone["before"]}{lone["after"]}{caption}</figure>\n'

    def gallery(self, gallery: Gallery, link: Callable[[str, Callable[[], Location]], str]) -> str:
        words = self._context.words(self._page.language)
        shown = [(picture, self._just_linked(picture)) for picture in self._pictures_of(gallery, link)]
        tiles = [
            self._tile(picture, photo, escape(words("photo_number", number=number, total=len(shown))))
            for number, (picture, photo) in enumerate(shown, 1)
        ]
        self._assets |= dict.fromkeys(("figure.css", "gallery.css", "gallery.js"))
        labels = "".join(f' data-{key}="{escape(words(f"photo_{key}"))}"' for key in ("previous", "next", "close"))
        caption = f"<figcaption>{escape(gallery.caption)}</figcaption>" if gallery.caption else ""
        return f'<figure class="sg-photo sg-gallery"{labels}><div>\n{"".join(tiles)}</div>{caption}</figure>\n'

    def _tile(self, picture: Picture, photo: SitePhoto, number: str) -> str:
        small = large = escape(picture.address)
        if photo.copies:
            small, large = self._url(photo.thumbnail), self._url(photo.copies[-1][0])
        shape = min(max(photo.width / photo.height, 0.6), 2.4) if photo.width else 4 / 3
        size = f' width="{photo.width}" height="{photo.height}"' if photo.width else ""
        srcset = self._srcset(photo, f"{round(shape * _TILE_HEIGHT)}px")
        image = f'<img src="{small}" alt="{picture.alt or number}" loading="lazy"{size}{srcset} />'
        caption = f"<figcaption>{picture.caption}</figcaption>" if picture.caption else ""
        return f'<figure style="--shape:{shape:.3f}"><a href="{large}">{image}</a>{caption}</figure>\n'

    def _matching(self, item: GalleryItem) -> Sequence[str]:
        """Among the files that are published."""
        folder = posixpath.dirname(self._page.path)
        paths = filter(is_picture, self._look_up(MATCHING + from_top(self._page, item.file)).split("\n"))
        if item.file.startswith("/"):
            return [f"/{path}" for path in paths]
        return [posixpath.relpath(f"/{path}", f"/{folder}") for path in paths]

    def files_matching(self, pattern: Value) -> list[str]:
        paths = self._look_up(MATCHING + from_top(self._page, pattern.text.replace("\\", "/")))
        return [f"/{path}" for path in paths.splitlines()]

    def meetings_of(self, pair: str) -> str:
        return self._look_up(MEETINGS_OF + pair)

    def with_assets(self, html: str) -> str:
        """The page's text, with the style and script that its captions, galleries and standings need."""
        if '<div class="sg-results">' in html:
            self._assets["standings.css"] = None
        for name in self._assets:
            self._output.add(self._beside + name, photo_asset(name))
            url = self._url(self._beside + name)
            if name.endswith(".css"):
                html = f'<link rel="stylesheet" href="{url}">{html}'
            else:
                html += f'<script defer src="{url}"></script>'
        return html


def for_a_feed(html: str) -> str:
    """Feed readers drop `srcset`, so each picture's `src` becomes its widest copy."""
    with_copies = r'<img src="[^"]*"([^<>]*?) srcset="(?:[^"]*, )?([^" ]+) \d+w" sizes="[^"]*"'
    return re.sub(with_copies, r'<img src="\2"\1', html)
