"""The chess sets: those that are built in, and an author's own."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path

import chess.svg

from sitegen.drawing.scene import Sprite
from sitegen.games.artwork import Artwork, OwnArtwork
from sitegen.options import Options

SQUARE = 54
SET_FOLDER = Path(__file__).with_name("piece_sets")  # written by tools/extract_pieces.py
NAMES = dict(zip("PNBRQK", ("pawn", "knight", "bishop", "rook", "queen", "king"), strict=True))

_USUAL = "cburnett"
_ARTISTS = {_USUAL: "Colin M. L. Burnett", "noto": "Noto Project", "dejavu": "DejaVu Fonts", "tabler": "Paweł Kuna"}


def _file_names(letter: str) -> tuple[str, ...]:
    """As Lichess, Wikimedia Commons and people name them."""
    side, shade = ("white", "l") if letter.isupper() else ("black", "d")
    kind, name = letter.upper(), NAMES[letter.upper()]
    commons = f"Chess_{kind}{shade}t45"
    return side[0] + kind, f"{side}-{name}", f"{name}-{side}", f"{side[0]}-{name}", f"{name}-{side[0]}", commons


ARTWORK = Artwork(tuple(_ARTISTS), {letter: _file_names(letter) for letter in "KQRBNPkqrbnp"}, SQUARE)


class PieceSet:
    """Compares by identity, as its sprites do."""

    def __init__(self, markup: Mapping[str, str], artist: str = "") -> None:
        self.artist = artist  # empty for an author's own
        self._sprites = {
            letter: Sprite(shapes, SQUARE, SQUARE, slides=True, is_authors=not artist)
            for letter, shapes in markup.items()
        }

    def __getitem__(self, letter: str) -> Sprite:
        return self._sprites[letter]


def choose_pieces(options: Options) -> PieceSet:
    if isinstance(value := options.get("pieces"), OwnArtwork):
        return _own_set(tuple(value.markup.items()))
    return _built_in_set(options.choice("pieces", ARTWORK.built_in) if options.text("pieces") else _USUAL)


@lru_cache(maxsize=16)
def _own_set(markup: tuple[tuple[str, str], ...]) -> PieceSet:
    return PieceSet(dict(markup))


@cache
def _built_in_set(name: str) -> PieceSet:
    if name != _USUAL:
        return PieceSet(json.loads((SET_FOLDER / f"{name}.json").read_text("ascii")), _ARTISTS[name])
    plain = {letter: re.sub(r' (id|class)="[^"]*"', "", shapes) for letter, shapes in chess.svg.PIECES.items()}
    placed = {letter: f'<g transform="translate(.9 .4) scale(1.16)">{shapes}</g>' for letter, shapes in plain.items()}
    return PieceSet(placed, _ARTISTS[name])
