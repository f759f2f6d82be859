"""Layout is pure, references do not depend on order, and a theme can replace the markup of any node."""

import json
import re

import pytest
from helpers import FRENCH, ROOT, fence

from sitegen.blocks.fence import Fence, fence_types
from sitegen.blocks.reading import BlockReader
from sitegen.layout import nodes
from sitegen.layout.fence import lay_out_fence
from sitegen.problems import Problems
from sitegen.render import BLOCK_TEMPLATES
from sitegen.render.html import TEMPLATE_NAMES
from sitegen.render.page_games import PageGames
from sitegen.source import Source
from sitegen.words import Words

NOTED = "1. e4 e5 (1... c5 {Sicilian}) 2. Nf3\n> Or {alt}`2. f4 exf4`, or {alt}`2. f4 d5`."
EVERYTHING = (
    fence("chess", "white: Ann\n\n1. e4 {[%eval 0.1]} e5 {[%eval 0.2]} (1... c5) 2. Nf3 {[%eval 0.3] Good.} 1-0")
    + fence("chess", "layout: table\n\n1. e4 e5")
    + fence("chess", f"layout: tree\n\n{FRENCH}")
    + fence("backgammon", "file: m.mat")
    + fence("backgammon", "boards: none\n\n(;GM[6];W[31hefe]A[0][hefe E ver 3 0.5 0.1 0.0 0.1 0.0 0.15 0C])")
    + fence("backgammon-diagram", "53P [P S11]")
    + fence("chess-quiz", "- [x] 1. e4")
)
MATCH = (
    " 3 point match\n\n Game 1\n A : 0      B : 0\n  1) 31: 8/5 6/5\n\n Game 2\n A : 1      B : 0\n  1) 31: 8/5 6/5\n"
)


def chess_fence(text):
    source = Source(text)
    return Fence(fence_types()["chess"], source, source.at())


def test_laying_out_twice_gives_the_same():
    blocks = BlockReader(Problems(), Words()).read(chess_fence(NOTED))
    layout = lay_out_fence(blocks)
    assert layout == lay_out_fence(blocks)
    assert [frame.anchor for frame in layout.replays[0].frames][-3:] == [
        "game-2w-alt-f4",
        "game-2w-alt-f4-exf4",
        "game-2w-alt-f4-d5",
    ]


def test_a_reference_is_the_same_before_and_after_its_block_is_rendered():
    games = PageGames(Problems(), Words())
    layout = games.add(chess_fence(NOTED))
    (prose,) = [piece for piece in games.plain(layout) if isinstance(piece, nodes.Prose)]
    before = games.reference("alt", Source("2. f4 d5"), prose.context), games.page_data().partition("<script")[2]
    games.html(layout)
    games.reference("alt", Source("2. f4 exf4"), prose.context)
    after = games.reference("alt", Source("2. f4 d5"), prose.context), games.page_data().partition("<script")[2]
    assert before == after
    assert 'href="#game-2w-alt-f4-d5"' in before[0].html


def test_a_move_in_the_game_is_meant_before_the_same_move_in_a_variation(site):
    html = site.page(fence("chess", "1. e4 e5 (1... c5 2. Nf3) 2. Nf3") + "See {move}`2. Nf3`.")
    assert 'See <a class="sg-move" href="#game-2w">' in html


def test_the_script_gets_named_fields(site):
    data = json.loads(re.search('class="sg-data">(.*?)</script>', site.page(fence("chess", "1. e4")))[1])
    frame = data["blocks"]["game"]["frames"][1]
    assert (frame["anchor"], frame["label"], list(frame["ids"])) == ("game-1w", "1. e4", ["FEN"])
    assert all(isinstance(entry, dict) for entry in data["sprites"] + data["places"])


def test_a_theme_replaces_one_template(site):
    text = fence("chess", "1. e4 {Best <by> test.} e5\n> *Solid.*")
    usual = site.page(text)
    site.write(
        "themes/journal/templates/game_blocks/note.html",
        '<aside>{{ prose(node.prose) if node.prose else node.paragraphs|join(" ") }}</aside>',
    )
    html = site.page(text)
    assert "<aside>Best &lt;by&gt; test.</aside>" in html
    assert "<aside><p><em>Solid.</em></p>\n</aside>" in html
    assert "sg-note" not in html
    assert re.findall('<p class="sg-moves">.*?</p>', html) == re.findall('<p class="sg-moves">.*?</p>', usual)


def test_every_template_can_be_wrapped(site):
    site.write("m.mat", MATCH)
    usual = site.page(EVERYTHING)
    for name in TEMPLATE_NAMES.values():
        wrapper = f'<!--{name}-->{{% include "sitegen/game_blocks/{name}.html" %}}'
        site.write(f"themes/journal/templates/game_blocks/{name}.html", wrapper)
    html = site.page(EVERYTHING)
    assert set(re.findall(r"<!--(\w+)-->", html)) == set(TEMPLATE_NAMES.values())
    assert re.sub(r"<!--\w+-->|\s", "", html.partition("<body")[2]) == re.sub(r"\s", "", usual.partition("<body")[2])


def test_a_mistake_in_a_block_template_is_reported_at_its_line(site):
    site.write("themes/journal/templates/game_blocks/run.html", "<p>\n{{ node.mooves }}</p>")
    site.write("p.md", fence("chess", "1. e4"))
    (problem,) = site.problems()
    assert (problem.where.file, problem.where.line) == ("themes/journal/templates/game_blocks/run.html", 2)


@pytest.mark.parametrize(("node", "name"), TEMPLATE_NAMES.items())
def test_the_manual_lists_each_template_with_its_fields(node, name):
    assert (BLOCK_TEMPLATES / f"{name}.html").is_file()
    (row,) = re.findall(
        rf"(?m)^\| `{name}\.html` \|.*", (ROOT / "docs/themes.md").read_text("utf-8").split("## Parts")[1]
    )
    assert [field for field in node._fields if f"`{field}`" not in row] == []


def test_an_underlined_title_is_shown_once_and_keeps_its_anchor(site):
    html = site.page("Club night\n==========\n\nText.")
    assert html.count("<h1") == 1
    assert 'id="club-night"' in html
