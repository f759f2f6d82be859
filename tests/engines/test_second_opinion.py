"""The notice about a bare Nactation token that reads as a blunder."""

import os
import random
import re
import sys
from importlib.util import find_spec

import pytest
from helpers import SCHOLAR, Site, cli, eventually, fence, read, running, snapshot

from sitegen.games.backgammon.engine import sage
from sitegen.games.backgammon.game import Backgammon
from sitegen.games.backgammon.replay import play_ply
from sitegen.games.backgammon.rules.plays import ROLLS, format_dice, legal_plays
from sitegen.games.backgammon.rules.state import State
from sitegen.games.engine_memory import EngineMemory

pytestmark = pytest.mark.skipif(not find_spec("bgsage") and not os.environ.get("CI"), reason="needs bgsage")

BLUNDER = "31D"
PAGE = "---\nimages: none\n---\n" + fence("backgammon", BLUNDER)
SAID = "a blunder that loses"


def notices(site, text, kind="backgammon"):
    site.write("p.md", fence(kind, text))
    return site.problems()


def with_engine(tmp_path, code):
    """An environment in which this code is bgsage."""
    (tmp_path / "fake").mkdir(exist_ok=True)
    (tmp_path / "fake/bgsage.py").write_text(code)
    return {**os.environ, "PYTHONPATH": os.pathsep.join([str(tmp_path / "fake"), *sys.path])}


def test_only_the_first_blunder_of_each_game_is_named(site):
    site.write("p.md", fence("backgammon", "31D-42D") + fence("backgammon", "31P-42D"))
    first, second = site.problems()
    assert (first.severity, first.where.line, first.where.column) == ("notice", 2, 1)
    assert re.fullmatch(r"31D is read as 13/9, a blunder that loses 0\.\d\d; the sound play is 8/5 6/5", first.message)
    assert "31P = 8/5 6/5" in first.hint and "31D = 13/9" in first.hint
    assert (second.where.line, second.where.column) == (5, 5)


@pytest.mark.parametrize("text", ["31P-42P", "31D = 13/9", "31: 13/9", "31D?", "31P (31D??)"])
def test_sound_spelled_out_and_admitted_plays_are_left_alone(site, text):
    assert not notices(site, text)


def test_variations_and_right_answers_are_judged_but_not_wrong_answers(site):
    assert len(notices(site, "31P (31D)")) == 1
    assert len(notices(site, "- [ ] 31P\n- [x] 31D", "backgammon-quiz")) == 1
    assert not notices(site, "- [x] 31P\n- [ ] 31D", "backgammon-quiz")


@pytest.mark.parametrize(
    "page", ["---\narchive: g.txt\n---\n", "---\ncourse: g.txt\n---\n", fence("backgammon", "file: g.txt")]
)
def test_a_game_file_is_judged_wherever_it_is_used(site, page):
    (notice,) = site.add({"club/index.md": page, "club/g.txt": "31P-42D\n"}).problems()
    assert (str(notice.where), SAID in notice.message) == ("content/club/g.txt:1:5", True)


@pytest.mark.parametrize("keys", [{}, {"edition": "2012"}], ids=["no edition", "2012"])
def test_both_of_the_lines_offered_settle_the_token(keys):
    chance, game, settled = random.Random(7), Backgammon(), 0
    for _ in range(6):
        state, history = State(), ""
        for number in range(12):
            dice = chance.choice([dice for dice in ROLLS if number or dice[0] != dice[1]])
            if not (plays := legal_plays(state.board, dice)):
                break
            ply = play_ply(state, dice, chance.choice(plays))
            (record,), _ = read("backgammon", history + ply.action.token, **keys)
            if notice := game.second_opinion(record, EngineMemory()):
                lines = re.findall(r"\S+ = .*", notice.hint)
                assert len(lines) == 2
                for line in lines:
                    (record,), problems = read("backgammon", history + line, **keys)
                    assert (problems, game.second_opinion(record, EngineMemory())) == ([], None), line
                    assert record.plies[-1].move == line.partition(" = ")[2]
                settled += 1
            state, history = ply.after, f"{history}{format_dice(dice)}: {ply.move}\n"
    assert settled > 20


def test_installing_and_removing_the_engine_changes_the_notices_and_no_bytes(site, tmp_path, monkeypatch):
    from sitegen.build.code_version import code_version

    def built(site, installed):
        with monkeypatch.context() as patch:
            if not installed:
                patch.setitem(sys.modules, "bgsage", None)
            code_version.cache_clear()
            problems = site.build().problems
        code_version.cache_clear()
        return len(problems), snapshot(site.output)

    site.write("p.md", PAGE)
    count, without = built(site, installed=False)
    assert count == 0
    assert built(site, installed=True) == (1, without)
    assert built(site, installed=False) == (0, without)
    assert built(Site(tmp_path / "fresh/site").add({"p.md": PAGE}), installed=True) == (1, without)


def test_only_new_tokens_are_put_to_the_engine(site, monkeypatch):
    asked, rank_plays = [], sage.rank_plays
    monkeypatch.setattr(sage, "rank_plays", lambda state, dice: asked.append(dice) or rank_plays(state, dice))
    for text in (PAGE, PAGE, PAGE + "More words."):
        site.write("p.md", text)
        assert (len(site.build().problems), asked) == (1, [(3, 1)])
    site.write("p.md", PAGE + fence("backgammon", "42P"))
    site.build()
    assert asked == [(3, 1), (4, 2)]


def test_a_site_with_no_nactation_never_imports_the_engine(site, tmp_path):
    environment = with_engine(tmp_path, f"open({str(tmp_path / 'imported')!r}, 'w')")
    site.write("p.md", fence("chess", SCHOLAR) + fence("backgammon", "31: 13/9"))
    assert cli("check", site.folder, env=environment).returncode == 0
    assert not (tmp_path / "imported").exists()
    site.write("p.md", PAGE)
    cli("check", site.folder, env=environment)
    assert (tmp_path / "imported").exists()


@pytest.mark.parametrize("code", ["raise ImportError('DLL load failed')", "import os; os._exit(3)"])
def test_a_broken_engine_is_one_notice_and_is_tried_again_by_the_next_build(site, tmp_path, code):
    site.add({"p.md": PAGE, "q.md": PAGE})
    done = cli("build", site.folder, "--strict", "-j", 1, env=with_engine(tmp_path, code))
    assert (done.returncode, done.stderr.count("notice: the engine bgsage failed")) == (0, 1)
    before = snapshot(site.output)
    assert cli("build", site.folder, "--strict").stderr.count(SAID) == 2
    assert snapshot(site.output) == before


def test_an_engine_that_hangs_is_stopped(site, tmp_path, monkeypatch):
    with_engine(tmp_path, "import time; time.sleep(60)")
    monkeypatch.syspath_prepend(tmp_path / "fake")
    monkeypatch.setattr(sage, "PATIENCE", 0.3)
    process = sage._Process()
    monkeypatch.setattr(sage, "_process", lambda _: process)
    (notice,) = notices(site, BLUNDER)
    assert (notice.severity, "gave no answer" in notice.message) == ("notice", True)


def test_the_preview_gives_the_notice(site):
    site.write("p.md", PAGE)
    with running("serve", site.folder, "--port", 0) as said:
        eventually(lambda: SAID in said())
