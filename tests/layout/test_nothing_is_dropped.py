"""A word of its own goes into every place that can hold one, and each must reach the page, the feed and the book."""

import random
import re
import subprocess
from html import unescape
from itertools import count, pairwise

import chess
import feedparser
import pytest
from helpers import fence, program

from sitegen.cli import main
from sitegen.games.backgammon.notation import format_legs
from sitegen.games.backgammon.replay import play_ply
from sitegen.games.backgammon.rules.plays import BAR, OFF, format_dice, legal_plays, roll
from sitegen.games.backgammon.rules.state import State

SEEDS = range(6)
BOOK_SEEDS = range(2)  # a PDF takes longer


class Writer:
    """Random annotated lines. `words` gathers all that must be found again."""

    def __init__(self, seed):
        self.seed = seed
        self.chance, self.words, self._numbers = random.Random(seed), [], count()

    def word(self):
        self.words.append(f"zq{next(self._numbers)}x")
        return self.words[-1]

    def maybe(self, write, share=0.5):
        return write() if self.chance.random() < share else ""

    def comment(self):
        return f" {{{self.word()}}} "

    def note(self):
        return f"\n> {self.word()}\n"

    def remarks(self):
        return self.maybe(self.comment) + self.maybe(self.note, 0.3)

    def chess_line(self, board, length, depth=0, first=None):
        board, text = board.copy(), ""
        for _ in range(length):
            move, other = self.chance.sample(list(board.legal_moves), 2) if board.legal_moves.count() > 1 else (0, 0)
            if not move:
                break
            move, first = first or move, None
            text += f" {board.fullmove_number}{'.' if board.turn else '...'} {board.san(move)}{self.remarks()}"
            if depth < 2 and other != move and self.chance.random() < 0.5:
                text += f" ({self.maybe(self.comment)}{self.chess_line(board, 2, depth + 1, other)[0]})"
            board.push(move)
        return text, board

    def turn(self, state, dice=None):
        dice = dice or roll(*self.chance.sample(range(1, 7), 2))
        return play_ply(state, dice, self.chance.choice(legal_plays(state.board, dice)))

    def backgammon_line(self, state, length, depth=0):
        text = ""
        for _ in range(length):
            ply = self.turn(state)
            text += f"\n{format_dice(ply.action.dice)}: {format_legs(ply.action.legs)}{self.remarks()}"
            if depth < 2 and self.chance.random() < 0.5:
                text += f"\n({self.maybe(self.comment)}{self.backgammon_line(state, 2, depth + 1)[0]}\n)"
            state = ply.after
        return text, state

    def sgf_line(self, state, length, depth=0):
        if not length:
            return ""
        branches = []
        for _ in range(2 if depth < 2 and self.chance.random() < 0.6 else 1):
            ply = self.turn(state)
            points = [point for leg in ply.action.legs for hop in pairwise(leg.points) for point in hop]
            letters = "".join(_sgf_point(point, ply.side) for point in points)
            node = f";{'WB'[ply.side]}[{format_dice(ply.action.dice)}{letters}]C[{self.word()}]"
            branches.append(node + self.sgf_line(ply.after, length - 1, depth + len(branches)))
        return "".join(f"({branch})" for branch in branches) if len(branches) > 1 else branches[0]

    def keys(self, *names):
        return "".join(f"{name}: {self.word()}\n" for name in names)


def _sgf_point(point, side):
    if point in (BAR, OFF):
        return "y" if point == BAR else "z"
    return chr(ord("a") + (point - 1 if side == 0 else 24 - point))


def published(site, text):
    """The page's HTML without the script's data, and its entry in the feed."""
    site.write("sitegen.toml", 'base_url = "https://example.org/"')
    site.write("p.md", f"---\ndate: 2024-01-01\n---\n{text}")
    site.build()
    (entry,) = feedparser.parse((site.output / "feed.xml").read_bytes()).entries
    return re.sub("<script.*?</script>", "", site.html("p")), entry.content[0].value


def printed(site):
    """The text of the page's PDF, with no spaces, since a line may break anywhere."""
    pytest.importorskip("typst")
    pdf = site.output.parent / "p.pdf"
    assert main(["book", str(site.output.parent / "content/p.md"), "-o", str(pdf)]) == 0
    text = subprocess.run([program("pdftotext"), "-raw", pdf, "-"], capture_output=True, check=True).stdout
    return "".join(text.decode().split())


def assert_all_shown(site, writer, text):
    for html in published(site, text):
        shown = unescape(re.sub("<[^>]*>", " ", html))
        assert [word for word in writer.words if word not in shown] == []
    assert len(writer.words) > 3
    if writer.seed in BOOK_SEEDS:
        in_book = printed(site)
        assert [word for word in writer.words if word not in in_book] == []


@pytest.mark.parametrize("seed", SEEDS)
def test_chess_games_diagrams_and_quizzes(site, seed):
    writer, text = Writer(seed), ""
    for layout in ("book", "steps", "table"):
        for name in ("chess", "chess-diagram", "chess-quiz"):
            keys = f"layout: {layout}\nboards: {writer.chance.choice(['all', 'notes', 'none'])}\n"
            body = keys + writer.keys("caption", "event", "white", "annotator")
            line, board = writer.chess_line(chess.Board(), writer.chance.randint(0, 4))
            if name == "chess-quiz":
                body += writer.keys("question")
                for mark, move in zip("x ", writer.chance.sample(list(board.legal_moves), 2), strict=True):
                    line += f"\n- [{mark}] {writer.maybe(writer.comment)}{writer.chess_line(board, 3, 0, move)[0]}"
            text += fence(name, f"{body}\n{writer.comment()}{line}")
    assert_all_shown(site, writer, text)


@pytest.mark.parametrize("seed", SEEDS)
def test_backgammon_games_diagrams_and_quizzes(site, seed):
    writer, text = Writer(seed), ""
    for layout in ("book", "steps"):
        for name in ("backgammon", "backgammon-diagram", "backgammon-quiz"):
            body = f"layout: {layout}\n{writer.keys('caption', 'event')}\n{writer.note()}"
            line, state = writer.backgammon_line(State(), writer.chance.randint(1, 3))
            if name == "backgammon-quiz":
                for mark, play in zip("x ", legal_plays(state.board, roll(2, 1)), strict=False):
                    ply = play_ply(state, roll(2, 1), play)
                    line += f"\n- [{mark}] 21: {format_legs(ply.action.legs)}{writer.remarks()}"
                    line += writer.backgammon_line(ply.after, 2)[0]
            elif writer.chance.random() < 0.5:
                line += f"\n21{writer.comment()}"
            text += fence(name, body + line)
    assert_all_shown(site, writer, text)


@pytest.mark.parametrize("seed", SEEDS)
def test_sgf(site, seed):
    writer = Writer(seed)
    site.write("m.sgf", f"(;FF[4]GM[6]C[{writer.word()}]{writer.sgf_line(State(), 4)})")
    assert_all_shown(site, writer, fence(("backgammon", "backgammon-diagram")[seed % 2], "file: m.sgf"))


@pytest.mark.parametrize("name", ["backgammon", "backgammon-diagram", "backgammon-quiz"])
def test_tables(site, name):
    body = """XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10

    1. 4-ply       8/5 6/5                      eq:+0.731
    2. 4-ply       24/23 13/10                  eq:+0.529 (-0.202)
"""
    answers = "\n- [x] 8/5 6/5\n- [ ] 24/23 13/10" if name.endswith("quiz") else ""
    for html in published(site, fence(name, body + answers)):
        assert "+0.731" in html
        assert "+0.529" in html
    in_book = printed(site)
    assert "+0.731" in in_book
    assert "+0.529" in in_book


def test_a_table_in_an_answer(site):
    for html in published(site, fence("backgammon-quiz", "- [x] 53P [P S137]\n- [ ] 53S")):
        assert "137" in re.sub("<[^>]*>", "", html)


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("chess", "{MARK} 1. e4 e5"),
        ("chess", "1. e4 (1. d4 {MARK} d5) e5"),
        ("chess-diagram", "{MARK} 1. e4 e5"),
        ("chess-diagram", "1. e4 {MARK} e5"),
        ("chess-diagram", "1. e4 e5 {MARK}"),
        ("chess-diagram", "1. e4 e5 (1... c5 {MARK})"),
        ("chess-quiz", "{MARK}\n- [x] 1. e4"),
        ("chess-quiz", "1. e4 {MARK} e5\n- [x] 2. Nf3"),
        ("chess-quiz", "1. e4 e5 {MARK}\n- [x] 2. Nf3"),
        ("chess-quiz", "- [x] {MARK} 1. e4"),
        ("chess-quiz", "- [x] 1. e4 {MARK}"),
        ("chess-quiz", "- [x] 1. e4 e5 (1... c5 {MARK})"),
    ],
)
def test_a_mark_is_drawn_on_the_page_and_in_the_feed(site, name, body):
    def artwork(text):
        page, entry = published(site, text)
        files = [site.output / "p/boards" / f"{board}.svg" for board in re.findall(r'boards/([^"]+)\.png', entry)]
        drawn = [page.partition("sg-defs")[0], "".join(file.read_text() for file in files)]
        return [set(re.findall(r'<use href="#(\w+)"', svg)) for svg in drawn]

    plain = artwork(fence("chess-diagram", "")), artwork(fence("chess-diagram", "arrows: a3-h6 red"))
    (arrow,) = plain[1][0] - plain[0][0]
    on_page, in_feed = artwork(fence(name, body.replace("MARK", "[%cal Ra3h6]")))
    assert arrow in on_page
    assert arrow in in_feed


@pytest.mark.parametrize(
    ("name", "body"),
    [("chess-diagram", "1. e4!? e5"), ("chess-quiz", "1. e4!?\n- [x] e5"), ("chess-quiz", "- [x] 1. e4!?")],
)
def test_a_sign_is_shown(site, name, body):
    for html in published(site, fence(name, body)):
        assert "e4!?" in re.sub("<[^>]*>", "", html)


def test_a_comment_inside_an_alternative_is_reported(site):
    site.write("p.md", fence("chess", "1. e4\n> Or {alt}`1. d4 {solid}`."))
    (problem,) = site.problems()
    assert (problem.severity, problem.where.line) == ("warning", 3)
    assert "only its moves" in problem.message


def test_the_deepest_variations_are_rendered(site):
    html = site.page(fence("chess", "1. e4 " + "(1. d4 " * 50 + "{deepest}" + ")" * 50))
    assert html.count('class="sg-variation"') == 50
    site.write("p.md", fence("chess", "1. e4 " + "(1. d4 " * 50 + "{deepest}" + ")" * 50))
    assert "deepest" in printed(site)
