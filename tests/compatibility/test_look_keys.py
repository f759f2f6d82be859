"""The keys of a site's own look. Add to this file, but never change what is here."""

import shutil
from pathlib import Path

import pytest
from helpers import Site


def test_each_key_shows(tmp_path):
    site = Site(shutil.copytree(Path(__file__).parent / "site/with-look", tmp_path / "site"))
    site.build()
    for part in ('rel="icon" href="../crest.svg"', "#14603f", ">Teams<", ">Federation<", 'alt="The crest"'):
        assert part in site.html("first")


@pytest.mark.parametrize("value", ["wide", "photo.jpg", "[one, two]", "{path: a.jpg}"])
def test_a_site_may_have_its_own_use_for_image(site, value):
    site.write("photo.jpg", b"")
    site.write(
        "themes/journal/templates/page.html",
        '{% extends "base.html" %}{% block after %}{{ page.extra.image }}{% endblock %}',
    )
    html = site.page(f"---\nimage: {value}\n---\n")
    assert "<img" not in html and not site.problems()
