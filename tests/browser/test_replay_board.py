import re

import pytest
from helpers import SCHOLAR, TERAO, fence
from PIL import Image
from playwright.sync_api import expect

ITALIAN = "id: it\n\n1. e4 e5 2. Nf3\n> Or {alt}`2. f4`.\nNc6 3. Bc4 Bc5 (3... Nf6 4. Ng5 (4. d3) d5) 4. c3\n> A note."
PAGE = fence("chess", ITALIAN) + "Prose.\n\n" * 40 + fence("backgammon", TERAO) + "\nSee {move}`it: 3. Bc4`."


@pytest.fixture
def open_page(site, visit):
    """From a folder on disk, with no server."""

    def opened(anchor="", text=PAGE, **options):
        site.page(text)
        return visit((site.output / "p/index.html").as_uri() + anchor, **options)

    return opened


def board(page, block):
    return page.locator(f"#{block} .sg-viewer > .sg-board")


def at(page, block, label, anchor=None):
    expect(page.locator(f"#{block} .sg-status > [aria-hidden]")).to_have_text(label)
    if anchor:
        assert page.evaluate("location.hash") == anchor


def is_uncovered(locator):
    """Whether the element is in the window, with nothing on top of it."""
    return locator.evaluate(
        """(element) => {
            const { left, top, width, height } = element.getBoundingClientRect();
            const onTop = (y) => element.contains(document.elementFromPoint(left + width / 2, y));
            return [top + 3, top + height - 3].every(onTop);
        }"""
    )


def test_buttons_step_and_the_address_follows(open_page):
    page = open_page()
    for button, label, anchor in [
        ("Next", "1. e4", "#it-1w"),
        ("Next", "1… e5", "#it-1b"),
        ("Go to the end", "4. c3", "#it-4w"),
        ("Previous", "3… Bc5", "#it-3b"),
        ("Go to the start", "Starting position", "#it"),
    ]:
        page.locator("#it").get_by_role("button", name=button).click()
        at(page, "it", label, anchor)
    at(page, "game", "Starting position")


def test_a_step_draws_the_scene_of_the_moves_own_picture_and_is_announced(open_page, site):
    page = open_page("#it-1b")
    page.keyboard.press("ArrowRight")
    drawn = (
        board(page, "it")
        .locator("use")
        .evaluate_all("(all) => all.map((use) => `${use.href.baseVal} ${use.getAttribute('transform')}`)")
    )
    uses = re.findall(r'<use href="(#\w+)" x="(\d+)" y="(\d+)"', (site.output / "p/boards/it-2w.svg").read_text())
    assert drawn[1:] == [f"{name} translate({x} {y})" for name, x, y in uses]
    assert "knights b1, f3" in board(page, "it").get_attribute("aria-label")
    expect(page.locator("#it [aria-live]")).to_have_text("White: knight from g1 to f3")


def test_variations_and_alternatives(open_page):
    page = open_page()
    page.click("#it-3b-Nf6")
    for key, label in [
        ("Right", "4. Ng5"),
        ("Right", "4… d5"),
        ("Right", "4… d5"),
        ("Left", "4. Ng5"),
        ("Left", "3… Nf6"),
        ("Left", "3. Bc4"),
        ("Right", "3… Bc5"),
    ]:
        page.keyboard.press(f"Arrow{key}")
        at(page, "it", label)
    page.click("a.sg-alt")
    at(page, "it", "2. f4", "#it-2w-alt-f4")
    page.keyboard.press("ArrowLeft")
    at(page, "it", "1… e5")


@pytest.mark.parametrize("size", [(1280, 800), (360, 640), (740, 360)], ids=str)
def test_an_address_restores_the_move_with_board_and_text_in_view(open_page, size):
    page = open_page("#game-13", width=size[0], height=size[1])
    expect(page.locator("#game .sg-status")).to_contain_text("13. 54O")
    page.evaluate("document.fonts.ready")
    for _ in range(13):
        caption = page.locator(page.evaluate("location.hash") + " .sg-caption")
        assert is_uncovered(board(page, "game"))
        assert is_uncovered(caption)
        assert caption.bounding_box()["width"] > 280
        page.keyboard.press("ArrowRight")
    at(page, "game", "26. Pass", "#game-26")


def test_keys_act_on_the_game_in_view_and_a_reference_leads_to_its_game(open_page):
    page = open_page()
    page.locator("#game-3").scroll_into_view_if_needed()
    page.keyboard.press("ArrowRight")
    at(page, "game", "1. 21$ = 13/11 6/5")
    at(page, "it", "Starting position")
    page.click("article > p > a.sg-move")
    at(page, "it", "3. Bc4", "#it-3w")
    assert is_uncovered(board(page, "it"))


def test_a_swipe_steps(open_page):
    page = open_page(width=360, height=640, has_touch=True)
    box, touch = board(page, "it").bounding_box(), page.context.new_cdp_session(page)
    for kind, x in (("touchStart", 250), ("touchMove", 180), ("touchMove", 120), ("touchEnd", None)):
        touch.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": box["y"] + 60}] if x else []}
        )
    at(page, "it", "1. e4")


@pytest.mark.parametrize(("motion", "slides"), [("no-preference", 1), ("reduce", 0)])
def test_pieces_slide_unless_motion_is_reduced(open_page, motion, slides):
    page = open_page(reduced_motion=motion)
    step = "document.querySelector('#it [title=Next]').click(), document.getAnimations().length"
    assert page.evaluate(step) == slides


@pytest.mark.parametrize(("name", "moves"), [("chess", SCHOLAR), ("backgammon", "31P-65R-42P")])
def test_flipping_gives_the_board_that_the_build_draws_for_the_other_side(open_page, name, moves):
    page = open_page(text=fence(name, moves) + fence(name, f"orientation: top\n{moves}"), reduced_motion="reduce")
    for block in ("game", "game2"):
        for _ in range(3):
            page.locator(f"#{block}").get_by_role("button", name="Next").click()

    def saved(block):
        page.click(f"#{block} .sg-menu summary")
        with page.expect_download() as download:
            page.locator(f"#{block}").get_by_text("Save picture").click()
        page.keyboard.press("Escape")
        return Image.open(download.value.path()).tobytes()

    other_side = saved("game2")
    assert saved("game") != other_side
    page.locator("#game").get_by_role("button", name="Flip").click()
    assert saved("game") == other_side


def test_the_menu_offers_the_link_and_the_position_by_keyboard(open_page):
    page = open_page("#it-1w")
    page.locator("#it [title='Flip the board']").focus()
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("textbox", name="Copy link")).to_have_value(page.url)
    assert page.get_by_role("textbox", name="Copy FEN").input_value().startswith("rnbqkbnr/pppppppp/8/8/4P3/8/")


@pytest.mark.parametrize("width", [1280, 360])
def test_with_javascript_off_a_token_lands_on_its_board_and_the_string_stays_in_reach(open_page, width):
    page = open_page(java_script_enabled=False, width=width)
    page.click("#game .sg-line >> text=63O >> nth=1")
    assert page.url.endswith("#game-16")
    expect(page.locator("#game-16 .sg-board")).to_be_in_viewport(ratio=1)
    line = page.locator("#game .sg-line").bounding_box()
    assert 0 <= line["y"] < line["y"] + line["height"] <= page.locator("#game-16 .sg-board").bounding_box()["y"]


def test_with_javascript_on_a_token_lands_on_its_board(open_page):
    page = open_page()
    page.click("#game .sg-line >> text=33B")
    expect(page.locator("#game-11 .sg-board")).to_be_in_viewport(ratio=1)
    assert board(page, "game").get_attribute("aria-label") == page.get_attribute("#game-11 .sg-board", "aria-label")


def test_print_shows_every_board_whole_and_no_controls(open_page):
    page = open_page(width=400)
    assert page.locator("#game .sg-step .sg-board:visible").count() == 0
    page.emulate_media(media="print")
    assert page.locator("#game .sg-step .sg-board:visible").count() == 26
    assert page.locator("button:visible, nav:visible").count() == 0
    assert set(page.locator("figure").evaluate_all("(all) => all.map((one) => getComputedStyle(one).breakInside)")) == {
        "avoid"
    }


def test_a_saved_edit_reloads_the_preview(site, preview, visit):
    site.write("p.md", fence("chess", "1. e4 e5"))
    page = visit(preview() + "p/#game-1w")
    site.write("p.md", fence("chess", "1. e4 Ke6"))
    expect(page.locator("#sitegen-problems")).to_contain_text("content/p.md:2:7")
    expect(page.locator(".sg-text")).to_contain_text("e5")
    site.write("p.md", fence("chess", "1. e4 c5"))
    expect(page.locator(".sg-text")).to_contain_text("c5")
    expect(page.locator("#sitegen-problems")).to_have_count(0)
    at(page, "game", "1. e4")
