import re
from datetime import UTC, datetime, timedelta

import feedparser
import pytest
from helpers import SCHOLAR, fence
from PIL import Image

from sitegen.words import built_in

BASE = "https://example.org/club/"


def post(day, more="", text="Text."):
    return f"---\ntitle: Post {day}\ndate: 2020-01-{day:02}\n{more}\n---\n{text}\n"


def links(html):
    return re.findall(r'<a [^>]*?href="([^"]*)"', html)


def test_addresses(site):
    names = ["a/b.md", "a/index.md", "Réti à Paris.md", "c.md", "d/index.md", "d/photo.jpg", "404.md"]
    site.add(dict.fromkeys(names, "x") | {"c.md": "---\nslug: Über 日本\naliases: [/old/c/, old.html]\n---\n"}).build()
    made = {path.relative_to(site.output).as_posix() for path in site.output.rglob("*.*") if "assets" not in path.parts}
    pages = {f"{name}index.html" for name in ("", "a/", "a/b/", "Réti-à-Paris/", "über-日本/", "d/", "old/c/")}
    assert made == pages | {"d/photo.jpg", "404.html", "old.html", "robots.txt", ".sitegen-manifest.json"}
    assert "url=../../%C3%BCber-" in site.html("old/c")


@pytest.mark.parametrize("head", ['---\ntitle: "A: b"\n---', '+++\ntitle = "A: b"\n+++', "# A: b"])
def test_yaml_toml_or_no_front_matter(site, head):
    assert re.findall("<h1.*?>(.*?)<", site.page(f"{head}\n\nText")) == ["A: b"]


def test_drafts_and_future_posts_are_held_back_in_the_sites_time_zone(site):
    soon = f"{datetime.now(UTC) + timedelta(hours=3):%Y-%m-%d %H:%M}"
    site.add({"d.md": "---\ndraft: true\n---", "f.md": f"---\ndate: {soon}\n---", "sitegen.toml": 'timezone = "UTC"'})
    (notice,) = site.build().problems
    assert ("held back" in notice.message, notice.where.file) == (True, "content/f.md")
    assert not list(site.output.glob("[df]"))
    site.write("sitegen.toml", 'timezone = "Asia/Tokyo"')
    site.build()
    assert [path.name for path in site.output.glob("[df]")] == ["f"]
    site.build(drafts=True)
    assert len(list(site.output.glob("[df]"))) == 2


def test_listings_tags_authors_and_pagination(site):
    site.add({f"news/{day}.md": post(day, "tags: [Slots, 21$]\nauthor: Ann") for day in range(1, 6)})
    site.add({"sitegen.toml": "paginate = 2", "news/5.md": post(5, text="The *lead*.\n\nMore.")}).build()
    assert re.findall(r"Post \d", site.html()) == ["Post 5", "Post 4"]
    assert "<p>The lead.</p>" in site.html("news")
    assert re.findall(r"Post \d", site.html("news/page/3")) == ["Post 1"]
    assert "Post 2" in site.html("tags/slots/page/2")
    assert "Post 4" in site.html("authors/ann")
    assert "21$ (4)" in site.html("tags")
    assert 'aria-current="true">News' in site.html("news/1")


def test_a_folder_of_lessons_is_a_course(site):
    site.add({"c/10-last.md": "", "c/2-middle.md": "", "c/z.md": "---\norder: 1\n---"}).build()
    assert re.findall("<h3><a .*?>(.*?)<", site.html("c")) == ["Z", "Middle", "Last"]
    assert re.findall(r'rel="(prev|next)" href="(.*?)"', site.html("c/2-middle")) == [
        ("prev", "../z/"),
        ("next", "../10-last/"),
    ]


def test_markdown_extras(site):
    text = "---\ntoc: true\n---\n## 序盤\n## Game 1\n\n| a |\n|---|\n| b[^n] |\n\n> [!TIP]\n> Hint\n\n[^n]: Foot\n\n"
    html = site.page(text + fence("python", "def f(): pass") + fence("backgammon", "31P"))
    for piece in (
        'href="#序盤"',
        '<h2 id="game-1_2">',
        "<td>b<sup",
        'class="callout tip"',
        '<span class="k">def',
        "Foot",
    ):
        assert piece in html


def test_raw_html_is_escaped_with_a_warning_unless_allowed(site):
    site.write("p.md", "a\n\nb <b>bold</b> <!-- hidden -->")
    (warning,) = site.build(strict=False).problems
    assert (warning.where[1:3], "&lt;b&gt;" in site.html("p"), "hidden" in site.html("p")) == ((3, 3), True, False)
    site.add({"sitegen.toml": "raw_html = true"}).build()
    assert "<b>bold</b>" in site.html("p")


@pytest.mark.parametrize(
    "saved",
    [
        'Name,Score\n"Réti, R.","1,5"\n'.encode(),
        "Name;Score\r\nRéti, R.;1,5\r\n;\r\n".encode("cp1252"),
        "Name\tScore\nRéti, R.\t1,5\n".encode("utf-16"),
        "sep=;\nLeague;;\n;;\nName;Score;\nRéti, R.;1,5;\n".encode("utf-8-sig"),
    ],
)
def test_a_csv_file_as_any_spreadsheet_saves_it(site, saved):
    site.write("t.csv", saved)
    assert re.findall("<t[hd](?: .*?)?>(.*?)<", site.page(fence("csv", "file: t.csv"))) == [
        "Name",
        "Score",
        "Réti, R.",
        "1,5",
    ]


def test_links_are_rewritten_relative(site):
    text = "[a](../b/g.md#game-2w) [b](/b/g.md) ![c](pic%20one.png) [d](/tags/x/) [e](https://example.org/x.md)"
    site.add({"a/p.md": text, "a/pic one.png": "", "b/g.md": post(1, "tags: x", fence("chess", SCHOLAR))}).build()
    html = re.search("<p><a.*", site.html("a/p"))[0]
    assert links(html) == ["../../b/g/#game-2w", "../../b/g/", "../../tags/x/", "https://example.org/x.md"]
    assert 'src="../pic%20one.png"' in html


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"p.md": "x\n\nsee [g](gme.md)"}, "content/p.md:3:8: error: there is no page 'gme.md'"),
        ({"p.md": "[g](game.md#game-9w)"}, "has no anchor #game-9w"),
        ({"p.md": "[g](#nowhere)"}, "has no anchor #nowhere"),
        ({"p.md": "![g](lost.png)"}, "warning: nothing in the site has the address /lost.png"),
        ({"p.md": "[g](d.md)", "d.md": "---\ndraft: yes\n---"}, "is a draft"),
        ({"game/index.md": ""}, "content/game/index.md and content/game.md both write game/index.html"),
        ({"p.md": "---\nslug: q\n---", "Q.md": ""}, "differ only in case"),
        ({"p.md": "---\naliases: [/game/]\n---"}, "content/p.md and content/game.md both write"),
        ({"game/boards/game-1w.svg": ""}, "both write game/boards/game-1w.svg"),
        ({"p.md": "---\ndate: 03/04/2020\n---"}, "write 2020-04-03 or 2020-03-04"),
        ({"p.md": "---\ntitel: x\n---"}, "did you mean title?"),
        ({"p.md": "---\ntitle: a: b\n---"}, "content/p.md:2:9: error: cannot read the front matter"),
        ({"p.md": "---\ntitle: a"}, "never closed"),
        ({"sitegen.toml": '\nbase_ur = "x"'}, "sitegen.toml:2:1: error: unknown setting 'base_ur'"),
        ({"sitegen.toml": "[images]\nwidht = 3"}, "did you mean width?"),
        ({"sitegen.toml": "title = My club"}, "sitegen.toml:1:9: error: this is not valid TOML"),
        ({"sitegen.toml": 'theme = "clb"'}, "did you mean club?"),
        ({"sitegen.toml": 'timezone = "Europe/Amsterdm"'}, "did you mean Europe/Amsterdam?"),
        ({"pyproject.toml": '[tool.sitegen]\npalette = "gren"'}, "pyproject.toml:2:1: error: 'gren' is not a value"),
        (
            {"themes/journal/templates/page.html": "a\n{{ page.titel }}"},
            "themes/journal/templates/page.html:2:1: error",
        ),
        ({"themes/journal/templates/page.html": "a\n\n{% if %}"}, "themes/journal/templates/page.html:3:1: error"),
    ],
)
def test_faults(site, files, said):
    (problem,) = site.add({"game.md": fence("chess", SCHOLAR)} | files).problems()
    assert said in str(problem)


def test_a_site_overrides_one_block_and_one_stylesheet(site):
    override = '{% extends "club/base.html" %}{% block footer %}<p>Ours: {{ site.extra.city }}</p>{% endblock %}'
    settings = 'theme = "club"\n[extra]\ncity = "Delft"'
    site.add(
        {"sitegen.toml": settings, "themes/club/templates/base.html": override, "themes/club/static/custom.css": "p {}"}
    )
    html = site.page("x")
    assert re.findall(r"assets/(\w+)\.css", html) == ["journal", "club", "custom"]
    assert "Ours: Delft" in html


def test_feeds_cards_and_the_sitemap_have_absolute_addresses(site):
    text = fence("chess", SCHOLAR + "\n> See [this](2.md).")
    site.add({"1.md": post(1, "tags: x\ncard: 2. Bc4", text), "2.md": post(2)}).build(base_url=BASE)
    feed, tagged = (feedparser.parse(site.output / path) for path in ("feed.xml", "tags/x/feed.xml"))
    assert (feed.bozo, [entry.link for entry in feed.entries], len(tagged.entries)) == (
        False,
        [f"{BASE}2/", f"{BASE}1/"],
        1,
    )
    content = feed.entries[1].content[0].value
    assert re.findall('(?:src|href)="(.*?)"', content) == [f"{BASE}1/boards/game-4w.png", f"{BASE}2/"]
    html = site.html("1")
    assert f'og:image" content="{BASE}1/card.png"' in html
    assert f'canonical" href="{BASE}1/"' in html
    assert "bishops c1, c4" in re.search('og:image:alt" content="(.*?)"', html)[1]
    assert Image.open(site.output / "1/card.png").size == (1200, 630)
    assert f"<loc>{BASE}1/</loc>" in (site.output / "sitemap.xml").read_text()
    assert f"{BASE}sitemap.xml" in (site.output / "robots.txt").read_text()
    assert 'href="/club/assets/journal.css"' in (site.output / "404.html").read_text()


def test_translations(site):
    game = fence("chess", "1. Nf3")
    site.add({"p.md": game, "p.nl.md": game, "p.it.md": game, "sitegen.toml": '[words.it]\nwhite = "Bianco"'}).build()
    dutch = site.html("nl/p")
    for piece in ('<html lang="nl">', 'hreflang="en" href="../../p/"', ">Nederlands<", "Pf3", "Wit: koning e1"):
        assert piece in dutch
    assert "Cf3" in site.html("it/p")
    assert "Bianco: king e1" in site.html("it/p")


@pytest.mark.parametrize("language", ["nl", "de", "fr", "es"])
def test_each_language_has_every_phrase_with_its_fields(language):
    def fields(phrases):
        return {key: set(re.findall(r"\{\w+\}", phrase)) for key, phrase in phrases.items()}

    assert fields(built_in(language)) == fields(built_in("en"))


def test_a_site_near_a_hosts_limit_is_warned(site, monkeypatch):
    monkeypatch.setattr("sitegen.limits.SITE_FILES", 40)
    (warning,) = site.add({"p.md": fence("chess", SCHOLAR)}).problems()
    assert 'files = "shown"' in warning.hint
