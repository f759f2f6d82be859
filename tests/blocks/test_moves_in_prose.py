"""Lines in notes and running text, and the moves that `link_moves` finds in comments."""

import json
import re
from html import unescape

import chess
import mistune
import pytest
from helpers import fence

from sitegen.markdown.plugin import mistune_plugin

ITALIAN = fence("chess", "id: italian\n\n1. e4 e5 2. Nf3 Nc6 3. Bc4")
LINK = re.compile(r'<a class="sg-move sg-alt"[^>]*href="#([^"]+)">(.*?)</a>', re.S)


def page(text, folder=None):
    problems = []
    html = mistune.create_markdown(plugins=["table", mistune_plugin(folder, problems=problems)])(text)
    return html, problems


def frames_of(html):
    """Each frame's first ID, with that of the frame before it."""
    blocks = json.loads(re.search(r'class="sg-data">(.*?)</script>', html)[1])["blocks"].values()
    ids = [[next(iter(frame["ids"].values())) for frame in block["frames"]] for block in blocks]
    return {
        frame["anchor"]: (own[frame["previous"]], own[index])
        for block, own in zip(blocks, ids, strict=True)
        for index, frame in enumerate(block["frames"])
    }


def after(moves):
    board = chess.Board()
    for move in moves.split():
        board.push_san(move)
    return board.fen().split()[:2]


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        (ITALIAN + "Or {alt}`3. Bb5 a6`.", "e4 e5 Nf3 Nc6 Bb5 a6"),
        (ITALIAN + "- {line}`Nf6 4. Ng5`", "e4 e5 Nf3 Nc6 Bc4 Nf6 Ng5"),
        (ITALIAN + "| a |\n|---|\n| {threat}`4. Ng5` |", "e4 e5 Nf3 Nc6 Bc4 -- Ng5"),
        (ITALIAN + "{threat}`3. Nxe5`", "e4 e5 Nf3 -- Nxe5"),
        ("{alt}`italian: 2... d6`\n\n" + ITALIAN, "e4 e5 Nf3 d6"),
        (ITALIAN + fence("chess", "1. d4") + "{line}`italian-1w: c5`", "e4 c5"),
        (ITALIAN + fence("chess", "1. d4") + "{alt}`1... d5`\n\n" + fence("chess", "1. c4"), "d4 d5"),
        (fence("chess", "1. e4\n> {line}`1... c5 2. Nf3`\ne5"), "e4 c5 Nf3"),
        (fence("chess", "1. e4 e5 2. Nf3\n> {threat}`3. Nxe5`"), "e4 e5 Nf3 -- Nxe5"),
        (fence("chess-diagram", "caption: Try {line}`1... e6`\n\n1. e4"), "e4 e6"),
        (fence("chess-diagram", "1. e4\n> Or {alt}`1. d4`"), "d4"),
    ],
)
def test_a_line_reaches_the_position_that_its_author_meant(text, moves):
    html, problems = page(text)
    anchor = LINK.findall(html)[-1][0]
    assert not problems
    assert frames_of(html)[anchor][1].split()[:2] == after(moves)
    assert html.count(f'id="{anchor}"') == 1


def test_backgammon_lines_are_played_by_the_right_side():
    html, problems = page(fence("backgammon-diagram", "31P") + "{alt}`31: 24/20` {line}`42P` {threat}`61P`")
    frames = frames_of(html)
    assert not problems
    assert [frames[anchor][1].split(":")[3] for anchor, _ in LINK.findall(html)] == ["1", "-1", "1"]


@pytest.mark.parametrize(
    ("text", "severity", "words"),
    [
        ("{alt}`3. Bb6`", "error", "not a legal move"),
        ("{alt}`9... Nf6`", "error", "numbered otherwise"),
        ("{alt}`italain: 3. Bb5`", "error", "did you mean italian"),
        ("{line}`3... Nf5`", "warning", "not a legal move"),
        ("{threat}`4. Qh8`", "warning", "not a legal move"),
        ("{line}`import this`", "notice", "shown as text"),
    ],
)
def test_a_fault_is_reported_where_it_stands(text, severity, words):
    _, problems = page(f"{ITALIAN}\nSee {text}.")
    assert {(problem.severity, problem.where.line) for problem in problems} == {(severity, 7)}
    assert words in str(problems[0])


def test_there_is_no_threat_in_check():
    _, (problem,) = page(fence("chess", "1. e4 f5 2. Qh5+\n> {threat}`3. Qxe8`"))
    assert "a check must be answered" in problem.message


@pytest.mark.parametrize(
    ("comment", "linked"),
    [
        ("Or 2.f4!? exf4 3.Nf3, & 2...d6 is slow.", ["2.f4!?", "exf4", "3.Nf3"]),
        ("Now 2...d6 3.d4 or 2...Nf6.", ["2...d6", "3.d4", "2...Nf6"]),
        ("It threatens 3.Nxe5.", ["3.Nxe5"]),
        ("Later 3.Nxe5 may come.", []),
        ("If 2...f6, then 3.Nxe5.", ["2...f6", "3.Nxe5"]),
        ("Better is 2.Nc3. Here 2...Nf6 is usual.", ["2.Nc3"]),
        ("After Nc3, 2...Nf6 is usual.", []),
        ("Not 2...d6 3.Nxe6.", []),
        ("Not 2...Bb4+.", []),
        ("See https://example.org/?2...d6 and the d6 square.", []),
    ],
)
@pytest.mark.parametrize("form", ["{{{}}}", "\n> {}\n"])
def test_only_certain_runs_are_linked_and_the_text_stays_whole(comment, linked, form):
    html, problems = page(fence("chess", "link_moves: yes\n\n1. e4 e5 2. Nf3 " + form.format(comment) + " Nc6"))
    assert not problems
    assert [text for _, text in LINK.findall(html)] == linked
    assert comment in unescape(re.sub("<[^>]*>", "", html))


def test_a_backgammon_comment_links_other_plays_of_its_roll():
    html, _ = page(fence("backgammon", "link_moves: yes\n\n31P {Not 31: 24/20, nor 42: 8/4 6/4, nor 31: 24/19.}"))
    assert [text for _, text in LINK.findall(html)] == ["31: 24/20"]
