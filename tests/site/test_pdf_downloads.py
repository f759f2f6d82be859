"""`pdf: true`. Most tests put a list of the chapters in place of the typesetting."""

import os
import re
import sys
import time

import pytest
from helpers import fence

from sitegen.content.site import Request
from sitegen.problems import AuthorError, Location
from sitegen.serve.preview import Preview
from sitegen.serve.watcher import Watcher

ASKS = "---\npdf: true\n---\n"
FILES = {
    "lessons/index.md": ASKS + "Welcome",
    "lessons/one.md": fence("chess", "file: game.pgn"),
    "lessons/two.md": "See [the club](../club.md).",
    "lessons/game.pgn": "1. e4 *",
    "club.md": "Text",
    "sitegen.toml": 'base_url = "https://example.org/"\n[images]\nfiles = "none"',
}


@pytest.fixture
def typeset(monkeypatch):
    """The titles of each book that was made."""
    books = []

    def pdf_file(manuscript, problems):
        books.append([chapter.title for chapter in manuscript.chapters])
        return repr((books[-1], manuscript.link(manuscript.chapters[-1], "../club.md"))).encode()

    monkeypatch.setattr("sitegen.book.pdf.pdf_file", pdf_file)
    return books


def link(site, address):
    found = re.search(r'href="([^"]*)" type="application/pdf" download>([^<]*)', site.html(address))
    return found and found.groups()


def settle(site):
    """A file that was saved just before a build is read again by the next."""
    for file in [*site.folder.glob("content/**/*.*"), *site.folder.glob("book-design/*")]:
        os.utime(file, (time.time() - 60,) * 2)


def test_a_real_pdf_follows_the_sites_template(site):
    made = []
    for text in ("One", "Two"):
        settle(site.add(FILES | {"../book-design/main.typ": text}))
        site.build()
        made.append((site.output / "lessons/lessons.pdf").read_bytes())
    assert made[0].startswith(b"%PDF") and made[0] != made[1]


def test_a_page_a_folder_and_a_course_are_linked(site, typeset):
    study = '[Event "First"]\n\n1. e4 *\n\n[Event "Second"]\n\n1. d4 *\n'
    site.add(FILES | {"lessons/two.md": ASKS + "Text", "s.md": "---\npdf: true\ncourse: s.pgn\n---\n", "s.pgn": study})
    site.build()
    assert sorted(typeset) == [["First", "Second"], ["Lessons", "One", "Two"], ["Two"]]
    assert link(site, "lessons") == ("lessons.pdf", "Download the course as a PDF")
    assert link(site, "lessons/one") == ("../lessons.pdf", "Download the course as a PDF")
    assert link(site, "lessons/two") == ("two.pdf", "Download PDF")
    assert link(site, "s/second")[0] == "../s.pdf"
    assert not link(site, "club")


def test_a_page_beside_its_folder_and_a_translation(site, typeset):
    site.add({"a.md": ASKS + "# A\nText", "a/b.md": "# B", "a/index.de.md": ASKS + "# Ä\nText", "a/b.de.md": "# Be"})
    site.build()
    assert sorted(typeset) == [["A", "B"], ["Ä", "Be"]]


@pytest.mark.parametrize(
    ("path", "text", "is_remade"),
    [
        ("club.md", "Other text", False),
        ("new.md", "Text", False),
        ("lessons/draft.md", "---\ndraft: true\n---\n", False),
        ("club.md", "---\nslug: us\n---\n", True),
        ("lessons/game.pgn", "1. d4 *", True),
        ("lessons/one.md", fence("chess", "1. c4"), True),
        ("lessons/three.md", "Text", True),
        ("../book-design/bold.otf", "A font", True),
    ],
)
def test_it_is_made_again_only_for_what_it_read(site, typeset, path, text, is_remade):
    settle(site.add(FILES))
    site.build()
    site.write(path, text)
    site.build()
    assert len(typeset) == 1 + is_remade
    assert (site.output / "lessons/lessons.pdf").is_file()


def test_drafts_are_in_no_pdf(site, typeset):
    draft, future = "---\npdf: true\ndraft: true\n---\n", "---\npdf: true\ndate: 2999-01-01\n---\n"
    site.add(FILES | {"lessons/draft.md": draft, "lessons/later.md": future}).build(drafts=True)
    assert typeset == [["Lessons", "One", "Two"]]
    assert not link(site, "lessons/draft")


def test_check_makes_none_and_the_preview_only_on_request(site, typeset):
    assert not site.add(FILES).problems()
    watcher = Watcher(site.folder, poll=True)
    watcher.stop()
    preview = Preview(Request(site.folder), watcher)
    assert b"lessons.pdf" in preview.get("lessons/index.html")
    assert not typeset
    assert b"Two" in preview.get("lessons/lessons.pdf")


def test_the_extra_comes_and_goes(site, typeset, monkeypatch):
    site.add(FILES).build()
    with monkeypatch.context() as without:
        without.setitem(sys.modules, "typst", None)
        (problem,) = site.build().problems
    assert problem.where[:2] == ("content/lessons/index.md", 2) and '"sitegen-games[book]"' in problem.hint
    assert not link(site, "lessons") and not (site.output / "lessons/lessons.pdf").exists()
    site.build()
    assert link(site, "lessons") and (site.output / "lessons/lessons.pdf").exists()


def test_an_error_in_typesetting_keeps_the_earlier_file(site, typeset, monkeypatch):
    def refuse(manuscript, problems):
        raise AuthorError(Location("book.typ", 3), "unknown variable")

    site.add(FILES).build()
    monkeypatch.setattr("sitegen.book.pdf.pdf_file", refuse)
    site.write("lessons/three.md", "Text")
    for _ in range(2):
        assert [problem.message for problem in site.attempt().problems] == ["unknown variable"]
    assert b"Two" in (site.output / "lessons/lessons.pdf").read_bytes()


def test_the_sites_own_file_takes_its_place(site, typeset):
    site.add(FILES | {"lessons/lessons.pdf": "mine"}).build()
    assert not typeset and (site.output / "lessons/lessons.pdf").read_text() == "mine"
