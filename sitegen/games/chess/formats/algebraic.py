"""Algebraic notation, short or long, in any language's letters: from a written move to the legal one."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

import chess

from sitegen.games.chess.formats.letters import LETTERS, from_english, pieces_by_letter
from sitegen.problems import Mistake, listed, quoted

DASH = "[-–—‑−]"
CASTLING = rf"[O0oО]{DASH}[O0oО](?:{DASH}[O0oО])?|OOO?"
NULL = r"--|Z0|0000|@@@@"
# A plus is a check unless it starts a sign such as += or +-.
CHECK = r"(?:(?:\+\+|[+#†‡])(?![-=/−–])|\s?(?:ch|mate)\b\.?)"
EN_PASSANT = r"\s?(?:e\.\s?p\.?|ep\b)"

_FILE = "[a-hасе]"  # Russian typists use the Cyrillic letters that look the same
_TAKES = "[x×:хX]"
_PIECE = r"[KК][pр]|Kt|[A-ZА-Я♔-♟][\ufe0e\ufe0f]?|[i-wyz]"
_PARTS = (
    rf"(?P<piece>{_PIECE})?(?P<file>{_FILE})?(?P<rank>[1-8])?"
    # Books space out the long form: Bb5 : c6.
    rf"(?:(?P<takes>{_TAKES}|(?<=[1-8]) {_TAKES} )|{DASH}|(?<=[1-8]) {DASH} )?(?P<to>{_FILE}[1-8])"
    rf"(?:(?<=[18])(?:[=/]?(?P<promotion>[A-ZА-Я♔-♟a-z](?![a-z1-8]))|\((?P<bracketed>[A-ZА-Я♔-♟])\)))?(?P<colon>:)?"
    rf"|(?P<from_file>[a-h]){_TAKES}?(?P<to_file>[a-h])"
)
_MOVE = re.compile(
    rf"(?:(?P<castling>{CASTLING})|(?P<null>{NULL})|{_PARTS})(?:{EN_PASSANT})?(?P<check>{CHECK})?(?:{EN_PASSANT})?"
)
MOVE = re.sub(r"\?P<\w+>", "?:", _MOVE.pattern)

_LATIN = str.maketrans("асе", "ace")


class Spelling(NamedTuple):
    """What a move's text says, before any board is consulted."""

    piece: chess.PieceType | None = None  # None where the squares alone say it, as in g1f3
    origins: int = chess.BB_ALL
    targets: int = 0
    promotion: chess.PieceType | None = None
    takes: bool = False
    check: str = ""  # "+", "++" or "#"
    castling: str = ""  # "O-O" or "O-O-O"
    null: bool = False


class UnknownLetter(Mistake):
    """A letter that is no piece in the language being read."""


def check_sign(text: str | None) -> str:
    text = (text or "").strip(" .")
    if text in ("#", "‡") or "mate" in text:
        return "#"
    return text if text in ("", "++") else "+"


def castling_side(text: str) -> str:
    return "O-O-O" if len(re.findall(r"\w", text)) == 3 else "O-O"


@lru_cache(maxsize=16384)
def parse_move(text: str, language: str) -> Spelling:
    """Raises Mistake for text that is no move."""
    if not (match := _MOVE.fullmatch(text)):
        raise Mistake(f"cannot read the move {quoted(text)}", "a move looks like e4, Nf3, exd5 or O-O")
    check = check_sign(match["check"])
    if match["null"]:
        return Spelling(check=check, null=True)
    if match["castling"]:
        return Spelling(check=check, castling=castling_side(match["castling"]))
    if match["from_file"]:
        origins, targets = (chess.BB_FILES[ord(match[name]) - 97] for name in ("from_file", "to_file"))
        return Spelling(chess.PAWN, origins, targets, takes=True, check=check)
    to, file = match["to"].translate(_LATIN), (match["file"] or "").translate(_LATIN)
    piece: chess.PieceType | None = chess.PAWN
    if match["piece"]:
        piece = _piece(match["piece"], language)
    elif file and match["rank"]:
        piece = None  # whatever stands on that square
    # A pawn with no file of its own moves straight ahead.
    file = file or (to[0] if piece == chess.PAWN else "")
    origins = chess.BB_FILES[ord(file) - 97] if file else chess.BB_ALL
    origins &= chess.BB_RANKS[int(match["rank"]) - 1] if match["rank"] else chess.BB_ALL
    promoted = match["promotion"] or match["bracketed"]
    promotion = _piece(promoted, language) if promoted else None
    target = chess.BB_SQUARES[chess.parse_square(to)]
    return Spelling(piece, origins, target, promotion, bool(match["takes"] or match["colon"]), check)


def _piece(letter: str, language: str) -> chess.PieceType:
    letter = letter.rstrip("\ufe0e\ufe0f").capitalize()
    if piece := pieces_by_letter(language).get(letter):
        return piece
    raise UnknownLetter(
        f"{letter} is not a piece letter", f"with letters: {language} the pieces are {LETTERS[language]}"
    )


def castlings(board: chess.Board, side: str) -> list[chess.Move]:
    return [move for move in board.generate_castling_moves() if board.is_kingside_castling(move) == (side == "O-O")]


def find_move(board: chess.Board, text: str, spelling: Spelling, language: str) -> chess.Move:
    """The one legal move that fits. Raises Mistake for none or several."""
    if spelling.null:
        return chess.Move.null()
    if spelling.castling:
        moves = castlings(board, spelling.castling)
    elif spelling.piece:
        origins = spelling.origins & board.pieces_mask(spelling.piece, board.turn)
        moves = list(board.generate_legal_moves(origins, spelling.targets & ~board.occupied_co[board.turn]))
    else:
        moves = list(board.generate_legal_moves(spelling.origins, spelling.targets))
    if not moves and spelling.piece in (None, chess.KING) and spelling.origins.bit_count() == 1:
        moves = [
            move for move in board.generate_castling_moves(spelling.origins) if 1 << move.to_square == spelling.targets
        ]
    fitting = [move for move in moves if move.promotion == spelling.promotion]
    if len(fitting) == 1:
        return fitting[0]
    if moves and not spelling.promotion:
        cause = "is ambiguous" if fitting else "does not say what the pawn becomes"
        raise Mistake(f"{text} {cause}", f"did you mean {spelled(board, moves, language)}?")
    raise illegal(board, text, spelling, language)


def play_plain_move(board: chess.Board, spelling: Spelling) -> tuple[chess.Move, str] | None:
    """A short cut for most of a game's moves: only one piece of the kind can reach the square, and it may.

    Plays such a move, and returns it with its SAN. Any other is left, unplayed, to `find_move`.
    """
    if spelling.piece in (None, chess.PAWN) or spelling.promotion or spelling.targets & board.occupied_co[board.turn]:
        return None
    target = chess.msb(spelling.targets)
    movers = board.attackers_mask(board.turn, target) & board.pieces_mask(spelling.piece, board.turn)
    if movers.bit_count() != 1 or not movers & spelling.origins:
        return None
    takes = "x" if spelling.targets & board.occupied else ""
    move = chess.Move(chess.msb(movers), target)
    board.push(move)
    if board.was_into_check():
        board.pop()
        return None
    check = ""
    if board.is_check():
        check = "#" if board.is_checkmate() else "+"
    return move, f"{chess.piece_symbol(spelling.piece).upper()}{takes}{chess.SQUARE_NAMES[target]}{check}"


def spelled(board: chess.Board, moves: list[chess.Move], language: str = "en") -> str:
    return listed((board.san(move).translate(from_english(language)) for move in moves), separator=" or ")


def illegal(board: chess.Board, text: str, spelling: Spelling, language: str) -> Mistake:
    message = f"{text} is not a legal move for {'White' if board.turn else 'Black'}"
    legal = list(board.legal_moves)
    if not legal:
        return Mistake(
            f"{message}: the game has ended in {'mate' if board.is_check() else 'stalemate'}", "remove what follows"
        )
    if board.is_check():
        message += ", who is in check"

    def distance(move: chess.Move) -> tuple[int, int]:
        other_piece = board.piece_type_at(move.from_square) != (spelling.piece or chess.PAWN)
        gap = chess.square_manhattan_distance(move.to_square, chess.lsb(spelling.targets)) if spelling.targets else 0
        other_origin = not (1 << move.from_square) & spelling.origins
        # bc4 for Bc4 is a slip of the shift key.
        return (
            -1 if board.san(move).lower().rstrip("+#") == text.lower() else 2 * other_piece + min(gap, 3)
        ), other_origin

    if spelling.castling:
        return Mistake(message, "the king or rook has moved, something is in the way, or the king would cross a check")
    closest = min(map(distance, legal))
    hint = f"did you mean {spelled(board, [move for move in legal if distance(move) == closest][:3], language)}?"
    return Mistake(message, hint)
