"""Writes chess records as standard PGN, and as fences."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from sitegen.games.annotation import SIGN_CODES, braced, format_commands, format_marks, format_note, tagged
from sitegen.games.chess.formats.pgn import DRAW_OFFER
from sitegen.games.chess.rules.position import START
from sitegen.games.record import FENCE_TAGS, Note, Ply, Record, Remark, Variation
from sitegen.problems import Problems

_ROSTER = {"Event": "?", "Site": "?", "Date": "????.??.??", "Round": "?", "White": "?", "Black": "?", "Result": "*"}
_LINE = 79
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
    keys += [
        ("position", record.start.fen() * (record.start != START)),
        ("variant", "chess960" * record.start.chess960),
    ]
    return f"{tagged(keys)}\n{_movetext(record, True, record.result)}\n".lstrip("\n")


def _movetext(record: Record, fenced: bool, result: str) -> str:
    marks = [braced(format_marks(record.marks))] if record.marks else []
    lines, moves = [""], _line(record.plies, fenced, spaced=fenced)
    for token in [*marks, *_remarks(record.intro, fenced), *moves, *filter(None, [result])]:
        if token == _BREAK:
            lines += [""] * bool(lines[-1])
        elif token.startswith(">"):
            follows_note = len(lines) > 1 and not lines[-1] and lines[-2].startswith(">")
            lines[-1:] = [">" if follows_note else lines[-1], token, ""]
        elif lines[-1] and len(lines[-1]) + len(token) >= _LINE - 12 * (token == "("):  # room for its first move
            lines.append(token)
        else:
            lines[-1] += " " * bool(lines[-1] and not lines[-1].endswith("(") and token != ")") + token
    return "\n".join(filter(None, lines))


def _line(plies: Sequence[Ply], fenced: bool, spaced: bool = False) -> Iterator[str]:
    """`spaced` leaves room for an author's notes: a line for each variation, and for each move with evaluations."""
    numbered = True
    for ply in plies:
        if spaced and ply.side == 0 and (ply.evaluation or ply.clock):
            yield _BREAK
        number = f"{ply.number}. " if ply.side == 0 else f"{ply.number}... " * numbered
        glyphs = [glyph for glyph in ply.glyphs if glyph != DRAW_OFFER or fenced]
        signs = [g.sign if fenced and SIGN_CODES.get(g.sign, 0) == g.code else f"${g.code}" for g in glyphs]
        attached = signs.pop(0) if signs and signs[0][0] in "!?" else ""
        yield " ".join([f"{number}{ply.move}{attached}", *signs])
        commands = f"{format_commands(ply)} {DRAW_OFFER.sign * (len(glyphs) < len(ply.glyphs))}".strip()
        if commands:
            yield braced(commands)
        yield from _remarks(ply.remarks, fenced, spaced)
        numbered = bool(ply.remarks or commands)


def _remarks(remarks: Sequence[Remark], fenced: bool, spaced: bool = False) -> Iterator[str]:
    for remark in remarks:
        if isinstance(remark, Note):
            # A reference's braces would end the comment.
            text = (
                re.sub(r"\{(?:move|alt|fig|moves)\}`([^`]*)`", r"\1", remark.text) if remark.markdown else remark.text
            )
            yield format_note(remark) if fenced else braced(text)
        elif isinstance(remark, Variation):
            gap = [_BREAK] * spaced
            yield from (*gap, "(", *_remarks(remark.intro, fenced), *_line(remark.plies, fenced), ")", *gap)
