"""A site's own dates and plural forms. Add to this file, but never change what is here."""

from helpers import TERAO, fence

SETTINGS = """
[words.en]
months = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec"
date_format = "{month} {day}, {year}"
wins_point = "a point to {player}"
wins_points = "{points} points to {player}"

[words.cy]
wins_points_one = "un pwynt i {player}"
pips_zero = "{count} zero-pips"
pips_one = "{count} one-pips"
pips_two = "{count} two-pips"
pips_few = "{count} few-pips"
pips_many = "{count} many-pips"
pips = "{count} other-pips"
borne_off_one = "{count} i ffwrdd"
"""


def test_a_sites_own_words_reach_its_pages(site):
    page = "---\ndate: 2020-03-14\n---\n" + fence("backgammon", f"boards: none\n{TERAO}")
    site.add({"sitegen.toml": SETTINGS + '[images]\nfiles = "none"', "p.md": page, "p.cy.md": page}).build()
    for phrase in ("Mar 14, 2020", "a point to"):
        assert phrase in site.html("p")
    for phrase in ("14 Mawrth 2020", "un pwynt i", "other-pips"):
        assert phrase in site.html("cy/p")
