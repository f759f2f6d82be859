"""The ways of annotating that all games share: `>` notes, `{comments}` with their commands, and signs."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from sitegen.games.record import Glyph, Mark, Note, Ply, Record
from sitegen.problems import Problems, quoted
from sitegen.source import Source

# For use in a tokenizer's pattern, under re.MULTILINE.
NOTE = r"^[ \t]*>.*(?:\n[ \t]*>.*)*"

_NOTE_MARGIN = re.compile(r"[ \t]*> ?")
_COMMAND = re.compile(r"\[%(\w+)\s*([^\[\]]*)\]|\[#\]")
_COLORS = {"G": "green", "R": "red", "B": "blue", "Y": "yellow"}
# What programs record for their own use: times spent, move badges and medals. Nobody wrote these to be read.
_BOOKKEEPING = ("emt", "egt", "mct", "timestamp", "c_effect", "mdl")
_MARKS_IN_A_COMMAND = 12  # as many as fit on a line of PGN
# A depth may follow the value.
_EVALUATION = re.compile(
    r"(?:(?P<number>[+-]?\d{1,6}(?:\.\d{1,20})?)|(?P<lead>[+-]?)[#M](?P<sign>[+-]?)(?P<mate>\d{1,4}))(?:\s*[,/].*)?"
)
# Chessable's exports. Its FEN tells its own viewer where the moves of a comment start from.
_CHESSABLE = re.compile(r"@@StartFEN@@[^@]*@@EndFEN@@|@@((?:Start|End)[A-Za-z]+|[A-Za-z]+(?:Start|End))@@")
_CHESSABLE_TEXT = {"StartBracket": "(", "EndBracket": ")", "StartSquare": "[", "EndSquare": "]"} | dict.fromkeys(
    ("HeaderStart", "HeaderEnd", "StartBlockQuote", "EndBlockQuote"), "\n\n"
)

_SIGNS = {
    1: ("!", "good"), 2: ("?", "mistake"), 3: ("!!", "brilliant"), 4: ("??", "blunder"),
    5: ("!?", "interesting"), 6: ("?!", "dubious"), 7: ("□", "only_move"), 8: ("□", "only_move"),
    10: ("=", "equal"), 11: ("=", "equal"), 12: ("=", "equal"), 13: ("∞", "unclear"),
    14: ("⩲", "white_edge"), 15: ("⩱", "black_edge"), 16: ("±", "white_better"), 17: ("∓", "black_better"),
    18: ("+−", "white_winning"), 19: ("−+", "black_winning"), 20: ("+−", "white_winning"),
    21: ("−+", "black_winning"), 22: ("⨀", "zugzwang"), 23: ("⨀", "zugzwang"), 26: ("○", "space"),
    27: ("○", "space"), 32: ("⟳", "development"), 33: ("⟳", "development"), 36: ("↑", "initiative"),
    37: ("↑", "initiative"), 40: ("→", "attack"), 41: ("→", "attack"), 44: ("=∞", "compensation"),
    45: ("=∞", "compensation"), 132: ("⇆", "counterplay"), 133: ("⇆", "counterplay"),
    138: ("⊕", "time_trouble"), 139: ("⊕", "time_trouble"), 140: ("∆", "idea"), 141: ("∇", "against"),
    142: ("⌓", "better_is"), 143: ("≤", "worse_is"), 144: ("=", "equivalent"), 145: ("RR", "editorial"),
    146: ("N", "novelty"),
}  # fmt: skip
SIGN_CODES = {sign: code for code, (sign, _) in reversed(_SIGNS.items())}


def glyph(code: int) -> Glyph:
    """A code with no agreed sign is shown as it was written."""
    sign, meaning = _SIGNS.get(code, (f"${code}", "other"))
    return Glyph(code, sign, f"sign_{meaning}")


def plain_evaluation(value: str) -> str:
    """The number, or a mate such as #-3, without its depth. Empty if it cannot be read."""
    match = _EVALUATION.fullmatch(value.replace("−", "-"))
    if not match:
        return ""
    return match["number"] or f"#{match['sign'] or match['lead']}{match['mate']}"


def read_note(source: Source, start: int, end: int) -> Note:
    """The Markdown note in a run of `>` lines."""
    part = source.part(start, end)
    margins, lines = [], []
    for row, line in enumerate(part.text.split("\n")):
        match = _NOTE_MARGIN.match(line)
        cut = match.end() if match else 0
        margins.append((part.margins[row] if row < len(part.margins) else "") + line[:cut])
        lines.append(line[cut:])
    text = "\n".join(lines)
    return Note(text.strip(), replace(part, text=text, margins=tuple(margins)))


class Places(NamedTuple):
    """How a game names the places on its board in `[%csl]` and `[%cal]`."""

    pattern: str  # a regular expression for one place, without groups
    joiner: str  # what stands between the ends of an arrow
    example: str

    def parse_marks(self, text: str) -> tuple[list[Mark], str]:
        """The marks in a command's value, and whatever else was in it."""
        entry = re.compile(rf"\b([A-Z])({self.pattern})(?:{self.joiner}({self.pattern}))?\b(?!/)")
        marks = [Mark(place, to, _COLORS.get(color, "")) for color, place, to in entry.findall(text)]
        return marks, " ".join(re.findall(r"\w[^\s,]*", entry.sub("", text)))

    def format_marks(self, marks: Iterable[Mark]) -> str:
        commands: dict[str, list[str]] = {}
        for mark in marks:
            entry = (mark.color or "green")[0].upper() + mark.place
            if mark.to:
                commands.setdefault("cal", []).append(entry + self.joiner + mark.to)
            else:
                commands.setdefault("csl", []).append(entry)
        return " ".join(
            f"[%{name} {','.join(entries[first : first + _MARKS_IN_A_COMMAND])}]"
            for name, entries in commands.items()
            for first in range(0, len(entries), _MARKS_IN_A_COMMAND)
        )


@dataclass(slots=True)
class Annotations:
    """What a parser has gathered about one move."""

    notes: list[Note] = field(default_factory=list)
    glyphs: list[Glyph] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)
    commands: dict[str, str] = field(default_factory=dict)

    @property
    def diagram(self) -> bool:
        return "diagram" in self.commands

    def extend(self, later: Annotations) -> None:
        self.notes += later.notes
        self.glyphs += later.glyphs
        self.marks += later.marks
        self.commands |= later.commands

    def onto(self, ply: Ply) -> Ply:
        """The ply with these as well as what it has."""
        return ply._replace(
            remarks=(*ply.remarks, *self.notes),
            glyphs=tuple(dict.fromkeys([*ply.glyphs, *self.glyphs])),
            marks=(*ply.marks, *self.marks),
            diagram=ply.diagram or self.diagram,
            evaluation=self.commands.get("eval", ply.evaluation),
            clock=self.commands.get("clk", ply.clock),
        )


@dataclass
class CommentReader:
    """Reads the `{comments}` of one text."""

    source: Source
    places: Places
    markdown: bool
    problems: Problems
    parse_evaluation: Callable[[str], str] = plain_evaluation
    # The commands whose values the game's own reader takes from `Annotations.commands`.
    own_commands: tuple[str, ...] = ()
    _reported: set[str] = field(default_factory=set)

    def read(self, start: int, end: int, into: Annotations) -> None:
        """Take the `[%…]` commands out of a comment, and keep the rest as a note."""
        text = self.source.text[start:end]
        for match in _COMMAND.finditer(text):
            # A backslash is left before the bracket when the text has been through Markdown.
            name, value = (match[1] or "diagram").lower(), (match[2] or "").strip().rstrip("\\")
            self._command(name, value, (start + match.start(), start + match.end()), into)
        prose = _CHESSABLE.sub(lambda marker: _CHESSABLE_TEXT.get(marker[1], ""), _COMMAND.sub("", text))
        # PGN writers wrap long comments, so only a blank line is a break.
        paragraphs = (" ".join(paragraph.split()) for paragraph in re.split(r"\n[^\S\n]*\n", prose))
        if tidy := "\n\n".join(filter(None, paragraphs)):
            markdown = replace(self.source.part(start, end), text=prose) if self.markdown else None
            into.notes.append(Note(tidy, markdown))

    def _command(self, name: str, value: str, span: tuple[int, int], into: Annotations) -> None:
        if name in ("cal", "csl"):
            marks, unread = self.places.parse_marks(value)
            into.marks += marks
            if unread:
                message = f"the mark {quoted(unread)} names no place on this board, and is left out"
                self._left_out(span, message, f"write G, R, B or Y and then the place: {self.places.example}")
        elif name == "eval":
            if evaluation := self.parse_evaluation(value):
                self._keep(name, evaluation, span, into)
            elif self._is_first("unreadable evaluation"):
                message = f"cannot read the evaluation {quoted(value)}, and it is left out"
                self._left_out(span, message, "write it as [%eval -0.35], or a mate as [%eval #3]")
        elif name == "clk":
            # ChessBase wraps its lines in the middle of a time.
            self._keep(name, re.sub(r":\s+", ":", value), span, into)
        elif name == "diagram" or name in self.own_commands:
            self._keep(name, value, span, into)
        elif name not in _BOOKKEEPING and self._is_first(f"%{name}"):
            hint = f"write words as a comment, and marks as {self.places.example}"
            self.problems.notice(self.source.at(*span), f"the command %{name} is not shown", hint)

    def _keep(self, name: str, value: str, span: tuple[int, int], into: Annotations) -> None:
        if into.commands.get(name, value) != value and self._is_first(f"second %{name}"):
            message = f"this move has more than one %{name}, and only the last is shown"
            self.problems.notice(self.source.at(*span), message, "remove the one that you do not want")
        into.commands[name] = value

    def _left_out(self, span: tuple[int, int], message: str, hint: str) -> None:
        report = self.problems.notice if self.source.recorded else self.problems.warn
        report(self.source.at(*span), message, hint)

    def _is_first(self, subject: str) -> bool:
        """A program that writes an odd command writes it on every move, which is worth one message."""
        is_first = subject not in self._reported
        self._reported.add(subject)
        return is_first


def format_commands(ply: Ply, places: Places) -> str:
    """The commands that read back to a ply's evaluation, clock, marks and diagram."""
    parts = [f"[%{name} {value}]" for name, value in (("eval", ply.evaluation), ("clk", ply.clock)) if value]
    if ply.marks:
        parts.append(places.format_marks(ply.marks))
    if ply.diagram:
        parts.append("[#]")
    return " ".join(parts)


def format_opening_commands(record: Record, places: Places) -> str:
    """The commands that read back to the marks and the diagram of the starting position."""
    marks = places.format_marks(record.marks)
    return f"{marks} [#]".strip() if record.diagram else marks


def braced(text: str) -> str:
    """A comment cannot hold its own closing brace."""
    return "{" + text.replace("}", ")") + "}"


def format_note(note: Note) -> str:
    """`>` lines that show the note as it reads now: a file's text must not turn into markup on the way."""
    text = note.text if note.markdown else escape_markdown(note.text)
    return "\n".join(f"> {line}".rstrip() for line in text.split("\n"))


def escape_markdown(text: str) -> str:
    text = re.sub(r"[\\`*_\[\]<>{}|~]|&(?=#?\w+;)", r"\\\g<0>", text)
    text = re.sub(r"(?m)^[ \t]*([#+=-])", r"\\\1", text)
    return re.sub(r"(?m)^[ \t]*(\d+)([.)])(?=\s|$)", r"\1\\\2", text).strip()


def tagged(keys: Iterable[tuple[str, str]]) -> str:
    """The `key: value` lines of a fence."""
    return "".join(f"{key}: {' '.join(value.split())}\n" for key, value in keys if value.strip())
