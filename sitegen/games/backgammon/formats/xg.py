"""Reads eXtreme Gammon's matches (.xg) and positions (.xgp), with their analysis and comments."""

from __future__ import annotations

from dataclasses import replace

from xgparse.xgstruct import HeaderMatchEntry

from sitegen.games.backgammon.formats.xg_file import XgFile, XgGame, damaged, open_xg, printable
from sitegen.games.backgammon.formats.xg_game import XgGameReader
from sitegen.games.backgammon.rules.plays import NACKGAMMON
from sitegen.games.backgammon.rules.state import State
from sitegen.games.record import Note, Record, Standing
from sitegen.options import Options
from sitegen.problems import Mistake, Problems, quoted
from sitegen.source import Source

_MONEY = 99999
_BACKGAMMON, _NACKGAMMON = 0, 1
_OTHER_VARIANTS = {2: "Hypergammon", 3: "Longgammon"}
_LARGEST_SCORE = 99999


def read_xg(source: Source, options: Options, problems: Problems) -> list[Record]:
    """Raises Mistake for a file that is damaged, too large, or of another variant."""
    file, where = open_xg(source.data), source.at()
    match = file.match
    if match.variation not in (_BACKGAMMON, _NACKGAMMON):
        variant = _OTHER_VARIANTS.get(match.variation, "this variant")
        raise Mistake(f"{variant} is not supported", "only backgammon and Nackgammon can be read")
    if not file.games:
        return []
    unplaced = _unplaced_comments(file)
    if unplaced:
        message = f"the file does not say which play this comment is about: {quoted(unplaced[0].text)}"
        if len(unplaced) > 1:
            message += f" (and {len(unplaced) - 1} more)"
        problems.notice(where, message, "it is shown at the end")
    is_position = _is_position(file, source.name)
    candidates = options.number("candidates", 5, range(100))
    records = []
    for number, game in enumerate(file.games, 1):
        start = _opening(match, game)
        reader = XgGameReader(file, game, number, start, where, candidates)
        if number == 1:
            reader.comment(match.comment_header_match)
        if is_position:
            reader.read_position()
        else:
            reader.read_game()
        if number == len(file.games):
            reader.comment(match.comment_footer_match)
            reader.remarks(unplaced)
        problems += reader.problems
        record = replace(reader.record(), players=_players(match), tags=_tags(match))
        if not is_position:
            standing = Standing(number, start.length, start.score, "crawford" if start.crawford else "")
            record = replace(record, standing=standing)
        records.append(record)
    return records


def _is_position(file: XgFile, name: str) -> bool:
    """A position is saved as an unfinished game of one turn, so only its name tells it from a match just begun."""
    game = file.games[0]
    is_one_turn = len(file.games) == 1 and not game.footer and 1 <= len(game.entries) <= 2
    return is_one_turn and not name.lower().endswith(".xg")


def _opening(match: HeaderMatchEntry, game: XgGame) -> State:
    length = 0 if match.match_length == _MONEY else match.match_length
    score = (game.header.score1, game.header.score2)
    if not all(0 <= points <= _LARGEST_SCORE for points in (length, *score)):
        raise damaged("its score is impossible")
    state = State(
        score=score,
        length=length,
        crawford=game.header.crawford_apply and length - 1 in score,
        jacoby=match.jacoby and not length,
        beavers=match.beaver and not length,
    )
    if 1 <= match.cube_limit <= 15:
        state = state._replace(cube_limit=match.cube_limit)
    if match.variation == _NACKGAMMON:
        state = state._replace(sides=(NACKGAMMON, NACKGAMMON))
    return state


def _text(unicode: str, legacy: str) -> str:
    """Files from XG 1 have only the second, in a Windows code page that xgparse reads as Latin-1."""
    return printable(unicode or legacy.encode("latin-1").decode("cp1252", "replace"))


def _players(match: HeaderMatchEntry) -> tuple[str, str]:
    return _text(match.player1, match.s_player1), _text(match.player2, match.s_player2)


def _tags(match: HeaderMatchEntry) -> dict[str, str]:
    day = match.date[:10]
    tags = {
        "Event": _text(match.event, match.s_event),
        "Site": _text(match.location, match.s_location),
        "Round": _text(match.round, match.s_round),
        "Date": day.replace("-", ".") if day > "1900" else "",  # no date is stored as a day in 1899
        "Annotator": printable(match.transcriber),
    }
    return {name: value for name, value in tags.items() if value}


def _unplaced_comments(file: XgFile) -> list[Note]:
    """Those that no record points to, unless one that is shown says the same."""
    placed = {file.match.comment_header_match, file.match.comment_footer_match}
    for game in file.games:
        placed |= game.comment_numbers()
    shown = {comment for number, comment in enumerate(file.comments) if number in placed}
    return [Note(comment) for comment in dict.fromkeys(file.comments) if comment and comment not in shown]
