"""How an archive's games opened, as a tree of moves for the templates."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from sitegen.archive.entries import Entry, OpeningLine
from sitegen.jobs.facts import PageName
from sitegen.theme.variables import Data
from sitegen.words import Words

_TREE_BRANCHES = 400  # in a large archive, lines rarer than one game in this many are not followed further
_GAMES_AT_A_LEAF = 8


class PlayedLine(NamedTuple):
    """How one game opened, be it a game of a match."""

    opening: OpeningLine
    page: PageName
    occasion: str  # its event and date

    def page_after(self, moves: int) -> PageName:
        return PageName(self.page.title, f"{self.page.address}#{self.opening.anchors[moves]}")

    def points(self, depth: int) -> float | None:
        """What the side that makes the move at `depth` scored."""
        points = self.opening.points
        return 1 - points if points is not None and depth % 2 else points


def played_lines(
    entries: Sequence[Entry], title_of: Callable[[Entry], str], words: Words
) -> dict[str, list[PlayedLine]]:
    """By the kind of game."""
    by_game: dict[str, list[PlayedLine]] = defaultdict(list)
    for entry in entries:
        occasion = " · ".join(filter(None, (entry.event, entry.date)))
        for line in entry.lines:
            title = title_of(entry)
            if line.game_number:
                title = words("game_of_match", match=title, number=line.game_number)
            by_game[entry.game].append(PlayedLine(line, PageName(title, entry.address), occasion))
    return dict(sorted(by_game.items()))


def move_tree(lines: Sequence[PlayedLine]) -> list[Data]:
    return _branches(lines, 0, fewest=max(2, len(lines) // _TREE_BRANCHES))


def _branches(lines: Sequence[PlayedLine], depth: int, fewest: int) -> list[Data]:
    """The commonest move first. One that fewer than `fewest` games played lists them, and is not followed."""
    by_move: dict[str, list[PlayedLine]] = defaultdict(list)
    for line in lines:
        if depth < len(line.opening.moves):
            by_move[line.opening.moves[depth]].append(line)
    branches = []
    for move in sorted(by_move, key=lambda move: (-len(by_move[move]), move)):
        following = by_move[move]
        further = _branches(following, depth + 1, fewest) if len(following) >= fewest else []
        ending = [line for line in following if not further or len(line.opening.moves) == depth + 1]
        games = [line.page_after(depth + 1) for line in ending]
        branches.append(
            {
                "move": move,
                "count": len(following),
                "score": percentage(line.points(depth) for line in following),
                "branches": further,
                "games": games[:_GAMES_AT_A_LEAF],
                "more": games[_GAMES_AT_A_LEAF:],
            }
        )
    return branches


def percentage(points: Iterable[float | None]) -> int | None:
    """Of the games that have a result."""
    scores = [scored for scored in points if scored is not None]
    return round(100 * sum(scores) / len(scores)) if scores else None
