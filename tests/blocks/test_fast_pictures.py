"""Each short cut in drawing gives what the plain way gives."""

import dataclasses
import io
import json
import struct
import zlib
from concurrent.futures import ThreadPoolExecutor

import cairosvg
import chess
import numpy as np
import pytest
from helpers import ROOT
from PIL import Image
from random_games import chess_moves

import sitegen
from sitegen.drawing import painter, png
from sitegen.drawing.inks import FullColor, Indexed, color_table, inks_of
from sitegen.drawing.painter import Painter
from sitegen.drawing.palettes import PALETTES
from sitegen.drawing.raster import packed, rasterise
from sitegen.drawing.scene import Placed, Scene, Sprite
from sitegen.drawing.shapes import label, rectangle
from sitegen.drawing.svg import svg_file


def scene_of(text, **keys):
    picture = sitegen.diagram(text, keys=keys)
    return picture._block.presenter.scene(picture._view)


def pixels(data):
    return np.asarray(Image.open(io.BytesIO(data)).convert("RGB"), int)


def error(scene, width):
    return np.abs(pixels(png.png_file(scene, width)) - pixels(cairosvg.svg2png(svg_file(scene, width).encode()))).mean()


@pytest.fixture(scope="module")
def game():
    moves = chess_moves(1, 12)
    return [scene_of(chess.Board().variation_san(moves[:count]), arrows="b1-g7") for count in range(1, 13)]


@pytest.mark.parametrize("width", [720, 601, 5])
def test_bands_that_are_shared_make_the_picture_that_is_drawn_whole(game, width):
    for scene in game:
        assert scene.background.seams
        seamless = Scene(dataclasses.replace(scene.background, seams=()), scene.placed)
        assert (pixels(png.png_file(scene, width)) == pixels(png.png_file(seamless, width))).all()


def test_the_bands_are_one_zlib_stream_with_the_right_checksum(game):
    data, stream = png.png_file(game[0], 720)[8:], b""
    while data:
        length, kind = struct.unpack(">I4s", data[:8])
        assert struct.pack(">I", zlib.crc32(data[4 : 8 + length])) == data[8 + length : 12 + length]
        if kind == b"IDAT":
            stream += data[8 : 8 + length]
        data = data[12 + length :]
    assert len(zlib.decompress(stream)) == 721 * 720


def test_forgetting_tiles_and_bands_changes_no_byte(game, monkeypatch):
    files = [png.png_file(scene, 720) for scene in game]
    monkeypatch.setattr(painter, "_TILE_BYTES_KEPT", 0)
    monkeypatch.setattr(png, "_STRIP_BYTES_KEPT", 0)
    assert [png.png_file(scene, 720) for scene in reversed(game)] == files[::-1]


def test_threads_do_not_draw_on_each_others_pictures():
    scenes = [scene_of(turns) for turns in ("31P", "65R", "31P-42P", "52D-44D")] * 10
    with ThreadPoolExecutor(4) as pool:
        files = list(pool.map(png.png_file, scenes, [720] * len(scenes)))
    assert files == [png.png_file(scene, 720) for scene in scenes]


def test_a_sprite_may_hang_over_any_edge():
    background = Sprite(rectangle(0, 0, 40, 40, "#ffffff"), 40, 40, seams=(20,))
    disc = Sprite('<circle cx="10" cy="10" r="9" fill="#204080"/>', 20, 20)
    corners = [(-10, 10), (30, 10), (10, -10), (10, 30), (50, 10), (10, -50)]
    assert error(Scene(background, tuple(Placed(disc, x, y) for x, y in corners)), 400) < 0.2


def test_lettering_by_cairo_is_that_of_its_markup():
    glyphs = "".join(json.loads((ROOT / "sitegen/drawing/glyphs.json").read_text()))
    sprite = label(glyphs, 1100, 30, 17, "#3d362f", "y")
    direct, parsed = (
        rasterise(each, (0.9, 0.9), (0.3, 0.6), (991, 28)).astype(int)
        for each in (sprite, dataclasses.replace(sprite, inscription=None))
    )
    assert parsed[:, :, 3].mean() > 10
    assert np.abs(direct - parsed).mean() < 0.02


def test_the_nearest_colour_is_exact_whatever_was_asked_before():
    chance = np.random.default_rng(1)
    table = chance.integers(0, 256, (40, 3)).astype(np.uint8)
    indexed, rgb = Indexed(table), chance.integers(0, 256, (30_000, 3))
    nearest = ((rgb[:, None] - table) ** 2).sum(axis=2).argmin(axis=1)
    for order in (slice(None), slice(None, None, -1)):
        indices, errors = indexed.nearest(packed(rgb[order].astype(np.uint8)))
        assert (indices == nearest[order]).all()
        assert (errors == np.abs(table[nearest] - rgb).sum(axis=1)[order]).all()


@pytest.mark.parametrize("text", ["1. e4 f5 2. Qh5+", "21$-65R-52P"])
def test_a_painter_does_not_understate_its_error(text):
    scene = scene_of(text)
    size, colors = (333, scene.height_at(333)), color_table(inks_of(scene))
    indices, stated = Painter(scene.background, *size, Indexed(colors)).pixels(scene.placed)
    true, none = Painter(scene.background, *size, FullColor()).pixels(scene.placed)
    assert none == 0
    assert 0.5 * stated < np.abs(colors[indices].astype(int) - true).sum() <= stated


@pytest.mark.parametrize("palette", PALETTES)
@pytest.mark.parametrize("text", ["1. e4", "31P-42P-65R"])
def test_every_palette_keeps_within_the_limit_with_a_table_of_colours(text, palette):
    scene = scene_of(text, palette=palette)
    assert Image.open(io.BytesIO(png.png_file(scene, 432))).mode == "P"
    assert error(scene, 432) < 0.5


def test_a_channel_that_was_rounded_above_its_alpha_does_not_wrap_to_black():
    above, white = np.array([0x7F808080], np.uint32), np.array([0xFFFFFF], np.uint32)
    assert painter._over(above, white)[0] & 0xFFFFFF == 0xFFFFFF


def test_compressed_bytes_do_not_depend_on_where_the_compressor_lies_in_memory():
    picture = np.asarray(Image.open(io.BytesIO(png.png_file(scene_of("1. e4"), 720))))
    scanlines = np.pad(picture[200:290], ((0, 0), (1, 0))).data.cast("B")
    results, spacers = set(), []
    for _ in range(8000):
        results.add(png._compressed(scanlines))
        spacers.append(np.empty(90_000, np.uint8))  # never written to, so it takes addresses and no memory
    assert len(results) == 1
