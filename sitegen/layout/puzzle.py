"""A solution as the turns that the reader is asked for, each with what follows every move that the author foresaw."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from sitegen.blocks.answers import read_line
from sitegen.blocks.block import Block
from sitegen.games.protocol import View
from sitegen.games.record import Ply, Position
from sitegen.layout.boards import BlockBoards
from sitegen.layout.move_input import move_input
from sitegen.layout.moves import text_of
from sitegen.layout.puzzle_turns import Attempt, Puzzle, PuzzleTurn
from sitegen.problems import Problems
from sitegen.source import Source

_GOOD_SIGNS, _BAD_SIGNS = {"!", "!!"}, {"?", "??", "?!"}


class _Line(NamedTuple):
    """What is left of an answer or a variation, from a move of the solver's."""

    plies: tuple[Ply, ...]
    right: bool
    anchor: Callable[[Ply], str]


def is_puzzle(block: Block) -> bool:
    """Whether a "find the move" is played out: it comes from a file, or a right answer asks for a second move."""
    if block.puzzle:
        return True
    return any(
        answer.right and any(_is_asked(block, ply, answer.plies[0].side) for ply in answer.plies[1:])
        for answer in block.answers
    )


def ends_in_mate(block: Block, plies: Sequence[Ply]) -> bool:
    """By the side that begins."""
    return plies[-1].side == plies[0].side and block.game.is_mate(plies[-1].after)


def other_mates(block: Block, written: Sequence[Ply]) -> list[Ply]:
    """Stand-ins for the mates that nobody wrote down. Only their `after` is true."""
    ends = (hop.after for hop in block.presenter.hops(written[0].before, None) if hop.progress is None)
    known = [ply.after for ply in written]
    return [written[0]._replace(after=end) for end in ends if end not in known and block.game.is_mate(end)]


def last_move_view(position: Position, last: Ply | None) -> View:
    """With the move that led there, unless dice have been thrown since."""
    return View(position, last, played=True) if last and last.after == position else View(position)


def lay_out_puzzle(
    block: Block, boards: BlockBoards, question: View, anchors: Sequence[Callable[[Ply], str]]
) -> Puzzle:
    """`anchors` names the frames of each answer's plies, which `boards` already has."""
    lines = [_Line(answer.plies, answer.right, anchor) for answer, anchor in zip(block.answers, anchors, strict=True)]
    return Puzzle(_Turns(block, boards).starting_with(question, lines), _key(block), block.puzzle)


def _key(block: Block) -> str:
    """Names the puzzle in a reader's score, wherever in its file it is moved."""
    plies = block.answers[0].plies
    ids: Mapping[str, str] = block.game.identify(plies[0].before)
    return hashlib.sha256(" ".join([*ids.values(), *(ply.move for ply in plies)]).encode()).hexdigest()[:10]


def _is_asked(block: Block, ply: Ply, solver: int) -> bool:
    """The board plays the opponent's moves, and a roll that cannot be played."""
    if ply.side != solver:
        return False
    presenter = block.presenter
    return bool(block.game.decisions(ply) or presenter.gestures(ply) or presenter.hops(ply.before, None))


class _Turns:
    def __init__(self, block: Block, boards: BlockBoards) -> None:
        self._block, self._boards = block, boards
        self._questions: list[tuple[str, View, list[_Line]]] = []

    def starting_with(self, question: View, lines: list[_Line]) -> tuple[PuzzleTurn, ...]:
        self._questions.append((self._block.id, question, lines))
        # The list grows as it is walked, since a solution may be too long for recursion.
        return tuple(self._turn(*asked) for asked in self._questions)

    def _turn(self, frame: str, view: View, lines: list[_Line]) -> PuzzleTurn:
        block = self._block
        alike: list[list[_Line]] = []
        for line in self._with_variations(lines):
            group = next((group for group in alike if _same_move(group[0].plies[0], line.plies[0])), None)
            if group:
                group.append(line)
            else:
                alike.append([line])
        written = [group[0].plies[0] for group in alike]
        attempts = [self._attempt(group) for group in alike]
        mates = other_mates(block, written)
        moves = move_input(block.presenter, block.words, view, [*written, *mates])
        if moves:
            return PuzzleTurn(frame, moves, (*attempts, *(Attempt(right=True) for _ in mates)))
        return self._decision(frame, written, attempts)

    def _with_variations(self, lines: Sequence[_Line]) -> list[_Line]:
        """The answers come first, so that their boxes count for more than a variation's signs."""
        found = list(lines)
        for line in found:
            for variation in line.plies[0].variations:
                if variation.plies and variation.plies[0].before == line.plies[0].before:
                    found.append(_Line(variation.plies, self._is_right(variation.plies), line.anchor))
        return found

    def _is_right(self, variation: Sequence[Ply]) -> bool:
        signs = {glyph.sign for glyph in variation[0].glyphs}
        if signs & _BAD_SIGNS:
            return False
        return bool(signs & _GOOD_SIGNS) or ends_in_mate(self._block, variation)

    def _attempt(self, alike: Sequence[_Line]) -> Attempt:
        plies, right, anchor = alike[0]
        if not right:
            return Attempt(False, anchor(plies[0]), tuple(map(anchor, plies[1:])))
        asked = (index for index in range(1, len(plies)) if _is_asked(self._block, plies[index], plies[0].side))
        index = next(asked, len(plies))
        replies = tuple(map(anchor, plies[1:index]))
        if index == len(plies):
            return Attempt(True, anchor(plies[0]), replies)
        position = plies[index].before
        going_on = [
            line._replace(plies=line.plies[index:])
            for line in alike
            if len(line.plies) > index and line.plies[index].before == position
        ]
        # A frame of its own has the solver's dice, and none of the arrows that would give the move away.
        frame = f"{anchor(plies[index])}-asked"
        is_decision = self._block.game.decisions(plies[index])
        view = last_move_view(position, None if is_decision else plies[index - 1])
        self._boards.add_frame(frame, "", view, "", "")
        self._questions.append((frame, view, going_on))
        return Attempt(True, anchor(plies[0]), replies, len(self._questions) - 1, shows_reply=view.ply is not None)

    def _decision(self, frame: str, written: Sequence[Ply], attempts: Sequence[Attempt]) -> PuzzleTurn:
        """A turn that moves nothing, as a double, is answered with buttons, in an order that gives nothing away."""
        block = self._block
        choices: dict[str, tuple[Ply, Attempt]] = {}
        for text in block.game.decisions(written[0]):
            if record := read_line(block, Source(text), written[0].before, Problems()):
                choices[record.plies[0].move] = (record.plies[0], Attempt(right=False))
        for ply, attempt in zip(written, attempts, strict=True):
            # Spelled as its rivals are, whichever way the author wrote it.
            spelled = choices[ply.move][0] if ply.move in choices else ply
            choices[ply.move] = (spelled, attempt)
        labels = tuple(text_of(block.presenter.choice(ply)) for ply, _ in choices.values())
        return PuzzleTurn(frame, None, tuple(attempt for _, attempt in choices.values()), labels)


def _same_move(one: Ply, other: Ply) -> bool:
    return bool(one.after == other.after)
