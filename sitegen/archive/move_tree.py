"""How an archive's games opened, as a tree of moves for the templates."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from sitegen.archive.entries import Entry, OpeningLine
from sitegen.jobs.facts import PageName
from sitegen.theme.variables import Data

_TREE_BRANCHES = 400  # in a large archive, lines rarer than one game in this many are not followed further
_GAMES_AT_A_LEAF = 8


class _PlayedLine(NamedTuple):
    opening: OpeningLine
    page: PageName


def move_trees(entries: Sequence[Entry], title_of: Callable[[Entry], str]) -> list[Data]:
    """One for each kind of game."""
    by_game: dict[str, list[_PlayedLine]] = defaultdict(list)
    for entry in entries:
        for line in entry.lines:
            by_game[entry.game].append(_PlayedLine(line, PageName(title_of(entry), entry.address)))
    return [
        {"game": game, "branches": _branches(lines, 0, fewest=max(2, len(lines) // _TREE_BRANCHES))}
        for game, lines in sorted(by_game.items())
    ]


def _branches(lines: Sequence[_PlayedLine], depth: int, fewest: int) -> list[Data]:
    """The commonest move first. One that fewer than `fewest` games played lists them, and is not followed."""
    by_move: dict[str, list[_PlayedLine]] = defaultdict(list)
    for line in lines:
        if depth < len(line.opening.moves):
            by_move[line.opening.moves[depth]].append(line)
    branches = []
    for move in sorted(by_move, key=lambda move: (-len(by_move[move]), move)):
        following = by_move[move]
        further = _branches(following, depth + 1, fewest) if len(following) >= fewest else []
        games = list(dict.fromkeys(line.page for line in following))
        branches.append(
            {
                "move": move,
                "count": len(following),
                "score": _percentage(following, depth),
                "branches": further,
                "games": [] if further else games[:_GAMES_AT_A_LEAF],
            }
        )
    return branches


def _percentage(lines: Sequence[_PlayedLine], depth: int) -> int | None:
    """What the side that makes the move at `depth` scored."""
    scores = [line.opening.points for line in lines if line.opening.points is not None]
    if not scores:
        return None
    if depth % 2:
        scores = [1 - points for points in scores]
    return round(100 * sum(scores) / len(scores))
