from itertools import groupby

import chess
import pytest
from helpers import clean, moves, read, table
from random_games import chess_moves

from sitegen.games.chess.formats.letters import LETTERS
from sitegen.games.registry import games
from sitegen.options import Options
from sitegen.words import Words

ITALIAN = "r1bqk1nr/pppp1ppp/2n5/2b1p3/2B1P3/5N2/PPPP1PPP/RNBQK2R w KQkq - 4 4"
EN_PASSANT = "rnbqkbnr/ppp2ppp/4p3/3pP3/8/8/PPPP1PPP/RNBQKBNR w KQkq d6 0 3"
MATE = "r1bqkb1r/pppp1ppp/2n2n2/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR w KQkq - 4 4"


@pytest.mark.parametrize(
    ("position", "written", "san"),
    [
        *[(ITALIAN, text, "O-O") for text in ("0-0", "O-O", "0–0", "o-o", "e1g1", "Ke1-g1")],
        *[(ITALIAN, text, "Nxe5") for text in ("Ne5", "N:e5", "N×e5", "Ne5:", "Nf3xe5", "♘xe5", "nxe5", "f3e5")],
        *[(EN_PASSANT, text, "exd6") for text in ("exd6 e.p.", "exd6e.p.", "ed6", "e5xd6 ep", "ed")],
        *[(MATE, text, "Qxf7#") for text in ("Qxf7++", "Qf7", "Qxf7+", "4.\xa0Qxf7 mate")],
        *[("Kb1 d7 / Kh2", text, "d8=Q") for text in ("d8Q", "d8=Q", "d8(Q)", "d7d8q", "d7-d8♕")],
        ("Kb1 e7 / Kh2 Rf8", "exf8N", "exf8=N"),
        ("Kb1 Ng1 Ne1 / Kb8", "Ngf3", "Ngf3"),
        ("Kb1 Ng1 Ng5 / Kb8", "N5f3", "N5f3"),
        ("Kb1 Bf2 b4 / Kb8 c5", "bxc5", "bxc5"),
        ("Kb1 Bf2 b4 / Kb8 c5", "Bxc5", "Bxc5"),
        *[("start", text, "--") for text in ("--", "Z0")],
    ],
)
def test_ways_to_write_a_move(position, written, san):
    assert moves(clean("chess", written, position=position)) == [san]


@pytest.mark.parametrize("black", ["1. ... e5", "1...e5", "1… e5", "1. … e5", "... e5", "1. e5", "e5"])
def test_ways_to_number_blacks_move(black):
    assert moves(clean("chess", f"1.e4 {black}")) == ["e4", "e5"]


@pytest.mark.parametrize(
    ("written", "result"), [("½-½", "1/2-1/2"), ("1–0", "1-0"), ("0 - 1", "0-1"), ("1/2", "1/2-1/2")]
)
def test_results(written, result):
    assert clean("chess", f"1. e4 e5 {written}").result == result


def test_signs():
    record = clean(
        "chess", r"1. e4! e5!! 2. Nf3!? Nc6?! 3. Bb5? a6?? 4. Ba4 ± Nf6 += 5. O-O = Be7 (=) 6. Re1+- b5 \$13"
    )
    signs = [glyph.sign for ply in record.plies for glyph in ply.glyphs]
    assert signs == ["!", "!!", "!?", "?!", "?", "??", "±", "⩲", "=", "(=)", "+−", "∞"]


@pytest.mark.parametrize(
    ("text", "column", "said"),
    [
        ("1. e4 e5 2. Nf4 Nc6", 13, "did you mean Nf3"),
        ("1. e4 e5 2. Nf9", 13, "ranks from 1 to 8"),
        ("1. e4 e5 2. bc4", 13, "did you mean Bc4?"),
        ("1. d4 d5 2. Nf3 Nf6 3. Nd2", 24, "Nfd2 or Nbd2"),
        ("1. e4 e5 2. Pf3 Pc6 3. Lc4", 13, "legal with letters: nl"),
        ("1. e4 e5 2. Hh5 Sc6 3. Gc4", 13, "legal with letters: pl"),
        ("1. e4 e5 2. Hf3 Hc6 3. Fc4 Fc5 4. Ve2", 13, "legal with letters: hu"),
        ("1. e4 e5 2. Re2", 13, "letters: fr"),
        ("1. P-K4 P-K4", 4, "legal with letters: descriptive"),
        ("1. e4 {unclosed e5", 7, "never closed"),
        ("1. e4 (1. d4 d5", 7, "never closed"),
        ("1. e4 e5) 2. Nf3", 9, "closes no variation"),
        ("1. e4 e5 good move", 10, "braces"),
        ("1. e4 1-0 e5", 11, "after the result"),
    ],
)
def test_faults_give_place_and_fix(text, column, said):
    (record,), problems = read("chess", text)
    assert (problems[0].severity, problems[0].where.column) == ("error", column)
    assert said in str(problems[0])
    assert record.stopped


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("1. Nxf3", "captures nothing"),
        ("1. Nf3#", "is not mate"),
        ("1. Nf3+", "gives no check"),
        ("1. e4 e5 7. Nf3 Nc6 8. Bb5", "numbered 7"),
        ("1. f3 e5 2. g4 Qh4# 1-0", "did you mean 0-1?"),
        ('[Result "1-0"]\n1. e4 0-1', "Result tag"),
    ],
)
def test_false_claims_are_warnings(text, said):
    _, (problem,) = read("chess", text)
    assert problem.severity == "warning"
    assert said in str(problem)


def test_a_fault_in_a_variation_does_not_hide_a_later_one():
    (record,), problems = read("chess", "1. e4 (1. d5) e5 2. Ke3")
    assert ([problem.where.column for problem in problems], moves(record)) == ([11, 21], ["e4", "e5"])


def test_only_a_file_has_its_language_worked_out():
    (record,), (notice,) = read("chess", "1. e4 e5 2. Pf3 Pc6 3. Lb5", recorded=True)
    assert (moves(record)[2:], notice.severity) == (["Nf3", "Nc6", "Bb5"], "notice")
    # S is a knight in German and a bishop in Czech, and both can go to e2.
    assert read("chess", "1. e4 e5 2. Se2", recorded=True)[1].failed()


STYLES = [
    *((f"{language} {style}", language) for language in LETTERS for style in ("letters", "long")),
    ("figurines", "en"),
]


@pytest.mark.parametrize(("seed", "style"), list(enumerate(STYLES)))
def test_random_games_read_back_from_every_notation(seed, style):
    played = chess_moves(seed)
    record = clean("chess", chess.Board().variation_san(played))
    presenter = games()["chess"].presenter(Options.of({"print": style[0]}), Words())
    figurines = dict(zip("KQRBN", "♔♕♖♗♘", strict=True))
    text = " ".join(
        "".join(figurines[s.text] if s.figure else s.text for s in presenter.label(p)) for p in record.plies
    )
    again = clean("chess", text, letters=style[1])
    assert [ply.action.move for ply in again.plies] == played


def _descriptive(board, move):
    """In full, with the origin, so that it is never ambiguous."""

    def square(at):
        rank = chess.square_rank(at)
        return ["QR", "QN", "QB", "Q", "K", "KB", "KN", "KR"][at % 8] + str(rank + 1 if board.turn else 8 - rank)

    if board.is_castling(move):
        return board.san(move)
    man, promotion = f"{board.piece_at(move.from_square).symbol().upper()}({square(move.from_square)})", move.promotion
    if board.is_en_passant(move):
        return f"{man}xP e.p."
    victim = board.piece_at(move.to_square)
    target = f"x{victim.symbol().upper()}({square(move.to_square)})" if victim else f"-{square(move.to_square)}"
    return man + target + (f"={chess.piece_symbol(promotion).upper()}" if promotion else "")


@pytest.mark.parametrize("seed", range(8))
def test_random_games_read_back_from_descriptive_notation(seed):
    board, words, played = chess.Board(), [], chess_moves(seed)
    for move in played:
        words.append(_descriptive(board, move))
        board.push(move)
    assert [ply.action.move for ply in clean("chess", " ".join(words), letters="descriptive").plies] == played


def test_games_from_old_books():
    for _, group in groupby(table("descriptive.tsv"), lambda row: row["game"]):
        rows = list(group)
        text = " ".join(f"{n // 2 + 1}. " * (n % 2 == 0) + row["descriptive_as_printed"] for n, row in enumerate(rows))
        assert moves(clean("chess", text, letters="descriptive")) == [row["san"] for row in rows]


def test_a_later_move_settles_an_ambiguous_one_or_else_it_is_an_error():
    assert moves(clean("chess", "1. P-B4 P-K4 2. PxP", letters="descriptive")) == ["f4", "e5", "fxe5"]
    for text in ("1. P-B4 P-K3", "1. N-B3 P-K3 2. N-B3 P-Q3"):
        (record,), (error,) = read("chess", text, letters="descriptive")
        assert (record.plies, error.where.column) == ((), 4)
        assert "ambiguous" in error.message


def test_moves_need_a_possible_position():
    assert not read("chess", "", position="Qd1 / Qd8")[1]
    assert "a king is missing" in read("chess", "Qd2", position="Qd1 / Qd8")[1][0].message
