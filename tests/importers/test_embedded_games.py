import pytest

from sitegen.importers.embedded_games import find_games, front_matter_games, replace_games
from sitegen.problems import Location, Problems

FEN = "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1"
XGID = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"
GAME = '```chess\n[White "Ann"]\n[Black "Bob"]\n1. e4 e5\n```'
DIAGRAM = f"```chess-diagram\nposition: {FEN}\n```"
WHERE = Location("post.md", 5)


@pytest.mark.parametrize(
    ("text", "fence"),
    [
        ("[pgn height=500]<br />\n[White &#8220;Ann&#8221;]<br />\n[Black “Bob”]<br>1. e4&nbsp;e5[/pgn]", GAME),
        ('<div class="pgn">[White "Ann"] [Black "Bob"]\n1. e4 e5</div>', GAME),
        ('{{< pgn >}}[White "Ann"]\n[Black "Bob"]\n1. e4 e5{{< /pgn >}}', GAME),
        ("""<script>view("b", {pgn: '[White "Ann"]\\n' + '[Black "Bob"]\\n1. e4 e5'})</script>""", GAME),
        ("""<script>p = ['[White "Ann"]', '[Black "Bob"]', '1. e4 e5'].join('\\n')</script>""", GAME),
        ("[pgn]1. e4 1… e5 {Well – “yes”}[/pgn]", "```chess\n1. e4 1... e5 {Well – “yes”}\n```"),
        (f'[pgn][FEN "{FEN}"]\n1. e4[/pgn]', f'```chess\n[FEN "{FEN}"]\n1. e4\n```'),
        (f'[ctpgn fen="{FEN}"]1. e4[/ctpgn]', f"```chess\nposition: {FEN}\n\n1. e4\n```"),
        ("[pgn]1. e4 {[pgndiagram]}[/pgn]", "```chess\n1. e4 {[#]}\n```"),
        (f"[fen]{FEN}[/fen]", DIAGRAM),
        (f'<div data-fen="{FEN}"></div>', DIAGRAM),
        (f'{{% fen "{FEN}" %}}', DIAGRAM),
        (f'<!-- wp:rpb-chessboard/fen {{"position":"{FEN}"}} /-->', DIAGRAM),
        (
            f"[fen flip=”true” csl=Re4 cal=Ge2e4]{FEN}[/fen]",
            f"```chess-diagram\norientation: black\nhighlight: e4 red\narrows: e2-e4 green\nposition: {FEN}\n```",
        ),
        (f"<p>{XGID}</p>", f"```backgammon-diagram\nposition: {XGID}\n```"),
    ],
)
def test_an_embedded_game_becomes_a_fence(text, fence):
    problems = Problems()
    assert replace_games(f"Before {text} after", WHERE, problems) == f"Before \n\n{fence}\n\n after"
    assert not problems


@pytest.mark.parametrize("text", ["`[pgn]1. e4[/pgn]`", "[PGN](a.pgn)", f'[FEN "{FEN}"]', "<p>1. e4 is best</p>"])
def test_other_text_is_left_alone(text):
    assert find_games(text, WHERE, Problems()) == []


def test_a_game_that_does_not_read_is_listed_and_kept_as_text():
    problems = Problems()
    (game,) = find_games("\n\n[pgn]1. e4 e5 2. Ke3[/pgn]", WHERE, problems)
    assert game.markdown == "```text\n1. e4 e5 2. Ke3\n```"
    assert [(problem.where.line, "Ke3" in problem.message) for problem in problems] == [(7, True)]


def test_games_in_front_matter():
    values = {"title": "1. e4 wins", "start": FEN, "layout": "post"}
    assert front_matter_games(values, WHERE, Problems()) == {"start": DIAGRAM}
