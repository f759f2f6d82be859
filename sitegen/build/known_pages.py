"""Loads a build's pages. One whose file has not changed is not parsed again, and many new ones go to the workers."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from sitegen.build.processes import start_method, worker_pool
from sitegen.content.pages import Page, parse_page
from sitegen.content.settings import Settings
from sitegen.content.site import Request, Site, open_site
from sitegen.jobs.job import digest
from sitegen.problems import Problems

_WORTH_SHARING = 500  # new pages
_BATCH = 100

_DatesAndExtra = tuple[datetime | None, datetime | None, dict[str, Any]]


class KnownPage(NamedTuple):
    key: str  # stands for its file and the settings
    page: Page


Known = dict[str, KnownPage]  # by path


def load_known_site(request: Request, earlier: Mapping[str, KnownPage], workers: int) -> tuple[Site, Known]:
    """As `load_site`, with the pages that the next build can be told of."""
    site, paths = open_site(request)
    pages = _Pages(site.settings, earlier)
    new = [path for path in paths if path not in earlier]
    if workers > 1 and len(new) >= _WORTH_SHARING and start_method() == "fork":
        pages.known |= _parsed_by_workers(site, new, workers)
    for path in paths:
        site.load(path, pages.parse)
    return site, pages.kept


class _Pages:
    def __init__(self, settings: Settings, known: Mapping[str, KnownPage]) -> None:
        self.known, self._settings_key = dict(known), digest(repr(settings))
        self.kept: Known = {}

    def parse(self, data: bytes, content: Path, path: str, settings: Settings, problems: Problems) -> Page:
        """Raises AuthorError if the front matter cannot be read."""
        key, known = self._settings_key + digest(data), self.known.get(path)
        if known and known.key == key:
            self.kept[path] = known
            return known.page
        page = parse_page(data, content, path, settings, problems)
        # Under address patterns, an index's address depends on the files beside it.
        if not problems and not (page.is_index and settings.permalinks) and _survives_json(page):
            self.kept[path] = KnownPage(key, page)
        return page


def _parsed_by_workers(site: Site, paths: Sequence[str], workers: int) -> Known:
    """Less those that cannot be kept, such as pages with problems."""
    parse = partial(_parsed, site.request, site.settings)
    found = parse(paths[:1])  # so that the workers start with the libraries loaded
    with worker_pool(min(workers, len(paths) // _BATCH)) as pool:
        batches = [pool.submit(parse, paths[start : start + _BATCH]) for start in range(1, len(paths), _BATCH)]
        for batch in batches:
            found |= batch.result()
    return found


def _parsed(request: Request, settings: Settings, paths: Sequence[str]) -> Known:
    site, pages = Site(request, settings, Problems()), _Pages(settings, {})
    for path in paths:
        site.load(path, pages.parse)
    return pages.kept


def _survives_json(page: Page) -> bool:
    """A date under `extra` in TOML would come back as text, and an odd time zone would be rounded."""
    values = (page.date, page.updated, page.extra)
    if not any(values):
        return True
    try:
        again = msgspec.json.decode(msgspec.json.encode(values), type=_DatesAndExtra)
    except (msgspec.MsgspecError, TypeError, ValueError, OverflowError, RecursionError):
        return False
    return repr(again) == repr(values)
