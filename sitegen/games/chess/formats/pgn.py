"""Parses PGN and looser move text into a tree of written moves. Every character is understood or reported."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from sitegen import limits
from sitegen.games.annotation import NOTE, SIGN_CODES, Annotations, CommentReader, Places, glyph, read_note
from sitegen.games.chess.formats import algebraic, descriptive
from sitegen.games.chess.formats.epd import EPD, parse_epd
from sitegen.games.chess.formats.evaluations import Evaluations, parse_profile
from sitegen.games.chess.formats.pgn_tags import BAD_TAG, TAG, TAG_LINE, read_tag
from sitegen.games.chess.formats.results import RESULT, announced_ending, normal_result
from sitegen.games.chess.formats.semicolons import Semicolon, before_moves
from sitegen.games.chess.rules.position import FEN
from sitegen.games.lines import Brackets, Line, TooLarge, Written
from sitegen.games.record import Glyph, Note
from sitegen.games.unmarked_notes import unmarked_note, unmarked_note_end
from sitegen.problems import Mistake, Problems, quoted
from sitegen.source import Source

DRAW_OFFER = Glyph(0, "(=)", "sign_draw_offer")
SQUARES = Places("[a-h][1-8]", joiner="", example="[%csl Ge4] or [%cal Rg1f3]")

_COMMENT_END = re.compile(rf"\}}|{TAG_LINE.pattern}", re.MULTILINE)
_NO_MOVE_FOLLOWS = re.compile(r"\s*+(?:\Z|[1-9)*½]|0-1)")
_BEFORE_TAGS = re.compile(r"\s*+(?:%|\[\w)")
_HTML_TAG = re.compile(r"</?[a-z]+\b")
_DASH = algebraic.DASH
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
        "space": r"\n|[^\S\n]+|[,\u200b]|(?<=[^\s.])\.(?!\S)",  # books end a run of moves with a full stop
        "fen": rf"(?:FEN:? *)?(?={FEN})(?:{EPD}|{FEN})",
        "result": rf"(?:{RESULT})(?![\w/-])",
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

    @property
    def starts_a_game(self) -> bool:
        """It is numbered as White's first move."""
        return self.number is not None and self.number.value == 1 and not self.number.for_black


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
    semicolons: list[Semicolon] = field(default_factory=list)  # those that made comments of moves
    ends_at_semicolon: bool = False  # no move follows the last of them


def parse(source: Source, is_descriptive: bool = False, markdown: bool = False, as_book: bool = False) -> list[Score]:
    """`source` is one game from `split_games`. With `as_book`, a `;` that has moves after it is punctuation."""
    return _Parser(source, markdown, as_book).run(_tokens(is_descriptive))


class _Parser:
    def __init__(self, source: Source, markdown: bool, as_book: bool) -> None:
        self._source, self._markdown, self._as_book = source, markdown, as_book
        self._evaluations = Evaluations(source.text)
        self._scores: list[Score] = []
        self._begin(len(source.text) - len(source.text.lstrip()))

    def _begin(self, offset: int) -> None:
        self._score = Score(offset)
        self._scores.append(self._score)
        self._brackets = Brackets(self._score.line)
        self._comments = CommentReader(
            self._source, SQUARES, self._markdown, self._score.problems, self._evaluations.parse, ("evp",)
        )
        self._announced: re.Pattern[str] | None = None
        self._number: MoveNumber | None = None
        self._count = 0
        self._is_web_page = False

    def run(self, tokens: re.Pattern[str]) -> list[Score]:
        # Special spaces become plain ones, at the same offsets.
        text, offset = re.sub("[\xa0\u2002-\u200a\u202f\t]", " ", self._source.text), 0
        while match := tokens.match(text, offset):
            kind, offset = match.lastgroup, match.end()
            if kind == "space":
                continue
            try:
                if self._announced and (ending := self._announced.match(text, match.start())):
                    self._result(ending)
                    offset = ending.end()
                elif kind == "move":
                    self._move(match[0], match.start())
                elif kind == "comment":
                    offset = self._comment(offset)
                elif kind == "remark":
                    offset = self._remark(match)
                elif kind == "unknown" and self._is_web_page:  # one cause, which has been reported
                    self._stop_line(match.start())
                elif kind == "unknown" and (end := unmarked_note_end(text, match.start())):
                    offset = end
                    raise unmarked_note()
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
            self._score.result_offset = 0
            raise Mistake(f"{text} comes after the result", "move the result to the end of the game")
        moves = self._brackets.current.moves
        self._count += 1
        if len(moves) >= limits.PLIES_IN_A_LINE or self._count > limits.PLIES_IN_A_GAME:
            sizes = f"{limits.PLIES_IN_A_LINE} plies in a line and {limits.PLIES_IN_A_GAME} with all variations"
            raise TooLarge(f"a game can have at most {sizes}", "split it into several games")
        moves.append(Written(MoveText(text, start, self._number)))
        self._score.ends_at_semicolon = False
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
        self._annotate(start, end.start())
        return end.end()

    def _remark(self, match: re.Match[str]) -> int:
        """Reads what a `;` starts, and returns where that ends."""
        if semicolon := before_moves(match):
            if self._as_book:
                return match.start() + 1
            self._score.semicolons.append(semicolon)
            self._score.ends_at_semicolon = True
        elif self._as_book and re.fullmatch(rf"; *(?:\d+[ .…]*)?(?:{algebraic.MOVE}|{RESULT})[.;]? *", match[0]):
            return match.start() + 1
        self._annotate(match.start() + 1, match.end())
        return match.end()

    def _annotate(self, start: int, end: int) -> None:
        line = self._brackets.current
        annotations = line.annotated()
        self._comments.read(start, end, annotations)
        commands = annotations.commands
        if not line.moves:
            for name, meaning in (("eval", "an evaluation"), ("clk", "a clock time")):
                if commands.pop(name, ""):
                    message = f"{meaning} before the first move is not shown"
                    self._notice(start, end, message, "put it after the move that it belongs to")
        if "evp" in commands and (annotations is not self._score.line.intro or parse_profile(commands["evp"]) is None):
            del commands["evp"]
            hint = "it is a list of whole numbers, and stands before the game's first move"
            self._notice(start, end, "cannot use this %evp, and its evaluations are left out", hint)

    def _notice(self, start: int, end: int, message: str, hint: str) -> None:
        if len(self._score.problems) < limits.PROBLEMS_IN_A_GAME // 2:  # advice must leave room for the errors
            self._score.problems.notice(self._source.at(start, end), message, hint)

    def _result(self, match: re.Match[str]) -> None:
        score, result = self._score, normal_result(match[0])
        if result and score.result not in ("", result):
            message = f"the moves end in both {score.result} and {result}"
            score.problems.warn(self._source.at(*match.span()), message, "remove the one that is wrong")
        score.result, score.result_offset = result or score.result, match.end()

    def _move_number(self, match: re.Match[str]) -> None:
        text = match[0]
        if text.isdecimal() and _NO_MOVE_FOLLOWS.match(match.string, match.end()):
            message = f"the number {text} belongs to no move, and is left out"
            self._notice(*match.span(), message, "to show it, put it in {braces}")
        else:
            self._number = MoveNumber(int(text.rstrip(" .…")), text.count(".") > 1 or "…" in text, match.start())

    def _other(self, kind: str | None, match: re.Match[str]) -> None:
        text, line = match[0], self._brackets.current
        if kind == "number":
            self._move_number(match)
        elif kind == "escape" and not _BEFORE_TAGS.match(match.string, match.end()):
            self._notice(*match.span(), "a line that starts with % is left out", "to show it, put it in {braces}")
        elif kind == "note":
            line.annotated().notes.append(read_note(self._source, *match.span()))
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
            self._result(match)
        elif kind == "unknown":
            self._is_web_page = bool(_HTML_TAG.match(text))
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
        if self._count:
            raise _unreadable(text)
        if kind == "fen":
            name, value = "FEN", re.sub("^FEN:? *", "", text)
        else:
            name, value = read_tag(text, self._source, offset, self._score.problems)
        value = value.strip()
        if name == "FEN":
            value = self._position(value, offset)
        elif name == "Result":
            self._announced = announced_ending(value)
        self._score.tags[name], self._score.tag_offsets[name] = value, offset

    def _position(self, text: str, offset: int) -> str:
        """Takes in any EPD operations, and returns the FEN."""
        epd = parse_epd(text)
        self._score.tags = epd.tags | self._score.tags
        self._score.line.intro.notes += map(Note, epd.comments)
        epd.report_unshown(self._source.at(offset, offset + len(text)), self._score.problems)
        return epd.fen


def _unreadable(text: str) -> Mistake:
    hint = "a move looks like Nf3; put words in {braces}, or on a line that starts with >"
    if re.match(r"[A-Za-z_]{2,}:( |$)", text):
        hint = "key: value lines go at the top of the fence"
    elif re.fullmatch(r"\w?x?[a-z]\d+[+#]?", text):
        hint = "files run from a to h, and ranks from 1 to 8"
    elif text == "}":
        hint = "remove it, or start the comment with {. One comment cannot stand inside another"
    elif _HTML_TAG.match(text):
        hint = "this looks like part of a web page; download the game as PGN instead"
    return Mistake(f"cannot read {quoted(text)}", hint)
