"""A club's events and tables of results, on a phone."""

import shutil

import pytest
from helpers import ROOT, Site
from playwright.sync_api import expect

ROUNDS = [("1", "Ann", "Bob", "1-0"), ("2", "Bob", "Cy", "1-0"), ("3", "Cy", "Ann", "0-1")]


def event(name, year):
    text = ""
    for round_number, white, black, result in ROUNDS:
        tags = {"Event": name, "Date": f"{year}.03.02", "Round": round_number}
        tags |= {"White": white, "Black": black, "Result": result}
        text += "".join(f'[{tag} "{value}"]\n' for tag, value in tags.items()) + f"\n1. e4 {result}\n\n"
    return text


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("club"))
    shutil.copytree(ROOT / "sitegen/starters/club/content/season", site.folder / "content/season")
    games = "".join(event("Championship", year) for year in (2023, 2024, 2025)) + event("Casual game", 2025)
    files = {"sitegen.toml": 'theme = "club"', "games/index.md": "---\narchive: '*.pgn'\n---\n", "games/all.pgn": games}
    site.add(files).build()
    return site.output


def test_one_name_in_three_years_is_three_events(club, host, phone):
    hands = phone(host(club) + "games/events/")
    expect(hands.page.get_by_role("link", name="Championship")).to_have_count(3)
    hands.follow(hands.bring(hands.page.get_by_role("link", name="Championship (2024)")))
    winner = hands.page.locator(".standings tbody tr").first
    assert winner.inner_text().split()[:3] == ["1", "Ann", "2"]


def test_casual_games_are_not_ranked(club, host, phone):
    hands = phone(host(club) + "games/events/")
    hands.follow(hands.bring(hands.page.get_by_role("link", name="Casual game")))
    expect(hands.page.locator("h1")).to_have_text("Casual game")
    expect(hands.page.locator("tbody tr")).to_have_count(len(ROUNDS))
    expect(hands.page.locator(".standings")).to_have_count(0)


def test_a_season_fits_a_phone_and_names_stay_while_a_table_scrolls(club, host, phone):
    hands = phone(host(club) + "season/", width=320)
    assert hands.page.evaluate("document.documentElement.scrollWidth") == 320
    table = hands.page.locator("main .table").first
    name = table.locator("tbody tr td").first
    before = name.bounding_box()["x"]
    hands.swipe((290, hands.bring(name).y), right=-200)
    assert table.evaluate("(table) => table.scrollLeft") > 0
    assert hands.is_uncovered(name)
    assert name.bounding_box()["x"] == pytest.approx(before, abs=2)


def test_a_tap_opens_a_rounds_pairings(club, host, phone):
    hands = phone(host(club) + "season/")
    first_round = hands.page.locator("main details").first
    expect(first_round.locator("table")).to_be_hidden()
    assert first_round.locator("summary").bounding_box()["height"] >= 44
    hands.tap(hands.bring(first_round.locator("summary")))
    expect(first_round.locator("table")).to_be_visible()
