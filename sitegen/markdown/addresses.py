"""Which addresses a page may link to, and the web addresses that stand bare in its text."""

from __future__ import annotations

import re
from itertools import groupby

from mistune.util import escape_url

from sitegen.markdown.entities import escape_bare_ampersands
from sitegen.markdown.fences import Token
from sitegen.problems import Mistake

_RUNS_CODE = re.compile(r"(javascript|vbscript|livescript|data|blob|ms-msdt|search-ms):", re.IGNORECASE)
_PHOTO_DATA = re.compile(r"data:image/(?:gif|png|jpeg|webp|avif);", re.IGNORECASE)
_ON_THIS_COMPUTER = re.compile(r"file:|[a-z]:", re.IGNORECASE)
_BARE = re.compile(r"(?<![\w/@.=-])(?:https?://(?=\w)|www\.(?=[\w-]+\.\w))[^\s<>\"“”«»]+")
_SENTENCE_PUNCTUATION = "?!.,:;*_~'’…"


def check_scheme(address: str, is_picture: bool) -> None:
    """Raises Mistake for an address that could harm a reader, or that only its author can open."""
    if _ON_THIS_COMPUTER.match(address):
        hint = "copy the file into content/, and give its name from this page's folder"
        raise Mistake("this address is on your own computer, where readers cannot follow it", hint)
    # A browser runs no script in a picture.
    is_picture_data = _PHOTO_DATA.match(address) or (is_picture and address.startswith("data:image/"))
    if (scheme := _RUNS_CODE.match(address)) and not is_picture_data:
        raise Mistake(f"a {scheme[0]} address could run a program, and is left out", "link to a page or a file")


def encoded_address(written: str) -> str:
    return escape_url(escape_bare_ampersands(written))


def may_have_bare_links(markdown: str) -> bool:
    """A quick test, which passes over the addresses of ordinary links."""
    if "/" in markdown and markdown.count("://") > markdown.count("](http"):
        return True
    return "www." in markdown and markdown.count("www.") > markdown.count("://www.")


def with_bare_links(tokens: list[Token]) -> list[Token]:
    """Makes links of `https://…` and `www.…`. As a rule of the parser, this would stop it at every h and w."""
    result: list[Token] = []
    in_html_link = False
    for is_text, group in groupby(tokens, lambda token: token["type"] == "text"):
        run = list(group)
        if is_text and not in_html_link and _BARE.search(text := "".join(token["raw"] for token in run)):
            result += _split_at_addresses(text)
            continue
        for token in run:
            if token["type"] == "inline_html" and (tag := re.match(r"(?i)<(/?)a[\s>]", token["raw"])):
                in_html_link = not tag[1]
            elif "children" in token and token["type"] not in ("link", "image") and not in_html_link:
                token["children"] = with_bare_links(token["children"])
        result += run
    return result


def _split_at_addresses(text: str) -> list[Token]:
    tokens: list[Token] = []
    done = 0
    for match in _BARE.finditer(text):
        written = _without_punctuation(match[0])
        address = encoded_address(f"http://{written}" if written.startswith("www.") else written)
        tokens.append({"type": "text", "raw": text[done : match.start()]})
        tokens.append({"type": "link", "children": [{"type": "text", "raw": written}], "attrs": {"url": address}})
        done = match.start() + len(written)
    return [*tokens, {"type": "text", "raw": text[done:]}]


def _without_punctuation(written: str) -> str:
    """A closing bracket belongs to the address only if the address opened it."""
    unopened = {")": written.count(")") - written.count("("), "]": written.count("]") - written.count("[")}
    end = len(written)
    while True:
        last = written[end - 1]
        if last == ";" and (entity := re.search(r"&#?\w+;$", written[max(end - 34, 0) : end])):
            end -= len(entity[0])
        elif unopened.get(last, 0) > 0:
            unopened[last] -= 1
            end -= 1
        elif last in _SENTENCE_PUNCTUATION:
            end -= 1
        else:
            return written[:end]
