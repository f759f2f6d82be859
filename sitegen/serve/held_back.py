"""What the preview tells an author who opens a draft or a future post."""

from __future__ import annotations

import re
from html import escape

from sitegen.content.pages import Page

_NOTE = (
    '<p id="sitegen-held-back" role="status" style="margin:0;padding:1em 1.2em;max-width:none;background:#ffe9a8;'
    'color:#241a18;font:16px/1.5 sans-serif;overflow-wrap:anywhere"><strong>%s %s.</strong>'
    ' To see it, start the preview with <span style="white-space:nowrap">sitegen serve --drafts</span></p>'
)


def with_held_back_note(html: bytes, page: Page) -> bytes:
    reason = "is a draft" if page.draft else f"is held back until {page.date:%Y-%m-%d %H:%M}"
    body = re.search(rb"<body[^>]*>", html)
    top = body.end() if body else len(html)
    return html[:top] + (_NOTE % (escape(page.where.file), reason)).encode() + html[top:]
