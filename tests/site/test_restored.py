"""A site that CI has checked out afresh, in another folder, with the cache and output of an earlier run."""

import io
import os
import random
import shutil

import pytest
import yaml
from helpers import ROOT, SCHOLAR, Site, fence, snapshot
from PIL import Image

from sitegen.build import run
from sitegen.build.cache import CACHE
from sitegen.content.site import Request
from sitegen.jobs.file_versions import LARGE_FILE_BYTES

BASE = "https://example.org/"
POST = "---\ndate: 2020-01-02\n---\n![Us](us.jpg) ![Again](linked.jpg)\n\n" + fence("chess", "file: g.pgn")
PADDING = "\n" * LARGE_FILE_BYTES


def _photo(seed):
    """Large, and of one size for every seed."""
    Image.frombytes("RGB", (500, 20), random.Random(seed).randbytes(30_000)).save(saved := io.BytesIO(), "JPEG")
    return saved.getvalue().ljust(LARGE_FILE_BYTES + 1, b"\0")


def _dated(folder, seconds):
    for file in folder.rglob("*"):
        os.utime(file, (seconds, seconds))


def _jobs_run(site):
    names = []

    def progress(finished, total):
        for done in finished:
            names.append(done.name)
            yield done

    report = run.build(Request(site.folder, BASE), site.output, progress=progress)
    assert not report.problems
    return set(names), report.written


def _restored(site, folder, seconds=1.1e9):
    shutil.copytree(site.folder, folder)
    _dated(folder, seconds)
    return Site(folder)


def _cold_output(site):
    ignored = shutil.ignore_patterns("output", ".sitegen-cache")
    cold = Site(shutil.copytree(site.folder, site.folder.with_name("cold"), ignore=ignored))
    cold.build(base_url=BASE)
    return snapshot(cold.output)


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    """It stays where it is, so a restored site that looked at its files would find them unchanged."""
    site = Site(tmp_path_factory.mktemp("first"))
    site.add({"post.md": POST, "g.pgn": "1. e4 e5 *" + PADDING, "us.jpg": _photo(1), "v.mp4": "v" + PADDING})
    site.add({"club.md": "---\narchive: club.pgn\n---", "club.pgn": SCHOLAR, "plain.md": "Text", "notes.txt": "a"})
    site.add({"themes/journal/static/custom.css": "a {}", "sitegen.toml": "[images]\nwidth = 120"})
    os.link(site.folder / "content/us.jpg", site.folder / "content/linked.jpg")
    _dated(site.folder, 1e9)
    site.build(base_url=BASE)
    return site


def test_nothing_is_made_again(first, tmp_path):
    site = _restored(first, tmp_path / "second")
    # The large files that are only copied are compared with their copies.
    assert _jobs_run(site) == ({"v.mp4", "g.pgn"}, 0)
    assert _jobs_run(site) == (set(), 0)
    assert _jobs_run(_restored(site, tmp_path / "third", 1.2e9)) == ({"v.mp4", "g.pgn"}, 0)
    assert snapshot(site.output) == _cold_output(site)


def test_an_edited_page_keeps_its_boards_and_photos(first, tmp_path, monkeypatch):
    site = _restored(first, tmp_path / "second")
    site.write("post.md", POST + "More.")
    with monkeypatch.context() as patch:
        patch.setattr("sitegen.drawing.png.png_file", None)
        patch.setattr("sitegen.photos.sizes.smaller_copy", None)
        site.build(base_url=BASE)
    assert snapshot(site.output) == _cold_output(site)


def test_changed_sources_of_the_same_size_are_noticed(first, tmp_path):
    site = _restored(first, tmp_path / "second")
    site.add({"plain.md": "Txet", "notes.txt": "b", "v.mp4": "w" + PADDING, "themes/journal/static/custom.css": "b {}"})
    for seconds, (path, content) in enumerate({"us.jpg": _photo(2), "g.pgn": "1. d4 d5 *" + PADDING}.items()):
        site.write(path, content)
        _dated(site.folder, 1e9 + seconds)
        site.build(base_url=BASE)
        assert snapshot(site.output) == _cold_output(site)
        shutil.rmtree(tmp_path / "cold")


@pytest.mark.parametrize("seconds", [1.1e9, 1.2e9], ids=["the same times", "new times"])
def test_damaged_output_is_mended(first, tmp_path, seconds):
    _jobs_run(second := _restored(first, tmp_path / "second", 1.1e9))
    for path in ("post/boards/game-1w.png", "us.jpg", "plain/index.html"):
        (second.output / path).write_bytes((second.output / path).read_bytes()[::-1])
    os.truncate(second.output / "v.mp4", 10)
    os.truncate(second.output / "post/card.png", 0)
    next(second.output.glob("post/sized/*.jpg")).unlink()
    site = _restored(second, tmp_path / "third", seconds)
    assert _jobs_run(site)[1] == 6
    assert snapshot(site.output) == snapshot(first.output)


def test_output_restored_without_its_manifest_loses_its_stale_pages(first, tmp_path):
    site = _restored(first, tmp_path / "second")
    (site.output / ".sitegen-manifest.json").unlink()
    (site.folder / "content/plain.md").unlink()
    site.build(base_url=BASE)
    assert snapshot(site.output) == _cold_output(site)


def test_our_recipes_keep_the_cache_and_the_folder_that_they_build_into():
    workflow = yaml.safe_load((ROOT / "sitegen/starters/common/dot-github/workflows/pages.yml").read_text("utf-8"))
    steps = workflow["jobs"]["build"]["steps"]
    (keep,) = (step for step in steps if step.get("uses", "").startswith("actions/cache@"))
    (build,) = (step for step in steps if step.get("run", "").startswith("sitegen build"))
    assert keep["with"]["path"].split() == [f"{CACHE}/", "output/"]
    assert " -o " not in build["run"] and steps.index(keep) < steps.index(build)

    recipe = (ROOT / "docs/deploying.md").read_text("utf-8").split('title=".gitlab-ci.yml"')[1].split("```")[0]
    job = yaml.safe_load(recipe)["publish"]
    assert job["cache"]["paths"] == [CACHE, job["script"][-1].split(" -o ")[1].split()[0]]
