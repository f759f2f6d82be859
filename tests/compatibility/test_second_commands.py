"""The commands and flags of the second release. Add to this file, but never change what is here."""

import json
import os
import re
import subprocess
import tomllib
import zipfile

import pytest
from helpers import Site, fence, program
from PIL import Image

from sitegen.cli import main

GAME = '[White "Ann"]\n[Black "Bob"]\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n'
QUIZ = fence("chess-quiz", "position: Ke1 Ra1 / Kg8 f7 g7 h7\n\n- [x] Ra8#\n- [ ] Ra7")
WORDPRESS = """<?xml version="1.0" encoding="UTF-8"?>
<rss xmlns:wp="http://wordpress.org/export/1.2/" xmlns:content="http://purl.org/rss/1.0/modules/content/"><channel>
<title>Club</title><link>https://example.org</link>
<item><title>Night</title><link>https://example.org/2020/03/night/</link>
<wp:post_id>1</wp:post_id><wp:post_name>night</wp:post_name><wp:post_type>post</wp:post_type>
<wp:status>publish</wp:status><wp:post_date>2020-03-14 19:30:00</wp:post_date>
<content:encoded><![CDATA[[pgn]1. e4 e5[/pgn]]]></content:encoded></item>
</channel></rss>"""


@pytest.fixture(autouse=True)
def _in_a_folder_with_a_game(tmp_path, monkeypatch):
    (tmp_path / "game.pgn").write_text(GAME)
    monkeypatch.chdir(tmp_path)


def sitegen(command):
    assert main(command.split()) == 0


def games_in(file, capsys, flags=""):
    capsys.readouterr()
    sitegen(f"convert {file} --to json --strict {flags}")
    return json.loads(capsys.readouterr().out)["games"]


@pytest.mark.parametrize("flag", ["-o", "--output"])
def test_convert_writes_utf_8(tmp_path, flag):
    sitegen(f"convert game.pgn --to pgn --set white=Ødegård {flag} new.pgn")
    assert '[White "Ødegård"]' in (tmp_path / "new.pgn").read_text("utf-8")


def test_sgf_keeps_a_variation(tmp_path, capsys):
    (tmp_path / "a.md").write_text(fence("backgammon", "21$ (21S {The split.} 64H) 65R"))
    sitegen("convert a.md --to sgf -o a.sgf")
    ((first, second),) = [game["plies"] for game in games_in("a.sgf", capsys)]
    assert (first["move"], second["move"]) == ("13/11 6/5", "24/13")
    assert [(ply["roll"], ply["notes"]) for ply in first["variations"][0]] == [("21", ["The split."]), ("64", [])]


def test_part_of_a_roll_as_json(tmp_path, capsys):
    diagram = "position: bar 15 13:4 8:3 6:6 / 24:2 13:5 8:3 6:5\npartial: yes\n\n22: bar/23"
    (tmp_path / "a.md").write_text(fence("backgammon-diagram", diagram))
    assert games_in("a.md", capsys)[0]["plies"][0]["left_to_play"] == "222"


def test_a_files_encoding(tmp_path, capsys):
    (tmp_path / "old.pgn").write_bytes(GAME.replace("Ann", "Иванов").encode("koi8-r"))
    assert games_in("old.pgn", capsys, "--set encoding=koi8-r")[0]["players"] == ["Иванов", "Bob"]


def test_an_animation():
    sitegen("diagram game.pgn --set game=1 --set range=3-4 --players --moves --pace 0.5 -o a.gif")
    with Image.open("a.gif") as animation:
        assert (animation.format, animation.width, animation.n_frames) == ("GIF", 480, 4)
        animation.seek(1)
        assert animation.info["duration"] == 500


def test_a_picture_of_a_file():
    sitegen("diagram game.pgn --set caption=Mate --set pieces=tabler --width 240 -o a.png")
    with Image.open("a.png") as picture:
        assert (picture.format, picture.width) == ("PNG", 240)


@pytest.mark.parametrize(("flags", "points"), [("", 595), ("--paper a5", 420), ("--paper letter --worksheet", 612)])
def test_a_pdf_and_its_paper(site, tmp_path, flags, points):
    site.write("quiz.md", QUIZ)
    sitegen(f"book site/content/quiz.md -o a.pdf {flags}")
    width = re.search(rb"/MediaBox ?\[0 0 ([\d.]+)", (tmp_path / "a.pdf").read_bytes())[1]
    assert round(float(width)) == points


def test_a_books_own_design(site, tmp_path):
    site.add({"sitegen.toml": "", "a.md": "Text"})
    (site.folder / "book-design").mkdir()
    (site.folder / "book-design/style.typ").write_text("#let style(body) = { set page(width: 500pt); body }")
    sitegen("book site/content -o a.pdf")
    assert re.search(rb"/MediaBox ?\[0 0 500\b", (tmp_path / "a.pdf").read_bytes())


def test_an_e_book():
    sitegen("book game.pgn --output a.epub")
    with zipfile.ZipFile("a.epub") as book:
        assert book.read("mimetype") == b"application/epub+zip"
        assert any(b"xf7#" in book.read(name) for name in book.namelist() if name.endswith(".xhtml"))


@pytest.mark.parametrize(
    ("source", "files", "address"),
    [
        (
            "old",
            {"_config.yml": "title: Club", "_posts/2020-03-14-night.md": "---\n---\n[pgn]1. e4 e5[/pgn]"},
            "2020/03/14/night.html",
        ),
        (
            "old",
            {"hugo.toml": 'title = "Club"', "content/posts/Night.md": "---\n---\n{{< pgn >}}1. e4 e5{{< /pgn >}}"},
            "posts/night/index.html",
        ),
        ("old/club.xml", {"club.xml": WORDPRESS}, "2020/03/night/index.html"),
    ],
    ids=["jekyll", "hugo", "wordpress"],
)
def test_an_import_keeps_addresses_and_games(tmp_path, source, files, address):
    for name, text in files.items():
        (tmp_path / "old" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "old" / name).write_text(text)
    sitegen(f"import {source} new")
    site = Site(tmp_path / "new")
    site.build(strict=True)
    assert 'id="game-1b"' in (site.output / address).read_text("utf-8")
    assert tomllib.loads((site.folder / "sitegen.toml").read_text("utf-8"))["title"] == "Club"
    assert (site.folder / "import-report.txt").is_file()


def git(command):
    return subprocess.run([program("git"), *command.split()], check=True, capture_output=True, text=True).stdout


@pytest.mark.parametrize(
    ("flags", "remote", "branch"), [("", "origin", "gh-pages"), ("--remote host --branch pages", "host", "pages")]
)
def test_deploy(site, tmp_path, monkeypatch, flags, remote, branch):
    for name in [name for name in os.environ if name.startswith("GIT_")]:
        monkeypatch.delenv(name)
    (tmp_path / "config").write_text("[user]\nname = Tester\nemail = tester@example.org\n")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "config"))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    site.write("index.md", "Welcome")
    git("init --bare remote.git")
    git("init site")
    git(f"-C site remote add {remote} ../remote.git")
    sitegen(f"deploy site {flags}")
    assert {".nojekyll", "index.html"} <= set(git(f"-C remote.git ls-tree --name-only {branch}").split())
