"""Reads GNU Backgammon's SGF files, with their variations, comments and analysis."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import partial

from sitegen.games.annotation import Annotations
from sitegen.games.backgammon.formats.sgf_analysis import analysed
from sitegen.games.backgammon.formats.sgf_nodes import (
    COLORS,
    CUBE_ACTIONS,
    TAGS,
    Node,
    first_value,
    legs_from,
    point_from,
)
from sitegen.games.backgammon.formats.sgf_tree import SAVE_AGAIN, PlacedNode, SgfGame, parse
from sitegen.games.backgammon.notation import format_point
from sitegen.games.backgammon.replay import BackgammonReplay
from sitegen.games.backgammon.rules.plays import NACKGAMMON, OFF, checkers, roll
from sitegen.games.backgammon.rules.state import MAX_CUBE, State, check_checkers
from sitegen.games.lines import Line, Written, annotate
from sitegen.games.record import Mark, Note, Outcome, Ply, Record, Standing
from sitegen.problems import Location, Mistake, Problems, listed, quoted
from sitegen.source import Source

_HIGHLIGHTS = ("CR", "SQ", "TR", "MA", "SL")
_ARROWS = ("AR", "LN")
_SET_UP = {"AE", "AW", "AB", "CV", "CP"}
_RULES = ("", "Crawford", "CrawfordGame", "Jacoby", "Nackgammon", "NoCube")
_RESULT = re.compile(r"([WB])\+(\d{1,6})?(?:R|Resign)?")
_ABOUT_THE_GAME = ("PW", "PB", "MI", "RU", "RE", "GC")
_ABOUT_A_TURN = ("W", "B", "PL", "DI", "C", "N", "LB", "TE", "IT", "DO", "BM", "DC", "BC", "A", "DA", "LU")
_READ = {*TAGS, *_HIGHLIGHTS, *_ARROWS, *_SET_UP, *_ABOUT_THE_GAME, *_ABOUT_A_TURN}
# The file's own format, ratings, clocks, and GNU Backgammon's statistics and marks for luck.
_PASSED_OVER = {"FF", "GM", "CA", "AP", "ST", "SZ", "WR", "BR", "TM", "OT", "WL", "BL", "GS", "MR", "GW", "GB"}
_SWALLOWED = re.compile(r";\s*[WB]\[")


def is_sgf(text: str) -> bool:
    return bool(re.match(r"\s*\(\s*;", text)) and "GM[6" in text


def read_sgf(source: Source, problems: Problems, candidates: int) -> list[Record]:
    return [_record(game, problems, candidates) for game in parse(source, problems)]


def _record(game: SgfGame, problems: Problems, candidates: int) -> Record:
    root, where = game.line.moves[0].move.node, game.where
    info = {key: int(value) for key, value in re.findall(r"(\w+):(\d{1,4})\b", " ".join(root.get("MI", [])))}
    rules = first_value(root, "RU").split(":")
    start = State(score=(info.get("ws", 0), info.get("bs", 0)), length=info.get("length", 0))
    start = start._replace(crawford="CrawfordGame" in rules, jacoby="Jacoby" in rules and not start.length)
    if "Nackgammon" in rules:
        start = start._replace(sides=(NACKGAMMON, NACKGAMMON))
    replay, closing = BackgammonReplay(start, problems), _take_closing_notes(game.line)
    if any(rule.startswith("Hypergammon") for rule in rules):
        replay.stop(Mistake("Hypergammon is not supported", "only backgammon and Nackgammon can be read"), where)
    else:
        for rule in rules:
            if rule not in _RULES:
                problems.notice(where, f"the rule {quoted(rule)} is unknown", "the game is read as backgammon")
        _LineOfNodes(replay, candidates).play(game.line)
    _apply_result(first_value(root, "RE"), replay, where)
    _report_unread(game, problems)
    return replace(
        replay.record(where),
        players=(first_value(root, "PW"), first_value(root, "PB")),
        tags={name: first_value(root, key) for key, name in TAGS.items() if first_value(root, key)},
        standing=Standing(info.get("game", 0) + 1, start.length, start.score, "crawford" if start.crawford else ""),
        pending=replay.state if replay.plies and replay.state.dice else None,
        closing=closing,
    )


def _take_closing_notes(line: Line[PlacedNode]) -> tuple[Note, ...]:
    """The comment on a last roll that is still to be played is about that roll, not the play before it."""
    last = line.moves[-1]
    is_roll_to_play = not last.move.color and re.fullmatch("[1-6]{2}", first_value(last.move.node, "DI"))
    if not (is_roll_to_play and any(written.move.color for written in line.moves)):
        return ()
    notes, last.annotated().notes = last.annotated().notes, []
    return tuple(notes)


def _apply_result(text: str, replay: BackgammonReplay, where: Location) -> None:
    if not (result := _RESULT.fullmatch(text)):
        if text not in ("", "?"):
            hint = "a result looks like W+2, or B+1R after a resignation"
            replay.problems.notice(where, f"cannot read the result {quoted(text)}", hint)
        return
    stated = Outcome(COLORS.index(result[1]), int(result[2] or 0), "resignation")
    if replay.outcome:
        replay.check_result(stated, where)
    else:
        replay.conceded = stated._replace(points=stated.points or replay.state.cube)


def _report_unread(game: SgfGame, problems: Problems) -> None:
    unread: set[str] = set()
    lines = [game.line]
    while lines:
        for written in lines.pop().moves:
            unread |= written.move.node.keys() - _READ - _PASSED_OVER
            lines += written.variations or ()
    if unread:
        message = f"these properties are not shown: {listed(sorted(unread))}"
        problems.notice(game.where, message, "to show what they say, put it in a comment")


class _LineOfNodes:
    """Replays a main line or a variation."""

    def __init__(self, replay: BackgammonReplay, candidates: int) -> None:
        self._replay, self._problems, self._candidates = replay, replay.problems, candidates
        # A branch may open with nodes that make no move, so its rivals wait, with their position, for the next ply.
        self._waiting: list[tuple[Written[PlacedNode], State]] = []

    def play(self, line: Line[PlacedNode]) -> None:
        replay = self._replay
        for written in line.moves:
            try:
                self._take(written)
            except Mistake as mistake:
                if replay.replaced:  # the game itself is whole
                    message = f"the rest of this variation is left out: {mistake.message}"
                    self._problems.warn(written.move.where, message, mistake.hint)
                else:
                    replay.stop(mistake, written.move.where)
                return
        for written, _ in self._waiting:
            for variation in written.variations or ():
                where = variation.moves[0].move.where
                hint = "make it the first branch, or give the first branch a move"
                self._problems.warn(where, "this variation replaces no move, and is left out", hint)

    def _take(self, written: Written[PlacedNode]) -> None:
        replay, node = self._replay, written.move.node
        if written.variations:
            self._waiting.append((written, replay.state))
        next_ply = len(replay.plies)
        if written.move.color:
            self._move(written.move)
        else:
            self._edit(written.move)
        if written.annotations:
            replay.annotate(written.annotations)
        if marks := self._marks(written.move):
            replay.annotate(Annotations(marks=marks))
        if written.move.color:
            self._add_variations(next_ply)
        if any(_SWALLOWED.search(value) for key in node.keys() - {"C", "GC", "N"} for value in node[key]):
            raise Mistake("a stray [ hides the move after this one", SAVE_AGAIN)
        if sum(len(node.get(color, ())) for color in COLORS) > 1:
            raise Mistake("two moves share one node", "put a ; before the second")

    def _edit(self, placed: PlacedNode) -> None:
        replay = self._replay
        changed = _set_up(replay.state, placed.node)
        cube, dice = first_value(placed.node, "CV"), first_value(placed.node, "DI")
        if cube and cube != str(changed.cube):
            self._problems.warn(placed.where, f"cannot read the cube {quoted(cube)}, so it is left out", SAVE_AGAIN)
        if dice.strip("0") and not re.fullmatch("[1-6]{2}", dice):
            self._problems.warn(placed.where, f"cannot read the dice {quoted(dice)}, so they are left out", SAVE_AGAIN)
        if replay.has_begun and changed.sides != replay.state.sides:
            message = "the position was edited in the middle of this game"
            self._problems.warn(placed.where, message, "it is shown as edited")
        replay.state = changed
        if not replay.plies:
            replay.start = changed

    def _move(self, placed: PlacedNode) -> None:
        replay, where = self._replay, placed.where
        side, text = COLORS.index(placed.color), first_value(placed.node, placed.color)
        if placed.node.keys() & _SET_UP:
            self._edit(placed)
        if text in CUBE_ACTIONS:
            replay.recorded_cube(side, CUBE_ACTIONS[text], where)
        elif match := re.fullmatch(r"([1-6])([1-6])((?:[a-z]{2}){0,8})", text):
            replay.recorded_play(side, roll(match[1], match[2]), legs_from(match[3], side), where)
        else:
            raise Mistake(f"cannot read the move {quoted(text)}", SAVE_AGAIN)
        replay.plies[-1] = analysed(replay.plies[-1], placed.node, self._candidates, where, self._problems)

    def _marks(self, placed: PlacedNode) -> list[Mark]:
        """Numbered from the side of the player on roll, as the board that shows them is."""
        replay, marks = self._replay, []
        side = replay.plies[-1].before.turn if replay.plies else replay.state.turn
        for key in (*_HIGHLIGHTS, *_ARROWS, "LB"):
            for value in placed.node.get(key, ()):
                if key in _HIGHLIGHTS and re.fullmatch("[a-z]", value):
                    marks.append(Mark(format_point(point_from(value, side))))
                elif key in _ARROWS and re.fullmatch("[a-z]:[a-z]", value):
                    origin, to = (format_point(point_from(letter, side)) for letter in value.split(":"))
                    marks.append(Mark(origin, to))
                else:
                    self._problems.notice(placed.where, f"the mark {quoted(f'{key}[{value}]')} is not shown")
        return marks

    def _add_variations(self, index: int) -> None:
        plies = self._replay.plies
        for written, start in self._waiting:
            rivals = Written(written.move)
            for line in written.variations or ():
                rivals.add_variation(line)
            plies[index] = annotate(plies[index], rivals, partial(self._variation, start))
        self._waiting = []

    def _variation(self, start: State, line: Line[PlacedNode], replaced: Ply) -> tuple[Ply, ...]:
        replay = self._replay.variation(replaced, start)
        _LineOfNodes(replay, self._candidates).play(line)
        # Only the replay tells which of a branch's nodes come before its first ply.
        record = replay.record(line.moves[0].move.where)
        line.intro.notes += [remark for remark in record.intro if isinstance(remark, Note)]
        line.intro.marks += record.marks
        return record.plies


def _emptied(node: Node) -> list[str]:
    """The points that AE clears. GNU Backgammon clears them all, as `a:y`."""
    letters = []
    for value in node.get("AE", ()):
        if not re.fullmatch("[a-z](:[a-z])?", value):
            raise Mistake(f"cannot read the point {quoted(value)}", "save the position again")
        letters += [chr(code) for code in range(ord(value[0]), ord(value[-1]) + 1)]
    return letters


def _set_up(state: State, node: Node) -> State:
    if node.keys() & {"AE", "AW", "AB"}:
        sides = []
        for side, color in enumerate(COLORS):
            counts = dict(enumerate(state.sides[side]))
            counts[OFF] = 0
            for letter in _emptied(node):
                counts[point_from(letter, side)] = 0
            for letter in node.get(f"A{color}", []):
                if not re.fullmatch("[a-y]", letter):
                    raise Mistake(f"cannot read the point {quoted(letter)}", "save the position again")
                counts[point_from(letter, side)] = counts.get(point_from(letter, side), 0) + 1
            sides.append(checkers(counts))
        state = state._replace(sides=(sides[0], sides[1]))
        check_checkers(state.sides)
    if first_value(node, "PL") in ("W", "B"):
        state = state._replace(turn=COLORS.index(first_value(node, "PL")))
    if re.fullmatch(r"[1-9]\d{0,4}", cube := first_value(node, "CV")) and int(cube) <= MAX_CUBE:
        state = state._replace(cube=int(cube))
    if "CP" in node:
        state = state._replace(owner={"w": 0, "b": 1}.get(first_value(node, "CP")))
    if re.fullmatch("[1-6]{2}", dice := first_value(node, "DI")):
        state = state._replace(dice=roll(dice[0], dice[1]))
    return state
