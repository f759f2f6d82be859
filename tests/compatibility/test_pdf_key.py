"""The `pdf` key. Add to this file, but never change what is here."""

import sys

import pytest


def test_the_files_keep_their_addresses(site):
    page = "---\npdf: true\n---\nText"
    site.add({"endings.md": page, "lessons/index.md": page, "lessons/one.md": "Text"}).build()
    assert (site.output / "endings/endings.pdf").is_file() and (site.output / "lessons/lessons.pdf").is_file()


@pytest.mark.parametrize("value", ["handout.pdf", "true"])
def test_a_site_may_have_its_own_use_for_the_key(site, monkeypatch, value):
    monkeypatch.setitem(sys.modules, "typst", None)
    site.write("themes/journal/templates/mine.html", "{{ page.extra.pdf }} {{ page.extra.pdfs }}")
    assert site.page(f"---\npdf: {value}\npdfs: two\ntemplate: mine.html\n---\n") == f"{value} two\n"
