"""bgsage as the engine of --analyse, with GNU Backgammon as the check on how positions are given to it."""

import os
import random
import sys
from importlib.util import find_spec
from statistics import mean

import gnubg
import pytest
from helpers import TERAO, read

from sitegen.cli import main
from sitegen.games.backgammon.engine import gnubg as gnubg_engine
from sitegen.games.backgammon.engine import sage
from sitegen.games.backgammon.notation import find_play
from sitegen.games.backgammon.rules.state import State
from sitegen.games.review import find_program

pytestmark = pytest.mark.skipif(not find_spec("bgsage") and not os.environ.get("CI"), reason="needs bgsage")


def at_score(ply, score):
    return ply._replace(before=ply.before._replace(score=score), after=ply.after._replace(score=score))


def test_equities_agree_with_gnubgs(tmp_path):
    records, _ = read("backgammon", gnubg.self_play(tmp_path / "m.mat", seed=2, length=7, noise=0.05))
    program, pairs = find_program("gnubg", [], ""), []
    for record in records:
        if not record.start.crawford:
            # At a lopsided score, mistaking one side for the other shows.
            plies = [at_score(ply, (4, 0)) for ply in record.plies]
            pairs += zip(plies, gnubg_engine.analyse(program, 0, plies)[1], strict=True)
    sample = random.Random(5).sample(pairs, 50)
    assert any(ply.before.board.mine[25] for ply, _ in sample) and any(ply.before.board.theirs[25] for ply, _ in sample)
    assert {ply.before.owner for ply, _ in sample} > {None}
    wins, equities, cubes, same_best = [], [], [], []
    for (ply, theirs), ours in zip(sample, sage.analyse(0, [ply for ply, _ in sample]), strict=True):
        if theirs.played is not None and ply.action.steps:
            one, other = ours.candidates[ours.played], theirs.candidates[theirs.played]
            wins.append(abs(one.wins - other.wins))
            equities.append(abs(one.equity - other.equity))
            best = {find_play(ply.before.board, ply.action.dice, by.candidates[0].legs) for by in (ours, theirs)}
            same_best.append(len(best) == 1)
        if theirs.cube and ours.cube:
            cubes += [abs(one - other) for one, other in zip(ours.cube, theirs.cube, strict=True)]
    assert len(wins) > 30 and len(cubes) > 20
    # The two nets differ by about 0.05 of equity. With the scores swapped, that is 0.4.
    assert mean(wins) < 0.025 and mean(equities) < 0.09 and mean(cubes) < 0.1 and mean(same_best) > 0.65


@pytest.mark.parametrize("turn", [0, 1])
def test_owning_the_cube_is_worth_something(turn):
    owned, centred, theirs = (
        sage.rank_plays(State(turn=turn, cube=2, owner=owner), (3, 1))[0].equity for owner in (turn, None, 1 - turn)
    )
    assert owned > centred > theirs


def test_a_match_longer_than_the_engines_table_is_valued_as_money_play():
    assert sage.rank_plays(State(length=64), (3, 1)) == sage.rank_plays(State(), (3, 1))
    assert sage.rank_plays(State(length=25), (3, 1))[0].equity > 0.1


@pytest.fixture
def analyse(tmp_path, monkeypatch, capsys):
    """Makes a draft on a machine with no gnubg."""
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr("sitegen.games.review._GAMES_FOLDERS", ())
    monkeypatch.chdir(tmp_path)

    def run(text, *flags):
        (tmp_path / "game.txt").write_text(text)
        return main(["convert", "game.txt", "--to", "markdown", "--analyse", *flags]), *capsys.readouterr()

    return run


def test_without_gnubg_a_draft_has_plays_and_cubes_judged(analyse, site):
    status, draft, _ = analyse("31D-42P-C-P", "--quiz")
    assert status == 0
    assert "`31: 13/9` (played)" in draft and "Played: Double??" in draft and "Played: Pass??" in draft
    assert "Analysis: bgsage" in draft and draft.count("```backgammon-quiz") == 3
    assert "Equity lost" in site.page(draft)


def test_a_whole_game_with_dances_is_analysed(analyse):
    status, draft, said = analyse(TERAO, "--depth", "0", "--engine", "bgsage")
    assert (status, "1-ply by its own count" in draft) == (0, True), said


def test_with_neither_engine_the_message_has_the_install_line(analyse, monkeypatch):
    monkeypatch.setitem(sys.modules, "bgsage", None)
    status, _, said = analyse("31P")
    assert (status, "pip install bgsage" in said) == (1, True)


def test_a_program_that_was_named_is_not_replaced(analyse):
    status, _, said = analyse("31P", "--engine", "my-gnubg")
    assert (status, "cannot find the engine my-gnubg" in said) == (1, True)
