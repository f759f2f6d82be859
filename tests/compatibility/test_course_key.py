"""The `course` key. Add to this file, but never change what is here."""

from pathlib import Path

CONTENT = Path(__file__).parent / "site" / "content"


def test_the_lessons_keep_their_addresses(site):
    site.add({name: (CONTENT / name).read_bytes() for name in ("course.md", "course.pgn")}).build()
    lessons = {file.parent.name for file in site.output.glob("course/*/index.html")}
    assert lessons == {"open-games", "ann-bo", "lesson-6c2393"}
    assert 'id="game-1w"' in site.html("course/open-games")


def test_a_site_may_have_its_own_use_for_the_key(site):
    site.write("themes/journal/templates/mine.html", "{{ page.extra.course }} {{ page.extra.courses }}")
    assert site.page("---\ncourse: Endgames 101\ncourses: two\ntemplate: mine.html\n---\n") == "Endgames 101 two\n"
