"""Reads Jellyfish match text (.mat, .txt) in the dialects of gnubg, XG, Snowie and the playing sites."""

from __future__ import annotations

import re
from dataclasses import replace

from sitegen import limits
from sitegen.games.backgammon.formats.ids import parse_xgid_board
from sitegen.games.backgammon.notation import Leg, parse_play
from sitegen.games.backgammon.replay import BackgammonReplay
from sitegen.games.backgammon.rules.plays import BAR, NACKGAMMON, OFF, Board, Dice, checkers, legal_plays, roll
from sitegen.games.backgammon.rules.state import State, check_checkers
from sitegen.games.record import Note, Outcome, Record, Standing
from sitegen.problems import Location, Mistake, Problems, quoted
from sitegen.source import Source

_LENGTH = re.compile(r"(\d{1,3})[ -]point match", re.I)
_GAME = re.compile(r"Game\s+(\d{1,5})", re.I)
_TAG = re.compile(r';\s*\[([^"\]]{1,40}?)\s*["“”](.*)["“”]\s*\]')
_SCORES = re.compile(r"(.{0,200}?):\s*(\d{1,5})(?!\S)(.{0,200}?):\s*(\d{1,5})")
_ROW_NUMBER = re.compile(r"\s*(?:\d{1,4}\))?")
# Cells are cut where one starts, since the columns often touch.
_CELL = re.compile(r"(?<!\S)(?:[1-6]{2}:|(?:doubles|takes|drops|passes|beavers|raccoons|wins|losses|resign))", re.I)
_CUBE = re.compile(r"(doubles|takes|drops|passes|beavers|raccoons)(?:\s*=+>\s*\d+)?", re.I)
_RESULT = re.compile(r"(wins|losses)\s+(\d{1,6})\s+points?(?:\s+and the match)?|resign(?:s|ed)?(?: game| match)?", re.I)
_ACTIONS = {"doubles": "double", "takes": "take", "drops": "pass", "passes": "pass"}
_RIGHT_COLUMN = 20
_TAG_NAMES = {"eventdate": "Date", "event": "Event", "site": "Site", "round": "Round", "transcriber": "Annotator"}


def is_match_text(text: str) -> bool:
    return bool(
        re.search(r"(?im)^[ \t]*(\d+[ -]point match[^\S\n]*$|Game \d+[^\S\n]*\n.{0,200}: *\d+ .{0,200}: *\d)", text)
    )


class _Game:
    """One game's rows."""

    def __init__(self, number: int, start: State, where: Location, problems: Problems) -> None:
        self.number, self.where = number, where
        self.replay = BackgammonReplay(start, problems)
        self.names: tuple[str, str] | None = None
        self.stated: Outcome | None = None
        # A roll with no play is a resignation if nothing follows it, and so has to wait.
        self.unplayed: tuple[int, Dice, bool, Location] | None = None

    def cell(self, side: int, text: str, where: Location) -> None:
        replay = self.replay
        if match := _RESULT.fullmatch(text):
            winner = side if (match[1] or "").lower() == "wins" else 1 - side
            self.stated = Outcome(winner, int(match[2] or 0), "resignation")
            return
        cube, rolled = _CUBE.fullmatch(text), re.fullmatch(r"([1-6])([1-6]):\s*(.*)", text)
        if not cube and not rolled:
            raise Mistake(f"cannot read the cell {quoted(text)}", "a cell holds a roll and a play, as 31: 8/5 6/5")
        if replay.stopped:
            return
        self._play_unplayed()
        if cube:
            replay.recorded_cube(side, _ACTIONS.get(cube[1].lower(), "double"), where)
        elif rolled:
            dice, play = roll(rolled[1], rolled[2]), rolled[3]
            if not play.strip("?"):
                self.unplayed = side, dice, bool(play), where
            elif play.lower().startswith("illegal play"):
                self._dump(side, dice, play, where)
            else:
                replay.recorded_play(side, dice, parse_play(play), where)

    def _play_unplayed(self) -> None:
        if self.unplayed:
            (side, dice, hidden, where), self.unplayed = self.unplayed, None
            if hidden:
                mistake = Mistake("this play was not recorded, but the game goes on", "write the play in place of ???")
                self.replay.stop(mistake, where)
            else:
                self.replay.recorded_play(side, dice, (), where)

    def _dump(self, side: int, dice: Dice, text: str, where: Location) -> None:
        """Snowie writes the position after an illegal play in place of the play."""
        replay = self.replay
        replay.take_dice()
        replay.recorded_turn(side, where)
        fields = text.partition("(")[2].split(";")[12:38]
        if len(fields) < 26 or not all(re.fullmatch(r"-?\d\d?", field) for field in fields):
            raise Mistake("cannot read the position after this illegal play", "write the play itself instead")
        counts = [int(field) for field in fields]
        first = checkers({point: count for point, count in enumerate(counts) if point and count > 0})
        second = checkers({BAR - point: abs(count) for point, count in enumerate(counts) if count < 0 or not point})
        check_checkers((first, second))
        before = replay.state.board
        # The dump's first player need not be the left column's, so go by whose checkers stayed put.
        after = min(Board(first, second), Board(second, first), key=lambda board: _unlike(board.theirs, before.theirs))
        outcome = replay.force(dice, _legs_between(before, after), after)
        replay.problems.warn(where, "illegal play: the file gives only the position after it", outcome)

    def finish(self) -> None:
        replay = self.replay
        if self.unplayed and not replay.stopped and not replay.outcome:
            side, dice, hidden, _ = self.unplayed
            if not hidden and not legal_plays(replay.state._replace(turn=side).board, dice):
                self._play_unplayed()
            else:
                replay.take_dice()
        if self.stated and not replay.outcome:
            cube, points = replay.state.cube, self.stated.points
            forfeit = not replay.plies
            if points > 3 * cube and not (forfeit or replay.stopped):
                message = f"game {self.number} cannot be worth {points} points with the cube on {cube}"
                # It may be the whole match that was given up.
                points = min(points, max(3 * cube, replay.start.length - replay.start.score[self.stated.winner]))
                replay.problems.notice(self.where, message, f"it is counted as {points}")
            replay.conceded = self.stated._replace(points=points or cube, how="" if replay.stopped else "resignation")


def _unlike(one: tuple[int, ...], other: tuple[int, ...]) -> int:
    return sum(abs(a - b) for a, b in zip(one, other, strict=True))


def _legs_between(before: Board, after: Board) -> list[Leg]:
    change = [(point, after.mine[point] - before.mine[point]) for point in range(BAR, OFF - 1, -1)]
    origins = [point for point, count in change for _ in range(-count)]
    ends = [point for point, count in change for _ in range(count)]
    hits = [point for point in range(1, BAR) if before.opposing(point) > after.opposing(point) and point not in ends]
    legs = []
    for origin, end in zip(origins, ends, strict=False):
        stops = [point for point in reversed(hits) if end < point < origin]
        hits = [point for point in hits if point not in stops]
        legs.append(Leg((origin, *stops, end)))
    return legs


class _Match:
    def __init__(self, source: Source, problems: Problems) -> None:
        self._source, self._problems = source, problems
        self._tags: dict[str, str] = {}
        self._comments: list[str] = []
        self._length = 0
        self._had_crawford = False
        self._games: list[_Game] = []

    def line(self, offset: int, line: str) -> None:
        text = line.strip()
        where = self._source.at(offset + line.index(text), offset + len(line.rstrip()))
        game = self._games[-1] if self._games else None
        try:
            if len(line) > limits.LINE_LENGTH:
                raise Mistake(f"this line is over {limits.LINE_LENGTH} characters long", "is this a match file?")
            if match := _TAG.fullmatch(text):
                self._tags[match[1].lower()] = match[2].strip()
            elif text.startswith(";"):
                self._comment(text[1:].strip(), game)
            elif match := _LENGTH.fullmatch(text):
                self._length = int(match[1])
            elif match := _GAME.fullmatch(text):
                self._games.append(_Game(int(match[1]), self._opening(), where, self._problems))
            elif game is None:
                self._comments.append(text)
            elif game.names is None:
                self._score_line(game, text)
            else:
                self._row(game, offset, line)
        except Mistake as mistake:
            if game:
                game.replay.stop(mistake, where)
            else:
                self._problems.append(mistake.at(where).problem)

    def _opening(self) -> State:
        variation, money = self._tags.get("variation", "").lower(), not self._length
        if variation not in ("", "backgammon", "nackgammon", "standard"):
            raise Mistake(f"{quoted(variation)} is not supported", "only backgammon and Nackgammon matches can be read")
        state = State(
            length=self._length,
            jacoby=money and self._tags.get("jacoby", "").lower() == "on",
            beavers=money and self._tags.get("beaver", "").lower() == "on",
        )
        return state._replace(sides=(NACKGAMMON, NACKGAMMON)) if variation == "nackgammon" else state

    def _comment(self, text: str, game: _Game | None) -> None:
        if text.lower().startswith("set pos"):
            board = re.match(r"(?i:set pos)\s*=\s*([-a-oA-O]{26})(?![-\w])", text)
            if not board or not game or game.replay.plies:
                raise Mistake(
                    "cannot set this position", "after a game's score line, write ; Set Pos= and an XGID's board"
                )
            sides = parse_xgid_board(board[1])
            check_checkers(sides)
            game.replay.start = game.replay.state = game.replay.state._replace(sides=sides)
        elif text and game:
            game.replay.remark(Note(text))
        elif text:
            self._comments.append(text)

    def _score_line(self, game: _Game, text: str) -> None:
        game.names = ("", "")
        if not (match := _SCORES.fullmatch(text)):
            raise Mistake("a game starts with both names and scores", "write a line such as  Ann : 0      Bob : 0")
        left, right = (re.sub(r",\d+$", "", name.strip()) for name in (match[1], match[3]))
        game.names, score = (left, right), (int(match[2]), int(match[4]))
        # Crawford games are never marked.
        crawford = score.count(self._length - 1) == 1 and not self._had_crawford
        self._had_crawford |= crawford
        crawford &= self._tags.get("crawford", "").lower() != "off"
        game.replay.start = game.replay.state = game.replay.state._replace(score=score, crawford=crawford)

    def _row(self, game: _Game, offset: int, line: str) -> None:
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

    def records(self) -> list[Record]:
        if not self._games:
            self._problems.error(
                self._source.at(), "this match has no games", "each game starts with a line such as Game 1"
            )
            return [BackgammonReplay(State(), self._problems).record(self._source.at())]
        tags = {name: self._tags[key] for key, name in _TAG_NAMES.items() if self._tags.get(key)}
        if self._comments:
            self._games[0].replay.intro.insert(0, Note("\n\n".join(self._comments)))
        records = []
        for game, following in zip(self._games, [*self._games[1:], None], strict=True):
            try:
                game.finish()
            except Mistake as mistake:
                game.replay.stop(mistake, game.where)
            if following and following.names:
                self._check_score(game, following)
            start = game.replay.start
            standing = Standing(game.number, start.length, start.score, "crawford" if start.crawford else "")
            record = game.replay.record(game.where)
            records.append(replace(record, players=game.names or ("", ""), tags=tags, standing=standing))
        return records

    def _check_score(self, game: _Game, following: _Game) -> None:
        """Only its column says who won a game, so the next score line has the last word."""
        replay = game.replay
        gains = [after - before for before, after in zip(replay.start.score, following.replay.start.score, strict=True)]
        outcome = replay.outcome
        if outcome and gains[outcome.winner] == outcome.points and not gains[1 - outcome.winner]:
            return
        if min(gains) == 0 < max(gains) and not replay.state.outcome():
            replay.conceded = Outcome(gains.index(max(gains)), max(gains), "" if replay.stopped else "resignation")
        elif outcome:
            message = f"game {game.number} is worth {outcome.points}, but the score goes up by {gains[0]}-{gains[1]}"
            report = self._problems.notice if gains[outcome.winner] > 0 else self._problems.warn
            report(following.where, message, "the score is shown as recorded")


def read_match_text(source: Source, problems: Problems) -> list[Record]:
    match = _Match(source, problems)
    for offset, line in source.lines():
        if line.strip():
            match.line(offset, line)
    return match.records()
