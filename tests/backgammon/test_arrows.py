"""Every checker's arrow can be seen. The outlines are painted by Pillow and compared, pixel by pixel."""

import random
from itertools import pairwise

import numpy as np
import pytest
from PIL import Image, ImageDraw
from random_games import backgammon_plies

from sitegen.drawing.palettes import PALETTES
from sitegen.games.backgammon.board.picture import Layout, draw
from sitegen.games.backgammon.notation import Leg, format_legs, legs_of, parse_play
from sitegen.games.backgammon.rules.plays import BAR, OFF, legal_plays
from sitegen.games.backgammon.rules.state import State
from sitegen.games.record import Mark

LAYOUT = Layout(PALETTES["walnut"])


def painted(corners):
    image = Image.new("1", (480, 392))
    ImageDraw.Draw(image).polygon(corners, fill=1)
    return np.asarray(image)


def outlines(scene):
    return [[(x + a, y + b) for a, b in sprite.polygon.corners] for sprite, x, y in scene.placed if sprite.polygon]


def place_at(layout, side, x, y):
    """The point, bar or tray whose column and half of the board hold the pixel."""
    for point in range(OFF, BAR + 1):
        box = layout.box(side, point)
        if box.x <= x <= box.x + box.width and box.y <= y <= box.y + box.height:
            return point
    return None


def check(state, dice, legs, layout=LAYOUT):
    scene, play = draw(layout, state, state.turn, dice, legs, ()), format_legs(legs)
    arrows = outlines(scene)
    drawn = [
        (place_at(layout, state.turn, *np.mean([a[0], a[-1]], axis=0)), place_at(layout, state.turn, *a[len(a) // 2]))
        for a in arrows
    ]
    assert sorted(drawn, key=str) == sorted((hop for leg in legs for hop in pairwise(leg.points)), key=str), play
    sprite, x, y = scene.placed[-1]
    under_dice = painted([(x, y), (x + sprite.width, y), (x + sprite.width, y + sprite.height), (x, y + sprite.height)])
    shapes = [painted(arrow) for arrow in arrows]
    for index, arrow in enumerate(arrows):
        # Clear of the point numbers.
        assert all(0 <= x <= scene.width and 22 <= y <= 370 for x, y in arrow), play
        others = np.zeros_like(under_dice)
        for shape in shapes[:index] + shapes[index + 1 :]:
            others |= shape
        head = painted(arrow[len(arrow) // 2 - 1 : len(arrow) // 2 + 2])
        assert (head & (others | under_dice)).sum() <= 0.05 * head.sum(), play
        assert (shapes[index] & others).sum() <= 0.3 * shapes[index].sum(), play


def holding(points):
    mine = [points.count(point) for point in range(BAR + 1)]
    mine[OFF] = 15 - len(points)
    return State()._replace(sides=(tuple(mine), (15, *[0] * BAR)))


@pytest.mark.parametrize(
    ("points", "play"),
    [
        ([6, 5], "6/off 5/off"),
        ([6] * 3 + [5] * 3 + [4] * 3 + [3] * 3 + [2] * 3, "6/off 5/off"),
        ([4, 3, 2, 1], "4/off 3/off 2/off 1/off"),
        ([15, 13, 13], "15/13 13/11(2)"),
        ([15, 13], "15/13 13/11(2)"),
        ([12, 11, 10, 9], "12/6 11/5 10/4 9/3"),
        ([6, 5, 4, 3], "6/5 5/4 4/3 3/2"),
        ([24], "24/22*/20*/18*/16"),
        ([25] * 4, "bar/22(4)"),
        ([7] * 7 + [6] * 8, "7/6(4)"),
        ([13] * 7 + [12] * 8, "13/12(4)"),
    ],
)
def test_crowded_plays(points, play):
    for layout in (LAYOUT, LAYOUT._replace(home_left=True)):
        check(holding(points), (2, 2), parse_play(play), layout)


@pytest.mark.parametrize("seed", range(2))
def test_random_plays(seed):
    chance, seen = random.Random(seed), set()
    for ply in backgammon_plies(seed):
        state, layout = ply.before, LAYOUT._replace(home_left=chance.random() < 0.5)
        check(state, state.dice, ply.action.legs, layout)
        double = (chance.randint(1, 6),) * 2
        if plays := legal_plays(state.board, double):
            play = chance.choice(plays)
            check(state, double, legs_of(play), layout)
            check(state, double, [Leg((step.origin, step.to)) for step in play.steps], layout)
            seen |= {point for step in play.steps for point in (step.origin, step.to)}
    assert {BAR, OFF} <= seen


def test_an_authors_arrow_does_not_cover_the_plays():
    scene = draw(LAYOUT, State(), 0, (3, 1), parse_play("8/5 6/5"), [Mark("8", "5", "green")])
    first, second, own = map(painted, outlines(scene))
    assert not (own & (first | second)).any()


def test_any_arrows_that_an_author_asks_for_are_drawn():
    marks = [Mark(str(origin), str(to)) for origin in (25, 13, 6, 0) for to in (25, 13, 12, 6, 0)]
    assert len(outlines(draw(LAYOUT, State(), 0, None, (), marks))) == len(marks)
