"""What an engine's review of a game consists of, and what running any engine involves."""

from __future__ import annotations

import os
import shutil
import signal
from collections.abc import Callable, Generator, Sequence
from contextlib import suppress
from typing import NamedTuple, Protocol, runtime_checkable

from sitegen.games.annotation import SIGN_CODES, glyph
from sitegen.games.record import Glyph, Note, Ply, Position, Record
from sitegen.problems import Mistake, Problems
from sitegen.source import Source

SIGNS = ("?!", "?", "??")

# Debian keeps games off root's PATH.
_GAMES_FOLDERS = ("/usr/games", "/usr/local/games")


class Effort(NamedTuple):
    """What the user asked for with --engine or the settings, --depth and --nodes."""

    program: str = ""
    depth: int | None = None
    nodes: int | None = None


class Slip(NamedTuple):
    """A decision that cost something. `played` and `best` are as a fence reads them from `position`."""

    side: int
    loss: float
    sign: str  # empty below the first threshold
    position: Position
    played: str
    best: str


class Review(NamedTuple):
    record: Record  # with the engine's signs, evaluations and better moves
    slips: list[Slip]


class Reviewer(Protocol):
    # The heading for a player's losses added up.
    unit: str
    decimals: int

    def review(self, record: Record, problems: Problems, advance: Callable[[int], object]) -> Review:
        """Calls `advance` with the number of plies done. Raises Mistake if the engine fails, having stopped it."""

    def method(self) -> str:
        """The engine, its settings and the thresholds, once a game has been reviewed."""


@runtime_checkable
class ParallelReviewer(Protocol):
    """A Reviewer that can use several cores, with the same result as one."""

    def review_all(
        self, records: Sequence[Record], problems: Problems, advance: Callable[[int], object], cores: int
    ) -> Generator[Review, None, None]:
        """One for each record, in order, as `review` gives it. Closing the generator stops the engines."""


class Solution(NamedTuple):
    """What an engine makes of a position. With no plies, `remark` says why; with some, how they fall short."""

    plies: tuple[Ply, ...]
    remark: str = ""


@runtime_checkable
class Solver(Protocol):
    """A Reviewer that can also turn positions into puzzles."""

    def solve(self, positions: Sequence[Position], cores: int) -> Generator[Solution, None, None]:
        """One for each position, in order. Raises Mistake if the engine fails, having stopped it."""


class Engine(NamedTuple):
    """What `convert --analyse` runs for a game."""

    name: str
    # Raises Mistake if the program is not installed, or cannot work with this effort.
    start: Callable[[Effort], Reviewer]
    # What --depth and --nodes mean to it, for the command's help.
    effort: str = ""


def find_program(asked: str, usual: Sequence[str], hint: str) -> str:
    """The path of the program asked for, or else of the first usual one. Raises Mistake, with the hint."""
    path = os.pathsep.join([os.environ.get("PATH", ""), *_GAMES_FOLDERS])
    for name in [asked] if asked else usual:
        if found := shutil.which(os.path.expanduser(name), path=path):
            return os.path.abspath(found)
    raise Mistake(f"cannot find the engine {asked or usual[0]}", f"{hint}, or name the program with --engine")


def kill_group(leader: int) -> None:
    """An engine may be a script that starts another process, so the whole group goes."""
    with suppress(OSError):
        if hasattr(os, "killpg"):
            os.killpg(leader, signal.SIGKILL)
        else:
            os.kill(leader, signal.SIGTERM)


def sign_for(loss: float, thresholds: Sequence[float]) -> str:
    """The worst of ?!, ? and ?? whose threshold the loss reaches, or nothing."""
    reached = [sign for sign, least in zip(SIGNS, thresholds, strict=True) if loss >= least]
    return reached[-1] if reached else ""


def signed(ply: Ply, sign: str) -> tuple[Glyph, ...]:
    """The ply's signs with the engine's, unless the annotator has judged the move already."""
    judged = any(own.sign[0] in "!?" for own in ply.glyphs)
    return ply.glyphs if judged or not sign else (glyph(SIGN_CODES[sign]), *ply.glyphs)


def markdown_note(text: str) -> Note:
    return Note(text, Source(text))
