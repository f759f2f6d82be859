"""Downloads are in the PGN standard's export format, and python-chess reads them back."""

import io
import random

import chess.pgn
import pytest
from helpers import clean, fence, moves

from sitegen.games.chess.formats.export import write_fence, write_pgn
from sitegen.problems import Problems


def exported(text):
    return write_pgn([clean("chess", text)], Problems())


def read_back(text):
    game = chess.pgn.read_game(io.StringIO(text))
    assert not game.errors
    return game


def test_the_download_of_a_game_with_a_long_comment(site):
    comment = " ".join(["A long thought."] * 40)
    site.page(fence("chess", f"date: 2024-1-5\nannotator: Cole\nwhite: Ames\n\n1. e4\n> {comment}\n\ne5 1-0"))
    text = next(site.output.rglob("*.pgn")).read_text("utf-8")
    game = read_back(text)
    assert max(map(len, text.splitlines())) < 80
    assert (game.headers["Date"], " ".join(game.next().comments).split()) == ("2024.01.05", comment.split())


def test_the_seven_tags_come_first_and_the_others_in_order():
    text = exported('[WhiteElo "1"]\n[Black "B"]\n[ECO "C20"]\n[Annotator "C"]\n[Event "E"]\n1. e4')
    names = [line[1:].split()[0] for line in text.splitlines() if line.startswith("[")]
    assert names == ["Event", "Site", "Date", "Round", "White", "Black", "Result", "Annotator", "ECO", "WhiteElo"]


@pytest.mark.parametrize(
    ("written", "date", "kept"),
    [
        ("2024.1.5", "2024.01.05", None),
        ("2024-06", "2024.06.??", None),
        ("1858.?.?", "1858.??.??", None),
        ("5.1.2024", "2024.01.05", None),
        ("?", "????.??.??", None),
        ("Spring 1858", "1858.??.??", "Spring 1858"),
        ("5/1/24", "????.??.??", "5/1/24"),
    ],
)
def test_dates_are_padded(written, date, kept):
    headers = read_back(exported(f'[Date "{written}"]\n1. e4')).headers
    assert (headers["Date"], headers.get("DateText")) == (date, kept)


@pytest.mark.parametrize("seed", range(20))
def test_any_comment_is_wrapped_and_reads_back(seed):
    pieces = ["a", "longer", "% sure", "; so", '[Event "x"]', "(this)", "x\n\ny"]
    comment = "So " + " ".join(random.Random(seed).choices(pieces, k=80))
    arrows = ",".join(f"G{file}{rank}{file}8" for file in "abcdefgh" for rank in "123")
    text = exported(f"1. e4 {{[%cal {arrows}] {comment}}} (1. d4 (1. c4 {{{comment}}})) e5 *")
    lines = text.partition("\n\n")[2].splitlines()
    assert all(0 < len(line) < 80 and line == line.strip() and line[0] not in "%;" for line in lines)
    theirs, ours = read_back(text), clean("chess", text).plies[0]
    assert " ".join(theirs.variations[2].comments).split() == comment.split()
    assert " ".join(note.text for note in ours.notes).split() == comment.split()
    assert len(theirs.next().arrows()) == len(ours.marks) == 24


def test_text_without_spaces_is_wrapped_too():
    assert max(map(len, exported("1. e4 {" + "白方占优" * 80 + "}").splitlines())) < 80


def test_a_double_forfeit_is_never_written_as_castling(site):
    text = '[Result "0-0"]\n1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 0-0'
    record, again = clean("chess", text), clean("chess", exported(text))
    assert (again.result, moves(again), read_back(exported(text)).end().ply()) == ("0-0", moves(record), 6)
    html = site.page(fence("chess", write_fence([record], Problems())))
    assert ("0–0" in html, "game-4w" in html) == (True, False)
