"""Reads Jellyfish match text (.mat, .txt) in the dialects of gnubg, XG, Snowie and the playing sites."""

from __future__ import annotations

import re

from sitegen import limits
from sitegen.games.backgammon.formats.ids import parse_xgid_board
from sitegen.games.backgammon.formats.mat_game import MatchGame
from sitegen.games.backgammon.formats.mat_header import LENGTH, Header
from sitegen.games.backgammon.replay import BackgammonReplay
from sitegen.games.backgammon.rules.state import State, check_checkers
from sitegen.games.record import Note, Record
from sitegen.problems import Location, Mistake, Problems, quoted
from sitegen.source import Source

_GAME = re.compile(r"Game\s+(\d{1,5})", re.I)
_TAG = re.compile(r';\s*\[([^"\]]{1,40}?)\s*["“”](.*)["“”]\s*\]')
_SCORES = re.compile(r"(.{0,200}?):\s*(\d{1,5})(?!\S)(.{0,200}?):\s*(\d{1,5})")
_ROW_NUMBER = re.compile(r"\s*(?:\d{1,4}\))?")
# Cells are cut where one starts, since the columns often touch.
_CELL = re.compile(r"(?<!\S)(?:[1-6]{2}:|(?:doubles|takes|drops|passes|beavers|raccoons|wins|losses|resign))", re.I)
_RIGHT_COLUMN = 20


def is_match_text(text: str) -> bool:
    return bool(
        re.search(r"(?im)^[ \t]*(\d+[ -]point match[^\S\n]*$|Game \d+[^\S\n]*\n.{0,200}: *\d+ .{0,200}: *\d)", text)
    )


class _Match:
    def __init__(self, source: Source, problems: Problems) -> None:
        self._source, self._problems = source, problems
        self._header = Header()  # what has been gathered for the next game
        self._had_crawford = False
        self._games: list[MatchGame] = []

    def line(self, offset: int, line: str) -> None:
        text = line.strip()
        where = self._source.at(offset + line.index(text), offset + len(line.rstrip()))
        game = self._games[-1] if self._games else None
        try:
            if len(line) > limits.LINE_LENGTH:
                raise Mistake(f"this line is over {limits.LINE_LENGTH} characters long", "is this a match file?")
            if match := _TAG.fullmatch(text):
                self._header.add_tag(match[1], match[2].strip(), where, self._problems)
            elif text.startswith(";") or (game and text.startswith("#")):
                self._comment(text[1:].strip(), game, where)
            elif match := LENGTH.fullmatch(text):
                self._header.length = int(match[1])
            elif match := _GAME.fullmatch(text):
                self._begin_game(int(match[1]), where)
            elif game is None:
                self._header.comments.append(text)
            elif game.names is None:
                self._score_line(game, text)
            else:
                self._row(game, offset, line)
        except Mistake as mistake:
            if game:
                game.replay.stop(mistake, where)
            else:
                self._problems.append(mistake.at(where).problem)

    def _begin_game(self, number: int, where: Location) -> None:
        header, self._header = self._header, Header()
        if self._games and not (number == 1 and header.length is not None):
            header = self._continue_match(header)
        else:
            if self._games:
                hint = "its games are listed with those of the first; save each match in a file of its own"
                self._problems.notice(where, "another match begins here", hint)
            header.settle_length(where, self._problems)
            self._had_crawford = False
        game = MatchGame(number, header, where, self._problems)
        if header.comments:
            game.remark(Note("\n\n".join(header.comments)))
            header.comments = []
        self._games.append(game)

    def _continue_match(self, later: Header) -> Header:
        """Some programs repeat the header for each game, or write tags below the last."""
        header = self._games[-1].header
        header.tags |= later.tags
        header.comments = later.comments
        if later.length is not None:
            header.length = later.length
        return header

    def _comment(self, text: str, game: MatchGame | None, where: Location) -> None:
        if text.lower().startswith("set pos"):
            board = re.match(r"(?i:set pos)\s*=\s*([-a-oA-O]{26})(?![-\w])", text)
            if not board or not game or game.replay.plies:
                raise Mistake(
                    "cannot set this position", "after a game's score line, write ; Set Pos= and an XGID's board"
                )
            sides = parse_xgid_board(board[1])
            check_checkers(sides)
            if (rest := text[board.end() :].strip()) not in ("", "/0"):
                self._problems.notice(where, f"only the checkers are set, and {quoted(rest)} is left out")
            game.replay.start = game.replay.state = game.replay.state._replace(sides=sides)
        elif text and game and not (self._header.tags or self._header.length is not None):
            game.remark(Note(text))
        elif text:
            self._header.comments.append(text)

    def _score_line(self, game: MatchGame, text: str) -> None:
        game.names = ("", "")
        if not (match := _SCORES.fullmatch(text)):
            raise Mistake("a game starts with both names and scores", "write a line such as  Ann : 0      Bob : 0")
        left, right = (re.sub(r",\d+$", "", name.strip()) for name in (match[1], match[3]))
        game.names, score = (left, right), (int(match[2]), int(match[4]))
        game.has_score = True
        # Crawford games are never marked.
        crawford = score.count(game.replay.start.length - 1) == 1 and not self._had_crawford
        self._had_crawford |= crawford
        crawford &= not game.header.says("crawford", "off")
        game.replay.start = game.replay.state = game.replay.state._replace(score=score, crawford=crawford)

    def _row(self, game: MatchGame, offset: int, line: str) -> None:
        if self._header.tags or self._header.length is not None:  # they stood inside this game
            for comment in self._continue_match(self._header).comments:
                game.remark(Note(comment))
            self._header = Header()
        numbered = _ROW_NUMBER.match(line)
        first = numbered.end() if numbered else 0
        starts = [match.start() for match in _CELL.finditer(" " * first + line[first:])]
        lead = line[first : starts[0] if starts else None].strip()
        # One old program repeats the score line in the empty first cell.
        if lead and not (game.names and re.fullmatch(rf"{re.escape(game.names[0])}\s*:\s*\d+", lead)):
            starts.insert(0, line.index(lead, first))
        for index, (start, end) in enumerate(zip(starts, [*starts[1:], len(line)], strict=False)):
            text = line[start:end].rstrip()
            where = self._source.at(offset + start, offset + start + len(text))
            side = int(index > 0 or len(line[:start].expandtabs()) >= _RIGHT_COLUMN or "\t\t" in line[first:start])
            try:
                game.cell(side, text, where)
            except Mistake as mistake:
                game.replay.stop(mistake, where)
                return

    def records(self) -> list[Record]:
        if not self._games:
            self._problems.error(
                self._source.at(), "this match has no games", "each game starts with a line such as Game 1"
            )
            return [BackgammonReplay(State(), self._problems).record(self._source.at())]
        for comment in self._continue_match(self._header).comments:
            self._games[-1].remark(Note(comment))
        records = []
        for game, following in zip(self._games, [*self._games[1:], None], strict=True):
            try:
                game.finish()
            except Mistake as mistake:
                game.replay.stop(mistake, game.where)
            if following and following.header is game.header and following.has_score:
                game.check_score(following)
            elif game.stated:
                game.replay.check_result(game.stated, game.stated_where)
            records.append(game.record())
        return records


def read_match_text(source: Source, problems: Problems) -> list[Record]:
    match = _Match(source, problems)
    for offset, line in source.lines():
        if line.strip():
            match.line(offset, line)
    return match.records()
