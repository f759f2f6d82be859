"""An archive's lists and tables on a phone."""

from itertools import combinations

import pytest
from hands import PHONE, Hands
from helpers import Site
from playwright.sync_api import expect

PLAYERS = ["Paul Morphy", "Adolf Anderssen", "Åse Ødegård", "Łukasz O’Kelly", "Maximiliana Featherstone-Haugh"]
PLAYERS += [f"Player {letter}" for letter in "ABCDEFGHIJ"]  # 105 games, which is more than one page


def game(number, white, black):
    tags = {"Event": "Club cup", "Date": f"2026.{number % 12 + 1:02}.03", "White": white, "Black": black}
    tags |= {"Result": "1/2-1/2", "Opening": "King's Gambit" if number < 3 else "Caro–Kann"}
    return "".join(f'[{name} "{value}"]\n' for name, value in tags.items()) + "\n1. e4 1/2-1/2\n\n"


def build(folder, theme, players):
    site = Site(folder)
    files = {
        "sitegen.toml": f'title = "Club"\ntheme = "{theme}"',
        "games/index.md": "---\ntitle: Games\narchive: '*.pgn'\n---\n",
        "games/cup.pgn": "".join(game(number, *pair) for number, pair in enumerate(combinations(players, 2))),
        "photo.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="9"/></svg>',
        "news.md": "---\ndate: 2026-01-02\nimage: photo.svg\n---\nNews",
        "about.md": "# About\n\nUs",
        "about.nl.md": "# Over ons\n\nWij",
    }
    site.add(files).build()
    return site.output


@pytest.fixture(scope="module")
def journal(tmp_path_factory):
    return build(tmp_path_factory.mktemp("journal"), "journal", PLAYERS)


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    return build(tmp_path_factory.mktemp("club"), "club", PLAYERS[:7])


def rows(page):
    return page.locator("tbody tr").all_text_contents()


def test_back_reload_and_a_shared_address_give_the_same_list(journal, host, visit):
    page = visit(host(journal) + "games/", **PHONE)
    hands = Hands(page)
    hands.tap(hands.bring(page.get_by_label("Players")))
    page.keyboard.type("Anderssen")
    for name in ("Players", "Date", "Date"):
        hands.tap(hands.bring(page.get_by_role("button", name=name)))
    chosen, dates = rows(page), page.locator("td:nth-child(4)").all_inner_texts()
    assert len(chosen) == 14 and dates == sorted(dates, reverse=True)
    assert page.url.endswith("games/?players=Anderssen&sort=-date")
    hands.follow(hands.bring("tbody a"))
    hands.back()
    assert rows(page) == chosen
    hands.reload()
    assert rows(page) == chosen
    expect(page.get_by_label("Players")).to_have_value("Anderssen")
    assert rows(visit(page.url)) == chosen


def test_back_returns_to_a_row_beyond_the_first_hundred(journal, host, visit):
    page = visit(host(journal) + "games/", **PHONE)
    hands = Hands(page)
    hands.tap(hands.bring(page.get_by_role("button", name="Show more")))
    hands.follow(hands.bring("tbody tr:last-child a"))
    hands.back()
    assert len(rows(page)) == 105
    expect(page.locator("tbody tr").last).to_be_in_viewport()


def test_filters_ignore_accents_quotes_and_dashes(journal, host, visit):
    page = visit(host(journal) + "games/")
    for label, typed, found in [
        ("Players", "Odegard", 14),
        ("Players", "ØDEGÅRD", 14),
        ("Players", "lukasz o'kelly", 14),
        ("Players", "Morphy - Anderssen", 1),
        ("Players", "Morphy—Anderssen", 1),
        ("Players", "Kasparov", 0),
        ("Opening", "King’s", 3),
        ("Opening", "King´s", 3),
        ("Opening", "caro-kann", 102),
        ("Date", "2026.03", 9),
    ]:
        page.get_by_label(label).fill(typed)
        assert page.get_by_role("status").inner_text() == f"Games: {found}", typed
        page.get_by_label(label).fill("")
    assert page.url.endswith("games/")


def test_an_address_that_is_stale_or_mistyped(journal, host, visit):
    page = visit(host(journal) + "games/?sort=colour&shown=-4")
    assert len(rows(page)) == 100
    page.goto(host(journal) + "games/?event=Gone")
    assert rows(page) == []
    expect(page.locator("select[name=event]")).to_have_value("Gone")


@pytest.mark.parametrize(("theme", "width"), [("journal", 320), ("club", 390)])
def test_tables_thumbnails_and_the_menu_on_a_phone(request, host, visit, theme, width):
    top = host(request.getfixturevalue(theme))
    page = visit(top + "games/", **PHONE | {"width": width})
    hands = Hands(page)
    for button in page.locator("th button").all():
        assert button.bounding_box()["height"] >= 44
        expect(button).to_have_css("border-top-style", "solid")
    assert page.evaluate("document.documentElement.scrollWidth") == width

    page.goto(top + "games/events/")
    count_lines = """(cell) => {
      const range = new Range();
      range.selectNodeContents(cell);
      return range.getClientRects().length;
    }"""
    page.add_style_tag(content=".table table { width: 1px }")
    assert page.locator("td", has_text="2026").last.evaluate(count_lines) == 1

    page.goto(top + "games/events/club-cup/")
    row = page.locator(".standings tbody tr").nth(2)
    name, result = row.locator("a").first, row.locator("a").last
    y = hands.bring(name).y
    hands.swipe((width - 30, y), right=-250)
    assert page.locator(".standings").evaluate("(table) => table.scrollLeft") > 100
    page.locator(".standings").evaluate("(table) => { table.scrollLeft = table.scrollWidth; }")
    assert hands.is_uncovered(name) and name.bounding_box()["x"] >= 0
    assert hands.is_uncovered(result)
    assert min(result.bounding_box()["width"], result.bounding_box()["height"]) >= 44

    page.goto(top)
    hands.follow(hands.bring(".entries img"))
    assert page.url.endswith("news/")

    page.goto(top + "nl/about/")
    expect(page.locator(".masthead nav a")).to_have_text(["Over ons", "Games"])
    hands.follow(hands.centre(".masthead nav a[hreflang=en]"))
    assert page.url == top + "games/"


def test_a_game_page_loads_no_style_for_tables(club):
    style = (club / "assets/post-sitegen.css").read_text("utf-8")
    assert "aria-sort" not in style and ".standings" not in style
    assert "aria-sort" in (club / "assets/club.css").read_text("utf-8")
