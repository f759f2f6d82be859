"""The games and pages that are timed."""

import itertools
import random
import re

import chess.pgn
from helpers import CORPUS, Site, fence
from random_games import chess_moves

TWIC = CORPUS / "chess" / "twic944.pgn"

_WORDS = "the of a to in is that it for on with as was point move play board club game night season match table won"


def chess_games(count):
    """As PGN: real tournament games if they are at hand, else seeded random ones."""
    if TWIC.is_file():
        games = re.split(r"(?m)^(?=\[Event )", TWIC.read_text("latin-1"))[1:]
    else:
        games = [_random_game(seed) for seed in range(min(count, 3000))]
    return list(itertools.islice(itertools.cycle(games), count))


def _random_game(seed):
    game = chess.pgn.Game({"Event": f"Open {seed // 100}", "White": f"A{seed % 97}", "Black": f"B{seed % 89}"})
    game.headers["Round"] = str(seed)
    game.add_line(chess_moves(seed, 80))
    return f"{game}\n\n"


def chess_site(folder, count):
    """A post for each game."""
    posts = {f"game-{number}.md": fence("chess", text) for number, text in enumerate(chess_games(count))}
    return Site(folder).add(posts).folder


def plain_page(number):
    """About 4.3 kB of Markdown, with headings, emphasis, a list and a link."""
    chance = random.Random(number)

    def words(count):
        return " ".join(chance.choices(_WORDS.split(), k=count))

    parts = []
    for _ in range(4):
        parts += [f"## {words(3)}", f"{words(60)} *{words(2)}* {words(45)}."]
        parts += [f"{words(50)} [{words(2)}](https://example.org/) {words(30)} **{words(1)}** {words(30)}."]
    parts.append("\n".join(f"- {words(6)}" for _ in range(4)))
    return f"---\ntitle: Page {number}\n---\n\n" + "\n\n".join(parts) + "\n"
