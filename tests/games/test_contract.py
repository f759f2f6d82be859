"""What every game must do. Noughts and crosses is installed as a package of its own would be."""

import io
import json
import os
import shutil
from pathlib import Path
from typing import NamedTuple

import cairosvg
import pytest
from helpers import Site, cli, fence
from PIL import Image, ImageChops, ImageStat
from playwright.sync_api import expect


class Sample(NamedTuple):
    game: str
    moves: tuple[str, str, str]
    other_first_move: str
    illegal_second_move: str
    place: str
    file_heading: str = ""


SAMPLES = [
    Sample("backgammon", ("31P", "62S", "55A"), "31S", "62: 24/13", "5"),
    Sample("chess", ("e4", "e5", "Nf3"), "d4", "Ke7", "e4"),
    Sample("noughts", ("b2", "a1", "c3"), "a2", "b2", "b2", "Noughts and crosses\n"),
]


@pytest.fixture(scope="module")
def sitegen(tmp_path_factory):
    folder = tmp_path_factory.mktemp("package")
    shutil.copy(Path(__file__).with_name("noughts.py"), folder)
    (info := folder / "noughts-1.dist-info").mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: noughts\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[sitegen.games]\nnoughts = noughts:Noughts\n")
    return lambda *arguments: cli(*arguments, env={**os.environ, "PYTHONPATH": str(folder)})


@pytest.fixture(scope="module", params=SAMPLES, ids=lambda sample: sample.game)
def sample(request):
    return request.param


@pytest.fixture(scope="module")
def built(sitegen, sample, tmp_path_factory):
    """The site, and its game in JSON."""
    name, (first, second, third), other = sample[:3]
    page = (
        f"{{move}}`game: {second}` {{fig}}`diagram` {{moves}}`game`\n\n"
        + fence(name, f"{first}\n> A *note*: {{alt}}`{other}`.\n{second}\n{third}")
        + fence(f"{name}-diagram", f"from: game\nhighlight: {sample.place}")
        + fence(f"{name}-quiz", f"- [x] {first}\n> Yes.\n- [ ] {other}")
    )
    site = Site(tmp_path_factory.mktemp(name))
    site.add({"p.md": page, "a/index.md": "---\narchive: '*.txt'\n---"})
    site.write("a/g.txt", sample.file_heading + " ".join(sample.moves))
    done = sitegen("build", site.folder, "--strict")
    assert done.returncode == 0, done.stderr
    return site, json.loads(sitegen("convert", site.folder / "content/p.md", "--to", "json").stdout)["games"][0]


def test_each_move_has_an_anchor_and_matching_pictures(built):
    site, game = built
    assert len({ply["anchor"] for ply in game["plies"]}) == len({ply["position"] for ply in game["plies"]}) == 3
    assert "<em>note</em>" in site.html("p")
    for name in ["diagram", *(ply["anchor"] for ply in game["plies"])]:
        assert f'id="{name}"' in site.html("p")
        ours = Image.open(site.output / f"p/boards/{name}.png").convert("RGB")
        theirs = Image.open(io.BytesIO(cairosvg.svg2png((site.output / f"p/boards/{name}.svg").read_bytes())))
        assert max(ImageStat.Stat(ImageChops.difference(ours, theirs.convert("RGB"))).mean) < 0.5


def test_a_position_reads_back_from_its_id(sitegen, sample, built, site):
    plies = built[1]["plies"]
    page = site.write("p.md", fence(sample.game, f"position: {plies[1]['position']}\n{sample.moves[2]}"))
    (game,) = json.loads(sitegen("convert", page, "--to", "json").stdout)["games"]
    assert [ply["position"] for ply in game["plies"]] == [plies[2]["position"]]


def test_a_file_is_recognised_and_archived(built):
    assert len(list(built[0].output.glob("a/*/card.png"))) == 1


def test_bad_input_is_reported_where_it_stands(sitegen, sample, site):
    site.write("a.md", fence(sample.game, f"{sample.moves[0]}\n{sample.illegal_second_move}"))
    site.write("b.md", fence(f"{sample.game}-diagram", "highlight: nowhere"))
    site.write("c.md", fence(sample.game, "position: nonsense"))
    done = sitegen("check", site.folder)
    places = [line.split(":")[:2] for line in done.stderr.splitlines() if ": error: " in line]
    assert (done.returncode, places) == (1, [["content/a.md", "3"], ["content/b.md", "2"], ["content/c.md", "2"]])


def test_the_replay_board_steps_through_it(built, visit):
    site, game = built
    first, second, _ = (ply["anchor"] for ply in game["plies"])
    page = visit(f"{(site.output / 'p/index.html').as_uri()}#{first}")
    board = page.locator(".sg-viewer svg").first
    before = board.inner_html()
    page.keyboard.press("ArrowRight")
    expect(page).to_have_url(f"{(site.output / 'p/index.html').as_uri()}#{second}")
    assert board.inner_html() != before
