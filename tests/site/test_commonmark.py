"""Pages are checked against the examples in CommonMark's specification."""

import os
import re

import pytest
from helpers import ROOT

from sitegen.blocks.includes import Folder
from sitegen.markdown.page import PageDocument, RenderContext
from sitegen.problems import Problems
from sitegen.render.page_games import PageGames
from sitegen.source import Source
from sitegen.words import Words

SPECIFICATION = ROOT / "node_modules" / "commonmark-spec" / "spec.txt"
EXAMPLE = re.compile(r"^`{32} example\n(.*?)^\.\n(.*?)^`{32}$", re.DOTALL | re.MULTILINE)
# By their numbers in the specification. docs/markdown.md gives the reasons.
UNCLOSED_FENCES = {127, 137, 139}
BARE_ADDRESSES = {602, 608, 611}


def rendered(text, folder):
    problems, words, files = Problems(), Words("en"), Folder(folder, folder)
    context = RenderContext(PageGames(problems, words, (), files), files, words, lambda url, _: url, raw_html=True)
    return PageDocument(Source(text, "p.md"), context).html()


def comparable(html):
    """Without anchors, highlighting and the white space between blocks. White space in code counts."""

    def plain_code(match):
        code = re.sub(r"</?span[^>]*>", "", match[1]).removesuffix("\n")
        return f"<pre>[{code}]</pre>".replace("\n", "\\n")

    html = re.sub(r'(<h\d) id="[^"]*"', r"\1", html).replace(' tabindex="0"', "")
    html = re.sub(r"<pre><code[^>]*>(.*?)</code></pre>", plain_code, html, flags=re.DOTALL)
    html = html.replace("&#x27;", "'").replace("&#39;", "'").replace("&quot;", '"')
    return re.sub(r"\s*(</?(?:p|li|ul|ol|blockquote|pre|h\d|hr|tr)\b[^>]*>)\s*", r"\1", html).strip()


def test_only_the_documented_examples_differ(tmp_path):
    if not SPECIFICATION.is_file():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs npm install --no-save commonmark-spec@0.31.2")
    examples = EXAMPLE.findall(SPECIFICATION.read_text("utf-8").replace("→", "\t"))
    differing = {
        number
        for number, (text, html) in enumerate(examples, 1)
        if comparable(rendered(text, tmp_path)) != comparable(html)
    }
    assert len(examples) == 652
    assert differing == UNCLOSED_FENCES | BARE_ADDRESSES
