"""Which piece letters a game is in. A fence is never guessed at; a file is, when only one reading is legal."""

from __future__ import annotations

import re
from typing import NamedTuple

from sitegen.games.chess.formats import descriptive
from sitegen.games.chess.formats.algebraic import UnknownLetter, parse_move
from sitegen.games.chess.formats.letters import DESCRIPTIVE, LETTERS
from sitegen.games.chess.formats.pgn import Score, parse
from sitegen.games.chess.replay import ChessReplay
from sitegen.games.chess.rules.position import Setup
from sitegen.games.record import Record, all_plies
from sitegen.problems import Problems
from sitegen.source import Source

_DESCRIPTIVE_OPENING = re.compile(rf"\d[. ][ .]*(?:{descriptive.MOVE})")


def read_games(source: Source, letters: str, markdown: bool, start: Setup, problems: Problems) -> list[Record]:
    """`letters` is empty when the author named none, which means English."""
    reader, records = _Reader(source, letters, markdown, start), []
    for score in reader.scores(letters):
        replay = reader.replay(score)
        if score.semicolons and (score.ends_at_semicolon or replay.problems.failed(strict=True)):
            replay = reader.with_hidden_moves(score, replay)
        problems += replay.problems
        records.append(replay.record)
    return records


class _Reader(NamedTuple):
    source: Source
    letters: str
    markdown: bool
    start: Setup
    as_book: bool = False  # a `;` before moves is punctuation

    def scores(self, letters: str) -> list[Score]:
        return parse(self.source, letters == DESCRIPTIVE, self.markdown, self.as_book)

    def replay(self, score: Score) -> ChessReplay:
        replay = ChessReplay(self.source, score, self.letters or "en", self.start)
        if not replay.problems.tally("error"):
            return replay
        others = self._legal_readings(score)
        if self.source.recorded and not self.letters and len(others) == 1:
            ((language, other),) = others.items()
            if language == DESCRIPTIVE or _is_more_than_a_slip(other.record):
                message = f"this game is read with letters: {language}, the only ones under which it is legal"
                other.problems.notice(other.record.where, message)
                return other
        if others:
            _add_hint(replay.problems, list(others))
        return replay

    def with_hidden_moves(self, score: Score, replay: ChessReplay) -> ChessReplay:
        """The game with the moves that follow a `;` if they fit, and otherwise with a warning."""
        semicolon, book = score.semicolons[0], self._replace(as_book=True)
        where = self.source.at(semicolon.offset, semicolon.offset + 1)
        # Parsing again for each of many games in one text would cost their number squared.
        if semicolon.as_in_books and not self.source.text[: score.start].strip():
            whole, *others = book.scores(self.letters)
            fuller = book.replay(whole)
            if not fuller.problems.failed(strict=True) and all(other.start > semicolon.offset for other in others):
                message = "this ; is read as punctuation, since the game goes on after it"
                fuller.problems.notice(where, message, "to make the rest of the line a comment, put it in {braces}")
                return fuller
        message = "this ; hides the moves after it, since it starts a comment"
        replay.problems.warn(where, message, "remove each ; between moves, or put a comment in {braces}")
        return replay

    def _legal_readings(self, score: Score) -> dict[str, ChessReplay]:
        """The languages under which the whole game is legal, one for each different game that they give."""
        if score.problems.tally("error"):
            scores = self.scores(DESCRIPTIVE) if _DESCRIPTIVE_OPENING.search(self.source.text) else []
            attempts = [(DESCRIPTIVE, other) for other in scores if other.start == score.start]
        else:
            alphabets = {alphabet: language for language, alphabet in reversed(LETTERS.items())}
            attempts = [(language, score) for language in LETTERS if language in alphabets.values()]
        readings: dict[tuple[str, ...], tuple[str, ChessReplay]] = {}
        for language, written in attempts:
            replay = ChessReplay(self.source, written, language, self.start)
            if not replay.problems.tally("error"):
                readings.setdefault(tuple(ply.move for ply in all_plies(replay.record.plies)), (language, replay))
        return dict(readings.values())


def _is_more_than_a_slip(record: Record) -> bool:
    """One English letter on the wrong piece is likelier a slip than another language."""
    other_pieces = 0
    for ply in all_plies(record.plies):
        try:
            as_english = parse_move(ply.action.written, "en")
        except UnknownLetter:
            return True
        if as_english.piece and as_english.piece != parse_move(ply.move, "en").piece:
            other_pieces += 1
    return other_pieces > 1


def _add_hint(problems: Problems, languages: list[str]) -> None:
    """One cause lies behind all the errors, so only the first is kept."""
    errors = [problem for problem in problems if problem.severity == "error"]
    hint = "the whole game is legal with " + " or ".join(f"letters: {language}" for language in languages)
    problems[:] = [errors[0]._replace(hint=f"{hint}\n{errors[0].hint}" if len(languages) > 1 else hint)]
