"""A manuscript as an EPUB 3 file, which readers of EPUB 2 can open too."""

from __future__ import annotations

import re
from collections.abc import Sequence
from html import escape
from pathlib import Path
from xml.etree.ElementTree import Element

from sitegen.book.chapter import Chapter
from sitegen.book.epub.container import CONTENTS, COVER_PICTURE, STYLE, About, Entry, contents, document, packed
from sitegen.book.epub.cover import cover
from sitegen.book.epub.documents import Documents, xhtml
from sitegen.book.epub.fonts import fonts_for, with_signs
from sitegen.book.epub.pictures import Pictures
from sitegen.book.epub.text import ChapterHtml
from sitegen.book.epub.valid_html import valid_tree
from sitegen.book.manuscript import Manuscript, Target
from sitegen.problems import Problems

_UNDATED = "2000-01-01"  # EPUB requires a date
_LANGUAGE_TAG = re.compile(r"[A-Za-z]{2,3}(?:-[A-Za-z0-9]{2,8})*")


def epub_file(manuscript: Manuscript, problems: Problems) -> bytes:
    pictures, chapters = Pictures(), manuscript.chapters
    trees = [_tree(manuscript, chapter, pictures, problems) for chapter in chapters]
    headings = [_headings(tree) for tree in trees]
    documents = Documents(trees)
    entries = _entries(manuscript, headings, documents)
    language, title = _language_tag(manuscript.language), _title(manuscript.title, manuscript)

    front = {
        "cover.xhtml": f'<div class="cover"><img src="{COVER_PICTURE}" alt="{escape(title)}"/></div>',
        "title.xhtml": _title_page(manuscript),
        CONTENTS: contents(entries, documents.all[0].name, manuscript.words),
    }
    pages = {name: document(title, language, body) for name, body in front.items()}
    for name, number, blocks in documents.all:
        chapter = chapters[number]
        pages[name] = document(_title(chapter.title, manuscript), _language_tag(chapter.language), xhtml(blocks))

    fonts = fonts_for(b"".join(pages.values()).decode())
    files = {
        **pages,
        STYLE: (Path(__file__).with_name(STYLE).read_text("utf-8") + fonts.css).encode(),
        COVER_PICTURE: cover(title, ", ".join(manuscript.authors), pictures.first_board),
        **fonts.files,
        **pictures.files,
    }
    days = [chapter.page.date.date().isoformat() for chapter in chapters if chapter.page.date]
    about = About(title, manuscript.authors, language, max(days, default=_UNDATED))
    return packed(about, files, list(pages), entries)


def _tree(manuscript: Manuscript, chapter: Chapter, pictures: Pictures, problems: Problems) -> Element:
    tree, left_out = valid_tree(ChapterHtml(manuscript, chapter, pictures, problems).html())
    for tag in left_out:
        hint = "give a link or a picture file beside it, which the book will have"
        problems.warn(chapter.page.where, f"an e-book cannot show this page's <{tag}>, so it is left out", hint)
    return tree


def _headings(tree: Element) -> dict[str, str]:
    """The titles of a chapter's sections, by anchor."""
    titles: dict[str, str] = {}
    for heading in tree.findall("h2[@id]"):
        if title := " ".join(_text_of(heading).split()):
            titles.setdefault(heading.attrib["id"], title)
    return titles


def _text_of(element: Element) -> str:
    """A figurine stands for its letter, and a footnote's mark for nothing."""
    if element.get("class") == "footnote-ref":
        return ""
    within = "".join(_text_of(child) + (child.tail or "") for child in element)
    return element.get("alt", "") + (element.text or "") + within


def _entries(manuscript: Manuscript, headings: Sequence[dict[str, str]], documents: Documents) -> list[Entry]:
    top: list[Entry] = []
    levels = [top]
    for number, chapter in enumerate(manuscript.chapters):
        sections = [
            Entry(title, documents.address(Target(number, anchor)), []) for anchor, title in headings[number].items()
        ]
        del levels[chapter.depth + 1 :]
        levels[-1].append(Entry(_title(chapter.title, manuscript), documents.address(Target(number)), sections))
        levels.append(sections)
    return top


def _title_page(manuscript: Manuscript) -> str:
    def paragraph(text: str, classes: str = "center") -> str:
        return f'<p class="{classes}">{with_signs(escape(text))}</p>' if text else ""

    blocks = [block for chapter in manuscript.chapters for block in chapter.games.blocks]
    credits = dict.fromkeys(block.presenter.credit for block in blocks)
    return (
        f'<div class="title-page"><h1>{with_signs(escape(manuscript.title))}</h1>'
        + paragraph(manuscript.description, "facts")
        + paragraph(", ".join(manuscript.authors))
        + paragraph(" ".join(filter(None, credits)), "credits")
        + "</div>"
    )


def _title(title: str, manuscript: Manuscript) -> str:
    return title.strip() or manuscript.words("untitled")


def _language_tag(language: str) -> str:
    tag = language.replace("_", "-")
    return tag if _LANGUAGE_TAG.fullmatch(tag) else "und"
