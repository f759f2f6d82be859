"""Finds a sentence among the moves, so that a forgotten `>` is one error and not one for each word."""

from __future__ import annotations

import re

from sitegen.problems import Mistake

# Every repeated group is bounded, since a pattern keeps each repeat in memory.
_WORD = r"[^\W\d_]++(?:['’-][^\W\d_]+){0,5}+(?![\w/])"
_SMALL_WORD = r"[^\W\d_A-Z]{2,}(?![\w/])"
# It stops at a brace, and at a bracket that may close a variation.
_REST_OF_LINE = r"(?:[^\n(){}]|\([^\n(){}]{0,200}\)){0,2000}+"
_SENTENCE = rf"[\"'“‘„*#/]{{0,3}} ?{_WORD}(?=[^\n{{}}]{{0,80}}?[ \xa0]{_SMALL_WORD}){_REST_OF_LINE}"
_LAST_WORD = rf"{_SMALL_WORD}[.!?]"
_NO_KEY = r"(?!^[A-Za-z_]{2,}:)"  # a misplaced key has a message of its own
_PARAGRAPH = re.compile(rf"{_NO_KEY}{_SENTENCE}(?:\n[ \t;]*(?:{_SENTENCE}|{_LAST_WORD})){{0,30}}+", re.MULTILINE)


def unmarked_note_end(text: str, start: int) -> int | None:
    """Where the words end, if the unreadable token at `start` is the first of several."""
    match = _PARAGRAPH.match(text, start)
    return match.end() if match else None


def unmarked_note() -> Mistake:
    return Mistake(
        "cannot read these words as moves", "a note starts with >, on a line of its own; or put it in {braces}"
    )
