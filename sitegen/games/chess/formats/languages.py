"""Which piece letters a game is in. A fence is never guessed at; a file is, when only one reading is legal."""

from __future__ import annotations

import re

from sitegen.games.chess.formats import descriptive
from sitegen.games.chess.formats.letters import DESCRIPTIVE, LETTERS
from sitegen.games.chess.formats.pgn import Score, parse
from sitegen.games.chess.replay import ChessReplay
from sitegen.games.chess.rules.position import Setup
from sitegen.games.record import Record, all_plies
from sitegen.problems import Problems
from sitegen.source import Source

_DESCRIPTIVE_OPENING = re.compile(rf"\d\.[ .]*(?:{descriptive.MOVE})")


def read_games(source: Source, letters: str, markdown: bool, start: Setup, problems: Problems) -> list[Record]:
    """`letters` is empty when the author named none, which means English."""
    records = []
    for score in parse(source, letters == DESCRIPTIVE, markdown):
        replay = ChessReplay(source, score, letters or "en", start)
        if replay.problems.tally("error"):
            others = _legal_readings(source, score, markdown, start)
            # Without a foreign letter, a slip in an English game is likelier than another language.
            foreign = replay.met_unknown_letter or DESCRIPTIVE in others
            if source.recorded and not letters and foreign and len(others) == 1:
                ((language, replay),) = others.items()
                message = f"this game is read with letters: {language}, the only ones under which it is legal"
                problems.notice(replay.record.where, message)
            elif others:
                _add_hint(replay.problems, list(others))
        problems += replay.problems
        records.append(replay.record)
    return records


def _legal_readings(source: Source, score: Score, markdown: bool, start: Setup) -> dict[str, ChessReplay]:
    """The languages under which the whole game is legal, one for each different game that they give."""
    if score.problems.tally("error"):
        scores = parse(source, True, markdown) if _DESCRIPTIVE_OPENING.search(source.text) else []
        attempts = [(DESCRIPTIVE, other) for other in scores if other.start == score.start]
    else:
        alphabets = {alphabet: language for language, alphabet in reversed(LETTERS.items())}
        attempts = [(language, score) for language in LETTERS if language in alphabets.values()]
    readings: dict[tuple[str, ...], tuple[str, ChessReplay]] = {}
    for language, written in attempts:
        replay = ChessReplay(source, written, language, start)
        if not replay.problems.tally("error"):
            readings.setdefault(tuple(ply.move for ply in all_plies(replay.record.plies)), (language, replay))
    return dict(readings.values())


def _add_hint(problems: Problems, languages: list[str]) -> None:
    """One cause lies behind all the errors, so only the first is kept."""
    errors = [problem for problem in problems if problem.severity == "error"]
    hint = "the whole game is legal with " + " or ".join(f"letters: {language}" for language in languages)
    problems[:] = [errors[0]._replace(hint=f"{hint}\n{errors[0].hint}" if len(languages) > 1 else hint)]
