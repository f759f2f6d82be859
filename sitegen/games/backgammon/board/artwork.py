"""The backgammon board's measurements and sprites. Every measure is even, so it is whole at 720 pixels too."""

from __future__ import annotations

from functools import lru_cache

from sitegen.drawing import shapes
from sitegen.drawing.palettes import Palette
from sitegen.drawing.scene import Sprite
from sitegen.drawing.shapes import border, fill, lettering, rectangle
from sitegen.games.backgammon.rules.plays import Dice

WIDTH, HEIGHT = 480, 392
CHECKER = 30
MARGIN = 22  # holds the point numbers
NUMBER_SIZE = 20  # 11 pixels on a board 264 wide
TOP, BOTTOM = 30, 362  # of the playing field
HALVES = (44, 256)  # the left edge of each half
HALF = 6 * CHECKER
BAR_X = 224
BAR_WIDTH = 32
TRAYS = (8, 444)
TRAY = 28
POINT_LENGTH = 138
_HALF_POINT = CHECKER // 2 - 1
_HATCH_STEP = 5
DIE = 26
SLAB = 8  # a borne-off checker, seen edge on

_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}

sprite = lru_cache(maxsize=4096)


def column_x(column: int) -> int:
    """The left edge of the points in a column, counted 0 to 11 from the left."""
    return HALVES[column // 6] + column % 6 * CHECKER


@sprite
def background(palette: Palette, home_left: bool) -> Sprite:
    if palette.is_line_art:
        return _outlined_background(palette, home_left)
    parts = [
        rectangle(0, 0, WIDTH, HEIGHT, palette.paper),
        f'<rect y="{MARGIN}" width="{WIDTH}" height="{HEIGHT - 2 * MARGIN}" rx="5" fill="{palette.frame}"/>',
        *(rectangle(x, TOP, HALF, BOTTOM - TOP, palette.field) for x in HALVES),
        *(rectangle(x, TOP, TRAY, BOTTOM - TOP, "#000000", 0.22) for x in TRAYS),
    ]
    for shade, color in enumerate((palette.light_point, palette.dark_point)):
        outline = ""
        for column in range(12):
            at_bottom = (column + home_left) % 2 == shade
            base, rise = (BOTTOM, -POINT_LENGTH) if at_bottom else (TOP, POINT_LENGTH)
            outline += f"M{column_x(column) + 1} {base}l{CHECKER // 2 - 1} {rise} {CHECKER // 2 - 1} {-rise}z"
        parts.append(f'<path d="{outline}" fill="{color}"/>')
    return Sprite("".join(parts), WIDTH, HEIGHT)


def _outlined_background(palette: Palette, home_left: bool) -> Sprite:
    points = hatching = ""
    for column in range(12):
        middle = column_x(column) + CHECKER // 2
        for base, direction in ((BOTTOM, -1), (TOP, 1)):
            tip = base + direction * POINT_LENGTH
            points += f"M{middle - _HALF_POINT} {base}L{middle} {tip}L{middle + _HALF_POINT} {base}"
            if ((column + home_left) % 2 == 1) == (base == BOTTOM):
                for along in range(_HATCH_STEP, POINT_LENGTH - _HATCH_STEP, _HATCH_STEP):
                    half = _HALF_POINT * (1 - along / POINT_LENGTH)
                    hatching += f"M{middle - half:.1f} {base + direction * along}h{2 * half:.1f}"
    parts = [
        rectangle(0, 0, WIDTH, HEIGHT, palette.paper),
        border(1.5, MARGIN + 1.5, WIDTH - 3, HEIGHT - 2 * MARGIN - 3, palette.ink, 3),
        *(border(x, TOP, HALF, BOTTOM - TOP, palette.ink, 1.6) for x in HALVES),
        *(border(x, TOP, TRAY, BOTTOM - TOP, palette.ink, 1) for x in TRAYS),
        f'<path d="{points}{hatching}" fill="none" stroke="{palette.ink}" stroke-width=".9"/>',
    ]
    return Sprite("".join(parts), WIDTH, HEIGHT)


def _face(palette: Palette, dark: bool) -> tuple[str, str]:
    """A side's colour, and the colour of what is written on it."""
    return (palette.black, palette.white) if dark else (palette.white, palette.black)


@sprite
def checker(palette: Palette, dark: bool, on_bar: bool = False) -> Sprite:
    body, mark = _face(palette, dark)
    # A dark checker on the dark bar needs a light rim to be seen.
    rim = mark if on_bar and dark and not palette.is_line_art else palette.black
    radius, thickness = (13.8, 1.7) if palette.is_line_art else (14.1, 1.1)
    markup = (
        f'<circle cx="15" cy="15" r="{radius}" fill="{body}" stroke="{rim}" stroke-width="{thickness}"/>'
        f'<circle cx="15" cy="15" r="10" fill="none" stroke="{mark}" stroke-opacity=".2"/>'
    )
    return Sprite(markup, CHECKER, CHECKER, "y", slides=not on_bar)


@sprite
def count(palette: Palette, dark: bool, number: int) -> Sprite:
    return shapes.label(str(number), CHECKER, CHECKER, 16, _face(palette, dark)[1], "y")


@sprite
def borne_off(palette: Palette, dark: bool, number: int) -> Sprite:
    """A stack of checkers seen edge on, in fives."""
    body = _face(palette, dark)[0]
    rim = palette.field if dark else palette.black
    tops = [SLAB * index + 2 * (index // 5) for index in range(number)]
    height = tops[-1] + SLAB
    slabs = "".join(f'<rect x="1.5" y="{height - top - SLAB + 0.7}" width="25" height="6.6" rx="2"/>' for top in tops)
    return Sprite(f'<g fill="{body}" stroke="{rim}" stroke-width=".7">{slabs}</g>', TRAY, height, "y", directed=True)


@sprite
def label(text: str, color: str, width: int = TRAY, size: int = 17) -> Sprite:
    return shapes.label(text, width, MARGIN, size, color, "y")


@sprite
def pip_badge(palette: Palette, dark: bool) -> Sprite:
    dot = (
        f'<circle cx="6" cy="11" r="4.2" fill="{_face(palette, dark)[0]}" stroke="{palette.black}" stroke-width=".9"/>'
    )
    return Sprite(dot, 12, MARGIN, "y")


@sprite
def point_numbers(palette: Palette, numbers: tuple[int, ...]) -> Sprite:
    left = HALVES[0]
    figures = (
        lettering(str(number), column_x(column) - left + CHECKER / 2, MARGIN / 2, NUMBER_SIZE, palette.ink)
        for column, number in enumerate(numbers)
    )
    return Sprite("".join(figures), WIDTH - 2 * left, MARGIN, "y")


@sprite
def dice(palette: Palette, dark: bool, roll: Dice) -> Sprite:
    body, mark = _face(palette, dark)
    parts = []
    for left, die in zip((0, DIE + 8), roll, strict=True):
        parts.append(
            f'<rect x="{left + 0.6}" y=".6" width="24.8" height="24.8" rx="5" fill="{body}" stroke="{palette.black}"/>'
        )
        for place in map(int, _PIPS[die]):
            x, y = left + 6.6 + place % 3 * 6.4, 6.6 + place // 3 * 6.4
            parts.append(f'<circle cx="{x:.1f}" cy="{y:.1f}" r="2.3" fill="{mark}"/>')
    return Sprite("".join(parts), 2 * DIE + 8, DIE)


@sprite
def cube(palette: Palette, text: str, offered: bool) -> Sprite:
    edge = f'stroke="{palette.arrow}" stroke-width="2"' if offered else f'stroke="{palette.black}"'
    markup = f'<rect x="1" y="1" width="26" height="26" rx="4" fill="{palette.white}" {edge}/>'
    size = 18 if len(text) < 3 else 44 / len(text)
    return Sprite(markup + lettering(text, 14, 14, size, palette.black), TRAY, TRAY, "xy" if offered else "y")


@sprite
def highlight(color: str, width: int, height: int) -> Sprite:
    """Outlined as well as tinted, so that it shows in black and white."""
    box = f'<rect x="1" y="1" width="{width - 2}" height="{height - 2}" rx="3"'
    return Sprite(f'{box} {fill(color, 0.25)} stroke="{color}" stroke-width="2"/>', width, height, "y")
