"""Variations, notes, signs and marks reach the record, or are reported, in every game and format."""

import random
import re

import pytest
from helpers import clean, moves, read
from random_games import backgammon_plies

from sitegen import limits
from sitegen.games.backgammon.formats import export
from sitegen.games.backgammon.replay import play_ply
from sitegen.games.backgammon.rules.plays import BAR, OFF, Play, format_dice, legal_plays, roll
from sitegen.games.chess.formats.export import write_pgn
from sitegen.games.record import Mark, Note, Variation, all_plies
from sitegen.problems import Problems


def outline(plies):
    """Such as `21$ (21S {a note} 64H) 65R`."""
    return " ".join(part for ply in plies for part in [ply.action.token, *map(_remark, ply.remarks)])


def _remark(remark):
    if isinstance(remark, Variation):
        return "(" + " ".join([*map(_remark, remark.intro), outline(remark.plies)]) + ")"
    return f"{{{remark.text}}}" if isinstance(remark, Note) else "TABLE"


def sgf(nodes):
    return f"(;FF[4]GM[6]{nodes})"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("21$ (21S 64H) 65R", None),
        ("21$ {a} (21S {b} 64H (64R) (31P)) {c} ({d} 66B) 65R", None),
        ("21$(21S-64H)-65R", "21$ (21S 64H) 65R"),
        ("21$ ( 1. 21: 24/23 13/11\n-64H\n> a\n) 65R", "21$ (21S 64H {a}) 65R"),
        ("31P (33: 8/5(2) 6/3(2)) 65R", "31P (33A) 65R"),
        ("21$ (21(24/23 13/11)) 65R", "21$ (21S) 65R"),
        ("31P 65R (Double Take 65R) 42P", "31P 65R (C Tak 65R) 42P"),
        ("31P C 42P (Pass) (61P)", "31P C Tak (P) 42P (61P)"),
        ("53P [P S11] (53S [P S11] Resigns)", "53P TABLE (53S TABLE {Resigns})"),
        ("31P ({only words}) 65R", "31P {only words} 65R"),
    ],
)
def test_backgammon_variations(text, expected):
    (record,), problems = read("backgammon", text)
    assert not problems.failed(strict=True), problems
    assert outline(record.plies) == (expected or text)


def test_a_variation_starts_before_the_turn_that_it_replaces():
    record = clean("backgammon", "21$ (21S 64H (64R)) (21S) (21$) 65R")
    split = record.plies[0].variations[0]
    assert [ply.after for ply in split.plies] == [ply.after for ply in clean("backgammon", "21S 64H").plies]
    assert record.end == clean("backgammon", "21$ 65R").end
    anchors = "1 1-21s 1-21s-2 1-21s-2-64r 1-21s_2 1-21x 2"
    assert [ply.anchor for ply in all_plies(record.plies)] == anchors.split()


def test_the_dice_of_the_starting_position_hold_in_a_variation():
    record = clean("backgammon", "8/5 6/5 (24/23 13/10)", roll="31")
    assert moves(record.plies[0].variations[0]) == ["24/23 13/10"]


def test_a_forced_roll_can_close_a_variation():
    record = clean("backgammon", "21: 6/4 6/5 (21: 6/3 66) 66", position="6:2 / bar 6:2")
    assert moves(record.plies[0].variations[0]) == ["6/3", "bar/19*/1"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("31(8/5 6/5) 65R", ["8/5 6/5", "24/13"]),
        ("31P 33: 8/5 (2) 6/3(2)", ["8/5 6/5", "8/5(2) 6/3(2)"]),
        ("1) 31P 2) 65R 11) 42P", ["8/5 6/5", "24/13", "8/4 6/4"]),
        ("31: 13/8 (illegal) Resigns(2)", ["13/8"]),
        ("53P [P S11] 2) 65R", ["8/3 6/3", "24/13"]),
        ("53P [P S11] 31(8/5 6/5)", ["8/3 6/3", "8/5 6/5"]),
    ],
)
def test_brackets_that_are_no_variation(text, expected):
    record = clean("backgammon", text)
    assert [ply.move for ply in all_plies(record.plies)] == expected


@pytest.mark.parametrize(
    ("text", "column", "message"),
    [
        ("21$ (21S 64H", 5, "never closed"),
        ("21$ (21S\nGame 2\n31P", 5, "never closed"),
        ("21$ 21S) 65R", 5, "closes no variation"),
        ("21$ ) 65R", 5, "closes no variation"),
        ("(21S) 65R", 1, "follows no move"),
        ("21$ (better) 65R", 6, "cannot read 'better'"),
        ("21$ (24/23 13/11) 65R", 6, "has no roll"),
        ("21$ (21: 13/2) 65R", 10, "cannot be played"),
        ("21$ (Resigns) 65R", 6, "opens with a roll"),
        ("21$ 62 (62S)", 5, "not a play"),
        ("21$ Resigns (62S)", 5, "not a play"),
        ("21$ " + "(21S " * 10_000, 5 + 5 * limits.VARIATION_DEPTH, "nested at most"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_faulty_variation_is_one_error_at_its_place(text, column, message):
    (error,) = read("backgammon", text)[1]
    assert (error.severity, error.where.column) == ("error", column)
    assert message in error.message


def test_the_game_goes_on_after_a_faulty_variation():
    (record,), _ = read("backgammon", "21$ (21S 64: 24/1) 65R")
    assert (outline(record.plies), record.stopped) == ("21$ (21S) 65R", None)


@pytest.mark.parametrize(
    ("nodes", "expected"),
    [
        ("(;W[31hefe]C[a];B[65aggl])(;W[42hdfd]C[b];B[31qtst])", "31P {a} (42P {b} 31P) 65R"),
        (
            ";W[31hefe](;DI[65];B[65aggl])(;C[a];B[42qusu]N[b](;W[42hdfd])(;W[61mghg]))",
            "31P 65R ({a} 42P {b} 42P (61P))",
        ),
        (";W[31hefe];B[double](;W[take])(;W[drop]C[a])", "31P C Tak (P {a})"),
        ("(;W[31hefe])(;C[a])", "31P {a}"),
    ],
)
def test_sgf_variations(nodes, expected):
    assert outline(clean("backgammon", sgf(nodes)).plies) == expected


def test_sgf_comments_signs_and_marks():
    record = clean("backgammon", sgf("GC[game]C[root];W[31hefe]TE[1]CR[e];B[65aggl]IT[]AR[a:g]"))
    assert [note.text for note in record.intro] == ["game", "root"]
    assert [(ply.glyphs[0].sign, ply.marks) for ply in record.plies] == [
        ("!", (Mark("5"),)),
        ("!?", (Mark("24", "18"),)),
    ]


@pytest.mark.parametrize(
    ("nodes", "line", "message"),
    [
        ("(;W[31hefe](;B[65aggl])\n(;B[42qusu]))\n(;W[99])", 3, "cannot read the move"),
        ("(;W[31hefe])\n(;B[42qusu])", 2, "moves twice"),
        (";W[31hefe](;C[a])\n(;B[42qusu])", 2, "replaces no move"),
        ("(;W[31hefe])(;C[a]" * 2000 + ")" * 2000, 1, "nested at most"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_faulty_sgf_variation_is_a_warning(nodes, line, message):
    (record,), problems = read("backgammon", sgf(nodes))
    assert record.plies[0].move == "8/5 6/5"
    assert [(found.severity, found.where.line) for found in problems if message in found.message] == [("warning", line)]
    assert not problems.failed()


class RandomTree:
    """The same random lines as a fence and as SGF, with a word of its own in every comment."""

    def __init__(self, seed):
        self.chance, self.positions = random.Random(seed), {}

    def line(self, state, length, depth):
        """The fence, and the SGF of each branch that leaves `state`."""
        if not length or state.outcome():
            return "", []
        dice = roll(*self.chance.sample(range(1, 7), 2))
        play = self.chance.choice(legal_plays(state.board, dice) or [Play((), state.board)])
        ply, word = play_ply(state, dice, play), f"word{len(self.positions)}"
        self.positions[word] = ply.after.sides
        fence, rivals = f"{format_dice(dice)}: {ply.move or 'no play'} {{{word}}}", []
        while depth and self.chance.random() < 0.4:
            text, branches = self.line(state, self.chance.randint(1, 3), depth - 1)
            fence += f" ({text})"
            rivals += branches
        rest, following = self.line(ply.after, length - 1, depth)
        letters = "".join(_letter(point, ply.side) for step in play.steps for point in step[:2])
        node = f";{'WB'[ply.side]}[{format_dice(dice)}{letters}]C[{word}]"
        return f"{fence} {rest}", [f"({node}{''.join(following)})", *rivals]


def _letter(point, side):
    return {BAR: "y", OFF: "z"}.get(point) or chr(96 + (BAR - point if side else point))


@pytest.mark.parametrize("seed", range(8))
def test_random_trees_read_alike_from_fence_and_sgf_and_are_written_back(seed):
    tree = RandomTree(seed)
    fence, branches = tree.line(backgammon_plies(seed)[0].before, 10, 3)
    from_fence, from_sgf = clean("backgammon", fence), clean("backgammon", sgf("".join(branches)))
    written_back = clean("backgammon", export.write_fence([from_sgf], Problems()))
    for record in (from_fence, from_sgf, written_back):
        plies = list(all_plies(record.plies))
        assert {note.text: ply.after.sides for ply in plies for note in ply.notes} == tree.positions
        assert len({ply.anchor.lower() for ply in plies}) == len(plies) == len(tree.positions)


def test_a_written_fence_reads_back_with_its_marks_and_notes():
    record = clean("backgammon", "{[%csl Y7] [#] a} 21$! {[%cal Rbar/20,G6/off]} ({b} {c} 21S? {d} {e}) {f} 65R")
    again = clean("backgammon", export.write_fence([record], Problems()))
    assert re.sub(r"\n\n", "} {", outline(again.plies)) == outline(record.plies)
    assert (again.marks, again.diagram) == ((Mark("7", "", "yellow"),), True)
    assert again.plies[0].marks == (Mark("bar", "20", "red"), Mark("6", "off", "green"))


@pytest.mark.parametrize("write", [export.write_match_text, export.write_nactation])
def test_a_format_without_variations_says_so(write):
    problems = Problems()
    text = write([clean("backgammon", "21$ (21S 64H) 65R")], problems)
    assert moves(clean("backgammon", text)) == ["13/11 6/5", "24/13"]
    assert ["variations are left out" in problem.message for problem in problems] == [True]


@pytest.mark.parametrize(
    ("game", "text"),
    [
        ("backgammon", "31P {[%csl Ge4]}"),
        ("backgammon", "31P {[%cal G13/77]}"),
        ("backgammon", "31P {[%csl G25]}"),
        ("chess", "1. e4 {[%csl G5]}"),
        ("chess", "1. e4 {[%cal Ge2e9]}"),
    ],
)
@pytest.mark.parametrize(("recorded", "severity"), [(False, "warning"), (True, "notice")])
def test_a_mark_off_the_board_is_reported(game, text, recorded, severity):
    (record,), (problem,) = read(game, text, recorded)
    assert (record.plies[0].marks, problem.severity) == ((), severity)
    assert problem.where.column == text.index("[") + 1


def test_what_follows_nacbracs_belongs_to_the_turn():
    first, _ = clean("backgammon", "53P! [P S11] ?! {[%csl G3]}\n-65R").plies
    assert ([glyph.sign for glyph in first.glyphs], first.marks) == (["!", "?!"], (Mark("3", "", "green"),))


def test_marks_on_a_position_to_play():
    record = clean("backgammon", "XGID=-b----E-C---eE---c-e----B-:0:0:1:00:0:0:0:7:10 {[%csl G5]} 31 {[%csl R7]}")
    assert record.marks == (Mark("5", "", "green"), Mark("7", "", "red"))


@pytest.mark.parametrize(
    ("game", "text", "severity"),
    [
        ("backgammon", "31P Resigns??", "notice"),
        ("backgammon", "31P 62?", "notice"),
        ("backgammon", "31P 62 {[%csl G5]}", "warning"),
        ("backgammon", sgf(";W[31hefe]LB[e:A]"), "notice"),
        ("chess", '1. e4 {[%tqu "En","What now?"]}', "notice"),
    ],
)
def test_what_has_no_place_in_a_record_is_reported(game, text, severity):
    assert [problem.severity for problem in read(game, text)[1]] == [severity]


@pytest.mark.parametrize(("game", "move", "other"), [("chess", "e4", "d4"), ("backgammon", "31P", "42P")])
def test_signs_and_diagrams_before_the_first_move_of_a_line(game, move, other):
    record = clean(game, f"[#] ! {move} ([#] ?! {other})")
    first, rival = all_plies(record.plies)
    assert (record.diagram, first.diagram, rival.diagram) == (True, False, True)
    assert (first.glyphs[0].sign, rival.glyphs[0].sign) == ("!", "?!")


def test_signs_and_marks_with_no_move_are_kept():
    assert [note.text for note in clean("chess", "{Won.} +-").intro] == ["+−", "Won."]
    (ply,) = clean("chess", "1. e4 ($14 {[%csl Gd4] Or the other pawn.})").plies
    assert ([note.text for note in ply.notes], ply.marks) == (["⩲", "Or the other pawn."], (Mark("d4", "", "green"),))


def test_a_diagram_of_the_start_is_written_to_pgn():
    assert clean("chess", write_pgn([clean("chess", "{[#]} 1. e4")], Problems())).diagram
