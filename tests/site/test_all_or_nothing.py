"""A build finds what is in its way before it changes the output."""

import errno
import os
import shutil
import sys

import pytest
from helpers import snapshot

MANIFEST = ".sitegen-manifest.json"


def _refused(site):
    """What the build said."""
    before = snapshot(site.output), sorted(site.output.rglob("*"))
    report = site.attempt(strict=False)
    assert report.problems.failed()
    assert (snapshot(site.output), sorted(site.output.rglob("*"))) == before
    return "\n".join(map(str, report.problems)).replace(os.sep, "/")


def _plant(site, path, text="mine"):
    (site.output / path).parent.mkdir(parents=True, exist_ok=True)
    (site.output / path).write_text(text)


def _forget(site):
    (site.output / MANIFEST).unlink()
    shutil.rmtree(site.folder / ".sitegen-cache")


@pytest.fixture
def edited(site):
    """Built, and then one page edited, one deleted and one added."""
    site.add({"a.md": "old", "b.md": "old", "z.md": "old"}).build()
    (site.folder / "content/b.md").unlink()
    return site.add({"a.md": "new", "z.md": "new", "news.md": "News"})


def test_with_the_manifest_lost_a_hand_written_page_is_not_overwritten(site):
    site.add({"a.md": "x", "prep.md": "---\ndraft: true\n---\nSecret"}).build(drafts=True)
    _forget(site)
    _plant(site, "club/index.html")
    said = _refused(site.add({"club.md": "Club"}))
    assert "club/index.html: error: the build would overwrite this file" in said
    assert "prep/index.html: error: this page is held back" in said
    assert "delete it, and build again" in said


def test_with_the_manifest_lost_what_we_would_write_is_ours_again(site):
    site.add({"a.md": "x", "photo.jpg": "x", "old.pdf": "x"}).build()
    _forget(site)
    _plant(site, "CNAME")
    _plant(site, ".git/HEAD")
    (site.folder / "content/old.pdf").unlink()
    (notice,) = site.build().problems
    assert [line.strip() for line in notice.hint.splitlines()[1:-1]] == ["old.pdf"]
    (site.folder / "content/photo.jpg").unlink()
    site.build()
    assert {"photo.jpg", "old.pdf", "CNAME"} & snapshot(site.output).keys() == {"old.pdf", "CNAME"}


def test_the_cache_does_not_vouch_for_a_file_changed_by_hand(edited):
    (edited.output / MANIFEST).unlink()
    _plant(edited, "a/index.html")
    said = _refused(edited)
    assert "a/index.html: error" in said
    assert "z/index.html" not in said


@pytest.mark.parametrize("path", ["news", "news/index.html", "news/index.html/mine.txt"])
def test_a_file_or_folder_in_the_way(edited, path):
    _plant(edited, path)
    assert f"{path.removesuffix('/mine.txt')}: error" in _refused(edited)
    (edited.output / path).unlink()
    shutil.rmtree(edited.output / "news", ignore_errors=True)
    edited.build()
    assert "News" in edited.html("news")


@pytest.mark.parametrize("path", ["news", "news/index.html"])
@pytest.mark.parametrize("target", ["folder", "folder/file", "nothing"])
def test_a_link_in_the_way(edited, tmp_path, path, target):
    (tmp_path / "folder").mkdir()
    (tmp_path / "folder/file").write_text("mine")
    (edited.output / path).parent.mkdir(exist_ok=True)
    (edited.output / path).symlink_to(tmp_path / target)
    assert f"{path}: error" in _refused(edited)
    assert snapshot(tmp_path / "folder") == {"file": b"mine"}


def test_every_obstacle_is_named_at_once(edited):
    _plant(edited, "news")
    _plant(edited, "rules.pdf/mine.txt")
    said = _refused(edited.add({"rules.pdf": "x"}))
    assert ("news: error" in said, "rules.pdf: error" in said) == (True, True)


def test_a_folder_of_ones_own_can_be_shared(edited):
    _plant(edited, "news/mine.txt")
    edited.build()
    assert snapshot(edited.output / "news").keys() == {"index.html", "mine.txt"}


def test_our_own_file_and_folder_give_way_to_each_other(site):
    file = site.write("x", "file")
    site.build()
    file.rename(file.with_name("x.md"))
    site.build()
    file.with_name("x.md").rename(file)
    _plant(site, "x/mine.txt")
    assert "x: error" in _refused(site)
    (site.output / "x/mine.txt").unlink()
    site.build()
    assert (site.output / "x").read_text() == "file"


def test_nothing_is_removed_through_a_link(edited):
    shutil.move(edited.output / "b", edited.output / "kept")
    (edited.output / "b").symlink_to("kept")
    edited.build()
    assert (edited.output / "kept/index.html").exists()


def test_a_folder_that_may_not_be_written(edited, monkeypatch):
    monkeypatch.setattr(os, "access", lambda path, mode: path != edited.output / "z")  # root may write anywhere
    assert "z: error: the build may not write" in _refused(edited)


def _hold_open(monkeypatch, file, waits, calls=("rename", "replace", "unlink")):
    """As Windows answers while another program has the file, which lets go after so many pauses."""
    pauses = []

    def guarded(function):
        def call(*paths, **options):
            if str(file) in map(str, paths) and len(pauses) < waits:
                error = PermissionError(errno.EACCES, "Access is denied", str(paths[0]))
                error.winerror = 32
                raise error
            return function(*paths, **options)

        return call

    monkeypatch.setattr("time.sleep", pauses.append)
    for name in calls:
        monkeypatch.setattr(os, name, guarded(getattr(os, name)))


@pytest.mark.parametrize("path", ["z/index.html", "b/index.html"])
def test_a_file_that_stays_open_elsewhere(edited, monkeypatch, path):
    _hold_open(monkeypatch, edited.output / path, waits=100)
    assert f"{path}: error: cannot change this file: another program has it open" in _refused(edited)


@pytest.mark.parametrize("calls", [("rename", "replace", "unlink"), ("replace", "unlink")], ids=["before", "during"])
@pytest.mark.parametrize("path", ["z/index.html", "b/index.html"])
def test_a_file_that_is_open_for_a_moment(edited, monkeypatch, path, calls):
    _hold_open(monkeypatch, edited.output / path, 3, calls)
    edited.build()
    assert ("new" in edited.html("z"), (edited.output / "b").exists()) == (True, False)


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows guards a file that is open")
@pytest.mark.parametrize("path", ["z/index.html", "b/index.html"])
def test_a_file_that_is_really_open(edited, path):
    with open(edited.output / path):
        assert f"{path}: error: cannot change this file" in _refused(edited)
    edited.build()


def test_a_file_that_is_opened_while_we_write(edited, monkeypatch):
    _hold_open(monkeypatch, edited.output / "z/index.html", 100, ["replace"])
    (error,) = edited.attempt().problems
    assert (error.where.file, "has it open" in error.message) == (str(edited.output / "z" / "index.html"), True)
