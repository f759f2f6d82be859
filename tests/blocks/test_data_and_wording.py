"""What a file says is shown as it is. Only a Wording is looked up."""

import json

from helpers import cli_here, fence

import sitegen
from sitegen.games.registry import games

ANALYSIS = """XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10

    1. months      8/5 6/5                      eq:+0.200
      Player:   55.10% (G:17.00% B:0.80%)
      Opponent: 44.90% (G:11.80% B:0.50%)

    2. 1 2 3       24/23 13/10                  eq:-0.010 (-0.210)
"""


def test_a_tag_that_spells_a_key_of_the_wording(site):
    html = site.page(fence("chess", '[Conditions "months"]\n\n1. e4'))
    assert "months" in html
    assert "January February" not in html


def test_a_cell_that_spells_a_key_or_looks_like_chances(site):
    html = site.page(fence("backgammon", ANALYSIS))
    assert ">months<" in html
    assert ">1 2 3<" in html
    assert "55.10% <small>G\xa017.00 B\xa00.80</small>" in html
    assert "−0.210" in html


def test_conditions_are_worded_on_a_page_and_a_key_in_data(site):
    assert "Double match point" in site.page(fence("backgammon", "21S-43Z d"))
    (game,) = json.loads(cli_here("convert", site.folder / "content/p.md", "--to", "json").stdout)["games"]
    assert game["tags"] == sitegen.read("21S-43Z d")[0].tags == {"Conditions": "conditions_d"}


def test_a_package_without_declarations_can_give_its_conditions_as_a_tag(site, monkeypatch):
    page = fence("chess", '[Conditions "conditions_d"]\n\n1. e4')
    assert "Double match point" not in site.page(page)
    monkeypatch.setattr(games()["chess"], "file_formats", ())
    monkeypatch.setattr(games()["chess"], "download", "")
    assert "Double match point" in site.page(page + "\nEdited.")
