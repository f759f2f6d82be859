"""A chess position as a small frozen value, and the ways to write one."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

import chess

from sitegen.problems import Mistake, quoted, suggest

FEN = r"(?:[1-8pnbrqkPNBRQK]{1,8}/){7}[1-8pnbrqkPNBRQK]{1,8}(?: +[wb](?: +[-A-Ha-hKQkq]{1,4} +(?:-|[a-h][36])(?: +\d+ +\d+(?![.\d]))?)?)?"  # noqa: E501

_FAULTS = {
    chess.STATUS_MISSING_KING: "a king is missing",
    chess.STATUS_TOO_MANY_KINGS: "one side has two kings",
    chess.STATUS_PAWNS_ON_BACKRANK: "a pawn stands on the first or last rank",
    chess.STATUS_OPPOSITE_CHECK: "the side that is not to move is in check",
}
_FILES_IN = [tuple(chess.scan_forward(rank)) for rank in range(256)]


class Setup(NamedTuple):
    """A snapshot of a chess.Board. Taking one costs a fiftieth of writing a FEN."""

    pieces: tuple[int, ...]  # bitboards, pawns to kings
    white: int
    black: int
    turn: bool
    castling: int
    en_passant: int | None
    halfmoves: int
    fullmove: int
    chess960: bool

    @classmethod
    def of(cls, b: chess.Board) -> Setup:
        pieces = b.pawns, b.knights, b.bishops, b.rooks, b.queens, b.kings
        black, white = b.occupied_co
        return cls(
            pieces,
            white,
            black,
            b.turn,
            b.castling_rights,
            b.ep_square,
            b.halfmove_clock,
            b.fullmove_number,
            b.chess960,
        )

    def board(self) -> chess.Board:
        board = chess.Board(None, chess960=self.chess960)
        board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings = self.pieces
        board.occupied_co, board.occupied = [self.black, self.white], self.white | self.black
        board.turn, board.castling_rights, board.ep_square = self.turn, self.castling, self.en_passant
        board.halfmove_clock, board.fullmove_number = self.halfmoves, self.fullmove
        return board

    def fen(self) -> str:
        """As `chess.Board.fen` writes it, but from remembered ranks, since every frame needs one."""
        layers = [squares.to_bytes(8) for squares in (self.white, *self.pieces)]
        placement = "/".join(map(_rank_fen, *layers))
        passed = "-"
        if self.en_passant is not None and self.board().has_legal_en_passant():
            passed = chess.SQUARE_NAMES[self.en_passant]
        turn = "w" if self.turn else "b"
        return f"{placement} {turn} {self._castling_fen()} {passed} {self.halfmoves} {self.fullmove}"

    def _castling_fen(self) -> str:
        if not self.castling:
            return "-"
        _, _, _, rooks, _, kings = self.pieces
        rooks, kings = rooks & chess.BB_BACKRANKS, kings & chess.BB_BACKRANKS
        return _castling_fen(rooks, kings, self.white & (rooks | kings), self.castling, self.chess960)

    def groups(self) -> list[tuple[str, int]]:
        """Each kind of piece by its FEN letter, with the squares it stands on."""
        return [(letter, squares & self.white) for letter, squares in zip("PNBRQK", self.pieces, strict=True)] + [
            (letter, squares & self.black) for letter, squares in zip("pnbrqk", self.pieces, strict=True)
        ]

    def fault(self) -> str:
        """Why no game could be played from here, if none could."""
        status = self.board().status()
        return next((text for flag, text in _FAULTS.items() if status & flag), "")


@lru_cache(maxsize=32768)
def _rank_fen(white: int, *pieces: int) -> str:
    """Each argument has a bit for each file."""
    letters = ["1"] * 8
    for letter, files in zip("pnbrqk", pieces, strict=True):
        for file in _FILES_IN[files]:
            letters[file] = letter.upper() if white >> file & 1 else letter
    text = "".join(letters)
    for empty in range(8, 1, -1):
        text = text.replace("1" * empty, str(empty))
    return text


@lru_cache(maxsize=1024)
def _castling_fen(rooks: int, kings: int, white: int, castling: int, chess960: bool) -> str:
    """Only the kings and rooks on the back ranks bear on it, and they seldom move."""
    black = (rooks | kings) & ~white
    home = Setup((0, 0, 0, rooks, 0, kings), white, black, chess.WHITE, castling, None, 0, 1, chess960)
    return home.board().castling_xfen()


START = Setup.of(chess.Board())


def parse_position(text: str, chess960: bool = False) -> Setup:
    """`start`, `empty`, a FEN, or piece lists such as `Kg1 Rf1 g2 / Kg8 h7`. Raises Mistake."""
    text = " ".join(text.replace("–", "-").split())
    named = {"start": chess.STARTING_FEN, "empty": "8/8/8/8/8/8/8/8 w - - 0 1"}
    if text.isalpha() and text.lower() not in named:
        raise Mistake(f"cannot read the position {quoted(text)}", suggest(text, [*named, "a FEN"]))
    try:
        listed = len(re.findall("[/;]", text)) == 1
        board = _from_lists(text) if listed else chess.Board(named.get(text.lower(), text), chess960=chess960)
    except ValueError as error:
        cause = str(error).partition(":")[0]
        raise Mistake(
            f"cannot read this FEN: {cause}", f"copy it again, whole. It looks like {chess.STARTING_FEN}"
        ) from None
    board.chess960 = chess960 or board.has_chess960_castling_rights()
    board.castling_rights = board.clean_castling_rights()
    return Setup.of(board)


def _from_lists(text: str) -> chess.Board:
    board = chess.Board(None)
    for color, half in zip(chess.COLORS, re.split("[/;]", text), strict=True):
        for entry in half.replace(",", " ").split():
            match = re.fullmatch(r"([KQRBNP]?)([a-h][1-8])", entry)
            if not match:
                raise Mistake(
                    f"cannot read the piece {quoted(entry)}", "list White's and then Black's: Kg1 g2 / Kg8 Rd8"
                )
            if board.piece_at(square := chess.parse_square(match[2])):
                raise Mistake(f"two pieces stand on {match[2]}", "give each square once")
            board.set_piece_at(square, chess.Piece(chess.PIECE_SYMBOLS.index((match[1] or "p").lower()), color))
    return board
