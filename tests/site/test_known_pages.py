"""A page that the cache remembers is the page that its file would give."""

import os
import subprocess
import sys

from helpers import fence

from sitegen.build.cache import ledger_file, load_ledger
from sitegen.content.site import Request, load_site

PAGES = {
    "plain.md": "# Title\n\nText",
    "post.md": "---\ndate: 2020-07-01 19:30\nupdated: 2021-01-01T10:00Z\ntags: [a]\naliases: [/old/]\n---\n",
    "look.md": "---\npalette: blue\nmine: {a: [1, 2]}\ntemplate: page.html\n---\n",
    "quiz.md": fence("chess-quiz", "file: g.pgn"),
}
NOT_FOR_JSON = {"day.md": "+++\n[extra]\nday = 2020-01-02\n+++\n", "paris.md": "---\ndate: 1900-01-01\n---\n"}


def _remembered(site):
    ledger = load_ledger(ledger_file(site.folder / ".sitegen-cache", site.folder, site.output))
    return {path: known.page for path, known in ledger.pages.items()}


def test_pages_come_back_as_they_were_read(site):
    site.add(PAGES | NOT_FOR_JSON | {"g.pgn": "1. e4 *", "sitegen.toml": 'timezone = "Europe/Paris"'}).build()
    read = load_site(Request(site.folder)).pages
    assert {path: repr(page) for path, page in _remembered(site).items()} == {path: repr(read[path]) for path in PAGES}


def test_a_problem_in_front_matter_is_reported_by_every_build(site):
    site.write("p.md", "---\ntitel: T\n---\n")
    assert site.build(strict=False).problems == site.build(strict=False).problems != []


def test_new_settings_move_an_unchanged_page(site):
    site.add({"a.nl.md": "Tekst"}).build()
    site.add({"sitegen.toml": 'language = "nl"'}).build()
    assert "Tekst" in site.html("a")


def test_an_index_leaves_its_pattern_when_its_folder_gains_a_page(site):
    site.add({"sitegen.toml": '[permalinks]\nposts = "/p/:slug/"', "posts/one/index.md": "First"}).build()
    assert "First" in site.html("p/one")
    site.add({"posts/one/more.md": "More"}).build()
    assert "First" in site.html("posts/one")


def test_a_build_with_no_changed_page_loads_no_parser(site):
    os.utime(site.write("p.md", "---\ntitle: T\n---\nText"), (1e9, 1e9))
    site.build()
    code = "import sys, sitegen.cli; sitegen.cli.main(sys.argv[1:]); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code, "build", site.folder], capture_output=True, text=True)
    assert "0 files written" in done.stdout
    assert not {"mistune", "yaml", "jinja2"}.intersection(done.stdout.split())
