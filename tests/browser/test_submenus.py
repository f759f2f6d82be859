"""The menu's second level, with no script."""

import pytest
from playwright.sync_api import expect

MENU = """
[[menu]]
title = "Teams"
url = "teams.md"
items = [{title = "First team", url = "first.md"}]
[[menu]]
title = "About the club"
items = [{title = "The history of the club since its founding", url = "history.md"}]
"""


@pytest.mark.parametrize("theme", ["journal", "club"])
def test_by_touch_and_by_keyboard(site, host, visit, theme):
    site.add({"sitegen.toml": f'theme = "{theme}"{MENU}', "teams.md": "A", "first.md": "B", "history.md": "C"}).build()
    page = visit(host(site.output), 360, 640, has_touch=True, java_script_enabled=False)
    opened = page.locator(".submenu[open] a")

    def tap(target):
        box = target.bounding_box()
        assert box["x"] >= 0 and box["x"] + box["width"] <= 360
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    tap(page.locator("summary").first)
    expect(opened).to_have_text(["Teams", "First team"])
    page.touchscreen.tap(180, 600)
    expect(opened).to_have_count(0)
    tap(page.locator("summary").first)
    tap(page.locator("summary").last)
    expect(opened).to_have_count(1)
    tap(opened)
    page.wait_for_url("**/history/")

    for key in ("Tab", "Tab", "Tab", "Enter", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    page.wait_for_url("**/first/")
    expect(page.locator("summary.current")).to_have_text("Teams")
