"""Ordinary names from any system build, and those that we make can be written on all of them."""

import re
import shutil
import sys
from pathlib import PureWindowsPath
from urllib.parse import unquote

import pytest
from case_blind import ignore_case
from helpers import SCHOLAR, fence, snapshot

not_on_windows = pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot hold the source's name")


@pytest.mark.parametrize("cache", ["kept", "deleted"])
@pytest.mark.parametrize(
    ("old", "new"), [("Photo.JPG", "photo.jpg"), ("Opera.md", "opera.md"), ("Pics/Ré.png", "pics/RÉ.png")]
)
def test_a_rename_that_changes_only_case(site, tmp_path, monkeypatch, old, new, cache):
    text = "---\ntitle: T\n---\n" + fence("chess", "1. e4")
    ignore_case(monkeypatch, site.output)
    site.add({old: text}).build()
    shutil.rmtree(site.folder / "content")
    site.add({new: text})
    site.build(output=tmp_path / "clean")
    if cache == "deleted":
        shutil.rmtree(site.folder / ".sitegen-cache")
    site.build()
    assert snapshot(site.output) == snapshot(tmp_path / "clean")
    assert site.build().written == 0


def test_a_renamed_page_takes_along_the_users_file_in_its_folder(site, monkeypatch):
    ignore_case(monkeypatch, site.output)
    page = site.write("Opera.md", "old")
    site.build()
    (site.output / "Opera/mine.txt").write_text("mine")
    page.unlink()
    site.add({"opera.md": "new"}).build()
    assert {path for path in snapshot(site.output) if "pera/" in path} == {"opera/index.html", "opera/mine.txt"}


@pytest.mark.parametrize("path", ["News/mine.txt", "PHOTO.jpg"])
def test_the_users_own_name_in_other_capitals_is_in_the_way(site, monkeypatch, path):
    ignore_case(monkeypatch, site.output)
    (site.output / path).parent.mkdir(parents=True)
    (site.output / path).write_text("mine")
    assert site.add({"news.md": "", "photo.jpg": "x"}).attempt().problems.failed()
    assert snapshot(site.output) == {path: b"mine"}


def test_an_alias_in_other_capitals_is_told_how_to_move_the_page(site):
    (error,) = site.add({"Runde2.md": "---\naliases: [/runde2/]\n---"}).problems()
    assert "write slug: runde2" in error.hint
    site.add({"Runde2.md": "---\nslug: runde2\naliases: [/runde2/, /r2/, r2]\n---\nText"}).build()
    assert "Text" in site.html("runde2")
    assert "../runde2/" in site.html("r2")


@pytest.mark.parametrize("alias", ["a/" * 2100, "a" * 300], ids=["deep", "long"])
def test_an_alias_that_no_disk_can_hold(site, alias):
    (error,) = site.add({"p.md": f'---\naliases: ["{alias}"]\n---'}).attempt().problems
    assert (error.where.line, "cannot be an alias" in error.message) == (2, True)


@not_on_windows
def test_the_deepest_alias_comes_and_goes(site):
    site.page(f"---\naliases: [{'a/' * 400}]\n---")
    assert "refresh" in site.html("a/" * 400)
    site.page("")
    assert not (site.output / "a").exists()


def _broken_links(site, address):
    links = re.findall(r'(?:href|src)="([^"#:]+)["#]', site.html(address))
    assert links
    return [link for link in links if not (site.output / address / unquote(link)).exists()]


@pytest.mark.parametrize("name", ["at 9.41.00\u202fPM", "第1局\u3000解説", "بازی\u200cها", "👩\u200d💻", "a\xa0b"])
def test_spaces_and_joiners_in_names(site, name):
    site.add({f"{name}.png": "photo", f"{name}/{name}.md": "Text"})
    html = site.page(f"![A photo](<{name}.png>) [A page](<{name}/{name}.md>)")
    assert f'src="../{name}.png"' in unquote(html)
    assert _broken_links(site, "p") == []


@not_on_windows
def test_the_icon_of_a_macos_folder_is_left_out(site):
    site.add({"Icon\r": "", "p.md": ""}).build()
    assert not list(site.output.glob("Icon*"))


def test_names_that_we_make_can_be_written_on_windows(site):
    site.add(
        {"g.pgn": '[White "Con"]\n[Black "Prn"]\n[Event "COM1"]\n\n1. e4 *', "club.md": "---\narchive: g.pgn\n---"}
    )
    blocks = fence("chess", f"id: aux\n{SCHOLAR}") + fence("chess-diagram", "id: lpt1\n1. e4")
    html = site.page(f"---\nauthor: Con\ntags: [nul, nul_, console]\ndate: 2020-01-01\n---\n{blocks}")
    paths = snapshot(site.output)
    assert [path for path in paths if any(PureWindowsPath(part).is_reserved() for part in path.split("/"))] == []
    assert {"authors/con-/index.html", "tags/console/index.html", "p/downloads/aux-.pgn"} <= paths.keys()
    assert 'id="aux"' in html
    assert _broken_links(site, "p") == _broken_links(site, "club/players") == []


def test_a_name_that_avoids_a_reserved_one_is_not_shared(site):
    site.page(fence("chess", "id: aux\n1. e4") + fence("chess", "id: aux-\n1. d4"))
    assert snapshot(site.output / "p/downloads").keys() == {"aux-.pgn", "aux---2.pgn"}


@not_on_windows
@pytest.mark.parametrize(("name", "path"), [("aux.md", "aux/index.html"), ("who?.pdf", "who?.pdf")])
def test_the_authors_own_name_keeps_its_address_with_a_notice(site, name, path):
    (notice,) = site.add({name: "x"}).build().problems
    assert f"Windows cannot write {path}" in notice.message
    assert (site.output / path).exists()


@pytest.mark.parametrize(
    "files",
    [
        {"x": "", "x.md": ""},
        {"X": "", "x.md": ""},
        {"x": "", "p.md": "---\naliases: [/x/y/z/]\n---"},
        {"p/boards": "", "p.md": fence("chess", "1. e4")},
        {"assets": "", "p.md": ""},
    ],
    ids=str,
)
def test_a_file_where_a_folder_is_needed(site, files):
    said = site.add(files).attempt().problems.in_order()
    assert said == site.problems()
    assert "needs the folder" in said[0].message
    assert not site.output.exists()
