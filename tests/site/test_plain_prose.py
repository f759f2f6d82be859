"""The quick ways through everyday Markdown give the tokens that mistune gives."""

import random
import re

import pytest
from helpers import snapshot

from sitegen.markdown import parser
from sitegen.markdown.plain_prose import plain_inline

INLINE = (
    *("a", "b c", "é", "7", " ", " ", " ", ".", "!", ":", "(", ")", '"', "’", "\xa0", "\t", "\n", "\n", "#", ">", "}"),
    *("*a*", "**b c**", "_a_", "__a.__", "*a:*", "[a](b)", "[a b!](https://c.org/d_e?f=%20#g)", "[a](%zz)", "www.a.b"),
    *("*", "**", "_", "[", "]", "](", "[^a]", "`", "\\", "~~", "<", "&amp;", "{"),
)
LINES = (
    *("- a", "- a", "- b *c* ", "* a", "+ é\t", "- a | b", "- a  ", "", "", "", "Text", "a | b", "## Head", "#a"),
    *("- 1. e4", "-  a", "-", "- # a", "  - a", "  a", "    a", " ", "1. a", "> - a", "> a", "---", "-|-", "- | -"),
    *(
        "",
        "",
        "```",
        "# 1 a\xa0",
        "### a #",
        "# a b",
        "####### a",
        "===",
        "<div>",
        "[a]: b",
        "[^a]: b",
        "*a*",
        "\xa0",
        "\f",
    ),
)


def test_inline(monkeypatch):
    chance, md = random.Random(1), parser.new_parser()
    texts = ["".join(chance.choices(INLINE, k=chance.randrange(7))) for _ in range(8_000)]
    assert sum(len(plain_inline(text) or ()) > 1 for text in texts) > 500
    quick = [md.inline(text, {"ref_links": {}}) for text in texts]
    monkeypatch.setattr(parser, "plain_inline", lambda _: None)
    for text, tokens in zip(texts, quick, strict=True):
        assert tokens == md.inline(text, {"ref_links": {}}), repr(text)


def _lines(chance):
    lines = chance.choices(LINES, k=chance.randrange(1, 7))
    return "".join(line + chance.choice(["\n", "\n\n"]) for line in lines)


def test_blocks():
    chance, quick, plain = random.Random(1), parser.new_parser(), parser.new_parser()
    plain.block.rules.remove("plain_blocks")
    texts = [_lines(chance) for _ in range(3_000)]
    assert sum(bool(re.search(quick.block.specification["plain_blocks"], text, re.M)) for text in texts) > 500
    for text in texts:
        assert quick(text) == plain(text), repr(text)


@pytest.mark.parametrize("text", ["a*b*", "*a **b***", "![a](b)", "[a][b]", "a  \nb", "[^1](a)", "8/5* 6/3*"])
def test_anything_else_is_left_to_mistune(text):
    assert plain_inline(text) is None


def test_a_page_without_games_is_the_same_without_their_machinery(site, tmp_path, monkeypatch):
    text = "# Title\n\n## Game\n\n`code`[^1] and {move}\n\nhttps://youtu.be/aaaaaaaaaaa\n\n[^1]: Note"
    site.add({"p.md": f"---\ndate: 2020-01-02\ntoc: true\n---\n{text}", "sitegen.toml": '[images]\nfiles = "none"'})
    site.build(base_url="https://example.org/")
    monkeypatch.setattr("sitegen.markdown.document.may_have_games", lambda _: True)
    site.build(base_url="https://example.org/", output=tmp_path / "plain way")
    assert snapshot(site.output) == snapshot(tmp_path / "plain way")
