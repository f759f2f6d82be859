"""Piece letters in each language."""

from __future__ import annotations

from functools import cache

import chess

DESCRIPTIVE = "descriptive"
PIECES = (chess.KING, chess.QUEEN, chess.ROOK, chess.BISHOP, chess.KNIGHT)

# King, queen, rook, bishop, knight. Where languages share letters, messages name the first.
LETTERS = {
    "en": "K Q R B N",
    "nl": "K D T L P",
    "de": "K D T L S",
    "fr": "R D T F C",
    "es": "R D T A C",
    "it": "R D T A C",
    "ca": "R D T A C",
    "pt": "R D T B C",
    "ro": "R D T N C",
    "sv": "K D T L S",
    "da": "K D T L S",
    "no": "K D T L S",
    "nb": "K D T L S",
    "nn": "K D T L S",
    "fi": "K D T L R",
    "is": "K D H B R",
    "pl": "K H W G S",
    "cs": "K D V S J",
    "hu": "K V B F H",
    "ru": "Кр Ф Л С К",
}
_FIGURINES = dict(zip("♔♕♖♗♘♚♛♜♝♞", PIECES * 2, strict=True)) | {"♙": chess.PAWN, "♟": chess.PAWN}
_OTHER_SPELLINGS = {
    "en": {"Kt": chess.KNIGHT},
    # Typed with the Latin letters that look the same.
    "ru": {"Kp": chess.KING, "Кp": chess.KING, "Kр": chess.KING, "K": chess.KNIGHT, "C": chess.BISHOP},
}


@cache
def pieces_by_letter(language: str) -> dict[str, chess.PieceType]:
    return dict(zip(LETTERS[language].split(), PIECES, strict=True)) | _OTHER_SPELLINGS.get(language, {}) | _FIGURINES


@cache
def from_english(language: str) -> dict[int, str]:
    """A table for str.translate."""
    return {ord(english): own for english, own in zip("KQRBN", LETTERS[language].split(), strict=True)}
