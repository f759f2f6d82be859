"""Every reader of Markdown finds the same fences."""

import json

import pytest
from helpers import cli_here

from sitegen.markdown.fences import Fenced, fence_names, scan
from sitegen.source import Source

FENCES = [
    "```chess\n1. e4\n```\n",
    "````chess\n1. e4\n````\n",
    "~~~  Chess\n1. e4\n~~~\n",
    "```{chess}\n1. e4\n```\n",
    "> ```chess\n> 1. e4\n> ```\n",
    "- ```chess\n  1. e4\n  ```\n",
    "1. ```chess\n   1. e4\n   ```\n",
]


@pytest.mark.parametrize("text", FENCES)
def test_pages_and_hosts_agree_on_a_fence(text, site):
    (fenced,) = [piece for piece in scan(Source(text)) if isinstance(piece, Fenced)]
    assert (fenced.body.text, fenced.body.line) == ("1. e4", 2)
    assert fence_names(text) == {"chess"}
    assert 'id="game-1w"' in site.page(text)


@pytest.mark.parametrize("text", FENCES)
def test_a_fence_inside_html_is_reported_on_its_line(text, site):
    site.add({"sitegen.toml": "raw_html = true", "p.md": f"<div>\n{text}</div>\n"})
    (problem,) = site.problems()
    assert (problem.where.line, problem.message) == (2, "this fence is inside HTML, and is not read")


@pytest.mark.parametrize("text", ["<!--\n{}-->\n", "<pre>\n{}</pre>\n"])
def test_a_comment_or_preformatted_text_may_hold_a_fence(text, site):
    html = site.add({"sitegen.toml": "raw_html = true"}).page(text.format(FENCES[0]))
    assert "```chess\n1. e4" in html


def test_convert_knows_a_page_by_any_such_fence():
    done = cli_here("convert", "-", "--to", "json", input=f"Two games.\n\n{FENCES[1]}\n{FENCES[-1]}")
    assert len(json.loads(done.stdout)["games"]) == 2


def test_code_within_a_line_is_no_fence():
    assert fence_names("```chess``` is the word, as in ```chess\n```\n") == set()
