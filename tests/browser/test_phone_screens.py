"""What a phone's small screen must not hide."""

import io

import pytest
from helpers import Site, fence
from PIL import Image
from playwright.sync_api import expect

PROSE = "A line of text.\n\n" * 20
QUIZ = "1. e4 e5 2. Bc4 Nc6 3. Qh5\n\n- [ ] Nf6 4. Qxf7#\n- [x] g6 4. Qf3 Nf6\n" + "> A note.\n>\n" * 15 + "- [ ] d6"
LESSON = """[Site "https://lichess.org/study/abcdefgh"]
[ChapterName "The ladder"]
[FEN "8/4k3/R7/8/8/8/8/1R2K3 w - - 0 1"]

{ How does White mate in two? } 1. Rb7+ { The rooks take turns. } Kd8 2. Ra8# 1-0
"""


def table(columns):
    return "".join(f"|{cell}" * columns + "|\n" for cell in ("Round", "-", "█" * 5)) + "\n"


@pytest.fixture(scope="module")
def pages(tmp_path_factory, host):
    site = Site(tmp_path_factory.mktemp("screens"))
    site.write("quiz.md", PROSE + fence("chess-quiz", QUIZ) + PROSE)
    site.write("tables.md", table(12) + table(2))
    site.add({"course.md": "---\ncourse: study.pgn\n---\n", "study.pgn": LESSON}).build()
    return host(site.output)


@pytest.fixture
def quiz(pages, phone):
    hands = phone(pages + "quiz/")
    hands.page.wait_for_selector(".sg-quiz.sg-live")
    return hands


def test_the_board_covers_no_choice_and_a_tapped_one_stays_put(quiz):
    point = quiz.bring(".sg-answer summary", y=150)
    assert all(quiz.is_uncovered(choice) for choice in quiz.page.locator(".sg-answer summary").all())
    quiz.tap(point)
    assert quiz.centre(".sg-answer summary") == point
    assert quiz.is_uncovered(".sg-answer summary") and quiz.is_uncovered(".sg-answer .sg-verdict")


def test_a_move_in_an_answer_brings_the_board_back(quiz):
    quiz.tap(quiz.bring(".sg-answer summary", y=150))
    move = quiz.page.locator(".sg-answer .sg-verdict a.sg-move").first
    quiz.tap(quiz.centre(move))
    assert quiz.is_uncovered(".sg-playable") and quiz.is_uncovered(move)


def test_the_board_stays_with_an_answer_until_the_reader_tries_again(quiz):
    quiz.tap(quiz.bring(".sg-right summary", y=600))
    quiz.bring(".sg-right summary", y=300)
    assert quiz.is_uncovered(".sg-playable")
    button = quiz.centre(".sg-try-again")
    quiz.tap(button)
    assert quiz.centre(".sg-try-again") == pytest.approx(button, abs=1)
    quiz.bring(".sg-answer summary", y=150)
    assert quiz.is_uncovered(".sg-answer summary")


def test_a_table_fades_only_where_it_goes_on(pages, phone):
    hands = phone(pages + "tables/")
    wide, narrow = hands.page.locator(".table").all()

    def fades(table):
        """Whether the black rule under its headings is pale at the right edge."""
        picture = Image.open(io.BytesIO(table.screenshot())).convert("L")
        darkest, _ = picture.crop((picture.width - 4, 0, picture.width - 2, picture.height)).getextrema()
        return darkest > 128

    assert fades(wide) and not fades(narrow)
    wide.evaluate("(table) => { table.scrollLeft = table.scrollWidth; }")
    hands.settle()
    assert not fades(wide)


def test_a_lesson_opens_on_its_question_and_board(pages, phone):
    hands = phone(pages + "course/the-ladder/")
    question, source = hands.page.get_by_text("How does White mate in two?"), hands.page.get_by_text("lichess.org")
    assert hands.is_uncovered(question) and hands.is_uncovered(".sg-viewer > .sg-board")
    assert source.bounding_box()["y"] > hands.page.get_by_text("The rooks take turns.").bounding_box()["y"]


def test_the_previews_warnings_wrap_leave_room_and_close(site, preview, phone):
    site.write("cup.csv", "White,Black,Result\n" + "Ann,Bob,soon\n" * 4)
    site.write("p.md", fence("standings", "file: cup.csv"))
    hands = phone(preview() + "p/")
    panel = hands.page.locator("#sitegen-problems")
    expect(panel).to_contain_text("is not a result")
    assert panel.bounding_box()["height"] < 0.3 * hands.page.viewport_size["height"]
    assert panel.locator("pre").evaluate("(text) => text.scrollWidth <= text.clientWidth")
    hands.tap(hands.centre(panel.get_by_role("button", name="Close")))
    expect(panel).to_have_count(0)
