"""A site's accent colour, in the shades that can be read on light and on dark paper."""

from __future__ import annotations

import colorsys
import re
from typing import NamedTuple

from sitegen.problems import Mistake, quoted, suggest

Rgb = tuple[int, ...]

# Of the built-in themes' backgrounds, the darkest light one and the lightest dark one.
_LIGHT_PAPER, _DARK_PAPER, _WHITE = (0xF3, 0xED, 0xE0), (0x27, 0x24, 0x1F), (255, 255, 255)
_LEGIBLE, _CLEAR = 4.5, 7.0  # WCAG's contrast ratios for text, at levels AA and AAA
_STEP = 0.005  # of lightness, which runs from 0 to 1


class Accent(NamedTuple):
    light: str
    dark: str
    banner: str  # behind white text


def parse_accent(text: str) -> Accent:
    from PIL import ImageColor

    if re.fullmatch(r"#?([\da-fA-F]{3}){1,2}", text):
        text = "#" + text.removeprefix("#")
    elif text.lower() not in ImageColor.colormap:
        hint = suggest(text.lower(), ImageColor.colormap) if text.isalpha() else 'write it as "#14603f" or "navy"'
        raise Mistake(f"{quoted(text)} is not a colour", hint)
    color = ImageColor.getrgb(text)
    return Accent(
        light=_shade(color, _LIGHT_PAPER, _LEGIBLE, -_STEP),
        dark=_shade(color, _DARK_PAPER, _CLEAR, _STEP),
        banner=_shade(color, _WHITE, _CLEAR, -_STEP),
    )


def _shade(color: Rgb, against: Rgb, contrast: float, step: float) -> str:
    """The nearest colour of the same hue that has this contrast."""
    hue, lightness, saturation = colorsys.rgb_to_hls(*(channel / 255 for channel in color))
    while _contrast(color, against) < contrast:
        lightness += step
        color = tuple(round(channel * 255) for channel in colorsys.hls_to_rgb(hue, lightness, saturation))
    return "#" + bytes(color).hex()


def _contrast(one: Rgb, other: Rgb) -> float:
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(color: Rgb) -> float:
    shares = (channel / 255 for channel in color)
    red, green, blue = (share / 12.92 if share <= 0.04045 else ((share + 0.055) / 1.055) ** 2.4 for share in shares)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)
