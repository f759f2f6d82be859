"""Writes backgammon records as SGF in GNU Backgammon's dialect, with variations, notes, signs and marks."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import pairwise

from sitegen.games.backgammon.formats.export import report_analysis, report_unrecorded_rolls, whole_turns
from sitegen.games.backgammon.formats.sgf_nodes import COLORS, CUBE_ACTIONS, TAGS, letter_of
from sitegen.games.backgammon.notation import parse_point
from sitegen.games.backgammon.replay import Turn
from sitegen.games.backgammon.rules.plays import BAR, NACKGAMMON, START, format_dice
from sitegen.games.backgammon.rules.state import State
from sitegen.games.record import Mark, Note, Ply, Record, Remark, all_plies
from sitegen.problems import Problems

# A beaver is a double by the player who was doubled.
_CUBE_WORDS = {action: word for word, action in CUBE_ACTIONS.items()} | {"beaver": "double", "raccoon": "double"}
_GOOD_SIGNS = {"!": "TE[1]", "!!": "TE[2]", "!?": "IT[]"}
_PLAY_SIGNS = _GOOD_SIGNS | {"?!": "DO[]", "?": "BM[1]", "??": "BM[2]"}
_CUBE_SIGNS = _GOOD_SIGNS | {"?!": "DC[]", "?": "BC[1]", "??": "BC[2]"}


def write_sgf(records: Sequence[Record], problems: Problems) -> str:
    """One game tree for each record."""
    games = []
    for number, record in enumerate(records):
        record = whole_turns(record, "SGF", problems)
        _report_losses(record, problems)
        root = _about_the_game(record, number) + _comment(record.intro) + _marks(record.marks, record.start.turn)
        games.append(f"(;{root}{_set_up(record)}{_line(record.plies, _ending(record))})\n")
    return "".join(games)


def _report_losses(record: Record, problems: Problems) -> None:
    plies = list(all_plies(record.plies))
    report_unrecorded_rolls(plies, record, problems)
    report_analysis(record, "SGF", problems)
    marks = [*record.marks, *(mark for ply in plies for mark in ply.marks)]
    losses = {
        "the colours of marks": any(mark.color for mark in marks),
        "requests for a board, [#]": record.diagram or any(ply.diagram for ply in plies),
        "evaluations and clocks": any(ply.evaluation or ply.clock for ply in plies),
        "a move's signs after the first": any(len(ply.glyphs) > 1 for ply in plies),
        "No double, except as a comment": any(ply.move == "no double" for ply in plies),
    }
    for what, is_lost in losses.items():
        if is_lost:
            problems.notice(record.where, f"SGF is written without {what}", "--to markdown keeps more")


def _property(key: str, values: Iterable[str]) -> str:
    escaped = "".join("[" + value.replace("\\", "\\\\").replace("]", "\\]") + "]" for value in values if value)
    return key + escaped if escaped else ""


def _about_the_game(record: Record, number: int) -> str:
    start: State = record.start
    rules = {
        "Crawford": bool(start.length),
        "CrawfordGame": start.crawford,
        "Jacoby": start.jacoby,
        "Nackgammon": start.sides == (NACKGAMMON, NACKGAMMON),
    }
    game = record.standing.number - 1 if record.standing else number
    text = f"FF[4]GM[6]CA[UTF-8]MI[length:{start.length}][game:{game}][ws:{start.score[0]}][bs:{start.score[1]}]"
    text += _property("PW", [record.players[0]]) + _property("PB", [record.players[1]])
    text += "".join(_property(key, [record.tags.get(name, "")]) for key, name in TAGS.items())
    text += _property("RU", [":".join(rule for rule, applies in rules.items() if applies)])
    if outcome := record.outcome:
        text += f"RE[{COLORS[outcome.winner]}+{outcome.points}{'' if record.end.outcome() else 'R'}]"
    return text


def _set_up(record: Record) -> str:
    """GNU Backgammon takes one kind of change from each node."""
    start: State = record.start
    nodes = []
    is_set_up = start.sides not in ((START, START), (NACKGAMMON, NACKGAMMON))
    if is_set_up or start.dice or start.offers or not record.plies:
        nodes.append(f"PL[{COLORS[start.turn]}]")
    if is_set_up:
        placed = "".join(
            _property(f"A{color}", [letter_of(point, side) for point in range(1, BAR + 1) for _ in range(own[point])])
            for side, (color, own) in enumerate(zip(COLORS, start.sides, strict=True))
        )
        nodes.append(f"AE[a:y]{placed}")
    if start.cube > 1:
        nodes.append(f"CV[{start.cube}]")
    if start.owner is not None:
        nodes.append(f"CP[{COLORS[start.owner].lower()}]")
    if start.dice:
        nodes.append(f"DI[{format_dice(start.dice)}]")
    if start.offers:
        nodes.append(f"{COLORS[start.turn]}[double]")
    return "".join(f"\n;{node}" for node in nodes)


def _ending(record: Record) -> str:
    """The node of a roll that is still to be played."""
    text = _comment(record.closing)
    if record.pending is not None and record.end.dice:
        text = f"PL[{COLORS[record.end.turn]}]DI[{format_dice(record.end.dice)}]{text}"
    return f"\n;{text}" if text else ""


def _line(plies: Sequence[Ply], ending: str = "") -> str:
    """A ply with variations is the first branch of a fork. That branch holds the rest of the line."""
    parts, other_branches = [], []
    for ply in plies:
        if ply.variations:
            parts.append("\n(")
            other_branches.append(")" + _branches(ply))
        parts.append(_node(ply))
    return "".join([*parts, ending, *reversed(other_branches)])


def _branches(ply: Ply) -> str:
    text = ""
    for variation in ply.variations:
        intro = f";{_comment(variation.intro)}" if variation.intro else ""
        # A variation of a variation's first ply would read back as its sibling without a node before the fork.
        if not intro and variation.plies[0].variations:
            intro = ";"
        text += f"\n({intro}{_line(variation.plies)})"
    return text


def _node(ply: Ply) -> str:
    turn: Turn = ply.action
    if ply.move == "no double":
        words = Note("No double" + "".join(glyph.sign for glyph in ply.glyphs))
        return f"\n;{_comment([words, *ply.remarks])}{_marks(ply.marks, ply.before.turn)}"
    if turn.dice:
        hops = [step[:2] for step in turn.steps] or [hop for leg in turn.legs for hop in pairwise(leg.points)]
        move = format_dice(turn.dice) + "".join(letter_of(point, ply.side) for hop in hops for point in hop)
    else:
        move = _CUBE_WORDS[ply.move]
    signs = _PLAY_SIGNS if turn.dice else _CUBE_SIGNS
    sign = signs.get(ply.glyphs[0].sign, "") if ply.glyphs else ""
    return f"\n;{COLORS[ply.side]}[{move}]{sign}{_comment(ply.remarks)}{_marks(ply.marks, ply.before.turn)}"


def _comment(remarks: Sequence[Remark]) -> str:
    return _property("C", ["\n\n".join(remark.text for remark in remarks if isinstance(remark, Note))])


def _marks(marks: Sequence[Mark], side: int) -> str:
    def letter(place: str) -> str:
        return letter_of(parse_point(place), side)

    highlights = [letter(mark.place) for mark in marks if not mark.to]
    arrows = [f"{letter(mark.place)}:{letter(mark.to)}" for mark in marks if mark.to]
    return _property("CR", highlights) + _property("AR", arrows)
