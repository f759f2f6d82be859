"""Annotation signs are drawn by the page's own font, whatever the reader's machine has."""

import subprocess
import sys

import pytest
from helpers import fence

from sitegen.games.annotation import glyph
from sitegen.render.signs import FONTS, with_signs_drawn

SIGNS = "".join(FONTS.values())
PAGE = f"Typed: {SIGNS}\n\n" + fence("chess", "1. e4 $14\n> Noted ⩱\ne5 $15 2. Qh5 Ke7 3. Qxe5# $18")


def system_fonts(page, selector):
    """The machine's own fonts that Chromium drew each of these elements with."""
    page.evaluate("document.fonts.ready")
    session = page.context.new_cdp_session(page)
    session.send("DOM.enable")
    session.send("CSS.enable")
    root = session.send("DOM.getDocument")["root"]["nodeId"]
    found = session.send("DOM.querySelectorAll", {"nodeId": root, "selector": selector})["nodeIds"]
    fonts = [font for node in found for font in session.send("CSS.getPlatformFontsForNode", {"nodeId": node})["fonts"]]
    assert any("Noto Sans" in font["familyName"] and font["isCustomFont"] for font in fonts), fonts
    return [font["familyName"] for font in fonts if not font["isCustomFont"]]


def check_text(page):
    assert system_fonts(page, ".sg-sign") == []
    assert "".join(page.locator(".sg-sign").all_text_contents()).startswith(SIGNS)
    assert page.locator(".sg-note .sg-sign").all_text_contents() == ["⩱"]


@pytest.mark.parametrize("theme", ["journal", "club"])
def test_in_our_themes(site, visit, theme):
    site.add({"sitegen.toml": f"theme = '{theme}'"}).page(PAGE)
    page = visit((site.output / "p/index.html").as_uri())
    check_text(page)
    label = page.locator(".sg-status > [aria-hidden]")
    page.locator("a.sg-move", has_text="Qxe5#").first.click()
    assert label.text_content() == "3. Qxe5#\xa0+−"
    page.locator("a.sg-move", has_text="e4").first.click()
    assert label.text_content() == "1. e4\xa0⩲"
    system_fonts(page, ".sg-status > [aria-hidden]")


@pytest.mark.parametrize("host", ["mkdocs", "sphinx"])
def test_in_other_hosts(tmp_path, visit, host):
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs/index.md").write_text(f"# Signs\n\n{PAGE}", "utf-8")
    (tmp_path / "mkdocs.yml").write_text("site_name: S\nplugins: [sitegen]\ntheme: {name: material, font: false}")
    (tmp_path / "docs/conf.py").write_text("extensions = ['myst_parser', 'sitegen.hosts.sphinx']")
    arguments = ["build"] if host == "mkdocs" else ["docs", "site"]
    subprocess.run([sys.executable, "-m", host, *arguments], cwd=tmp_path, check=True, capture_output=True)
    check_text(visit((tmp_path / "site/index.html").as_uri()))


def test_every_sign_that_we_print_is_in_a_font():
    printed = {char for code in range(256) for char in glyph(code).sign if not char.isascii()}
    assert printed - set(SIGNS) == {"−"}  # text fonts have the minus


def test_a_page_without_signs_carries_no_font(site):
    site.add({"course/1.md": fence("chess", "1. e4! e5"), "course/2.md": "Text"}).build()
    assert 'rel="next"' in site.html("course/1")
    assert "font-face" not in site.html("course/1")


@pytest.mark.parametrize(
    "html",
    [
        "<title>⩲</title>",
        '<img alt="a > ⩲">',
        "<script>'<b>⩲'</script>",
        "<select><option>⩲</select>",
        "<!-- > ⩲ -->",
        "♟\ufe0f",
    ],
)
def test_only_plain_text_gets_a_span(html):
    drawn = with_signs_drawn(f"<body>{html} 1 < 2 ∞</body>")
    assert drawn.startswith(f'<body>{html} 1 < 2 <span class="sg-sign">∞</span><svg')
    assert drawn.endswith("</svg></body>")
