"""The fonts that a book carries, which are only those that its text needs. Otherwise the reader's own is used."""

from __future__ import annotations

import re
from pathlib import Path
from typing import NamedTuple

from sitegen.render import signs

FOLDER = Path(__file__).with_name("fonts")
FAMILY = "Source Serif 4"
REGULAR, BOLD, ITALIC = (FOLDER / f"SourceSerif4-{face}.otf" for face in ("Regular", "Bold", "It"))
_GREEK_OR_CYRILLIC = re.compile("[\u0386-\u04ff]")
# A class for each font, since older readers take only the first family of a list.
_SIGN_RUNS = {name: re.compile(f"[{characters}]+(?!\ufe0f)") for name, characters in signs.FONTS.items()}
_ANY_SIGN = re.compile(f"[{''.join(signs.FONTS.values())}]")


class Fonts(NamedTuple):
    files: dict[str, bytes]
    css: str


def with_signs(text: str) -> str:
    """Escaped text, with its annotation signs in their fonts."""
    if _ANY_SIGN.search(text):
        for name, run in _SIGN_RUNS.items():
            text = run.sub(rf'<span class="sign-{name}">\g<0></span>', text)
    return text


def fonts_for(text: str) -> Fonts:
    files, css = {}, []

    def carry(file: Path, family: str, face: str = "") -> None:
        files[f"fonts/{file.name}"] = file.read_bytes()
        css.append(f'@font-face {{ font-family: "{family}"; {face}src: url(fonts/{file.name}); }}')

    for name in signs.FONTS:
        if f'class="sign-{name}"' in text:
            carry(signs.FONT_FOLDER / f"{name}.ttf", f"Signs {name}")
            # Never bold, since a reader's imitation of bold blurs ⩲ into ±.
            css.append(f'.sign-{name} {{ font-family: "Signs {name}"; font-style: normal; font-weight: normal; }}')
    if _GREEK_OR_CYRILLIC.search(text):
        carry(REGULAR, FAMILY)
        carry(BOLD, FAMILY, "font-weight: bold; ")
        carry(ITALIC, FAMILY, "font-style: italic; ")
        css.append(f'body {{ font-family: "{FAMILY}", serif; }}')
    return Fonts(files, "\n".join(css) + "\n")
