from zipfile import ZipFile

import pytest
from bs4 import BeautifulSoup
from helpers import fence

from sitegen.cli import main
from sitegen.markdown.embeds import find_embed

VIDEO = "https://youtu.be/abcdefghijk"


@pytest.fixture
def shown(site):
    def built(text):
        site.add({"sitegen.toml": 'raw_html = "safe"\nbase_url = "https://example.org/"', "p.md": text})
        problems = site.build(strict=False).problems
        return BeautifulSoup(site.html("p"), "html.parser").article, list(problems)

    return built


def test_tags_span_blocks_and_games_are_untouched(site, shown):
    text = "---\nimages: none\n---\n{}" + fence("chess", "1. e4 {{Best & <i>first</i>.}}") + "\nSee {{move}}`1. e4`.\n"
    plain, _ = shown(text.format(""))
    article, problems = shown(text.format("<details><summary>Game</summary>\n\n") + "\n</details></div>\n\nLater")
    assert not problems and article.details.select_one(".sg-game") == plain.select_one(".sg-game")
    assert article.details.find_all("p")[-1] == plain.find_all("p")[-1]
    assert "Later" in article.text and "Later" not in article.details.text


@pytest.mark.parametrize(
    "html",
    [
        "<script>run()</script>",
        "A <script>run()</script> b",
        "<div>\n<script>\nrun()\n\nrun()</script></div>",
        '<p onclick="run()">a</p>',
        '<a href=" java&#9;script:run()">a</a>',
        "<svg><script>run()</script></svg>",
        '<iframe srcdoc="run()"></iframe>',
        "<style>p { color: run() }</style>",
        '<form action="run()">a</form>',
    ],
)
def test_what_could_run_is_removed_with_a_warning(shown, html):
    article, problems = shown(f"Before\n\n{html}\n\nAfter")
    assert "run" not in str(article) and "After" in article.text
    assert (problems[0].severity, problems[0].where.line) in (("warning", 3), ("warning", 4))


def test_old_markup_is_kept(shown):
    table = '<table border=1><tr><td colspan=2 style="color:red">1 < 2 &amp; ½<td><font color=blue>x</table>'
    article, problems = shown(f'<a name="top"></a>[up](#top)\n\n{table}')
    assert not problems and [cell.text for cell in article("td")] == ["1 < 2 & ½", "x"]
    assert article.table.parent["class"] == ["table"]
    assert article.td.attrs == {"colspan": "2", "style": "color:red"}


def test_a_book_keeps_the_words_and_games(site):
    game = fence("chess", "1. e4 {Best by test.}")
    site.add({"sitegen.toml": 'raw_html = "safe"', "p.md": f"<div><b>Won</b>\n\n{game}\n</div>\n\n{VIDEO}"})
    book = site.folder / "book.epub"
    assert main(["book", str(site.folder / "content/p.md"), "-o", str(book)]) == 0
    with ZipFile(book) as files:
        text = "".join(files.read(name).decode() for name in files.namelist() if name.endswith(".xhtml"))
    assert "Won" in text and "Best by test." in text and f'href="{VIDEO}"' in text and "<script" not in text


def test_links_and_pictures_are_rewritten_and_checked(site, shown):
    site.add({"q.md": "Q", "a b.svg": "<svg/>"})
    article, _ = shown('<a href="q.md"><img src="a b.svg" srcset="a%20b.svg 1x,a%20b.svg 2x"></a>')
    assert (article.a["href"], article.img["src"]) == ("../q/", "../a%20b.svg")
    assert article.img["srcset"] == "../a%20b.svg 1x, ../a%20b.svg 2x"
    site.write("p.md", 'Text\n\n<div>\n<img src="gone.png">\n</div>')
    assert [problem.where.line for problem in site.problems()] == [4]


def test_only_an_address_on_its_own_line_or_a_frame_is_embedded(site, shown):
    frame = '<iframe src="//player.vimeo.com/video/12"></iframe>'
    article, problems = shown(f"---\ndate: 2024-01-01\n---\nLook:\n{VIDEO}\n\nOr {VIDEO}\n\n[it]({VIDEO})\n\n{frame}")
    assert not problems and [link["href"] for link in article.select("[data-sg-embed]")] == [
        VIDEO,
        "https://vimeo.com/12",
    ]
    feed = (site.output / "feed.xml").read_text("utf-8")
    assert VIDEO in feed and "script" not in feed and "iframe" not in feed


@pytest.mark.parametrize(
    ("address", "player"),
    [
        (f"{VIDEO}?t=1m30s", "https://www.youtube-nocookie.com/embed/abcdefghijk?autoplay=1&start=90"),
        ("https://vimeo.com/12/ab3", "https://player.vimeo.com/video/12?autoplay=1&dnt=1&h=ab3"),
        ("https://lichess.org/abcd1234/black#9", "https://lichess.org/embed/game/abcd1234/black#9"),
        ("https://lichess.org/study/abcd1234/efgh5678", "https://lichess.org/study/embed/abcd1234/efgh5678"),
        ("https://lichess.org/training", None),
        ("https://lichess.org/team/our-club", None),
        ("https://youtube.com.example.org/watch?v=abcdefghijk", None),
    ],
)
def test_players(address, player):
    embed = find_embed(address)
    assert (embed and embed.player) == player


def test_a_page_has_one_h1_and_keeps_its_anchors(shown):
    article, _ = shown("---\ntitle: Report\n---\n## Intro\n\n# Round 1\n\n## Board 1\n\n<h1>End</h1>")
    headings = [(heading.name, heading.get("id")) for heading in article(["h1", "h2", "h3"])]
    assert headings == [("h1", None), ("h2", "intro"), ("h2", "round-1"), ("h3", "board-1"), ("h2", None)]
