"""What makes a job run again, and what does not."""

import os
import shutil

import pytest
from helpers import ROOT, SCHOLAR, cli, fence

from sitegen.build import run
from sitegen.content.site import Request

NOUGHTS = (ROOT / "tests/games/noughts.py").read_text("utf-8")


def _install(folder, version, module, code):
    shutil.rmtree(folder, ignore_errors=True)
    (metadata := folder / f"noughts-{version}.dist-info").mkdir(parents=True)
    (metadata / "METADATA").write_text(f"Metadata-Version: 2.1\nName: noughts\nVersion: {version}\n")
    (metadata / "entry_points.txt").write_text(f"[sitegen.games]\nnoughts = {module}:Noughts\n")
    file = folder / (module.replace(".", "/") + ".py")
    file.parent.mkdir(exist_ok=True)
    file.write_text(code, "utf-8")


@pytest.mark.parametrize("module", ["noughts", "noughts.game"], ids=["module", "package"])
def test_installing_changing_or_removing_a_game_rebuilds_its_pages(site, tmp_path, module):
    packages = tmp_path / "packages"

    def built():
        path = os.pathsep.join([str(packages), os.environ.get("PYTHONPATH", str(ROOT))])
        assert cli("build", site.folder, env={**os.environ, "PYTHONPATH": path}).returncode == 0
        return site.html("p")

    def described_as(text):
        return NOUGHTS.replace("def describe(self, view):", f"def describe(self, view):\n        return {text!r}")

    os.utime(site.write("p.md", fence("noughts", "b2 a1")), (1e9, 1e9))
    assert "<svg" not in built()
    _install(packages, 1, module, described_as("First board"))
    assert "First board" in built()
    _install(packages, 2, module, described_as("Upgraded board"))
    assert "Upgraded board" in built()
    _install(packages, 2, module, described_as("Edited board"))
    assert "Edited board" in built()
    shutil.rmtree(packages)
    assert "<svg" not in built()


def _jobs_run(site):
    names = []

    def progress(finished, total):
        for done in finished:
            names.append(done.name)
            yield done

    for file in site.folder.glob("content/**/*.*"):
        os.utime(file, (1e9, 1e9))  # a file saved a moment before its job is always read again
    report = run.build(Request(site.folder, "https://example.org/"), site.output, progress=progress)
    assert not report.problems
    return names


def test_facts_from_the_cache_give_the_same_keys_as_fresh_ones(site):
    site.add({"club.md": "---\narchive: g.pgn\n---", "g.pgn": SCHOLAR, "other.md": "---\nsummary: S\n---\nText"})
    site.write("post.md", "---\ndate: 2020-01-02\ntags: [t]\n---\n" + fence("chess", "file: g.pgn"))
    assert {"post/index.html", "feed.xml", "club/.mentions"} < set(_jobs_run(site))
    assert _jobs_run(site) == []
    site.write("other.md", "---\nsummary: S\n---\nMore text")
    assert _jobs_run(site) == ["other/index.html"]
