import io
import os
import subprocess
import sys

import numpy as np
import pytest
from helpers import cli
from PIL import Image

import sitegen
from sitegen.drawing import png
from sitegen.drawing.card import card
from sitegen.drawing.palettes import PALETTES
from sitegen.drawing.svg import svg_file
from sitegen.games.backgammon.board import artwork

TALL = "XGID=bA----I------A-----k----aB:2:1:1:21:3:4:0:11:10"
BOARDS = {
    "chess": (
        "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7#",
        {"arrows": "g1-f3, c4-f7 red, a1-h8 blue", "highlight": "e-file"},
    ),
    "turned": (
        "1. d4 d5",
        {"orientation": "black", "show": "before", "colors": "dark #35a, light #fed, last_move #0f0"},
    ),
    "print": ("1. e4 f5 2. Qh5+", {"palette": "print", "highlight": "rank-5 yellow, a1 red, b2 blue, c3"}),
    "gaudy": (
        "1. e4 f5 2. Qh5+",
        {
            "highlight": "a-file red, rank-2 blue, e-file, rank-7 yellow",
            "arrows": "a1-h8, h1-a8 red, b1-b8 blue, a7-h7 yellow",
        },
    ),
    "backgammon": ("21$-65R-52P-21D-21$-41H-52U-63O-62H-41@-33B", {"highlight": "home, 13 red"}),
    "stacks": (TALL, {"arrows": "bar/23, 6/off green", "home": "left", "orientation": "top", "palette": "claret"}),
}


def board(name):
    return sitegen.diagram(BOARDS[name][0], keys=BOARDS[name][1])


def pixels(data):
    return np.asarray(Image.open(io.BytesIO(data)).convert("RGB"), int)


def error(data, svg):
    import cairosvg

    return np.abs(pixels(data) - pixels(cairosvg.svg2png(svg.encode()))).mean()


@pytest.mark.parametrize("width", [720, 480, 121, 333, 601, 1001])
@pytest.mark.parametrize("name", BOARDS)
def test_each_png_matches_cairosvgs_rendering_of_its_svg(name, width):
    assert error(board(name).png(width), board(name).svg(width)) < 0.5


@pytest.mark.parametrize("name", ["chess", "stacks"])
def test_cards_match_too(name):
    scene = card(scene_of(board(name)), PALETTES["walnut"])
    assert pixels(png.png_file(scene, 1200)).shape == (630, 1200, 3)
    assert error(png.png_file(scene, 1200), svg_file(scene, 1200)) < 0.5


def scene_of(picture):
    return picture._block.presenter.scene(picture._view)


def test_a_picture_does_not_depend_on_what_was_drawn_before(tmp_path):
    for name in BOARDS:
        board(name).png()
    assert cli("diagram", TALL, "-o", tmp_path / "a.png").returncode == 0
    assert sitegen.diagram(TALL).png() == (tmp_path / "a.png").read_bytes()


def test_without_cairo_and_without_fonts_the_picture_is_the_same(tmp_path):
    (tmp_path / "cairocffi.py").write_text("raise OSError('no library called cairo was found')")
    (tmp_path / "fonts.conf").write_text("<fontconfig/>")
    no_fonts = {**os.environ, "FONTCONFIG_FILE": str(tmp_path / "fonts.conf")}
    code = "import sitegen, sys; sys.stdout.buffer.write(sitegen.diagram(sys.argv[1]).png())"
    code += "; print('resvg_py' in sys.modules, file=sys.stderr)"
    for position in (TALL, "1. e4 e5"):
        for extra, by_resvg in (({}, b"False"), ({"PYTHONPATH": str(tmp_path)}, b"True")):
            done = subprocess.run([sys.executable, "-c", code, position], env=no_fonts | extra, capture_output=True)
            assert done.stderr.strip() == by_resvg
            assert error(done.stdout, sitegen.diagram(position).svg()) < 1


def _placed(picture, sprite):
    return [(x, y) for other, x, y in scene_of(picture).placed if other is sprite]


def test_backgammon_is_drawn_for_the_player_on_roll():
    walnut, near = PALETTES["walnut"], tuple(range(12, 0, -1))
    white, black = sitegen.diagram("31P"), sitegen.diagram("31P-42P")
    assert _placed(white, artwork.point_numbers(walnut, near))[0][1] > 300
    assert _placed(black, artwork.point_numbers(walnut, near))[0][1] == 0
    assert _placed(white, artwork.dice(walnut, False, (3, 1)))[0][0] > 240
    assert _placed(black, artwork.dice(walnut, True, (4, 2)))[0][0] < 240


def test_checkers_stand_on_their_points():
    picture, white = sitegen.diagram("1 13:7 bar / 3", "backgammon"), artwork.checker(PALETTES["walnut"], False, False)
    assert sorted(_placed(picture, white)) == [*((44, 30 + 30 * row) for row in range(5)), (406, 332)]
    assert _placed(picture, artwork.count(PALETTES["walnut"], False, 7)) == [(44, 150)]
    assert _placed(picture, artwork.checker(PALETTES["walnut"], True, False)) == [(346, 30)]
    assert picture.description.startswith("White: 7 on point 13, 1 on point 1, 1 on the bar, 6 borne off; 117 pips.")


@pytest.mark.parametrize(("turn", "count"), [("52D-44D", 4), ("65R", 1), ("31P", 2)])
def test_one_arrow_for_each_checker_moved(turn, count):
    assert (
        sum('fill-opacity="0.9"' in sprite.markup for sprite, _, _ in scene_of(sitegen.diagram(turn)).placed) == count
    )


def test_a_turned_chess_board_keeps_its_square_colours():
    for orientation, king in (("white", (4, 7)), ("black", (3, 0))):
        image = pixels(sitegen.diagram("Ke1 / Ka5", "chess", keys={"orientation": orientation}).png(480))
        assert image[28, 28].tolist() == list(bytes.fromhex(PALETTES["walnut"].light[1:]))
        assert image[24 + 54 * king[1] + 28, 24 + 54 * king[0] + 16].tolist() == [255, 255, 255]
