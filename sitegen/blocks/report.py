"""A match report's figures and mistakes in words, for a page and for a draft alike."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from sitegen.blocks.block import Block
from sitegen.blocks.rows import row_numbers
from sitegen.games.match_report import THRESHOLDS, Errors, Judged, decisions, is_analysed, performance
from sitegen.games.record import Ply
from sitegen.games.review import SIGNS

_NO_FIGURE = "–"


class ListedMistake(NamedTuple):
    block: Block
    judged: Judged
    place: str  # such as "Game 2, 14)"

    @property
    def is_missed_double(self) -> bool:
        """Not doubling is no ply of its own, so the roll that followed holds it."""
        return self.judged.is_cube and not self.block.game.decisions(self.judged.ply)

    @property
    def best(self) -> str:
        best = self.judged.decision.best
        return self.block.words(best.replace(" ", "_")) if self.judged.is_cube and best else best

    @property
    def loss(self) -> str:
        return f"−{self.judged.decision.loss:.3f}"


class Report:
    """Of games between the same two players."""

    def __init__(self, blocks: Sequence[Block]) -> None:
        self.blocks, self.words = blocks, blocks[0].words
        self.players = (blocks[0].player(0), blocks[0].player(1))

    def seat(self, block: Block, ply: Ply) -> int:
        """The index in `players` of who made the ply. Players may change sides between games."""
        has_changed_sides = block.player(0) != self.players[0]
        return 1 - ply.side if has_changed_sides else ply.side

    def figures(self) -> list[tuple[str, str, str]]:
        """Rows of a name, and each player's figure."""
        words = self.words
        plies = [(self.seat(block, ply), ply) for block in self.blocks for ply in block.record.plies]
        both = [performance([ply for seat, ply in plies if seat == wanted]) for wanted in (0, 1)]
        rows = {
            words("error_rate"): [_rate(one.overall) for one in both],
            words("error_rate_plays"): [_rate(one.plays) for one in both],
            words("error_rate_cube"): [_rate(one.cube) for one in both],
            words("equity_lost"): [f"{one.overall.lost:.3f}" for one in both],
            words("decisions"): [str(one.overall.decisions) for one in both],
            f"{words('mistakes')} {' / '.join(SIGNS)}": [
                " / ".join(str(one.signs.count(sign)) for sign in SIGNS) for one in both
            ],
            words("luck"): [_NO_FIGURE if one.luck is None else f"{one.luck:+.3f}".replace("-", "−") for one in both],
        }
        return [(name, first, second) for name, (first, second) in rows.items()]

    def method(self) -> str:
        dubious, mistake, blunder = THRESHOLDS
        sentences = [self.words("report_method", dubious=dubious, mistake=mistake, blunder=blunder)]
        analyses = [ply.analysis for block in self.blocks for ply in block.record.plies]
        if not any(analysis and analysis.luck is not None for analysis in analyses):
            sentences.append(self.words("report_no_luck"))
        analysed = sum(is_analysed(block.record) for block in self.blocks)
        if analysed < len(self.blocks):
            sentences.append(self.words("report_partial", count=analysed, total=len(self.blocks)))
        return " ".join(sentences)

    def game_name(self, block: Block) -> str:
        standing = block.record.standing
        return self.words("game_number", number=standing.number if standing else self.blocks.index(block) + 1)

    def mistakes(self) -> list[ListedMistake]:
        """The worst first."""
        found = []
        for block in self.blocks:
            rows = row_numbers(block.record.plies)
            for judged in decisions(block.record.plies):
                if judged.sign:
                    found.append(ListedMistake(block, judged, f"{self.game_name(block)}, {rows[judged.ply.anchor]})"))
        return sorted(found, key=lambda mistake: -mistake.judged.decision.loss)


def reports(blocks: Sequence[Block]) -> Iterator[Report]:
    """One for each run of games between the same players, if it has analysis."""
    for _, run in groupby(blocks, lambda block: {block.player(0), block.player(1)}):
        games = [block for block in run if block.record.plies]
        if any(is_analysed(block.record) for block in games):
            yield Report(games)


def _rate(errors: Errors) -> str:
    return _NO_FIGURE if errors.rate is None else f"{errors.rate:.1f}"
