"""A game after its one replay: each ply keeps its positions, so nothing later applies a rule."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any, NamedTuple

from sitegen.problems import Location
from sitegen.source import Source

# A game's own immutable value. Only that game looks inside.
Position = Any

# The tags that a fence can give as keys.
FENCE_TAGS = ("Event", "Site", "Date", "Round", "Annotator")


class Note(NamedTuple):
    """A remark. `markdown` holds the text again, with its place, when it is to be read as Markdown."""

    text: str
    markdown: Source | None = None


class Mark(NamedTuple):
    """An arrow from `place` to `to`, or without `to` a highlight. `color` is green, red, blue, yellow or empty."""

    place: str
    to: str = ""
    color: str = ""


class Glyph(NamedTuple):
    """An annotator's sign such as `!?` or `±`. `code` is its number in PGN, and `meaning` a key in the wording."""

    code: int
    sign: str
    meaning: str


class Variation(NamedTuple):
    """Plies played instead of the one that holds them."""

    plies: tuple[Ply, ...]
    intro: tuple[Note, ...] = ()


@dataclass(frozen=True)
class Wording:
    """A key in the wording, shown in the page's language."""

    key: str


@dataclass(frozen=True)
class Number:
    """With as many decimals as its source gave."""

    text: str


@dataclass(frozen=True)
class Percentage:
    """A share out of 100, with the labelled shares that are part of it, such as the gammons among the wins."""

    whole: str
    parts: tuple[tuple[str, str], ...] = ()


# A string is data, and is shown as it is. An empty one is an empty cell.
Cell = str | Wording | Number | Percentage


class Row(NamedTuple):
    """A line of analysis. The table shows `ply`, if there is one, ahead of the cells."""

    cells: tuple[Cell, ...]
    ply: Ply | None = None
    chosen: bool = False


class Table(NamedTuple):
    """Ranked candidates. The title, the columns and the footnotes' names are keys in the wording."""

    title: str
    columns: tuple[str, ...]
    rows: tuple[Row, ...]
    footnotes: tuple[tuple[str, Cell], ...] = ()
    folded: bool = False


Remark = Note | Variation | Table


class Decision(NamedTuple):
    """A choice that a file's analysis has judged."""

    # Equity given up against the best choice: 0 or more, for a cube of 1. In a match it is the
    # normalised equity that programs print, never a chance of winning the match.
    loss: float
    # Whether it is among the decisions that an error rate is divided by. A forced play is not, nor is
    # an obvious "no double". The loss is added up either way.
    counts: bool = True
    # The best choice, as in Ply.move: "24/18 13/11", "double", "no double", "take" or "pass". Empty if unknown.
    best: str = ""


class Analysis(NamedTuple):
    """What a file's own analysis says of one ply, for the player who made it. None is "not analysed"."""

    play: Decision | None = None
    # On a double, take or pass, that action. On a roll, the choice not to double first: a loss is a missed double.
    cube: Decision | None = None
    # Equity that the roll gained over the average roll, in the units of a loss. Negative for a bad roll.
    luck: float | None = None


class Ply(NamedTuple):
    """One player's turn."""

    anchor: str  # unique within the game; a page puts the block's id before it
    side: int  # 0 or 1, as in Record.players
    move: str  # in the game's standard notation
    before: Position
    after: Position
    action: Any = None  # whatever the game needs to draw or spell the move
    number: int = 0
    remarks: tuple[Remark, ...] = ()
    glyphs: tuple[Glyph, ...] = ()
    marks: tuple[Mark, ...] = ()
    diagram: bool = False  # the annotator asked for a board here
    illegal: bool = False  # against the rules, but played at the table
    evaluation: str = ""  # for side 0: a number, or a mate such as #-3
    clock: str = ""
    analysis: Analysis | None = None  # kept however few candidates are shown

    @property
    def notes(self) -> list[Note]:
        return [remark for remark in self.remarks if isinstance(remark, Note)]

    @property
    def variations(self) -> list[Variation]:
        return [remark for remark in self.remarks if isinstance(remark, Variation)]


class Standing(NamedTuple):
    """A game's place in a match."""

    number: int
    length: int  # 0 for money play
    score: tuple[int, int]  # before the game
    remark: str = ""  # a key in the wording, such as "crawford"


class Outcome(NamedTuple):
    winner: int
    points: int
    how: str = ""  # a key in the wording, such as "resignation"


@dataclass(frozen=True)
class Record:
    """One game, or one position when it has no plies."""

    game: str
    start: Position
    plies: tuple[Ply, ...] = ()
    players: tuple[str, str] = ("", "")
    tags: Mapping[str, str] = field(default_factory=lambda: MappingProxyType({}))  # named as in PGN
    intro: tuple[Remark, ...] = ()
    marks: tuple[Mark, ...] = ()  # on the starting position
    result: str = ""  # "1-0", "0-1", "1/2-1/2", "0-0" for a double forfeit, or empty
    outcome: Outcome | None = None
    standing: Standing | None = None
    pending: Position = None  # the end position, when it poses a question such as a roll to play
    closing: tuple[Remark, ...] = ()  # about the pending position
    stopped: Location | None = None  # where an error cut the record short
    where: Location = Location("")  # noqa: RUF009 (a tuple, so safe to share)
    conditions: Wording | None = None  # what is played for, such as double match point
    diagram: bool = False  # the annotator asked for a board of the starting position

    @property
    def end(self) -> Position:
        if self.pending is not None:
            return self.pending
        return self.plies[-1].after if self.plies else self.start


class MatchScore(NamedTuple):
    points: tuple[int, int]
    finished: bool


def match_score(record: Record) -> MatchScore | None:
    """After this game, if it is part of a match or a money session."""
    if not record.standing:
        return None
    score = list(record.standing.score)
    if record.outcome:
        score[record.outcome.winner] += record.outcome.points
    return MatchScore((score[0], score[1]), any(score) and max(score) >= record.standing.length)


def all_plies(plies: Sequence[Ply]) -> Iterator[Ply]:
    """The plies and those of their variations, in reading order."""
    for ply in plies:
        yield ply
        if ply.remarks:
            for variation in ply.variations:
                yield from all_plies(variation.plies)
