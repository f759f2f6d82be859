"""The URL that Jekyll gives a post, a page or a collection's document, and the file that it writes for it."""

from __future__ import annotations

import posixpath
import re
import unicodedata
from datetime import datetime
from typing import TYPE_CHECKING
from urllib.parse import unquote

from sitegen.importers.jekyll.config import Config, text

if TYPE_CHECKING:
    from sitegen.importers.jekyll.documents import Document

_STYLES = {
    "date": "/:categories/:year/:month/:day/:title:output_ext",
    "pretty": "/:categories/:year/:month/:day/:title/",
    "ordinal": "/:categories/:year/:y_day/:title:output_ext",
    "weekdate": "/:categories/:year/W:week/:short_day/:title:output_ext",
    "none": "/:categories/:title:output_ext",
}
_DATE_PARTS = {
    "year": "%Y", "short_year": "%y", "month": "%m", "short_month": "%b", "long_month": "%B", "day": "%d",
    "y_day": "%j", "w_year": "%G", "week": "%V", "w_day": "%u", "short_day": "%a", "long_day": "%A",
    "hour": "%H", "minute": "%M", "second": "%S",
}  # fmt: skip
_KEPT_IN_TITLES = "._~!$&'()+,;=@"


def slug(name: str, also_kept: str = "") -> str:
    """Letters, marks and digits of any script stay, in their own case."""
    kept = (char if unicodedata.category(char)[0] in "LMN" or char in also_kept else " " for char in name)
    return "-".join("".join(kept).split())


def url_of(document: Document, config: Config, moment: datetime | None) -> str:
    """`moment` is the document's date, in the zone that Jekyll ran in."""
    parts = _placeholders(document, moment)
    names = "|".join(sorted(parts, key=len, reverse=True))
    template = text(document.values.get("permalink")) or _template(document, config)
    url = re.sub(rf":({names})", lambda match: parts[match[1]], unquote(template))
    return re.sub("/+", "/", f"/{url}".replace("..", "/").replace("./", ""))


def address_of(url: str) -> str:
    """A URL with no ending is written as a .html file, which hosts serve under both names."""
    return url if url.endswith(("/", ".html", ".htm")) else f"{url}.html"


def _template(document: Document, config: Config) -> str:
    if own := text(config.collections.get(document.collection, {}).get("permalink")):
        return own
    if document.collection == "posts":
        return _STYLES.get(config.permalink, config.permalink)
    if not document.collection and document.stem == "index":
        return "/:path/"
    template = "/:collection/:path" if document.collection else "/:path/:basename"
    return f"{template}/" if config.permalink == "pretty" or config.permalink.endswith("/") else template


def _placeholders(document: Document, moment: datetime | None) -> dict[str, str]:
    parts = {"output_ext": ".html", "basename": document.stem, "path": posixpath.dirname(document.inner_path)}
    if not document.collection:
        return parts
    name = text(document.values.get("slug")) or document.undated_stem
    parts |= {
        "collection": document.collection,
        "path": posixpath.splitext(document.inner_path)[0],
        "name": slug(document.stem).lower(),
        "title": slug(name, _KEPT_IN_TITLES),
        "slug": slug(name).lower(),
        "categories": "/".join(dict.fromkeys(category.lower() for category in document.categories)),
        "slugified_categories": "/".join(dict.fromkeys(slug(category).lower() for category in document.categories)),
    }
    moment = moment or datetime.now()  # as in Jekyll, where an undated document has the time of the build
    parts |= {key: moment.strftime(pattern) for key, pattern in _DATE_PARTS.items()}
    return parts | {"i_month": str(moment.month), "i_day": str(moment.day)}
