import json
import subprocess
import sys

import pytest
from helpers import SCHOLAR, TERAO, cli, cli_here, fence, program, snapshot
from PIL import Image


@pytest.mark.parametrize("starter", ["blog", "club"])
def test_a_starter_builds_strictly_and_its_workflow_is_valid(tmp_path, starter):
    assert cli("init", tmp_path, "--starter", starter).returncode == 0
    done = cli("build", tmp_path, "--strict")
    assert (done.returncode, done.stderr, len(done.stdout.splitlines())) == (0, "", 1)
    assert list(tmp_path.glob("output/**/*.png"))
    subprocess.run([program("actionlint"), tmp_path / ".github/workflows/pages.yml"], check=True)


def test_init_overwrites_nothing(site):
    site.add({"index.md": "mine", "sitegen.toml": "# mine"})
    before = snapshot(site.folder)
    assert "left as it is" in cli_here("init", site.folder).stderr
    assert before.items() < snapshot(site.folder).items()


def test_all_problems_come_in_one_run_and_the_last_site_stays(site):
    site.add({"a.md": fence("backgammon", "65R"), "b.md": fence("chess", "1. e4")}).build()
    before = snapshot(site.output)
    site.add({"a.md": fence("backgammon", "65R = 24/12"), "b.md": fence("chess", "1. e5"), "c.md": "new"})
    done = cli("build", cwd=site.folder)
    assert done.returncode == 1
    assert done.stderr.startswith(
        "content/a.md:2:7: error: 24/12 cannot be played with 65\n    65R = 24/12\n          ^^^^^\n"
        "  did you mean 24/13?\n"
        "content/b.md:2:4: error: "
    )
    assert snapshot(site.output) == before


def test_check_writes_nothing_and_has_three_formats(site):
    site.write("a,b.md", fence("chess", "1. Nxf3"))
    before = snapshot(site.folder)
    assert (cli_here("check", site.folder).returncode, cli_here("check", site.folder, "--strict").returncode) == (0, 1)
    github = cli_here("check", "site", "--format", "github", cwd=site.folder.parent).stdout
    assert github.startswith("::warning file=site/content/a%2Cb.md,line=2,col=4::Nxf3 captures nothing%0A")
    (problem,) = json.loads(cli_here("check", site.folder, "--format", "json").stdout)["problems"]
    assert (problem["severity"], problem["line"], problem["column"]) == ("warning", 2, 4)
    assert snapshot(site.folder) == before


@pytest.mark.parametrize(
    "arguments",
    [
        [],
        ["build", "nowhere"],
        ["build", "-j", "0"],
        ["build", "--base-url", "x"],
        ["convert", "x"],
        ["diagram", "start", "-o", "a.bmp"],
    ],
)
def test_wrong_usage_exits_with_2(arguments, tmp_path):
    assert cli_here(*arguments, cwd=tmp_path).returncode == 2


def test_help_loads_no_cairo_and_no_chess():
    code = "import sitegen.cli, sys\ntry: sitegen.cli.main(['--help'])\n"
    code += "except SystemExit: print(*sys.modules, file=sys.stderr)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stderr.split()
    assert "argparse" in loaded
    assert not {"cairosvg", "chess", "numpy", "watchdog", "jinja2", "mistune"} & set(loaded)


def test_convert_prints_what_it_could_read_and_knows_files_by_content(tmp_path):
    (tmp_path / "game.mat").write_text("1. e4 e5 2. Ke3")
    done = cli_here("convert", tmp_path / "game.mat", "--to", "pgn")
    assert (done.returncode, done.stdout.endswith("\n1. e4 e5 *\n")) == (1, True)
    assert "cannot be written as mat" in cli_here("convert", "-", "--to", "mat", input=SCHOLAR).stderr
    assert "found no game" in cli_here("convert", "-", "--to", "json", input="hello world").stderr
    assert "cannot read this file" in cli_here("convert", tmp_path / "none", "--to", "json").stderr


def test_nactation_and_match_text_convert_both_ways():
    match = cli("convert", TERAO, "--to", "mat").stdout
    string = cli("convert", "-", "--to", "nactation", input=match).stdout
    assert string.startswith("21$-65R-52P-21D-21$-41H-52U-63O-62H-41@-33B-53P-")
    assert cli("convert", "-", "--to", "mat", input=string).stdout == match


@pytest.mark.parametrize("position", ["8/8/8/8/8/8/8/K6k w - - 0 1", "4HPwATDgc/ABMA:cInlAAAAAAAE", "6:5 / 6:5"])
def test_diagram(tmp_path, position):
    assert cli_here("diagram", position, "-o", tmp_path / "a.png", "--width", "300").returncode == 0
    assert Image.open(tmp_path / "a.png").width == 300


def test_diagram_refuses_what_it_cannot_be_sure_of(tmp_path):
    assert "several games" in cli_here("diagram", "start", "-o", tmp_path / "a.svg").stderr
    assert cli_here("diagram", "XGID=-b--:0:0", "-o", tmp_path / "a.svg").returncode == 1
    assert not list(tmp_path.iterdir())
