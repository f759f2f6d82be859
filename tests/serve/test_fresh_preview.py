"""The preview says and serves what a build would, whatever it has seen before."""

import random
import threading
import urllib.error
import urllib.request
from datetime import UTC, datetime, timedelta

import pytest
from helpers import SCHOLAR, eventually, fence, running, snapshot

from sitegen.content.site import Request
from sitegen.theme.templates import Templates

DUTCH_GAME = '[White "A"]\n[Black "B"]\n\n1. e4 e5 2. Pf3 Pc6 3. Lb5 *\n'


def _get(url):
    try:
        with urllib.request.urlopen(url, timeout=30) as reply:
            return reply.read().decode()
    except urllib.error.HTTPError as error:
        return f"{error.code}: {error.read().decode()}"


def test_a_page_and_a_file_with_one_address_are_reported(site, preview):
    site.add({"foo.md": "First", "foo/index.html": "<p>By hand</p>"})
    url = preview()
    eventually(lambda: "both write foo/index.html" in _get(url + "foo/"))
    site.write("foo.md", "Second")
    eventually(lambda: "Second" in _get(url))  # the home page shows its summary
    assert "both write foo/index.html" in _get(url + "foo/")
    (site.folder / "content/foo/index.html").unlink()
    eventually(lambda: "Second" in (page := _get(url + "foo/")) and "sitegen-problems" not in page)


def test_an_archive_warning_goes_when_the_settings_mend_it(site):
    site.add({"index.md": "---\narchive: '*.pgn'\n---", "g.pgn": DUTCH_GAME, "sitegen.toml": 'letters = "en"'})
    with running("serve", site.folder, "--port", 0) as said:
        eventually(lambda: "Checked the site: 1 warning" in said())
        site.write("p.md", "An edit in between")
        eventually(lambda: said().count("Checked the site: 1 warning") > 1)
        site.write("sitegen.toml", 'letters = "nl"')
        eventually(lambda: "Checked the site: no problems" in said())


def test_a_post_that_falls_due_appears(site):
    site.write("sitegen.toml", 'timezone = "UTC"')
    with running("serve", site.folder, "--port", 0) as said:
        eventually(lambda: "Checked" in said())
        url = said().split()[2]
        due = datetime.now(UTC) + timedelta(seconds=5)
        site.write("soon.md", f"---\ndate: {due:%Y-%m-%d %H:%M:%S}\n---\nFresh news")
        eventually(lambda: "held back" in said())
        # With no request and no edit, it is checked again, which is when open pages reload.
        eventually(lambda: "held back" not in said().split("Checked")[-2])
        assert "<p>Fresh news" in _get(url + "soon/")
        assert 'href="soon/"' in _get(url)


class NotedChanges:
    """In place of the watcher, so that a test need not wait for the disk's events."""

    def __init__(self):
        self.files = set()

    def note(self, file):
        self.files.add(file)

    def take(self):
        files, self.files = self.files, set()
        return files


@pytest.fixture
def in_process(site, monkeypatch):
    from sitegen.serve.preview import Preview

    monkeypatch.setattr("sitegen.serve.preview._PAUSE_AFTER_REQUEST", 0)
    changes = NotedChanges()
    return Preview(Request(site.folder, "https://example.org/"), changes), changes


def test_only_the_picture_that_is_asked_for_is_drawn(site, in_process, monkeypatch):
    preview, drawn = in_process[0], []
    monkeypatch.setattr("sitegen.drawing.png.png_file", lambda scene, width: drawn.append(scene) or b"picture")
    site.write("p.md", fence("chess", SCHOLAR))
    assert preview.check(threading.Event())
    assert b"game-4w" in preview.get("p/index.html")
    assert not drawn
    assert (preview.get("p/boards/game-2b.png"), len(drawn)) == (b"picture", 1)


def test_an_error_leaves_other_pages_even_before_the_watcher_reports_its_mending(site, in_process):
    preview = in_process[0]
    site.add({"p.md": fence("chess", "1. e4 Ke6"), "g.md": "Text"})
    assert preview.check(threading.Event())
    assert preview.problems("g/index.html").failed()
    site.write("p.md", "# Mended")
    assert b"Mended" in preview.get("p/index.html")
    assert not preview.problems("g/index.html")


def test_templates_are_compiled_again_for_an_edit_to_them_but_not_to_a_page(site, in_process, monkeypatch):
    (preview, changes), loaded, load = in_process, [], Templates._load
    monkeypatch.setattr(Templates, "_load", lambda templates, name: loaded.append(name) or load(templates, name))
    template = site.folder / "themes/journal/templates/page.html"
    template.parent.mkdir(parents=True)
    template.write_text("Old {{ page.title }}")
    for title in ("First", "Second", "Third"):
        site.write("p.md", f"# {title}")
        changes.note("content/p.md")
        assert preview.get("p/index.html").decode().strip() == f"Old {title}"
        assert preview.check(threading.Event())
    assert loaded.count("page.html") == 1
    template.write_text("New {{ page.title }}")
    changes.note("themes/journal/templates/page.html")
    assert preview.get("p/index.html").decode().strip() == "New Third"


VERSIONS = {
    "content/a.md": ["Text", "# Other\n[b](b.md)", fence("chess", "file: g.pgn"), "---\ndate: 2020-01-02\n---\nPost"],
    "content/b.md": ["Text", "---\ndraft: true\n---", "[game](g.pgn#1)", "---\ntitle: a: b\n---", "[x](a.md#nowhere)"],
    "content/a/index.html": ["By hand"],
    "content/club.md": ["---\narchive: '*.pgn'\n---", "---\narchive: '*.pgn'\nletters: nl\n---"],
    "content/g.pgn": [DUTCH_GAME, '[White "A"]\n[Black "C"]\n\n1. d4 d5 *\n', "1. e4 Ke6"],
    "sitegen.toml": ['letters = "nl"', 'letters = "en"', 'title = "Ours"\npaginate = 1'],
}


@pytest.mark.parametrize("seed", range(3))
def test_after_any_edits_the_preview_agrees_with_a_build(site, in_process, seed):
    chance, (preview, changes) = random.Random(seed), in_process
    for step in range(20):
        for name in chance.sample(sorted(VERSIONS), 2):
            if chance.random() < (0.8 if name.endswith(".html") else 0.15):
                (site.folder / name).unlink(missing_ok=True)
            else:
                site.write(name.removeprefix("content/"), chance.choice(VERSIONS[name]))
            changes.note(name)
            preview.get(chance.choice(["a/index.html", "b/index.html", "club/index.html", "feed.xml"]))
        assert preview.check(threading.Event())
        report = site.attempt(strict=False, base_url="https://example.org/")
        assert preview.problems() == report.problems.in_order(), f"step {step}"
        if not report.problems.failed():
            for path, data in snapshot(site.output).items():
                assert path.startswith(".") or preview.get(path) == data, f"step {step}: {path}"


def test_the_page_for_a_missing_address_names_a_held_back_page(site, in_process):
    site.add({"d.md": "---\ndraft: true\n---\nSecret", "f.md": "---\ndate: 2999-01-01\n---"})
    preview = in_process[0]
    for address in ("d", "d/", "d/index.html"):
        assert b"content/d.md is a draft" in preview.not_found(address)
    assert b"Secret" not in preview.not_found("d/")
    assert b"held back until 2999-01-01" in preview.not_found("f/")
    assert preview.not_found("other/") == preview.get("404.html")
