"""English descriptive notation (`P-K4`, `Kt - K B 3`, `QxQPch`), where later moves settle an ambiguous one."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import chess

from sitegen.games.chess.formats.algebraic import (
    DASH,
    EN_PASSANT,
    Spelling,
    castling_side,
    castlings,
    check_sign,
    spelled,
)
from sitegen.games.chess.rules.position import START, Setup
from sitegen.problems import Mistake

_OFFICER = "(?:R|Kt|N|B)"
_FILE = rf"(?:[KQ] ?{_OFFICER}|{_OFFICER}|[KQ])"
_SQUARE = rf"{_FILE} ?(?:[1-8]|sq\b\.?)"
_MAN = rf"(?:(?:{_FILE} ?)?P|{_FILE})"
_ON = rf"(?: ?\((?:{_SQUARE}|[1-8])\)|/(?:{_SQUARE}|[1-8]))"
_MOVE = re.compile(
    rf"(?:(?P<castling>[O0] ?{DASH} ?[O0](?: ?{DASH} ?[O0])?"
    r"|[Cc]astles(?: ?\(?(?P<wing>[KQ])(?: ?R|[- ]?side)?\b(?! ?(?:[-–—x×]|[RNBP]|Kt))\)?)?)"
    rf"|(?P<man>{_MAN})(?P<origin>{_ON})? ?(?:{DASH} ?(?P<square>{_SQUARE})"
    # In spaced print the next move's first letter must not be taken for part of the victim's name.
    rf"|[x×X] ?(?P<victim>{_MAN})(?!t| ?(?:{DASH}|[x×X]) ?[KQRBNP])(?P<at>{_ON})?)"
    rf"(?: ?[=/(] ?(?P<promotion>Q|{_OFFICER})\)?)?)(?:{EN_PASSANT})?"
    r"(?P<check> ?(?:(?:dis|dbl|double)\.? ?)?(?:check|ch)\b\.?| ?mate\b|\+\+|[+#](?![-=/]))?"
)
MOVE = re.sub(r"\?P<\w+>", "?:", _MOVE.pattern)

_KINDS = {"P": chess.PAWN, "N": chess.KNIGHT, "B": chess.BISHOP, "R": chess.ROOK, "Q": chess.QUEEN, "K": chess.KING}
_FILES = {
    "QR": "a",
    "QN": "b",
    "QB": "c",
    "Q": "d",
    "K": "e",
    "KB": "f",
    "KN": "g",
    "KR": "h",
    "R": "ah",
    "N": "bg",
    "B": "cf",
}
_MOST_READINGS = 64


class _Reading(NamedTuple):
    """One way to understand the moves so far."""

    board: chess.Board
    wings: Mapping[chess.Square, str]  # on which side of the board each piece began, where that is known
    moves: tuple[_Reading, chess.Move] | None
    rival: tuple[int, chess.Move] | None = None  # another move at that index that led to this same position


class Resolved(NamedTuple):
    """The moves that are certain, and what stopped the rest."""

    moves: list[chess.Move]
    mistake: Mistake | None = None


def claims(text: str) -> Spelling:
    """What the text says about capture and check."""
    match = _MOVE.fullmatch(text)
    return Spelling(takes=bool(match and match["victim"]), check=check_sign(match and match["check"]))


def resolve(start: Setup, texts: Sequence[str]) -> Resolved:
    wings = {square: "Q" if square % 8 < 4 else "K" for square in chess.SQUARES} if start == START else {}
    readings = [_Reading(start.board(), wings, None)]
    for text in texts:
        following: dict[Setup, _Reading] = {}
        for reading in readings:
            for move in fitting_moves(reading.board, text, reading.wings):
                _merge(following, _played(reading, move))
        if not following:
            hint = "each player counts the ranks from their own side"
            return _agreed(start, readings, texts, Mistake(f"{text} fits no legal move", hint))
        readings = list(following.values())
        if len(readings) > _MOST_READINGS:
            break
    return _agreed(start, readings, texts, None)


def _played(reading: _Reading, move: chess.Move) -> _Reading:
    board, wings = reading.board.copy(stack=False), dict(reading.wings)
    if board.is_castling(move):
        kingside = board.is_kingside_castling(move)
        wings[move.to_square + (-1 if kingside else 1)] = "K" if kingside else "Q"
    wings[move.to_square] = "" if move.promotion else wings.get(move.from_square, "")
    board.push(move)
    return _Reading(board, wings, (reading, move), reading.rival)


def _moves(reading: _Reading) -> list[chess.Move]:
    moves = []
    while reading.moves:
        reading, move = reading.moves
        moves.append(move)
    return moves[::-1]


def _merge(readings: dict[Setup, _Reading], reading: _Reading) -> None:
    key = Setup.of(reading.board)._replace(halfmoves=0)
    first = readings.setdefault(key, reading)
    if first is not reading and not first.rival:
        pairs = enumerate(zip(_moves(first), _moves(reading), strict=True))
        readings[key] = first._replace(rival=next((at, theirs) for at, (ours, theirs) in pairs if ours != theirs))


def _agreed(start: Setup, readings: list[_Reading], texts: Sequence[str], mistake: Mistake | None) -> Resolved:
    lines = [_moves(reading) for reading in readings]
    board = start.board()
    for index, choices in enumerate(zip(*lines, strict=True)):
        rivals = [reading.rival[1] for reading in readings if reading.rival and reading.rival[0] == index]
        if len(distinct := list(dict.fromkeys([*choices, *rivals]))) > 1:
            hint = f"it can be {spelled(board, distinct)}; name the wing, as in QR-K1, P-KB4 or PxKP"
            if mistake:
                hint += f"\nfurther on, {mistake.message} under any reading"
            return Resolved(
                lines[0][:index], Mistake(f"{texts[index]} is ambiguous, and no later move settles it", hint)
            )
        board.push(choices[0])
    return Resolved(lines[0], mistake)


def _compact(text: str | None) -> str:
    return re.sub(r"[\s()/.]", "", text or "").replace("Kt", "N").replace("sq", "1")


def _squares(name: str, color: chess.Color) -> int:
    """The squares that `KB3`, `B3` or `3` can mean to one player."""
    if not name:
        return chess.BB_ALL
    rank = int(name[-1]) - 1
    return _files(name[:-1]) & chess.BB_RANKS[rank if color else 7 - rank]


def _files(name: str) -> int:
    return sum(chess.BB_FILES[ord(file) - 97] for file in _FILES.get(name, "abcdefgh"))


def _men(board: chess.Board, name: str, color: chess.Color, wings: Mapping[chess.Square, str]) -> int:
    """Where the men that `QR`, `KBP` or `N` can mean are standing."""
    men = board.pieces_mask(_KINDS[name[-1]], color)
    if name[-1] == "P":
        return men & _files(name[:-1])
    if len(name) == 1:
        return men
    # Books mean either the piece that began on that wing or the one now nearer to it.
    squares = list(chess.scan_forward(men))
    edge = (min if name[0] == "Q" else max)((square % 8 for square in squares), default=0)
    began = [square for square in squares if wings.get(square) == name[0]]
    return sum(
        1 << square for square in squares if square in began or (square % 8 == edge and (name[1] != "B" or not began))
    )


def fitting_moves(board: chess.Board, text: str, wings: Mapping[chess.Square, str]) -> list[chess.Move]:
    if not (match := _MOVE.fullmatch(text)):
        return []
    us = board.turn
    if castling := match["castling"]:
        named = {"K": ["O-O"], "Q": ["O-O-O"], None: ["O-O", "O-O-O"]}[match["wing"]]
        moves = [
            move
            for side in (named if "astles" in castling else [castling_side(castling)])
            for move in castlings(board, side)
        ]
    else:
        origins = _men(board, _compact(match["man"]), us, wings) & _squares(_compact(match["origin"]), us)
        moves = [move for move in board.generate_legal_moves(origins) if not board.is_castling(move)]
        if match["square"]:
            targets = _squares(_compact(match["square"]), us)
            moves = [move for move in moves if 1 << move.to_square & targets and not board.is_capture(move)]
        else:
            victims = _men(board, _compact(match["victim"]), not us, wings) & _squares(_compact(match["at"]), us)
            moves = [move for move in moves if 1 << _taken_on(board, move) & victims]
        if re.search(EN_PASSANT, text):
            moves = list(filter(board.is_en_passant, moves))
        if match["promotion"]:
            moves = [move for move in moves if move.promotion == _KINDS[_compact(match["promotion"])]]
    checks = list(filter(board.gives_check, moves)) if match["check"] else []
    return checks or moves


def _taken_on(board: chess.Board, move: chess.Move) -> chess.Square:
    return move.to_square + (-8 if board.turn else 8) if board.is_en_passant(move) else move.to_square
