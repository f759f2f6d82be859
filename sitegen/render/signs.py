"""Draws annotation signs for readers who have no symbol font.

The signs stay text. Each is put in a span, and a page that has any carries a small font for them, so that this works
in any theme or host and costs other pages nothing.
"""

from __future__ import annotations

import base64
import re
from functools import cache
from pathlib import Path

FONT_FOLDER = Path(__file__).with_name("sign_fonts")
# The signs in each font: all that we print, and those that annotators type. Run tools/extract_signs.py after a change.
FONTS = {
    "annotation": "□∞⩲⩱±∓⨀⊙○◯⟳↻↑→⇆⇄⊕⨁∆△∇▽⌓≤≥⇔⇗⊞⊥⟪⟫≪≫",
    "verdicts": "✓✗",
    "pieces": "♔♕♖♗♘♙♚♛♜♝♞♟",
}

_SIGNS = "".join(FONTS.values())
# HTML up to the next signs that may be put in a span, and those signs.
_UP_TO_SIGNS = re.compile(
    "(?P<before>(?:"
    + "".join(rf"<{tag}[\s>].*?(?:</{tag}>|\Z)|" for tag in ("script", "style", "title", "textarea", "select", "svg"))
    + r"""<!--.*?(?:-->|\Z)|<[a-z/](?:[^>"']++|"[^"]*+"|'[^']*+'|["'])*+>?|<"""
    + rf"|[^<{_SIGNS}]++|[{_SIGNS}]\ufe0f"  # the last is an emoji
    + rf")*+)(?P<signs>[{_SIGNS}]*)",
    re.DOTALL | re.IGNORECASE,
)


def with_signs_drawn(html: str) -> str:
    """A whole page, or all the content of one, with what its signs need."""
    needed = [name for name, signs in FONTS.items() if any(sign in html for sign in signs)]
    if not needed:
        return html
    html = _UP_TO_SIGNS.sub(_in_span, html)
    css = "".join(map(_font_face, needed)) + ".sg-sign{font-family:sg-signs;font-style:normal}"
    # Within an svg, a style element may stand in the body, which is all that a host lets us write.
    style = f'<svg width="0" height="0" aria-hidden="true" style="position:absolute"><style>{css}</style></svg>'
    body, closing, rest = html.rpartition("</body>")
    if not closing:
        return html + style
    return body + style + closing + rest


def _in_span(match: re.Match[str]) -> str:
    if not match["signs"]:
        return match[0]
    return f'{match["before"]}<span class="sg-sign">{match["signs"]}</span>'


@cache
def _font_face(name: str) -> str:
    font = base64.b64encode((FONT_FOLDER / f"{name}.woff2").read_bytes()).decode()
    codes = ",".join(f"U+{ord(sign):X}" for sign in FONTS[name])
    source = f"url(data:font/woff2;base64,{font})"
    # It claims to be bold too, since a browser's imitation of bold blurs ⩲ into ±.
    return f"@font-face{{font-family:sg-signs;font-weight:400 700;src:{source};unicode-range:{codes}}}"
