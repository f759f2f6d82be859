"""mistune, set up to read Markdown as GitHub does. A page and its title and summary are read alike."""

from __future__ import annotations

import re
from collections.abc import MutableMapping
from typing import Any

import mistune
from mistune.core import BlockState, InlineState
from mistune.helpers import parse_link, parse_link_href, unescape_char
from mistune.plugins.formatting import strikethrough
from mistune.util import unikey

from sitegen.markdown.addresses import encoded_address, may_have_bare_links, with_bare_links
from sitegen.markdown.entities import escape_bare_ampersands
from sitegen.markdown.fences import Token
from sitegen.markdown.footnotes import footnotes
from sitegen.markdown.move_paragraphs import move_paragraphs
from sitegen.markdown.pictures import WIDTH
from sitegen.markdown.plain_prose import plain_blocks, plain_inline
from sitegen.markdown.surprises import report_containers, report_spoilt_link, report_unread_markup
from sitegen.markdown.tables import tables
from sitegen.markdown.unread_fences import may_have_false_openings, report_false_openings


def new_parser(renderer: mistune.BaseRenderer | None = None) -> mistune.Markdown:
    plugins = [tables, footnotes, strikethrough, move_paragraphs, plain_blocks]
    return mistune.Markdown(renderer, block=_BlockParser(), inline=_InlineParser(), plugins=plugins)


def _may_be_misread(address: str) -> bool:
    """mistune finds an entity in `&section=2;id=3`, so such an address is read again."""
    return "&" in address and ";" in address


class _BlockParser(mistune.BlockParser):
    def parse_ref_link(self, m: re.Match[str], state: BlockState) -> int | None:
        links, key = state.env["ref_links"], unikey(m["reflink_1"])
        is_new = key not in links
        end = super().parse_ref_link(m, state)
        if is_new and key in links and _may_be_misread(state.src[m.end() : end]):
            written, _ = parse_link_href(state.src, m.end(), block=True)
            links[key]["url"] = encoded_address(unescape_char(written or ""))
        return end


class _InlineParser(mistune.InlineParser):
    def __call__(self, s: str, env: MutableMapping[str, Any]) -> list[Token]:
        plain = plain_inline(s)  # which leaves no stars unread
        tokens = plain or super().__call__(s, env)
        if (not plain and "**" in s) or ("#" in s and "##" in s):  # one character is found faster
            report_unread_markup(env, s, tokens)
        if may_have_false_openings(s):
            report_false_openings(env, s)
        if ":" in s and "::" in s:
            report_containers(env, s)
        return with_bare_links(tokens) if may_have_bare_links(s) else tokens

    def process_text(self, text: str, state: InlineState, parse_emphasis: bool = True) -> None:
        """Spares mistune a search for emphasis, which it makes one character at a time."""
        super().process_text(text, state, parse_emphasis and (len(text) < 40 or "*" in text or "_" in text))

    def parse_link_close(self, m: re.Match[str], state: InlineState) -> int:
        opening = state.brackets[-1].start - 1 if state.brackets else None
        end = super().parse_link_close(m, state)
        last, destination = state.tokens[-1], state.src[m.end() : end]
        if last["type"] == "text":
            if opening is not None:
                report_spoilt_link(state, opening, end)
        elif destination.startswith("(") and _may_be_misread(destination):
            last["attrs"] = parse_link(escape_bare_ampersands(destination), 1)[0] or last["attrs"]
        if last["type"] == "image" and (width := WIDTH.match(state.src, end)):
            last["attrs"] = last["attrs"] | {"width": width[1]}
            return width.end()
        return end

    def parse_auto_link(self, m: re.Match[str], state: InlineState) -> int:
        end = super().parse_auto_link(m, state)
        if state.tokens[-1]["type"] == "link" and _may_be_misread(m[0]):
            state.tokens[-1]["attrs"]["url"] = encoded_address(m[0][1:-1])
        return end
