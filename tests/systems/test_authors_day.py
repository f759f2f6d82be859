"""What an author does in a day, with the real commands. `make wine` runs this folder with Windows Python."""

import os
import re
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest
from helpers import SCHOLAR, TERAO, cli, eventually, fence, running, snapshot
from PIL import Image

from sitegen.cli import main


def succeeds(*arguments, **options):
    done = cli(*arguments, **options)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def rename(path, name):
    """In two steps, since Wine 8 ignores a rename that changes only case."""
    path.rename(path.with_name("renamed")).rename(path.with_name(name))
    assert name in os.listdir(path.parent)


def fetched(url):
    try:
        with urlopen(url, timeout=60) as reply:
            return reply.read().decode()
    except HTTPError:
        return ""


@pytest.mark.parametrize("starter", ["blog", "club"])
def test_init_and_build(tmp_path, starter):
    folder = tmp_path / "Мои партии é"
    succeeds("init", folder, "--starter", starter)
    succeeds("build", folder, "--strict", "--base-url", "https://example.org/")
    files = snapshot(folder / "output")
    pictures = [name for name in files if name.endswith(".png")]
    assert pictures
    for name in pictures:
        with Image.open(folder / "output" / name) as picture:
            assert len(picture.getcolors(1 << 20)) > 4
    for name in files:
        if name.endswith((".html", ".xml")):
            assert not re.search(r'\r|(href|src)="[^"]*(\\|%5C)', files[name].decode()), name
    assert "0 files written" in succeeds("build", folder, "--strict", "--base-url", "https://example.org/")


def test_a_build_with_workers_equals_one_without(site, tmp_path, monkeypatch):
    monkeypatch.setattr("sitegen.build.workers._is_worth_sharing", lambda *_: True)
    site.add({f"{number}.md": fence("chess", SCHOLAR) + fence("backgammon", "31P-42P") for number in range(2)})
    assert main(["build", str(site.folder), "-j", "2", "-o", str(tmp_path / "shared")]) == 0
    site.build()
    assert snapshot(tmp_path / "shared") == snapshot(site.output)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Photo.JPG", "photo.jpg"),
        ("Photo.JPG", "Team.JPG"),
        ("Opera.md", "opera.md"),
        ("Opera.md", "Ópera 1858.md"),
        ("Trips", "trips"),
    ],
)
def test_a_rebuild_after_a_rename_equals_a_clean_build(site, tmp_path, old, new):
    site.add({"Photo.JPG": b"photo", "Opera.md": fence("chess", "1. e4"), "Trips/Map.gif": b"map", "Trips/a.md": "A"})
    site.build()
    rename(site.folder / "content" / old, new)
    site.build()
    site.build(output=tmp_path / "clean")
    assert {b"photo", b"map"} < set(snapshot(site.output).values())
    assert snapshot(site.output) == snapshot(tmp_path / "clean")


@pytest.mark.parametrize("flags", [[], ["--poll"]], ids=["announced", "polled"])
def test_the_preview_follows_an_edit_and_a_rename(site, flags):
    page = site.write("posts/game.md", "Before\r\n\r\n" + fence("chess", "1. e4"))
    notes = site.write("posts/Notes.txt", "notes")
    with running("serve", site.folder, "--port", 0, *flags) as said:
        url = eventually(lambda: re.search(r"http://\S+", said()))[0] + "posts/"
        eventually(lambda: "Checked the site" in said())
        assert "Before" in fetched(url + "game/")
        page.write_text("After: Muñoz\n\n" + fence("chess", "1. d4"), "utf-8")
        eventually(lambda: "After: Muñoz" in fetched(url + "game/"))
        rename(notes, "notes.txt")
        eventually(lambda: fetched(url + "notes.txt") == "notes")


def test_a_second_preview_on_the_same_port_is_refused_and_a_restart_is_not(site):
    site.write("index.md", "First")
    with running("serve", site.folder, "--port", 0) as said:
        url, port = eventually(lambda: re.search(r"http://\S+:(\d+)/", said())).group(0, 1)
        second = cli("serve", site.folder, "--port", port)
        assert second.returncode == 1
        assert "is a preview running already?" in second.stderr
        assert "First" in fetched(url)
    with running("serve", site.folder, "--port", port) as said:
        eventually(lambda: "Checked the site" in said())
        assert "First" in fetched(url)


def test_convert_keeps_accents(tmp_path):
    (tmp_path / "Muñoz.pgn").write_bytes(f'[White "Muñoz"]\r\n[Black "Þórsson"]\r\n\r\n{SCHOLAR}'.encode("cp1252"))
    printed = cli("convert", "Muñoz.pgn", "--to", "markdown", cwd=tmp_path).stdout
    assert cli("convert", "Muñoz.pgn", "--to", "markdown", "-o", "Muñoz.md", cwd=tmp_path).returncode == 0
    assert "Þórsson" in printed
    assert (tmp_path / "Muñoz.md").read_bytes() == printed.encode()
    assert "Wins 1 point" in succeeds("convert", TERAO, "--to", "mat")
