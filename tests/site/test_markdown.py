"""Pages are read as GitHub reads them, and what would surprise their author is reported."""

import random
import re
from html import unescape

import feedparser
import mistune
import pytest
from helpers import cli_here
from markdown_it import MarkdownIt

import sitegen
from sitegen.blocks.includes import Folder
from sitegen.markdown.page import PageDocument, RenderContext
from sitegen.markdown.title_and_summary import summary
from sitegen.problems import Problems
from sitegen.render.page_games import PageGames
from sitegen.source import Source
from sitegen.words import Words


@pytest.fixture
def render(tmp_path):
    def rendered(text, raw_html=False):
        problems, words, folder = Problems(), Words("en"), Folder(tmp_path, tmp_path)
        context = RenderContext(PageGames(problems, words, (), folder), folder, words, lambda url, _: url, raw_html)
        return PageDocument(Source(text, "p.md"), context).html().strip(), problems.in_order()

    return rendered


@pytest.fixture
def html(render):
    def without_problems(text, **options):
        page, problems = render(text, **options)
        assert not problems, "\n".join(map(str, problems))
        return page

    return without_problems


def rows(page):
    return [re.findall(r"<t[hd]\b[^>]*>(.*?)</t[hd]>", row) for row in page.split("<tr>")[1:]]


def test_entities_in_the_page_its_title_its_description_and_the_feed(site):
    site.write("sitegen.toml", 'base_url = "https://example.org/"')
    page = site.page(
        "---\ndate: 2024-01-01\n---\n# Tom &amp; Jerry\n\nWe ~~lost~~ won 4&frac12; &ndash; 1&frac12;.&#12;\n\n"
        "[Table](https://example.org/?x=1&section=2&region=3) and [calendar](webcal://example.org/club.ics)."
    )
    assert "<title>Tom &amp; Jerry" in page and page.count("<h1") == 1 and "&amp;amp;" not in page
    assert 'name="description" content="We lost won 4½ – 1½."' in page
    (entry,) = feedparser.parse((site.output / "feed.xml").read_bytes()).entries
    assert entry.title == "Tom & Jerry"
    feed = (site.output / "feed.xml").read_text("utf-8")
    for text in (page, unescape(feed)):
        assert "<del>lost</del> won 4½ – 1½." in text
        assert 'href="https://example.org/?x=1&amp;section=2&amp;region=3"' in text
        assert 'href="webcal://example.org/club.ics"' in text


@pytest.mark.parametrize(
    "written, shown",
    [
        ("&#9812; &#x2654; &lt;b&gt;", "♔ ♔ &lt;b&gt;"),
        ("R&D &copy 1 &notes; &amp;amp;", "R&amp;D &amp;copy 1 &amp;notes; &amp;amp;"),
        (r"\&amp; `&amp;`", "&amp;amp; <code>&amp;amp;</code>"),
        ("&#xE002;0&#xE003;&#12;", "0"),
        ('![A &amp; "B"](a.png "&amp;lt;")', '<img src="a.png" alt="A &amp; &quot;B&quot;" title="&amp;lt;" />'),
    ],
)
def test_entities_are_read_once(html, written, shown):
    assert html(written) == f"<p>{shown}</p>"


def test_entities_in_front_matter(site):
    page = site.page("---\ntitle: Cup&#58; R&D &lt;b&gt;\ndescription: 4&frac12; points\n---\nText.")
    assert "<title>Cup: R&amp;D &lt;b&gt;" in page and 'content="4½ points"' in page


def test_a_draft_shows_a_comment_as_it_was_written(site):
    comment = "&amp; [^1] [a](b c.md) **d ** {% e %"
    game = site.write("g.pgn", f"1. e4 {{{comment}}} *")
    assert comment in unescape(site.page(cli_here("convert", game, "--to", "markdown").stdout))


def test_a_heading_answers_to_its_entities_spelt_out(site):
    page = site.page("Go [here](#q-amp-a) or [here](#q-a).\n\n## Q &amp; A")
    assert '<span id="q-amp-a"></span><h2 id="q-a">Q &amp; A</h2>' in page


@pytest.mark.parametrize("form", ["[a]({})", "![a]({})", "<{}>", "[a]\n\n[a]: {}", "(See {}).", "**{}**"])
@pytest.mark.parametrize("query", ["a=1&copy=2&reg=3", "a=1&section=2;id=3", "a_b=(1)&para=~2"])
def test_an_address_keeps_its_ampersands(html, form, query):
    address = f"https://example.org/?{query}"
    assert [unescape(found) for found in re.findall('(?:href|src)="(.*?)"', html(form.format(address)))] == [address]


def test_a_bare_address_is_linked_once(html):
    assert html("At www.example.org.") == '<p>At <a href="http://www.example.org">www.example.org</a>.</p>'
    assert html("[https://a.org](https://b.org) `https://c.org`").count("<a ") == 1
    assert html('See <a href="/">https://a.org</a>', raw_html=True).count("<a ") == 1


@pytest.mark.parametrize("address", ["geo:52.1,4.3", "sms:+311", "whatsapp://send?text=e4", "tel:1", "xmpp:a@b.org"])
def test_harmless_schemes(html, address):
    assert f'href="{address}"' in html(f"[a]({address})")


@pytest.mark.parametrize(
    "address", ["JavaScript:x", "java&#115;cript:x", "vbscript:x", "data:image/svg+xml,x", "file:///a", r"C:\a.jpg"]
)
def test_an_address_that_is_left_out_is_reported(render, address):
    page, (problem,) = render(f"[a]({address})")
    assert ('href="#harmful-link"' in page, problem.severity) == (True, "warning")


@pytest.mark.parametrize("margin", ["", "> ", "  "])
def test_a_ragged_table(html, margin):
    lines = ["| Player | R1 | R2 |", "---|---|---", "| Ann | 1 | 0", "Bye", "Bob | `a\\|b` |"]
    page = html("- Results\n\n" + "\n".join(margin + line for line in lines))
    assert rows(page) == [["Player", "R1", "R2"], ["Ann", "1", "0"], ["Bye", "", ""], ["Bob", "<code>a|b</code>", ""]]


def test_where_a_table_ends(html):
    assert html("|a|\n|-|\n|1|\nA caption.").endswith("</div>\n<p>A caption.</p>")
    assert "<h2" in html("|a|b|\n|-|-|\n## x | y")
    assert html("|a|\n|-|\nNext:\n|b|\n|-|").count("<table>") == 2
    assert rows(html("Name | Points\n--|--\n1. Ann | 5")) == [["Name", "Points"], ["1. Ann", "5"]]


@pytest.mark.parametrize(
    "written, shown",
    [
        ("1. P-K4 P-K4", "<p>1. P-K4 P-K4</p>"),
        ("14. QxKt wins.", "<p>14. QxKt wins.</p>"),
        ("7. **Nf3!** wins.", "<p>7. <strong>Nf3!</strong> wins.</p>"),
        ("1. e4 e5\n2. Nf3 Nc6\n\nText.", "<p>1. e4 e5<br />\n2. Nf3 Nc6</p>\n<p>Text.</p>"),
        ("1. P-K4 P-K4\n2. Kt-KB3\n3. Resigns", "<p>1. P-K4 P-K4<br />\n2. Kt-KB3<br />\n3. Resigns</p>"),
        ("12. Nf3 is slow.\n\n17. ... O-O is late.", "<p>12. Nf3 is slow.</p>\n<p>17. ... O-O is late.</p>"),
        ("> 1. e4 e5\n> 1. d4 d5", "<blockquote>\n<p>1. e4 e5<br />\n1. d4 d5</p>\n</blockquote>"),
        ("1. e4 e5\n2. f4\n***", "<p>1. e4 e5<br />\n2. f4</p>\n<hr />"),
    ],
)
def test_moves_are_not_a_list(html, written, shown):
    assert html(written) == shown
    assert mistune.create_markdown(plugins=[sitegen.mistune_plugin()])(written).startswith(shown)


@pytest.mark.parametrize(
    "written",
    ["1. Pay\n2. Play", "1. e4 is sharp\n2. d4 is solid", "1. e4\n2. Develop", "1. e4\n   - sharp", "1. Q-tips"],
)
def test_a_list_stays_a_list(html, written):
    assert html(written).startswith("<ol>")


def test_markdown_that_html_swallows_gets_a_notice(render):
    _, (problem,) = render("<div>\n**Entries close today**\n</div>", raw_html=True)
    assert (problem.severity, problem.where.line) == ("notice", 2)


def test_a_summary_keeps_the_moves_own_numbers():
    assert summary("5. P-K4 PxP\n9. B-B4 wins.") == "5. P-K4 PxP 9. B-B4 wins."


def test_footnotes_that_wrap_nest_and_repeat(html):
    page = html("A[^a] B[^A]\n[^a]:Hit 8/5* 6/5*,\nwrapped.[^b]\n\n    More.\n\nText.\n\n> [^b]: 1984. Inner")
    body, notes = page.split('<section class="footnotes">')
    assert body.count('href="#fn-1"') == 2 and body.count('id="fnref-1"') == 1 and "<p>Text.</p>" in body
    assert "Hit 8/5* 6/5*,\nwrapped." in notes and "<p>More." in notes
    assert '<li id="fn-2"><p>1984. Inner' in notes


def test_a_footnote_after_an_exclamation_mark(html):
    assert html("Then Nf3!![^1]\n\n[^1]: Best.").startswith('<p>Then Nf3!!<sup class="footnote-ref"')


def test_a_note_on_a_move_cites_the_pages_footnote(html):
    assert '<li id="fn-1"><p>Fischer' in html("```chess\n1. e4\n> Best.[^f]\n```\n\n[^f]: Fischer")


@pytest.mark.parametrize(
    "written, severity, said",
    [
        ("A claim.[^src]\n\n[^source]: The club minutes.", "warning", "did you mean [^source]?"),
        ("A claim [^1]", "warning", "[^1] has no text"),
        ("The pattern [^a-z]", "notice", "has no text"),
        ("[^old]: Minutes.", "warning", "nothing refers to the footnote [^old]"),
        ("[^old]: Minutes.\n\n<!-- A[^old] -->", "notice", "nothing refers"),
        ("![a](Prize night.png)", "warning", "(<Prize night.png>)"),
        ('[*rules*](../docs/Club rules.md "Rules")', "warning", "(<../docs/Club rules.md>)"),
        ("![a](Photo (1).JPG)", "warning", "(<Photo (1).JPG>)"),
        ("[a](#round one)", "warning", "a space in its address"),
        ("![a] (a.png)", "warning", "between ] and ("),
        ("[PDF] (https://example.org/a)", "notice", "between ] and ("),
        ("[a](https://example.org/a", "warning", "never closed"),
        ("[rules]: Club rules.md", "notice", "<Club rules.md>"),
        ("{% include gallery %}", "warning", "another generator's"),
        ("{% raw %}a{% endraw %}", "warning", "another generator's"),
        ('{{< figure src="a.jpg" >}}', "warning", "another generator's"),
        ("{{<figure>}}", "warning", "another generator's"),
        ("![a]({{ site.baseurl }}/a.png)", "warning", "another generator's"),
        ("![a]({{site.baseurl}}/a.png)", "warning", "another generator's"),
        ('[a](b){:target="_blank"}', "warning", "another generator's"),
        ("[a](mailto:{{ 'a@example.org' | encode }})", "warning", "another generator's"),
        ("###Results", "notice", "a space after"),
        ("**Result: ** a draw", "notice", "make nothing bold"),
        ("{{< game >}}\n1. e4\n{{</ game >}}", "warning", "another generator's"),
        ("![Cup](cup.jpg){.wide.framed}", "warning", "sets attributes"),
        ('[Rules](rules.pdf){target="_blank"}', "warning", "sets attributes"),
        ("![Cup](cup.jpg){ height=50% }", "warning", "sets attributes"),
        ("## Results {#results}", "notice", "sets attributes"),
        (":::tip\nCastle early.\n:::", "notice", "opens a box"),
        ("::: {.aside}\nCastle early.\n:::", "notice", "sets attributes"),
        ("::gallery\n---\nfolder: cup\n---\n::", "notice", "opens a box"),
        ("Dear {{ name }}", "notice", "another generator's"),
        ("See {mvoe}`1. e4`.", "warning", "did you mean {move}?"),
        ("See {Fig}`a`.", "warning", "did you mean {fig}?"),
        ("See {move} `1. e4`.", "warning", "no space"),
        ("See {doc}`intro`.", "notice", "move, alt, fig, moves"),
        ("| 1 | 2 |\n|---|", "warning", "heading has 2 cells"),
    ],
)
def test_one_slip_gets_one_message(render, written, severity, said):
    _, (problem,) = render(f"First.\n\n{written}")
    assert (problem.severity, problem.where.line) == (severity, 3)
    assert said in str(problem)


@pytest.mark.parametrize(
    "written, line",
    [
        ("|a|\n|-|\n|1||\n|2|lost|", 4),
        ("A[^1]\n\n[^1]: One.\n[^1]: Two.", 4),
        ("```chess\n1. e4\n> Best.[^1]\n```", 3),
        ("`{% a %}`\n\n```text\n{% a %}\n```\n\n{% a %}", 7),
        ('<div>\n<img src="{{ site.url }}/a.png">\n</div>', 2),
    ],
)
def test_a_warning_names_its_line(render, written, line):
    _, (problem,) = render(written, raw_html=True)
    assert (problem.severity, problem.where.line) == ("warning", line)


@pytest.mark.parametrize(
    "written",
    [
        "He [sic](or so it seems) won [1] (see below) and [2](3.5 points).",
        "`[^1]` \\[^1] `{% a %}` \\{% a %} `[a](b c.md)` ``{mvoe}`e4` ``",
        "    {% include a %} [^1]",
        "[The game](g.md){e8=Q} {#3} {...Nf6} `{.wide}` \\{.wide} std::sort\n`::gallery`",
        "1. e4 {good} e5 {[%clk 0:01:00]} {50% of games} {a} `b`",
        "![a](<Prize night.png>)",
        "\\*\\*a\\*\\* **b** 8/5** 6/5**\n#1 seed",
        "<!-- | a | b |\n|---|\n-->",
    ],
)
def test_nothing_is_said_of_what_is_right(render, written):
    assert not render(written)[1]


WORDS = ["Ann", "4&frac12;", "&amp;", "R&D", "&notes;", "&#35;", "*a*", "**b c**", "`&lt;`", "~~d~~", "\\*", "1 < 2"]
WORDS += ["[e](/f?g=1&copy=2)", '[h](geo:1,2 "i &amp; j")', "![k &amp; l](m.png)", "<webcal://n.org/?o&reg=1>"]


def random_block(rng):
    def phrase():
        return " ".join(rng.choices(WORDS, k=rng.randint(1, 3)))

    def row(cells):
        left, right = rng.choice([("| ", " |"), ("| ", ""), ("", " |"), ("", "")][: 4 if len(cells) > 1 else 1])
        return left + " | ".join(cells) + right

    if rng.random() < 0.5:
        lines = [rng.choice(["", "- ", "1. ", "> "]) + phrase()]
    else:
        width = rng.randint(1, 4)
        lines = [row([phrase() for _ in range(width)]), row(rng.choices(["---", ":-", "--:", ":-:"], k=width))]
        lines += [row([phrase() for _ in range(rng.randint(1, 5))]) for _ in range(rng.randint(1, 3))]
    margin = rng.choice(["", "", "> "])
    return "\n".join(margin + line for line in lines)


def test_seeded_pages_agree_with_markdown_it(render):
    def comparable(page):
        page = page.replace('<div class="table" tabindex="0">', "").replace("</div>", "")
        return re.sub(r"\s*\n\s*", "", re.sub(r"<(/?)s>", r"<\1del>", page))

    independent, rng = MarkdownIt().enable(["table", "strikethrough"]), random.Random(15)
    for _ in range(200):
        text = "\n\n".join(random_block(rng) for _ in range(3))
        assert comparable(render(text)[0]) == comparable(independent.render(text)), text
