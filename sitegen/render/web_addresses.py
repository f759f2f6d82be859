"""Plain text as HTML, with its web addresses as links."""

from __future__ import annotations

import re
from collections.abc import Iterator

from markupsafe import Markup, escape

# Brackets count only in pairs, as in Wikipedia's addresses, and a sentence's punctuation is not part of one.
_CHARACTER = r"""[^\s<>"“”„«»`()\[\]{}|\\，。、（）]"""
_ADDRESS = re.compile(
    rf"(?<![\w@/])(?:https?://|www\.)\w(?:{_CHARACTER}|\({_CHARACTER}*\))*(?<![.,;:!?'’*…])", re.IGNORECASE
)


def split_at_addresses(text: str) -> Iterator[tuple[str, str]]:
    """The text in parts, each with the address that it links to, or with an empty one."""
    end = 0
    for match in _ADDRESS.finditer(text):
        yield text[end : match.start()], ""
        yield match[0], f"https://{match[0]}" if match[0].lower().startswith("www.") else match[0]
        end = match.end()
    yield text[end:], ""


def linked(text: str) -> Markup:
    return Markup().join(
        Markup('<a href="{}" rel="nofollow">{}</a>').format(address, part) if address else escape(part)
        for part, address in split_at_addresses(text)
    )
