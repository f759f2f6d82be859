"""A game that shared code has never heard of brings its own formats, engine, wording and colours."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import ROOT, SITEGEN, cli_here, fence, needs_unix
from PIL import Image

from sitegen.build.code_version import code_version
from sitegen.games.registry import games

# The first is won at every turn by the side to move, who throws it away with x1 and with x3.
FIRST_GAME = b"\x89STK\0" + bytes([10, 0, 1, 3, 2, 1, 3])
SECOND_GAME = b"\x89STK\0" + bytes([13, 1, 1, 2])


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    folder = tmp_path_factory.mktemp("package")
    shutil.copy(Path(__file__).with_name("matchsticks.py"), folder)
    (info := folder / "matchsticks-1.dist-info").mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: matchsticks\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[sitegen.games]\nmatchsticks = matchsticks:Matchsticks\n")
    return folder


@pytest.fixture
def sitegen(package, site, monkeypatch):
    """Runs the command with the package installed. test_contract.py does the same in a process of its own."""

    def run(*arguments, status=0):
        done = cli_here(*arguments, cwd=site.folder)
        assert done.returncode == status, done.stderr
        return done

    monkeypatch.syspath_prepend(package)
    games.cache_clear()
    yield run
    games.cache_clear()
    code_version.cache_clear()


def moves_in(done):
    return [[ply["move"] for ply in game["plies"]] for game in json.loads(done.stdout)["games"]]


@pytest.mark.parametrize("choice", ["2", "Heap of 13"])
def test_a_fence_includes_a_binary_file_whatever_its_name(sitegen, site, choice):
    site.write("games.pgn", FIRST_GAME + SECOND_GAME)
    page = site.write("p.md", fence("matchsticks", f"file: games.pgn\ngame: {choice}\n\nat x2\n> A *slip*."))
    sitegen("build", "--strict", "-j", 1)
    assert "<em>slip</em>" in site.html("p")
    assert moves_in(sitegen("convert", page, "--to", "json")) == [["x1", "x2"]]


def test_an_archive_gives_each_game_of_a_binary_file_a_page(sitegen, site):
    site.add({"a/index.md": "---\narchive: '*.stk'\n---", "a/club.stk": FIRST_GAME + SECOND_GAME})
    sitegen("build", "--strict", "-j", 1)
    (page,) = site.output.glob("a/*heap-of-13*/index.html")
    assert len(list(site.output.glob("a/*/card.png"))) == 2
    assert "10 matches left" in page.read_text("utf-8")
    site.write("a/club.stk", FIRST_GAME + SECOND_GAME + bytes([3]))
    sitegen("build", "--strict", "-j", 1)
    (page,) = site.output.glob("a/*heap-of-13*/index.html")
    assert "7 matches left" in page.read_text("utf-8")


def test_convert_reads_and_writes_its_formats(sitegen, site, package):
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join([str(package), str(ROOT)])}
    file = site.write("g.stk", FIRST_GAME)
    text = sitegen("convert", file, "--to", "sticks").stdout
    assert text == "Matchsticks\nx1 x3 x2 x1 x3\n"
    for given in (text.encode(), FIRST_GAME):
        command = [*SITEGEN, "convert", "-", "--to", "stk"]
        assert subprocess.check_output(command, input=given, env=environment) == FIRST_GAME
    assert "choose from: sticks, stk, json, markdown" in sitegen("convert", file, "--to", "pgn", status=1).stderr


def test_the_command_lists_what_the_games_declare(sitegen):
    assert "matchsticks:\n  --to sticks, stk, json, markdown\n  --analyse runs the oracle" in (
        sitegen("convert", "--help").stdout
    )
    refusal = sitegen("convert", "31P-62S", "--to", "fence", status=2).stderr
    assert "nactation, mat, sgf, pgn, sticks, stk, json, markdown" in refusal


@needs_unix
def test_its_engine_is_named_in_the_settings_and_marks_a_draft(sitegen, site, tmp_path):
    file = site.write("g.stk", FIRST_GAME)
    analyse = ("convert", file, "--to", "markdown", "--analyse", "--quiz")
    assert "cannot find the engine matchstick-oracle" in sitegen(*analyse, status=1).stderr
    oracle = tmp_path / "oracle"
    oracle.write_text(f"#!{sys.executable}\nimport sys\nprint(int(sys.argv[1]) % 4)\n")
    oracle.chmod(0o755)
    site.write("sitegen.toml", f"[engines]\nmatchsticks = '{oracle}'")
    draft = sitegen(*analyse).stdout
    assert "x1?? x3?? x2 x1 x3" in draft
    assert "| ?? | Wins thrown away |" in draft
    assert "position: 10/0\n\n- [ ] x1\n> This was played in the game: a blunder.\n- [x] x2" in draft
    site.write("p.md", draft)
    sitegen("build", "--strict", "-j", 1)


def test_an_engine_for_no_game_is_refused(sitegen, site):
    site.add({"p.md": "Text.", "sitegen.toml": "[engines]\nmatchstick = 'oracle'"})
    assert "did you mean matchsticks?" in sitegen("check", status=1).stderr


@pytest.mark.parametrize(
    ("game", "data", "message"),
    [
        ("matchsticks", FIRST_GAME[:6], "content/g.stk:1:1: error: this file is cut short"),
        ("matchsticks", SECOND_GAME + b"\x07", "content/g.stk:1:1: error: cannot take 7 from 10"),
        ("matchsticks", b"\x89XYZ\0\x01", "this is not a text file"),
        ("chess", FIRST_GAME, "use a matchsticks fence for it"),
        ("chess", b"\0\0\x2c\0\x2e\x01\0\0\0\x02", "export the games as a PGN file"),
        ("backgammon", b"RGMH\x01\0\0", "this eXtreme Gammon file is damaged: it is cut short"),
    ],
    ids=["short", "illegal", "nobody's", "another game's", "ChessBase", "XG"],
)
def test_a_binary_file_that_cannot_be_read_gets_its_cause(sitegen, site, game, data, message):
    site.add({"g.stk": data, "p.md": fence(game, "file: g.stk")})
    assert message in sitegen("check", status=1).stderr


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ("language = 'nl'", "nog 9 lucifers"),
        ("language = 'de'", "9 matches left"),
        ("[words.en]\nmatches_left = '{count} to go'", "9 to go"),
    ],
)
def test_its_wording_follows_the_language_and_the_site(sitegen, site, settings, said):
    site.add({"sitegen.toml": settings, "p.md": fence("matchsticks", "x1")})
    sitegen("build", "--strict", "-j", 1)
    assert said in site.html("p")


def test_its_colours_are_on_its_boards_and_cards_and_an_author_can_change_them(sitegen, site):
    site.write(
        "p.md", fence("matchsticks-diagram", "colors: stick #0a0b0c") + fence("matchsticks-diagram", "id: usual")
    )
    sitegen("build", "--strict", "-j", 1)
    assert "#0a0b0c" in (site.output / "p/boards/diagram.svg").read_text()
    assert "#c08040" in (site.output / "p/boards/usual.svg").read_text()
    assert Image.open(site.output / "p/card.png").convert("RGB").getpixel((0, 0)) == (0x12, 0x34, 0x56)
