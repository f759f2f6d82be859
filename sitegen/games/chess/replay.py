"""Checks a written game against the rules, and makes its record."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

import chess

from sitegen.games.chess.formats import descriptive
from sitegen.games.chess.formats.algebraic import Spelling, find_move, parse_move, play_plain_move
from sitegen.games.chess.formats.evaluations import are_for_the_mover, with_profile
from sitegen.games.chess.formats.letters import DESCRIPTIVE
from sitegen.games.chess.formats.pgn import MoveText, Score
from sitegen.games.chess.formats.results import DOUBLE_FORFEIT, is_unknown, normal_result
from sitegen.games.chess.rules.position import START, Setup, parse_position
from sitegen.games.lines import Line, VariationAnchors, Written, annotate, introduce
from sitegen.games.record import Ply, Record
from sitegen.problems import Location, Mistake, Problems, quoted
from sitegen.source import Source

_STANDARD = ("", "standard", "chess", "normal", "classical", "fromposition")
_CHESS960 = ("chess960", "960", "fischerandom", "fischerrandom", "fischerrandomchess", "freestyle")
# To record the result, an electronic board is given both kings in the centre, and may take that for moves.
_KING_TO_THE_CENTRE = re.compile("Kx?[de][45][+#]?")


class Played(NamedTuple):
    """A ply's `action`."""

    move: chess.Move
    written: str


def is_chess960(variant: str) -> bool:
    """Raises Mistake for a variant with other rules."""
    name = re.sub(r"\W", "", variant.lower())
    if name not in _STANDARD + _CHESS960:
        raise Mistake(f"the variant {quoted(variant)} is not supported", "only standard chess and Chess960 can be read")
    return name in _CHESS960


class ChessReplay:
    """One attempt at a game, in one language's letters."""

    def __init__(self, source: Source, score: Score, letters: str, start: Setup) -> None:
        self._source, self._score, self._letters = source, score, letters
        self._anchors = VariationAnchors()
        self._stopped: Location | None = None
        self._miscounts = {0}
        self.problems = Problems(score.problems)
        self.record = self._record(start)

    def _record(self, start: Setup) -> Record:
        score, tags = self._score, self._score.tags
        plies: list[Ply] = []
        culprit = "Variant"
        try:
            chess960 = is_chess960(tags.get("Variant", ""))
            culprit = "FEN"
            start = self._tagged_start(start, chess960)
            self._check_start(start)
        except Mistake as mistake:
            offset = score.tag_offsets.get(culprit, score.start)
            self._stopped = self._source.at(offset, offset + len(culprit) + 1)
            if culprit == "Variant":  # another variant's moves are not worth a complaint each
                self.problems.clear()
            self.problems.append(mistake.at(self._stopped).problem)
        else:
            plies = self._line(score.line, start, None)
            if profile := score.line.intro.commands.get("evp"):
                plies = with_profile(plies, profile)
            if are_for_the_mover(plies):
                message = "the evaluations seem to be for the side that moved, but are shown as White's"
                self.problems.notice(self._source.at(score.start), message, "export them from White's point of view")
        notes, introduced = introduce(score.line.intro, plies)
        return Record(
            "chess",
            start,
            introduced,
            players=(self._player("White"), self._player("Black")),
            tags=tags,
            intro=notes,
            marks=tuple(score.line.intro.marks),
            diagram=score.line.intro.diagram,
            result=self._result(plies),
            stopped=self._stopped,
            where=self._source.at(score.start),
        )

    def _tagged_start(self, start: Setup, chess960: bool) -> Setup:
        """Where the tags say that the game starts, if they do. Raises Mistake."""
        score = self._score
        if fen := score.tags.get("FEN"):
            return parse_position(fen, chess960)
        if start != START:
            return start
        if chess960 or score.tags.get("SetUp") == "1":
            where = self._source.at(score.tag_offsets["Variant" if chess960 else "SetUp"])
            message = "this tag calls for a FEN tag; without one, the game starts from the usual position"
            self.problems.notice(where, message, 'if it started elsewhere, add [FEN "…"]')
        return start._replace(chess960=chess960)

    def _player(self, color: str) -> str:
        name = self._score.tags.get(color, "")
        return "" if name == "?" else name

    def _check_start(self, start: Setup) -> None:
        if self._score.line.moves and start != START and (fault := start.fault()):
            message = f"moves are played from an impossible position: {fault}"
            if not self._source.recorded:
                raise Mistake(message, "correct the position, or show it without moves")
            self.problems.warn(self._source.at(self._score.start), message, "it is shown as recorded")

    def _result(self, plies: list[Ply]) -> str:
        score = self._score
        tagged = normal_result(score.tags.get("Result", ""))
        offset = score.result_offset - 1 if score.result else score.tag_offsets.get("Result", score.start)
        if not tagged and not is_unknown(written := score.tags.get("Result", "")):
            where = self._source.at(score.tag_offsets["Result"])
            message = f"cannot read the result {quoted(written)}, and it is not shown"
            self.problems.notice(where, message, "write 1-0, 0-1, 1/2-1/2, 0-0 for a double forfeit, or *")
        if tagged and score.result and tagged != score.result:
            message = f"the moves end in {score.result}, but the Result tag says {tagged}"
            self.problems.warn(self._source.at(offset), message, "the tag is shown; correct the one that is wrong")
        result = tagged or score.result
        if plies and plies[-1].move.endswith("#") and not self._stopped:
            mate = "0-1" if plies[-1].side else "1-0"
            if result not in ("", mate, DOUBLE_FORFEIT):
                message = f"the result is given as {result}, but {plies[-1].move} is mate"
                self.problems.warn(self._source.at(offset), message, f"did you mean {mate}?")
        return result

    def _line(self, line: Line[MoveText], before: Setup, branch: str | None) -> list[Ply]:
        """`branch` is the anchor of the ply that a variation replaces."""
        board, plies, prefix = before.board(), list[Ply](), ""
        moves = self._play(board, line)
        for entry in line.moves:
            written = entry.move
            number, side = board.fullmove_number, int(not board.turn)
            try:
                played = next(moves) if written.text else None
            except Mistake as mistake:
                if not branch and self._is_result_signal(line.moves[len(plies) :]):
                    self._report_result_signal(line.moves[len(plies) :])
                    break
                problem = mistake.at(self._at(written)).problem
                if len(plies) > 1 and not branch and written.starts_a_game:
                    hint = "if a new game starts here, end the one before it with its result, or with *"
                    problem = problem._replace(hint=f"{hint}\n{problem.hint}".strip())
                self.problems.append(problem)
                played = None
            if played is None:
                if not branch:
                    self._stopped = self._at(written)
                break
            move, san, spelling = played
            self._check_number(written, number, side)
            self._check_claims(written, spelling, san)
            anchor = f"{prefix}{number}{'b' if side else 'w'}"
            if branch and not plies:
                anchor = self._anchors.new(branch, "null" if san == "--" else re.sub("[^A-Za-z0-9]", "", san))
                prefix = f"{anchor}-"
            ply = Ply(anchor, side, san, before, Setup.of(board), Played(move, written.text), number)
            plies.append(annotate(ply, entry, self._variation))
            before = ply.after
        return plies

    def _is_result_signal(self, rest: list[Written[MoveText]]) -> bool:
        """`rest` runs from an illegal move to the end of the game."""
        score = self._score
        is_over = score.result or normal_result(score.tags.get("Result", ""))
        if not is_over or len(rest) > 2 or len(rest) == len(score.line.moves):
            return False
        return self._letters == "en" and all(_KING_TO_THE_CENTRE.fullmatch(entry.move.text) for entry in rest)

    def _report_result_signal(self, rest: list[Written[MoveText]]) -> None:
        where, text = self._at(rest[0].move), rest[0].move.text
        message = f"{text} is not a legal move, and looks like an electronic board's result signal"
        hint = "the kings are put in the centre when a game is over; delete what was not played"
        has_notes = any(entry.variations or entry.annotated().notes for entry in rest)
        if self._source.recorded and not has_notes:
            self.problems.warn(where, message, f"the game is shown up to here\n{hint}")
        else:
            self.problems.error(where, message, hint)
            self._stopped = where

    def _variation(self, line: Line[MoveText], replaced: Ply) -> list[Ply]:
        return self._line(line, replaced.before, replaced.anchor)

    def _play(self, board: chess.Board, line: Line[MoveText]) -> Iterator[tuple[chess.Move, str, Spelling]]:
        """Plays each move in turn on `board`, and yields it with its SAN. Raises Mistake at the first that fails."""
        texts = [written.move.text for written in line.moves]
        if self._letters != DESCRIPTIVE:
            for text in texts:
                spelling = parse_move(text, self._letters)
                if plain := play_plain_move(board, spelling):
                    move, san = plain
                else:
                    move = find_move(board, text, spelling, self._letters)
                    san = board.san_and_push(move)
                yield move, san, spelling
            return
        moves, mistake = descriptive.resolve(Setup.of(board), texts[: [*texts, ""].index("")])
        for move, text in zip(moves, texts, strict=False):
            yield move, board.san_and_push(move), descriptive.claims(text)
        if mistake:
            raise mistake

    def _at(self, written: MoveText) -> Location:
        return self._source.at(written.start, written.start + len(written.text))

    def _check_number(self, written: MoveText, number: int, side: int) -> None:
        if not written.number:
            return
        stated, dotted, offset = written.number
        # One slip puts every later number out by the same amount, and is worth one warning.
        if stated - number not in self._miscounts or (dotted and not side):
            where = self._source.at(offset, written.start + len(written.text))
            actual = f"{'Black' if side else 'White'}'s move {number}"
            dots = "..." if dotted else ""
            message = f"{written.text} is numbered {stated}{dots}, but it is {actual}"
            self.problems.warn(where, message, "is a move missing or repeated before it?")
        self._miscounts.add(stated - number)

    def _check_claims(self, written: MoveText, spelling: Spelling, san: str) -> None:
        if spelling.takes and "x" not in san:
            claim = "captures nothing"
        elif spelling.check == "#" and not san.endswith("#"):
            claim = "is not mate"
        elif spelling.check and not san.endswith(("+", "#")):
            claim = "gives no check"
        else:
            return
        self.problems.warn(
            self._at(written), f"{written.text} {claim}", f"it is shown as {san}; is an earlier move wrong?"
        )
