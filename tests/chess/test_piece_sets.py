import io
import re

import cairosvg
import numpy as np
import pytest
from helpers import SCHOLAR, cli_here, fence
from PIL import Image

import sitegen
from sitegen.drawing.own_svg import BadSvg, fitted

FILES = [f"{side}{kind}.svg" for side in "wb" for kind in "KQRBNP"]
KINGS = "k7/8/8/8/8/8/8/7K w - - 0 1"
BLACK_KING, WHITE_KING = (51, 51), (429, 429)  # the middles of a8 and h1


def svg(inside, size='viewBox="0 0 10 10"'):
    return f'<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" {size}>{inside}</svg>'


def disc(color):
    """Every disc has the same id and class, as files from one drawing program do."""
    stops = f'<stop stop-color="{color}"/><stop offset="1" style="stop-color: {color}"/>'
    return svg(
        f'<style>.a {{ fill: url("#a") }}</style><linearGradient id="a">{stops}</linearGradient>'
        '<circle class="a" fill="black" cx="-50" cy="600" r="40"/>',
        'viewBox="-100,500 100,200"',
    )


def own_set(folder):
    return {f"{folder}/{name}": disc("red" if name[0] == "w" else "blue") for name in FILES}


def pixels(data):
    return np.asarray(Image.open(io.BytesIO(data)).convert("RGB"), int)


def king_colors(png):
    return [pixels(png)[place].tolist() for place in (WHITE_KING, BLACK_KING)]


@pytest.mark.parametrize("name", ["noto", "dejavu", "tabler", "mine"])
def test_a_set_changes_the_picture_and_its_png_matches_its_svg(site, name, monkeypatch):
    monkeypatch.chdir(site.add(own_set("mine")).folder / "content")
    board = sitegen.diagram("1. e4 e5", keys={"pieces": name})
    assert np.abs(pixels(board.png()) - pixels(cairosvg.svg2png(board.svg().encode()))).mean() < 0.5
    assert np.abs(pixels(board.png()) - pixels(sitegen.diagram("1. e4 e5").png())).mean() > 5


def test_the_diagram_command_takes_a_folder(site):
    site.add(own_set("mine"))
    cli_here("diagram", KINGS, "--set", "pieces=content/mine", "--width", 480, "-o", "a.png", cwd=site.folder)
    assert king_colors((site.folder / "a.png").read_bytes()) == [[255, 0, 0], [0, 0, 255]]


@pytest.mark.parametrize(
    "shape",
    [
        '<rect width="10" height="10" fill="hsl(0, 100%, 50%)"/>',
        '<rect width="10" height="10" fill="#ff0000ff"/>',
        '<rect x="20" width="10" height="10" style="fill: rgb(255 0 0); transform: translate(-20px, 0)"/>',
        '<rect width="10" height="10" fill="red"/><path d="M0 0 L oops"/>',
        '<path d="M0 0h10v10H0z 1" fill="red"/>',
    ],
)
def test_a_png_shows_what_a_browser_would(site, shape):
    site.add(own_set("mine")).write("mine/wK.svg", svg(shape))
    board = sitegen.diagram(KINGS, keys={"pieces": site.folder / "content/mine"})
    assert king_colors(board.png(480))[0] == [255, 0, 0]


def test_sets_share_a_page_and_are_credited(site):
    site.add(own_set("mine"))
    html = site.page("".join(fence("chess", f"pieces: {name}\n{SCHOLAR}") for name in ("mine", "tabler", "noto")))
    ids = re.findall(r' id="([^"]+)"', html)
    assert len(ids) == len(set(ids))
    assert set(re.findall(r'(?:url\(|<use href=")#([\w-]+)', html)) <= set(ids)
    assert "Chess pieces: Paweł Kuna. Chess pieces: Noto Project." in html
    assert "Burnett" not in html


def test_figurines_and_quizzes_follow_the_set(site):
    site.add(own_set("mine"))
    quiz = fence("chess-quiz", "position: 7k/P7/8/8/8/8/8/K7 w - - 0 1\n- [x] a8=Q+")
    html = site.page("---\npieces: mine\nprint: figurines\n---\n" + fence("chess", SCHOLAR) + quiz)
    assert "sg-figurine" in html
    assert "scale(1.16)" not in html
    assert "scale(1.16)" in site.page(quiz)


@pytest.mark.parametrize(
    ("setting", "front_matter", "folder"), [('pieces = "mine"', "", "mine"), ("", "pieces: mine", "games/mine")]
)
@pytest.mark.parametrize("kind", ["archive", "course"])
def test_editing_a_file_rebuilds_every_page_with_the_set(site, kind, setting, front_matter, folder):
    site.add(own_set(folder))
    site.write("sitegen.toml", f'title = "Club"\n{setting}')
    site.write("games/index.md", f"---\n{kind}: one.pgn\n{front_matter}\n---\n" + fence("chess", SCHOLAR))
    site.write("games/one.pgn", f'[White "A"]\n[Black "B"]\n\n{SCHOLAR}')
    site.build()
    site.write(f"{folder}/wK.svg", disc("orchid"))
    site.build()
    with_boards = [html for file in site.output.rglob("*.html") if "sg-defs" in (html := file.read_text("utf-8"))]
    assert ["orchid" in html for html in with_boards] == [True, True]


@pytest.mark.parametrize(
    ("value", "text", "where", "said"),
    [
        ("notto", None, "p.md:2", "did you mean noto?"),
        ("../mine", None, "p.md:2", "is outside content/"),
        ("mine", None, "p.md:2", "has no bQ.svg"),
        ("mine", svg("\n<g>\n"), "mine/bQ.svg:3", "mismatched tag"),
        ("mine", b"\x89PNG\r\n", "mine/bQ.svg:1", "not a well-formed SVG"),
        ("mine", svg('<path d="M0 0h1v1z"/>', 'width="100%"'), "mine/bQ.svg:1", "needs a viewBox"),
        ("mine", svg("<text>Q</text>"), "mine/bQ.svg:1", "no shapes, only text"),
        ("mine", svg('<g id="a"><use href="#a"/></g>'), "mine/bQ.svg:1", "refers to itself"),
        ("mine", svg('<rect width="5" height="5"/><image href="q.png"/>'), "mine/bQ.svg:1", "another file is left out"),
    ],
)
def test_a_fault_is_located(site, value, text, where, said):
    site.add({name: picture for name, picture in own_set("mine").items() if name != "mine/bQ.svg"})
    if text:
        site.write("mine/bQ.svg", text)
    site.write("p.md", fence("chess-diagram", f"pieces: {value}"))
    (problem,) = site.problems()
    assert str(problem).startswith(f"content/{where}")
    assert said in str(problem)


def test_scripts_and_outside_references_are_dropped():
    markup, left_out = fitted(
        svg(
            '<script>unwanted()</script><style>@import "unwanted.css"; rect { stroke: url(unwanted.svg#a) }</style>'
            '<a xlink:href="unwanted.html"><rect onclick="unwanted()" width="50%" height="5"/></a>'
            '<foreignObject><p>unwanted</p></foreignObject><use xlink:href="unwanted.svg#a"/>'
            '<set attributeName="href" to="unwanted.html"/>'
        ).encode(),
        54,
    )
    assert "unwanted" not in markup
    assert '<rect width="5" height="5" stroke="none"/>' in markup
    assert left_out == ("a reference to another file",)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_size_in_millimetres_serves_for_a_view_box(encoding):
    picture = svg('<path d="M0 0h96v48z"/>', 'width="25.4mm" height="12.7mm"')
    assert "matrix(0.5 0 0 0.5 0 12)" in fitted(picture.encode(encoding), 48).markup


def test_another_kind_of_xml_is_refused():
    with pytest.raises(BadSvg, match="not an SVG"):
        fitted(b"<html/>", 54)
