import io

import mistune
import pytest
from helpers import SCHOLAR, TERAO, fence, table
from PIL import Image

import sitegen


def test_a_string_is_recognised_and_read():
    (game,) = sitegen.read(TERAO, keys={"players": "Terao, Cameron"})
    assert (game.game, game.players) == ("backgammon", ("Terao", "Cameron"))
    assert len(game.plies) == len(table("terao-cameron.tsv"))
    assert game.plies[0].details == {"roll": "21", "nactation": "21$"}


def test_a_file_keeps_its_notes_and_variations(tmp_path):
    (tmp_path / "g.pgn").write_text('[White "Jörg"]\n\n1. e4 {Best} (1. d4 d5) e5 *', "cp1252")
    (game,) = sitegen.read(tmp_path / "g.pgn")
    first = game.plies[0]
    assert (game.players[0], first.notes, [ply.move for ply in first.variations[0]]) == (
        "Jörg",
        ("Best",),
        ["d4", "d5"],
    )
    assert game.end.position == game.plies[1].position


def test_problems_are_raised_or_warned_of_unless_collected(tmp_path):
    with pytest.raises(sitegen.AuthorError, match="1:13"):
        sitegen.read("1. e4 e5 2. Ke3")
    with pytest.raises(sitegen.AuthorError, match="cannot read this file"):
        sitegen.read(tmp_path / "missing.pgn")
    with pytest.raises(sitegen.AuthorError, match="did you mean palette"):
        sitegen.diagram("1. e4", keys={"pallete": "green"})
    with pytest.raises(sitegen.AuthorError, match="did you mean chess"):
        sitegen.read("1. e4", "ches")
    with pytest.warns(UserWarning, match="warning"):
        sitegen.read("1. e4 e5 2. Nxf3")


def test_a_board_is_svg_png_and_shown_by_jupyter():
    board = sitegen.diagram(SCHOLAR)
    assert Image.open(io.BytesIO(board.png(333))).width == 333
    assert board._repr_svg_() == sitegen.read(SCHOLAR)[0].plies[-1].board.svg(400)
    assert "f7" in board.description
    with pytest.raises(ValueError, match="width"):
        board.png(10**6)


def test_the_mistune_plugin_by_itself(tmp_path):
    (tmp_path / "g.pgn").write_text(SCHOLAR)
    problems = []
    plugin = sitegen.mistune_plugin(tmp_path, language="nl", defaults={"chess": {"boards": "none"}}, problems=problems)
    markdown = mistune.create_markdown(plugins=[plugin])
    for _ in range(2):
        html = markdown("{move}`3. Qh5` 8/5*, 6/5*\n\n" + fence("chess", "file: g.pgn") + fence("python", "1"))
        assert all(piece in html for piece in ('href="#game-3w"', "Dh5", "8/5*, 6/5*", "language-python"))
    assert not problems
    markdown("Text\n\n> " + fence("chess", "file: ../secret.pgn").replace("\n", "\n> "))
    assert [(problem.severity, problem.where.line) for problem in problems] == [("error", 4)]
