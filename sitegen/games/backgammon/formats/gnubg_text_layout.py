"""Cuts GNU Backgammon's text into games, and each game into boards with what is printed under them."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from datetime import date

from sitegen.games.annotation import NOTE, read_note
from sitegen.games.backgammon.formats.gnubg_text_analysis import EXPORT_AGAIN, FIGURE, PrintedAnalysis
from sitegen.games.backgammon.formats.ids import GNU_ID, parse_gnu_id, parse_position
from sitegen.games.backgammon.notation import PLAY
from sitegen.games.backgammon.rules.state import State, check_checkers
from sitegen.games.record import Note
from sitegen.problems import Location, Mistake
from sitegen.source import Source

# The labels of the two IDs are translated, so they are known by their shape.
_POSITION_ID = r"GNU Backgammon[ \t]+[^:：\n]{1,30}[:：][ \t]*([A-Za-z0-9+/]{14})"
_MATCH_ID = re.compile(r"[^:：]{1,30}[:：] ?([A-Za-z0-9+/]{12})")
_BARE_ID = rf"XGID=\S+|(?:(?i:gnubg ?id|gnu ?id): ?)?{GNU_ID}"
_HAS_BOARD = re.compile(rf"(?m)^[ \t]*{_POSITION_ID}")
_HAS_BARE_ID = re.compile(rf"(?m)^[ \t]*(?:{_BARE_ID})[ \t]*$")
_HAS_ANALYSIS = re.compile(r"(?m)^[* \t]{0,20}\d+\.[ \t]+(?:Cube(?:ful|less) \d-ply|Rollout .*(?:Eq\.|MWC):|Double, )")
# In any language: a ranked line with a figure, the turn that was made, or the signature.
_MORE_THAN_A_BOARD = re.compile(
    rf"(?m)^[* \t]{{0,20}}\d+\.[ \t].{{1,100}}{FIGURE}|^[ \t]*\*.{{1,60}}(?:\w/\w|doubles$|accepts$|rejects$)"
    r"|^[ \t]*Move number \d+:|GNU Backgammon \d.{0,60}\(.{0,40}1\.\d+\)"
)
_GAME = re.compile(r"The score \(after (\d{1,5}) games?\) is: .*")
_HEADING = re.compile(r"Move number (\d{1,5}): .*")
_DRAWING = re.compile(r"[v^]?\|.*\|.*|\+-?\d\d?-.*-\+.*|Pip counts: .*")
_NAME = re.compile(r"\+ ([OX]): (.*?)(?: \(Cube: \d+\))?$")
_TURN = re.compile(rf"\* .*? (?:moves (?P<play>{PLAY})|(?P<verb>cannot move|moves|doubles|accepts|rejects|resigns.*))")
_RESULT = re.compile(r"(.+) wins (\d{1,6}) points?")
_STATISTICS = re.compile(r"Game statistics for game \d+|(?:Match|Session) statistics")
_SIGNATURE = re.compile(r"Output generated .*\d{4}|by GNU Backgammon \d.*")
_INFORMATION = re.compile(r"(Date|Event|Round|Place|Annotator|Comments?|.*'s rating): ?(.*)")
_LIKE_ANALYSIS = re.compile(
    rf"(?:\* ?)?(?:\d+\.|\?\?) .*{FIGURE}\)?|.*(?:Eq\.|MWC): ?{FIGURE}.*|\*[ .].* (?:moves .*|\w+/\S+)"
)
_LONGEST_LINE = 300  # that the program prints; a longer one is prose


@dataclass
class PrintedBoard:
    state: State  # with X as side 0, as in any GNU ID
    where: Location
    number: int = 0  # of the move
    verb: str = ""  # what was done here, in the program's word
    play: str = ""
    turn_where: Location | None = None
    analysis: PrintedAnalysis = field(default_factory=PrintedAnalysis)
    notes: list[Note] = field(default_factory=list)


@dataclass
class PrintedGame:
    where: Location
    number: int = 0
    names: dict[str, str] = field(default_factory=dict)  # by X and O
    tags: dict[str, str] = field(default_factory=dict)
    notes: list[Note] = field(default_factory=list)
    boards: list[PrintedBoard] = field(default_factory=list)
    winner: str = ""
    points: int = 0
    result_where: Location | None = None


def is_gnubg_text(text: str) -> bool:
    """A board with nothing under it is left to the reader of pasted positions."""
    if "GNU Backgammon" in text and _HAS_BOARD.search(text):
        return bool(_MORE_THAN_A_BOARD.search(text))
    return bool(_HAS_ANALYSIS.search(text) and _HAS_BARE_ID.search(text))


def match_starts(text: str) -> list[int]:
    """Where each match begins, in exports that were joined."""
    games = list(_GAME.finditer(text))
    return [0, *(game.start() for game in games[1:] if int(game[1]) == 0)]


def parse(source: Source) -> list[PrintedGame]:
    """Raises AuthorError."""
    layout = _Layout(source)
    notes = {match.start(): match.end() for match in re.finditer(NOTE, source.text, re.MULTILINE)}
    for offset, line in source.lines():
        if offset in notes:
            layout.add_note(read_note(source, offset, notes[offset]))
        elif not line.lstrip().startswith(">"):
            where = source.at(offset, offset + len(line))
            try:
                layout.take(" ".join(line.split()), where)
            except Mistake as mistake:
                raise mistake.at(where) from None
    return layout.finish()


def _iso_date(text: str) -> str:
    """The date is in its computer's own style. One that reads two ways stays as it is."""
    if not (match := re.fullmatch(r"(\d\d?)([./-])(\d\d?)\2(\d\d|\d{4})", text)):
        return text
    day, month, year = int(match[1]), int(match[3]), int(match[4])
    if month > 12:
        day, month = month, day
    elif day <= 12 and day != month and match[2] != ".":
        return text
    try:
        return date(year + 2000 if year < 100 else year, month, day).isoformat()
    except ValueError:
        return text


class _Layout:
    def __init__(self, source: Source) -> None:
        self._games = [PrintedGame(source.at())]
        self._has_drawings = bool(_HAS_BOARD.search(source.text))
        self._section = ""  # "information", "annotation" or "statistics", each of which lasts until a heading
        self._prose: list[str] = []
        self._move_number = 0
        self._position_id: tuple[str, Location] | None = None  # while its Match ID is due

    def finish(self) -> list[PrintedGame]:
        self._end_prose()
        if self._position_id or self._move_number or not self._games[-1].boards:
            where = self._position_id[1] if self._position_id else self._games[-1].where
            raise Mistake("the text ends before the last board of this game", EXPORT_AGAIN).at(where)
        return self._games

    def add_note(self, note: Note) -> None:
        self._end_prose()
        game = self._games[-1]
        (game.boards[-1].notes if game.boards else game.notes).append(note)

    def _end_prose(self) -> None:
        text, self._prose = "\n".join(self._prose).strip(), []
        if text:
            self.add_note(Note(text))

    def take(self, text: str, where: Location) -> None:
        """A line with single spaces. Raises Mistake."""
        if self._position_id:
            if text:
                self._take_match_id(text, *self._position_id)
        elif not text or len(text) > _LONGEST_LINE:
            self._prose.append(text)
        elif self._take_heading(text, where) or self._section == "statistics":
            return
        elif self._section == "annotation":
            self._prose.append(text)
        elif self._section == "information":
            self._take_information(text)
        elif not self._take_printed(text, where):
            if _LIKE_ANALYSIS.fullmatch(text):
                raise Mistake("cannot read this line of GNU Backgammon's text", EXPORT_AGAIN)
            self._prose.append(text)

    def _take_heading(self, text: str, where: Location) -> bool:
        game, section = self._games[-1], ""
        if match := _GAME.fullmatch(text):
            self._end_prose()
            if game.boards:
                self._games.append(PrintedGame(where))
            self._games[-1].number = int(match[1]) + 1
        elif match := _HEADING.fullmatch(text):
            self._move_number = int(match[1])
        elif match := re.fullmatch(_POSITION_ID, text):
            if "Position ID" not in text:
                raise Mistake("GNU Backgammon's text can be read in English only", EXPORT_AGAIN)
            self._position_id = match[1], where
        elif not self._has_drawings and re.fullmatch(_BARE_ID, text):
            self._add_board(parse_position(re.sub(r"^(?i:gnubg id)", "gnubgid", text)), where)
        elif (match := _RESULT.fullmatch(text)) and match[1] in game.names.values():
            game.winner, game.points, game.result_where = match[1], int(match[2]), where
        elif text == "Match Information:":
            section = "information"
        elif text == "Annotation:":
            section = "annotation"
        elif _STATISTICS.fullmatch(text):
            section = "statistics"
        elif not _SIGNATURE.fullmatch(text):
            return False
        self._end_prose()
        self._section = section
        return True

    def _take_match_id(self, text: str, position_id: str, where: Location) -> None:
        if not (match := _MATCH_ID.fullmatch(text)):
            raise Mistake("the Match ID is missing or damaged", EXPORT_AGAIN)
        self._position_id = None
        try:
            self._add_board(parse_gnu_id(position_id, match[1]), where)
        except Mistake as mistake:
            raise mistake.at(where) from None

    def _add_board(self, state: State, where: Location) -> None:
        check_checkers(state.sides)
        self._end_prose()
        game = self._games[-1]
        if game.boards:
            last = game.boards[-1]
            # Analysis with no turn made is a position, which nothing continues.
            if (last.analysis.has_figures and not last.verb) or game.winner or self._move_number == 1:
                self._games.append(PrintedGame(where))
            elif not last.verb and last.state.sides != state.sides:
                raise Mistake("found no turn between this board and the one before it", EXPORT_AGAIN)
        self._games[-1].boards.append(PrintedBoard(state, where, self._move_number))
        self._move_number = 0

    def _take_information(self, text: str) -> None:
        tags = self._games[-1].tags
        if not (match := _INFORMATION.fullmatch(text)):
            self._prose.append(text)
        elif match[1].startswith("Comment"):
            self._prose.append(match[2])
        elif match[1] == "Date":
            tags["Date"] = _iso_date(match[2])
        elif not match[1].endswith("rating"):
            tags["Site" if match[1] == "Place" else match[1]] = match[2]

    def _take_printed(self, text: str, where: Location) -> bool:
        game = self._games[-1]
        if not game.boards:
            return False
        board = game.boards[-1]
        if _DRAWING.fullmatch(text):
            if name := _NAME.search(text):
                game.names.setdefault(name[1], name[2])  # later, the name of the cube's owner is cut short
        elif turn := _TURN.fullmatch(text):
            if board.verb:
                raise Mistake("this turn has no board above it", EXPORT_AGAIN)
            board.verb, board.play, board.turn_where = turn["verb"] or "moves", turn["play"] or "", where
        else:
            return board.analysis.take(text, where)
        return True
