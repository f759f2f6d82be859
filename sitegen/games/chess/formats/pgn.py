"""Parses PGN and looser move text into a tree of written moves. Every character is understood or reported."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from sitegen import limits
from sitegen.games.annotation import NOTE, SIGN_CODES, Annotations, CommentReader, Places, glyph, read_note
from sitegen.games.chess.formats import algebraic, descriptive
from sitegen.games.chess.formats.pgn_tags import BAD_TAG, TAG, TAG_LINE, read_tag
from sitegen.games.chess.rules.position import FEN
from sitegen.games.lines import Brackets, Line, TooLarge, Written
from sitegen.games.record import Glyph, Note
from sitegen.problems import Mistake, Problems, quoted
from sitegen.source import Source

DRAW_OFFER = Glyph(0, "(=)", "sign_draw_offer")
SQUARES = Places("[a-h][1-8]", joiner="", example="[%csl Ge4] or [%cal Rg1f3]")

_COMMENT_END = re.compile(rf"\}}|{TAG_LINE.pattern}", re.MULTILINE)
_DASH = algebraic.DASH
_RESULT = rf"1 ?{_DASH} ?0|0 ?{_DASH} ?1|1:0|0:1|(?:½|1/2|0\.5) ?(?:{_DASH}|:) ?(?:½|1/2|0\.5)|1/2|½|\*"
_TYPED_SIGNS = {
    "+-": 18, "-+": 19, "+/-": 16, "-/+": 17, "+/=": 14, "+=": 14, "=/+": 15, "=+": 15, "+--": 20, "--+": 21,
    "=/∞": 44, "‼": 3, "⁇": 4, "⁉": 5, "⁈": 6, "TN": 146, "Δ": 140,
} | {sign.replace("−", "-"): code for sign, code in SIGN_CODES.items()}  # fmt: skip
_SIGN = "|".join(
    re.escape(sign).replace(r"\-", _DASH) + (r"(?!\S)" if sign.isalpha() else "")
    for sign in sorted(_TYPED_SIGNS, key=len, reverse=True)
)
_DIAGRAM_CODES = (201, 220, 221)


@cache
def _tokens(is_descriptive: bool) -> re.Pattern[str]:
    kinds = {
        "note": NOTE,
        "escape": r"^%.*",
        "space": r"\n|[^\S\n]+|[,\u200b]",
        "fen": rf"(?:FEN:? *)?{FEN}",
        "result": rf"(?:{_RESULT})(?![\w/-])",
        "move": rf"(?:{descriptive.MOVE if is_descriptive else algebraic.MOVE})(?:(?<=[+#])|(?![^\W_]))(?!(?<=--)\+)",
        "number": r"(\d{1,4})(?:(?:[^\S\n]*[.…])+|(?=\s))",
        "dots": r"\.{2,}|…",
        "comment": r"\{",
        "remark": r";.*",
        "diagram": r"\[#\]",
        "tag": TAG,
        "offer": r"\(=\)",
        "open": r"\(",
        "close": r"\)",
        "nag": r"\\?\$\d{1,3}(?!\d)",  # with a backslash when it has been through Markdown
        "sign": _SIGN,
        "resigns": r"(?:(?:White|Black) )?[Rr]esigns\b\.?|Drawn?\b\.?",
        "bad_tag": BAD_TAG,
        "unknown": r"^[A-Za-z_]{2,}: .*|[^\s(){}]+|.",
    }
    return re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in kinds.items()), re.MULTILINE)


class MoveNumber(NamedTuple):
    value: int
    for_black: bool  # written with three dots
    start: int


@dataclass(slots=True)
class MoveText:
    """`text` is empty for a move that could not be read, which has been reported."""

    text: str
    start: int
    number: MoveNumber | None = None


@dataclass(slots=True)
class Score:
    """One game as written."""

    start: int
    line: Line[MoveText] = field(default_factory=Line)
    tags: dict[str, str] = field(default_factory=dict)
    tag_offsets: dict[str, int] = field(default_factory=dict)
    result: str = ""
    result_offset: int = 0
    problems: Problems = field(default_factory=Problems)


def normal_result(text: str) -> str:
    digits = re.sub(r"[^\d½/.]", "", text)
    return {"10": "1-0", "01": "0-1"}.get(digits, "1/2-1/2" if re.search("½|1/2|0.5", digits) else "")


def parse(source: Source, is_descriptive: bool = False, markdown: bool = False) -> list[Score]:
    return _Parser(source, markdown).run(_tokens(is_descriptive))


class _Parser:
    def __init__(self, source: Source, markdown: bool) -> None:
        self._source, self._markdown = source, markdown
        self._scores: list[Score] = []
        self._begin(len(source.text) - len(source.text.lstrip()))

    def _begin(self, offset: int) -> None:
        self._score = Score(offset)
        self._scores.append(self._score)
        self._brackets = Brackets(self._score.line)
        self._comments = CommentReader(self._source, SQUARES, self._markdown, self._score.problems)
        self._number: MoveNumber | None = None
        self._count = 0

    def run(self, tokens: re.Pattern[str]) -> list[Score]:
        # Special spaces become plain ones, at the same offsets.
        text, offset = re.sub("[\xa0\u2002-\u200a\u202f\t]", " ", self._source.text), 0
        while match := tokens.match(text, offset):
            kind, offset = match.lastgroup, match.end()
            if kind == "space":
                continue
            try:
                if kind == "move":
                    self._move(match[0], match.start())
                elif kind == "comment":
                    offset = self._comment(offset)
                else:
                    self._other(kind, match)
            except Mistake as mistake:
                self._score.problems.append(mistake.at(self._source.at(*match.span())).problem)
                self._stop_line(match.start())
                if isinstance(mistake, TooLarge) or len(self._score.problems) >= limits.PROBLEMS_IN_A_GAME:
                    return self._scores
        self._close_variations()
        return self._scores

    def _move(self, text: str, start: int) -> None:
        if self._score.result_offset:
            if not self._number or self._number.value != 1:
                self._score.result_offset = 0
                raise Mistake(f"{text} comes after the result", "move the result to the end of the game")
            number = self._number
            self._begin(number.start)
            self._number = number
        moves = self._brackets.current.moves
        self._count += 1
        if len(moves) >= limits.PLIES_IN_A_LINE or self._count > limits.PLIES_IN_A_GAME:
            sizes = f"{limits.PLIES_IN_A_LINE} plies in a line and {limits.PLIES_IN_A_GAME} with all variations"
            raise TooLarge(f"a game can have at most {sizes}", "split it into several games")
        moves.append(Written(MoveText(text, start, self._number)))
        self._number = None

    def _comment(self, start: int) -> int:
        source, problems = self._source, self._score.problems
        end = _COMMENT_END.search(source.text, start)
        if not end or end[0] != "}":
            problems.error(source.at(start - 1, start), "this comment is never closed", "end it with }")
            self._stop_line(start - 1)
            return end.start() if end else len(source.text)
        if re.search(r"\d\.[^{]{1,200}\{", source.text[start : end.start()]):
            problems.warn(source.at(start - 1, start), "this comment holds moves and another {", "is a } missing?")
        self._comments.read(start, end.start(), self._brackets.current.annotated())
        return end.end()

    def _other(self, kind: str | None, match: re.Match[str]) -> None:
        text, line = match[0], self._brackets.current
        if kind == "number":
            self._number = MoveNumber(int(text.rstrip(" .…")), text.count(".") > 1 or "…" in text, match.start())
        elif kind == "note":
            line.annotated().notes.append(read_note(self._source, *match.span()))
        elif kind == "remark":
            self._comments.read(match.start() + 1, match.end(), line.annotated())
        elif kind in ("diagram", "resigns"):
            self._comments.read(match.start(), match.end(), line.annotated())
        elif kind in ("nag", "sign", "offer"):
            self._sign(line.annotated(), text)
        elif kind == "open":
            self._brackets.open(match.start())
        elif kind == "close":
            self._brackets.close()
        elif kind in ("tag", "fen", "bad_tag"):
            self._tag(kind, text, match.start())
        elif kind == "result" and self._brackets.in_variation:
            line.annotated().notes.append(Note(text))
        elif kind == "result":
            self._score.result, self._score.result_offset = normal_result(text), match.end()
        elif kind == "unknown":
            raise _unreadable(text)

    def _sign(self, annotations: Annotations, text: str) -> None:
        if text == DRAW_OFFER.sign:
            annotations.glyphs.append(DRAW_OFFER)
            return
        code = int(text.lstrip("\\$")) if "$" in text else _TYPED_SIGNS[re.sub(_DASH, "-", text)]
        if code in _DIAGRAM_CODES:
            annotations.commands["diagram"] = ""
        elif code:
            annotations.glyphs.append(glyph(code))

    def _close_variations(self) -> None:
        unclosed = self._brackets.close_all(self._source, self._score.problems)
        if unclosed is not None:
            # Whatever followed the missing bracket was read in the wrong line.
            self._stop_line(unclosed)

    def _stop_line(self, offset: int) -> None:
        self._brackets.current.moves.append(Written(MoveText("", offset)))

    def _tag(self, kind: str | None, text: str, offset: int) -> None:
        if self._score.line.moves or self._score.result_offset or (kind == "fen" and "FEN" in self._score.tags):
            self._close_variations()
            self._begin(offset)
        if kind == "fen":
            name, value = "FEN", re.sub("^FEN:? *", "", text)
        else:
            name, value = read_tag(text, self._source, offset, self._score.problems)
        self._score.tags[name], self._score.tag_offsets[name] = value.strip(), offset


def _unreadable(text: str) -> Mistake:
    hint = "a move looks like Nf3; put words in {braces}, or on a line that starts with >"
    if re.match(r"[A-Za-z_]{2,}:( |$)", text):
        hint = "key: value lines go at the top of the fence"
    elif re.fullmatch(r"\w?x?[a-z]\d+[+#]?", text):
        hint = "files run from a to h, and ranks from 1 to 8"
    elif text == "}":
        hint = "remove it, or start the comment with {"
    return Mistake(f"cannot read {quoted(text)}", hint)
