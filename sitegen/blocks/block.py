"""One game, figure or quiz on a page, read and checked."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from sitegen.games.choices import AnswerName, Judgement
from sitegen.games.protocol import Game, Presenter, View
from sitegen.games.record import Mark, Ply, Record, all_plies
from sitegen.options import Options
from sitegen.problems import Location, Mistake, listed, quoted
from sitegen.spellings import Spellings
from sitegen.words import Words

_MOVE_NUMBER = re.compile(r"(\d{1,9})\s*[.)…]\s*\S")


class Answer(NamedTuple):
    record: Record
    right: bool
    name: AnswerName | None = None
    judgement: Judgement | None = None  # by the quiz's analysis

    @property
    def plies(self) -> tuple[Ply, ...]:
        return self.record.plies


class PuzzlePlace(NamedTuple):
    """Where a puzzle from a file stands in its set."""

    first_id: str  # of the first puzzle in its fence
    set_name: str  # shared by the fences that keep one score; empty if this fence is the whole set
    number: int
    total: int


@dataclass(eq=False)
class Block:
    id: str
    kind: str
    game: Game
    record: Record
    options: Options
    presenter: Presenter
    words: Words  # the page's, with the game's own
    where: Location
    boards: str
    show: str
    layout: str
    marks: tuple[Mark, ...] = ()  # from the `arrows` and `highlight` keys
    number: int = 0  # a figure's
    opens_at: str = ""  # the anchor that the `start` key names
    has_file_for_each_move: bool = False  # even under `images: shown`, though its text shows fewer boards
    answers: list[Answer] = field(default_factory=list)
    puzzle: PuzzlePlace | None = None
    _indexed: tuple[Ply, ...] = field(default=(), init=False, repr=False)
    _index: dict[str | int, list[Ply]] = field(default_factory=dict, init=False, repr=False)
    _matches: dict[str, list[Ply]] = field(default_factory=dict, init=False, repr=False)
    _main_line: set[int] = field(default_factory=set, init=False, repr=False)
    _names: Spellings | None = field(default=None, init=False, repr=False)

    def anchor(self, ply: Ply) -> str:
        return f"{self.id}-{ply.anchor}"

    def view(self, ply: Ply, played: bool | None = None) -> View:
        """The ply as this block shows it, unless `played` says otherwise."""
        if played is None:
            played = self.show != "before"
        return View(ply.after if played else ply.before, ply, played, ply.marks)

    def name(self, ply: Ply) -> str:
        """The ply in plain text, such as `3. Bc4`."""
        label = "".join(span.text for span in self.presenter.label(ply))
        return f"{self.presenter.number(ply, True)} {label}".strip()

    def player(self, side: int) -> str:
        return self.record.players[side] or self.presenter.side_name(side)

    def matching(self, text: str) -> Iterator[Ply]:
        self._update_index()
        if text not in self._matches:
            self._matches[text] = [
                ply
                for ply in self._candidates(text)
                if text in (self.anchor(ply), ply.anchor) or self.game.matches(ply, text)
            ]
        return iter(self._matches[text])

    def is_on_main_line(self, ply: Ply) -> bool:
        self._update_index()
        return id(ply) in self._main_line

    def move_names(self) -> Spellings:
        self._update_index()
        if self._names is None:
            self._names = Spellings(map(self.name, all_plies(self.record.plies)))
        return self._names

    def _update_index(self) -> None:
        """An `at` line replaces the plies."""
        if self._indexed is self.record.plies:
            return
        self._indexed, self._index, self._matches, self._names = self.record.plies, {}, {}, None
        self._main_line = set(map(id, self.record.plies))
        for ply in all_plies(self.record.plies):
            for key in (self.anchor(ply), ply.number):
                self._index.setdefault(key, []).append(ply)

    def _candidates(self, text: str) -> Iterable[Ply]:
        """An anchor or a move number narrows the search, so that many references to a long game stay quick."""
        if numbered := _MOVE_NUMBER.match(text):
            return self._index.get(int(numbered[1]), ())
        return self._index.get(text) or all_plies(self.record.plies)

    def reading_options(self) -> Options:
        """For moves played from one of this block's positions."""
        return Options({key: value for key, value in self.options.items() if key not in self.game.setup_keys})


def find_ply(blocks: list[Block], text: str, prefer_main_line: bool = False) -> tuple[Block, Ply]:
    """The one ply that `text` names. Raises Mistake, listing the candidates."""
    text = " ".join(text.split())
    found = [(block, ply) for block in blocks for ply in block.matching(text)]
    if prefer_main_line and len(found) > 1:
        found = [(block, ply) for block, ply in found if block.is_on_main_line(ply)] or found
    if len(found) == 1:
        return found[0]
    if found:
        candidates = listed(f"{block.anchor(ply)} ({block.name(ply)})" for block, ply in found)
        raise Mistake(f"{quoted(text)} names {len(found)} moves", f"write one of these anchors instead: {candidates}")
    raise no_such_move(blocks, text)


def no_such_move(blocks: list[Block], text: str) -> Mistake:
    if len(blocks) == 1:
        names = blocks[0].move_names()
    else:
        names = Spellings(name for block in blocks for name in block.move_names().names)
    meant = names.nearest(text, cutoff=0.5)
    return Mistake(
        f"there is no move {quoted(text)}",
        f"did you mean {meant}?" if meant else f"the moves are: {listed(names.names) or 'none'}",
    )


def parse_players(text: str) -> tuple[str, str]:
    for separator in (r"\s+(?:vs?\.?|versus)\s+", r"\s*;\s*", r"\s+[-–—]\s+", r"\s*,\s*"):
        if len(names := re.split(separator, text)) == 2:
            first, second = ("" if name == "?" else name for name in names)
            return first, second
    raise Mistake(f"cannot find two names in {quoted(text)}", "write Ann, Bob; or Lasker, E. vs. Capablanca, J.")
