import json
import re

import gnubg
import pytest
from helpers import SCHOLAR, TERAO, cli_here, corpus, needs_corpus, program, read

from sitegen.games.registry import games
from sitegen.games.review import Effort
from sitegen.problems import Problems


def games_in(path):
    def moves(plies):
        return [(ply["position"], ply.get("roll"), [moves(line) for line in ply["variations"]]) for ply in plies]

    found = json.loads(cli_here("convert", path, "--to", "json").stdout)["games"]
    return [(game["players"], game["start"], moves(game["plies"])) for game in found if game["kind"] == "game"]


def drafted(site, text, *flags):
    """The draft, which must build under --strict."""
    (site.folder / "game").write_bytes(text if isinstance(text, bytes) else text.encode())
    done = cli_here("convert", site.folder / "game", "--to", "markdown", *flags)
    assert done.returncode == 0, done.stderr
    site.add({"p.md": done.stdout, "sitegen.toml": '[images]\nfiles = "none"'}).build()
    return done


def test_a_draft_pins_down_a_bare_string(site):
    assert "\n21$ = 13/11 6/5\n65R = 24/13\n" in drafted(site, TERAO).stdout
    assert games_in(site.folder / "content/p.md") == games_in(site.folder / "game")


def test_a_draft_keeps_the_annotator_and_gives_a_variation_its_own_line(site):
    draft = drafted(site, '[Annotator "Ann"]\n\n1. e4 e5 (1... c5 (1... e6)) 2. Nf3').stdout
    assert "annotator: Ann\n\n1. e4 e5\n(1... c5 (1... e6))\n2. Nf3\n" in draft


@pytest.mark.parametrize("given", ["-", "21$-65R"])
def test_a_draft_from_no_file_has_a_title(given):
    assert cli_here("convert", given, "--to", "markdown", input="21$-65R").stdout.startswith('---\ntitle: "Game"\n')


@needs_corpus
@corpus("chess/lichess-wcc*")
def test_a_real_file_drafts_to_the_same_moves(site, path):
    drafted(site, path.read_bytes())
    assert games_in(site.folder / "content/p.md") == games_in(path)


def test_stockfish_marks_the_scholars_mate_and_shows_a_defence(site):
    program("stockfish")
    draft = drafted(site, SCHOLAR, "--analyse", "--quiz").stdout
    assert re.search(r"Nf6\?\?\s+\{\[%eval #1\] \[#\]\}\s+\(3\.\.\. (g6|Qe7|Qf6)\s", draft)
    assert re.search(r"Analysis: Stockfish.*depth 14", draft)
    assert re.search(r"\| Black \| \d \| \d \| 1 \|", draft)
    assert all(piece in site.html("p") for piece in ("sg-graph", "sg-quiz", "sg-variation"))
    assert drafted(site, SCHOLAR, "--analyse", "--quiz").stdout == draft


@pytest.fixture(scope="module")
def match(tmp_path_factory):
    return gnubg.self_play(tmp_path_factory.mktemp("match") / "m.mat", seed=5, length=5, noise=0.08)


def test_equities_and_errors_equal_gnubgs_own_report(match):
    depths = [f"set analysis {kind} evaluation plies 0" for kind in ("chequerplay", "cubedecision")]
    report = match.with_suffix(".txt")
    said = gnubg.run(
        [f'import mat "{match}"', *depths, "analyse match", "show statistics match", f'export match text "{report}"']
    )
    chequer, cube = (
        [abs(float(number)) for number in row]
        for row in re.findall(r"Error total.*?EMG.*?\s([-+][\d.]+) \(.*?\)\s+([-+][\d.]+)", said)[:2]
    )
    reviewer = games()["backgammon"].reviewer(Effort(depth=0))
    reviews = [reviewer.review(record, Problems(), int) for record in read("backgammon", match)[0]]
    for side in (0, 1):
        slips = [slip for review in reviews for slip in review.slips if slip.side == side]
        assert sum(slip.loss for slip in slips if "/" in slip.played) == pytest.approx(chequer[side], abs=0.002)
        assert sum(slip.loss for slip in slips if "/" not in slip.played) == pytest.approx(cube[side], abs=0.002)
    assert min(chequer) > 0.1 and max(cube) > 0.01
    notes = "\n".join(note.text for review in reviews for ply in review.record.plies for note in ply.notes)
    theirs = "".join(path.read_text() for path in match.parent.glob("m*.txt"))
    ours = re.findall(r"\(played\) \| (\S+) \| (\S+) \|", notes)
    assert len(ours) > 5
    assert set(ours) <= set(re.findall(r"(?m)^\* .*Eq\.: +(\S+) \( *(\S+)\)", theirs))


def test_an_analysed_match_builds_to_the_same_moves(site, match):
    draft = drafted(site, match.read_text(), "--analyse", "--quiz", "--depth", "0").stdout
    assert games_in(site.folder / "content/p.md") == games_in(match)
    assert draft.count("```backgammon-quiz") == 3
    assert all(piece in site.html("p") for piece in ("sg-graph", "sg-alt", "Equity lost", "GNU Backgammon"))


def test_a_capital_that_reads_as_a_blunder_gets_the_sound_neighbour(site):
    program("gnubg")
    done = drafted(site, "62E-44S-64H", "--analyse", "--depth", "0")
    assert "game:1:9: warning: 64H is read as 13/9* 13/7, a blunder" in done.stderr
    assert "did you mean 64: 24/18 13/9*?" in done.stderr


def test_a_missing_engine_gets_an_install_hint(site):
    site.add({"sitegen.toml": '[engines]\nchess = "no-such-engine"', "g.pgn": SCHOLAR})
    done = cli_here("convert", "content/g.pgn", "--to", "markdown", "--analyse", cwd=site.folder)
    assert (done.returncode, "no-such-engine" in done.stderr, "apt install stockfish" in done.stderr) == (1, True, True)
