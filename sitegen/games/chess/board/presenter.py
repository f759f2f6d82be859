"""How chess plies look and sound on a page."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from functools import cache

import chess

from sitegen.drawing.palettes import choose_palette
from sitegen.drawing.scene import Box, Placed, Scene, Sprite
from sitegen.games.chess.board import picture
from sitegen.games.chess.board.pieces import NAMES, choose_pieces
from sitegen.games.chess.formats.letters import LETTERS, from_english
from sitegen.games.chess.rules.position import Setup
from sitegen.games.protocol import Hop, Presenter, Span, View
from sitegen.games.record import Mark, Ply
from sitegen.options import Options
from sitegen.problems import quoted, suggest
from sitegen.words import Words

_STYLES = ("letters", "figurines", "long", "fide")


def _as_on_a_score_sheet(text: str, ply: Ply) -> str:
    """The spellings of FIDE's Laws, where they differ from PGN's."""
    text = text.replace("O", "0").replace("=", "")
    is_pawn_capture = ply.move[0].islower() and "x" in ply.move
    if is_pawn_capture and ply.action.move.to_square == ply.before.en_passant:
        return f"{text} e.p."
    return text


class ChessPresenter(Presenter):
    def __init__(self, options: Options, words: Words) -> None:
        self._words = words
        self._palette = choose_palette(options)
        self._pieces = choose_pieces(options)
        self.credit = words("pieces_by", name=self._pieces.artist) if self._pieces.artist else ""
        self._turned = options.choice("orientation", ("white", "black", "bottom", "top", "first", "second")) in (
            "black", "top", "second",
        )  # fmt: skip
        wishes = options.text("print").lower().replace(",", " ").split()
        for wish in wishes:
            if wish not in (*_STYLES, *LETTERS):
                raise options.error(
                    "print", f"{quoted(wish)} is not a way to print moves", suggest(wish, (*_STYLES, *LETTERS))
                )
        self._letters = from_english(next(name for name in (*wishes, words.language, "en") if name in LETTERS))
        self._long, self._figurines = "long" in wishes, "figurines" in wishes
        self._fide = "fide" in wishes
        self._described = cache(self._describe_kind)  # a move leaves most kinds of piece where they stood

    def scene(self, view: View) -> Scene:
        position: Setup = view.position
        ply, marks, last = view.ply, view.marks, tuple[int, ...]()
        if ply and ply.action.move:
            move = ply.action.move
            if view.played:
                last = move.from_square, move.to_square
            else:
                marks = (*marks, Mark(chess.square_name(move.from_square), chess.square_name(move.to_square), "blue"))
        in_check = ply.move[-1] in "+#" if ply and view.played else position.board().is_check()
        king = (
            chess.msb(position.pieces[-1] & (position.white if position.turn else position.black)) if in_check else None
        )
        scene = picture.draw(self._palette, self._pieces, position, last, king, marks)
        return scene.turned() if self._turned else scene

    def describe(self, view: View) -> str:
        position: Setup = view.position
        sentences = []
        for side, own in enumerate((position.white, position.black)):
            kinds = zip("KQRBNP", reversed(position.pieces), strict=True)
            if men := [self._described(letter, squares & own) for letter, squares in kinds if squares & own]:
                sentences.append(f"{self.side_name(side)}: {'; '.join(men)}.")
        return " ".join([*sentences, *self.situation(position)]) if sentences else self._words("empty_board")

    def situation(self, position: Setup) -> Sequence[str]:
        return (self._words("white_to_move" if position.turn else "black_to_move"),)

    def _describe_kind(self, letter: str, squares: int) -> str:
        names = [chess.SQUARE_NAMES[square] for square in chess.scan_forward(squares)]
        kind = self._words(f"{NAMES[letter]}s" if len(names) > 1 else NAMES[letter])
        return f"{kind} {', '.join(sorted(names))}"

    def label(self, ply: Ply) -> Sequence[Span]:
        text = ply.move
        if self._long and text[0] not in "O-":
            uci = ply.action.move.uci()
            tail = text[text.rindex(uci[2:4]) :]
            piece = text[0] if text[0] in NAMES else ""
            text = f"{piece}{uci[:2]}{'x' if 'x' in text else '-'}{tail}"
        if self._fide:
            text = _as_on_a_score_sheet(text, ply)
        if not self._figurines:
            return (Span(text.translate(self._letters)),)
        parts = filter(None, re.split("([KQRBN])", text))
        return [
            Span(part.translate(self._letters), figure=self._pieces[part], symbol=chess.UNICODE_PIECE_SYMBOLS[part])
            if part in NAMES
            else Span(part.translate(self._letters))
            for part in parts
        ]

    def announce(self, ply: Ply) -> str:
        words, san = self._words, ply.move
        if san[0] == "-":
            said = words("null_move")
        elif san[0] == "O":
            said = words("castles_long" if san.startswith("O-O-O") else "castles_short")
        else:
            uci, piece = ply.action.move.uci(), words(NAMES.get(san[0], "pawn"))
            said = words("piece_takes" if "x" in san else "piece_moves", piece=piece, origin=uci[:2], to=uci[2:4])
            if promotion := uci[4:]:
                said += f", {words('promotes', piece=words(NAMES[promotion.upper()]))}"
        check = {"+": "check", "#": "checkmate"}.get(san[-1])
        return f"{self.side_name(ply.side)}: {said}" + (f", {words(check)}" if check else "")

    def number(self, ply: Ply, opening: bool) -> str:
        if ply.side == 0:
            return f"{ply.number}."
        return f"{ply.number}…" if opening else ""

    def side_name(self, side: int) -> str:
        return self._words("black" if side else "white")

    def bottom_side(self) -> int:
        return int(self._turned)

    def pieces(self, side: int) -> Sequence[Sprite]:
        return [self._pieces[letter] for letter in ("kqrbnp" if side else "KQRBNP")]

    def spots(self, position: Setup) -> Mapping[str, Box]:
        return {
            name: picture.box(63 - square if self._turned else square) for square, name in enumerate(chess.SQUARE_NAMES)
        }

    def hops(self, position: Setup, progress: None) -> Sequence[Hop]:
        board, spots, hops = position.board(), self.spots(position), []
        for move in list(board.legal_moves):
            origin, to = chess.square_name(move.from_square), chess.square_name(move.to_square)
            piece = Placed(self._pieces[str(board.piece_at(move.from_square))], spots[origin].x, spots[origin].y)
            board.push(move)
            after, choice = Setup.of(board), None
            if move.promotion:
                letter = str(board.piece_at(move.to_square))
                choice = Span(self._words(NAMES[letter.upper()]), figure=self._pieces[letter])
            board.pop()
            hops.append(Hop(origin, to, after, after, piece=piece, choice=choice))
        return hops

    def gestures(self, ply: Ply) -> Sequence[Sequence[tuple[str, str]]]:
        uci = ply.action.move.uci()
        return [[(uci[:2], uci[2:4])]] if ply.action.move else []
