"""Writes chess records as standard PGN, and as fences."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from sitegen.games.annotation import SIGN_CODES, braced, format_commands, format_note, format_opening_commands, tagged
from sitegen.games.chess.formats.pgn import DRAW_OFFER, SQUARES
from sitegen.games.chess.rules.position import START
from sitegen.games.record import FENCE_TAGS, Note, Ply, Record, Remark, Variation
from sitegen.problems import Problems

_ROSTER = {"Event": "?", "Site": "?", "Date": "????.??.??", "Round": "?", "White": "?", "Black": "?", "Result": "*"}
_LINE = 79
_ROOM_FOR_A_MOVE = 12
_BREAK = "\n"


def write_pgn(records: Sequence[Record], problems: Problems) -> str:
    games = []
    for record in records:
        tags = {**_ROSTER, **{name: value for name, value in record.tags.items() if value}}
        tags |= {"White": record.players[0] or "?", "Black": record.players[1] or "?", "Result": record.result or "*"}
        if date := re.fullmatch(r"(\d{4})(?:-(\d\d)-(\d\d))?", tags["Date"]):
            tags["Date"] = ".".join(part or "??" for part in date.groups())
        if record.start != START:
            tags |= {"SetUp": "1", "FEN": record.start.fen()}
        if record.start.chess960:
            tags["Variant"] = "Chess960"
        escaped = {name: value.replace("\\", "\\\\").replace('"', '\\"') for name, value in tags.items()}
        header = "".join(f'[{name} "{value}"]\n' for name, value in escaped.items())
        games.append(f"{header}\n{_movetext(record, False, record.result or '*')}\n")
    return "\n".join(games)


def write_fence(records: Sequence[Record], problems: Problems) -> str:
    (record,) = records
    keys = [("white", record.players[0]), ("black", record.players[1])]
    keys += [(name.lower(), record.tags.get(name, "").strip("?.")) for name in FENCE_TAGS]
    if record.start != START:
        keys.append(("position", record.start.fen()))
    if record.start.chess960:
        keys.append(("variant", "chess960"))
    return f"{tagged(keys)}\n{_movetext(record, True, record.result)}\n".lstrip("\n")


def _movetext(record: Record, fenced: bool, result: str) -> str:
    tokens = []
    if commands := format_opening_commands(record, SQUARES):
        tokens.append(braced(commands))
    tokens += _remarks(record.intro, fenced)
    tokens += _line(record.plies, fenced, spaced=fenced)
    if result:
        tokens.append(result)
    return _wrapped(tokens)


def _wrapped(tokens: Sequence[str]) -> str:
    lines = [""]
    for token in tokens:
        line = lines[-1]
        width = _LINE - _ROOM_FOR_A_MOVE if token == "(" else _LINE
        if token == _BREAK:
            if line:
                lines.append("")
        elif token.startswith(">"):
            if not line and len(lines) > 1 and lines[-2].startswith(">"):
                lines[-1] = ">"  # keeps two notes apart
            lines += [token, ""]
        elif line and len(line) + len(token) >= width:
            lines.append(token)
        elif not line or line.endswith("(") or token == ")":
            lines[-1] += token
        else:
            lines[-1] += f" {token}"
    return "\n".join(filter(None, lines))


def _line(plies: Sequence[Ply], fenced: bool, spaced: bool = False) -> Iterator[str]:
    """`spaced` leaves room for an author's notes: a line for each variation, and for each move with evaluations."""
    interrupted = True
    for ply in plies:
        if spaced and ply.side == 0 and (ply.evaluation or ply.clock):
            yield _BREAK
        if ply.side == 0:
            yield f"{ply.number}. {_signed(ply, fenced)}"
        elif interrupted:
            yield f"{ply.number}... {_signed(ply, fenced)}"
        else:
            yield _signed(ply, fenced)
        commands = format_commands(ply, SQUARES)
        if DRAW_OFFER in ply.glyphs and not fenced:  # PGN has no code for it
            commands = f"{commands} {DRAW_OFFER.sign}".strip()
        if commands:
            yield braced(commands)
        yield from _remarks(ply.remarks, fenced, spaced)
        interrupted = bool(ply.remarks or commands)


def _signed(ply: Ply, fenced: bool) -> str:
    """The move with its signs: in a fence as they are printed, where that reads back, and otherwise by code."""
    signs = []
    for glyph in ply.glyphs:
        if fenced and SIGN_CODES.get(glyph.sign, 0) == glyph.code:
            signs.append(glyph.sign)
        elif glyph != DRAW_OFFER:
            signs.append(f"${glyph.code}")
    if signs and signs[0][0] in "!?":
        return ply.move + " ".join(signs)
    return " ".join([ply.move, *signs])


def _remarks(remarks: Sequence[Remark], fenced: bool, spaced: bool = False) -> Iterator[str]:
    for remark in remarks:
        if isinstance(remark, Note):
            # A reference's braces would end the comment.
            text = (
                re.sub(r"\{(?:move|alt|fig|moves)\}`([^`]*)`", r"\1", remark.text) if remark.markdown else remark.text
            )
            yield format_note(remark) if fenced else braced(text)
        elif isinstance(remark, Variation):
            if spaced:
                yield _BREAK
            yield from ("(", *_remarks(remark.intro, fenced), *_line(remark.plies, fenced), ")")
            if spaced:
                yield _BREAK
