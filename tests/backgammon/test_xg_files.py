"""eXtreme Gammon's own files: real ones where the corpus is at hand, and ones that the tests write."""

import random
import tracemalloc

import pytest
import xg_writer as xg
from helpers import CORPUS, clean, fence, needs_corpus, read
from xgparse import xgimport, xgstruct

from sitegen import limits
from sitegen.cli import main
from sitegen.games.backgammon.notation import as_written, parse_play
from sitegen.games.backgammon.rules.state import State, after_play
from sitegen.games.game_files import game_of, game_source, read_records
from sitegen.games.record import Analysis, Decision, Outcome, Table
from sitegen.options import Options
from sitegen.problems import AuthorError, Problems

SAMPLES = CORPUS / "backgammon" / "xg"
START = State(length=7)


def after(state, play):
    return as_written(state.board, parse_play(play))[0]


REPLY = after_play(START, after(START, "8/5 6/5"))
OPENING = (xg.match_header(), xg.game_header(), xg.move(START, (1, 3), after(START, "8/5 6/5")))
CANDIDATES = [
    (after(REPLY, "24/18 13/11"), 100, -0.2),
    (after(REPLY, "24/16"), 1002, -0.25),
    (after(REPLY, "13/5"), 0, -0.3),
]


def read_xg(data, name="a.xg", **keys):
    source, problems = game_source(data, name), Problems()
    return read_records(game_of(source), source, Options.of(keys), problems), problems


def only_game(*records, name="a.xg", **parts):
    (record,), problems = read_xg(xg.xg_file(*records, **parts), name)
    assert not problems
    return record


def tables(remarks):
    return [remark for remark in remarks if isinstance(remark, Table)]


def texts(cells):
    return [getattr(cell, "text", cell) for cell in cells]


def boards(record):
    plies = [(ply.side, ply.move, ply.before, ply.after) for ply in record.plies]
    return record.players, record.standing, record.start, plies, record.end, record.outcome


@needs_corpus
@pytest.mark.parametrize("twin", ["charlot-7pt.mat", "paris-7pt.txt"])
def test_a_sample_gives_the_boards_of_its_text_twin(twin):
    records, problems = read_xg((SAMPLES / twin).with_suffix(".xg").read_bytes(), candidates="0")
    assert not problems
    assert list(map(boards, records)) == list(map(boards, read("backgammon", SAMPLES / twin)[0]))


@needs_corpus
def test_a_samples_comments_stand_at_their_plays():
    records, _ = read_xg((SAMPLES / "with-comment.xg").read_bytes(), candidates="0")
    noted = [(ply.number, note.text) for record in records for ply in record.plies for note in ply.notes]
    assert noted == [(3, "coup assez difficile"), (5, "les double 66 sont toujpurs difficiles à trouver")]
    assert records[0].plies[4].action.dice == (6, 6)


@needs_corpus
def test_a_samples_equities_are_the_files():
    path, entries = SAMPLES / "charlot-7pt.xg", []
    for segment in xgimport.Import(path).get_file_segments():
        if segment.seg_type is xgimport.SegmentType.XG_GAMEFILE:
            segment.fd.seek(0)
            entries = list(iter(lambda stream=segment.fd: xgstruct.read_game_record(stream, 30), None))
    plies = [ply for record in read_xg(path.read_bytes(), candidates="32")[0] for ply in record.plies]
    moves = [entry.data_moves for entry in entries if isinstance(entry, xgstruct.MoveEntry)]
    stored = [figures[6] for move in moves if move.n_moves > 1 for figures in move.eval[: move.n_moves]]
    rows = [row for ply in plies for table in tables(ply.remarks) for row in table.rows if row.ply]
    assert len(rows) > 1000
    assert [float(row.cells[1].text) for row in rows] == [round(equity, 3) for equity in stored]
    doubles = [entry.doubled for entry in entries if isinstance(entry, xgstruct.CubeEntry) and entry.double == 1]
    stored = [round(equity, 3) for found in doubles for equity in (found.equ_b, found.equ_double, found.equ_drop)]
    assert [float(row.cells[1].text) for ply in plies if ply.move == "double" for row in ply.remarks[0].rows] == stored
    # XG's own statistics for the second player.
    judged = [ply.analysis for ply in plies if ply.side == 1]
    for kind, count, loss in (("play", 64, 0.058), ("cube", 15, 0.008)):
        decisions = list(filter(None, (getattr(analysis, kind) for analysis in judged)))
        assert sum(decision.counts for decision in decisions) == count
        assert round(sum(decision.loss for decision in decisions), 3) == loss


@needs_corpus
def test_the_samples_build_as_one_archive(site):
    site.add({f"m/{path.name}": path.read_bytes() for path in SAMPLES.glob("*.xg")})
    site.write("m/index.md", "---\narchive: '*.xg'\nimages: none\ncandidates: 0\nboards: none\n---\n")
    site.build()
    assert len(list(site.output.glob("m/*/downloads/*.mat"))) == 5
    assert "Maxence Job" in site.html("m")


def test_a_written_game_reads_back():
    game = clean("backgammon", "31P 62S 55: 8/3(2) 6/1*(2) C Tak 43: bar/21 18/15 R P", length="7", score="2-3")
    record = only_game(xg.match_header(), *xg.entries_of(game))
    assert boards(record)[2:] == boards(game)[2:]
    assert (record.players, record.tags["Date"], record.standing.score) == (("Ann", "Bob"), "2023.03.15", (2, 3))
    assert not any(ply.analysis or ply.remarks for ply in record.plies)


def test_candidates_come_with_levels_rollouts_error_and_luck():
    played = xg.move(REPLY, (2, 6), CANDIDATES[2][0], (), CANDIDATES, error=-0.1, luck=-0.25, rollouts=[0])
    data = xg.xg_file(*OPENING, played, trials=[1296])
    ply = read_xg(data)[0][0].plies[1]
    assert ply.analysis == Analysis(Decision(0.1, True, "24/18 13/11"), None, -0.25)
    (table,) = ply.remarks
    assert [(row.ply.move, *texts(row.cells[:3]), row.chosen) for row in table.rows] == [
        ("24/18 13/11", "Rollout", "-0.200", "", False),
        ("24/16", "XG Roller++", "-0.250", "-0.050", False),
        ("13/5", "1-ply", "-0.300", "-0.100", True),
    ]
    wins, losses = table.rows[0].cells[3:]
    assert (wins.whole, wins.parts, losses.parts[0]) == ("55.0", (("G", "17.0"), ("B", "2.0")), ("G", "12.0"))
    assert texts(table.footnotes[0]) == ["trials", "1296"]
    assert [row.chosen for row in read_xg(data, candidates="1")[0][0].plies[1].remarks[0].rows] == [False, True]
    assert read_xg(data, candidates="0")[0][0].plies[1] == ply._replace(remarks=())


def test_both_players_cube_errors_are_kept():
    doubled = xg.cube(REPLY, 1, (0, -1, -1), (0.75, 0.5, 1), errors=(0.25, -0.5))
    record = only_game(*OPENING, doubled, xg.game_footer(1, 1, 0))
    assert [ply.analysis.cube for ply in record.plies[1:]] == [
        Decision(0.25, True, "no double"),
        Decision(0.5, True, "take"),
    ]
    rows = record.plies[1].remarks[0].rows
    assert [texts(row.cells[1:]) for row in rows] == [["+0.750", ""], ["+0.500", "-0.250"], ["+1.000", "+0.250"]]
    assert record.outcome == Outcome(1, 1, "passed")


@pytest.mark.parametrize(
    ("equities", "error", "decision", "shown"),
    [((0.5, 0.75, 1), 0.25, Decision(0.25, True, "double"), 1), ((0, -0.4, 1), 0, Decision(0, False, "no double"), 0)],
)
def test_a_missed_double_stands_at_the_roll(equities, error, decision, shown):
    asked = xg.cube(REPLY, equities=equities, errors=(error, 0))
    ply = only_game(*OPENING, asked, xg.move(REPLY, (6, 2), CANDIDATES[0][0])).plies[1]
    assert (ply.analysis.cube, len(ply.remarks)) == (decision, shown)


def test_money_play_has_beavers_and_automatic_doubles():
    header, game = xg.match_header(length=0, jacoby=True), xg.game_header(automatic_doubles=1)
    record = only_game(header, game, OPENING[2], xg.cube(REPLY, 1, (2, 2, 1)))
    assert [ply.move for ply in record.plies[1:]] == ["double", "beaver", "raccoon", "take"]
    assert (record.start.length, record.start.jacoby, record.start.cube, record.end.cube) == (0, True, 2, 16)


def test_a_resignation_after_the_roll_ends_on_that_roll():
    header = xg.game_header((6, 2), crawford=True)
    unplayed = xg.move(REPLY, (6, 2), candidates=CANDIDATES, comment=0)
    record = only_game(OPENING[0], header, OPENING[2], unplayed, xg.game_footer(0, 2, 102), comments=[b"Enough"])
    assert (record.pending.dice, record.outcome) == ((6, 2), Outcome(0, 2, "resignation"))
    assert (record.standing.remark, record.closing[-1].text) == ("crawford", "Enough")


def test_every_comment_is_shown():
    comments = [b"match", b"game", rb"caf\'e9\par \u-10179?\u-8704? <b>", b"cube", b"over", b"end", b"stray"]
    data = xg.xg_file(
        xg.match_header(comments=(0, 5)),
        xg.game_header(comments=(1, 4)),
        xg.move(START, (3, 1), after(START, "8/5 6/5"), comment=2),
        xg.cube(REPLY, comment=3),
        xg.move(REPLY, (6, 2), CANDIDATES[0][0]),
        comments=comments,
    )
    (record,), (problem,) = read_xg(data)
    assert texts(record.intro) == ["match", "game"]
    assert [texts(ply.notes) for ply in record.plies] == [["café\n\n😀 <b>"], ["cube", "over", "end", "stray"]]
    assert problem.severity == "notice" and "stray" in problem.message


@pytest.mark.parametrize(("version", "name"), [(30, "望月 𠮷"), (20, "Šimon")])
def test_names_keep_their_letters(version, name):
    assert only_game(xg.match_header(players=(name, "B"), version=version), *OPENING[1:]).players == (name, "B")


def test_a_position_file_poses_its_roll_or_its_cube():
    state = REPLY._replace(cube=4, owner=1, score=(1, 2), plies=0)
    head = xg.match_header(), xg.game_header((1, 2)), xg.cube(state, equities=(0.1, -0.2, 1), comment=0)
    record = only_game(*head, name="a.xgp", comments=[b"Hold"])
    assert (record.start, record.plies, record.standing) == (state, (), None)
    assert (record.intro[0].title, record.intro[0].folded, record.intro[1].text) == ("cube_action", False, "Hold")
    record = only_game(*head, xg.move(state, (6, 2), candidates=CANDIDATES), name="a.xgp", comments=[b"Hold"])
    assert record.start == state._replace(dice=(6, 2))
    assert len(tables(record.intro)[-1].rows) == 3


@pytest.mark.parametrize("steps", [[(13, 9)], []], ids=["with its steps", "only its result"])
def test_an_illegal_play_is_marked_and_keeps_its_candidates(steps):
    result = after(REPLY, "13/9")
    played = xg.move(REPLY, (6, 2), result, steps, [*CANDIDATES, (result, 0, -0.4)])
    (record,), (problem,) = read_xg(xg.xg_file(*OPENING, played))
    assert problem.severity == "warning" and problem.message.startswith("game 1, turn 2: illegal play")
    assert (record.plies[1].move, record.plies[1].illegal, len(record.plies[1].remarks[0].rows)) == ("13/9", True, 3)


def test_a_board_that_does_not_follow_is_warned_of():
    edited = START._replace(turn=1)
    (record,), (problem,) = read_xg(xg.xg_file(*OPENING, xg.move(edited, (6, 2), after(edited, "13/5"))))
    assert "the position does not follow" in problem.message
    assert record.plies[1].before.sides == edited.sides


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (xg.xg_file(*OPENING)[:-20], "cut short"),
        (xg.xg_file(*OPENING[1:]), "does not begin with a match"),
        (xg.xg_file(OPENING[0]), "found no game"),
        (xg.xg_file(xg.match_header(variation=2), *OPENING[1:]), "Hypergammon is not supported"),
        (xg.packed({"temp.xg": b""}, {"temp.xg": limits.UNPACKED_BYTES + 1}), "unpacks to more than 30 MB"),
        (xg.packed({"temp.xgc": b""}, {"temp.xgc": limits.UNPACKED_COMMENT_BYTES + 1}), "comments unpack to more"),
    ],
    ids=["short", "headless", "empty", "variant", "large", "large comments"],
)
def test_a_file_that_cannot_be_read_gets_its_cause(data, message):
    with pytest.raises(AuthorError, match=message):
        read_xg(data)


def test_unpacking_stops_at_the_size_that_the_file_states():
    data = xg.packed({"temp.xg": bytes(20_000_000)}, {"temp.xg": 2560})
    read_xg(xg.xg_file(*OPENING))  # so that imports are not counted
    tracemalloc.start()
    try:
        with pytest.raises(AuthorError, match="damaged"):
            read_xg(data)
        assert tracemalloc.get_traced_memory()[1] < 2_000_000
    finally:
        tracemalloc.stop()


def test_changed_bytes_are_refused_or_change_nothing():
    chance, data = random.Random(1), xg.xg_file(*OPENING)
    whole, refused = read_xg(data), 0
    for _ in range(200):
        changed = bytearray(data)
        changed[chance.randrange(8232, len(data))] ^= chance.randrange(1, 256)
        try:
            assert read_xg(bytes(changed)) == whole
        except AuthorError:
            refused += 1
    assert refused > 180


def test_nonsense_under_a_right_checksum_never_raises():
    chance = random.Random(2)
    played = xg.move(REPLY, (6, 2), CANDIDATES[0][0], [(24, 18), (13, 11)], CANDIDATES, comment=0)
    doubled = xg.cube(after_play(REPLY, CANDIDATES[0][0]), 1, (1, -1, -1), (0.5, 0.6, 1))
    records = b"".join([*OPENING, played, doubled, xg.game_footer(0, 2, 101)])
    used = [index for index, byte in enumerate(records) if byte or index % 2560 < 120]
    outcomes = set()
    for _ in range(400):
        changed, comment = bytearray(records), bytearray(xg.rtf(rb"caf\'e9 \u233? {\b x}"))
        for index in chance.sample(used, 3):
            changed[index] = chance.choice([0, 1, 2, 127, 255, chance.randrange(256)])
        comment[chance.randrange(len(comment))] = chance.choice(b"{}\\'u9-x")
        try:
            _, problems = read_xg(xg.packed({"temp.xg": bytes(changed), "temp.xgc": bytes(comment)}))
            outcomes |= {problem.severity for problem in problems}
        except AuthorError:
            outcomes.add("refused")
    assert outcomes == {"refused", "error", "warning", "notice"}


def test_fences_and_commands_take_both_kinds(site, capsys):
    match = xg.xg_file(*OPENING, xg.move(REPLY, (6, 2), CANDIDATES[1][0], comment=0), comments=[b"Too <early>"])
    position = xg.xg_file(*OPENING[:2], xg.cube(REPLY), xg.move(REPLY, (6, 2), candidates=CANDIDATES))
    page = fence("backgammon", "file: a.xg\ngame: 1") + fence("backgammon-diagram", "file: b.xgp")
    site.add({"a.xg": match, "b.xgp": position, "index.md": f"---\nimages: none\n---\n{page}"}).build()
    assert "Too &lt;early&gt;" in site.html() and "XG Roller++" in site.html()
    assert not main(["convert", str(site.folder / "content/a.xg"), "--to", "nactation"])
    assert "31P-62R" in capsys.readouterr().out
    assert not main(["diagram", str(site.folder / "content/b.xgp"), "-o", str(site.folder / "b.svg")])
    assert "<svg" in (site.folder / "b.svg").read_text()


def test_a_file_that_an_archive_does_not_name_stays_a_download(site):
    text = " 7 point match\n\n Game 1\n Ann : 0      Bob : 0\n  1) 31: 8/5 6/5\n"
    index = "---\narchive: '*.mat'\nimages: none\n---\n[XG](a.xg)\n"
    site.add({"m/index.md": index, "m/a.mat": text, "m/a.xg": b"RGMH\x01\0\0"}).build()
    assert (site.output / "m/a.xg").read_bytes() == b"RGMH\x01\0\0"
