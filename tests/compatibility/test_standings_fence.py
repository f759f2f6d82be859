"""The `standings` fence. Add to this file, but never change what is here."""

import pytest

from tests.helpers import fence

GAMES = "Round,White,Black,Result\n1,Ann,Bob,1-0\n"


@pytest.mark.parametrize(
    ("keys", "shown"),
    [
        ("format: round-robin\ntiebreaks: DE, wins", ">WIN<"),
        ("format: swiss\nevent: Open\ncaption: Our open\nencoding: utf-8", ">Our open<"),
        ("format: knockout", "Winner: Ann"),
        ("format: teams\nmatch_points: 3, 1, 0", "Ann</td><td>3<"),
    ],
)
def test_the_keys(site, keys, shown):
    site.add({"a.md": fence("standings", f"file: a.csv\n{keys}"), "a.csv": GAMES})
    site.build()
    assert shown in site.html("a")


@pytest.mark.parametrize("typed", ["1. Ann  3\n2. Bob  2", "Format: Swiss\nLeader: Ann", "file: in the cupboard"])
def test_a_typed_table_is_still_code(site, typed):
    site.add({"a.md": fence("standings", typed)})
    site.build()
    assert f"<code>{typed}" in site.html("a")
    assert "standings.css" not in site.html("a")
