"""The colours of a board: the named palettes, and an author's own changes to them."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sitegen.options import Options
from sitegen.problems import Mistake, quoted, suggest

MARK_COLORS = ("green", "red", "blue", "yellow")
_BOARD_PARTS = 6  # a Palette's first fields


class Palette(NamedTuple):
    light: str  # light squares
    dark: str  # dark squares
    frame: str
    field: str  # what the points lie on
    light_point: str
    dark_point: str
    white: str = "#fffdf7"  # checkers and dice
    black: str = "#2b2826"
    paper: str = "#fbf8f1"  # the margin that holds the coordinates
    ink: str = "#3d362f"
    arrow: str = "#c2371f"
    last_move: str = "#e3c32b"
    green: str = "#1f7a45"
    red: str = "#c2371f"
    blue: str = "#2362b0"
    yellow: str = "#e39b00"

    def mark(self, name: str, default: str) -> str:
        return str(getattr(self, name or default))

    @property
    def is_line_art(self) -> bool:
        """The `print` board is hatched and outlined, since a photocopier turns each grey to white or to black."""
        return self[:_BOARD_PARTS] == PALETTES["print"][:_BOARD_PARTS]


PALETTES = {
    "walnut": Palette("#f0dfc0", "#b98f66", "#6b4a32", "#f3e7cf", "#d7bb8e", "#8ba08a"),
    "green": Palette("#eeeed6", "#7b9c63", "#2f4a3a", "#e9ecd8", "#c2cfa6", "#7b9c72"),
    "blue": Palette("#e4eaef", "#8aa5bd", "#2d4259", "#edf1f4", "#c3d2de", "#84a1bb", paper="#f8fafc"),
    "claret": Palette("#f3e6d8", "#b88682", "#5c2730", "#f5ebdd", "#dcc6a6", "#b88682", arrow="#1d5a9c"),
    "print": Palette(
        *("#ffffff", "#c4c4c4", "#4a4a4a", "#ffffff", "#e6e6e6", "#b0b0b0", "#ffffff", "#1a1a1a", "#ffffff"),
        *("#000000", "#000000", "#707070", "#303030", "#000000", "#505050", "#707070"),
    ),
}


def choose_colors(options: Options, own: Mapping[str, str]) -> dict[str, str]:
    """Each part's colour: a game's `own`, then the palette that `palette` names, then `colors: dark #779556`."""
    palette = PALETTES[options.choice("palette", list(PALETTES))]._asdict()
    colors = {**own, **palette} if "palette" in options else {**palette, **own}
    if options.text("colors"):
        colors |= options.parsed("colors", lambda text: _parse_colors(text, list(colors)))
    return colors


def choose_palette(options: Options, own: Mapping[str, str] | None = None) -> Palette:
    """As `choose_colors`, for the parts that all games share."""
    colors = choose_colors(options, own or {})
    return Palette(*(colors[part] for part in Palette._fields))


def _parse_colors(text: str, parts: Sequence[str]) -> dict[str, str]:
    colors = {}
    for entry in filter(None, map(str.strip, re.split("[,;]", text.lower()))):
        match = re.fullmatch(r"([a-z_-]+)[\s:=]+#([0-9a-f]{3}|[0-9a-f]{6})", entry)
        if not match:
            raise Mistake(f"cannot read the colour {quoted(entry)}", "write a part and a hex colour: dark #779556")
        part, digits = match[1].replace("-", "_"), match[2]
        if part not in parts:
            raise Mistake(f"a board has no part called {quoted(part)}", suggest(part, parts))
        colors[part] = "#" + (digits if len(digits) == 6 else "".join(digit * 2 for digit in digits))
    return colors
