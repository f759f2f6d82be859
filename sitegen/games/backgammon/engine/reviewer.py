"""Turns an engine's analysis into signs, tables of candidates, and doubts about bare symbols."""

from __future__ import annotations

from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from dataclasses import replace
from importlib.metadata import version

from sitegen.games.backgammon.engine import gnubg, sage
from sitegen.games.backgammon.engine.analysis import Analysis, CubeEquities
from sitegen.games.backgammon.formats.clipboard import cube_verdict
from sitegen.games.backgammon.notation import find_play, format_play
from sitegen.games.backgammon.rules.plays import Play, format_dice
from sitegen.games.record import Note, Ply, Record
from sitegen.games.review import Effort, Review, Slip, find_program, markdown_note, sign_for, signed
from sitegen.problems import Mistake, Problems
from sitegen.words import Words

DEPTH = 2
SAGE_DEPTH = 1  # the next takes ten times as long
THRESHOLDS = (0.04, 0.08, 0.16)  # of equity

_CANDIDATES = 4
_INSTALL = f"run {sage.INSTALL}, or install GNU Backgammon (apt install gnubg, or gnu.org/software/gnubg)"


def _gnubg_program(asked: str) -> str | None:
    """None where bgsage is to be used instead. Raises Mistake if the engine asked for, or any at all, is missing."""
    if asked == sage.NAME:
        if not sage.is_installed():
            raise Mistake(f"cannot find the engine {sage.NAME}", f"run {sage.INSTALL}")
        return None
    try:
        return find_program(asked, ["gnubg", "gnubg-cli"], _INSTALL)
    except Mistake:
        if not sage.is_installed():
            raise
        # A site's settings may say gnubg, and be used on a machine that lacks it.
        if asked in ("", "gnubg"):
            return None
        hint = f"check the program's name, or use --engine {sage.NAME}"
        raise Mistake(f"cannot find the engine {asked}", hint) from None


class BackgammonReviewer:
    unit = "Equity lost"
    decimals = 3

    def __init__(self, effort: Effort) -> None:
        self._program = _gnubg_program(effort.program)
        if self._program:
            self._name, usual, deepest = "GNU Backgammon", DEPTH, 4
        else:
            self._name, usual, deepest = sage.NAME, SAGE_DEPTH, sage.DEEPEST
        self._depth = usual if effort.depth is None else effort.depth
        if effort.nodes or not 0 <= self._depth <= deepest:
            raise Mistake(f"{self._name}'s effort is set in plies", f"use --depth 0 to --depth {deepest}")

    def method(self) -> str:
        marks = "?! at {}, ? at {} and ?? at {}".format(*THRESHOLDS)
        engine = f"{self._name}, {self._depth}-ply"
        if not self._program:
            engine = f"{self._name} {version(sage.NAME)}, {self._depth + 1}-ply by its own count"
        return f"{engine}, cubeful. Marks are by equity lost: {marks}."

    def review(self, record: Record, problems: Problems, advance: Callable[[int], object]) -> Review:
        (review,) = self.review_all([record], problems, advance, cores=1)
        return review

    def review_all(
        self, records: Sequence[Record], problems: Problems, advance: Callable[[int], object], cores: int
    ) -> Generator[Review, None, None]:
        games = list(map(_decisions, records))
        with closing(self._analyses(games, cores)) as analyses:
            for record, plies in zip(records, games, strict=True):
                judge, judged = _Judge(problems), {}
                for ply in plies:
                    judged[ply.anchor] = judge.ply(ply, next(analyses))
                    advance(1)
                advance(len(record.plies) - len(plies))
                reviewed = tuple(judged.get(ply.anchor, ply) for ply in record.plies)
                yield Review(replace(record, plies=reviewed), judge.slips)

    def _analyses(self, games: list[list[Ply]], cores: int) -> Generator[Analysis, None, None]:
        if not self._program:
            yield from sage.analyse(self._depth, (ply for plies in games for ply in plies), cores)
            return
        for plies in games:
            if plies:
                self._name, analyses = gnubg.analyse(self._program, self._depth, plies, cores)
                yield from analyses


def _decisions(record: Record) -> list[Ply]:
    """The plies that an engine can judge. An answer needs its double, and gnubg has no record for not doubling."""
    plies = [ply for ply in record.plies if not ply.illegal and ply.move != "no double"]
    return [
        ply for index, ply in enumerate(plies) if not ply.before.offers or (index and plies[index - 1].after.offers)
    ]


class _Judge:
    def __init__(self, problems: Problems) -> None:
        self._problems = problems
        self._equities: CubeEquities | None = None  # at the latest cube decision
        self.slips: list[Slip] = []

    def ply(self, ply: Ply, analysis: Analysis) -> Ply:
        if not ply.before.offers:
            self._equities = analysis.cube
        if self._equities and ply.before.offers <= 1 and ply.move != "beaver":
            ply = self._cube(ply, *self._equities)
        return self._play(ply, analysis) if ply.action.dice else ply

    def _slip(self, ply: Ply, slip: Slip, table: Callable[[], Note]) -> Ply:
        if slip.loss <= 0:
            return ply
        self.slips.append(slip)
        if not slip.sign:
            return ply
        # Not doubling is no ply of its own, so its sign stands in its table.
        glyphs = ply.glyphs if slip.played == "No double" else signed(ply, slip.sign)
        return ply._replace(glyphs=glyphs, remarks=(*ply.remarks, table()), diagram=True)

    def _cube(self, ply: Ply, no_double: float, take: float) -> Ply:
        doubled, asked = min(take, 1.0), ply.before._replace(dice=None)
        if ply.before.offers:
            played, best = ply.move.capitalize(), "Take" if take <= 1 else "Pass"
            loss = (take if ply.move == "take" else 1.0) - doubled
        else:
            played, best = (
                "No double" if ply.action.dice else "Double",
                "Double" if doubled > no_double else "No double",
            )
            loss = max(no_double, doubled) - (no_double if ply.action.dice else doubled)
        sign = sign_for(loss, THRESHOLDS)

        def table() -> Note:
            words, right = Words(), max(no_double, doubled)
            rows = zip(("no_double", "double_take", "double_pass"), (no_double, take, 1.0), strict=True)
            lines = []
            for name, value in rows:
                difference = "" if value == right else f"{value - right:+.3f}"
                lines.append(f"| {words(name)} | {value:+.3f} | {difference} |")
            verdict = f"Played: {played}{sign} (-{loss:.3f}). Best: {words(cube_verdict(no_double, take, 1.0))}."
            return markdown_note(
                "\n".join(["| Cube action | Equity | Difference |", "|---|--:|--:|", *lines, "", verdict])
            )

        return self._slip(ply, Slip(ply.side, loss, sign, asked, played, best), table)

    def _play(self, ply: Ply, analysis: Analysis) -> Ply:
        board, dice, entries = ply.before.board, ply.action.dice, analysis.candidates
        if analysis.played is None:
            return ply
        rolled, index = format_dice(dice), analysis.played

        def play_at(rank: int) -> Play:
            return find_play(board, dice, entries[rank].legs)

        def table() -> Note:
            lines = ["| Play | Equity | Error |", "|---|--:|--:|"]
            for rank in sorted({*range(min(_CANDIDATES, len(entries))), index}):
                equity = entries[rank].equity
                error = f"{equity - entries[0].equity:+.3f}" if rank else ""
                play = f"{{alt}}`{rolled}: {format_play(play_at(rank))}`"
                if rank == index:
                    play += " (played)"
                lines.append(f"| {play} | {equity:+.3f} | {error} |")
            return markdown_note("\n".join(lines))

        loss = entries[0].equity - entries[index].equity
        # Chances are a steadier graph than equities, which jump with the cube.
        lead = (2 * entries[index].wins - 1) * (-1 if ply.side else 1)
        ply = ply._replace(evaluation=f"{lead:.2f}")
        if loss >= THRESHOLDS[2] and ply.action.rivals:
            sound = [
                play_at(rank) for rank, entry in enumerate(entries) if entries[0].equity - entry.equity < THRESHOLDS[0]
            ]
            if meant := next((play for play in sound if play in ply.action.rivals), None):
                message = f"{ply.action.token} is read as {ply.move}, a blunder that loses {loss:.3f}"
                hint = f"a capital is often written for the obvious play; did you mean {rolled}: {format_play(meant)}?"
                self._problems.warn(ply.action.where, message, hint)
        asked = ply.before._replace(dice=dice)
        return self._slip(
            ply, Slip(ply.side, loss, sign_for(loss, THRESHOLDS), asked, ply.move, format_play(play_at(0))), table
        )
