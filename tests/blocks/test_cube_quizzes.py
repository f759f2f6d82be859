import re

import pytest
from helpers import ROOT, corpus, fence

from sitegen.blocks.fence import Fence, fence_types
from sitegen.blocks.reading import BlockReader
from sitegen.problems import Location, Problems
from sitegen.source import Source
from sitegen.words import Words

CENTRED = "XGID=aB-B--CaA---dEa--c-e----B-:0:0:1:00:0:0:0:0:10"
OWNED = CENTRED.replace(":0:0:1:00", ":1:1:1:00")
OFFERED = CENTRED.replace(":00:", ":D:")
FOUR = ["No double", "Double/take", "Double/pass", "Too good"]
EQUITIES = dict(zip(FOUR, [(0.5, 0.4), (0.6, 0.8), (0.8, 1.2), (1.2, 1.9)], strict=True))
PLAYS = """XGID=-b----E-C---eE---c-e----B-:0:0:1:43:0:0:0:0:10

    1. 3-ply       13/10 13/9                   eq:+0.010
    2. 3-ply       24/21 13/9                   eq:+0.005 (-0.005)
    3. 3-ply       24/20 13/10                  eq:-0.050 (-0.060)

eXtreme Gammon Version: 2.19
"""


def pasted(no_double, take, position=CENTRED):
    return f"""{position}

Analyzed in 3-ply
Player Winning Chances:   65.60% (G:39.00% B:1.60%)
Opponent Winning Chances: 34.40% (G:8.70% B:0.50%)

Cubeful Equities:
       No double:     {no_double:+.3f}
       Double/Take:   {take:+.3f}
       Double/Pass:   +1.000

eXtreme Gammon Version: 2.19
"""


def listing(answers, *ticked):
    return "\n" + "".join(f"- [{'x' if answer in ticked else ' '}] {answer}\n" for answer in answers)


def quiz(body, language="en"):
    problems = Problems()
    written = Fence(fence_types()["backgammon-quiz"], Source(body), Location("page.md", 1))
    (block,) = BlockReader(problems, Words(language)).read(written)
    return block, [problem.message for problem in problems]


def labels(block, only_right=False):
    answers = [answer for answer in block.answers if answer.right or not only_right]
    return [answer.name.label if answer.name else answer.plies[0].move for answer in answers]


@pytest.mark.parametrize(
    "typed",
    [
        FOUR,
        ["ND", "D/T", "D/P", "TG"],
        ["no redouble", "Redouble / Take", "double and drop", "Too good to double."],
        ["Kein Doppel", "Doppel/Annahme", "Doppeln/Aufgeben", "Zu gut"],
        ["No doblar", "Doblar/aceptar", "Doblar y pasar", "Demasiado bueno"],
        ["Pas de double", "Double/prend", "Double – passe", "Trop bon"],
        ["Geen dubbel", "Dubbel/aannemen", "Herdubbel/weigeren", "Te goed"],
    ],
)
def test_the_usual_ways_to_type_the_four_answers(typed):
    block, messages = quiz(f"position: {CENTRED}\n" + listing(typed, typed[2]))
    assert (labels(block), messages) == (FOUR, [])
    moves = [[ply.move for ply in answer.plies] for answer in block.answers]
    assert moves == [["no double"], ["double", "take"], ["double", "pass"], ["no double"]]


@pytest.mark.parametrize("language", ["en", "de", "es", "fr", "nl"])
@pytest.mark.parametrize(("position", "double"), [(CENTRED, "double"), (OWNED, "redouble")])
def test_each_language_reads_its_own_wording(language, position, double):
    typed = [Words(language)(key) for key in (f"no_{double}_take", f"{double}_take", f"{double}_pass", "too_good_pass")]
    block, messages = quiz(f"position: {position}\n" + listing(typed, typed[1]), language)
    assert (labels(block), messages) == (typed, [])


def test_one_answer_under_two_names_is_an_error():
    _, messages = quiz(f"position: {CENTRED}\n" + listing(["Too good", "No double/pass"], "Too good"))
    assert messages == ["this answer is the same move as an earlier one"]


@pytest.mark.parametrize("best", FOUR)
def test_analysis_supplies_and_checks_the_cube_actions(best):
    block, messages = quiz(pasted(*EQUITIES[best]))
    assert (labels(block), labels(block, only_right=True), messages) == (FOUR, [best], [])
    for ticked in FOUR:
        _, messages = quiz(pasted(*EQUITIES[best]) + listing(FOUR, ticked))
        warning = f"{ticked} is ticked, but the analysis contradicts it: its best is {best}"
        assert messages == ([] if ticked == best else [warning])


def test_no_double_covers_too_good_unless_it_claims_a_take():
    assert not quiz(pasted(1.2, 1.9) + listing(FOUR[:3], "No double"))[1]
    assert quiz(pasted(1.2, 1.9) + listing(["ND/T", "D/T"], "ND/T"))[1]


def test_an_offered_cube_is_taken_or_passed():
    block, messages = quiz(pasted(0.8, 1.2, OFFERED))
    assert (labels(block), labels(block, only_right=True), messages) == (["Take", "Pass"], ["Pass"], [])


def test_candidates_are_the_choices_in_board_order():
    block, messages = quiz(PLAYS)
    assert (labels(block), messages) == (["24/21 13/9", "24/20 13/10", "13/10 13/9"], [])
    assert labels(block, only_right=True) == ["13/10 13/9"]


@pytest.mark.parametrize(("ticked", "warnings"), [([0], 0), ([0, 1], 0), ([1], 1), ([0, 2], 1), ([3], 1)])
def test_a_close_second_may_be_ticked_beside_the_best(ticked, warnings):
    plays = ["13/10 13/9", "24/21 13/9", "24/20 13/10", "13/6"]
    assert len(quiz(PLAYS + listing(plays, *(plays[index] for index in ticked)))[1]) == warnings


def test_equities_and_notes_wait_for_the_reveal(site):
    site.write("cube.txt", pasted(0.8, 1.2))
    for body in (pasted(0.8, 1.2), "file: cube.txt\n"):
        html = site.page(fence("backgammon-quiz", f"{body}\n> Cash it."))
        question, *answers = html[html.index('class="sg sg-quiz"') :].split('<details class="sg-answer')
        assert "What is the cube action?" in question and "Cash it." not in question and "+1.200" not in question
        assert [re.sub("<.*?>", "", re.search("<summary>(.*?)</summary>", one)[1]) for one in answers] == FOUR
        assert all("+1.200" in answer.partition("</details>")[0] for answer in answers)
        assert "sg-right" in answers[2] and "Cash it." in answers[2]


@corpus("backgammon/*/0[2-7]_*.txt")
def test_real_cube_decisions_get_their_programs_verdict(site, path):
    # The file named RP ends "Too good to redouble / Pass".
    expected = {"NDT": 0, "NRT": 0, "DT": 1, "RT": 1, "DP": 2, "RP": 3}[path.name.split("_")[1]]
    site.write("cube.txt", path.read_bytes())
    html = site.page(fence("backgammon-quiz", "file: cube.txt"))
    assert re.findall(r'sg-right" id="quiz-answer(\d)"', html) == [str(expected + 1)]


def test_a_move_of_an_analysed_game_is_a_quiz_only_on_request(site):
    site.write("game.txt", (ROOT / "tests/data/gnubg/game.txt").read_bytes())
    keys = "file: game.txt\nrange: 2-2\n"
    assert "sg-solved" in site.page(fence("backgammon-quiz", keys))
    html = site.page(fence("backgammon-quiz", f"{keys}choices: shown"))
    assert "sg-solved" not in html and html.count("sg-answer sg-right") == 1 and "sg-answer sg-wrong" in html
