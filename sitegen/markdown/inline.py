"""mistune's inline parser, made quicker on ordinary prose."""

from __future__ import annotations

import mistune
from mistune.core import InlineState


class QuickInlineParser(mistune.InlineParser):
    def process_text(self, text: str, state: InlineState, parse_emphasis: bool = True) -> None:
        """Spares mistune a search for emphasis, which it makes one character at a time."""
        super().process_text(text, state, parse_emphasis and (len(text) < 40 or "*" in text or "_" in text))
