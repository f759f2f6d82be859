"""The report on a file's own analysis, its draft, and compact plays."""

import re
import subprocess

import pytest
from helpers import cli_here, fence, program

from sitegen.games.match_report import performance
from sitegen.games.registry import games
from sitegen.options import Options
from sitegen.problems import Problems
from sitegen.source import Source


def candidate(legs, equity):
    return f"[{legs} E ver 3 0.5 0.1 0.0 0.1 0.0 {equity:.6f} 0C 0 1 0.000000 1]"


def cube(no_double, take):
    chances = "0.7 0.1 0.0 0.1 0.0 0.4"
    return f"DA[E ver 3 0C 1 0.000000 1 {chances} {no_double:.6f} {chances} {take:.6f}]"


def game(number):
    """Ann misplays 31 (0.2) and passes a take (0.1). Bob misses a double (0.05), and then doubles."""
    return (
        f"(;FF[4]GM[6]MI[length:0][game:{number}][ws:0][bs:{number}]PW[Ann]PB[Bob]"
        f";W[31xufe]A[1]{candidate('hefe', 0.15)}{candidate('xufe', -0.05)}LU[0.25]"
        f";B[42lnlp]{cube(0.5, 0.55)}A[0]{candidate('lnlp', 0.1)}{candidate('qusu', 0.0)}LU[-0.125]"
        f";W[65xrrm]{cube(0.0, -0.5)}LU[-inf];B[double]{cube(0.7, 0.9)};W[drop]{cube(0.7, 0.9)})"
    )


MATCH = game(0) + game(1)


def figures(records, side):
    return performance([ply for record in records for ply in record.plies if ply.side == side])


def records_of(text):
    return games()["backgammon"].read(Source(text), Options.of({"candidates": 0}), Problems())


def test_losses_decisions_and_luck():
    ann, bob = (figures(records_of(MATCH), side) for side in (0, 1))
    assert (ann.overall, ann.luck, ann.signs) == (pytest.approx((0.6, 4)), 0.5, ("??", "?") * 2)
    assert (bob.overall, bob.luck, bob.signs) == (pytest.approx((0.1, 6)), -0.25, ("?!",) * 2)


def test_a_cube_action_keeps_its_mark():
    (record,) = records_of(game(0).replace("W[drop]", "W[drop]BM[2]"))
    assert [glyph.sign for glyph in record.plies[-1].glyphs] == ["??"]


@pytest.mark.parametrize("start", ["new match 5", "new session"])
def test_the_figures_are_those_of_gnubg(tmp_path, start):
    commands = ["set rng mersenne", "set seed 7", "set display off", "set automatic game off"]
    for player in (0, 1):
        commands.append(f"set player {player} gnubg")
        for kind in ("chequerplay", "cubedecision"):
            noise = ("plies 0", "noise 0.05", "deterministic on")
            commands += [f"set player {player} {kind} evaluation {setting}" for setting in noise]
    commands += [f"set analysis {kind} evaluation plies 0" for kind in ("chequerplay", "cubedecision")]
    commands += ["set beavers 0", start, "new game", "new game", "analyse match", "save match m.sgf"]
    script = "\n".join([*commands, "show statistics match\n"])
    run = subprocess.run(
        [program("gnubg"), "-t", "-q", "-r"], input=script, cwd=tmp_path, text=True, capture_output=True
    )

    def printed(name):
        line = re.findall(rf"(?m)^{name}(.*)", run.stdout)[-1]
        return [float(number) for number in re.findall(r"[-+]?\d+\.?\d*", re.sub(r"\(.*?\)", "", line))]

    records = records_of((tmp_path / "m.sgf").read_text())
    for side in (0, 1):
        ours = figures(records, side)
        assert ours.overall.lost > 0
        assert ours.overall.lost == pytest.approx(-printed("Error total")[side], abs=0.001)
        assert ours.plays.decisions == printed("Unforced moves")[side]
        assert ours.cube.decisions == printed("Close or actual cube decisions")[side]
        assert ours.overall.rate == pytest.approx(-printed("Error rate \\w+")[side], abs=0.06)
        assert ours.luck == pytest.approx(printed("Luck total")[side], abs=0.001)


def page(site, body):
    site.write("m.sgf", MATCH)
    return site.page("---\nimages: none\ndate: 2025-01-01\n---\n" + fence("backgammon", f"file: m.sgf\n{body}"))


def test_the_report_is_on_the_page_and_in_the_feed(site):
    site.write("sitegen.toml", 'base_url = "https://example.org/"')
    html = page(site, "")
    assert "<td>150.0</td><td>16.7</td>" in html
    mistakes = html.partition('class="sg-mistakes"')[2].partition("</ul>")[0]
    assert re.findall('href="#(.*?)"', mistakes) == ["game-1", "game2-1", "game-5", "game2-5", "game-2", "game2-2"]
    feed = next(site.output.glob("feed*.xml")).read_text("utf-8")
    assert "Error rate: Ann 150.0 · Bob 16.7" in feed
    assert "Game 2, 1) Bob: No double?! (−0.050) · best: Double" in feed


@pytest.mark.parametrize("key", ["report: no", "range: 1-3"])
def test_no_report(site, key):
    assert "sg-report" not in page(site, key)


@pytest.mark.parametrize(("keys", "is_compact"), [("", True), ("boards: all", False)])
def test_plays_with_no_note_are_compact_and_keep_their_anchors(site, keys, is_compact):
    html = page(site, f"{keys}\n\nat game 2, 2) 65\n> Runs.")
    assert ('class="sg-rows"' in html) == is_compact
    assert '<figure class="sg-step" id="game2-3">' in html
    assert all(html.count(f' id="{name}-{number}"') == 1 for name in ("game", "game2") for number in range(1, 6))


def test_a_missed_row_suggests_the_nearest(site):
    site.add({"m.sgf": MATCH, "p.md": fence("backgammon", "file: m.sgf\n\nat game 2, 1) 65")})
    (problem,) = site.problems()
    assert problem.hint == "that row has: 31, 42\nthe nearest rows with that move:\nat game 2, 2) 65"


@pytest.mark.parametrize(("folder", "expected"), [("content", "at game 2, 3) Pass"), ("", "[Game 2, 3)](#g2-5)")])
def test_the_draft_builds(site, folder, expected):
    (site.folder / folder / "m.sgf").write_text(MATCH)
    draft = site.folder / "content" / "p.md"
    done = cli_here("convert", site.folder / folder / "m.sgf", "--to", "markdown", "--quiz", "-o", draft)
    assert done.returncode == 0
    text = draft.read_text("utf-8")
    assert expected in text
    assert re.findall(r"- \[x\] (.*)", text) == ["8/5 6/5", "8/5 6/5", "Take"]
    assert not site.problems().failed(True)


def test_compact_plays_keep_their_picture_files(site):
    site.write("m.sgf", MATCH)
    site.page("---\nimages: shown\n---\n" + fence("backgammon", "file: m.sgf\n\nat game 2, 2) 65\n> Runs."))
    assert {"game-1.png", "game2-1.png"} <= {file.name for file in site.output.rglob("*.png")}
