"""Games, diagrams and their boards in a PDF."""

import io
import re
import subprocess

import numpy as np
import pytest
from helpers import fence, program
from PIL import Image

import sitegen
from sitegen.cli import main

pytest.importorskip("typst")

SHUFFLE = " ".join(f"{2 * n + 1}. Nf3 {{a}} Nf6 {{b}} {2 * n + 2}. Ng1 {{c}} Ng8 {{d}}" for n in range(7))


def book(tmp_path, text, *flags):
    """The PDF's text, and its size in bytes."""
    page, pdf = tmp_path / "p.md", tmp_path / "p.pdf"
    page.write_text(text, encoding="utf-8")
    assert main(["book", str(page), "-o", str(pdf), *flags]) == 0
    printed = subprocess.run([program("pdftotext"), "-layout", pdf, "-"], capture_output=True, check=True)
    return re.sub(r"[ \xa0]+", " ", printed.stdout.decode().replace("\N{WORD JOINER}", "")), pdf.stat().st_size


def test_moves_have_figurines_and_short_lines_run_on_in_brackets(tmp_path):
    text, _ = book(tmp_path, fence("chess", "1. e4 (1. Nf3 d5 (1... c5 {#x $y$ @z <b>}) 2. g3) e5"), "--paper", "a5")
    assert "1.♘f3d5(1…c5#x$y$@z<b>)2.g3" in "".join(text.split())


def test_a_board_adds_little_to_the_file(tmp_path):
    _, few = book(tmp_path, fence("chess", "boards: all\n\n1. Nf3 Nf6 2. Ng1 Ng8"))
    _, many = book(tmp_path, fence("chess", f"boards: all\n\n{SHUFFLE}"))
    assert many - few < 24 * 2500  # an SVG of its own would take over 7,000 bytes


def test_diagrams_share_a_row_of_one_column(tmp_path):
    text, _ = book(tmp_path, fence("chess-diagram", "1. e4") + fence("chess-diagram", "1. d4"), "--paper", "a5")
    assert re.search(r"Fig\. 1.*Fig\. 2", text)


@pytest.mark.parametrize("threshold", [110, 200])
@pytest.mark.parametrize(
    ("moves", "empty_and_dark"),
    [("1. e4", (28, 298, 74, 344)), ("31P", None)],  # the square a3
)
def test_the_print_palette_survives_a_light_or_a_dark_photocopy(moves, empty_and_dark, threshold):
    grey = Image.open(io.BytesIO(sitegen.diagram(moves, keys={"palette": "print"}).png(1440))).convert("L")
    boxes = [empty_and_dark] if empty_and_dark else [(140, 290, 158, 355), (110, 290, 128, 355)]  # the 9 and 10 points
    for box in boxes:
        inked = (np.asarray(grey.crop([3 * edge for edge in box])) < threshold).mean()
        assert 0.01 < inked < 0.4
