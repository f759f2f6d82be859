"""The example site's lessons are true, and its instructions lead to it."""

import re
import subprocess
from urllib.request import urlopen

import chess
import pytest
from helpers import ROOT, fence, program


def block(lesson, holding):
    text = (ROOT / "content/lessons" / lesson).read_text("utf-8")
    return next(found for found in re.findall(r"```.*?```", text, re.DOTALL) if holding in found)


def printed_moves(html):
    return {re.sub("<.*?>", "", move) for move in re.findall(r'<a class="sg-move.*?</a>', html)}


def test_the_notation_lessons_game_is_printed_as_taught(site):
    shown = " ".join(printed_moves(site.page(block("chess-notation.md", "id: signs"))))
    assert [sign for sign in ("0-0", "exd6 e.p.", "cxb8N") if sign not in shown] == []
    assert "O-O" in (site.output / "p/downloads/signs.pgn").read_text("utf-8")


@pytest.mark.parametrize(
    ("style", "moves", "last"),
    [
        ("fide", "1. e4 d5 2. exd5", "exd5"),
        ("fide", "1. e4 e6 2. e5 d5 3. Bb5+ c6 4. a3 f5 5. exf6", "exf6 e.p."),
        ("fide long", "1. a3 e5 2. a4 e4 3. d4 exd3", "e4xd3 e.p."),
        ("fide nl", "position: Ke1 Pa7 / Kh8\n\n1. a8=Q+", "a8D+"),
        ("fide", "1. d4 a6 2. Nc3 a5 3. Bf4 a4 4. Qd2 a3 5. O-O-O", "0-0-0"),
        ("fide", "1. Nf3 a6 2. Ne5 a5 3. Nc4 d5 4. Nd6+", "Nd6+"),
    ],
)
def test_score_sheet_spellings(site, style, moves, last):
    html = site.page(fence("chess", f"print: {style}\n{'' if 'position' in moves else chr(10)}{moves}"))
    assert any(move.endswith(last) for move in printed_moves(html)), printed_moves(html)


def allows_mate(board, move):
    after = board.copy()
    after.push_san(move)
    return any(after.san(reply).endswith("#") for reply in after.legal_moves)


def test_the_first_chess_quiz_accepts_the_moves_that_stop_the_mate():
    quiz, board = block("chess-quiz.md", "threatens mate"), chess.Board()
    for move in re.search(r"^1\. .*", quiz, re.MULTILINE)[0].split():
        if not move.endswith("."):
            board.push_san(move)
    marked = {move: mark == "x" for mark, move in re.findall(r"- \[(.)\] (\S+)", quiz)}
    assert marked == {move: not allows_mate(board, move) for move in marked}
    assert {"g6", "Qe7", "Qf6", "Nh6"} <= set(marked)


def test_make_site_ends_with_a_way_to_see_the_site_that_works(site, preview):
    def recipe(target):
        command = [program("make"), "--dry-run", "--no-print-directory", target]
        return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout.splitlines()[-1]

    target = re.search(r"^echo .*'make (\w+)'", recipe("site"))[1]
    assert recipe(target).endswith("/sitegen serve")
    assert f"make {target} " in (ROOT / "README.md").read_text("utf-8")
    site.add({"index.md": "[On](games/a.md)", "games/a.md": fence("chess", "1. e4")})
    home = preview()
    link = re.search(r'href="([^"]+)">On<', urlopen(home).read().decode())[1]
    assert 'id="game-1w"' in urlopen(home + link.lstrip("/")).read().decode()
