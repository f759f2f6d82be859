"""The `at` lines that annotate the games of an included file."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from sitegen.blocks.block import Block, no_such_move
from sitegen.blocks.rows import row_numbers
from sitegen.games.annotation import NOTE, read_note
from sitegen.games.record import Note, Ply, Record, Variation
from sitegen.options import Value
from sitegen.problems import Mistake, Problems, listed, quoted
from sitegen.source import Source

_AT_LINES = re.compile(rf"(?P<note>{NOTE})|^[ \t]*(?i:at)[ \t]+(?P<move>\S.*)|(?P<other>\S.*)", re.MULTILINE)
_IN_GAME = re.compile(r"game (\d{1,6})(?: ?[,:] ?| )(.+)", re.IGNORECASE)
_IN_ROW = re.compile(r"(\d{1,4})\) ?(.+)")
_DEFAULT_ANCHOR = re.compile(r"(?:game|diagram|quiz)\d*-(.+)")


class IncludedGame(NamedTuple):
    number: int  # as its file has it
    whole: Record  # whatever `range` leaves out
    block: Block


def add_notes(games: Sequence[IncludedGame], body: Source, has_id: bool, problems: Problems) -> None:
    """Without an id of the fence's own, its blocks' anchors depend on the fences above it."""
    is_annotated = False
    for move, notes in _read_at_lines(body, problems):
        if move is None:
            block = games[0].block
            block.record = replace(block.record, intro=(*notes, *block.record.intro))
            continue
        text = " ".join(move.text.split())
        by_position = None if has_id else _DEFAULT_ANCHOR.fullmatch(text)
        if by_position and len(games) == 1:
            text = f"{games[0].block.id}-{by_position[1]}"
        try:
            game, ply = _find(games, text)
        except Mistake as mistake:
            if not any(game.block.record.stopped for game in games):
                problems.append(mistake.at(move.where).problem)
            continue
        if by_position and len(games) > 1:
            message = f"{text} is in game {game.number} of the file, but a fence added above would change that"
            problems.notice(move.where, message, f"name the file's own game: {at_line(game, ply)}")
        game.block.record = replace(game.block.record, plies=_with_notes(game.block.record.plies, ply.anchor, notes))
        is_annotated = True
    if is_annotated:
        _keep_boards_for_notes([game.block for game in games])


def _keep_boards_for_notes(blocks: Sequence[Block]) -> None:
    """Among a board for every play of a whole match, the author's few notes would be lost."""
    if len(blocks) == 1:
        return
    for block in blocks:
        # With `show: both`, a second picture has its file only if it is in the text.
        if block.boards == "all" and not block.options.is_chosen("boards") and block.show != "both":
            block.boards = "notes"
            block.has_file_for_each_move = True  # other sites may link to them


def _find(games: Sequence[IncludedGame], text: str) -> tuple[IncludedGame, Ply]:
    """Raises Mistake."""
    move, is_in_game = text, False
    if in_game := _IN_GAME.fullmatch(text):
        numbers = listed(str(game.number) for game in games)
        games = [game for game in games if game.number == int(in_game[1])]
        if not games:
            raise Mistake(f"this fence shows no game {in_game[1]}", f"its games are: {numbers}")
        move, is_in_game = in_game[2], True
    found = [(game, ply) for game in games for ply in _matching(game, move, is_in_game)]
    on_main_line = [(game, ply) for game, ply in found if game.block.is_on_main_line(ply)]
    found = on_main_line or found
    if len(found) > 1:
        lines = "\n".join(at_line(game, ply) for game, ply in found[:8])
        raise Mistake(f"{quoted(text)} names {len(found)} moves", f"write one of these instead:\n{lines}")
    if found:
        return found[0]
    if is_in_game and (in_row := _IN_ROW.fullmatch(move)) and games[0].whole.standing:
        raise Mistake(f"there is no move {quoted(text)}", _row_hint(games[0], int(in_row[1]), in_row[2]))
    if len(games) > 1 and _DEFAULT_ANCHOR.fullmatch(text):
        hint = f"name the file's own game, then the move: at game {games[-1].number}, …"
        raise Mistake(f"there is no move {quoted(text)} in this fence", hint)
    raise no_such_move([game.block for game in games], move)


def _matching(game: IncludedGame, text: str, is_in_game: bool) -> list[Ply]:
    """After `game 2,` in a match, `14)` is a row of the score sheet. Elsewhere a number is the ply's."""
    if is_in_game and game.whole.standing and (in_row := _IN_ROW.fullmatch(text)):
        anchors = {ply.anchor for ply in _row(game.whole, int(in_row[1]))}
        plies = (ply for ply in game.block.record.plies if ply.anchor in anchors)
        return [ply for ply in plies if game.block.game.matches(ply, in_row[2])]
    return list(game.block.matching(text))


def _row(record: Record, wanted: int) -> list[Ply]:
    rows = row_numbers(record.plies)
    return [ply for ply in record.plies if rows[ply.anchor] == wanted]


def _row_hint(game: IncludedGame, wanted: int, move: str) -> str:
    """What the row holds, and the nearest rows that have the move."""
    block, rows = game.block, row_numbers(game.whole.plies)
    if any(block.game.matches(ply, move) for ply in _row(game.whole, wanted)):
        return "it is in the file, but range leaves it out"
    names = [_label(block, ply) for ply in _row(game.whole, wanted)]
    last_row = max(rows.values(), default=0)
    lines = [f"that row has: {listed(names)}" if names else f"that row has no moves: the last row is {last_row}"]
    by_distance = sorted(block.record.plies, key=lambda ply: abs(rows[ply.anchor] - wanted))
    fitting = [ply for ply in by_distance if block.game.matches(ply, move)]
    lines.append("the nearest rows with that move:" if fitting else "no row has that move; the nearest are:")
    suggested = fitting[:3] or sorted(by_distance[:6], key=lambda ply: ply.number)
    return "\n".join([*lines, *(at_line(game, ply) for ply in suggested)])


def _label(block: Block, ply: Ply) -> str:
    """As a score sheet has it: the roll, or else the cube action."""
    return block.game.details(ply).get("roll") or ply.move.capitalize()


def at_line(game: IncludedGame, ply: Ply) -> str:
    """One that names this ply whatever else is on the page."""
    names = [game.block.name(ply), f"{ply.number}. {ply.move}"]
    if game.whole.standing and (row := row_numbers(game.whole.plies).get(ply.anchor)):
        names = [f"{row}) {_label(game.block, ply)}", f"{row}) {ply.move}", *names]
    for name in names:
        if [other.anchor for other in _matching(game, name, is_in_game=True)] == [ply.anchor]:
            return f"at game {game.number}, {name}"
    return f"at game {game.number}, {ply.anchor}"


def _read_at_lines(body: Source, problems: Problems) -> list[tuple[Value | None, list[Note]]]:
    """Each `at` line with its notes. Notes before the first are about the start, and have None."""
    entries: list[tuple[Value | None, list[Note]]] = [(None, [])]
    for match in _AT_LINES.finditer(body.text):
        if match["note"]:
            entries[-1][1].append(read_note(body, *match.span()))
        elif match["move"]:
            entries.append((Value(match["move"].strip(), body.at(*match.span("move"))), []))
        else:
            problems.error(
                body.at(*match.span()),
                "a fence with a file has no moves of its own",
                f"to annotate a move, write: at {match[0][:30]}",
            )
    return entries


def _with_notes(plies: Sequence[Ply], anchor: str, notes: Sequence[Note]) -> tuple[Ply, ...]:
    """The plies, with notes added to one of them. An `at` line with no note asks for a board."""
    changed = []
    for ply in plies:
        if ply.anchor == anchor:
            ply = ply._replace(remarks=(*notes, *ply.remarks), diagram=ply.diagram or not notes)
        elif ply.variations:
            remarks = (
                remark._replace(plies=_with_notes(remark.plies, anchor, notes))
                if isinstance(remark, Variation)
                else remark
                for remark in ply.remarks
            )
            ply = ply._replace(remarks=tuple(remarks))
        changed.append(ply)
    return tuple(changed)
