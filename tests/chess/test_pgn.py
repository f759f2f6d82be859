"""PGN as programs save it. Most cases are faults that users have reported against other readers."""

import io
import re

import chess.pgn
import pytest
from helpers import clean, corpus, moves, needs_corpus, read

from sitegen.games.chess.formats.export import write_pgn
from sitegen.games.record import Mark, Note, Variation, all_plies
from sitegen.problems import Problems
from sitegen.source import decode, read_source

ANNOTATED = """\
[Event "A \\"quoted\\" cup"]
[White "Ann"]

{Before.} 1. e4 $1 {One} ({Or} 1. d4 d5 (1... Nf6 2. c4) 2. c4) {two} (1. c4) {three.}
1... e5 {[%cal Gg1f3,Rd2d4] [%csl Ye5] [%clk 0:04:58] [%eval -0.25] [%c_effect e5;square;e5] Solid. [#]}

2. Nf3 $201 -- 3. Nxe5 1-0
"""


def test_comments_and_variations_keep_their_order():
    record = clean("chess", ANNOTATED)
    kinds = [remark.text if isinstance(remark, Note) else remark.plies[0].move for remark in record.plies[0].remarks]
    assert kinds == ["One", "d4", "two", "c4", "three."]
    assert (record.intro[0].text, record.plies[0].variations[0].intro[0].text) == ("Before.", "Or")


def test_commands_are_used_and_kept_out_of_the_prose():
    _, reply, knight, *_ = clean("chess", ANNOTATED).plies
    assert reply.marks == (Mark("g1", "f3", "green"), Mark("d2", "d4", "red"), Mark("e5", "", "yellow"))
    assert (reply.clock, reply.evaluation, reply.diagram, knight.diagram) == ("0:04:58", "-0.25", True, True)
    assert [note.text for note in reply.notes] == ["Solid."]


def test_an_evaluation_profile_is_spread_over_the_moves():
    record = clean("chess", "{[%evp 0,3,20,31,-150,29997]} 1. e4 e5 2. Nf3")
    assert ([ply.evaluation for ply in record.plies], record.intro) == (["0.31", "-1.50", "#2"], ())


def test_anchors_in_variations_survive_other_variations():
    def anchors(text):
        return {ply.anchor for ply in all_plies(clean("chess", text).plies)}

    assert anchors("1. e4 (1. d4 d5 (1... Nf6))") == {"1w", "1w-d4", "1w-d4-1b", "1w-d4-1b-Nf6"}
    assert anchors("1. e4 (1. d4 d5 (1... Nf6))") < anchors("1. e4 (1. c4) (1. d4 d5 (1... Nf6))")
    assert len(anchors("1. e4 (1. d4 d5) (1. d4 e6)")) == 5


@pytest.mark.parametrize(
    ("header", "event"),
    [
        ('[Event "SK"Gortan"-2007"]', 'SK"Gortan"-2007'),
        ('[Event "Cup \\"]', "Cup \\"),
        ('[Event "Cup"]\n\n[Site "?"]', "Cup"),
        ("[event “Cup”] [Site “Here”]", "Cup"),
        ('% an escape line\n[Event "Cup"]', "Cup"),
    ],
)
def test_untidy_tags(header, event):
    record = clean("chess", f'{header}\n[White "Ann"]\n\n1. e4\n\ne5 *')
    assert (record.tags["Event"], record.players[0], moves(record)) == (event, "Ann", ["e4", "e5"])


def test_one_bad_tag_does_not_split_the_game():
    (record,), (warning,) = read("chess", '[Event "Cup"]\n[White Ann]\n[Black "Bob"]\n\n1. e4 *')
    assert (record.players, warning.severity, warning.where.line) == (("Ann", "Bob"), "warning", 2)


def test_games_with_headers_only():
    records, problems = read("chess", '[Event "A"]\n[Result "1-0"]\n\n[Event "B"]\n[Result "0-1"]\n')
    assert ([record.result for record in records], problems) == (["1-0", "0-1"], [])


def test_a_broken_game_names_its_line_and_spares_the_next():
    text = '[Event "A"]\n\n1. e4 {open e5 *\n\n[Event "B"]\n\n1. d4 {closed} Kd7 *\n\n[Event "C"]\n\n1. c4 *'
    records, problems = read("chess", text, recorded=True)
    assert [problem.where.line for problem in problems] == [3, 7]
    assert [(moves(record), bool(record.stopped)) for record in records] == [
        (["e4"], True),
        (["d4"], True),
        (["c4"], False),
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(encoding):
    data = '[White "Réti"]\r\n\r\n1. Nf3 {“Quiet” – for now} ½-½\r\n'.encode(encoding)
    record = clean("chess", decode(data, "a.pgn"))
    assert (record.players[0], record.plies[0].notes[0].text, record.result) == ("Réti", "“Quiet” – for now", "1/2-1/2")


def test_chess960_castling():
    record = clean("chess", '[Variant "Fischerandom"]\n[FEN "1k6/8/8/8/8/8/8/RK5R w HA - 0 1"]\n1. O-O-O')
    assert record.end.fen().startswith("1k6/8/8/8/8/8/8/2KR3R b")


def test_another_variant_gets_one_clear_refusal():
    (record,), (error,) = read("chess", '[Variant "Crazyhouse"]\n1. e4 d5 2. exd5 Qxd5 3. P@e4')
    assert ("not supported" in error.message, record.plies) == (True, ())


# python-chess loses these signs when they stand before a move.
LEADING = set(range(140, 146))


def _words(text):
    return re.sub(r"\[%[^\]]*\]|\[#\]", "", text).split()


def _theirs(node, board):
    """Every move with its position and signs, in reading order, and the words of all comments."""
    tree, words = [], _words(" ".join(node.comments))
    while node.variations:
        for child in node.variations:
            after = board.copy(stack=False)
            after.push(child.move)
            tree.append((after.fen(), child.nags - {201, 0, *LEADING}))
            words += _words(" ".join(child.starting_comments))
            if child is node.variations[0]:
                words += _words(" ".join(child.comments))
            else:
                more = _theirs(child, after)
                tree, words = tree + more[0], words + more[1]
        node = node.variations[0]
        board.push(node.move)
    return tree, words


def _ours(record):
    plies, remarks = list(all_plies(record.plies)), list(record.intro)
    for ply in plies:
        remarks += [
            note for remark in ply.remarks for note in (remark.intro if isinstance(remark, Variation) else [remark])
        ]
    tree = [(ply.after.fen(), {glyph.code for glyph in ply.glyphs} - LEADING) for ply in plies]
    return tree, [word for note in remarks for word in note.text.split()]


def _agree(records, text):
    stream = io.StringIO(text)
    for record in records:
        game = chess.pgn.read_game(stream)
        (tree, words), (expected, comments) = _ours(record), _theirs(game, game.board())
        assert not game.errors
        assert sorted((fen, sorted(signs)) for fen, signs in tree) == sorted(
            (fen, sorted(signs)) for fen, signs in expected
        )
        assert [ply.action.move for ply in record.plies] == list(game.mainline_moves())
        assert sorted(words) == sorted(comments)
    assert chess.pgn.read_game(stream) is None


def test_python_chess_reads_our_pgn_to_the_same_tree():
    record = clean("chess", ANNOTATED)
    written = write_pgn([record], Problems())
    _agree([record], written)
    assert clean("chess", written).plies == record.plies


# Where python-chess misreads the file: how many games and main-line plies there really are.
MISREAD = {
    "german-letters.pgn": (1, 72),
    "chess960-kokopu.pgn": (4, 103),
    "womens-world-rapid.pgn": (605, 0),
    "backslash-tag-z0.pgn": (1, 58),
}


@needs_corpus
@corpus("chess/*.pgn")
def test_real_files(path):
    text = read_source(path, path.name).text
    # The benchmark compares all of the largest file.
    text = text[: text.index("\n[Event ", 150_000)] if path.name == "twic944.pgn" else text
    records, problems = read("chess", text, recorded=True)
    if path.name == "crazyhouse.pgn":
        assert "not supported" in problems[0].message
        return
    assert not problems.failed()
    if path.name in MISREAD:
        assert (len(records), sum(len(record.plies) for record in records)) == MISREAD[path.name]
    else:
        _agree(records, text)
    _agree(records[:40], write_pgn(records[:40], Problems()))
