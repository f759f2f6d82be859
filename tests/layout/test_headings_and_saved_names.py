"""What a game is called: in its heading, and on the reader's disk."""

import re

import pytest
from helpers import ROOT, fence

MATCH = (ROOT / "content/archive/gnubg-2.mat").read_text("utf-8")


def downloads(html):
    return re.findall(r'href="[^"]*?(downloads/[^"]+)" download="([^"]+)"', html)


@pytest.mark.parametrize(
    ("keys", "name"),
    [
        ("players: Morphy, Isouard\ndate: 1858.??.??", "Morphy_Isouard_1858"),
        ("players: Lasker, E. vs. ?", "Lasker-E"),
        ('players: A/B: "C" vs. <D>|E?', "A-B-C_D-E"),
        ("players: आनंद, 丁立人", "आनंद_丁立人"),
        (f"players: {'é' * 200}, B", f"{'é' * 25}_B"),
        ("players: Con vs. ?", "Con-"),
        ("event: Club night\ndate: 2024-03-09", "Club-night_2024-03-09"),
        ("", "game"),
    ],
)
def test_a_download_is_named_for_its_game_and_keeps_its_address(site, keys, name):
    assert downloads(site.page(fence("chess", f"{keys}\n\n1. e4 e5"))) == [("downloads/game.pgn", f"{name}.pgn")]
    assert (site.output / "p/downloads/game.pgn").exists()


def test_an_archived_match_says_who_is_white_and_is_saved_under_its_players(site):
    site.add({"club/index.md": (ROOT / "content/archive/index.md").read_text("utf-8"), "club/m.mat": MATCH}).build()
    pages = [file.read_text("utf-8") for file in site.output.rglob("index.html")]
    (html,) = filter(downloads, pages)
    headings = re.findall(r'class="sg-players">(.*?)</p>', html, re.DOTALL)
    assert len(headings) == MATCH.count(" Game ")
    for heading in headings:
        assert re.search(r"gnubg 2-ply <small>\(White\).*gnubg with noise <small>\(Black\)", heading, re.DOTALL)
    assert [name for _, name in downloads(html)] == ["gnubg-2-ply_gnubg-with-noise_2026-12-25.mat"]


def test_a_heading_follows_the_colours_of_the_board(site):
    html = site.page(fence("backgammon-diagram", "players: Ann, Bob\ncolor: black\n\n31P"))
    assert re.findall(r"(\w+) <small>\((\w+)\)", html) == [("Ann", "Black"), ("Bob", "White")]
