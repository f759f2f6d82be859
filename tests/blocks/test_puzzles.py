import json
import re

import pytest
from helpers import fence

BACK_RANK = '[FEN "2r3k1/5ppp/8/8/8/8/3R1PPP/3R2K1 w - - 0 1"]\n\n'
SOLVED = BACK_RANK + "{Look down.} 1. Rd8+ (1. Rc1? {Careless.} Rxc1+) Rxd8 {Forced.} 2. Rxd8# {Done.} *\n\n"
UNSOLVED = BACK_RANK + "*\n\n"


def puzzles(html):
    blocks = json.loads(re.search(r'class="sg-data">(.*?)</script>', html)[1])["blocks"]
    return {name: block.get("puzzle") for name, block in blocks.items()}


def from_file(site, text, keys="", game="chess", name="set.pgn"):
    site.write(name, text)
    return site.page(fence(f"{game}-quiz", f"file: {name}\n{keys}"))


def verdicts(turn):
    return [attempt["right"] for attempt in turn["attempts"]]


def test_each_game_is_a_puzzle_with_all_its_notes(site):
    html = from_file(site, SOLVED * 2)
    assert [puzzle["set"]["number"] for puzzle in puzzles(html).values()] == [1, 2]
    question, solution = html.split('<details class="sg-solution">')[:2]
    assert "Look down." in question and "White to play and mate." in question
    assert all(note in solution for note in ("Careless.", "Forced.", "Done."))
    ids = re.findall(r' id="([^"]+)"', html)
    assert len(ids) == len(set(ids))
    assert set(re.findall(r'href="#(quiz[^"]*)"', html)) <= set(ids)


@pytest.mark.parametrize(
    ("variation", "right"),
    [("1. d4!", True), ("1. d4", False), ("1. d4?! d5", False), ("1. e3 f6 2. a3 g5 3. Qh5#", True),
     ("1. f3 e5 2. g4 Qh4#", False), ("1. e3? f6 2. a3 g5 3. Qh5#", False)],
)  # fmt: skip
def test_a_variation_is_right_by_its_sign_or_its_mate(site, variation, right):
    turns = puzzles(from_file(site, f"1. e4 ({variation}) e5 2. Nf3 *"))["quiz"]["turns"]
    assert verdicts(turns[0]) == [True, right]


def test_a_mate_that_is_not_written_is_right(site):
    html = from_file(site, '[FEN "6k1/5ppp/8/8/8/8/8/RR4K1 w - - 0 1"]\n\n1. Ra8# *')
    assert verdicts(puzzles(html)["quiz"]["turns"][0]) == [True, True]


def test_a_feed_has_the_whole_solution(site):
    post = "---\ntitle: Mates\ndate: 2020-01-01\n---\n" + fence("chess-quiz", "file: set.pgn")
    site.add({"sitegen.toml": 'base_url = "https://example.org/"', "set.pgn": SOLVED, "post.md": post}).build()
    feed = (site.output / "feed.xml").read_text("utf-8")
    assert all(text in feed for text in ("Look down.", "Rd8+", "Rxc1+", "Careless.", "Forced.", "Rxd8#", "Done."))


def test_the_solver_can_be_second(site):
    html = from_file(site, "1. e4 e5 2. Nf3 Nc6 *", "solver: second")
    assert "After 1. e4: Black to play." in html.replace("\xa0", " ")
    assert len(puzzles(html)["quiz"]["turns"]) == 2


def test_games_with_no_solution_are_reported_once(site):
    site.add({"set.pgn": UNSOLVED + SOLVED + UNSOLVED, "p.md": fence("chess-quiz", "file: set.pgn")})
    (problem,) = site.problems()
    assert "2 of the 3 games" in problem.message and "--analyse --quiz" in problem.hint
    site.write("set.pgn", UNSOLVED * 3)
    (problem,) = site.problems()
    assert "none of the 3 games" in problem.message


def test_a_slice_keeps_its_numbers_and_keys(site):
    whole = puzzles(from_file(site, SOLVED + "1. e4 *"))["quiz2"]
    part = puzzles(from_file(site, SOLVED + "1. e4 *", "game: 2\nset: mates, 2 of 2"))["quiz"]
    assert part["key"] == whole["key"]
    assert part["set"] == {"first": "quiz", "name": "mates", "number": 2, "total": 2}


@pytest.mark.parametrize(
    ("keys", "message"),
    [("solver: black", "not a value"), ("set: a, 2 of 2", "do not fit"), ("choices: shown", "no list")],
)
def test_bad_keys(site, keys, message):
    site.add({"set.pgn": SOLVED * 2, "p.md": fence("chess-quiz", f"file: set.pgn\n{keys}")})
    (problem,) = site.problems()
    assert message in problem.message and problem.where.line == 3


@pytest.mark.parametrize(
    ("answers", "is_played_out"),
    [("- [x] e4 e5 2. Nf3", True), ("- [x] e4 e5", False), ("- [x] e4 e5 2. Nf3\n- [ ] d4", False)],
)
def test_only_a_hidden_answer_with_a_second_move_is_played_out(site, answers, is_played_out):
    assert bool(puzzles(site.page(fence("chess-quiz", answers)))["quiz"]) == is_played_out


def test_a_cube_action_is_asked_with_buttons(site):
    html = site.page(fence("backgammon-quiz", "- [x] 31: 8/5 6/5\n42: 8/4 6/4\nDouble\nTake"))
    turn = puzzles(html)["quiz"]["turns"][1]
    assert len(turn["choices"]) == 2 and verdicts(turn) == [False, True]
