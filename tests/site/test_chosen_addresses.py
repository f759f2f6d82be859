import gzip
import re

import pytest
from helpers import fence

from sitegen.content.site import Request
from sitegen.serve.preview import Preview
from sitegen.serve.watcher import Watcher

GAMES = '[Event "Mates"]\n[White "Ann"]\n[Black "Bob"]\n[ChapterName "One"]\n\n1. e4 e5 *\n\n'
BASE = 'base_url = "https://example.org/club/"\n'


def page(text="Text", **keys):
    return "---\n" + "".join(f"{key}: {value}\n" for key, value in keys.items()) + f"---\n{text}\n"


def read(site, path):
    return (site.output / path).read_text("utf-8")


def assert_links_lead_to_files(site):
    for file in site.output.rglob("*.html"):
        for link in re.findall(r'(?:href|src)="([^"#:/][^"#:?]*)["#?]', file.read_text("utf-8")):
            target = file.parent / link.replace("%20", " ")
            assert target.is_file() or (target / "index.html").is_file(), (file, link)


@pytest.mark.parametrize(
    ("address", "file"),
    [
        ("/2024/Report.html", "2024/Report.html"),
        ("/a/B", "a/B/index.html"),
        ("/a/index.html", "a/index.html"),
        ("/club%20news/x.htm", "club news/x.htm"),
        ("/", "index.html"),
    ],
)
def test_a_page_is_at_its_address_and_links_follow(site, address, file):
    site.add({"posts/p.md": page("Moved [rules](rules.txt) [q](../q.md)", address=address), "posts/rules.txt": "x"})
    site.add({"q.md": f"[by file](posts/p.md) [by address]({address})"}).build()
    assert "Moved" in read(site, file)
    assert_links_lead_to_files(site)


@pytest.mark.parametrize("address", ["/../x", "/?p=12", "/a/con.html", "/.git/x", "/" + "x" * 300])
def test_an_impossible_address_is_an_error_on_its_line(site, address):
    (problem,) = site.add({"p.md": page(address=address)}).problems()
    assert (problem.severity, problem.where.line) == ("error", 2)


@pytest.mark.parametrize("address", ["/q/", "/Q/", "/rules.txt/a/"])
def test_clashes_are_errors(site, address):
    (problem,) = site.add({"p.md": page(address=address), "q.md": "Q", "rules.txt": "x"}).problems()
    assert problem.severity == "error" and "another address" in problem.hint


def test_feed_and_sitemap_name_files_that_exist(site):
    text = fence("chess", "1. e4 {Best.}") + "\n[board](boards/game-1w.png)"
    site.add({"sitegen.toml": BASE, "p.md": page(text, address="/x/R.html", date="2024-03-09")}).build()
    named = re.findall(r"https://example.org/club/(x/[\w/.-]+)", read(site, "feed.xml"))
    assert "x/R_files/boards/game-1w.png" in named and all((site.output / path).is_file() for path in named)
    assert "club/x/R.html<" in read(site, "sitemap.xml")


def test_patterns_move_posts_bundles_and_translations_but_not_sections(site):
    dated = page(date="2024-03-09")
    site.write("sitegen.toml", '[permalinks]\nposts = "/:year/:slug/"\n"posts/Old_ones" = "/old/:slug.html"')
    site.add({f"posts/{name}.md": dated for name in ("index", "a", "a.nl", "trip/index", "Old_ones/b")}).build()
    for path in ("posts/", "2024/a/", "nl/2024/a/", "2024/trip/"):
        assert (site.output / path / "index.html").is_file()
    assert 'href="../old/b.html"' in site.html("posts")
    assert_links_lead_to_files(site)


@pytest.mark.parametrize("pattern", ["/:yaer/:slug/", "/news/", "/../:slug"])
def test_a_bad_pattern_is_an_error(site, pattern):
    (problem,) = site.add({"sitegen.toml": f'[permalinks]\nposts = "{pattern}"', "posts/a.md": "A"}).problems()
    assert (problem.severity, problem.where.line) == ("error", 2)


def test_a_translation_stays_in_its_language_wherever_it_goes(site):
    site.add({"a.md": "A", "a.nl.md": page(address="/over.html")}).build()
    assert 'href="../over.html"' in site.html("a") and "over.html" in site.html("nl")


def test_listings_courses_and_archives_at_html_addresses(site):
    site.write("sitegen.toml", 'paginate = 1\n[images]\nfiles = "none"')
    site.add({"news/index.md": page(address="/News.html"), "study.pgn": GAMES, "club.pgn": GAMES})
    site.add({f"news/{day}.md": page(date=f"2024-03-0{day}") for day in (1, 2)})
    site.add({"c.md": page(address="/course.html", course="study.pgn")})
    site.add({"g.md": page(address="/games.html", archive="club.pgn")}).build()
    assert 'href="News/page/2/"' in read(site, "News.html")
    assert list(site.output.glob("course/*/index.html")) and (site.output / "games/players/index.html").is_file()
    assert not [folder for folder in site.output.rglob("*.html*") if folder.is_dir()]
    assert_links_lead_to_files(site)


def test_search_finds_a_page_with_either_ending(site):
    site.add({"sitegen.toml": "search = true", "a.md": page(address="/A.html"), "b.md": page(address="/b.htm")}).build()
    fragments = [gzip.decompress(file.read_bytes()).decode() for file in site.output.glob("pagefind/fragment/*")]
    assert {re.search(r'"url":"(.*?)"', fragment)[1] for fragment in fragments} == {"/A.html", "/b.htm"}


@pytest.mark.parametrize("address", ["/x/R.html", "/x/R.htm"])
def test_the_preview_makes_a_moved_pages_files_on_request(site, address):
    site.write("p.md", page(fence("chess", "1. e4"), address=address))
    watcher = Watcher(site.folder, poll=True)
    assert b"1. e4" in Preview(Request(site.folder), watcher).get("x/R_files/downloads/game.pgn")
