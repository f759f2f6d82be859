"""The replay board under a reader's finger: controls stay still, notes come into view, the address is the state."""

import re

import pytest
from helpers import ROOT, SCHOLAR, TERAO, Site, fence
from playwright.sync_api import expect

NEXT = ".sg-game [title=Next]"
PREVIOUS = ".sg-game [title=Previous]"
PROSE = "\n\n" + "Prose.\n\n" * 30
SIZES = [(320, 568), (390, 720), (740, 360), (1280, 800)]
EVALUATED = " ".join(
    f"{move} {{ [%eval 0.{number}] About {move}. }}"
    for number, move in enumerate(["e4", "e5", "Nf3", "Nc6", "Bb5", "a6", "Ba4", "Nf6", "O-O", "Be7"])
)
# A label that shows for a moment may be gone before a busy machine lets the test look.
NOTE_LABELS = """(button) => {
  window.labels = [];
  const changes = { childList: true, characterData: true, subtree: true };
  new MutationObserver(() => labels.push(button.textContent)).observe(button, changes);
}"""


def showcase_fence(name, containing=""):
    fences = re.findall(r"^```\w.*?^```$", (ROOT / f"content/games/{name}.md").read_text("utf-8"), re.S | re.M)
    return next(text for text in fences if containing in text)


@pytest.fixture(scope="module")
def address(tmp_path_factory, host):
    site = Site(tmp_path_factory.mktemp("replay"))
    site.write("terao.md", "{moves}`game`\n\n" + showcase_fence("terao-cameron") + PROSE + "[Away](opera.md)")
    site.write("opera.md", re.sub(r"\nid: .*", "", showcase_fence("opera-game")) + PROSE)
    site.write("graph.md", fence("chess", EVALUATED))
    site.write("table.md", fence("backgammon", "21D [S D20] 65R"))
    site.write("styled.md", showcase_fence("two-quiet-plays", containing="52*E* ="))
    site.write("two.md", fence("backgammon", TERAO) + fence("chess", "start: 2... Nc6\n" + SCHOLAR) + PROSE)
    site.build()
    return host(site.output)


def shows(hands, anchor, label):
    """The address, the caption and every highlight name one move."""
    expect(hands.page.locator(".sg-status > [aria-hidden]").first).to_contain_text(label)
    assert hands.anchor == anchor
    lit = hands.page.locator("a[aria-current=step]").evaluate_all("(all) => all.map((a) => a.getAttribute('href'))")
    assert set(lit) <= {anchor}


def note(hands, words):
    return hands.page.locator(".sg-note", has_text=words)


@pytest.mark.parametrize(("width", "height"), SIZES)
def test_next_stays_under_the_finger_and_brings_each_note(phone, address, width, height):
    hands = phone(address + "terao/", width=width, height=height)
    hands.page.evaluate("document.fonts.ready")
    for _ in range(3):  # a bar that sticks comes to rest by degrees
        hands.page.locator(NEXT).evaluate(
            "(button) => scrollBy(0, button.getBoundingClientRect().bottom + 4 - innerHeight)"
        )
    finger = hands.centre(NEXT)
    for number in (1, 2, 3):
        hands.tap(finger)
        shows(hands, f"#game-{number}", f"{number}. ")
        assert hands.centre(NEXT) == pytest.approx(finger, abs=1)
        assert hands.is_uncovered(f"#game-{number} .sg-note")
    for box in hands.page.locator(".sg-stage button, .sg-bar button, .sg-menu summary").all():
        assert min(box.bounding_box()["width"], box.bounding_box()["height"]) >= 44
    assert hands.is_uncovered(".sg-viewer > .sg-board")
    assert hands.page.locator(".sg-line").is_visible()
    assert hands.page.evaluate("document.documentElement.scrollWidth") == width


def test_previous_stays_under_the_finger_at_the_foot_of_the_game(phone, address):
    hands = phone(address + "terao/#game-26")
    hands.swipe((200, 600), down=-150)
    finger = hands.centre(PREVIOUS)
    for number in range(25, 19, -1):
        hands.tap(finger)
        shows(hands, f"#game-{number}", f"{number}. ")
        assert hands.centre(PREVIOUS) == pytest.approx(finger, abs=1)
        assert hands.is_uncovered(f"#game-{number} .sg-caption")


def test_a_repeated_tap_back_forward_and_reload_agree(phone, address):
    hands = phone(address + "terao/")
    entries = hands.page.evaluate("history.length")
    for _ in range(2):
        hands.tap(hands.bring(".sg-string a[href='#game-17']"))
        shows(hands, "#game-17", "31R")
        assert hands.is_uncovered("#game-17 .sg-note")
    hands.tap(hands.centre(".sg-line a[href='#game-18']"))
    assert hands.page.evaluate("history.length") == entries + 2
    for action in (hands.back, hands.reload):
        action()
        shows(hands, "#game-17", "31R")
        assert hands.is_uncovered("#game-17 .sg-note")
    hands.back()
    shows(hands, "", "Starting position")
    hands.forward()
    shows(hands, "#game-17", "31R")


def test_back_from_another_page_returns_to_the_foot(phone, address):
    hands = phone(address + "terao/#game-3")
    link = hands.bring("text=Away")
    hands.follow(link)
    hands.back()
    shows(hands, "#game-3", "52P")
    # The browser may restore the position before the fonts have come, and so miss by a few lines.
    assert abs(hands.centre("text=Away").y - link.y) < 200


def test_slow_fonts_do_not_take_back_a_scroll(phone, address):
    hands, fonts = phone(address + "graph/"), []
    hands.page.route("**/*.woff2", lambda route: fonts.append(route))
    hands.page.goto(address + "terao/#game-3", wait_until="domcontentloaded")
    hands.settle()
    for _ in range(2):
        hands.swipe((200, 600), down=-400)
    assert fonts
    hands.page.unroute("**/*.woff2")  # which lets them through
    hands.page.wait_for_load_state()
    hands.page.evaluate("document.fonts.ready")
    hands.settle()
    assert hands.page.locator("#game-3").bounding_box()["y"] < 0


def test_a_desktop_step_shows_the_note_and_flip_turns_the_diagrams(desktop, address):
    hands = desktop(address + "opera/#game-6b")
    hands.tap(hands.centre(NEXT))
    assert hands.is_uncovered(note(hands, "attacks two pawns"))
    hands.tap(hands.centre("[title='Flip the board']"))
    drawn = "(all) => all.map((use) => [use.getAttribute('href'), use.getAttribute('transform')])"
    board, diagram = (
        hands.page.locator(f"{svg} use").evaluate_all(drawn) for svg in (".sg-viewer > svg", "#game-7w .sg-board")
    )
    assert diagram == board


def test_a_graph_column_shows_board_note_and_number(phone, address):
    hands = phone(address + "graph/")
    hands.tap(hands.bring(".sg-graph a[href='#game-2w']", y=600))
    shows(hands, "#game-2w", "0.2")
    assert hands.is_uncovered(".sg-viewer > .sg-board")
    assert hands.is_uncovered(note(hands, "About Nf3"))


def test_a_fork_is_taken_by_tap_or_key_and_has_a_way_back(phone, address):
    hands = phone(address + "terao/#game-3")
    hands.tap(hands.centre(".sg-lines button:has-text('21d =') >> nth=-1"))
    assert "-alt-" in hands.anchor
    hands.tap(hands.centre("text=Back to the game"))
    shows(hands, "#game-4", "21D")
    hands.press("ArrowLeft", "ArrowDown", "ArrowRight")
    assert "-alt-" in hands.anchor
    hands.press("Escape")
    shows(hands, "#game-4", "21D")


def test_the_row_of_the_played_move_goes_on(phone, address):
    hands = phone(address + "table/")
    hands.page.locator("details.sg-analysis").evaluate_all("(all) => all.forEach((one) => one.open = true)")
    hands.tap(hands.bring("#game-1-choice2", y=500))
    hands.tap(hands.centre(NEXT))
    shows(hands, "#game-2", "65R")


def test_a_caption_keeps_its_nactation_style(phone, address):
    hands = phone(address + "styled/")
    hands.tap(hands.bring(".sg-text a.sg-move:has(i, em):has-text('52E')", y=500))
    expect(hands.page.locator(".sg-status :is(i, em)")).to_have_text("E")


def test_keys_act_on_the_game_in_view_or_on_nothing(desktop, address):
    hands = desktop(address + "two/#game-3")
    hands.bring("#game2 .sg-viewer")
    hands.press("ArrowRight")
    assert hands.anchor == "#game2-3w"
    hands.press(*["ArrowLeft"] * 5)
    hands.reload()
    expect(hands.page.locator("#game2 .sg-status")).to_contain_text("Starting position")
    hands.bring("footer")
    before = hands.scroll_y, hands.anchor
    hands.press("ArrowRight")
    assert (hands.scroll_y, hands.anchor) == before


def test_fast_stepping_keeps_within_safaris_limit_and_the_address_catches_up(desktop, address):
    hands = desktop(address + "terao/#game-3", reduced_motion="reduce")
    writes = hands.page.evaluate(
        """() => {
          let writes = 0;
          const write = history.replaceState.bind(history);
          history.replaceState = (...all) => { writes++; write(...all); };
          for (let step = 0; step < 121; step++) {
            document.querySelector(step % 2 ? "[title=Previous]" : "[title=Next]").click();
          }
          document.querySelector("[title=Next]").click();
          return writes;
        }"""
    )
    assert writes < 60
    expect(hands.page).to_have_url(re.compile("#game-5$"))


def test_after_copying_the_label_returns_and_keys_step(desktop, address):
    hands = desktop(address + "terao/#game-3", permissions=["clipboard-read", "clipboard-write"])
    hands.tap(hands.centre(".sg-menu summary"))
    button = hands.page.locator(".sg-menu p:has(input) button").first
    button.evaluate(NOTE_LABELS)
    hands.tap(hands.centre(button))
    hands.page.wait_for_function("labels.includes('Copied')")
    assert hands.page.evaluate("navigator.clipboard.readText()") == hands.page.url
    expect(button).to_have_text("Copy link")
    hands.press("ArrowRight")
    shows(hands, "#game-4", "21D")


def test_autoplay_goes_on_until_the_reader_scrolls(phone, address):
    hands = phone(address + "terao/#game-11")
    hands.tap(hands.centre("[title='Play through']"))
    expect(hands.page).to_have_url(re.compile(r"#game-(1[3-9]|2\d)$"))
    expect(hands.page.locator("[title=Pause]")).to_be_visible()
    hands.swipe((200, 600), down=-150)
    expect(hands.page.locator("[title='Play through']")).to_be_visible()


def test_focus_never_goes_behind_the_board(phone, address):
    hands = phone(address + "terao/#game-13")
    hands.page.locator("#game-13 a.sg-move").focus()
    for _ in range(3):
        hands.press("Shift+Tab")
        assert hands.is_uncovered(":focus")
