"""The kinds of chess file, and how each is told from the others."""

from __future__ import annotations

import re

from sitegen.games.chess.formats import algebraic, descriptive, export
from sitegen.games.chess.formats.pgn_tags import TAG
from sitegen.games.chess.rules.position import FEN
from sitegen.games.file_formats import BinaryFormat, TextFormat

# A database's index opens with the sizes of its header, which grew after ChessBase 6, and of its records.
_CHESSBASE_HEADERS = (b"\0\0\x24\0\x2e\x01", b"\0\0\x2c\0\x2e\x01")
_CHESSBASE_SUFFIXES = (".cbh", ".cbg", ".cbv", ".2cbh")


def _is_pgn(text: str) -> bool:
    """Tags are not needed: whatever opens as the moves in a fence do will do."""
    move = rf"(?:{algebraic.MOVE}|{descriptive.MOVE})"
    if re.search(rf"(?m)^[ \t]*(?:{TAG}|1\.[ .]*{move})|\A\s*(?:{move}\s+){{2}}", text):
        return True
    comments = r"(?:\s|\{[^}]*\}|\[#\]|\$\d+|^[ \t]*[;%>].*)*+"
    number = r"(?:\d{1,4}[\s.…]|[.…]{1,3})[\s.…]*+"
    # What follows the first move tells it from a word.
    sequel = rf"[!?]*[\s,;.]*+(?:\Z|{move}|[\d{{(\[$*>½±∓⩲⩱∞=+])"
    return bool(re.match(rf"(?m){comments}(?:{number})?(?![a-h]{{2}}\b|--|00){move}{sequel}", text))


def _is_fen(text: str) -> bool:
    return bool(re.search(rf"(?m)^[ \t]*(?:FEN:? *)?(?:{FEN})", text))


def _is_chessbase(data: bytes, name: str) -> bool:
    return data.startswith(_CHESSBASE_HEADERS) or (name.lower().endswith(_CHESSBASE_SUFFIXES) and b"\0" in data)


FILE_FORMATS = (
    TextFormat("pgn", "PGN", _is_pgn, export.write_pgn),
    TextFormat("fen", "FEN or EPD", _is_fen),
    BinaryFormat(
        "cbh",
        "ChessBase's own binary format",
        _is_chessbase,
        advice="export the games as a PGN file from that program, and use the export",
    ),
)
