import subprocess

import pytest
from helpers import fence, program
from playwright.sync_api import expect

CHOICE = fence("backgammon-quiz", "roll: 31\n\n- [ ] 24/20\n> No point.\n- [x] 8/5 6/5\n> The best point.")
FIND = fence("chess-quiz", "1. f3 e5 2. g4\n\n- [x] Qh4#\n> Mate.")
# The middle of a few places, in the pixels of a 480-wide board. Black is at the bottom of the chess quiz.
PLACES = {8: (179, 330), 6: (271, 330), 5: (301, 330), 24: (421, 60), 23: (391, 60), 20: (301, 60)}
PLACES |= {"d8": (268, 436), "h4": (44, 212), "g5": (100, 268)}


@pytest.fixture
def open_quiz(site, visit):
    def opened(text, **options):
        site.page(text)
        return visit((site.output / "p/index.html").as_uri(), **options)

    return opened


def point(page, place):
    box = page.locator(".sg-playable").bounding_box()
    return [
        corner + offset * box["width"] / 480 for corner, offset in zip((box["x"], box["y"]), PLACES[place], strict=True)
    ]


def tap(page, *places):
    for place in places:
        page.mouse.click(*point(page, place))


def test_with_javascript_off_an_answer_opens_to_its_note(open_quiz):
    page = open_quiz(CHOICE + FIND, java_script_enabled=False)
    assert not any(text in page.inner_text("main") for text in ("Correct", "The best point", "Qh4"))
    page.click("summary >> text=8/5 6/5")
    page.click("text=Show the answer")
    assert all(text in page.inner_text("main") for text in ("✓ Correct", "The best point", "Qh4", "Mate."))


def test_answering_from_the_list_by_keyboard(open_quiz):
    page = open_quiz(CHOICE)
    drawn = page.locator(".sg-playable use")
    before = drawn.count()
    page.locator("summary").first.press("Enter")
    expect(page.locator(".sg-feedback")).to_contain_text("✗ Not the best")
    assert drawn.count() == before + 1, "an arrow shows the answer"


@pytest.mark.parametrize(
    ("taps", "feedback"),
    [
        ((6, 5, 8, 5), "✓ Correct"),
        ((24, 23, 23, 20), "✗ Not the best"),
        ((24, 20), "✗ Not the best"),
        ((8, 6), "not one of the answers"),
    ],
)
def test_answering_on_the_board(open_quiz, taps, feedback):
    page = open_quiz(CHOICE, width=360)
    tap(page, *taps)
    expect(page.locator(".sg-feedback")).to_contain_text(feedback)


def test_find_the_move_by_dragging(open_quiz):
    page = open_quiz(FIND)
    tap(page, "d8", "g5")
    expect(page.locator(".sg-feedback")).to_contain_text("✗")
    expect(page.get_by_text("Mate.")).to_be_hidden()
    page.mouse.move(*point(page, "d8"))
    page.mouse.down()
    page.mouse.move(*point(page, "h4"))
    page.mouse.up()
    expect(page.locator(".sg-feedback")).to_contain_text("✓ Correct")
    expect(page.get_by_text("Mate.")).to_be_visible()


def test_a_printed_quiz_stays_on_one_page(site, visit):
    quiz = fence("chess-quiz", "question: Question\n- [x] e4\n- [ ] d4")
    site.page("".join(f"## Part\n\n{'A line. ' * 30 * number}\n\n" + quiz * 3 for number in range(4)))
    pdf = visit((site.output / "p/index.html").as_uri()).pdf(format="A4")
    text = subprocess.run([program("pdftotext"), "-", "-"], input=pdf, capture_output=True, check=True).stdout.decode()
    counts = [(page.count("Question"), page.count("d4")) for page in text.split("\f")]
    assert all(questions == answers for questions, answers in counts)
    assert sum(questions for questions, _ in counts) == 12
