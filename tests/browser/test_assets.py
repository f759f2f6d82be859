"""What a page fetches, and the two complete files that the API gives."""

import gzip

import pytest
from helpers import SCHOLAR, fence
from playwright.sync_api import expect

import sitegen
from sitegen.render import assets

GAME = fence("chess", SCHOLAR)
QUIZ = fence("chess-quiz", "1. e4 e5\n\n- [x] Nf3\n- [ ] Ke2")


@pytest.mark.parametrize(
    ("text", "files", "budget"), [(GAME, 2, 14_000), (GAME + QUIZ, 4, 20_000)], ids=["game", "quiz"]
)
def test_a_page_fetches_only_what_it_uses_within_its_budget(site, host, visit, text, files, budget):
    site.page(text)
    page = visit(host(site.output) + "p/")
    expect(page.locator(".sg:not(.sg-live)")).to_have_count(0)
    fetched = page.evaluate("performance.getEntriesByType('resource').map((entry) => entry.name.split('/').pop())")
    ours = [site.output / "assets" / name for name in fetched if name.startswith("sitegen")]
    assert len(ours) == files
    assert sum(len(gzip.compress(file.read_bytes())) for file in ours) <= budget


def test_the_two_files_of_the_api_are_enough_when_inlined(site, visit, monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    site.page(GAME + QUIZ)
    script, style = (sitegen.assets()[name].read_text("utf-8") for name in ("sitegen.js", "sitegen.css"))
    alone = tmp_path / "alone.html"
    alone.write_text(site.html("p") + f"<style>{style}</style><script>{script}</script>", "utf-8")
    page = visit(alone.as_uri())
    expect(page.locator(".sg-quiz.sg-live")).to_have_count(1)
    page.click(".sg-menu summary")
    expect(page.get_by_text("Save picture")).to_be_visible()


def test_minifying_changes_no_selector_or_condition(visit):
    source = assets._core_style() + assets._parts_source(assets.PARTS, "css")
    outline = """(text) => {
      const sheet = new CSSStyleSheet();
      sheet.replaceSync(text);
      const list = ({ cssRules }) => [...cssRules ?? []].flatMap(
        (rule) => [rule.selectorText ?? rule.conditionText?.replaceAll(" ", ""), rule.style?.length, ...list(rule)]);
      return list(sheet);
    }"""
    page = visit("about:blank")
    assert page.evaluate(outline, assets._stylesheet(source)) == page.evaluate(outline, source)
