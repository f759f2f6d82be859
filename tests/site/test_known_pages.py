"""A page that the cache remembers is the page that its file would give."""

import subprocess
import sys

from helpers import fence, needs_unix

from sitegen.build import known_pages, processes
from sitegen.build.cache import ledger_file, load_ledger
from sitegen.content.pages import parse_page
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


@needs_unix
def test_workers_load_the_same_pages(site, monkeypatch):
    site.add(PAGES | NOT_FOR_JSON | {"slip.md": "---\ntitel: T\n---\n", "broken.md": "---\n"})
    alone, parsed_here = load_site(Request(site.folder)), []

    def noted(data, content, path, *others):
        parsed_here.append(path)
        return parse_page(data, content, path, *others)

    monkeypatch.setattr(known_pages, "parse_page", noted)
    monkeypatch.setattr(known_pages, "_WORTH_SHARING", 2)
    monkeypatch.setattr(known_pages, "_BATCH", 2)
    for module in (known_pages, processes):
        monkeypatch.setattr(module, "start_method", lambda: "fork")
    shared, _ = known_pages.load_known_site(Request(site.folder), {}, workers=2)
    assert repr(shared) == repr(alone)
    assert set(parsed_here).isdisjoint(PAGES)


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


def _modules_of_a_build(site):
    code = "import sys, sitegen.cli; assert not sitegen.cli.main(sys.argv[1:]); print(*sys.modules)"
    return set(subprocess.check_output([sys.executable, "-c", code, "build", site.folder], text=True).split())


def test_a_plain_site_loads_no_layout_and_an_unchanged_one_no_parser(site):
    site.write("p.md", "---\ntitle: T\n---\nText")
    cold, again = _modules_of_a_build(site), _modules_of_a_build(site)
    assert {"mistune", "yaml", "jinja2"} <= cold - again
    assert "sitegen.layout" not in cold
