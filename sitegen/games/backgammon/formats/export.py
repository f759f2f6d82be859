"""Writes backgammon records as Nactation strings, match text and fences."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from sitegen.games.annotation import braced, format_commands, format_note, format_opening_commands, tagged
from sitegen.games.backgammon.formats.ids import format_xgid
from sitegen.games.backgammon.nactation.reader import rolled
from sitegen.games.backgammon.notation import POINTS, format_legs
from sitegen.games.backgammon.replay import Turn, play_ply
from sitegen.games.backgammon.rules.plays import NACKGAMMON, START, format_dice, legal_plays
from sitegen.games.backgammon.rules.state import State
from sitegen.games.record import FENCE_TAGS, Note, Ply, Record, Remark, Table, Variation, all_plies
from sitegen.problems import Problems


def nactation(ply: Ply) -> str:
    """The ply's token, with the play in brackets where no symbol is safe."""
    turn: Turn = ply.action
    if turn.token or not turn.dice:
        return turn.token
    token = f"{format_dice(turn.dice)}({ply.move or 'no play'})"
    return f"{token}(illegal)" if ply.illegal else token


def _safe_nactation(ply: Ply) -> str:
    """An author's own symbol may lean on a written play or an edition, so it is chosen afresh."""
    turn: Turn = ply.action
    if turn.dice and turn.dice_known and not ply.illegal:
        plays = rolled(ply.before.board, turn.dice).plays
        if play := next((play for play in plays if play.steps == turn.steps), None):
            return nactation(play_ply(ply.before, turn.dice, play))
    return nactation(ply)


def is_usual_start(state: State) -> bool:
    return state.sides == (START, START) and state.cube == 1 and not state.offers and not state.dice


def _ending(record: Record) -> list[str]:
    end, outcome = record.end, record.outcome
    tokens = []
    # A bare roll that leaves no choice would be read back as played.
    if record.pending and end.dice and len(legal_plays(end.board, end.dice)) > 1:
        tokens.append(format_dice(end.dice))
    if outcome and not end.outcome():
        tokens.append(f"{'Wins' if outcome.winner == end.actor else 'Resigns'}({outcome.points})")
    return tokens


def _report_variations(record: Record, format_name: str, problems: Problems) -> None:
    if any(ply.variations for ply in record.plies):
        message = f"{format_name} holds only the main line, so the variations are left out"
        problems.notice(record.where, message, "--to markdown, --to sgf and --to json keep them")


def report_analysis(record: Record, format_name: str, problems: Problems) -> None:
    remarks = [*record.intro, *record.closing, *(remark for ply in all_plies(record.plies) for remark in ply.remarks)]
    if any(isinstance(remark, Table) for remark in remarks):
        problems.notice(
            record.where, f"{format_name} is written without the tables of analysis", "--to json keeps them"
        )


def report_unrecorded_rolls(plies: Sequence[Ply], record: Record, problems: Problems) -> None:
    if any(not ply.action.dice_known for ply in plies):
        problems.notice(record.where, "some rolls were not recorded, so dice that fit the plays are written")


def whole_turns(record: Record, format_name: str, problems: Problems) -> Record:
    """Without the part plays of a diagram. The main line then ends on the roll to play."""
    if not any(ply.action.left for ply in all_plies(record.plies)):
        return record
    message = f"{format_name} cannot hold part of a roll, so that play is left out with its notes and variations"
    problems.notice(record.where, message, "--to markdown and --to json keep it")
    last = record.plies[-1]
    pending = last.before if last.action.left else record.pending
    plies = _whole_plies(record.plies)
    if not plies:
        return replace(record, start=last.before, plies=())
    return replace(record, plies=plies, pending=pending)


def _whole_plies(plies: Sequence[Ply]) -> tuple[Ply, ...]:
    whole = []
    for ply in plies:
        remarks: list[Remark] = []
        for remark in ply.remarks:
            if not isinstance(remark, Variation):
                remarks.append(remark)
            elif kept := _whole_plies(remark.plies):
                remarks.append(remark._replace(plies=kept))
        if not ply.action.left:
            whole.append(ply._replace(remarks=tuple(remarks)))
    return tuple(whole)


def write_nactation(records: Sequence[Record], problems: Problems) -> str:
    lines = []
    for record in records:
        record = whole_turns(record, "a Nactation string", problems)
        plies = record.plies
        # The roll after a double says that it was taken.
        tokens = [_safe_nactation(ply) for ply in plies if ply.move != "take" or ply is plies[-1]] + _ending(record)
        if is_usual_start(record.start) and plies:
            opening = "-" if record.start.turn else ""
        else:
            opening = format_xgid(record.start) + " "
        _report_variations(record, "a Nactation string", problems)
        lines.append((opening + "-".join(tokens)).strip())
    return "".join(f"{line}\n" for line in lines)


def write_fence(records: Sequence[Record], problems: Problems) -> str:
    """One record, a turn to a line, each as `21$ = 13/11 6/5`."""
    (record,) = records
    report_analysis(record, "Markdown", problems)
    keys = []
    if any(record.players):
        keys.append(("players", " vs. ".join(name or "?" for name in record.players)))
    keys += [(key.lower(), record.tags.get(key, "")) for key in FENCE_TAGS]
    keys += _starting_keys(record.start)
    if any(ply.illegal for ply in all_plies(record.plies)):
        keys.append(("illegal", "allow"))
    if any(ply.action.left for ply in all_plies(record.plies)):
        keys.append(("partial", "yes"))
    lines = []
    if commands := format_opening_commands(record, POINTS):
        lines.append(braced(commands))
    lines += _remark_lines(record.intro) + _turn_lines(record.plies) + _ending(record) + _remark_lines(record.closing)
    return (tagged(keys) + "\n" + "".join(f"{line}\n" for line in lines)).lstrip("\n")


def _starting_keys(start: State) -> list[tuple[str, str]]:
    if not is_usual_start(start) or (start.length and max(start.score) >= start.length):
        return [("position", format_xgid(start))]
    keys = []
    if start.length:
        keys.append(("length", str(start.length)))
    if any(start.score):
        keys.append(("score", "{}-{}".format(*start.score)))
    if start.crawford:
        keys.append(("crawford", "yes"))
    if start.jacoby:
        keys.append(("jacoby", "yes"))
    if start.turn:
        keys.append(("turn", "top"))
    return keys


def _turn_lines(plies: Sequence[Ply]) -> list[str]:
    lines = []
    for ply in plies:
        parts = [spelled_out(ply), *(glyph.sign for glyph in ply.glyphs)]
        if commands := format_commands(ply, POINTS):
            parts.append(braced(commands))
        lines += [" ".join(parts), *_remark_lines(ply.remarks)]
    return lines


def _remark_lines(remarks: Sequence[Remark]) -> list[str]:
    lines: list[str] = []
    for remark in remarks:
        if isinstance(remark, Note):
            if lines and lines[-1].startswith(">"):
                lines.append(">")
            lines += format_note(remark).split("\n")
        elif isinstance(remark, Variation):
            lines += _variation_lines(remark)
    return lines


def _variation_lines(variation: Variation) -> list[str]:
    """Indented, in brackets. A note takes its whole line, so a bracket beside one gets a line of its own."""
    lines = [f"  {line}" for line in _remark_lines(variation.intro) + _turn_lines(variation.plies)]
    if variation.intro:
        lines.insert(0, "(")
    else:
        lines[0] = "(" + lines[0].lstrip()
    if lines[-1].lstrip().startswith(">"):
        lines.append(")")
    else:
        lines[-1] += ")"
    return lines


def spelled_out(ply: Ply) -> str:
    turn: Turn = ply.action
    if not turn.dice:
        return ply.move.capitalize()
    if not turn.dice_known or not (turn.legs or ply.illegal):
        return turn.token
    play = format_legs(turn.legs) or "no play"
    return f"{turn.token} = {play}" if turn.token[2:] else f"{format_dice(turn.dice)}: {play}"


def write_match_text(records: Sequence[Record], problems: Problems) -> str:
    first = records[0]
    names = [" ".join(name.replace(":", " ").split()) or f"Player {side}" for side, name in enumerate(first.players, 1)]
    tags = {"Player 1": names[0], "Player 2": names[1], "EventDate": first.tags.get("Date", "")}
    tags |= {name: first.tags.get(name, "") for name in ("Site", "Event", "Round")}
    if first.start.sides == (NACKGAMMON, NACKGAMMON):
        tags["Variation"] = "NackGammon"
    if not first.start.length:
        tags["Jacoby"] = "On" if first.start.jacoby else "Off"
    lines = [f'; [{name} "{" ".join(value.split())}"]' for name, value in tags.items() if value]
    lines += ["", f" {first.start.length} point match"]
    for number, record in enumerate(records, 1):
        record = whole_turns(record, "match text", problems)
        start: State = record.start
        lines += ["", f" Game {number}", f" {f'{names[0]} : {start.score[0]}':<31} {names[1]} : {start.score[1]}"]
        if start.sides not in ((START, START), (NACKGAMMON, NACKGAMMON)) or start.cube > 1:
            lines.append(f"; Set Pos={format_xgid(start)[5:31]}/0")
            hint = "other programs may start it from the usual position; --to nactation keeps everything"
            problems.warn(record.where, "match text cannot fully describe a game that starts from a set position", hint)
        report_unrecorded_rolls(record.plies, record, problems)
        _report_variations(record, "match text", problems)
        lines += _rows(record)
    return "\n".join(lines) + "\n"


def _rows(record: Record) -> list[str]:
    rows: list[list[str]] = []
    for ply in record.plies:
        if ply.move == "no double" or (ply.move == "take" and ply.before.offers > 1):  # gnubg assumes a beaver's take
            continue
        if ply.side == 0 or not rows or rows[-1][1]:
            rows.append(["", ""])
        rows[-1][ply.side] = _cell(ply)
    lines = [f"{number:3}) {left:<27} {right}".rstrip() for number, (left, right) in enumerate(rows, 1)]
    if outcome := record.outcome:
        indent = 34 if outcome.winner else 6
        unit = "point" if outcome.points == 1 else "points"
        lines.append(" " * indent + f"Wins {outcome.points} {unit}")
    return lines


def _cell(ply: Ply) -> str:
    turn: Turn = ply.action
    if not turn.dice:
        offer = f" {'Doubles' if ply.move == 'double' else 'Beavers'} => {2 * ply.after.cube}"
        return {"take": " Takes", "pass": " Drops"}.get(ply.move, offer)
    hops = [(*step[:2], step.hit) for step in turn.steps]
    hops = hops or [(origin, to, to in leg.hits) for leg in turn.legs for origin, to in pairwise(leg.points)]
    play = " ".join(f"{origin}/{to}*" if hit else f"{origin}/{to}" for origin, to, hit in hops)
    if ply.illegal and not play:
        play = "Cannot Move"
    return f"{format_dice(turn.dice)}: {play}"
