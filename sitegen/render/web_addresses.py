"""Plain text as HTML, with its web addresses as links."""

from __future__ import annotations

import re

from markupsafe import Markup, escape

# Brackets count only in pairs, as in Wikipedia's addresses, and a sentence's punctuation is not part of one.
_CHARACTER = r"""[^\s<>"“”„«»`()\[\]{}|\\，。、（）]"""
_ADDRESS = re.compile(
    rf"(?<![\w@/])(?:https?://|www\.)\w(?:{_CHARACTER}|\({_CHARACTER}*\))*(?<![.,;:!?'’*…])", re.IGNORECASE
)


def linked(text: str) -> Markup:
    html, end = [], 0
    for match in _ADDRESS.finditer(text):
        address = f"https://{match[0]}" if match[0].lower().startswith("www.") else match[0]
        link = Markup('<a href="{}" rel="nofollow">{}</a>').format(address, match[0])
        html += [escape(text[end : match.start()]), link]
        end = match.end()
    return Markup().join([*html, text[end:]])
