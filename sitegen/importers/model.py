"""An old site, whatever made it.

Addresses count from the site's root, without the path of its base URL, and are not percent-encoded:
`/2024/03/report.html`, `/about/`.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from sitegen.problems import Location, Problems

_HIDING_SWITCHES = {
    **dict.fromkeys(("ready", "visible", "show", "listed", "public", "publish", "live", "active"), "false"),
    **dict.fromkeys(("hidden", "hide", "unlisted", "private", "secret", "wip", "draft"), "true"),
}


@dataclass
class OldPage:
    source: str  # the old file, as messages name it
    path: str  # the new file below content/, such as posts/report.md; the writer settles clashes
    address: str  # empty if it never had one
    body: str = ""  # our Markdown; its links may be as the old site had them
    front_matter: dict[str, Any] = field(default_factory=dict)  # our keys; dates as text or as datetimes
    aliases: list[str] = field(default_factory=list)
    line: int = 1  # where the page starts in its source
    source_text: str = ""  # the old text from that line on, in which a dead link's or bad date's line is looked up

    def where(self, text: str = "") -> Location:
        """The first line of the source that holds `text`, or else the page's own."""
        offset = max(self.source_text.find(text), 0)
        return Location(self.source, self.line + self.source_text.count("\n", 0, offset))


@dataclass
class OldFile:
    """A picture or a download. It keeps its address."""

    address: str
    content: Path | bytes  # a path must come from `SourceFolder`, which follows no link out of the source


@dataclass
class MenuEntry:
    title: str
    url: str  # an old address, or another site's
    children: list[MenuEntry] = field(default_factory=list)


@dataclass
class OldSite:
    generator: str
    title: str = ""
    base_url: str = ""  # with its path; links that start with it are the site's own
    base_path: str = ""  # such as /club, for a site whose host is not known
    settings: dict[str, Any] = field(default_factory=dict)  # more of sitegen.toml: description, language, timezone…
    menu: list[MenuEntry] = field(default_factory=list)
    pages: list[OldPage] = field(default_factory=list)
    files: list[OldFile] = field(default_factory=list)
    leftovers: Problems = field(default_factory=Problems)

    def leave(self, where: Location, what: str, to_do: str) -> None:
        """Note something that could not be carried over."""
        self.leftovers.warn(where, what, to_do)

    def report_theme_switches(self, page: OldPage, old_keys: Mapping[str, object]) -> None:
        """A key that only the old theme knew may have kept a page off its lists."""
        for key, value in old_keys.items():
            hiding_value = _HIDING_SWITCHES.get(str(key).lower())
            if hiding_value == str(value).lower() and not page.front_matter.get("draft"):
                what = f"{key}: {hiding_value} may have hidden this page in the old theme, and it is now listed"
                self.leave(page.where(str(key)), what, f"to hold it back, add draft: true to content/{page.path}")
