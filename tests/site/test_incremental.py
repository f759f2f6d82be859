import os
import random
import re
import shutil
import subprocess
import sys

import pytest
from case_blind import ignore_case
from helpers import SCHOLAR, Site, fence, needs_unix, snapshot

BASE = "https://example.org/"
FIXTURES = re.compile(r"/(fixed|club|prep/index|plan|opera)\.md$", re.IGNORECASE)
# Pages that come and go as drafts. Each has a word that stands in all its text and files, and nowhere else.
SECRETS = {"prep/index.md": b"Najdorf", "plan.md": b"Marshall"}
HELD_BACK = ("draft: true", "published: false", "date: 2999-01-01")


def _page(chance):
    head = chance.choice(
        ["", f"date: 2020-01-0{chance.randint(1, 9)}\ntags: [t{chance.randint(1, 2)}]", "draft: true", "order: 1"]
    )
    parts = [
        "Some text.",
        fence("chess", "file: /g.pgn\ngame: 1"),
        fence("backgammon", chance.choice(["31P", "31P-42P\n> Note"])),
    ]
    parts += ["[link](/fixed.md)", "[game](/g.pgn#1)"]
    return f"---\ntitle: T{chance.randint(1, 3)}\n{head}\n---\n" + "\n\n".join(
        chance.sample(parts, chance.randint(0, 3))
    )


def _pgn(chance):
    games = [f'[White "{name}"]\n[Black "Z"]\n\n1. {chance.choice(["e4", "d4"])} *\n\n' for name in "ABC"]
    return "".join(chance.sample(games, chance.randint(1, 3)))


def _change(site, chance):
    name = chance.choice(["a.md", "b.md", "s/a.md", "s/index.md", "s/t/b.md", "a.nl.md"])
    pages = [path for path in sorted((site.folder / "content").rglob("*.md")) if not FIXTURES.search(path.as_posix())]
    match chance.randrange(10):
        case 0 if pages:
            chance.choice(pages).unlink()
        case 1 if pages:
            text = (page := chance.choice(pages)).read_text()
            page.unlink()
            site.write(name, text)
        case 2:
            site.write("g.pgn", _pgn(chance))
        case 3:
            settings = [
                "",
                'theme = "club"',
                'palette = "blue"',
                "paginate = 1",
                '[images]\nfiles = "shown"\nwidth = 200',
            ]
            site.write("sitegen.toml", chance.choice(settings))
        case 4:
            template = '{% extends "journal/page.html" %}{% block after %}N{% endblock %}'
            site.write("themes/journal/templates/page.html", template.replace("N", str(chance.random())))
        case 5:
            site.write("fixed.md", f"---\nslug: f{chance.randint(1, 3)}\n---")
        case 6:
            shutil.rmtree(site.folder / "themes", ignore_errors=True)
        case _:
            site.write(name, _page(chance))


def _write_secret(site, path, head):
    word = SECRETS[path].decode()
    text = f"---\ntitle: {word}\ntags: [{word}]\n{head}\n---\n{word}\n\n"
    game = f'[White "{word}"]\n[Black "Z"]\n\n1. c4 *'
    if path == "plan.md":
        site.add({path: text + fence("chess", "file: plan.pgn"), "plan.pgn": game, "plan.md.save": text})
    else:
        site.add({path: text, "prep/prep.pgn": game, "prep/photo.jpg": word})


def _flip_draft(site, chance, private):
    path = chance.choice(list(SECRETS))
    private ^= {path}
    _write_secret(site, path, chance.choice(HELD_BACK) if path in private else "date: 2020-02-02")


def _rename_by_case(site, chance):
    name = chance.choice(["opera.md", "photo.jpg", "pics"])
    (path,) = (path for path in (site.folder / "content").iterdir() if path.name.lower() == name)
    path.rename(path.with_stem(path.stem.swapcase()))


def _plant(site, chance, planted):
    """Beside our files, or where a later page will want to be."""
    path = chance.choice(["CNAME", "assets/mine.css", "s/mine.txt", "prep/mine.txt", "a", "b/index.html", "s/t", "nl"])
    file = site.output / path
    if not file.exists() and not any(folder.is_file() for folder in file.parents):
        file.parent.mkdir(parents=True, exist_ok=True)
        planted[path] = b"mine"
        file.write_bytes(b"mine")


def _in_the_way(planted, paths):
    return [
        mine
        for mine in planted
        if any(f"{path}/".startswith(f"{mine}/") or mine.startswith(f"{path}/") for path in paths)
    ]


@pytest.mark.parametrize("seed", range(4))
def test_an_incremental_build_equals_a_clean_one(site, tmp_path, monkeypatch, seed):
    chance, private, planted = random.Random(seed), set(SECRETS), {}
    if seed % 2:
        ignore_case(monkeypatch, site.output)
    site.add({"fixed.md": "", "g.pgn": _pgn(chance), "club.md": "---\narchive: [g.pgn, '**/*.pgn']\n---"})
    site.add({"Opera.md": fence("chess", "1. e4"), "Photo.jpg": "photo", "Pics/a.jpg": "a"})
    site.write("sitegen.toml", '[images]\nfiles = "none"')  # quick, until a change says otherwise
    for path in SECRETS:
        _write_secret(site, path, "draft: true")
    for step in range(12):
        _change(site, chance)
        if chance.random() < 0.4:
            _flip_draft(site, chance, private)
        if chance.random() < 0.4:
            _rename_by_case(site, chance)
        if chance.random() < 0.5:
            _plant(site, chance, planted)
        for path in site.folder.glob("content/**/*.*"):
            os.utime(path, (1e9, 1e9))  # equal times, so that only content can tell
        fresh = Site(tmp_path / f"clean{step}")
        shutil.copytree(
            site.folder, fresh.folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns("output", ".sitegen-cache")
        )
        fresh.build(base_url=BASE)
        clean = snapshot(fresh.output)
        if obstacles := _in_the_way(planted, clean):
            before = snapshot(site.output)
            errors = [problem for problem in site.attempt(base_url=BASE).problems if problem.severity == "error"]
            assert {error.where.file for error in errors} == {str(site.output / path) for path in obstacles}
            assert snapshot(site.output) == before, f"step {step}"
            for path in obstacles:
                (site.output / path).unlink()
                del planted[path]
        site.build(base_url=BASE)
        assert snapshot(site.output) == clean | planted, f"step {step}"
        assert all(any(folder.iterdir()) for folder in site.output.rglob("*/"))
        everything = b"".join(path.encode() + data for path, data in clean.items()).lower()
        assert {path for path, word in SECRETS.items() if word.lower() not in everything} == private, f"step {step}"


def _times(site):
    return {path: path.stat().st_mtime_ns for path in site.output.rglob("*") if path.is_file()}


def test_nothing_is_rewritten_that_has_not_changed(site, monkeypatch):
    site.page(fence("chess", SCHOLAR))
    before = _times(site)
    shutil.rmtree(site.folder / ".sitegen-cache")
    assert (site.build().written, site.build().written, _times(site)) == (0, 0, before)
    monkeypatch.setattr("sitegen.drawing.png.png_file", None)  # editing a note must draw nothing
    site.page(fence("chess", SCHOLAR) + "More.")
    assert {path.name for path, time in _times(site).items() if before[path] != time} == {"index.html"}


def test_a_changed_or_lost_output_file_is_restored(site):
    site.page(fence("chess", SCHOLAR))
    before = snapshot(site.output)
    (site.output / "p/boards/game-1w.png").unlink()
    (site.output / "p/index.html").write_text("defaced")
    site.build()
    assert snapshot(site.output) == before


# Workers start after the first job, however quick the machine, and are counted.
WITH_WORKERS = """import multiprocessing, sys, sitegen.build.workers, sitegen.cli
sitegen.build.workers._ALONE_FOR = sitegen.build.workers._WORTH_SHARING = 0
multiprocessing.set_start_method(sys.argv[1])
started, start = [], multiprocessing.process.BaseProcess.start
multiprocessing.process.BaseProcess.start = lambda process: started.append(start(process))
assert sitegen.cli.main(sys.argv[2:]) == 0
assert len(started) >= 2, "no workers ran"
"""


@needs_unix
def test_workers_give_the_same_bytes_forked_or_spawned(site, tmp_path):
    site.add({f"{number}.md": fence("chess", SCHOLAR) + fence("backgammon", "31P-42P") for number in range(12)})
    site.build()
    for method in ("fork", "spawn"):
        command = ["build", site.folder, "-j", "2", "-o", tmp_path / method]
        subprocess.run([sys.executable, "-c", WITH_WORKERS, method, *command], check=True)
        assert snapshot(tmp_path / method) == snapshot(site.output), method
