"""The picture that a page names with `image:`, shown under its title."""

from __future__ import annotations

import posixpath
import unicodedata
from typing import NamedTuple
from urllib.parse import unquote

from sitegen.content.pages import Page
from sitegen.jobs.job import JobContext, JobOutput
from sitegen.problems import quoted

PICTURE_ENDINGS = (".png", ".jpg", ".jpeg", ".webp", ".avif", ".gif", ".svg", ".ico")


class LeadPicture(NamedTuple):
    address: str
    alt: str


def lead_picture(page: Page, context: JobContext, output: JobOutput) -> LeadPicture | None:
    """A fault is only a notice, since a site may have had its own use for the key before it meant anything to us."""
    if not page.image or context.templates.reads_extra_image:
        return None
    written = page.image.text
    if written.startswith(("https://", "http://")):
        return LeadPicture(written, page.image_alt)
    name = unicodedata.normalize("NFC", unquote(written)).replace("\\", "/")
    path = posixpath.normpath(posixpath.join(posixpath.dirname(page.path), name)).lstrip("/")
    address = output.looked_up[path] = context.look_up(path)
    if isinstance(address, str) and path.lower().endswith(PICTURE_ENDINGS):
        return LeadPicture(address, page.image_alt)
    hint = "name a JPEG, PNG or WebP file beside this page, or start with / to count from content/"
    output.problems.notice(page.image.where, f"there is no picture {quoted(written)}, so none is shown", hint)
    return None
