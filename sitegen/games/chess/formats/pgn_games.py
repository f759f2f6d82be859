"""Cuts PGN into its games, in one pass and without reading their moves. Nothing else decides where a game starts."""

from __future__ import annotations

import re
from dataclasses import replace

from sitegen.games.chess.formats.epd import EPD
from sitegen.games.chess.formats.pgn_tags import BAD_TAG, TAG, TAG_LINE
from sitegen.games.chess.formats.results import RESULT
from sitegen.games.chess.rules.position import FEN
from sitegen.source import Source

# What lies between two of these is move text. The lookahead lets the search pass over it quickly.
_LANDMARK = re.compile(
    rf"(?=[\[{{;>%()])(?:(?P<tag>{TAG})|(?P<bad_tag>(?=\[){BAD_TAG})|(?P<comment>\{{)|(?P<line>[;>%])|(?P<bracket>[()]))",
    re.MULTILINE,
)
_COMMENT_END = re.compile(rf"\}}|{TAG_LINE.pattern}", re.MULTILINE)
_TAG_NAME = re.compile(r"""\[+\s*(\w+)\s*["“”„]""")
_RESULT = re.compile(rf"(?=[01½*+\-])(?<![\w/$-])(?:{RESULT})(?![\w/-])")
_FIRST_MOVE = re.compile(r"(?<![\w/.:$-])1(?:\s*[.…]|\s+(?=[^\W\d]))")
_POSITION = re.compile(rf"(?<![\w/])(?:FEN:? *)?(?P<fen>{FEN})")
_EPD = re.compile(EPD)
_LIKE_A_MOVE = re.compile(r"\d\.|[a-hKQRBN][1-8]")
_QUOTED = re.compile(r'".*"')
_LONGEST_MARGIN = " " * 2_000


def split_games(source: Source) -> list[Source]:
    """A game starts at a tag or a FEN that follows moves, at move 1 after a result, or at a repeated tag."""
    starts = _Cutter(source.text).starts()
    return [_part(source, start, end) for start, end in zip(starts, [*starts[1:], len(source.text)], strict=True)]


def _part(source: Source, start: int, end: int) -> Source:
    where = source.at(start)
    if where.column <= len(_LONGEST_MARGIN):
        return source.part(start, end)
    # In a file of one long line, each game would otherwise carry a copy of all those before it.
    return replace(source, text=source.text[start:end], line=where.line, margins=(_LONGEST_MARGIN,))


class _Cutter:
    def __init__(self, text: str) -> None:
        self._text = text
        self._starts: list[int] = []
        self._begin(0)

    def _begin(self, offset: int) -> None:
        self._starts.append(offset)
        self._tag_names: set[str] = set()
        self._tags_end: int | None = None
        self._has_body = False  # so that a tag belongs to the next game
        self._has_moves = False
        self._has_position = False
        self._has_result = False
        self._depth = 0

    def starts(self) -> list[int]:
        text, offset = self._text, 0
        while found := _LANDMARK.search(text, offset):
            if text[offset : found.start()].strip():
                offset = self._move_text(offset, found.start())
            if offset <= found.start():
                offset = self._pass(found)
        self._move_text(offset, len(text))
        return self._starts

    def _pass(self, found: re.Match[str]) -> int:
        """Takes note of a landmark, and returns its end."""
        kind = found.lastgroup
        if kind == "comment":
            return self._pass_comment(found.start())
        if kind == "line":
            if found[0] == ";" or self._opens_line(found.start()):
                end = self._text.find("\n", found.end())
                return end if end >= 0 else len(self._text)
        elif kind == "bracket":
            self._depth = self._depth + 1 if found[0] == "(" else max(self._depth - 1, 0)
        elif kind == "tag" or '"' in found[0] or not self._has_moves or self._has_result:
            self._tag(found)
        return found.end()

    def _opens_line(self, offset: int) -> bool:
        before = self._text[max(offset - 200, 0) : offset]
        return not before.rpartition("\n")[2].strip()

    def _pass_comment(self, start: int) -> int:
        if self._tags_end is not None and self._opens_line(start):
            self._has_body = True
        end = _COMMENT_END.search(self._text, start)
        if not end:
            return len(self._text)
        # A comment that was never closed must not swallow the next game.
        return end.end() if end[0] == "}" else end.start()

    def _tag(self, tag: re.Match[str]) -> None:
        named = _TAG_NAME.match(tag[0])
        name = named[1].lower() if named else ""
        if self._has_body or (name in self._tag_names and self._repeat_opens_a_game(name, tag.start())):
            self._begin(tag.start())
        if name:
            self._tag_names.add(name)
        self._has_position |= name == "fen"
        self._tags_end = tag.end()

    def _repeat_opens_a_game(self, name: str, offset: int) -> bool:
        """Games may have tags alone, but some programs write a tag twice."""
        return name in ("event", "white") or self._text.count("\n", self._tags_end, offset) > 1

    def _move_text(self, start: int, end: int) -> int:
        """Returns where it stopped: past `end` if that is among EPD operations, which may hold any sign."""
        if self._text.count("/", start, end) >= 7:
            while position := _POSITION.search(self._text, start, end):
                self._moves(start, position.start())
                if self._has_moves or self._has_position:
                    self._begin(position.start())
                self._has_position = self._has_body = True
                start = (_EPD.match(self._text, position.start("fen")) or position).end()
        self._moves(start, end)
        return max(start, end)

    def _moves(self, start: int, end: int) -> None:
        text = self._text
        if not self._has_moves:
            written = _QUOTED.sub("", text[start:end])
            self._has_moves = bool(_LIKE_A_MOVE.search(written) or _RESULT.search(written))
            # Other text among the tags is a slip in them, which must not cut the game in two.
            self._has_body |= self._has_moves or (self._tags_end is None and bool(written.strip()))
        while not self._depth:
            if not self._has_result:
                if not (result := _RESULT.search(text, start, end)):
                    return
                self._has_result, start = True, result.end()
            if not (first_move := _FIRST_MOVE.search(text, start, end)):
                return
            self._begin(first_move.start())
            self._has_moves = self._has_body = True
            start = first_move.end()
