"""A line in running text comes to the reader on a board, and leaves the text where it is."""

import pytest
from helpers import Site, fence
from playwright.sync_api import expect

FILLER = "\n\n" + "Prose that a reader has to scroll past.\n\n" * 25
DOCK = ".sg-dock:not([hidden])"


@pytest.fixture(scope="module")
def address(tmp_path_factory, host):
    site = Site(tmp_path_factory.mktemp("prose"))
    site.write(
        "p.md",
        fence("chess", "id: it\n\n1. e4 e5 2. Nf3 Nc6 3. Bc4")
        + FILLER
        + "Either {alt}`3. Bb5 a6 4. Ba4` or {alt}`3. Bb5 Nf6`, and not {move}`3. Bc4`."
        + FILLER
        + fence("backgammon-diagram", "id: five\ncaption: Then {line}`42P 61P`.\n\n31P")
        + FILLER,
    )
    site.build()
    return host(site.output) + "p/"


def shows(hands, anchor, label):
    expect(hands.page.locator(f"{DOCK} > p")).to_contain_text(label)
    assert hands.anchor == anchor
    expect(hands.page.locator("a.sg-alt[aria-current]").first).to_have_attribute("href", anchor)


def opened(phone, address, **size):
    hands = phone(address, **size)
    expect(hands.page.locator(".sg-dock.sg-live")).to_have_count(2)
    return hands


def test_the_board_comes_to_the_text_and_the_address_is_the_state(phone, address):
    hands = opened(phone, address)
    point = hands.bring("#it-text-3w-bb5", y=150)
    place = hands.scroll_y
    hands.tap(point)
    shows(hands, "#it-text-3w-bb5", "Bb5")
    assert hands.is_uncovered(f"{DOCK} .sg-board")
    next_button = hands.centre(f"{DOCK} [title=Next]")
    hands.tap(next_button)
    hands.tap(next_button)
    shows(hands, "#it-text-3w-bb5-a6-ba4", "Ba4")
    hands.reload()
    shows(hands, "#it-text-3w-bb5-a6-ba4", "Ba4")
    hands.back()
    expect(hands.page.locator(DOCK)).to_have_count(0)
    hands.forward()
    shows(hands, "#it-text-3w-bb5-a6-ba4", "Ba4")
    hands.tap(hands.centre(hands.page.locator("a[href='#it-text-3w-bb5']").nth(1)))
    hands.press("ArrowRight")
    shows(hands, "#it-text-3w-bb5-nf6", "Nf6")
    previous_button = hands.centre(f"{DOCK} [title=Previous]")
    hands.tap(previous_button)
    shows(hands, "#it-text-3w-bb5", "Bb5")
    hands.tap(previous_button)
    assert hands.anchor == "#it-text-3w-bb5--start"
    hands.tap(hands.centre(f"{DOCK} button"))
    expect(hands.page.locator(DOCK)).to_have_count(0)
    assert (hands.anchor, hands.scroll_y) == ("", place)


@pytest.mark.parametrize(("width", "height"), [(320, 568), (740, 360)])
def test_the_dock_never_hides_the_chosen_move_and_gives_way_to_the_game(phone, address, width, height):
    hands = opened(phone, address, width=width, height=height)
    hands.tap(hands.bring("#it-text-3w-bb5-a6", y=height - 70))
    assert hands.is_uncovered("#it-text-3w-bb5-a6")
    assert hands.is_uncovered(f"{DOCK} .sg-board")
    hands.press("Escape")
    expect(hands.page.locator(DOCK)).to_have_count(0)
    hands.tap(hands.centre("#it-text-3w-bb5-a6"))
    hands.page.locator("a[href='#it-3w']").last.dispatch_event("click")
    expect(hands.page.locator(DOCK)).to_have_count(0)


def test_a_diagram_in_view_shows_the_line_itself(phone, address):
    hands = opened(phone, address)
    hands.tap(hands.bring("#five a.sg-alt", y=480))
    over = hands.page.locator("#five .sg-over")
    assert hands.is_uncovered(over)
    assert over.bounding_box() == pytest.approx(hands.page.locator("#five .sg-board").first.bounding_box(), abs=1)
    expect(hands.page.locator(f"{DOCK} .sg-board")).to_be_hidden()
    first, next_button = over.inner_html(), hands.centre(f"{DOCK} [title=Next]")
    hands.tap(next_button)
    assert over.inner_html() != first
    hands.swipe((200, 500), down=-400)
    assert hands.is_uncovered(f"{DOCK} .sg-board")
    assert hands.centre(f"{DOCK} [title=Next]") == next_button
    hands.tap(hands.centre(f"{DOCK} button"))
    expect(over).to_have_count(0)


def test_an_address_that_was_sent_opens_at_its_move(phone, address):
    hands = opened(phone, address + "#it-text-3w-bb5-a6")
    hands.settle()
    shows(hands, "#it-text-3w-bb5-a6", "a6")
    assert hands.is_uncovered("#it-text-3w-bb5-a6")
