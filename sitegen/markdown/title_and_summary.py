"""A page's opening heading and its summary as plain text, from mistune's tokens.

Every build reads these from every page, so only the top of a page is parsed, and no game is replayed.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, MutableMapping
from functools import cache, lru_cache
from typing import Any, NamedTuple

import mistune
from mistune.core import BlockState, InlineState

from sitegen.blocks.prose import REFERENCE, shield_hits
from sitegen.markdown.entities import decode_entities
from sitegen.markdown.fences import Token, may_have_fences
from sitegen.markdown.move_paragraphs import with_move_paragraphs
from sitegen.markdown.parser import new_parser

_TITLE_LENGTH = 300
_SUMMARY_LENGTH = 220
_TOP = 4_000  # how far into a page a summary is looked for

_MORE = re.compile(r"<!--\s*more\s*-->")
_MAY_BE_TITLE = re.compile(r"\A *#(?!#)|\n *=")
_BEFORE_MARKUP = re.compile(r"[^*_`~<{\[\\&]*")
_BLOCK_NAME = re.compile(r"^[\w-]+: ")  # in {move}`opera: 16. Qb8+`


class Title(NamedTuple):
    text: str
    end: int  # the offset at which its heading ends
    underlined: bool  # with ===, and not after a #


def opening_title(page: str) -> Title | None:
    """The top-level heading that the page starts with, if it does."""
    start = page.rfind("\n", 0, len(page) - len(page.lstrip())) + 1
    lines = page[start : start + _TOP].split("\n", 2)[:2]
    top = "\n".join(lines)
    if len(lines[0]) > len("# ") + _TITLE_LENGTH or not _MAY_BE_TITLE.search(top):
        return None
    blocks = _parse_blocks(top).tokens
    if not blocks or blocks[0]["type"] != "heading" or blocks[0]["attrs"]["level"] != 1:
        return None
    heading = blocks[0]
    underlined = heading["style"] == "setext"
    written = top if underlined else lines[0]
    text = _as_text(_parse_inline(heading["text"], page))
    return Title(text, start + len(written), underlined) if text else None


def summary(page: str) -> str:
    """The paragraphs before `<!-- more -->`, or else the start of the first paragraph."""
    top = page[:_TOP]
    if _MORE.search(top) and (lead := _before_more(top, page)) is not None:
        return lead
    # An empty line ends a paragraph, and most pages have had one by the first that lies a summary's length in.
    # One that starts with a game may not have, and would be parsed twice.
    gap = top.find("\n\n", _SUMMARY_LENGTH)
    if gap > 0 and not may_have_fences(top[:gap]) and (text := _first_paragraph(top[:gap], page)):
        return _shortened(text)
    return _shortened(_first_paragraph(top, page))


def _before_more(top: str, page: str) -> str | None:
    """None if the marker is only quoted, in code."""
    lead: list[Token] = []
    for block in _parse_blocks(top).tokens:
        if _is_more(block):
            return _as_text(lead)
        for token in _parse_inline(_paragraph(block), page):
            if _is_more(token):
                return _as_text(lead)
            lead.append(token)
        lead.append({"type": "softbreak"})
    return None


def _is_more(token: Token) -> bool:
    """Whether it is the marker or holds it."""
    if token["type"] in ("block_html", "inline_html"):
        return bool(_MORE.search(token["raw"]))
    if "text" in token and token["type"] != "paragraph":
        return bool(_MORE.search(token["text"]))
    return any(map(_is_more, token.get("children", [])))


def _first_paragraph(top: str, page: str) -> str:
    """At least as much of it as a summary shows. One with no words, such as a photo, does not count."""
    for block in _parse_blocks(top).tokens:
        paragraph = _paragraph(block)
        if paragraph and (text := _as_text(_parse_inline(_enough_of(paragraph), page))):
            return text
    return ""


def _paragraph(block: Token) -> str:
    """The Markdown of a block of running text. Empty for any other."""
    return str(block["text"]) if block["type"] == "paragraph" else ""


def _enough_of(paragraph: str) -> str:
    """Markup is slow to parse, so what starts past the end of a summary is left out."""
    plain = _BEFORE_MARKUP.match(paragraph)
    assert plain
    # One character to spare, for the ! of a picture.
    if len(" ".join(plain[0].split())) > _SUMMARY_LENGTH + 1:
        return plain[0]
    return paragraph


def _shortened(text: str) -> str:
    if len(text) <= _SUMMARY_LENGTH:
        return text
    return text[:_SUMMARY_LENGTH].rsplit(" ", 1)[0].rstrip(",;:") + "…"


def _as_text(tokens: list[Token]) -> str:
    return " ".join("".join(_pieces(tokens)).split())


def _pieces(tokens: list[Token]) -> Iterator[str]:
    """What a reader sees of inline tokens, less pictures, footnote marks and HTML tags."""
    for token in tokens:
        kind = token["type"]
        if kind == "text":
            yield decode_entities(token["raw"])
        elif kind in ("codespan", "reference"):
            yield token["raw"]
        elif kind in ("softbreak", "linebreak") or (kind == "inline_html" and token["raw"].lower().startswith("<br")):
            yield " "
        elif kind != "image":
            yield from _pieces(token.get("children", []))


def _parse_blocks(text: str) -> BlockState:
    state = BlockState()
    state.process(text + "\n")
    _parser().block.parse(state)
    state.tokens = with_move_paragraphs(state.tokens)
    return state


def _parse_inline(text: str, page: str) -> list[Token]:
    """`page` has the definitions of the links and footnotes in `text`, as a rule at its foot."""
    definitions = _definitions(page) if "[" in text and "]:" in page else {}
    return _parser().inline(shield_hits(text.strip()), definitions)


@lru_cache(maxsize=1)
def _definitions(page: str) -> MutableMapping[str, Any]:
    lines = [line.lstrip(" \t>")[:_TOP] for line in page.split("\n") if "]:" in line]
    return _parse_blocks("\n\n".join(line for line in lines if line.startswith("["))).env


def _parse_reference(_: mistune.InlineParser, match: re.Match[str], state: InlineState) -> int:
    state.append_token({"type": "reference", "raw": _BLOCK_NAME.sub("", match["sg_text"])})
    return match.end()


@cache
def _parser() -> mistune.Markdown:
    parser = new_parser()
    parser.inline.register("reference", REFERENCE, _parse_reference, before="codespan", start_chars="{")
    return parser
