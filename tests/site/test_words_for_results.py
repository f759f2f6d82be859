"""Plays and results are spelled so that none reads as a misprint."""

import pytest
from helpers import fence


def test_a_postponed_game_says_so(site):
    site.write("cup.csv", "White,Black,Result\nAnn,Bob,1-0\nCleo,Dirk,postponed\n")
    assert "<small>postponed</small>" in site.page(fence("standings", "file: cup.csv"))


@pytest.mark.parametrize(
    ("moves", "caption"),
    [
        ("31P Double Take", "Take"),
        ("position: 6:2 2:2 / 1:5\n\n52: 6/1 2/off", "52: 6/1 2/off"),
        ("31P", "31P = 8/5 6/5"),
    ],
)
def test_a_caption_keeps_only_a_letter_beside_its_play(site, moves, caption):
    assert f">{caption}</a>" in site.page(fence("backgammon", moves))
