"""The results of the games and matches in a game file."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from sitegen.blocks.summary import known, partial_date
from sitegen.games.game_files import game_of, read_records, split_file
from sitegen.games.record import Record, match_score
from sitegen.options import Options
from sitegen.problems import AuthorError, Problems
from sitegen.results.pairings import Pairing, Score, is_nobody, read_score
from sitegen.source import Source


def read_games(source: Source, problems: Problems) -> Iterator[Pairing]:
    """Raises AuthorError if the file is no game's."""
    game = game_of(source)
    for part in split_file(game, source):
        try:
            # Faults in the moves are for the pages that show them.
            records = read_records(game, part, Options.of(game.defaults), Problems())
        except AuthorError as error:
            problems.warn(error.problem.where, f"this game is not counted: {error.problem.message}", error.problem.hint)
            continue
        if not records or not all(map(known, records[0].players)):
            problems.warn(part.at(), "this game is not counted, since it does not name both players", "add the names")
            continue
        tags = {name: known(value) for name, value in records[0].tags.items()}
        first, second = ("" if is_nobody(name) else " ".join(name.split()) for name in records[0].players)
        round_name, _, board = tags.get("Round", "").strip("-").partition(".")
        score = _score(records)
        if score and (not (first and second) or "forfeit" in tags.get("Termination", "").lower().split()[:1]):
            score = score._replace(played=False)
        pairing = Pairing(
            first,
            second,
            score,
            part.at(),
            round_name,
            board=tags.get("Board", board),
            teams=(tags.get("WhiteTeam", ""), tags.get("BlackTeam", "")),
            date=partial_date(tags.get("Date", "")),
            event=tags.get("Event", ""),
        )
        yield pairing if first else pairing.turned


def _score(records: Sequence[Record]) -> Score | None:
    if score := match_score(records[-1]):
        return Score(*score.points) if score.finished else None
    return read_score(records[-1].result)
