"""`convert -o`."""

import os

import pytest
from helpers import SCHOLAR, cli, fence, snapshot

from sitegen.cli import main

GAME = f'[White "Þórsson"]\n[Black "Карпов"]\n\n{SCHOLAR}\n'


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "game.pgn").write_text(GAME, "utf-8")
    (tmp_path / "bad.pgn").write_text(GAME + '\n[White "B"]\n\n1. e4 e5 2. Ke3 *', "utf-8")
    (tmp_path / "page.md").write_text(fence("chess", "file: game.pgn"))
    (tmp_path / "earlier.txt").write_text("earlier")
    return tmp_path


@pytest.mark.parametrize("to", ["pgn", "json", "markdown"])
def test_the_file_holds_what_would_be_printed_as_utf_8(folder, capsys, to):
    assert main(["convert", "game.pgn", "--to", to]) == 0
    printed = capsys.readouterr().out
    assert main(["convert", "game.pgn", "--to", to, "-o", "earlier.txt"]) == 0
    assert capsys.readouterr() == ("Wrote 1 game to earlier.txt.\n", "")
    assert "Карпов" in printed
    assert (folder / "earlier.txt").read_bytes() == printed.encode()
    assert len(os.listdir(folder)) == 4


@pytest.mark.parametrize(
    ("file", "to", "output", "said"),
    [
        ("game.pgn", "pgn", "./game.pgn", "would be overwritten"),
        ("game.pgn", "pgn", "linked.pgn", "would be overwritten"),
        ("page.md", "pgn", "game.pgn", "would be overwritten"),
        ("game.pgn", "markdown", "page.md", "there already"),
        ("bad.pgn", "pgn", "earlier.txt", "left as it was"),
        ("game.pgn", "mat", "earlier.txt", "left as it was"),
        ("missing.pgn", "json", "new.json", "cannot read"),
        ("game.pgn", "pgn", "nowhere/new.pgn", "no such folder"),
        ("game.pgn", "pgn", ".", "this is a folder"),
        ("game.pgn", "pgn", "x" * 300, "cannot write here"),
    ],
    ids=lambda value: value[:20],
)
def test_a_failure_changes_nothing(folder, capsys, file, to, output, said):
    os.link("game.pgn", "linked.pgn")
    before = snapshot(folder)
    assert main(["convert", file, "--to", to, "-o", output]) == 1
    assert said in capsys.readouterr().err
    assert snapshot(folder) == before


def test_a_file_on_standard_input_is_not_overwritten(folder):
    with open("game.pgn") as file:
        assert "would be overwritten" in cli("convert", "-", "--to", "json", "-o", "game.pgn", stdin=file).stderr
    assert (folder / "game.pgn").read_text("utf-8") == GAME


def test_a_new_file_gets_the_games_that_could_be_read(folder, capsys):
    assert main(["convert", "bad.pgn", "--to", "pgn", "-o", "new.pgn"]) == 1
    assert "may be incomplete" in capsys.readouterr().err
    assert "Qxf7#" in (folder / "new.pgn").read_text("utf-8")


def test_a_draft_is_replaced_only_by_the_same_text(folder, capsys):
    command, draft = ["convert", "game.pgn", "--to", "markdown", "-o", "draft.md"], folder / "draft.md"
    draft.touch()
    assert main(command) == main(command) == 0
    draft.write_bytes(draft.read_bytes() + b"My own words.")
    assert main(command) == 1
    assert "give another name" in capsys.readouterr().err
    assert draft.read_bytes().endswith(b"My own words.")


def test_a_page_is_refused_before_the_engine_is_looked_for(capsys):
    assert main(["convert", "game.pgn", "--to", "markdown", "--analyse", "--engine", "absent", "-o", "page.md"]) == 1
    printed, said = capsys.readouterr()
    assert "there already" in said and "absent" not in said and not printed
