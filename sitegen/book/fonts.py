"""Finds a character that no font of the book has. Typst would print an empty box for it, and say nothing."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from sitegen.book.manuscript import Manuscript
from sitegen.problems import AuthorError, Location
from sitegen.source import read_source

if TYPE_CHECKING:
    from typst import Fonts

DESIGN_FOLDER = "book-design"  # beside sitegen.toml
FIGURINE_FOLDER = Path(__file__).with_name("figurines")  # written by tools/make_figurines.py

_SAMPLE = b"#sys.inputs.text"


def check_characters(text: str, fonts: Fonts, manuscript: Manuscript) -> None:
    """Raises AuthorError."""
    suspects = sorted(character for character in set(text) if not character.isascii() and character.isprintable())
    if not suspects or _can_print(suspects, fonts):
        return
    while len(suspects) > 1:
        first, second = suspects[: len(suspects) // 2], suspects[len(suspects) // 2 :]
        suspects = second if _can_print(first, fonts) else first
    missing = suspects[0]
    name = unicodedata.name(missing, "unnamed").lower()
    message = f"no font of the book has the character {missing} (U+{ord(missing):04X}, {name})"
    hint = f"put a .ttf or .otf font that has it in the site's {DESIGN_FOLDER}/ folder, or take it out of the text"
    raise AuthorError(_first_use(missing, manuscript), message, hint)


def _can_print(characters: Sequence[str], fonts: Fonts) -> bool:
    """The archival kind of PDF forbids the empty box, so Typst refuses to write one."""
    import typst

    inputs = {"text": " ".join(characters)}
    try:
        typst.compile(_SAMPLE, font_paths=fonts, sys_inputs=inputs, pdf_standards="a-2b", timestamp=0)
    except typst.TypstError as error:
        return "could not be displayed" not in error.message
    return True


def _first_use(character: str, manuscript: Manuscript) -> Location:
    folder = manuscript.site.request.folder
    for path in dict.fromkeys(manuscript.read):
        with suppress(AuthorError):  # it is not text
            source = read_source(path, path.relative_to(folder).as_posix())
            if (offset := source.text.find(character)) >= 0:
                return source.at(offset, offset + 1)
    return Location("sitegen book")
