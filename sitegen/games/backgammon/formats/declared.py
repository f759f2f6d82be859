"""The kinds of backgammon file, and how each is told from the others."""

from __future__ import annotations

import re
from collections.abc import Callable

from sitegen.games.backgammon.formats import export
from sitegen.games.backgammon.formats.clipboard import is_clipboard
from sitegen.games.backgammon.formats.gnubg_text_layout import is_gnubg_text
from sitegen.games.backgammon.formats.ids import GNU_ID, XGID
from sitegen.games.backgammon.formats.mat import is_match_text
from sitegen.games.backgammon.formats.sgf import is_sgf
from sitegen.games.backgammon.formats.sgf_export import write_sgf
from sitegen.games.backgammon.nactation.symbols import SYMBOL
from sitegen.games.file_formats import BinaryFormat, TextFormat
from sitegen.games.record import Record
from sitegen.options import Options
from sitegen.problems import Problems
from sitegen.source import Source

# What a fence allows before the first turn: notes, comments and a heading.
_PREAMBLE = r"(?:\s++|>.*+|\{[^}]*+\}|\[#\]|(?i:game) \d+:?){0,1000}+"
_POSITION = re.compile(rf"{_PREAMBLE}(?:{XGID}|{GNU_ID})")
_FIRST_TURN = re.compile(
    rf"{_PREAMBLE}(?:1[.)]\s+|(?:#\d+)?\.{{2,}}+\s*)?(?:[-–]>?|\+)?"
    rf"(?:[1-6]{{2}}(?:{SYMBOL})?(?![\w./])|[1-6]-[1-6][ \t]*:)"
)
_EXPORT_AS_TEXT = "export the match as a text file (Jellyfish .mat or .txt) from that program, and use the export"


def _starts_with(pattern: re.Pattern[str]) -> Callable[[str], bool]:
    return lambda text: bool(pattern.match(text))


def _is_xg(data: bytes, name: str) -> bool:
    return data.startswith(b"RGMH")


def _read_xg(source: Source, options: Options, problems: Problems) -> list[Record]:
    # Imported here, so that a site with no such file does not load its libraries.
    from sitegen.games.backgammon.formats.xg import read_xg

    return read_xg(source, options, problems)


def _is_bgf(data: bytes, name: str) -> bool:
    """It opens with a line of JSON that names the format."""
    if re.match(rb'\{[^\n]{0,200}"format"\s*:\s*"BGF"', data):
        return True
    return name.lower().endswith(".bgf") and (b"\0" in data or data.startswith(b"{"))


FILE_FORMATS = (
    TextFormat("nactation", "a line of moves", _starts_with(_FIRST_TURN), export.write_nactation, gap=""),
    TextFormat("mat", "match text", is_match_text, export.write_match_text),
    TextFormat("sgf", "SGF", is_sgf, write_sgf, gap=""),
    TextFormat("id", "a position ID", _starts_with(_POSITION)),
    TextFormat("gnubg", "GNU Backgammon's text export", is_gnubg_text),
    TextFormat("analysis", "pasted analysis", is_clipboard),
    BinaryFormat("xg", "an eXtreme Gammon file", _is_xg, _read_xg),
    BinaryFormat("bgf", "BGBlitz's own binary format", _is_bgf, advice=_EXPORT_AS_TEXT),
)
