"""A whole manuscript as the data that the Typst templates read."""

from __future__ import annotations

from itertools import groupby

from sitegen.book.artwork import Artwork
from sitegen.book.chapter import Chapter
from sitegen.book.index import player_index
from sitegen.book.links import dicts_in, resolve_links
from sitegen.book.manuscript import Manuscript
from sitegen.book.move_data import KINDS_WITH_A_LINE, run_together
from sitegen.book.text_data import ChapterText
from sitegen.book.typesetting import Data
from sitegen.book.worksheet import sheet_data
from sitegen.jobs.job import digest

_PHRASES = ("contents", "book_index", "book_index_legend", "book_page")


def book_data(manuscript: Manuscript, files: dict[str, bytes], paper: str, worksheet: bool) -> Data:
    """Adds the pictures to `files`."""

    def store(data: bytes, suffix: str) -> str:
        name = f"{digest(data)}.{suffix}"
        files[name] = data
        return f"/{name}"

    artwork = Artwork()
    chapters = [
        _opening(chapter, manuscript) | {"body": ChapterText(manuscript, chapter, store, worksheet, artwork).data()}
        for chapter in manuscript.chapters
    ]
    index = _index(manuscript)
    resolve_links(chapters, index)
    for node in dicts_in(chapters):
        if node.get("kind") in KINDS_WITH_A_LINE:
            node["line"] = run_together(node["line"])
    files["artwork.pdf"] = artwork.sheet()
    return {
        "title": manuscript.title,
        "description": manuscript.description,
        "authors": manuscript.authors,
        "publisher": manuscript.site.settings.title if manuscript.site.settings.title != manuscript.title else "",
        "language": manuscript.words.language,
        "paper": paper,
        "worksheet": worksheet,
        "sheet": sheet_data(manuscript, chapters) if worksheet else None,
        "words": {key: manuscript.words(key) for key in _PHRASES},
        "chapters": chapters,
        "index": index,
    }


def _opening(chapter: Chapter, manuscript: Manuscript) -> dict[str, Data]:
    page = chapter.page
    is_alone = len(manuscript.chapters) == 1
    authors = manuscript.authors if is_alone else page.authors if page.authors != manuscript.authors else ()
    return {
        "anchor": None,
        "title": chapter.title,
        "byline": [*authors, *([chapter.words.date(page.date)] if page.date else [])],
        "language": chapter.words.language,
        "depth": chapter.depth,
        "is_game": bool(chapter.file_part),
    }


def _index(manuscript: Manuscript) -> Data:
    return [
        {
            "name": name,
            "opponents": [
                {"name": opponent, "games": [{"to": game.place, "moved_first": game.moved_first} for game in games]}
                for opponent, games in groupby(meetings, lambda meeting: meeting.opponent)
            ],
        }
        for name, meetings in player_index(manuscript).items()
    ]
