import subprocess

import pytest
from hands import Point
from helpers import fence, program
from playwright.sync_api import expect

from sitegen.games.backgammon.board.presenter import BackgammonPresenter

CHOICE = fence("backgammon-quiz", "roll: 31\n\n- [ ] 24/20\n> No point.\n- [x] 8/5 6/5\n> The best point.")
FIND = fence("chess-quiz", "1. f3 e5 2. g4\n\n- [x] Qh4#\n> Mate.")
DEFEND = fence("chess-quiz", "1. e4 e5 2. Bc4 Nc6 3. Qh5\n\n- [ ] Nf6 4. Qxf7#\n> Too slow.\n- [x] g6\n> Safe.")
CUBE = fence("backgammon-quiz", "position: 5:1 2:1 / 1:2\n\n- [ ] No double\n- [x] Double, take\n- [ ] Double, pass")
PROSE = "A line of text.\n\n" * 20

_MIDDLE_OF_SPOT = """(name) => {
  const [spots] = JSON.parse(document.querySelector(".sg-data").textContent).spots;
  const [, , x, y, width, height] = spots.find(([spot]) => spot === name);
  const toScreen = document.querySelector(".sg-spots").getScreenCTM();
  const point = new DOMPoint(x + width / 2, y + height / 2).matrixTransform(toScreen);
  return [point.x, point.y];
}"""
_PICTURE = """(board) => [...board.querySelectorAll("use")]
  .map((use) => use.getAttribute("href") + use.getAttribute("transform")).sort()"""


class Solver:
    """A reader at a page's one quiz. Each place is measured once, so a board that moves is missed."""

    def __init__(self, hands):
        self.hands, self.page = hands, hands.page
        self.page.wait_for_selector(".sg-quiz.sg-live")
        self.feedback = self.page.locator(".sg-feedback")
        self.come_back()
        self.question = self.picture()

    def come_back(self):
        self.hands.bring(".sg-playable", y=230)
        self._points = {name: self.hands.centre(f".sg-{name}") for name in ("take-back", "next", "try-again")}

    def at(self, place):
        if place not in self._points:
            self._points[place] = Point(*self.page.evaluate(_MIDDLE_OF_SPOT, place))
        return self._points[place]

    def tap(self, places):
        for point in [self.at(place) for place in places.split()]:
            self.hands.tap(point)

    def drag(self, origin, to):
        self.hands.drag(self.at(origin), self.at(to))

    def picture(self):
        return self.page.locator(".sg-playable > .sg-board").evaluate(_PICTURE)

    def reads(self, text):
        expect(self.feedback).to_contain_text(text)

    def has_no_verdict(self):
        return not any(sign in self.feedback.inner_text() for sign in "✓✗")


@pytest.fixture
def solve(site, phone):
    def opened(quiz, device=phone, after=PROSE, **options):
        site.page(PROSE + quiz + after)
        return Solver(device((site.output / "p/index.html").as_uri(), **options))

    return opened


def test_with_javascript_off_an_answer_opens_to_its_note(site, visit):
    site.page(CHOICE + FIND)
    page = visit((site.output / "p/index.html").as_uri(), java_script_enabled=False)
    assert not any(text in page.inner_text("main") for text in ("Correct", "The best point", "Qh4"))
    page.click("summary >> text=8/5 6/5")
    page.click("text=Show the answer")
    assert all(text in page.inner_text("main") for text in ("✓ Correct", "The best point", "Qh4", "Mate."))


@pytest.mark.parametrize(("start", "down"), [("d4", -90), ("h5", 90), ("g7", 90)])
def test_a_scroll_that_starts_on_the_board_is_no_move(solve, start, down):
    """From an empty square, from the other side's queen, and from a pawn that cannot go that way."""
    quiz = solve(DEFEND.replace("\n1. e4", "\norientation: black\n\n1. e4"))
    before = quiz.hands.scroll_y
    quiz.hands.swipe(quiz.at(start), down=down)
    assert abs(quiz.hands.scroll_y - before) > 40
    assert quiz.picture() == quiz.question
    quiz.come_back()
    quiz.tap("g7 g6")
    quiz.reads("✓ Correct: g6")


@pytest.mark.parametrize("device", ["phone", "desktop"])
def test_a_piece_is_dragged_and_the_page_stays(solve, request, device):
    quiz = solve(DEFEND, request.getfixturevalue(device))
    before = quiz.hands.scroll_y
    quiz.drag("g8", "e6")
    assert quiz.picture() == quiz.question and quiz.has_no_verdict()
    quiz.drag("g7", "g6")
    quiz.reads("✓ Correct")
    assert quiz.picture() != quiz.question and quiz.hands.scroll_y == before


def test_a_roll_is_judged_when_it_is_all_played_in_any_order(solve):
    quiz = solve(CHOICE, width=320)
    quiz.drag("8", "5")
    quiz.reads("8 to 5. Left to play: 1")
    assert quiz.picture() != quiz.question and quiz.has_no_verdict()
    quiz.tap("take-back")
    assert quiz.picture() == quiz.question
    for taps, verdict in [("6 5 8 5", "✓"), ("24 23 23 20", "✗"), ("8 5 6 5", "✓"), ("24 20", "✗")]:
        quiz.tap(taps)
        quiz.reads(verdict)


def test_a_checker_is_dragged_down_the_board_to_hit(solve):
    quiz = solve(fence("backgammon-quiz", "-62S\n\n- [x] 61: 13/7* 8/7"))
    quiz.drag("13", "7")
    quiz.drag("8", "7")
    quiz.reads("✓ Correct")


@pytest.mark.parametrize(
    ("game", "text", "taps"),
    [
        ("backgammon", "roll: 33\n\n- [x] 24/21 13/10 8/5(2)", "8 5 13 10 24 21 8 5"),
        ("backgammon", "roll: 22\n\n- [x] 24/16", "24 16"),
        ("backgammon", "position: bar:1 6:2 / 6:2\nroll: 42\n\n- [x] bar/21 6/4", "6 4 bar 21 6 4"),
        ("backgammon", "position: 5:1 2:2 / 1:2\nroll: 62\n\n- [x] 5/off 2/off", "2 off 5 off"),
        ("chess", "position: 4k3/8/8/8/8/8/8/4K2R w K - 0 1\n\n- [x] O-O", "e1 g1"),
        ("chess", "1. e4 a6 2. e5 d5\n\n- [x] exd6", "e5 d6"),
    ],
)
def test_moves_with_rules_of_their_own(solve, game, text, taps):
    quiz = solve(fence(f"{game}-quiz", text))
    quiz.tap(taps)
    quiz.reads("✓ Correct")


def test_a_long_move_goes_round_a_blot_and_is_not_guessed_between_two(solve):
    quiz = solve(fence("backgammon-quiz", "position: 13:1 9:1 / 15:1 17:1 19:1\nroll: 31\n\n- [x] 13/9\n- [ ] 9/6*/5"))
    quiz.tap("9 5")
    assert quiz.picture() == quiz.question
    quiz.tap("13 9")
    quiz.reads("✓ Correct")


def test_promotion_asks_for_the_piece(solve):
    quiz = solve(fence("chess-quiz", "position: 8/5P1k/8/8/8/8/8/4K3 w - - 0 1\n\n- [ ] f8=Q\n- [x] f8=N+"))
    for piece, verdict in [("queen", "✗"), ("knight", "✓")]:
        quiz.tap("f7 f8")
        assert quiz.has_no_verdict()
        quiz.hands.tap(quiz.hands.centre(quiz.page.get_by_role("button", name=piece)))
        quiz.reads(verdict)


def test_only_a_listed_move_gets_a_verdict(solve):
    quiz = solve(DEFEND)
    quiz.tap("d4 d5 g8 g5")
    assert quiz.picture() == quiz.question and quiz.has_no_verdict()
    quiz.tap("a7 a6")
    quiz.reads("not one of the answers")
    assert quiz.picture() != quiz.question and quiz.has_no_verdict()
    quiz.tap("g8 f6")
    quiz.reads("✗ Not the best: Nf6")
    quiz.tap("g8 g7 g6")
    quiz.reads("✓ Correct")


def test_try_again_is_fresh_and_moves_nothing_even_at_the_foot_of_the_page(solve):
    quiz = solve(DEFEND.replace("Safe.", "Safe. " * 200), after="")
    quiz.tap("g7 g6")
    expect(quiz.page.locator(".sg-right")).to_have_attribute("open", "")
    quiz.hands.swipe(Point(200, 680), down=-300)
    button = quiz.hands.centre(".sg-try-again")
    quiz.hands.tap(button)
    assert quiz.picture() == quiz.question and "Correct" not in quiz.page.inner_text(".sg-quiz")
    assert quiz.hands.centre(".sg-try-again") == pytest.approx(button, abs=1)
    for control in quiz.page.locator(".sg-quiz :is(button, summary)").all():
        box = control.bounding_box()
        assert min(box["width"], box["height"]) >= 44


def test_answering_by_keyboard(solve, desktop):
    quiz = solve(FIND, desktop)
    quiz.page.locator(".sg-surface").focus()
    # Black is at the bottom, so h1 is at the top left.
    quiz.hands.press(*["ArrowDown"] * 8, *["ArrowLeft"] * 8, *["ArrowRight"] * 4, "Enter")
    expect(quiz.page.locator(".sg-playable .sg-spoken")).to_contain_text("d8 to ")
    quiz.hands.press(*["ArrowUp"] * 4, *["ArrowLeft"] * 4, "Enter")
    quiz.reads("✓ Correct")
    expect(quiz.page.locator(".sg-quiz").get_by_text("Mate.")).to_be_visible()
    quiz.hands.press("Backspace")
    assert quiz.picture() == quiz.question
    expect(quiz.page.locator(".sg-quiz").get_by_text("Mate.")).to_be_hidden()


def test_the_keyboard_crosses_the_bar_in_its_row(solve, desktop):
    quiz = solve(CHOICE, desktop)
    quiz.page.locator(".sg-surface").focus()
    quiz.hands.press("ArrowDown", *["ArrowLeft"] * 8, "Enter", *["ArrowRight"] * 4, "Enter")
    quiz.reads("8 to 5")
    quiz.hands.press("ArrowLeft", "Enter", "ArrowRight", "Enter")
    quiz.reads("✓ Correct")


def test_being_shown_the_answer_is_not_getting_it_right(solve):
    quiz = solve(FIND)
    quiz.hands.tap(quiz.hands.centre(".sg-solution > summary"))
    quiz.reads("The answer: Qh4#")
    assert "Correct" not in quiz.page.inner_text(".sg-quiz") and quiz.picture() != quiz.question


def test_a_cube_quiz_is_answered_from_the_list_and_named_whole(solve):
    quiz = solve(CUBE)
    quiz.reads("from the list")
    quiz.hands.tap(quiz.hands.centre("summary:has-text('Pass')"))
    expect(quiz.feedback).to_have_text("✗ Not the best: Double, pass")
    quiz.hands.tap(quiz.hands.centre("summary:has-text('Take')"))
    expect(quiz.feedback).to_have_text("✓ Correct: Double, take")


def test_an_answers_line_is_played_on_the_board(solve):
    quiz = solve(DEFEND)
    quiz.hands.tap(quiz.hands.centre(".sg-wrong > summary"))
    first = quiz.picture()
    quiz.tap("next")
    quiz.reads("Qxf7#")
    mate = quiz.picture()
    quiz.tap("take-back")
    assert quiz.picture() == first != mate
    link = quiz.page.locator(".sg-quiz .sg-verdict a:has-text('Qxf7')")
    assert link.bounding_box()["height"] >= 44
    quiz.hands.tap(quiz.hands.centre(link))
    assert quiz.picture() == mate


def test_a_verdict_keeps_the_style_of_a_nactation_letter(solve):
    quiz = solve(fence("backgammon-quiz", "- [x] 64*O*\n- [ ] 64O"))
    quiz.hands.tap(quiz.hands.centre(".sg-right > summary"))
    expect(quiz.feedback.locator("i")).to_have_text("O")


def test_a_game_with_only_gestures_is_answered_without_giving_hints(solve, monkeypatch):
    monkeypatch.setattr(BackgammonPresenter, "hops", lambda *_: ())
    quiz = solve(CHOICE)
    quiz.tap("13")
    assert quiz.page.locator(".sg-picked").count() == 1
    quiz.tap("2")
    quiz.reads("not one of the answers")
    quiz.tap("6")
    assert not quiz.page.locator(".sg-target").count()
    quiz.tap("5 8 5")
    quiz.reads("✓ Correct")


def test_a_printed_quiz_stays_on_one_page(site, visit):
    quiz = fence("chess-quiz", "question: Question\n- [x] e4\n- [ ] d4")
    site.page("".join(f"## Part\n\n{'A line. ' * 30 * number}\n\n" + quiz * 3 for number in range(4)))
    pdf = visit((site.output / "p/index.html").as_uri()).pdf(format="A4")
    text = subprocess.run([program("pdftotext"), "-", "-"], input=pdf, capture_output=True, check=True).stdout.decode()
    counts = [(page.count("Question"), page.count("d4")) for page in text.partition("Solutions")[0].split("\f")]
    assert all(questions == answers for questions, answers in counts)
    assert sum(questions for questions, _ in counts) == 12
