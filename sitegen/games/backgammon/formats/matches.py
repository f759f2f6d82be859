"""Cuts a file in which several matches were joined, without reading their games."""

from __future__ import annotations

import re

from sitegen.games.backgammon.formats.gnubg_text_layout import is_gnubg_text, match_starts
from sitegen.games.backgammon.formats.mat import is_match_text
from sitegen.games.backgammon.formats.sgf import is_sgf
from sitegen.source import Source

_LENGTH = re.compile(r"\d{1,3}[ -]point match", re.IGNORECASE)
_GAME = re.compile(r"Game\s+(\d{1,5})", re.IGNORECASE)
_TAG = re.compile(r';\s*\[[^"\]]{1,40}["“”]')
_SGF_TOKEN = re.compile(r"\[(?:\\.|[^\]\\])*+\]?|[()]", re.DOTALL)
_FIRST_SGF_GAME = "[game:0]"


def split_matches(source: Source) -> list[Source]:
    if is_sgf(source.text):
        starts = _sgf_starts(source.text)
    elif is_gnubg_text(source.text):
        starts = match_starts(source.text)
    elif is_match_text(source.text.replace("\xa0", " ")):
        starts = _match_text_starts(source)
    else:
        starts = [0]
    if len(starts) == 1:
        return [source]
    return [source.part(start, end) for start, end in zip(starts, [*starts[1:], len(source.text)], strict=True)]


def _match_text_starts(source: Source) -> list[int]:
    """A match starts where a length is followed by another Game 1, or at the tags above that length."""
    starts, has_game, has_length = [0], False, False
    head: int | None = None
    for offset, line in source.lines():
        text = line.replace("\xa0", " ").strip()
        is_length = bool(_LENGTH.fullmatch(text))
        if is_length or _TAG.match(text):
            head = offset if head is None else head
            has_length |= is_length
        elif text and not text.startswith(";"):
            if game := _GAME.fullmatch(text):
                if has_game and has_length and head is not None and int(game[1]) == 1:
                    starts.append(head)
                has_game = True
            head, has_length = None, False
    return starts


def _sgf_starts(text: str) -> list[int]:
    """Each game is a tree of its own, which says where in its match it stands."""
    if text.count(_FIRST_SGF_GAME) < 2:
        return [0]
    starts, trees, depth = [0], list[int](), 0
    for token in _SGF_TOKEN.finditer(text):
        if token[0] == "(":
            if not depth:
                trees.append(token.start())
            depth += 1
        elif token[0] == ")":
            depth = max(depth - 1, 0)
        elif token[0] == _FIRST_SGF_GAME and len(trees) > 1 and trees[-1] != starts[-1]:
            starts.append(trees[-1])
    return starts
