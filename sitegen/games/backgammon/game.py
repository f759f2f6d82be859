"""Backgammon behind the Game protocol."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from sitegen.games.backgammon.board.presenter import BackgammonPresenter
from sitegen.games.backgammon.cube_answers import cube_answer
from sitegen.games.backgammon.formats import export
from sitegen.games.backgammon.formats.clipboard import is_clipboard, read_clipboard
from sitegen.games.backgammon.formats.declared import FILE_FORMATS
from sitegen.games.backgammon.formats.fence import read_fence
from sitegen.games.backgammon.formats.gnubg_text import read_gnubg_text
from sitegen.games.backgammon.formats.gnubg_text_layout import is_gnubg_text
from sitegen.games.backgammon.formats.ids import format_gnu_id, format_xgid
from sitegen.games.backgammon.formats.mat import is_match_text, read_match_text
from sitegen.games.backgammon.formats.matches import split_matches
from sitegen.games.backgammon.formats.sgf import is_sgf, read_sgf
from sitegen.games.backgammon.formats.starting_position import starting_state, with_options
from sitegen.games.backgammon.nactation.symbols import SYMBOL
from sitegen.games.backgammon.notation import PLAY, find_play, parse_play
from sitegen.games.backgammon.quiz_analysis import analysis_of
from sitegen.games.backgammon.rules.plays import roll
from sitegen.games.backgammon.rules.state import State, after_play
from sitegen.games.choices import Analysis, AnswerName
from sitegen.games.engine_memory import EngineMemory
from sitegen.games.protocol import Game, Presenter
from sitegen.games.record import Ply, Record, Table
from sitegen.games.review import Effort, Engine, Reviewer
from sitegen.options import Options
from sitegen.problems import Mistake, Problem, Problems
from sitegen.source import Source
from sitegen.words import Words

_TYPED_STRING = re.compile(r"[-+]?[1-6]{2}\S*-[1-6]{2}")
_XGID_START = r"([-a-pA-P]{26}):(\d+):(-?[01]):(-?1)"
_REFERENCE = re.compile(rf"(?:(\d+)[.)]\s+)?(?:([1-6]{{2}})({SYMBOL})?(?![\d/])\s*[:=]?\s*)?({PLAY})?")


def _start_engine(effort: Effort) -> Reviewer:
    from sitegen.games.backgammon.engine.reviewer import BackgammonReviewer

    return BackgammonReviewer(effort)


class Backgammon(Game):
    name = "backgammon"
    # The checkers, the cube, the turn and a waiting double count. The dice and the score do not.
    id_patterns = (rf"{_XGID_START}:([DBR])", _XGID_START)
    aliases: Mapping[str, str] = {"nactation": "backgammon", "xgid": "backgammon-diagram"}
    keys = ("home", "color", "edition", "illegal", "candidates", "nactation")
    text_keys = ("candidates", "nactation")
    diagram_keys: Mapping[str, str] = {"partial": "no"}
    setup_keys = ("roll", "turn", "cube", "score", "length", "crawford", "jacoby")
    defaults: Mapping[str, str] = {"boards": "all", "show": "before", "layout": "steps"}
    separator = "-"
    numbers_moves = False
    splits_into_matches = True
    download = "mat"
    names_sides = True
    file_formats = FILE_FORMATS
    engine = Engine("GNU Backgammon, or else bgsage", _start_engine, "--depth in plies, 0 to 4 (bgsage: 0 to 3)")

    def recognises(self, text: str) -> bool:
        return super().recognises(text.replace("\xa0", " "))

    def recognises_argument(self, text: str) -> bool:
        return bool(_TYPED_STRING.match(text))

    def split(self, source: Source) -> list[Source]:
        return split_matches(source)

    def read(self, source: Source, options: Options, problems: Problems, start: State | None = None) -> list[Record]:
        # The reader of match text must see where a second match begins, to say so.
        parts = self.split(source) if is_sgf(source.text) else [source]
        return [record for part in parts for record in self._read_match(part, options, problems, start)]

    def _read_match(self, source: Source, options: Options, problems: Problems, start: State | None) -> list[Record]:
        # A forum keeps a program's columns in line with no-break spaces.
        printout = replace(source, text=source.text.replace("\xa0", " "))
        if is_sgf(printout.text):
            return read_sgf(printout, problems, options.number("candidates", 5, range(100)))
        if is_gnubg_text(printout.text):
            return read_gnubg_text(printout, options, problems)
        if is_match_text(printout.text):
            return read_match_text(printout, problems)
        if is_clipboard(printout.text):
            record = read_clipboard(printout, problems, options.number("candidates", 0, range(100)))
            return [replace(record, start=with_options(record.start, options))]
        return read_fence(source, options, problems, starting_state(options, start))

    def identify(self, position: State) -> Mapping[str, str]:
        return {"XGID": format_xgid(position), "GNU ID": format_gnu_id(position)}

    def presenter(self, options: Options, words: Words) -> Presenter:
        return BackgammonPresenter(options, words)

    def opening(self, record: Record) -> Sequence[str]:
        return [export.nactation(ply) for ply in record.plies[:4]] if export.is_usual_start(record.start) else ()

    def opening_position(self, position: State, opener: int) -> State:
        return State(
            sides=(position.sides[opener], position.sides[1 - opener]),
            turn=position.turn ^ opener,
            cube=position.cube,
            owner=None if position.owner is None else position.owner ^ opener,
            offers=position.offers,
        )

    def matches(self, ply: Ply, text: str) -> bool:
        """By token, roll or play, in any mix, with or without the ply's number: `52P`, `3. 52`, `8/3 5/3`."""
        turn = ply.action
        if re.sub(rf"^{ply.number}[.)]\s+", "", text) in (turn.token, ply.move, ply.move.capitalize()):
            return True
        if not turn.dice or not (match := _REFERENCE.fullmatch(text)):
            return False
        number, dice, symbol, play = match.groups()
        if (number and number != str(ply.number)) or (dice and roll(dice[0], dice[1]) != turn.dice):
            return False
        if play:
            try:
                return find_play(ply.before.board, turn.dice, parse_play(play)).steps == tuple(turn.steps)
            except Mistake:
                return False
        return bool(dice) and (not symbol or symbol.replace("\u0332", "_") == turn.token[2:])

    def decisions(self, ply: Ply) -> Sequence[str]:
        if ply.move in ("no double", "double"):
            return ("no double", "double")
        if ply.move in ("take", "pass", "beaver"):
            return ("take", "pass")
        return ()

    def answer_name(self, text: str, position: State, words: Words) -> AnswerName | None:
        return cube_answer(text, position, words)

    def analysis(self, position: State, tables: Sequence[Table]) -> Analysis | None:
        return analysis_of(position, tables)

    def pass_turn(self, position: State) -> State:
        if position.offers:
            raise Mistake("a double must be answered, so the same side cannot move again", "write the take in a {line}")
        return after_play(position, position.board)

    def details(self, ply: Ply) -> Mapping[str, str | None]:
        dice = ply.before.dice
        details = {"roll": "{}{}".format(*dice) if dice else None, "nactation": export.nactation(ply)}
        if ply.action.left:
            details["left_to_play"] = "".join(map(str, ply.action.left))
        return details

    def second_opinion(self, record: Record, memory: EngineMemory) -> Problem | None:
        from sitegen.games.backgammon.engine.second_opinion import first_blunder

        return first_blunder(record, memory)

    def writers(self) -> Mapping[str, Callable[[Sequence[Record], Problems], str]]:
        return {**super().writers(), "fence": export.write_fence}
