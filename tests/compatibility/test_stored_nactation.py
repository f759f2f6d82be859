"""Nactation from before its rules were corrected. Add to this file, but never change what is here."""

import pytest
from helpers import clean, moves, read, table

WRITTEN = table("nactation-first-release.tsv")


@pytest.mark.parametrize("row", WRITTEN, ids=range(len(WRITTEN)))
def test_an_export_or_a_draft_gives_the_same_game(row):
    plays = row["plays"].replace("none", "").split(" | ")
    (record,), problems = read("backgammon", row["string"])
    assert (moves(record), problems.failed(strict=True)) == (plays, False)
    turns = zip(row["string"].split("-"), plays, strict=True)
    draft = [f"{token} = {play}" if play and "(" not in token else token for token, play in turns]
    assert moves(clean("backgammon", "\n".join(draft))) == plays


def test_a_changed_reading_gets_a_notice_with_both_plays():
    (record,), (notice,) = read("backgammon", "63$", edition="2013")
    assert (moves(record), notice.severity) == (["13/4"], "notice")
    assert "13/4" in notice.message and "13/7 8/5" in notice.message
    for play in ("13/4", "13/7 8/5"):
        assert moves(clean("backgammon", f"63$ = {play}", edition="2013")) == [play]


def test_a_game_that_needs_the_earlier_reading_keeps_it():
    (record,), (notice,) = read("backgammon", "63$ 31: 8/5 6/5 21: 7/5 6/5", edition="2013")
    assert (moves(record)[0], notice.severity) == ("13/7 8/5", "notice")
    assert "13/4" in notice.message and "13/7 8/5" in notice.message


def test_edition_2010():
    assert moves(clean("backgammon", "41$-22E", edition="2010"))[1] == "24/22(2) 6/4(2)"
    assert moves(clean("backgammon", "41$-22E"))[1] == "24/20* 6/4(2)"
