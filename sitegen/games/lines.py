"""The tree of written lines that every game parses to, and how its variations join the plies of a replay.

What a move is, and whether it is legal, is left to each game.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Generic, TypeVar

from sitegen import limits
from sitegen.games.annotation import Annotations
from sitegen.games.record import Note, Ply, Remark, Variation
from sitegen.problems import Mistake, Problems
from sitegen.source import Source

Move = TypeVar("Move")


@dataclass(slots=True)
class Written(Generic[Move]):
    """A move as its game's parser read it, with everything that was written about it."""

    move: Move
    annotations: Annotations | None = None  # most moves have none, and an archive has millions of moves
    variations: list[Line[Move]] | None = None

    def annotated(self) -> Annotations:
        self.annotations = self.annotations or Annotations()
        return self.annotations

    def add_variation(self, line: Line[Move]) -> None:
        line.notes_before = len(self.annotated().notes)
        self.variations = self.variations or []
        self.variations.append(line)


@dataclass(slots=True)
class Line(Generic[Move]):
    """A main line or a variation."""

    moves: list[Written[Move]] = field(default_factory=list)
    intro: Annotations = field(default_factory=Annotations)  # what stands before the first move
    start: int = 0  # the offset of a variation's bracket
    notes_before: int = 0  # how many notes on the replaced move come before this variation

    def annotated(self) -> Annotations:
        """Where an annotation at the end of the line belongs."""
        return self.moves[-1].annotated() if self.moves else self.intro


class TooLarge(Mistake):
    """Past a limit, so that the parser should give up."""


def check_depth(depth: int) -> None:
    """Raises TooLarge. A variation of the main line is at depth 1."""
    if depth > limits.VARIATION_DEPTH:
        message = f"variations can be nested at most {limits.VARIATION_DEPTH} deep"
        raise TooLarge(message, "make this one a game of its own")


class Brackets(Generic[Move]):
    """Follows a parser in and out of bracketed variations. `current` is the line being read."""

    def __init__(self, main: Line[Move]) -> None:
        self.current = main
        self._outer: list[Line[Move]] = []

    @property
    def in_variation(self) -> bool:
        return bool(self._outer)

    def open(self, offset: int) -> None:
        """Raises Mistake where there is no move to replace, or TooLarge."""
        check_depth(len(self._outer) + 1)
        parent = self.current
        self._outer.append(parent)
        self.current = Line(start=offset)
        if not parent.moves:
            raise Mistake("this variation follows no move", "put it after the move that it replaces")
        parent.moves[-1].add_variation(self.current)

    def close(self) -> None:
        """Raises Mistake outside a variation."""
        if not self._outer:
            raise Mistake("this ) closes no variation", "remove it, or add the ( that it belongs to")
        self.current = self._outer.pop()

    def close_all(self, source: Source, problems: Problems) -> int | None:
        """At the end of a game. Reports a bracket that is still open, and returns its offset."""
        if not self._outer:
            return None
        offset = self.current.start
        hint = "end it with )"
        notes = [*self.current.intro.notes]
        notes += [note for written in self.current.moves if written.annotations for note in written.annotations.notes]
        if any(note.text.count(")") > note.text.count("(") for note in notes):
            hint = "a ) inside a note or a comment is part of its text: put the ) after it, on a line of its own"
        problems.error(source.at(offset, offset + 1), "this variation is never closed", hint)
        self.current, self._outer = self._outer[0], []
        return offset


class VariationAnchors:
    """A variation is named by its first move, so that its anchor survives others being added or reordered."""

    def __init__(self) -> None:
        self._uses: Counter[str] = Counter()

    def new(self, replaced: str, first_move: str) -> str:
        """`replaced` is the anchor of the ply that the variation stands in for."""
        name = f"{replaced}-{first_move}"
        self._uses[name] += 1
        return name if self._uses[name] == 1 else f"{name}_{self._uses[name]}"


def annotate(ply: Ply, written: Written[Move], replay: Callable[[Line[Move], Ply], Sequence[Ply]]) -> Ply:
    """The ply with all that was written about it, notes and variations in their order.

    `replay` gives the plies of a line that is played instead of a ply.
    """
    annotations = written.annotations
    if annotations is None:
        return ply
    if not written.variations:
        return annotations.onto(ply)
    remarks: list[Remark] = list(ply.remarks)
    marks = list(annotations.marks)
    taken = 0
    for line in written.variations:
        remarks += annotations.notes[taken : line.notes_before]
        taken = line.notes_before
        if plies := replay(line, ply):
            # The marks and the diagram at the head of a variation have no board of their own.
            first = _with_leading(plies[0], line.intro)
            remarks.append(Variation((first, *plies[1:]), tuple(line.intro.notes)))
        else:
            remarks += _notes_without_moves(line.intro)
            marks += line.intro.marks
    remarks += annotations.notes[taken:]
    return replace(annotations, marks=marks).onto(ply)._replace(remarks=tuple(remarks))


def introduce(intro: Annotations, plies: Sequence[Ply]) -> tuple[tuple[Note, ...], tuple[Ply, ...]]:
    """A main line's opening notes, and its plies. A sign before the first move, such as "better is", is that move's."""
    if not plies:
        return _notes_without_moves(intro), ()
    return tuple(intro.notes), (_with_leading(plies[0], Annotations(glyphs=intro.glyphs)), *plies[1:])


def _with_leading(ply: Ply, intro: Annotations) -> Ply:
    return ply._replace(
        glyphs=tuple(dict.fromkeys([*intro.glyphs, *ply.glyphs])),
        marks=(*(mark for mark in intro.marks if mark not in ply.marks), *ply.marks),
        diagram=ply.diagram or intro.diagram,
    )


def _notes_without_moves(intro: Annotations) -> tuple[Note, ...]:
    """With no move to stand beside, signs are a verdict on the position."""
    if not intro.glyphs:
        return tuple(intro.notes)
    return (Note(" ".join(glyph.sign for glyph in intro.glyphs)), *intro.notes)
