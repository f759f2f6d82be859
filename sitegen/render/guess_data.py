"""The moves to guess, as static/guess/ reads them. Every game carries them, so they are packed small."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from sitegen.drawing.scene import Placed
from sitegen.layout.guessing import GuessedMove, Guessing
from sitegen.layout.move_input import Spot

GUESS_WORDS = (
    "guess_as", "guess_turn", "guess_missed", "guess_hint", "guess_show", "guess_leave", "guess_score", "guess_lines",
    "guess_board", "right", "try_again", "hop",
)  # fmt: skip

# A spot is written as one character, counted from this one. HTML forbids some of those that follow "z".
_FIRST_SPOT = ord("À")


class GuessTables:
    """`places` gives the page's number for a placed sprite."""

    def __init__(self, places: Mapping[Placed, int]) -> None:
        self._places = places
        self._spots: dict[tuple[Spot, ...], int] = {}
        self._games: dict[str, dict[str, Any]] = {}

    def add(self, block_id: str, guessing: Guessing, anchors: Sequence[str]) -> None:
        """One game's data, with an entry in `moves` for each frame."""
        letters = {
            number: {spot.name: chr(_FIRST_SPOT + index) for index, spot in enumerate(side.spots)}
            for number, side in guessing.sides.items()
        }
        moves = [guessing.moves.get(anchor) for anchor in anchors]
        sides = [
            {
                "number": number,
                "name": side.name,
                "spots": self._spots.setdefault(side.spots, len(self._spots)),
                "pieces": [sprite.id for sprite in side.pieces],
            }
            for number, side in sorted(guessing.sides.items())
        ]
        occasional = {
            "bottom": guessing.bottom_side,
            "stacks": guessing.stacks_pieces,
            "before": guessing.shows_before,
            "repertoire": guessing.is_repertoire,
        }
        data = {
            "sides": sides,
            "moves": [self._move(move, letters.get(move.side, {})) if move else 0 for move in moves],
        }
        self._games[block_id] = data | {name: int(value) for name, value in occasional.items() if value}

    def shared(self) -> dict[str, Any]:
        """The games stand together, and spots are in columns (labels, x, y, width, height), to compress better."""
        columns = [list(zip(*((spot.label, *spot.box) for spot in spots), strict=True)) for spots in self._spots]
        return {"guess": self._games, "guessSpots": columns} if columns else {}

    def _move(self, move: GuessedMove, letters: Mapping[str, str]) -> str | list[Any]:
        """Such as `0MU`: the side, `?` if the move is poor, and each way's hops, with spaces between the ways."""
        ways = " ".join("".join(letters[spot] for hop in way for spot in hop) for way in move.ways)
        text = f"{move.side}{'?' if move.is_poor else ''}{ways}"
        changes = [[self._places[item] for item in items] for items in (move.removed, move.added)]
        if move.added:
            return [text, *changes]
        return [text, changes[0]] if move.removed else text
