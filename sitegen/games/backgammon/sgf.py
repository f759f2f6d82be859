"""Reads GNU Backgammon's SGF files, with their comments and analysis."""

from __future__ import annotations

import re
from dataclasses import replace

from sgfmill import sgf_grammar

from sitegen.games.annotation import glyph
from sitegen.games.backgammon.notation import Leg, find_play
from sitegen.games.backgammon.replay import Replay, play_ply
from sitegen.games.backgammon.rules import BAR, NACKGAMMON, OFF, checkers, roll
from sitegen.games.backgammon.state import MAX_CUBE, State, check_checkers
from sitegen.games.record import Note, Outcome, Ply, Record, Row, Standing, Table
from sitegen.problems import AuthorError, Location, Mistake, Problems, quoted
from sitegen.source import Source

Node = dict[str, list[str]]

_COLORS = "WB"
_CUBE = {"double": "double", "take": "take", "drop": "pass"}
_TAGS = {"EV": "Event", "RO": "Round", "PC": "Site", "DT": "Date", "AN": "Annotator"}
_SAVE_AGAIN = "save the match again from GNU Backgammon"
_SWALLOWED = re.compile(r";\s*[WB]\[")
_NUMBER = r"(-?\d{1,3}\.\d+)"
_CANDIDATE = re.compile(rf"((?:[a-z]{{2}})*) ?([EX]) ver \d+((?: {_NUMBER}){{6}}) (\d)?")
_CUBE_ANALYSIS = re.compile(rf"E ver \d+ (\d)C? \S+ \S+ \S+((?: {_NUMBER}){{14}})")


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


def _first(node: Node, key: str) -> str:
    return node.get(key, [""])[0]


def _point(letter: str, side: int) -> int:
    if letter in "yz":
        return BAR if letter == "y" else OFF
    return ord(letter) - 96 if side == 0 else BAR - (ord(letter) - 96)


def _legs(letters: str, side: int) -> list[Leg]:
    return [Leg((_point(origin, side), _point(to, side))) for origin, to in re.findall("(.)(.)", letters)]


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
        rules = _first(root, "RU").split(":")
        start = State(score=(info.get("ws", 0), info.get("bs", 0)), length=info.get("length", 0))
        start = start._replace(crawford="CrawfordGame" in rules, jacoby="Jacoby" in rules and not start.length)
        replay = Replay(start._replace(sides=(NACKGAMMON,) * 2) if "Nackgammon" in rules else start, self._problems)
        if _first(root, "GC"):
            replay.remark(Note(_first(root, "GC")))
        if any(rule.startswith("Hypergammon") for rule in rules):
            replay.stop(Mistake("Hypergammon is not supported", "only backgammon and Nackgammon can be read"), where)
        for node in nodes:
            color = next((color for color in _COLORS if color in node), "")
            place = self._locate(f"{color}[{_first(node, color)}]") if color else where
            try:
                if not replay.stopped:
                    self._node(replay, node, color, place)
            except Mistake as mistake:
                replay.stop(mistake, place)
        if (result := re.fullmatch(r"([WB])\+(\d{1,6})R?", _first(root, "RE"))) and not replay.outcome:
            replay.conceded = Outcome(_COLORS.index(result[1]), int(result[2]), "resignation")
        return replace(
            replay.record(where),
            players=(_first(root, "PW"), _first(root, "PB")),
            tags={name: _first(root, key) for key, name in _TAGS.items() if _first(root, key)},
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
            side, text = _COLORS.index(color), _first(node, color)
            if text in _CUBE:
                replay.recorded_cube(side, _CUBE[text], where)
            elif match := re.fullmatch(r"([1-6])([1-6])((?:[a-z]{2}){0,8})", text):
                replay.recorded_play(side, roll(match[1], match[2]), _legs(match[3], side), where)
            else:
                raise Mistake(f"cannot read the move {quoted(text)}", _SAVE_AGAIN)
            replay.plies[-1] = self._analysed(replay.plies[-1], node, where)
        if _first(node, "C").strip():
            replay.remark(Note(_first(node, "C").strip()))
        if any(_SWALLOWED.search(value) for key in node.keys() - {"C", "GC"} for value in node[key]):
            raise Mistake("a stray [ hides the move after this one", _SAVE_AGAIN)

    def _analysed(self, ply: Ply, node: Node, where: Location) -> Ply:
        doubtful, bad = ("DO", "BM") if ply.action.dice else ("DC", "BC")
        code = 6 if doubtful in node else {"1": 2, "2": 4}.get(_first(node, bad))
        tables = []
        if self._candidates and (ply.move == "double" or (ply.action.dice and ("DC" in node or "BC" in node))):
            tables += _cube_tables(_first(node, "DA"), ply.before)
        if self._candidates and ply.action.dice and len(node.get("A", ())) > 2:
            try:
                tables.append(self._play_table(node["A"][1:], ply))
            except Mistake as mistake:
                self._problems.notice(where, f"the analysis of this play is left out: {mistake.message}")
        return ply._replace(glyphs=(glyph(code),) if code else (), remarks=tuple(tables))

    def _play_table(self, entries: list[str], ply: Ply) -> Table:
        rows: list[Row] = []
        best = None
        for entry in entries:
            if not (match := _CANDIDATE.match(entry)):
                raise Mistake("it is a rollout, or in an unknown layout")
            *chances, equity = map(float, match[3].split())
            best = equity if best is None else best
            play = find_play(ply.before.board, ply.action.dice, _legs(match[1], ply.side))
            chosen = ply.before.with_board(play.result).sides == ply.after.sides
            if chosen or len(rows) < self._candidates:
                level = f"{match[5]}-ply" if match[2] == "E" else "rollout"
                cells = (level, f"{equity:+.3f}", f"{equity - best:+.3f}" if rows else "", *format_chances(chances))
                rows.append(Row(cells, play_ply(ply.before, ply.action.dice, play), chosen))
            if len(rows) >= self._candidates and any(row.chosen for row in rows):
                break
        return Table("candidates", ("level", "equity", "error", "wins", "losses"), tuple(rows), folded=True)


def format_chances(chances: list[float]) -> tuple[str, str]:
    """gnubg's five probabilities as each side's wins, gammons and backgammons in per cent."""
    win, gammon, backgammon, lose_gammon, lose_backgammon = (100 * chance for chance in chances)
    return f"{win:.1f} {gammon:.1f} {backgammon:.1f}", f"{100 - win:.1f} {lose_gammon:.1f} {lose_backgammon:.1f}"


def _cube_tables(text: str, state: State) -> list[Table]:
    if not (match := _CUBE_ANALYSIS.match(text)):
        return []
    numbers = [float(number) for number in match[2].split()]
    values = {"no_double": numbers[6], "double_take": numbers[13]}
    # In a match gnubg stores chances of winning the match, which are not equities.
    rows = [Row((name, f"{value:.2%}" if state.length else f"{value:+.3f}")) for name, value in values.items()]
    rows += [] if state.length else [Row(("double_pass", "+1.000"))]
    footnotes = (("level", f"{match[1]}-ply"), *zip(("wins", "losses"), format_chances(numbers[:5]), strict=True))
    columns = ("action", "match_winning_chance" if state.length else "equity")
    return [Table("cube_action", columns, tuple(rows), footnotes, folded=True)]


def _set_up(state: State, node: Node) -> State:
    if node.keys() & {"AE", "AW", "AB"}:
        sides = []
        for side, color in enumerate(_COLORS):
            counts = {} if "AE" in node else dict(enumerate(state.sides[side]))
            for letter in node.get(f"A{color}", []):
                if not re.fullmatch("[a-y]", letter):
                    raise Mistake(f"cannot read the point {quoted(letter)}", "save the position again")
                counts[_point(letter, side)] = counts.get(_point(letter, side), 0) + 1
            sides.append(checkers(counts))
        state = state._replace(sides=(sides[0], sides[1]))
        check_checkers(state.sides)
    if _first(node, "PL") in ("W", "B"):
        state = state._replace(turn=_COLORS.index(_first(node, "PL")))
    if re.fullmatch(r"[1-9]\d{0,4}", cube := _first(node, "CV")) and int(cube) <= MAX_CUBE:
        state = state._replace(cube=int(cube))
    if "CP" in node:
        state = state._replace(owner={"w": 0, "b": 1}.get(_first(node, "CP")))
    if re.fullmatch("[1-6]{2}", dice := _first(node, "DI")):
        state = state._replace(dice=roll(dice[0], dice[1]))
    return state
