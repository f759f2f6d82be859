"""Quizzes and puzzles as the browser prints them."""

import subprocess

import pytest
from helpers import fence, program
from playwright.sync_api import expect

PUZZLE = '[FEN "2r3k1/5ppp/8/8/8/8/3R1PPP/3R2K1 w - - 0 1"]\n\n1. Rd8+ (1. Rc1? Rxc1+) Rxd8 2. Rxd8# {Note%dx} *\n\n'


def sheets_of(page):
    printed = subprocess.run([program("pdftotext"), "-", "-"], input=page.pdf(format="A4"), capture_output=True)
    return printed.stdout.decode().split("\f")[:-1]


@pytest.mark.parametrize("has_script", [True, False])
def test_twelve_puzzles_take_two_pages_and_their_solutions_a_third(site, visit, has_script):
    site.write("set.pgn", "".join(PUZZLE % number for number in range(1, 13)))
    site.page(fence("chess-quiz", "file: set.pgn"))
    page = visit((site.output / "p/index.html").as_uri(), java_script_enabled=has_script)
    expect(page.locator(".sg-puzzle")).to_have_count(int(has_script))
    expect(page.locator(".sg-printed")).to_be_hidden()
    *questions, solutions = sheets_of(page)
    assert len(questions) == 2
    assert "".join(questions).count("to play and mate") == 12
    assert "(12)" in questions[1]
    assert "Rd8" not in "".join(questions)
    assert solutions.count("Rxc1+") == 12
    assert all(f"Note{number}x" in solutions for number in range(1, 13))


def test_an_answered_quiz_prints_as_a_question(site, visit):
    site.page(fence("backgammon-quiz", "roll: 31\n\n- [ ] 24/20\n> Loose.\n- [x] 8/5 6/5\n> *Solid*."))
    page = visit((site.output / "p/index.html").as_uri())
    expect(page.locator(".sg-live")).to_have_count(1)
    board = page.locator(".sg-stage .sg-board")
    asked = board.inner_html()
    page.locator(".sg-right summary").click()
    assert board.inner_html() != asked
    question, solutions = sheets_of(page)
    assert board.inner_html() == asked
    assert "White to play 3-1. Cube centred at 1. Money play." in question
    assert "24/20" in question
    assert not any(word in question for word in ("Solid", "Correct"))
    assert all(word in solutions for word in ("Solid.", "Loose.", "Correct"))
    anchors = page.locator("body [id]").evaluate_all("(all) => all.map((one) => one.id)")
    assert len(anchors) == len(set(anchors))
