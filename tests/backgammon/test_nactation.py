from dataclasses import replace

import gnubg
import pytest
from helpers import TERAO, clean, moves, read, table
from random_games import backgammon_plies

from sitegen.games.backgammon.formats.export import write_nactation
from sitegen.games.backgammon.formats.ids import format_gnu_id, parse_position
from sitegen.games.backgammon.notation import find_play, parse_play
from sitegen.games.backgammon.rules.plays import legal_plays, roll
from sitegen.games.record import Note, Number, Wording
from sitegen.problems import Problems


def test_terao_cameron_gives_every_ply_with_no_warning():
    for ply, row in zip(clean("backgammon", TERAO).plies, table("terao-cameron.tsv"), strict=True):
        assert (ply.action.token, ply.move or "(none)") == (row["token"], row["play"])
        assert ply.after.sides == parse_position(f"{row['first_checkers']} / {row['second_checkers']}").sides
        if ply.action.dice:
            assert len(legal_plays(ply.before.board, ply.action.dice)) == int(row["legal_plays"])


def _decoded(row, **keys):
    """Whether the row's symbol gives its play, and whether it does so quietly."""
    (record,), problems = read("backgammon", f"{row['history'].replace('|', ' ')} {row['roll']}{row['symbol']}", **keys)
    assert not problems.failed(), problems
    last = record.plies[-1]
    published = find_play(last.before.board, roll(*row["roll"]), parse_play(row["play"]))
    return last.before.with_board(published.result).sides == last.after.sides, not problems.tally("warning")


def test_published_examples():
    rows = table("nactation-vectors.tsv")
    outcomes = [_decoded(row) for row in rows]
    missed = [row for row, (right, _) in zip(rows, outcomes, strict=True) if not right]
    # docs/nactation.md gives the reason for each.
    assert [row["roll"] + row["symbol"] for row in missed] == ["32$", "32%", "62*$*", "22M"]
    assert [_decoded(row, edition="2012")[0] for row in missed] == [True, True, False, True]
    assert (len(rows), sum(quiet for _, quiet in outcomes)) == (202, 196)


def test_a_second_set_of_published_examples():
    rows = table("nactation-vectors-2.tsv")
    missed = [row for row in rows if not _decoded(row)[0]]
    assert (len(rows), [row["roll"] + row["symbol"] for row in missed]) == (55, ["22E", "22e", "11S", "32@"])
    assert [row["usage"] for row in missed[2:]] == ["assumption"] * 2
    early = [row for row in rows if row["year"] == "2009" and row["usage"] == "strict"]
    assert [_decoded(row, edition="2010")[0] for row in early] == [True] * 7


@pytest.mark.parametrize("tail", ['"<=20*5', "1t", "~1t", "5k 2kR"])
def test_what_follows_nacbracs_is_kept(tail):
    assert clean("backgammon", f"21S-53 [S P11] {tail}").closing[0].footnotes == (("level", tail),)


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("21S\n........62S", "21S-62S"),
        ("21S-65.. [R D6]", "21S-65 [R D6]"),
        ("#1..52S\n#2..31P", "52S-31P"),
        ("1... 52S", "52S"),
        ("->32S", "-32S"),
        ("64-run 41-Slot", "64R-41$"),
        ("43U-11 @ DMP", "43U-11-d"),
        ("52S [S D9] 21t", "52S [S D9] - 21t"),
    ],
)
def test_typed_forms(typed, plain):
    def facts(text):
        (record,), problems = read("backgammon", text)
        said = [problem.message for problem in problems]
        return [ply.after for ply in record.plies], record.pending, record.conditions, len(record.closing), said

    assert facts(typed) == facts(plain)
    assert facts(typed)[0]


def test_a_score_is_shown_as_written():
    assert clean("backgammon", "43U-11 at –4c").closing == (Note("at –4c"),)
    records, problems = read("backgammon", "Game 1 (0-0)\n52S\nGame 2 (1-0)\n31P")
    assert (list(map(moves, records)), problems) == ([["24/22 13/8"], ["8/5 6/5"]], [])
    assert "Game 2 (1-0)" in repr(records[1])


@pytest.mark.parametrize(
    ("string", "position_id"),
    [
        ("31P-22E-61E-64H-31Z-41D-52Z-32K-53-431-51E", "8ObEAQljtoYBDA"),
        ("31P-22E-61E-64H-31Z-41D-52Z-32K-53-431-51E-C-41H-42C-21K-2-51H-F", "8M7BAWDLrMEAJg"),
    ],
)
def test_published_strings_end_in_their_positions(string, position_id):
    assert format_gnu_id(clean("backgammon", string).end)[:14] == position_id


@pytest.mark.parametrize(
    ("token", "play"),
    [
        ("11N", "8/7(2) 6/5(2)"),
        ("11e", "24/22 6/5(2)"),
        ("22N", "13/11(2) 6/4(2)"),
        ("22E", "24/22(2) 6/4(2)"),
        ("33A", "8/5(2) 6/3(2)"),
        ("33B", "24/21(2) 13/10(2)"),
        ("33P", "13/7(2)"),
        ("44B", "24/20(2) 13/9(2)"),
        ("66B", "24/18(2) 13/7(2)"),
    ],
)
def test_second_roll_doublets(token, play):
    assert moves(clean("backgammon", f"52D-{token}"))[1] == play


@pytest.mark.parametrize(
    ("position", "token", "play"),
    [
        ("6:2 5:2 4:2 / 6:2", "650", "6/off 5/off"),
        ("6:2 5:2 4:2 / 6:2", "=", "6/off 5/off"),
        ("6:2 5:2 4:2 / 6:2", "+", "6/off(2) 5/off(2)"),
        ("6:2 5:2 4:2 / 6:2", "623", "6/off 5/3"),
        ("bar:2 13 / 4:2 6:2", "43<", "bar/22"),
        ("bar:2 13 / 6:2", "43>", "bar/22 bar/21"),
        ("bar 13 / 4:2 6:2", "64 = 64^ = Fan", ""),
        ("bar:2 13 / 4 3:2", "43 = 43< = 43H = Bar/21*", "bar/21*"),
    ],
)
def test_numerals_entries_and_chains(position, token, play):
    assert moves(clean("backgammon", token, position=position)) == [play]


def test_an_unsure_reading_gives_the_runner_up_and_the_line_that_settles_it():
    _, (warning,) = read("backgammon", "32$")
    assert warning.severity == "warning"
    assert "read as 13/11 8/5" in warning.message
    assert "32$ = 13/10 6/4" in warning.hint
    assert moves(clean("backgammon", "32$ = 13/10 6/4")) == moves(clean("backgammon", "32$", edition="2012"))
    assert moves(clean("backgammon", "32$", edition="2013")) == ["13/11 8/5"]


def test_a_written_play_outranks_its_symbol():
    (record,), (warning,) = read("backgammon", "31P = 24/20")
    assert (moves(record), warning.severity) == (["24/20"], "warning")
    assert "31P means 8/5 6/5" in warning.message


def test_the_cause_of_a_failure_is_looked_for_earlier():
    # Only with 32d is there a fourth checker for the 8 point to give up.
    _, (error,) = read("backgammon", "32D-65R-55: 8/3(4)")
    assert "32D = 13/8" in error.hint


@pytest.mark.parametrize(
    ("string", "said"),
    [
        ("31P-22E61E", "22E-61E"),
        ("31P-xxx", "wildcard"),
        ("21S-43L", "Lift"),
        ("31H", "no legal play is in the H family"),
        ("65r", "only 1 here"),
        ("31-42P", "does not say which"),
        ("31^", "no checker is on the bar"),
        ("31P = 42P", "two different rolls"),
        ("31P = 31U", "different plays"),
        ("31*P", "asterisks"),
    ],
)
def test_refusals(string, said):
    _, (error,) = read("backgammon", string)
    assert said in str(error)


def test_every_unreadable_token_is_reported_in_one_run():
    assert [problem.where.column for problem in read("backgammon", "31P-?x-42P-zz")[1]] == [6, 12]


def test_a_final_roll_is_a_position_and_nacbracs_rank_its_plays():
    record = clean("backgammon", "21S-53 [S P11] 31k")
    (ranking,) = record.closing
    assert (len(record.plies), record.end.dice, ranking.footnotes) == (1, (5, 3), (("trials", "31k"),))
    assert [(row.ply.move, row.cells) for row in ranking.rows] == [
        ("24/21 13/8", ("",)),
        ("8/3 6/3", (Number("-0.011"),)),
    ]


def test_who_starts_and_the_score_letter():
    record = clean("backgammon", "-31P-42P-n")
    assert ([ply.side for ply in record.plies], record.conditions) == ([1, 0], Wording("conditions_n"))


@pytest.mark.parametrize("token", ["31P", "21$", "65R", "21S", "43Z", "43D", "43U", "64R", "62S", "52S", "64P"])
def test_the_usual_symbol_is_written(token):
    play = moves(clean("backgammon", token))[0]
    assert clean("backgammon", f"{token[:2]}: {play}").plies[0].action.token == token


def _reads_back(records):
    again, problems = read("backgammon", write_nactation(records, Problems()))
    assert not problems.failed(strict=True), problems[0]
    assert [[(p.side, p.after.sides) for p in r.plies] for r in again] == [
        [(p.side, p.after.sides) for p in r.plies] for r in records
    ]


@pytest.mark.parametrize("seed", range(12))
def test_random_games_read_back_with_no_warning(seed):
    _reads_back([replace(clean("backgammon", ""), plies=tuple(backgammon_plies(seed)))])


def test_few_of_gnubgs_plays_are_spelled_out(tmp_path):
    matches = [read("backgammon", gnubg.self_play(tmp_path / f"{seed}.mat", seed, 7))[0] for seed in range(1, 5)]
    turns = [ply.action for records in matches for record in records for ply in record.plies if ply.action.dice]
    assert len(turns) > 500
    assert sum(not turn.token for turn in turns) / len(turns) <= 0.15
    for records in matches:
        _reads_back(records)


def test_a_digit_is_written_only_if_it_names_the_whole_play():
    def token(position, play):
        return clean("backgammon", play, position=position).plies[0].action.token

    assert token("6:2 5:2 4:2 / 6:2", "65: 6/off 5/off") == "650"
    assert token("16:1 6:2 5:2 4:3 3:2 / bar:1 6:2", "11: 16/13 4/3") not in ("113", "114")
