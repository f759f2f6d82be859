"""Stepping and a quiz in the two other engines, through WebDriver, with a mouse at screen coordinates."""

import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from helpers import TERAO, Site, eventually, fence, program
from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.keys import Keys

QUIZ = fence("chess-quiz", "1. f3 e5 2. g4\n\n- [x] Qh4#\n> Mate.")
# As shares of the board's width. Black is at the bottom.
SQUARES = {"d8": (0.558, 0.908), "h4": (0.092, 0.442), "g5": (0.208, 0.558)}
CATCH_ERRORS = "window.errors = []; addEventListener('error', (event) => window.errors.push(event.message));"
# On a busy machine, keys sent through WebDriver come too slowly to reach a browser's limit.
HOLD_KEYS = """const [keys, done] = arguments;
const timer = setInterval(() => {
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key: keys.shift(), bubbles: true, cancelable: true }));
  if (!keys.length) done(clearInterval(timer));
}, 5);"""


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr")
    options.add_argument("--headless")
    options.set_preference("network.dns.disabled", True)  # it has no business with any host but ours
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextmanager
def virtual_display():
    """Gives the name of a free X display."""
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


@contextmanager
def webkit():
    driver_path = program("WebKitWebDriver")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    with virtual_display() as display:
        # Compositing with no graphics card is slow.
        environment = {**os.environ, "DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        with webdriver.WebKitGTK(options, webdriver.WebKitGTKService(driver_path, env=environment)) as driver:
            yield driver


@pytest.fixture(scope="module")
def address(tmp_path_factory, host):
    site = Site(tmp_path_factory.mktemp("engines"))
    site.add({"game.md": fence("backgammon", TERAO), "quiz.md": QUIZ}).build()
    return host(site.output)


@pytest.fixture(scope="module", params=[firefox, webkit], ids=["firefox", "webkit"])
def driver(request):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SE_OFFLINE", "true")  # or Selenium would download what it does not find
        with request.param() as driver:
            driver.set_window_size(1280, 900)
            yield driver


@pytest.fixture
def open_page(driver, address):
    def opened(path):
        driver.get("about:blank")  # a change of anchor alone would keep the last test's page
        driver.get(address + path)
        driver.execute_async_script(CATCH_ERRORS + "document.fonts.ready.then(() => arguments[0]());")

    yield opened
    assert driver.execute_script("return window.errors") == []


def point(driver, selector, across=0.5, down=0.5):
    box = driver.execute_script(
        "return document.querySelector(arguments[0]).getBoundingClientRect().toJSON()", selector
    )
    return round(box["x"] + across * box["width"]), round(box["y"] + down * box["height"])


def click(driver, *points):
    actions = ActionBuilder(driver, duration=0)
    for x, y in points:
        actions.pointer_action.move_to_location(x, y).click()
    actions.perform()


def press(driver, keys):
    webdriver.ActionChains(driver, duration=0).send_keys(keys).perform()


def text(driver, selector):
    return driver.execute_script("return document.querySelector(arguments[0])?.innerText ?? ''", selector)


def wait_for_move(driver, anchor, caption):
    eventually(lambda: driver.current_url.endswith(anchor) and caption in text(driver, ".sg-status"))
    shown, printed = driver.execute_script(
        "return [...arguments].map((board) => document.querySelector(board).getAttribute('aria-label'))",
        ".sg-viewer .sg-board",
        f"{anchor} .sg-board",
    )
    assert shown == printed


def test_stepping_by_button_key_and_back(driver, open_page):
    open_page("game/#game-1")
    wait_for_move(driver, "#game-1", "21$")
    next_button = point(driver, "button[title=Next]")
    click(driver, next_button, next_button, next_button)
    wait_for_move(driver, "#game-4", "21D")
    press(driver, Keys.LEFT)
    wait_for_move(driver, "#game-3", "52P")
    click(driver, point(driver, ".sg-stage a[href='#game-6']"))
    wait_for_move(driver, "#game-6", "41H")
    driver.back()
    wait_for_move(driver, "#game-3", "52P")


def test_the_address_follows_over_a_hundred_quick_steps(driver, open_page):
    """WebKit throws at the 101st change of address in a short time."""
    open_page("game/#game-1")
    keys = (["ArrowRight"] * 20 + ["ArrowLeft"] * 20) * 3 + ["ArrowRight"] * 10
    driver.execute_async_script(HOLD_KEYS, keys)
    wait_for_move(driver, "#game-11", "33B")


def test_a_quiz_is_answered_by_clicks_and_by_a_drag(driver, open_page):
    open_page("quiz/")
    d8, h4, g5 = (point(driver, ".sg-stage .sg-board", *SQUARES[name]) for name in ("d8", "h4", "g5"))
    hint = text(driver, ".sg-feedback")
    click(driver, d8, g5)
    eventually(lambda: text(driver, ".sg-feedback") != hint)
    assert "Correct" not in text(driver, ".sg-quiz")
    actions = ActionBuilder(driver, duration=0)
    actions.pointer_action.move_to_location(*d8).pointer_down().move_to_location(*g5).move_to_location(*h4).pointer_up()
    actions.perform()
    eventually(lambda: "Correct" in text(driver, ".sg-feedback"))
    assert "Mate." in text(driver, ".sg-quiz")
