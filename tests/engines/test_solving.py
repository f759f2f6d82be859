"""`convert --analyse --quiz` on positions that have no solution yet."""

import io

import chess.pgn
import pytest
from helpers import SCHOLAR, cli_here, program

SMOTHERED = "5r1k/6pp/7N/3Q4/8/8/5PPP/6K1 w - - 0 1"
FORK = "4k3/pp3ppp/8/8/3n4/8/PP3PPP/Q3K3 b - - 0 1"
STALEMATE = "7k/5Q2/6K1/8/8/8/8/8 b - - 0 1"
EFFORT = ("--analyse", "--quiz", "--depth", "8")


@pytest.fixture
def positions(tmp_path):
    program("stockfish")
    file = tmp_path / "positions.pgn"
    fens = (SMOTHERED, chess.STARTING_FEN, FORK, STALEMATE)
    file.write_text("".join(f'[Event "E{n}"]\n[FEN "{fen}"]\n\n{{Note {n}}} *\n\n' for n, fen in enumerate(fens, 1)))
    return file


def test_unique_solutions_become_main_lines_and_the_rest_are_named(positions):
    positions.write_text(positions.read_text() + '[Event "Played"]\n\n1. e4 *\n')
    done = cli_here("convert", positions, "--to", "pgn", *EFFORT)
    text = io.StringIO(done.stdout)
    games = list(iter(lambda: chess.pgn.read_game(text), None))
    lines = {game.headers["Event"]: [node.san() for node in game.mainline()] for game in games}
    assert lines == {"E1": ["Qg8+", "Rxg8", "Nf7#"], "E3": ["Nc2+", lines["E3"][1], "Nxa1"], "Played": ["e4"]}
    assert "Note 1" in str(games[0])
    assert "position 2 has no unique solution: no move stands out" in done.stderr
    assert "position 4 has no unique solution: the game is over" in done.stderr
    assert done.returncode == 0


def test_a_draft_has_a_quiz_for_each_solution_and_keeps_the_other_positions(positions, site):
    draft = cli_here("convert", positions, "--to", "markdown", *EFFORT).stdout
    assert "- [x] Qg8+ Rxg8 Nf7#" in draft and "## Errors" not in draft
    assert draft.count("```chess-quiz\n") == draft.count("```chess\n") == 2
    assert all(f"Note {number}" in draft for number in range(1, 5))
    site.add({"p.md": draft, "sitegen.toml": '[images]\nfiles = "none"'}).build()


def test_a_file_of_games_is_pointed_to_the_draft():
    done = cli_here("convert", "-", "--to", "pgn", *EFFORT, input=SCHOLAR)
    assert (done.returncode, "no positions to solve" in done.stderr) == (1, True)
