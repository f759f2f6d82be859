"""A quick way to mistune's tokens for everyday prose: paragraphs, headings and lists, with emphasis and links.

Anything that could be read in another way is left to mistune. A test holds the two to the same tokens.
"""

from __future__ import annotations

import re

import mistune
from mistune.core import BlockState

from sitegen.markdown.fences import Token

_SIGNS = r"\\`*_~\[\]<{&\n"  # each may start some other markup
_SIGN = re.compile(f"[{_SIGNS}]")
_WORDS = rf"[^\W_][^{_SIGNS}]*+"
_MARKUP = re.compile(
    rf"(?<![\w*])(?P<marks>\*\*?|__?)(?P<stressed>{_WORDS})(?<!\s)(?P=marks)(?![\w*])"
    rf"|(?<!!)\[(?P<linked>{_WORDS})\]\((?P<url>[A-Za-z0-9_/:.#?=%+-]+)\)"
    r"|(?<! )\n(?=\S)"
)
_LINE = r"[^\W\d_].*+\n"  # that starts with a letter
# With empty lines before and after. More of a list could follow those, unless they lead to a letter or a heading.
_BLOCK = (
    r"^(?<![^\n]\n)(?:"
    rf"(?P<plain_paragraph>(?:{_LINE})++)"
    r"|(?P<plain_level>#{1,6}) (?P<plain_heading>[^\W_][^#\n]*+)(?<!\s)\n"
    rf"|(?P<plain_items>(?P<plain_bullet>[-*+]) {_LINE}(?:(?P=plain_bullet) {_LINE})*+)(?=\n*+(?:\Z|[^\W\d_]|#))"
    r")(?:(?P<plain_gap>\n++)(?![ \t\v\f])|\Z)"
)
_PLAIN_BLOCK = re.compile(_BLOCK, re.MULTILINE)


def plain_blocks(md: mistune.Markdown) -> None:
    """Outside lists and quotes, which have rules of their own."""
    md.block.register("plain_blocks", _BLOCK, _parse_blocks, before=md.block.rules[0])


def _parse_blocks(_: mistune.BlockParser, first: re.Match[str], state: BlockState) -> int:
    block: re.Match[str] | None = first
    while block:
        state.append_token(_block_token(block))
        if block["plain_gap"] and not block["plain_items"]:
            state.append_token({"type": "blank_line"})
        end = block.end()
        block = _PLAIN_BLOCK.match(state.src, end)
    return end


def _block_token(block: re.Match[str]) -> Token:
    if text := block["plain_paragraph"]:
        return {"type": "paragraph", "text": text}
    if text := block["plain_heading"]:
        level = len(block["plain_level"])
        return {"type": "heading", "text": text, "attrs": {"level": level}, "style": "atx"}
    lines = block["plain_items"].removesuffix("\n").split("\n")
    items = [{"type": "list_item", "children": [{"type": "block_text", "text": f"{line[2:]}\n"}]} for line in lines]
    attrs = {"depth": 0, "ordered": False}
    return {"type": "list", "children": items, "tight": True, "bullet": block["plain_bullet"], "attrs": attrs}


def plain_inline(text: str) -> list[Token] | None:
    """None if the text is not that simple."""
    tokens: list[Token] = []
    done = 0
    while sign := _SIGN.search(text, done):
        if not (markup := _MARKUP.match(text, sign.start())):
            return None
        if markup.start() > done:
            tokens.append({"type": "text", "raw": text[done : markup.start()]})
        tokens.append(_inline_token(markup))
        done = markup.end()
    if done < len(text) or not tokens:
        tokens.append({"type": "text", "raw": text[done:]})
    return tokens


def _inline_token(markup: re.Match[str]) -> Token:
    if markup["url"]:
        children = [{"type": "text", "raw": markup["linked"]}]
        return {"type": "link", "children": children, "attrs": {"url": markup["url"]}}
    if markup["marks"]:
        kind = "strong" if len(markup["marks"]) == 2 else "emphasis"
        return {"type": kind, "children": [{"type": "text", "raw": markup["stressed"]}]}
    return {"type": "softbreak"}
