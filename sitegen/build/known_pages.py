"""Spares a build from parsing the front matter and summary of a page whose file has not changed."""

from __future__ import annotations

from collections.abc import Mapping
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from sitegen.content.pages import Page, parse_page
from sitegen.content.settings import Settings
from sitegen.jobs.job import digest
from sitegen.problems import Problems

_DatesAndExtra = tuple[datetime | None, datetime | None, dict[str, Any]]


class KnownPage(NamedTuple):
    key: str  # stands for its file and the settings
    page: Page


class KnownPages:
    """For one reading of a site. `earlier` and `kept` are by path."""

    def __init__(self, earlier: Mapping[str, KnownPage]) -> None:
        self.kept: dict[str, KnownPage] = {}
        self._earlier, self._settings_key = earlier, ""

    def parse(self, data: bytes, content: Path, path: str, settings: Settings, problems: Problems) -> Page:
        """Raises AuthorError if the front matter cannot be read."""
        self._settings_key = self._settings_key or digest(repr(settings))
        key, known = self._settings_key + digest(data), self._earlier.get(path)
        if known and known.key == key:
            self.kept[path] = known
            return known.page
        page = parse_page(data, content, path, settings, problems)
        # Under address patterns, an index's address depends on the files beside it.
        if not problems and not (page.is_index and settings.permalinks) and _survives_json(page):
            self.kept[path] = KnownPage(key, page)
        return page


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
