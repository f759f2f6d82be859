"""Writes chess records as standard PGN, and as fences."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterator, Sequence

from sitegen.games.annotation import SIGN_CODES, braced, format_commands, format_note, format_opening_commands, tagged
from sitegen.games.chess.formats.pgn import DRAW_OFFER, SQUARES
from sitegen.games.chess.formats.results import DOUBLE_FORFEIT
from sitegen.games.chess.rules.position import START
from sitegen.games.record import FENCE_TAGS, Note, Ply, Record, Remark, Variation
from sitegen.problems import Problems

_ROSTER = {"Event": "?", "Site": "?", "Date": "????.??.??", "Round": "?", "White": "?", "Black": "?", "Result": "*"}
_LINE = 79
_ROOM_FOR_A_MOVE = 12
_BREAK = "\n"
# A command stays on one line. No line may start with what readers take for an escape, a comment or a tag.
_WORD = re.compile(r"(?:\[%[^\]]*\]|\S)+(?:\s+(?:[%;]|\[(?![%#]))\S*)*")


def write_pgn(records: Sequence[Record], problems: Problems) -> str:
    """In the standard's export format."""
    games = []
    for record in records:
        escaped = {name: value.replace("\\", "\\\\").replace('"', '\\"') for name, value in _tags(record).items()}
        header = "".join(f'[{name} "{value}"]\n' for name, value in escaped.items())
        # Other programs would read a closing 0-0 as castling.
        ending = "*" if record.result in ("", DOUBLE_FORFEIT) else record.result
        games.append(f"{header}\n{_filled(_tokens(record, False, ending))}\n")
    return "\n".join(games)


def _tags(record: Record) -> dict[str, str]:
    """The seven that every game has, and then the others in ASCII order."""
    tags = {**_ROSTER, **{name: value for name, value in record.tags.items() if value}}
    tags |= {"White": record.players[0] or "?", "Black": record.players[1] or "?", "Result": record.result or "*"}
    if not _padded_date(tags["Date"]):
        # The Date tag has no room for "Spring 1858".
        year = re.search(r"\b\d{4}\b", tags["Date"])
        tags |= {"DateText": tags["Date"], "Date": year[0] if year else "?"}
    for name in ("Date", "EventDate", "UTCDate"):
        if name in tags:
            tags[name] = _padded_date(tags[name]) or tags[name]
    if record.start != START or "FEN" in tags:
        tags |= {"SetUp": "1", "FEN": record.start.fen()}
    elif tags.get("SetUp") == "1":
        del tags["SetUp"]
    if record.start.chess960:
        tags["Variant"] = "Chess960"
    if "PlyCount" in tags:  # `range` may have cut the game
        tags["PlyCount"] = str(len(record.plies))
    return {name: tags[name].replace("\n", " ") for name in (*_ROSTER, *sorted(tags.keys() - _ROSTER))}


def _padded_date(text: str) -> str:
    """As `2024.01.05` or `2024.??.??`. Empty for a spelling that leaves doubt."""
    if not text.strip("?-. "):
        return _ROSTER["Date"]
    if day_first := re.fullmatch(r"(\d\d?)\. ?(0?[1-9]|1[0-2])\. ?(\d{4})", text):
        text = ".".join(reversed(day_first.groups()))
    if not (date := re.fullmatch(r"([\d?]{4})(?:[./-]([\d?]{1,2})(?:[./-]([\d?]{1,2}))?)?\.?", text)):
        return ""
    year, *rest = date.groups("")
    return ".".join([year, *(part.zfill(2) if part.isdecimal() else "??" for part in rest)])


def write_fence(records: Sequence[Record], problems: Problems) -> str:
    (record,) = records
    keys = [("white", record.players[0]), ("black", record.players[1])]
    keys += [(name.lower(), record.tags.get(name, "").strip("?.")) for name in FENCE_TAGS]
    if record.start != START:
        keys.append(("position", record.start.fen()))
    if record.start.chess960:
        keys.append(("variant", "chess960"))
    ending = record.result
    if ending == DOUBLE_FORFEIT:
        keys.append(("result", ending))
        ending = ""
    return f"{tagged(keys)}\n{_wrapped(_tokens(record, True, ending))}\n".lstrip("\n")


def _tokens(record: Record, fenced: bool, result: str) -> list[str]:
    tokens = []
    if commands := format_opening_commands(record, SQUARES):
        tokens.append(braced(commands))
    tokens += _remarks(record.intro, fenced)
    tokens += _line(record.plies, fenced, spaced=fenced)
    if result:
        tokens.append(result)
    return tokens


def _filled(tokens: Sequence[str]) -> str:
    """PGN's move text: as much on each line as fits, comments included."""
    words: list[str] = []
    for token in tokens:
        first, *rest = _WORD.findall(token) if token.startswith("{") else [token]
        if words and (words[-1] == "(" or first == ")") and len(words[-1] + first) <= _LINE:
            words[-1] += first
        else:
            words.append(first)
        words += rest
    lines = [words[0]]
    for word in words[1:]:
        if len(lines[-1]) + len(word) < _LINE:
            lines[-1] += f" {word}"
        else:
            lines += _broken(word)
    return "\n".join(_broken(lines[0]) + lines[1:])


def _broken(word: str) -> list[str]:
    """A word that is too long for a line stays whole if it may be an address. Chinese and Japanese have no spaces."""
    if len(word) <= _LINE or "://" in word:
        return [word]
    return textwrap.wrap(word, _LINE, break_long_words=not word.isascii(), break_on_hyphens=False)


def _wrapped(tokens: Sequence[str]) -> str:
    """A fence's move text, in which notes have lines of their own."""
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
            if fenced:
                yield format_note(remark)
            else:  # an empty line ends the game for many readers, so each paragraph is a comment
                yield from (braced(" ".join(paragraph.split())) for paragraph in re.split(r"\n\s*\n", text))
        elif isinstance(remark, Variation):
            if spaced:
                yield _BREAK
            yield from ("(", *_remarks(remark.intro, fenced), *_line(remark.plies, fenced), ")")
            if spaced:
                yield _BREAK
