"""Whatever a chess file holds is in the record or in a message."""

import pytest
from helpers import ROOT, clean, fence, moves, read

from sitegen.games.game_files import game_of, read_game_file
from sitegen.games.registry import games

FILES = ROOT / "tests" / "data" / "chess"
BACK_RANK = "6k1/5ppp/8/8/8/8/8/R3K3 w - -"


def opened(name):
    assert game_of(read_game_file(FILES / name, name)).name == "chess"
    (record,), problems = read("chess", FILES / name)
    return record, problems


def one_problem(text, severity, words, **keys):
    (record,), (problem,) = read("chess", text, **keys)
    assert (problem.severity, words in problem.message) == (severity, True), problem
    return record


def test_a_double_forfeit(site):
    record, problems = opened("result-0-0.pgn")
    assert (record.result, record.plies, problems) == ("0-0", (), [])
    site.write("a.pgn", (FILES / "result-0-0.pgn").read_bytes())
    assert "0–0" in site.page(fence("chess", "file: a.pgn"))


@pytest.mark.parametrize(
    ("tag", "ending", "castles"),
    [("0-0", "0-0", False), ("0-0", "0–0 {Both left.}", False), ("0-0", "4. 0-0 0-0", True), ("*", "4. 0-0", True)],
)
def test_a_closing_0_0_is_castling_unless_the_tag_announces_it(tag, ending, castles):
    record = clean("chess", f'[Result "{tag}"]\n1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 {ending}')
    assert moves(record)[6:] == (["O-O"] if castles else [])


@pytest.mark.parametrize(
    ("written", "result"),
    [("+/-", "1-0"), ("-:+", "0-1"), ("-/-", "0-0"), ("1F-0F", "1-0"), ("0-1 ff", "0-1"), ("0,5-0,5", "1/2-1/2")],
)
def test_results_as_pairing_programs_write_them(written, result):
    record = clean("chess", f'[Result "{written}"]\n1. e4 {written}')
    assert (record.result, record.plies[0].glyphs) == (result, ())


def test_an_unequal_result_is_no_draw():
    assert one_problem('[Result "1/2-0"]\n1. e4 1/2-0', "notice", "cannot read the result").result == ""


def test_semicolons_between_moves():
    record, problems = opened("book-semicolons.pgn")
    assert moves(record) == ["e4", "e5", "Nf3", "Nc6", "Bb5", "a6", "Bxc6", "dxc6"]
    assert [problem.severity for problem in problems] == ["notice", "notice"]


@pytest.mark.parametrize(
    "text",
    ["1. e4, e5; 2. Nf3, Nc6;\n3. Bb5, a6.", "1. e4 e5 ; 2. Nf3 Nc6 ; 3. Bb5 a6", "e4 e5; Nf3 Nc6; Bb5 a6 *"],
)
def test_semicolons_between_the_moves_of_a_fence(text):
    assert len(one_problem(text, "notice", "punctuation").plies) == 6


@pytest.mark.parametrize("text", ["1. e4 e5 ; 2. Nf3 Nc6 1-0", "1. e4 e5; 2. Nf3 Nc6 and so on", "1. e4 e5; 2. Пf3 a6"])
def test_a_semicolon_that_hides_moves(text):
    assert len(one_problem(text, "warning", "hides the moves").plies) == 2


@pytest.mark.parametrize(
    "text", ["1. e4 e5; 2. f4 is bolder\n2. Nf3", "1. e4 e5 ; 2. f4 exf4\n2. Nf3", "1. e4 e5 2. Nf3 ; e5 is attacked"]
)
def test_a_semicolon_that_starts_a_comment(text):
    record = clean("chess", text)
    assert (moves(record), sum(len(ply.notes) for ply in record.plies)) == (["e4", "e5", "Nf3"], 1)


def test_numbers_without_dots():
    record, problems = opened("numbers-without-dots.pgn")
    assert (len(record.plies), problems) == (9, [])


@pytest.mark.parametrize(
    "text",
    ["{Hello} 1. e4", "> A note\n1 e4", "e4", "e4! e5", "e4, e5", "1 P-K4 P-K4", "1.\ne4", f"FEN: {BACK_RANK} 0 1"],
)
def test_a_file_reads_what_a_fence_reads(text):
    assert games()["chess"].recognises(text)
    assert not read("chess", text, recorded=True)[1].failed()


@pytest.mark.parametrize("text", ["e4 is a fine move", "1 be brief", "21$-65R-52P", "31: 8/5 6/5", "a 1 e4"])
def test_other_text_is_no_chess_file(text):
    assert not games()["chess"].recognises(text)


def test_letters_that_english_uses_for_other_pieces():
    record, (notice,) = opened("icelandic-letters.pgn")
    assert (moves(record)[2], notice.severity, "letters: is" in notice.message) == ("Nf3", "notice", True)
    one_problem("1. e4 e5 2. Rf3 Rc6 3. Bb5", "notice", "letters: is", recorded=True)
    one_problem("1. e4 e5 2. Rf3 d6 3. Bc4", "error", "not a legal move", recorded=True)


def test_evaluations_in_hundredths():
    record, problems = opened("eval-centipawns.pgn")
    assert ([ply.evaluation for ply in record.plies], problems) == (["0.31", "0.25", "0.28", "-0.05"], [])


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (("0.31/20", "+1.5,18"), ["0.31", "+1.5"]),
        (("31/20", "-5/9"), ["0.31", "-0.05"]),
        (("0.5,20", "1,20"), ["0.5", "1"]),
        (("0,31", "-0,45"), ["0.31", "-0.45"]),
        (("-281,\n37", "0,32"), ["-2.81", "0.00"]),
        (("1", "-3"), ["1", "-3"]),
        (("31", "-5"), ["0.31", "-0.05"]),
        (("0.5", "31"), ["0.5", "31"]),
        (("#3,20", "-M2"), ["#3", "#-2"]),
        (("32762,9", "-29997,9"), ["#3", "#-2"]),
    ],
)
def test_spellings_of_an_evaluation(written, expected):
    record = clean("chess", f"1. e4 {{[%eval {written[0]}]}} e5 {{[%eval {written[1]}]}}")
    assert [ply.evaluation for ply in record.plies] == expected


def test_evaluations_that_no_graph_shows_are_beside_their_moves(site):
    html = site.page(fence("chess", "1. e4 {[%eval 0.37]} (1. d4 {[%eval 0.29]}) e5"))
    assert ("sg-graph" in html, "0.37" in html, "0.29" in html) == (False, True, True)


def test_evaluations_that_change_sides_with_every_ply():
    sides = zip(["e4", "e5", "d4", "d5", "c4", "c5", "b4", "b5"], [300, -300] * 4, strict=True)
    one_problem(" ".join(f"{move} {{[%eval {lead},20]}}" for move, lead in sides), "notice", "side that moved")


@pytest.mark.parametrize(
    ("text", "severity", "words"),
    [
        ("1. e4 {[%eval good]} e5 {[%eval bad]}", "warning", "cannot read the evaluation 'good'"),
        ("{[%eval 0.2]} 1. e4", "notice", "evaluation before the first move"),
        ("1. e4 ({[%clk 0:01:00]} 1. d4)", "notice", "clock time before the first move"),
        ("1. e4 {[%eval 0.2]} {[%eval 0.9]}", "notice", "more than one %eval"),
        ("1. e4 {[%evp 0,1,20,30]}", "notice", "%evp"),
        ("{[%evp soon]} 1. e4", "notice", "%evp"),
        ("1. e4 {[%plan Attack]} e5 {[%plan Defend]}", "notice", "%plan is not shown"),
        ("1. e4 e5\n% 2. Nf3 Nc6", "notice", "starts with %"),
        ("1. e4 e5 2500 2. Nf3", "notice", "2500 belongs to no move"),
        ("1. e4 1-0 0-1", "warning", "both 1-0 and 0-1"),
        ('[SetUp "1"]\n1. e4', "notice", "calls for a FEN tag"),
        ('[Variant "Chess960"]\n1. e4', "notice", "calls for a FEN tag"),
    ],
)
def test_what_is_left_out_is_reported_once(text, severity, words):
    one_problem(text, severity, words)


def test_chessables_markers():
    record, problems = opened("chessable-markup.pgn")
    assert (record.plies[0].notes[0].text, problems) == ("The move 1.d4 (see later)", [])
    record = clean("chess", "1. e4 {@@HeaderStart@@Plan@@HeaderEnd@@Play @@SANStart@@d4@@SANEnd@@, a@@b}")
    assert record.plies[0].notes[0].text == "Plan\n\nPlay d4, a@@b"


def test_an_electronic_boards_result_signal():
    record, (warning,) = opened("dgt-king-signal.pgn")
    assert (warning.severity, "electronic board's result signal" in warning.message) == ("warning", True)
    assert (moves(record)[-1], record.result, record.stopped) == ("Kxd4", "1-0", None)
    one_problem("1. e4 e5 2. Kd4 Kd5 1/2-1/2", "warning", "result signal", recorded=True)
    one_problem("1. e4 e5 2. Kd4 1-0", "error", "result signal")
    one_problem("1. e4 e5 2. Kd4 Nc6 1-0", "error", "not a legal move for White", recorded=True)


def test_an_epd_file():
    record, (notice,) = opened("position.epd")
    assert (record.start.fen(), record.plies) == (f"{BACK_RANK} 0 1", ())
    assert record.tags.items() >= {"Event": "one", "Operations": "bm Ra8#;"}.items()
    assert (notice.severity, notice.message.endswith(": bm")) == ("notice", True)


@pytest.mark.parametrize("form", ["{}", '[FEN "{}"]', "position"])
def test_epd_operations(form):
    line = f'{BACK_RANK} c0 "Mate; at once"; hmvc 3; fmvn 40; id "two";'
    record = clean("chess", "", position=line) if form == "position" else clean("chess", form.format(line))
    assert (record.start.fen(), record.tags["Event"]) == (f"{BACK_RANK} 3 40", "two")
    assert [note.text for note in record.intro] == ["Mate; at once"]


def test_each_epd_line_is_a_position():
    lines = ["0 1 bm a1a8", "; bm Ra8 + ; id BK.01", 'Ubm a1a8; c0 "1. Ra8 {mate) 1-0";', 'c0 "(1-0, 1. Ra8 {"; noop;']
    records, problems = read("chess", "".join(f"{BACK_RANK} {line}\n" for line in lines * 2), recorded=True)
    assert ([record.plies for record in records], problems.failed(strict=True)) == ([()] * 8, False)


def test_moves_and_comments_after_a_fen_are_no_operations():
    record = clean("chess", f"{BACK_RANK} 0 1 Ra8# ; the end")
    assert (moves(record), record.plies[0].notes[0].text) == (["Ra8#"], "the end")


def test_a_collection_gets_one_notice_for_an_operation():
    lines = [f"{BACK_RANK} bm Ra8#;"] * 3 + [f"{BACK_RANK} bm Ra8#; dm 1;"] * 2
    records, problems = read("chess", "\n".join(lines), recorded=True)
    assert [record.tags["Operations"] for record in records] == ["bm Ra8#;"] * 3 + ["bm Ra8#; dm 1;"] * 2
    assert [(problem.severity, problem.where.line) for problem in problems] == [("notice", 1), ("notice", 4)]


def test_a_game_with_a_web_pages_markup_gets_one_error():
    text = '[White "Ames"]<br />[Black "Bell"]<br /><br />1. e4 e5<br />2. Nf3 Nc6<br />*\n[White "Cole"]\n1. d4 ?x *'
    _, (markup, later) = read("chess", text, recorded=True)
    assert (markup.severity, markup.where.line, "web page" in markup.hint) == ("error", 1, True)
    assert (later.severity, later.where.line) == ("error", 3)


@pytest.mark.parametrize(
    ("text", "is_new_game"),
    [("1. d4 d5 2. c4\n\n1. d4 Nf6", True), ("1. d4 d5\n1. d4", True), ("1. d4 d5 2. d4", False), ("1. d5", False)],
)
def test_games_with_no_result_between_them(text, is_new_game):
    _, (error,) = read("chess", text, recorded=True)
    assert (error.severity, "a new game starts here" in error.hint) == ("error", is_new_game)


@pytest.mark.parametrize(("written", "value"), [(r"a \"] b", 'a "] b'), ("C:\\", "C:\\")])
def test_a_backslash_before_a_quote_and_a_bracket(written, value):
    record = clean("chess", f'[Source "{written}"] [White "Ames"]\n1. e4')
    assert (record.tags["Source"], record.players[0]) == (value, "Ames")
