"""A manuscript as PDF. Python writes data and the templates in `typst/` set it, so no text is ever markup."""

from __future__ import annotations

import json
import tempfile
from pathlib import Path

from sitegen.book.artwork import Artwork
from sitegen.book.links import resolve_links
from sitegen.book.manuscript import Manuscript
from sitegen.book.text_data import ChapterText
from sitegen.book.typesetting import Data
from sitegen.jobs.job import digest
from sitegen.problems import AuthorError, Location, Problems

TEMPLATES = Path(__file__).parent / "typst"


def pdf_file(manuscript: Manuscript, problems: Problems, paper: str = "a4", worksheet: bool = False) -> bytes:
    """Raises AuthorError."""
    try:
        import typst
    except ImportError:
        hint = 'install it with: pip install "sitegen-games[book]"'
        raise AuthorError(Location("sitegen book"), "making a PDF needs Typst, which is not installed", hint) from None
    files = {path.name: path.read_bytes() for path in TEMPLATES.glob("*.typ")}
    files["book.json"] = json.dumps(book_data(manuscript, files, paper, worksheet), ensure_ascii=False).encode()
    # Typst can read nothing outside its root, which holds only copies.
    with tempfile.TemporaryDirectory() as root:
        for name, data in files.items():
            Path(root, name).write_bytes(data)
        try:
            return typst.compile(str(Path(root, "main.typ")), root=root, ignore_system_fonts=True)
        except typst.TypstError as error:
            raise AuthorError(Location("sitegen book"), error.message, error.diagnostic) from None


def book_data(manuscript: Manuscript, files: dict[str, bytes], paper: str, worksheet: bool) -> Data:
    """Adds the pictures to `files`."""

    def store(data: bytes, suffix: str) -> str:
        name = f"{digest(data)}.{suffix}"
        files[name] = data
        return f"/{name}"

    artwork = Artwork()
    chapters = [
        {
            "anchor": None,
            "title": chapter.title,
            "language": chapter.language.partition("-")[0],
            "depth": chapter.depth,
            "body": ChapterText(manuscript, chapter, store, worksheet, artwork).data(),
        }
        for chapter in manuscript.chapters
    ]
    resolve_links(chapters)
    files["artwork.pdf"] = artwork.sheet()
    return {
        "title": manuscript.title,
        "description": manuscript.description,
        "authors": manuscript.authors,
        "language": manuscript.language.partition("-")[0],
        "paper": paper,
        "worksheet": worksheet,
        "chapters": chapters,
    }
