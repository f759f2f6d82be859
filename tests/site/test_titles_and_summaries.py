"""A page's title and summary say what its Markdown says."""

import html
import random
import re

import pytest
from markdown_it import MarkdownIt

from sitegen.markdown.title_and_summary import opening_title, summary


@pytest.mark.parametrize(
    ("page", "title"),
    [
        ("# Club night", "Club night"),
        ("\n \n  # Club night ##\nText.", "Club night"),
        ("Club night\n===\nText.", "Club night"),
        ("# Mate by Qxf7#", "Mate by Qxf7#"),
        ("# Tom &amp; *Jerry* & `a_b*c*`", "Tom & Jerry & a_b*c*"),
        ("# Why 8/5*(2) 6/3* wins", "Why 8/5*(2) 6/3* wins"),
        ("# After {move}`opera: 16. Qb8+`", "After 16. Qb8+"),
        ("# The [rules][r][^1]\n\nText.\n\n[r]: rules.md\n[^1]: Of 2020.", "The rules"),
        ("## A section", None),
        ("Text.\n\n# Later", None),
        ("    # Code", None),
        ("#1 seed", None),
        ("# ![](logo.png)", None),
        ("[r]: rules.md", None),
        ("# " + "long " * 70, None),
        ("", None),
    ],
)
def test_title(page, title):
    found = opening_title(page)
    assert (found.text if found else None) == title


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ("# Title\nRight below.\n\nSecond.", "Right below."),
        ("Title\n===\n\nText.", "Text."),
        ("![A photo](a.png)\n\nText.", "Text."),
        ("    code\n\n> Quote\n\n- item\n\n1. Step\n\n---\n\na | b\n--|--\n1 | 2\n\nText.", "Text."),
        ("````markdown\n```chess\n\n1. e4\n```\n\nCode.\n````\nText.", "Text."),
        ("```chess\n" + "1. e4 e5\n\n" * 50 + "```\n\nText.", "Text."),
        ("Text.\n```chess\n1. e4\n```", "Text."),
        ("<!-- A note\n\nto myself -->\n\n<b>Bold</b> text,<br>broken.", "Bold text, broken."),
        ("1. e4 is best by test.", "1. e4 is best by test."),
        ("12. Nf3 Nc6\n13. Bb5 wins.", "12. Nf3 Nc6 13. Bb5 wins."),
        ("We ~~drew~~ won 4&frac12;, see <https://example.org/>.", "We drew won 4½, see https://example.org/."),
        ("A [link](https://example.org/a_(b)) and a *P*oint.", "A link and a Point."),
        ("Play *24/20* 13/7* here*, 2 \\* 3.", "Play 24/20* 13/7* here, 2 * 3."),
        ("A [rule][r][^a-b] [sic].\n\n" + "Text.\n\n" * 900 + "[r]: rules.md\n\n[^a-b]: Note.", "A rule [sic]."),
        ("One.\n\n## Heading\n\nTwo.\n\n<!-- more -->\n\nThree.", "One. Two."),
        ("One.\n\nTwo. <!--more--> Three.", "One. Two."),
        ("One.\n\nTwo.\n\n- item <!-- more -->\n\nThree.", "One. Two."),
        ("One.\n\nWrite `<!-- more -->`.\n\n```\n<!-- more -->\n```", "One."),
        ("word " * 100 + "\n<!-- more -->", "word " * 99 + "word"),
        ("word, " * 100 + "*late*", "word, " * 35 + "word…"),
        ("word " * 42 + "**bold runs past the end**", "word " * 42 + "bold runs…"),
        ("", ""),
    ],
    ids=lambda text: text[:20],
)
def test_summary(page, expected):
    assert summary(page) == expected


def test_summaries_agree_with_markdown_it():
    marked = ["*a b*", "**c d e**", "_f_", "`g*`", "[h *i*](j.md)", "![k](l.png)", "&amp;", "\\*", "<i>m</i>", "n_o"]
    chance, other = random.Random(1), MarkdownIt()
    for _ in range(300):
        words = [chance.choice(marked) if chance.random() < 0.05 else "move" for _ in range(chance.randrange(90))]
        page = "Start" + "".join(chance.choice("    \n") + word for word in words)
        whole = " ".join(html.unescape(re.sub("<[^>]*>", "", other.render(page))).split())
        expected = whole if len(whole) <= 220 else whole[:220].rsplit(" ", 1)[0] + "…"
        assert summary(f"## Heading\n\n{page}\n\nMore.") == expected, page


def test_the_title_is_shown_once_and_escaped_once(site):
    page = site.page("# Tom &amp; Jerry play Qxf7#\n\nWe won 4&frac12;.")
    assert re.findall("<h1[^>]*>(.*)</h1>", page) == ["Tom &amp; Jerry play Qxf7#"]
    assert 'content="We won 4½."' in page


def test_an_underlined_title_keeps_its_anchor(site):
    page = site.page("Club night\n===\n\n[Top](#club-night)")
    assert "<title>Club night" in page
    assert 'id="club-night"' in page
