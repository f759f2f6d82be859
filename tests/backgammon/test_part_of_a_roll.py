"""`partial: yes` lets a diagram stop in the middle of a legal play, and allows nothing else."""

import json

import pytest
from helpers import clean, cli_here, fence, read
from random_games import backgammon_plies

from sitegen.games.backgammon.rules.part_plays import part_plays
from sitegen.games.backgammon.rules.plays import BAR, moved, routes

ON_THE_BAR = "bar 15 13:4 8:3 6:6 / 24:2 13:5 8:3 6:5"
FIGURE = f"position: {ON_THE_BAR}\npartial: yes\n\n22: Bar/23"


@pytest.mark.parametrize(
    ("play", "left"),
    [("22: bar/23", (2, 2, 2)), ("22: bar/23 15/11", (2,)), ("62: bar/23", (6,)), ("22: bar/23 15/13 13/11(2)", ())],
)
def test_the_dice_that_are_left(play, left):
    (ply,) = clean("backgammon", play, position=ON_THE_BAR, partial="yes").plies
    assert (ply.action.left, ply.illegal, ply.after.turn) == (left, False, 0 if left else 1)
    assert (ply.after.sides[0][BAR], ply.after.sides[0][23]) == (0, 1)


@pytest.mark.parametrize(
    ("position", "play", "message"),
    [
        (ON_THE_BAR, "22: 15/13", "must enter first"),
        (ON_THE_BAR, "22: bar/22", "cannot be played"),
        (ON_THE_BAR, "62: bar/19", "cannot be played"),
        (ON_THE_BAR, "22: no play", "can be played"),
        (ON_THE_BAR, "22E = bar/23", "whole play"),
        (ON_THE_BAR, "22: bar/23 31P", "only partly played"),
        (ON_THE_BAR, "22: bar/23 Double", "only partly played"),
        ("24 / 12:2", "65: 24/19", "cannot be played"),  # only one die can be played, so it must be the larger
    ],
)
def test_an_illegal_part_is_an_error(position, play, message):
    (error,) = read("backgammon", play, position=position, partial="yes")[1]
    assert error.severity == "error"
    assert message in error.message


@pytest.mark.parametrize("seed", range(3))
def test_the_parts_are_the_beginnings_of_whole_plays(seed):
    for ply in backgammon_plies(seed)[::3]:
        board, dice = ply.before.board, ply.before.dice
        found = {part.play.result for part in part_plays(board, dice)}
        passed = set()
        for play in routes(board, dice):
            position = board
            for step in play.steps[:-1]:
                position = moved(position, step.origin, step.to)
                passed.add(position)
        # The routes of a doublet take its steps in one order only.
        assert found >= passed if dice[0] == dice[1] else found == passed


def converted(tmp_path, name, body, to="json"):
    (tmp_path / "page.md").write_text(fence(name, body))
    return cli_here("convert", tmp_path / "page.md", "--to", to)


def test_only_a_diagram_is_offered_the_key(tmp_path):
    without = FIGURE.replace("partial: yes\n", "")
    assert "add partial: yes" in converted(tmp_path, "backgammon-diagram", without).stderr
    assert "partial" not in converted(tmp_path, "backgammon", without).stderr.replace(str(tmp_path), "")
    assert "belongs in a backgammon-diagram fence" in converted(tmp_path, "backgammon", FIGURE).stderr


def test_convert_keeps_it_or_says_so(tmp_path):
    (tmp_path / "again.md").write_text(converted(tmp_path, "backgammon-diagram", FIGURE, "markdown").stdout)
    (ply,) = json.loads(cli_here("convert", tmp_path / "again.md", "--to", "json").stdout)["games"][0]["plies"]
    assert (ply["move"], ply["left_to_play"]) == ("bar/23", "222")
    for to in ("nactation", "sgf"):
        done = converted(tmp_path, "backgammon-diagram", FIGURE, to)
        assert "cannot hold part of a roll" in done.stderr
        end = clean("backgammon", done.stdout).end
        assert (end.dice, end.sides[0][BAR]) == ((2, 2), 1)


def test_the_caption_shows_that_the_play_goes_on(site):
    assert "22: bar/23\xa0…" in site.page(fence("backgammon-diagram", FIGURE))


def test_the_diagram_command(tmp_path):
    command = ["diagram", "22: bar/23", "--game", "backgammon", "--set", f"position={ON_THE_BAR}"]
    command += ["-o", tmp_path / "half.svg"]
    assert "add partial: yes" in cli_here(*command).stderr
    assert cli_here(*command, "--set", "partial=yes").returncode == 0
    assert "<svg" in (tmp_path / "half.svg").read_text("utf-8")
