"""What a page fetches, and the two complete files that the API gives."""

import gzip

import pytest
from helpers import SCHOLAR, fence
from playwright.sync_api import expect

import sitegen
from sitegen.render import assets

GAME = fence("chess", SCHOLAR)
QUIZ = fence("chess-quiz", "1. e4 e5\n\n- [x] Nf3\n- [ ] Ke2")


@pytest.mark.parametrize("theme", ["journal", "club"])
@pytest.mark.parametrize(
    ("text", "files", "budget"), [(GAME, 2, 14_000), (GAME + QUIZ, 4, 20_000)], ids=["game", "quiz"]
)
def test_a_page_fetches_only_what_it_uses_within_its_budget(site, host, visit, theme, text, files, budget):
    (site.folder / "sitegen.toml").write_text(f'title = "Club"\ntheme = "{theme}"')
    site.page(text)
    page = visit(host(site.output) + "p/")
    expect(page.locator(".sg:not(.sg-live, .sg-printed)")).to_have_count(0)
    fetched = page.evaluate("performance.getEntriesByType('resource').map((entry) => new URL(entry.name).pathname)")
    counted = [site.output / "assets" / path.split("/")[-1] for path in fetched if path.endswith((".css", ".js"))]
    assert len(counted) == files
    assert sum(len(gzip.compress(file.read_bytes())) for file in counted) <= budget


def test_the_joined_stylesheet_gives_the_look_of_the_separate_ones(site, host, visit):
    every_style = """[...document.querySelectorAll("body, body *")].map((element) => {
      const style = getComputedStyle(element);
      return [...style].filter((name) => !name.startsWith("--")).map((name) => style.getPropertyValue(name)).join();
    })"""
    (site.folder / "sitegen.toml").write_text('title = "Club"\ntheme = "club"')
    address, looks = host(site.output) + "p/", {}
    for _ in range(2):
        site.page("## Heading\n\n> Quoted\n\n| a | b |\n|---|---|\n| 1 | 2 |\n\n" + GAME)
        page = visit(address)
        page.evaluate("document.fonts.ready.then(() => {})")
        looks["assets/club.css" in site.html("p")] = page.evaluate(every_style)
        # Any template of the site's own brings back the separate files.
        templates = site.folder / "themes/club/templates"
        templates.mkdir(parents=True, exist_ok=True)
        (templates / "page.html").write_text('{% extends "journal/page.html" %}')
    assert looks[True] == looks[False]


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


def test_a_list_with_a_game_keeps_the_rules_for_its_entries(site):
    site.add({"index.md": GAME, "2020-01-02-post.md": "Text"}).build()
    assert "assets/list-sitegen.css" in site.html()
    assert ".entries li" in (site.output / "assets/list-sitegen.css").read_text("utf-8")
