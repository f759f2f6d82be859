"""Reads GNU Backgammon's SGF files, with their comments and analysis."""

from __future__ import annotations

import re
from dataclasses import replace

from sgfmill import sgf_grammar

from sitegen.games.backgammon.formats.sgf_analysis import analysed
from sitegen.games.backgammon.formats.sgf_nodes import Node, first_value, legs_from, point_from
from sitegen.games.backgammon.replay import Replay
from sitegen.games.backgammon.rules.plays import NACKGAMMON, checkers, roll
from sitegen.games.backgammon.rules.state import MAX_CUBE, State, check_checkers
from sitegen.games.record import Note, Outcome, Record, Standing
from sitegen.problems import AuthorError, Location, Mistake, Problems, quoted
from sitegen.source import Source

_COLORS = "WB"
_CUBE = {"double": "double", "take": "take", "drop": "pass"}
_TAGS = {"EV": "Event", "RO": "Round", "PC": "Site", "DT": "Date", "AN": "Annotator"}
_SAVE_AGAIN = "save the match again from GNU Backgammon"
_SWALLOWED = re.compile(r";\s*[WB]\[")


def is_sgf(text: str) -> bool:
    return bool(re.match(r"\s*\(\s*;", text)) and "GM[6" in text


def read_sgf(source: Source, problems: Problems, candidates: int) -> list[Record]:
    try:
        trees = sgf_grammar.parse_sgf_collection(source.text.encode())
    except ValueError as error:
        where = source.at(len(source.text.rstrip()) - 1)
        raise AuthorError(where, f"this SGF file is damaged: {error}", _SAVE_AGAIN) from None
    if len(trees) < len(re.findall(r"(?m)^.{0,12}GM\[6", source.text)):  # sgfmill passes over text between games
        problems.error(source.at(), "the start of a game is damaged, so that game is left out", _SAVE_AGAIN)
    reader = _Reader(source, problems, candidates)
    return [reader.game([_decoded(node) for node in sgf_grammar.main_sequence_iter(tree)]) for tree in trees]


def _decoded(node: dict[str, list[bytes]]) -> Node:
    return {key: [sgf_grammar.text_value(value).decode(errors="replace") for value in node[key]] for key in node}


class _Reader:
    def __init__(self, source: Source, problems: Problems, candidates: int) -> None:
        self._source, self._problems, self._candidates = source, problems, candidates
        self._offset = 0

    def _locate(self, text: str) -> Location:
        """sgfmill keeps no positions, but properties come in the order of the file."""
        found = self._source.text.find(text, self._offset, self._offset + 200_000)
        if found < 0:
            return self._source.at(self._offset)
        self._offset = found + len(text)
        return self._source.at(found, self._offset)

    def game(self, nodes: list[Node]) -> Record:
        root, where = nodes[0], self._locate("GM[6")
        info = {key: int(value) for key, value in re.findall(r"(\w+):(\d{1,4})\b", " ".join(root.get("MI", [])))}
        rules = first_value(root, "RU").split(":")
        start = State(score=(info.get("ws", 0), info.get("bs", 0)), length=info.get("length", 0))
        start = start._replace(crawford="CrawfordGame" in rules, jacoby="Jacoby" in rules and not start.length)
        replay = Replay(start._replace(sides=(NACKGAMMON,) * 2) if "Nackgammon" in rules else start, self._problems)
        if first_value(root, "GC"):
            replay.remark(Note(first_value(root, "GC")))
        if any(rule.startswith("Hypergammon") for rule in rules):
            replay.stop(Mistake("Hypergammon is not supported", "only backgammon and Nackgammon can be read"), where)
        for node in nodes:
            color = next((color for color in _COLORS if color in node), "")
            place = self._locate(f"{color}[{first_value(node, color)}]") if color else where
            try:
                if not replay.stopped:
                    self._node(replay, node, color, place)
            except Mistake as mistake:
                replay.stop(mistake, place)
        if (result := re.fullmatch(r"([WB])\+(\d{1,6})R?", first_value(root, "RE"))) and not replay.outcome:
            replay.conceded = Outcome(_COLORS.index(result[1]), int(result[2]), "resignation")
        return replace(
            replay.record(where),
            players=(first_value(root, "PW"), first_value(root, "PB")),
            tags={name: first_value(root, key) for key, name in _TAGS.items() if first_value(root, key)},
            standing=Standing(info.get("game", 0) + 1, start.length, start.score, "crawford" * start.crawford),
            pending=replay.state if replay.plies and replay.state.dice else None,
        )

    def _node(self, replay: Replay, node: Node, color: str, where: Location) -> None:
        if not color:
            changed = _set_up(replay.state, node)
            if replay.plies and changed.sides != replay.state.sides:
                self._problems.warn(
                    where, "the position was edited in the middle of this game", "it is shown as edited"
                )
            replay.state = changed
            replay.start = replay.start if replay.plies else changed
        else:
            side, text = _COLORS.index(color), first_value(node, color)
            if text in _CUBE:
                replay.recorded_cube(side, _CUBE[text], where)
            elif match := re.fullmatch(r"([1-6])([1-6])((?:[a-z]{2}){0,8})", text):
                replay.recorded_play(side, roll(match[1], match[2]), legs_from(match[3], side), where)
            else:
                raise Mistake(f"cannot read the move {quoted(text)}", _SAVE_AGAIN)
            replay.plies[-1] = analysed(replay.plies[-1], node, self._candidates, where, self._problems)
        if first_value(node, "C").strip():
            replay.remark(Note(first_value(node, "C").strip()))
        if any(_SWALLOWED.search(value) for key in node.keys() - {"C", "GC"} for value in node[key]):
            raise Mistake("a stray [ hides the move after this one", _SAVE_AGAIN)


def _set_up(state: State, node: Node) -> State:
    if node.keys() & {"AE", "AW", "AB"}:
        sides = []
        for side, color in enumerate(_COLORS):
            counts = {} if "AE" in node else dict(enumerate(state.sides[side]))
            for letter in node.get(f"A{color}", []):
                if not re.fullmatch("[a-y]", letter):
                    raise Mistake(f"cannot read the point {quoted(letter)}", "save the position again")
                counts[point_from(letter, side)] = counts.get(point_from(letter, side), 0) + 1
            sides.append(checkers(counts))
        state = state._replace(sides=(sides[0], sides[1]))
        check_checkers(state.sides)
    if first_value(node, "PL") in ("W", "B"):
        state = state._replace(turn=_COLORS.index(first_value(node, "PL")))
    if re.fullmatch(r"[1-9]\d{0,4}", cube := first_value(node, "CV")) and int(cube) <= MAX_CUBE:
        state = state._replace(cube=int(cube))
    if "CP" in node:
        state = state._replace(owner={"w": 0, "b": 1}.get(first_value(node, "CP")))
    if re.fullmatch("[1-6]{2}", dice := first_value(node, "DI")):
        state = state._replace(dice=roll(dice[0], dice[1]))
    return state
