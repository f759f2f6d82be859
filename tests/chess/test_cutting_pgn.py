"""A PGN file has the same games to every reader of it, whatever stands between them."""

import random

import pytest

from sitegen.games.chess.formats.pgn_games import split_games
from sitegen.source import Source
from tests.helpers import moves, read

CUP = '[Event "Cup"]\n[White "{}"]\n[Black "Bob"]\n[Result "1-0"]\n\n'
OPENINGS = [["e4", "e5"], ["d4", "d5"], ["c4", "c5"], ["Nf3", "Nf6"]]
ASIDES = [
    "",
    "{1-0 1. d4}",
    '{see [Event "Old"]}',
    "(1. a3 a6 1-0) (1. h3)",
    "; 0-1 1. e4 {\n",
    "\n> 1-0 1. e4\n",
    "$1",
]


def test_files_joined_without_a_line_break():
    records, problems = read("chess", CUP.format("Cy") + "1. e4 e5 1-0" + CUP.format("Di") + "1. c4 c5 1-0", True)
    assert [(record.players[0], record.tags["Event"]) for record in records] == [("Cy", "Cup"), ("Di", "Cup")]
    assert not problems


@pytest.mark.parametrize(
    "tag", ['[Site "Town"]]', '[[Site "Town"]', '[Site "Town"', 'Site "Town"]', "[Site Town]", '[site "Town']
)
def test_a_faulty_tag_is_reported_and_cuts_nothing(tag):
    text = f'[Event "Club"]\n{tag}\n[White "Ames"]\n[Black "Best"]\n\n1. e4 e5 1-0\n'
    (record,), (problem,) = read("chess", text, True)
    assert (record.players, record.tags["Site"], moves(record)) == (("Ames", "Best"), "Town", ["e4", "e5"])
    assert (problem.severity, problem.where.line, problem.message) == ("warning", 2, "this tag is not well formed")


def test_a_tag_name_of_two_words_does_not_replace_the_player():
    (record,), problems = read("chess", '[White "Ames"]\n[White Elo "2100"]\n\n1. e4 *', True)
    assert (record.players[0], record.tags["WhiteElo"], len(problems)) == ("Ames", "2100", 1)


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("8/8/8/8/8/8/8/K6k w - - 0 1\n8/8/8/8/8/8/8/K5k1 w - - 0 1\n", 2),
        ('[White "A"]\n\n8/8/8/8/8/8/8/K6k w - - 0 1\n1. Ka2 *', 1),
        ('[Event "A"]\n[Event "B"]\n', 2),
        ('{Club games}\n[Event "A"]\n\n1. e4 *', 1),
        ('[Event "A"]\n\n1. e4 {never closed\n\n[Event "B"]\n\n1. d4 *', 2),
        ('[Event "A"]\n\n1. e4 (1. d4\n\n[Event "B"]\n\n1. d4 * 1. c4 *', 3),
        ("1. e4 e5\n[White resigns]", 1),
        ("1. e4 1-0 1. Zz9 0-1 1. d4 *", 3),
    ],
)
def test_cutting_and_reading_agree(text, count):
    assert (len(split_games(Source(text))), len(read("chess", text, True)[0])) == (count, count)


@pytest.mark.parametrize("seed", range(60))
def test_separators_do_not_change_the_games(seed):
    chance, text, expected = random.Random(seed), "", []
    for number in range(chance.randint(2, 6)):
        name, (white, black) = chance.choice([f"P{number}", ""]), chance.choice(OPENINGS)
        if name:
            text += chance.choice(["\n", " ", ""]).join(['[Event "Cup"]', f'[White "{name}"]', ""])
        text += f"1. {white} {chance.choice(ASIDES)} {black} {chance.choice(['1-0', '0-1', '1/2-1/2', '½-½', '*'])}"
        text += chance.choice([" ", "\n", "\n\n\n", " {The end.} ", "\n%escaped\n"])
        expected.append((name, [white, black]))
    whole, problems = read("chess", text, True)
    apart = [record for part in split_games(Source(text)) for record in read("chess", part.text, True)[0]]
    assert not problems.failed(), text
    assert len(split_games(Source(text))) == len(expected)
    for records in (whole, apart):
        assert [(record.players[0], moves(record)) for record in records] == expected


def test_games_on_one_line_do_not_each_hold_a_copy_of_it():
    parts = split_games(Source("1. e4 e5 1-0 " * 2000))
    assert len(parts) == 2000
    assert max(len(part.margins[0]) for part in parts) <= 2000
