"""`address`, `[permalinks]` and `raw_html = "safe"`. Add to this file, but never change what is here."""

import shutil
from pathlib import Path

import pytest
from helpers import Site


@pytest.mark.parametrize("street", ["12 High Street", "3/14 Mill Lane", "https://example.org/map/", "club@example.org"])
def test_a_site_may_keep_a_street_address_under_the_key(site, street):
    site.write("themes/journal/templates/mine.html", "{{ page.extra.address }} {{ page.extra.addresses }}")
    assert site.page(f"---\naddress: {street}\naddresses: two\ntemplate: mine.html\n---\n") == f"{street} two\n"


def test_chosen_addresses_and_their_files_stay(site):
    site.write("sitegen.toml", '[permalinks]\nposts = "/:year/:month/:day/:folders/:slug/:title.html"')
    site.write("posts/a/2024-03-09-Night.md", "---\ntitle: We won\ndate: 2024-03-09\n---\n")
    site.write("b.md", "---\naddress: /Old/B.html\nimages: none\n---\n```chess\n1. e4\n```")
    site.build()
    for path in ("2024/03/09/a/Night/we-won.html", "Old/B.html", "Old/B_files/downloads/game.pgn"):
        assert (site.output / path).is_file()


def test_safe_html(site):
    site.write("sitegen.toml", 'raw_html = "safe"')
    assert "<center><u>Won</u></center>" in site.page("<center><u>Won</u></center>")


def test_the_frozen_site_with_addresses(tmp_path):
    site = Site(shutil.copytree(Path(__file__).parent / "site/with-addresses", tmp_path / "site"))
    site.build()
    assert 'href="../Club/About.html">About us' in (site.output / "2020/night.html").read_text("utf-8")
