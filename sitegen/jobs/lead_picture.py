"""The picture that a page names with `image:`, shown under its title."""

from __future__ import annotations

import posixpath
import unicodedata
from typing import TYPE_CHECKING
from urllib.parse import unquote

from sitegen.content.pages import Page
from sitegen.jobs.job import JobContext, JobOutput
from sitegen.options import Value
from sitegen.problems import quoted
from sitegen.theme.variables import Data

if TYPE_CHECKING:
    from sitegen.jobs.page_photos import PagePhotos

PICTURE_ENDINGS = (".png", ".jpg", ".jpeg", ".webp", ".avif", ".gif", ".svg", ".ico")


def add_lead_picture(context: JobContext, page: Page, photos: PagePhotos, output: JobOutput) -> Data:
    """Returns the variables under `page` for it. It is the card and the thumbnail too, unless the page has a card."""
    if not page.image or context.templates.reads_extra_image:
        return {}
    if not (address := _address(page.image, page, context, output)):
        return {}
    photo = photos.photo(address, page.image.where)
    data: Data = {"image": photo._asdict() | {"alt": page.image_alt}}
    if not page.card:
        card = photo.copies[-1][0] if photo.copies else address  # a camera's own file is too heavy to share
        output.facts = output.facts._replace(card=card, thumbnail=photo.thumbnail)
        data |= {"card": card, "card_text": "", "card_alt": page.image_alt}
    return data


def _address(image: Value, page: Page, context: JobContext, output: JobOutput) -> str:
    """A fault is only a notice, since a site may have had its own use for the key before it meant anything to us."""
    written = image.text
    if written.startswith(("https://", "http://")):
        return written
    name = unicodedata.normalize("NFC", unquote(written)).replace("\\", "/")
    path = posixpath.normpath(posixpath.join(posixpath.dirname(page.path), name)).lstrip("/")
    address = output.looked_up[path] = context.look_up(path)
    if isinstance(address, str) and path.lower().endswith(PICTURE_ENDINGS):
        return address
    hint = "name a JPEG, PNG or WebP file beside this page, or start with / to count from content/"
    output.problems.notice(image.where, f"there is no picture {quoted(written)}, so none is shown", hint)
    return ""
