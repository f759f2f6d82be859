"""Finds the characters that no font of the book has. Typst would print an empty box for each, and say nothing."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from sitegen.book.manuscript import Manuscript
from sitegen.problems import AuthorError, Location
from sitegen.source import read_source

if TYPE_CHECKING:
    from typst import Fonts

DESIGN_FOLDER = "book-design"  # beside sitegen.toml
FIGURINE_FOLDER = Path(__file__).with_name("figurines")  # written by tools/make_figurines.py

_MOST_SOUGHT = 20  # each costs a few runs of Typst, and a whole script has thousands
_SAMPLE = b"#sys.inputs.text"


def check_characters(text: str, fonts: Fonts, manuscript: Manuscript) -> None:
    """Raises AuthorError."""
    suspects = sorted(character for character in set(text) if not character.isascii() and character.isprintable())
    missing = list(islice(_unprintable(suspects, fonts), _MOST_SOUGHT))
    if not missing:
        return
    (where, characters), *others = list(_uses(missing, manuscript)) or [(Location("sitegen book"), missing)]
    name = unicodedata.name(characters[0], "unnamed").lower()
    message = f"no font of the book has the character {characters[0]} (U+{ord(characters[0]):04X}, {name})"
    if characters[1:]:
        message += f", nor {' '.join(characters[1:])}"
    hint = f"put a .ttf or .otf font that has it in the site's {DESIGN_FOLDER}/ folder, or take it out of the text"
    also = [f"also in {place}: {' '.join(used)}" for place, used in others]
    raise AuthorError(where, message, "\n".join([hint, *also]))


def _unprintable(characters: Sequence[str], fonts: Fonts) -> Iterator[str]:
    if not characters or _can_print(characters, fonts):
        return
    if half := len(characters) // 2:
        yield from _unprintable(characters[:half], fonts)
        yield from _unprintable(characters[half:], fonts)
    else:
        yield characters[0]


def _can_print(characters: Sequence[str], fonts: Fonts) -> bool:
    """The archival kind of PDF forbids the empty box, so Typst refuses to write one."""
    import typst

    inputs = {"text": " ".join(characters)}
    try:
        typst.compile(_SAMPLE, font_paths=fonts, sys_inputs=inputs, pdf_standards="a-2b", timestamp=0)
    except typst.TypstError as error:
        return "could not be displayed" not in error.message
    return True


def _uses(characters: Sequence[str], manuscript: Manuscript) -> Iterator[tuple[Location, list[str]]]:
    """For each file that has some of them, the place of the first, and those that it has."""
    folder = manuscript.site.request.folder
    for path in dict.fromkeys(manuscript.read):
        with suppress(AuthorError):  # it is not text
            source = read_source(path, path.relative_to(folder).as_posix())
            if used := sorted(
                (character for character in characters if character in source.text), key=source.text.find
            ):
                offset = source.text.find(used[0])
                yield source.at(offset, offset + 1), used
