"""`sitegen diagram`: GIFs, and the text that a picture can carry."""

import numpy as np
import pytest
from PIL import Image, ImageSequence

import sitegen
from sitegen.cli import main
from sitegen.drawing.captions import undrawable
from sitegen.games.annotation import SIGN_CODES
from sitegen.render.signs import FONTS

CHESS = ["1. e4", "d5", "2. exd5", "Nf6?!", "3. Bb5+ $14"]
BACKGAMMON = ["31: 8/5 6/5", "62: 24/18 13/11", "64: 13/7* 13/9"]
LETTERED = ("--moves", "--set", "players=Réti, Алехин", "--set", "caption=White is better: ⩲")


@pytest.fixture
def draw(tmp_path):
    def draw(name, position, *flags, status=0):
        assert main(["diagram", str(position), "-o", str(tmp_path / name), *flags]) == status
        return tmp_path / name

    return draw


def frames(file):
    with Image.open(file) as image:
        return [np.asarray(frame.convert("RGB"), int) for frame in ImageSequence.Iterator(image)]


def times(file):
    with Image.open(file) as image:
        assert image.info["loop"] == 0
        return [frame.info["duration"] for frame in ImageSequence.Iterator(image)]


def assert_alike(frame, png):
    """They differ only in the shades of soft edges. The limit on a pixel catches anything left from the last frame."""
    difference = abs(frame - frames(png)[0])
    assert difference.mean() < 1
    assert difference.max() < 64


@pytest.mark.parametrize("flags", [("--width", "480"), ("--width", "200"), ("--width", "720", *LETTERED)])
@pytest.mark.parametrize(("plies", "first", "separator"), [(CHESS, 1, " "), (BACKGAMMON, 0, "\n")])
def test_each_frame_matches_its_png(draw, plies, first, separator, flags):
    shown = frames(draw("game.gif", separator.join(plies), *flags))
    assert len(shown) == len(plies) + 1
    for number in range(len(plies)):
        assert_alike(shown[first + number], draw("move.png", separator.join(plies[: number + 1]), *flags))


def test_chess_opens_on_its_start_and_backgammon_closes_on_its_end(draw):
    for moves, frame, end in (("1. e4", 0, "start"), ("31P", -1, "end")):
        position = getattr(sitegen.read(moves)[0], end).position
        assert_alike(frames(draw("game.gif", moves))[frame], draw("board.png", position, "--width", "480"))


@pytest.mark.parametrize(
    ("moves", "flags", "expected"),
    [
        ("1. e4 e5", (), [1000, 1000, 4000]),
        ("1. e4 e5", ("--pace", "0,25"), [250, 250, 3250]),
        ("31P-62S", (), [2000, 2000, 4000]),
        ("31P-62S", ("--set", "show=both"), [2000, 1000, 2000, 4000]),
    ],
)
def test_the_pace_and_the_pause(draw, capsys, moves, flags, expected):
    assert times(draw("game.gif", moves, *flags)) == expected
    assert not capsys.readouterr().err


def test_a_range_of_one_game_in_a_file(draw, tmp_path, capsys):
    file = tmp_path / "games.pgn"
    file.write_text(f'[White "Cy"]\n\n1. Ke5 *\n\n[White "Ann"]\n[Black "Bob"]\n\n{" ".join(CHESS)} *\n')
    shown = frames(draw("part.gif", file, "--players", "--set", "game=Ann", "--set", "range=2-2"))
    assert not capsys.readouterr().err
    assert len(shown) == 3
    assert_alike(shown[-1], draw("end.png", " ".join(CHESS[:4]), "--width", "480", "--set", "players=Ann, Bob"))


@pytest.mark.parametrize(
    ("moves", "key", "message"),
    [
        ("1. e4 e5 2. Ke3", "caption=x", "Ke3"),
        ("1. e4 e5", "range=5-6", "no moves in 5-6"),
        ("1. e4 e5", "caption=" + "x" * 501, "too long"),
    ],
)
def test_an_error_leaves_an_earlier_file(draw, capsys, moves, key, message):
    earlier = draw("game.gif", "1. d4").read_bytes()
    assert draw("game.gif", moves, "--set", key, status=1).read_bytes() == earlier
    assert message in capsys.readouterr().err


def test_the_bytes_do_not_depend_on_what_was_drawn_before(draw):
    first = draw("game.gif", "31P-62S", *LETTERED).read_bytes()
    draw("other.gif", "43D-62S")
    assert draw("game.gif", "31P-62S", *LETTERED).read_bytes() == first


def test_a_picture_with_no_text_is_the_bare_board(draw, tmp_path):
    (file := tmp_path / "game.pgn").write_text('[White "Ann"]\n[Black "Bob"]\n\n1. e4 *\n')
    assert draw("board.svg", file).read_text() == sitegen.diagram("1. e4").svg()
    assert draw("board.png", file).read_bytes() == sitegen.diagram("1. e4").png()


def test_a_name_stays_on_its_players_side(draw):
    def margins(*keys):
        pixels = frames(draw("board.png", "1. e4", *(f"--set={key}" for key in keys)))[0]
        return pixels[9:48], pixels[-48:-9]

    top, bottom = margins("players=Ann, Bob")
    turned_top, turned_bottom = margins("players=Ann, Bob", "orientation=black")
    assert (top == turned_bottom).all() and (bottom == turned_top).all() and (top != bottom).any()


def test_text_is_outlines_and_a_title(draw):
    svg = draw("board.svg", "1. e4", "--set", "caption=<b> & Tal").read_text()
    assert "<text" not in svg and "<title>&lt;b&gt; &amp; Tal" in svg


def test_a_long_caption_wraps_within_the_margins(draw):
    short = frames(draw("a.png", "1. e4", "--set", "caption=word"))[0]
    long = frames(draw("b.png", "1. e4", "--set", f"caption={'word ' * 30}{'W' * 60}"))[0]
    assert len(long) > len(short) + 100
    assert (long[720:, :25] == long[-1, 0]).all() and (long[720:, -25:] == long[-1, 0]).all()


def test_the_letters_that_can_be_drawn():
    names = "Dvořák Łódź Đặng Şahin Re\u0301ti Іванчук Ђорђе Ελλάς ½–½ № “…” a\u2011b ⁉"
    assert not undrawable(names + "".join(SIGN_CODES) + "".join(FONTS.values()))


def test_a_letter_that_cannot_be_drawn_is_named(draw, capsys):
    draw("board.png", "1. e4", "--set", "players=丁, Bob")
    assert "warning: cannot draw 丁 (U+4E01)" in capsys.readouterr().err


def test_a_pages_game_is_drawn_as_its_moves_are(draw, tmp_path, capsys):
    moves, page = "1. e4 d5 2. exd5", tmp_path / "page.md"
    (tmp_path / "g.pgn").write_text(f"{moves} *")
    page.write_text("```chess-diagram\n1. d4\n```\n\n```chess\nfile: g.pgn\n```\n\nAfter {move}`2. exd5` we had tea.")
    assert draw("page.gif", page).read_bytes() == draw("moves.gif", moves).read_bytes()
    assert "only number 2 of the page's 2" in capsys.readouterr().err
    assert draw("page.svg", page, "--set", "game=1").read_bytes() == draw("moves.svg", "1. d4").read_bytes()
    keys = ("--set", "range=1-1", "--set", "caption=Early")
    assert draw("page.svg", page, *keys).read_bytes() == draw("moves.svg", moves, *keys).read_bytes()
    for key in ("rang=1-1", "range=8-9", "game=3"):
        assert not draw("none.svg", page, "--set", key, status=1).exists()
    page.write_text("# No games")
    draw("none.svg", page, status=1)
    assert "no games on this page" in capsys.readouterr().err
