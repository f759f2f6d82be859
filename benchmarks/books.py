"""A book of annotated games."""

import io
import re
import subprocess

import chess.pgn
from helpers import program

from benchmarks.inputs import chess_games
from benchmarks.measure import SITEGEN, cost

_GAMES = {"a5": 85, "a4": 200}  # about 200 pages of each
_NOTE = (
    "The plan is to bring the rook to the open file before the other side has finished developing, and only then to "
    "think of the king. A quieter move was possible here, but it would have let the initiative slip away for good."
)


def _annotated(text):
    """A note after every eleventh ply."""
    game = chess.pgn.read_game(io.StringIO(text))
    for node in list(game.mainline())[10::11]:
        node.comments = [_NOTE]
    return f"{game}\n\n"


def book(folder):
    games, pdf = folder / "games.pgn", folder / "book.pdf"
    for paper, count in _GAMES.items():
        games.write_text("".join(map(_annotated, chess_games(count))), "utf-8")
        spent = cost(*SITEGEN, "book", games, "-o", pdf, "--paper", paper, memory=True)
        facts = subprocess.run([program("pdfinfo"), pdf], capture_output=True, text=True, check=True).stdout
        pages = re.search(r"Pages: +(\d+)", facts)[1]
        yield (
            f"{count} games, {pages} pages of {paper.upper()}, {pdf.stat().st_size / 1e6:.1f} MB: "
            f"{spent.wall:.1f} s, {spent.cpu:.1f} s of CPU, {spent.megabytes:.0f} MB"
        )
