"""A match's numbers and ending on paper, and the title of a book of posts."""

import re
import subprocess

import pytest
import xg_writer as xg
from helpers import CUP_MATCH, fence, program

from sitegen.book.manuscript import read_manuscript
from sitegen.cli import main
from sitegen.games.backgammon.notation import as_written, parse_play
from sitegen.games.backgammon.rules.state import State, after_play
from sitegen.problems import Problems

pytest.importorskip("typst")


def printed(site, text):
    pdf = site.folder / "p.pdf"
    assert main(["book", str(site.write("p.md", text)), "-o", str(pdf), "--paper", "a5"]) == 0
    done = subprocess.run([program("pdftotext"), "-layout", pdf, "-"], capture_output=True, check=True)
    return re.sub(r"[ \xa0]+", " ", done.stdout.decode())


def test_a_play_with_a_note_has_the_number_of_its_row(site):
    site.write("cup.mat", CUP_MATCH)
    text = printed(site, fence("backgammon", "file: cup.mat\n\nat game 2, 3) Double\n> Early."))
    assert "3) Ann" in text and "4. Ann" not in text


@pytest.mark.parametrize(
    ("is_resigned", "comments", "label", "has_analysis"),
    [
        (True, [], "Final position", False),
        (True, [b"Too soon"], "Final position", True),
        (False, [], "Position to play", True),
    ],
)
def test_a_roll_that_was_resigned_on_is_no_problem_to_solve(site, is_resigned, comments, label, has_analysis):
    start = State(length=7)
    opened = as_written(start.board, parse_play("8/5 6/5"))[0]
    reply = after_play(start, opened)
    candidates = [(as_written(reply.board, parse_play(play))[0], 2, -0.777) for play in ("24/16", "13/5")]
    entries = [xg.match_header(), xg.game_header(), xg.move(start, (3, 1), opened)]
    entries.append(xg.move(reply, (6, 2), candidates=candidates, comment=len(comments) - 1))
    if is_resigned:
        entries.append(xg.game_footer(0, 1, 101))
    site.write("match.xg", xg.xg_file(*entries, comments=comments))
    text = printed(site, fence("backgammon", "file: match.xg"))
    assert label in text and ("0.777" in text) == has_analysis


@pytest.mark.parametrize(("folder", "title"), [("posts", "My column"), ("endgames", "Endgames")])
def test_a_sites_posts_have_its_title(site, folder, title):
    site.add({"sitegen.toml": 'title = "My column"', f"{folder}/one.md": "Text."})
    assert read_manuscript(site.folder / "content" / folder, Problems()).title == title
