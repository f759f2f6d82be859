import pytest

import sitegen

GAME = '[White "A"]\n[Black "B"]\n\n1. e4 e5 *\n\n'


@pytest.mark.parametrize("marked", [("ï»¿" + GAME + GAME), (GAME + "ï»¿" + GAME)])
def test_a_byte_order_mark_saved_as_letters_makes_no_game_of_its_own(tmp_path, marked):
    (tmp_path / "games.pgn").write_text(marked, "utf-8")
    problems = []
    games = sitegen.read(tmp_path / "games.pgn", problems=problems)
    assert [(game.players, len(game.plies)) for game in games] == [(("A", "B"), 2)] * 2
    assert problems == []
