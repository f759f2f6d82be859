"""Slips that would lose a board, a title or a whole post get one message, and text that resembles them gets none."""

import pytest
from helpers import cli_here, fence

GAME = "white: Me\nblack: Tom\n\n1. e4 e5 2. Nf3\n> Normal.\n2... Nc6"
QUIZ = "question: What now?\n\n1. e4 e5\n\n- [x] Nf3\n- [ ] Ke2"


def problems_of(site, text):
    return site.add({"p.md": text, "g.pgn": "1. d4 *"}).problems()


@pytest.mark.parametrize("marks", ["'''", "´´´", "‘’’", "``", '"""'])
def test_other_marks_for_backticks(site, marks):
    (problem,) = problems_of(site, f"Look:\n\n{marks}chess\n{GAME}\n{marks}\n")
    assert (problem.severity, problem.where.line) == ("warning", 3) and "```chess" in problem.hint


@pytest.mark.parametrize(
    ("name", "body", "line", "said"),
    [
        ("", GAME, 4, "```chess;"),
        ("", f"{GAME} 3. Ke3", 4, "```chess;"),
        ("", f"chess\n{GAME}", 4, "```chess, all on one line"),
        ("", QUIZ, 4, "```chess-quiz;"),
        ("", "file: g.pgn", 4, "```chess;"),
        ("", "position: 4k3/8/8/8/8/8/4P3/4K3 w - - 0 1", 4, "```chess-diagram;"),
        ("", "players: Ann, Bob\n\n62S\n55: 8/3(2) 6/1*(2)", 4, "```backgammon;"),
        ("quiz", QUIZ, 3, "did you mean chess-quiz?"),
        ("standing", "file: a.csv", 3, "did you mean standings?"),
        ("galery", "files: *.jpg", 3, "did you mean gallery?"),
        ("standings a.csv", "", 3, "on the next line"),
    ],
)
def test_a_fence_that_is_left_as_code(site, name, body, line, said):
    (problem,) = problems_of(site, f"On chess:\n\n{fence(name, body)}\nTea.")
    assert (problem.severity, problem.where.line) == ("notice", line) and said in problem.hint


def test_a_name_in_two_words(site):
    (problem,) = problems_of(site, fence("chess quiz", QUIZ))
    assert (problem.severity, problem.hint) == ("error", "did you mean chess-quiz?")


@pytest.mark.parametrize(
    "head", ["title: My win\ndate: 2020-05-01\n---", "Title: My win\nTags: a\n---", "—\ntitle: My win\n—"]
)
def test_front_matter_that_is_not_read(site, head):
    (problem,) = problems_of(site, f"{head}\n\nText.")
    assert problem.severity == "notice" and "My win" in problem.where.excerpt and "exactly ---" in problem.hint


@pytest.mark.parametrize("value", ["Problem #1", "#1 seed", 'The "best" #2 # really'])
def test_a_title_that_is_cut_at_a_hash(site, value):
    (problem,) = problems_of(site, f"---\ntitle: {value}\n---\nText.")
    assert (problem.severity, problem.where.line) == ("notice", 2)
    mended = problem.hint.removeprefix("put quotes round it: ")
    assert not problems_of(site, f"---\n{mended}\n---\nText.")
    assert value.replace('"', "&#34;") in site.page(f"---\n{mended}\n---\nText.")


@pytest.mark.parametrize(
    "text",
    [
        "Not '''chess but backticks.\n\n'''Bold\n\n    '''chess\n\n" + fence("", "'''chess"),
        fence("", "1. e4 e5") + fence("", "chess") + fence("text", GAME) + fence("css", "a {}"),
        fence("", "position: absolute;") + fence("", "date: 5 May\nevent: Open\n\nAll welcome."),
        fence("", "white: Me\nblack: Tom") + fence("", "file: notes.doc") + fence("game", "Over"),
        "Title: Grandmaster\n---\n\nSince 2001.",
        "title: none yet\n\n---\n\nText.",
        "---\ntitle: 'No #1' #old\nsummary: Mate# in C# # a comment\ndraft: false #later\n---\nText.",
    ],
)
def test_text_that_only_resembles_a_slip(site, text):
    assert not problems_of(site, text)


def test_a_page_that_notepad_saved_as_text(site):
    site.add({"posts/a.md.txt": "Secret", "posts/b.md": "B", "posts/b.md.txt": "A backup"})
    (notice,) = site.build().problems
    assert notice.where.file == "content/posts/a.md.txt" and "rename it a.md" in notice.hint
    assert not list(site.output.rglob("*.md.txt"))
    assert cli_here("book", ".", "-o", "a.epub", cwd=site.folder).stderr == f"{notice}\n"
    said = cli_here("book", "content/posts/a.md.txt", "-o", "a.epub", cwd=site.folder).stderr
    assert said == f"{notice}\n".replace("notice", "error")
