"""Reading a tree: its index, folds and transpositions."""

import pytest
from helpers import FRENCH, Site, fence
from playwright.sync_api import expect

IN_A_FOLD = "game-6w-Bg5-8b"


@pytest.fixture(scope="module")
def address(tmp_path_factory, host):
    site = Site(tmp_path_factory.mktemp("tree"))
    site.page(fence("chess", f"layout: tree\n\n{FRENCH}"))
    return host(site.output) + "p/"


def test_the_index_and_a_transposition_lead_to_their_moves_and_back(phone, address):
    hands = phone(address)
    status = hands.page.locator(".sg-status")
    hands.tap(hands.bring(".sg-index a[href='#game-3w-Nd2']", 500))
    expect(status).to_contain_text("3. Nd2")
    assert hands.is_uncovered(".sg-branch:has(#game-3w-Nd2) .sg-path span")
    assert hands.is_uncovered("#game-3w-Nd2")
    hands.tap(hands.bring(".sg-transposes a", 500))
    assert hands.anchor == "#game-4b"
    assert hands.is_uncovered("#game-4b")
    hands.back()
    expect(status).to_contain_text("3. Nd2")
    assert hands.is_uncovered(".sg-transposes a")
    hands.tap(hands.bring(".sg-branch:has(#game-3w-Nd2) .sg-path a", 500))
    assert hands.is_uncovered(".sg-index .sg-who")


def test_a_link_or_a_step_opens_a_fold(phone, desktop, address):
    assert phone(f"{address}#{IN_A_FOLD}").is_uncovered(f"#{IN_A_FOLD}")
    hands = desktop(f"{address}#game-5b")
    expect(hands.page.locator("#game-6w-Bg5")).to_be_hidden()
    hands.press("ArrowDown", "ArrowRight")
    assert hands.is_uncovered("#game-6w-Bg5")


def test_without_the_script_a_link_opens_a_fold_and_print_shows_all(visit, address):
    expect(visit(f"{address}#{IN_A_FOLD}", java_script_enabled=False).locator(f"#{IN_A_FOLD}")).to_be_in_viewport()
    page = visit(address, java_script_enabled=False)
    assert "Deep in a fold." not in page.inner_text("body")
    page.emulate_media(media="print")
    assert "Deep in a fold." in page.inner_text("body")
