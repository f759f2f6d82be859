"""Playing through a game as one side, by touch and by keyboard."""

import pytest
from hands import Point
from helpers import fence
from playwright.sync_api import expect

GAME = fence(
    "chess",
    "white: Ann\nblack: Bob\n\n1. e4 {The centre.} e5 2. Bc4 (2. Nf3) Nc6 3. Qh5 Nf6 4. Qxf7# {The end.} 1-0",
)
REPERTOIRE = fence("chess", "1. e4 (1. d4 d5 2. c4) (1. f3? e5) e5 (1... c5 2. c3) 2. Nf3 *")
BACKGAMMON = fence("backgammon", "31: 8/5 6/5\n65: 24/13\n43: 24/21 13/9")
PROSE = "A line of text.\n\n" * 20

# Chess squares are found from the board's geometry, and not from the data under test.
_MIDDLE_OF_SQUARE = """([name, fromBlack]) => {
  const { left, top, width } = document.querySelector(".sg-guess .sg-board").getBoundingClientRect();
  const file = name.charCodeAt(0) - 97, rank = name[1] - 1;
  const [column, row] = fromBlack ? [7 - file, rank] : [file, 7 - rank];
  return [left + width * (0.04 + 0.92 * (column + 0.5) / 8), top + width * (0.04 + 0.92 * (row + 0.5) / 8)];
}"""
# Likewise a point, counted by the player at the bottom.
_MIDDLE_OF_POINT = """(point) => {
  const { left, top, width, height } = document.querySelector(".sg-guess .sg-board").getBoundingClientRect();
  const [labels, lefts, , widths] = JSON.parse(document.querySelector(".sg-data").textContent).guessSpots[0];
  const index = labels.indexOf(point), scale = width / document.querySelector(".sg-spots").viewBox.baseVal.width;
  return [left + scale * (lefts[index] + widths[index] / 2), top + height * (point > 12 ? 0.2 : 0.8)];
}"""


class Guesser:
    def __init__(self, hands, side):
        self.hands, self.page, self.side = hands, hands.page, side
        hands.bring(".sg-viewer", y=260)
        hands.tap(hands.centre(".sg-menu summary"))
        self.press(f"Guess the moves as {side}")
        self.reads("Your move")
        hands.settle()

    def press(self, name):
        button = self.page.get_by_role("button", name=name)
        button.wait_for()
        self.hands.tap(self.hands.centre(button))

    def at(self, place):
        if place.isdigit():
            return Point(*self.page.evaluate(_MIDDLE_OF_POINT, place))
        return Point(*self.page.evaluate(_MIDDLE_OF_SQUARE, [place, self.side == "Black"]))

    def tap(self, places):
        for place in places.split():
            self.hands.tap(self.at(place))

    def reads(self, text):
        expect(self.page.locator(".sg-guess .sg-feedback")).to_contain_text(text)

    def is_asked_after(self, move):
        expect(self.page.locator(".sg-guess-log > div").first).to_contain_text(move)
        self.reads("Your move")

    def shown_text(self):
        return self.page.locator(".sg-game").inner_text()


@pytest.fixture
def guess(site, phone):
    def started(game, side, device=phone):
        site.page(PROSE + game + PROSE)
        return Guesser(device((site.output / "p/index.html").as_uri()), side)

    return started


def test_a_game_is_played_to_its_score_by_touch(guess):
    reader = guess(GAME, "White")
    assert "e4" not in reader.shown_text() and "The centre" not in reader.shown_text()
    reader.tap("d2 e2 e4")  # a change of mind about the piece is no miss
    reader.is_asked_after("e5")
    assert "The centre." in reader.shown_text() and "Bc4" not in reader.shown_text()
    reader.tap("g1 f3")
    reader.reads("g1 to f3. Not the move played")
    reader.hands.drag(reader.at("f1"), reader.at("c4"))
    reader.is_asked_after("Nc6")
    reader.press("Hint")
    reader.reads("Hint: d1")
    reader.press("Show me")
    reader.is_asked_after("Nf6")
    reader.hands.drag(reader.at("h5"), reader.at("f7"))
    reader.reads("2 of 4 at the first try")
    reader.press("Leave")
    expect(reader.page.locator(".sg-status")).to_contain_text("Qxf7#")
    assert reader.hands.is_uncovered(".sg-viewer > .sg-board")


def test_black_is_played_from_blacks_side_by_keyboard(guess, desktop):
    reader = guess(GAME, "Black", desktop)
    # The cursor starts on a1, which is at the top right.
    reader.hands.press(*["ArrowDown"] * 6, *["ArrowLeft"] * 4, "Enter", "ArrowUp", "ArrowUp", "Enter")
    reader.is_asked_after("Bc4")
    reader.hands.press("Tab", "ArrowRight", "Tab", "Enter")
    reader.is_asked_after("Qh5")
    reader.tap("g8 f6")
    reader.reads("2 of 3")
    reader.hands.press("Tab", "Enter")
    expect(reader.page.locator(".sg-guess")).to_have_count(0)
    reader.hands.press("ArrowLeft")
    expect(reader.page.locator(".sg-status")).to_contain_text("Nf6")


def test_a_repertoire_takes_any_sound_move_and_varies_its_replies(guess):
    reader = guess(REPERTOIRE, "White")
    reader.tap("f2 f3")
    reader.reads("Not the move played")
    reader.tap("d2 d4")
    reader.is_asked_after("d5")
    reader.tap("c2 c4")
    replies = set()
    for _ in range(2):
        reader.press("Try again")
        reader.tap("e2 e4")
        reader.is_asked_after("5")
        is_sicilian = "c5" in reader.shown_text()
        replies.add(is_sicilian)
        reader.tap("c2 c3" if is_sicilian else "g1 f3")
        reader.reads("2 of 2")
    assert replies == {True, False}


def test_a_line_goes_on_through_its_transposition(guess):
    reader = guess(fence("chess", "layout: tree\n\n1. d4 (1. Nf3 d5 2. d4) d5 2. Nf3 e6 3. c4 *"), "White")
    reader.tap("g1 f3")
    reader.is_asked_after("d5")
    reader.tap("d2 d4")
    reader.is_asked_after("e6")


def test_a_backgammon_play_is_made_in_any_order_on_a_board_without_its_arrows(guess):
    reader = guess(BACKGAMMON, "White")
    drawn = reader.page.locator(".sg-guess .sg-board use").count()
    reader.tap("6 5")
    expect(reader.page.locator(".sg-hop")).to_have_count(1)
    reader.tap("8 5")
    reader.reads("Correct")
    assert reader.page.locator(".sg-guess .sg-board use").count() == drawn + 2
    reader.is_asked_after("24/13")
    reader.tap("13 10")
    reader.reads("Not the move played")
    reader.tap("13 9 24 21")
    reader.reads("1 of 2")


def test_the_top_player_is_brought_to_the_bottom_and_moves_both_dice_at_once(guess):
    reader = guess(BACKGAMMON, "Black")
    reader.hands.drag(reader.at("24"), reader.at("13"))
    reader.reads("1 of 1")


def test_a_link_to_a_move_brings_the_game_back(guess):
    reader = guess(GAME, "White")
    reader.page.evaluate("location.hash = document.querySelectorAll('a.sg-move')[1].hash")
    expect(reader.page.locator(".sg-status")).to_be_visible()
    expect(reader.page.locator(".sg-guess")).to_have_count(0)
