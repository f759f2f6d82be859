"""Keeps a page to one `<h1>`, which is its title."""

from __future__ import annotations

import re

_HEADING_TAG = re.compile(r"<script\b.*?</script>|<(/?)h([1-5])(?=[\s>])", re.IGNORECASE | re.DOTALL)
_TOP_HEADING = re.compile(r"<h1[\s>]", re.IGNORECASE)


def top_headings(html: str) -> int:
    return len(_TOP_HEADING.findall(html))


def with_headings_lowered(html: str) -> str:
    """From the first `<h1>` on, each heading goes down a level, so that sections keep their subsections."""
    if not (first := _TOP_HEADING.search(html)):
        return html
    lowered = _HEADING_TAG.sub(lambda tag: f"<{tag[1]}h{int(tag[2]) + 1}" if tag[2] else tag[0], html[first.start() :])
    return html[: first.start()] + lowered
