"""Character references such as `&frac12;`.

`html.unescape` and mistune also read the start of a longer word, which turns `&section=2` into `§ion=2`.
"""

from __future__ import annotations

import html
import re
from html.entities import html5

from sitegen.source import tidy

_AMPERSAND = re.compile(r"&(#[0-9]{1,7};|#[xX][0-9a-fA-F]{1,6};|[A-Za-z][A-Za-z0-9]{1,31};)?")


def decode_entities(text: str) -> str:
    return _AMPERSAND.sub(_character, text) if "&" in text else text


def escape_bare_ampersands(text: str) -> str:
    """Makes text safe for a reader of entities that is less strict than ours."""
    return _AMPERSAND.sub(lambda match: match[0] if _is_entity(match) else f"&amp;{match[0][1:]}", text)


def _is_entity(match: re.Match[str]) -> bool:
    return bool(match[1]) and (match[1].startswith("#") or match[1] in html5)


def _character(match: re.Match[str]) -> str:
    # A number can name a control character, which no page or feed may hold.
    return tidy(html.unescape(match[0])) if _is_entity(match) else match[0]
