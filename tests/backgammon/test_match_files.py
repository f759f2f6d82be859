import gnubg
import pytest
from helpers import clean, corpus, moves, needs_corpus, read

from sitegen.blocks.data import cell_data
from sitegen.games.backgammon.formats import export
from sitegen.games.backgammon.formats.chances import chances_cell
from sitegen.games.backgammon.formats.ids import format_gnu_id
from sitegen.games.game_files import game_source
from sitegen.games.record import Number, Wording
from sitegen.problems import AuthorError, Problems
from sitegen.source import read_source

MATCH = """\
; [Event "Club night"]
 3 point match

 Game 1
 Ann : 0                        Bob de Vries,1770 : 0
  1)                             41: 13/9 24/23
  2) 55: 13/8 13/8 8/3 8/3 31: 8/5 6/5
  3)  Doubles => 2                Takes
  4) 42: 8/4 6/4                 66: ????
      Wins 2 points

 Game 2
 Ann : 2                        Bob de Vries : 0
  1) 65: 24/13                   13: 8/5 6/5
  2)  Losses 1 point              Wins 1 point
"""

SGF = r"""(;FF[4]GM[6]MI[length:0][game:0][ws:0][bs:0]PW[Ann]PB[Bob]RU[Jacoby]RE[B+16R]
;W[31hefe]DO[]C[The [5\] point]
A[1][xuut E ver 3 0.5 0.1 0.01 0.2 0.02 0.25 2C 0 1 0.0 1][hefe E ver 3 0.6 0.2 0.01 0.1 0.01 0.2 0C 0 1 0.0 1]
;B[double];W[double];B[double];W[take];B[65aggl])"""

XG_PLAYS = """\
XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:7:10

X:Ann   O:Bob
 +13-14-15-16-17-18------19-20-21-22-23-24-+
 +12-11-10--9--8--7-------6--5--4--3--2--1-+
Pip count  X: 167  O: 167 X-O: 0-0/7

    1. XG Roller++ 8/5 6/5                      eq:+0,220
      Player:   55,10% (G:17,00% B:0,80%)
      Opponent: 44,90% (G:11,80% B:0,50%)

    2. 1-ply       24/23 13/10                  eq:+0,230 (+0,010)
      Player:   49,70% (G:13,70% B:0,60%)
      Opponent: 50,30% (G:13,90% B:0,60%)

Compare XGID=-b----E-C---eE---c-e----B-:0:0:1:42:0:0:0:7:10 with this.

eXtreme Gammon Version: 2.10
"""


def boards(records):
    return [[(ply.side, ply.after.sides, ply.after.cube) for ply in record.plies] for record in records]


def test_match_text():
    (first, second), problems = read("backgammon", MATCH, recorded=True)
    assert not problems
    assert (first.players, first.tags) == (("Ann", "Bob de Vries"), {"Event": "Club night"})
    assert moves(first) == ["24/23 13/9", "13/3(2)", "8/5 6/5", "double", "take", "8/4 6/4"]
    assert (first.plies[0].side, first.outcome, second.outcome) == (1, (0, 2, "resignation"), (1, 1, "resignation"))
    assert second.standing == (2, 3, (2, 0), "crawford")


def test_a_recorded_illegal_play_is_applied_and_marked():
    (_, game), (warning,) = read("backgammon", MATCH.replace("65: 24/13", "65: 24/14"), recorded=True)
    assert (warning.severity, warning.where.line, warning.where.column) == ("warning", 14, 6)
    assert game.plies[0].illegal
    assert game.end.sides[0][14] == 1


@pytest.mark.parametrize("cell", ["42: 8/4 6+4", "4Z: 8/4 6/4", "Doubels => 4"])
def test_an_unreadable_cell_is_reported_and_the_next_game_is_read(cell):
    (first, second), problems = read("backgammon", MATCH.replace("42: 8/4 6/4", cell), recorded=True)
    assert (problems[0].severity, problems[0].where.line) == ("error", 9)
    assert (len(first.plies), len(second.plies), first.stopped.line) == (5, 2, 9)


def test_sgf_with_a_raccoon_a_comment_and_analysis():
    record = clean("backgammon", SGF)
    assert moves(record) == ["8/5 6/5", "double", "beaver", "raccoon", "take", "24/13"]
    table, note = record.plies[0].remarks
    assert (note.text, record.plies[0].glyphs[0].sign, record.end.cube) == ("The [5] point", "?!", 8)
    assert table.rows[1].cells == (
        "0-ply",
        Number("+0.200"),
        Number("-0.050"),
        chances_cell("60.0", "20.0", "1.0"),
        chances_cell("40.0", "10.0", "1.0"),
    )
    assert [row.chosen for row in table.rows] == [False, True]
    assert boards(read("backgammon", export.write_match_text([record], Problems()))[0]) == boards([record])


def test_pasted_analysis_keeps_its_order_levels_and_comment():
    record = clean("backgammon", XG_PLAYS)
    table, comment = record.intro
    assert [(row.ply.move, *map(cell_data, row.cells[:3])) for row in table.rows] == [
        ("8/5 6/5", "XG Roller++", "+0.220", ""),
        ("24/23 13/10", "1-ply", "+0.230", "+0.010"),
    ]
    assert table.rows[0].cells[3:] == (chances_cell("55.10", "17.00", "0.80"), chances_cell("44.90", "11.80", "0.50"))
    assert comment.text.endswith(":42:0:0:0:7:10 with this.")
    assert record.players == ("Ann", "Bob")


def test_pasted_analysis_is_checked_against_its_position():
    assert read("backgammon", XG_PLAYS.replace("24/23 13/10", "24/23 13/9"))[1][0].where.line == 12
    assert "pip counts" in read("backgammon", XG_PLAYS.replace("X: 167", "X: 160"))[1][0].message


def test_a_bgblitz_file_gets_the_way_to_export_it():
    with pytest.raises(AuthorError, match="export the match as a text file"):
        game_source(b'{"format":"BGF"}\n\x1f\x8b\0', "a.bgf")


def _position_ids(records):
    return [[format_gnu_id(ply.before)[:14] for ply in record.plies if ply.action.dice] for record in records]


def test_gnubg_imports_our_match_text(tmp_path):
    path = gnubg.self_play(tmp_path / "m.mat", 5, 7, noise=0.05)
    records, problems = read("backgammon", path)
    written = export.write_match_text(records, problems)
    assert not problems
    assert gnubg.positions(written) == (_position_ids(records), False)
    assert boards(read("backgammon", path.with_suffix(".sgf"))[0]) == boards(records)


@needs_corpus
@corpus("backgammon/[ms]*/*")
def test_real_matches_agree_with_gnubg_and_read_back(path):
    records, problems = read("backgammon", path)
    assert not problems.failed()
    theirs, objected = gnubg.positions(read_source(path, "").text, "sgf" if path.suffix == ".sgf" else "mat")
    if not objected:
        for record, ours, expected in zip(records, _position_ids(records), theirs, strict=False):
            # gnubg silently skips an illegal play given as a position or as Cannot Move, and is wrong from there on.
            rolls = [ply for ply in record.plies if ply.action.dice]
            end = next((number for number, ply in enumerate(rolls) if ply.illegal), None)
            assert ours[:end] == expected[:end]
    assert boards(read("backgammon", export.write_match_text(records, Problems()))[0]) == boards(records)
    played = [record for record in records if record.plies]
    again, problems = read("backgammon", export.write_nactation(played, Problems()))
    assert not problems.failed(strict=True)
    assert boards(again)[: len(played)] == boards(played)


@needs_corpus
@corpus("backgammon/*-[ct][le]*/*")
def test_real_pasted_analysis(path):
    record = clean("backgammon", path)
    (table,) = record.intro
    verdicts = {"DT": "double_take", "RT": "double_take", "DP": "double_pass", "RP": "too_good_pass"}
    kind = path.name.split("_")[1]
    if kind == "checkerPosition":
        assert (table.rows[0].ply.move, len(table.rows)) == ("19/18 14/12", 5)
        assert all(row.cells[-1] and row.cells[-2] for row in table.rows)
    else:
        facts = dict(table.footnotes)
        assert facts["verdict"] == Wording(verdicts.get(kind, "no_double_take"))
        assert float(facts["wins"].whole) > 50 > float(facts["losses"].whole)


@needs_corpus
@corpus("backgammon/xgid-lists/*")
def test_real_lists_of_positions(path):
    records, problems = read("backgammon", path)
    assert (len(records), problems) == (path.read_text().count("XGID"), [])


@pytest.mark.parametrize(
    ("damage", "cause"),
    [(("\n;B[42", "[\n;B[42"), "hides the move"), ((")\n(;", ")\n;"), "that game is left out")],
    ids=["stray bracket", "lost bracket"],
)
def test_damage_that_sgf_grammar_allows_is_still_reported(damage, cause):
    text = "(;FF[4]GM[6]\n;W[31hefe]\n;B[42qusu])\n" * 2
    assert not read("backgammon", text, recorded=True)[1]
    assert cause in read("backgammon", text.replace(*damage, 1), recorded=True)[1][0].message
