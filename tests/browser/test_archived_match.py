from helpers import ROOT
from playwright.sync_api import expect


def test_the_theme_shows_who_is_white(site, visit):
    match = (ROOT / "content/archive/gnubg-2.mat").read_bytes()
    site.add({"archive/index.md": (ROOT / "content/archive/index.md").read_bytes(), "archive/match.mat": match}).build()
    (match_page,) = site.output.glob("archive/gnubg-*/index.html")
    expect(visit(match_page.as_uri()).get_by_text("(White)").first).to_be_visible()
