"""Quizzes in a PDF: on a worksheet, and in a book's chapters."""

import re
import subprocess

import pytest
from helpers import fence, program

from sitegen.cli import main

pytest.importorskip("typst")

PUZZLE = (
    '[FEN "2r3k1/5ppp/8/8/8/8/3R1PPP/3R2K1 w - - 0 1"]\n\n'
    "1. Rd8+ (1. Rc1? {Side%(n)dx} Rxc1+) Rxd8 2. Rxd8# {Note%(n)dx} *\n\n"
)
PLAY = fence("backgammon-quiz", "roll: 31\n\n- [ ] 24/20\n> Loose.\n- [x] 8/5 6/5\n> Solid.")
CUBE = fence(
    "backgammon-quiz",
    "XGID=-b----E-C---eE---c-e----B-:1:1:1:00:2:4:0:7:10\n\n- [x] No double\n> Early.\n- [ ] Double, take",
)


def puzzles(count):
    return "".join(PUZZLE % {"n": number} for number in range(1, count + 1))


@pytest.fixture
def make(tmp_path):
    """Gives the text of each page, or None if no PDF is made."""

    def make(name, text, *flags):
        (tmp_path / name).write_text(text, encoding="utf-8")
        pdf = tmp_path / "out.pdf"
        if main(["book", str(tmp_path / name), "-o", str(pdf), *flags]):
            assert not pdf.exists()
            return None
        printed = subprocess.run([program("pdftotext"), "-raw", pdf, "-"], capture_output=True, check=True)
        return [" ".join(page.split()) for page in printed.stdout.decode().split("\f")[:-1]]

    return make


@pytest.mark.parametrize("paper", ["a4", "a5", "letter"])
def test_twelve_puzzles_and_their_solutions_take_three_pages(make, paper):
    first, second, solutions = make("set.pgn", puzzles(12), "--worksheet", "--paper", paper)
    assert first.count("White to play and mate.") >= 6
    assert re.findall(r"(\d+) White to play", first + " " + second) == [str(number) for number in range(1, 13)]
    assert "Note" not in first + second
    assert re.findall(r"(?:Side|Note)\d+x", solutions) == [f"{w}{n}x" for n in range(1, 13) for w in ("Side", "Note")]


@pytest.mark.parametrize("paper", ["a4", "a5"])
def test_six_backgammon_quizzes_share_a_page_with_dice_cube_score_and_choices(make, paper):
    questions, solutions = make("p.md", (PLAY + CUBE) * 3, "--worksheet", "--paper", paper)
    assert questions.count("White to play 3-1. Cube centred at 1. Money play.") == 3
    assert questions.count("White is on roll. White owns the cube at 2. Match to 7: White 2, Black 4.") == 3
    assert questions.count("24/20") == 3
    for word in ("Loose.", "Solid.", "Early."):
        assert (questions.count(word), solutions.count(word)) == (0, 3)


def test_a_worksheet_says_what_it_leaves_out(make, capsys):
    text = "Prose.[^a]\n\n" + fence("chess", "1. e4") + "> " + PLAY.replace("\n", "\n> ") + "\n\n[^a]: A footnote.\n"
    questions, _ = make("p.md", text, "--worksheet")
    assert "24/20" in questions
    assert "Prose" not in questions
    assert "leaves out the text around the quizzes; 1 game" in capsys.readouterr().err


@pytest.mark.parametrize(("name", "text"), [("p.md", "Only words."), ("game.pgn", "1. e4 e5 2. Nf3 Nc6 *")])
def test_a_path_with_no_quiz_makes_no_worksheet(make, capsys, name, text):
    assert make(name, text, "--worksheet") is None
    assert "has no quiz" in capsys.readouterr().err


def test_whole_games_among_puzzles_are_left_out_with_a_warning(make, capsys):
    questions, _ = make("set.pgn", '[White "Ann"]\n\n1. e4 e5 *\n\n' + puzzles(2), "--worksheet")
    assert questions.count("to play") == 2
    assert "1 of the 3 games" in capsys.readouterr().err


def test_text_from_a_file_is_not_markup(make):
    typed = "#panic() $x$ @y <z> *b*"
    questions, solutions = make("set.pgn", f'[Event "{typed}"]\n' + puzzles(1).replace("Note1x", typed), "--worksheet")
    assert typed in questions
    assert typed in solutions


def test_a_book_gives_each_quiz_and_its_solution_the_page_of_the_other(make):
    pages = make("p.md", PLAY + "Words.\n\n" * 60 + "The end.", "--paper", "a5")
    (asked,) = [page for page in pages if "Solution on page" in page]
    (solved,) = [page for page in pages if "Solid." in page]
    assert "Loose." in solved
    assert "The end." not in solved.partition("Solid.")[2]
    forward, back = re.search(r"Solution on page (\d+)", asked), re.search(r"Quiz on page (\d+)", solved)
    assert int(forward[1]) - int(back[1]) == pages.index(solved) - pages.index(asked) > 0
