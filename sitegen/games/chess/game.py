"""Chess behind the Game protocol."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from sitegen.games.artwork import Artwork
from sitegen.games.chess.board.pieces import ARTWORK
from sitegen.games.chess.board.presenter import ChessPresenter
from sitegen.games.chess.formats import algebraic, export
from sitegen.games.chess.formats.declared import FILE_FORMATS
from sitegen.games.chess.formats.epd import parse_epd, without_repeated_operations
from sitegen.games.chess.formats.languages import read_games
from sitegen.games.chess.formats.letters import DESCRIPTIVE, LETTERS
from sitegen.games.chess.formats.pgn_games import split_games
from sitegen.games.chess.replay import is_chess960
from sitegen.games.chess.rules.position import START, Setup, parse_position
from sitegen.games.protocol import Game, Presenter
from sitegen.games.record import Note, Ply, Record
from sitegen.games.review import Effort, Engine, Reviewer
from sitegen.options import Options
from sitegen.problems import Mistake, Problems
from sitegen.source import Source
from sitegen.words import Words

_FEN_START = r"((?:[1-8pnbrqkPNBRQK]{1,8}/){7}[1-8pnbrqkPNBRQK]{1,8})\s+([wb])\s+([KQkq]+|-)"
_REFERENCE = re.compile(r"(?:(\d+)\s*((?:[.…]\s*)+)|(?:\.{2,}|…)\s*)?(.+?)[!?]*")


def _start_engine(effort: Effort) -> Reviewer:
    from sitegen.games.chess.engine.uci import ChessReviewer

    return ChessReviewer(effort)


class Chess(Game):
    name = "chess"
    # Many programs write an en passant square that no pawn can use, so a FEN is also tried without it.
    id_patterns = (rf"{_FEN_START}\s+([a-h][36])", _FEN_START)
    aliases: Mapping[str, str] = {"pgn": "chess", "fen": "chess-diagram"}
    keys = ("white", "black", "letters", "print", "pieces")
    artwork: Mapping[str, Artwork] = {"pieces": ARTWORK}
    text_keys = ("white", "black", "print")
    setup_keys = ("turn", "variant")
    defaults: Mapping[str, str] = {"boards": "notes", "show": "after", "layout": "book"}
    numbers_moves = True
    winning_edge = 4.0
    download = "pgn"
    file_formats = FILE_FORMATS
    engine = Engine("Stockfish, or any UCI engine", _start_engine, "--depth, or --nodes searched for each move")

    def split(self, source: Source) -> list[Source]:
        return split_games(source)

    def read(self, source: Source, options: Options, problems: Problems, start: Setup | None = None) -> list[Record]:
        letters = options.choice("letters", (*LETTERS, DESCRIPTIVE)) if options.text("letters") else ""
        markdown = options.choice("comments", ("text", "markdown")) == "markdown"
        epd = parse_epd("" if start else options.text("position"))
        start = start or _starting_position(options)
        found = Problems()
        records = [
            record for part in split_games(source) for record in read_games(part, letters, markdown, start, found)
        ]
        problems.extend(without_repeated_operations(found))
        if epd.tags or epd.comments:
            epd.report_unshown(options["position"].where, problems)
            first = records[0]
            records[0] = replace(first, tags={**epd.tags, **first.tags}, intro=(*map(Note, epd.comments), *first.intro))
        if "white" not in options and "black" not in options:
            return records
        return [
            replace(
                record, players=(options.text("white", record.players[0]), options.text("black", record.players[1]))
            )
            for record in records
        ]

    def identify(self, position: Setup) -> Mapping[str, str]:
        return {"FEN": position.fen()}

    def position_key(self, position: Setup) -> Setup:
        can_take = position.en_passant is not None and position.board().has_legal_en_passant()
        return position._replace(en_passant=position.en_passant if can_take else None, halfmoves=0, fullmove=0)

    def presenter(self, options: Options, words: Words) -> Presenter:
        return ChessPresenter(options, words)

    def opening(self, record: Record) -> Sequence[str]:
        return [ply.move for ply in record.plies[:12]] if record.start == START else ()

    def opening_position(self, position: Setup, opener: int) -> Setup:
        return self.position_key(position)._replace(fullmove=1)

    def is_mate(self, position: Setup) -> bool:
        return position.board().is_checkmate()

    def matches(self, ply: Ply, text: str) -> bool:
        """As the block wrote it or in English, with or without its number: `Bc4`, `3. Bc4`, `3... Nf6`."""
        if not (match := _REFERENCE.fullmatch(text)):
            return False
        number, dots, move = match.groups()
        if number and (int(number[:9]) != ply.number or (dots.strip() != ".") != bool(ply.side)):
            return False
        if move.rstrip("+#") in (ply.move.rstrip("+#"), ply.action.written.rstrip("+#")):
            return True
        try:
            spelling = algebraic.parse_move(move, "en")
            reached = spelling.castling or spelling.targets >> ply.action.move.to_square & 1
            return bool(reached and algebraic.find_move(ply.before.board(), move, spelling, "en") == ply.action.move)
        except Mistake:
            return False

    def pass_turn(self, position: Setup) -> Setup:
        if position.board().is_check():
            raise Mistake("a check must be answered, so the same side cannot move again", "write the reply in a {line}")
        return position._replace(
            turn=not position.turn, en_passant=None, fullmove=position.fullmove + (not position.turn)
        )

    def turn_of(self, position: Setup) -> tuple[int, int]:
        return position.fullmove, int(not position.turn)

    def writers(self) -> Mapping[str, Callable[[Sequence[Record], Problems], str]]:
        return {**super().writers(), "fence": export.write_fence}


def _starting_position(options: Options) -> Setup:
    chess960 = bool(options.text("variant")) and options.parsed("variant", is_chess960)
    start = START._replace(chess960=chess960)
    if options.text("position"):
        start = options.parsed("position", lambda text: parse_position(parse_epd(text).fen, chess960))
    if options.text("turn") and (white := options.choice("turn", ("white", "black")) == "white") != start.turn:
        start = start._replace(turn=white, en_passant=None)
    return start
