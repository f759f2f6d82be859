"""A gallery's viewer, by touch and by keyboard."""

import pytest
from hands import Point
from PIL import Image
from playwright.sync_api import expect


@pytest.fixture
def address(site, host):
    site.add({"a.md": "```gallery\nfiles: *.jpg\n```\n"})
    for colour in ("blue", "green", "red"):
        Image.new("RGB", (600, 400), colour).save(site.folder / f"content/{colour}.jpg")
    site.build()
    return host(site.output).rstrip("/") + "/a/"


def test_a_finger_swipes_and_back_closes(address, phone):
    hands = phone(address)
    hands.tap(hands.centre(".sg-gallery a >> nth=0"))
    hands.swipe(Point(330, 350), right=-270)
    expect(hands.page.locator(".sg-viewer span")).to_have_text("2 / 3")
    hands.back()
    expect(hands.page.locator(".sg-viewer")).to_have_count(0)
    assert hands.page.url == address


def test_keys_step_and_the_focus_returns(address, desktop):
    hands = desktop(address)
    links = hands.page.locator(".sg-gallery a")
    links.first.focus()
    hands.press("Enter", "End", "ArrowRight", "ArrowLeft")
    expect(hands.page.locator(".sg-viewer img").nth(1)).to_be_in_viewport(ratio=0.9)
    hands.press("Escape")
    expect(links.nth(1)).to_be_focused()
