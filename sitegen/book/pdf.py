"""A manuscript as PDF. Python writes data and the templates in `typst/` set it, so no text is ever markup."""

from __future__ import annotations

import json
import re
import tempfile
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from sitegen.book.book_data import book_data
from sitegen.book.fonts import DESIGN_FOLDER, FIGURINE_FOLDER, check_characters
from sitegen.book.manuscript import Manuscript
from sitegen.book.worksheet import only_quizzes
from sitegen.content.files import list_files
from sitegen.extras import extra_hint
from sitegen.problems import AuthorError, Location, Problems, quoted
from sitegen.source import read_bytes

if TYPE_CHECKING:
    from typst import TypstError, TypstWarning

TEMPLATES = Path(__file__).parent / "typst"
_PLACE = re.compile(r"┌─ (.*?):(\d+):(\d+)")  # in Typst's diagnostics


def check_typst_is_installed() -> None:
    """Raises AuthorError."""
    if not find_spec("typst"):
        hint = extra_hint("book")
        raise AuthorError(Location("sitegen book"), "making a PDF needs Typst, which is not installed", hint)


def pdf_file(manuscript: Manuscript, problems: Problems, paper: str = "a4", worksheet: bool = False) -> bytes:
    """Raises AuthorError."""
    check_typst_is_installed()
    import typst

    if worksheet:
        manuscript = only_quizzes(manuscript, problems)
    built_in = {path.name: path.read_bytes() for path in TEMPLATES.glob("*.typ")}
    own = _own_design(manuscript, problems)
    # Ours stay under sitegen/ too, so that a site's template can import the one that it replaces.
    files = built_in | own | {f"sitegen/{name}": data for name, data in built_in.items()}
    text = json.dumps(book_data(manuscript, files, paper, worksheet), ensure_ascii=False, separators=(",", ":"))
    files["book.json"] = text.encode()
    # Typst can read nothing outside its root, which holds only copies.
    with tempfile.TemporaryDirectory() as root:
        for name, data in files.items():
            Path(root, name).parent.mkdir(parents=True, exist_ok=True)
            Path(root, name).write_bytes(data)
        fonts = typst.Fonts(include_system_fonts=False, font_paths=[str(FIGURINE_FOLDER), *([root] if own else [])])
        check_characters(text, fonts, manuscript)
        try:
            pdf, warnings = typst.compile_with_warnings(str(Path(root, "main.typ")), root=root, font_paths=fonts)
        except typst.TypstError as error:
            raise _explained(error, list(own)) from None
    for warning in warnings:
        if warning.message.startswith("unknown font family"):
            message = f"there is no font {quoted(warning.message.partition(': ')[2])}"
            hint = f"put its .ttf or .otf files in {DESIGN_FOLDER}/, or choose from: {', '.join(fonts.families())}"
            raise AuthorError(_place(warning, list(own)), message, hint)
    return pdf


def _own_design(manuscript: Manuscript, problems: Problems) -> dict[str, bytes]:
    """The site's templates, fonts and pictures."""
    folder = manuscript.site.request.folder / DESIGN_FOLDER
    manuscript.read += [folder / template.name for template in sorted(TEMPLATES.glob("*.typ"))]  # there or not
    if not folder.is_dir():
        return {}
    if folder.is_symlink():
        raise AuthorError(Location(DESIGN_FOLDER), "this folder is a link", "put a copy of the folder here instead")
    names = list_files(folder, DESIGN_FOLDER, problems)
    manuscript.read += [folder / name for name in names]
    return {name: read_bytes(folder / name, f"{DESIGN_FOLDER}/{name}") for name in names}


def _place(report: TypstError | TypstWarning, own: Sequence[str]) -> Location:
    """The line of the site's own template that Typst points at."""
    for file, line, column in _PLACE.findall(report.diagnostic):
        for name in own:
            if Path(file).as_posix().endswith(f"/{name}") or file == name:
                return Location(f"{DESIGN_FOLDER}/{name}", int(line), int(column) + 1)
    return Location(DESIGN_FOLDER if own else "sitegen book")


def _explained(error: TypstError, own: Sequence[str]) -> Exception:
    """With no template of the site's, the fault is ours."""
    if not own:
        return error
    hint = "\n".join(error.hints) or "correct the template, or move it away to get the usual design"
    return AuthorError(_place(error, own), f"Typst cannot set the book: {error.message}", hint)
