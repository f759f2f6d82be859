"""Coordinates, the graph, saved files and printed diagrams, as a reader meets them."""

import re
import subprocess

import pytest
from helpers import fence, program

GAME = (
    '[White "Ødegård, Åse"]\n[Black "O\'Neil"]\n[Date "2024.03.09"]\n\n'
    "1. e4 {[%eval 0.3]} e5 {[%eval 0.25]} 2. Qh5 {[%eval -2.0]} Ke7 {[%eval 4.0]} *"
)
STRING = "21$-65R-52P-21D"

# Lettering is drawn from outlines that are 200 units to the em.
SMALLEST_COORDINATE = """(board) => {
  const rows = [...board.querySelectorAll("use")].map((use) => document.querySelector(use.getAttribute("href")))
    .map((sprite) => [...sprite.querySelectorAll(":scope > g[fill][transform*=scale]")])
    .filter((row) => row.length >= 12);
  const sizes = rows.flat().map((letters) => 200 * letters.transform.baseVal.consolidate().matrix.a);
  return { count: sizes.length, pixels: Math.min(...sizes) * board.getScreenCTM().a };
}"""


def address(site, text):
    site.page(text)
    return (site.output / "p/index.html").as_uri()


def test_coordinates_are_legible_on_a_small_phone(site, phone):
    text = fence("chess", GAME) + fence("backgammon", STRING)
    text += fence("chess-diagram", "1. e4") + fence("backgammon-diagram", "31P")
    page = phone(address(site, text), width=360).page
    boards = page.locator(".sg-stage .sg-board, .sg-figure .sg-board").all()
    measured = [board.evaluate(SMALLEST_COORDINATE) for board in boards]
    assert [board["count"] for board in measured] == [16, 24, 16, 24]
    assert min(board["pixels"] for board in measured) >= 11, measured


def test_the_graph_has_a_true_scale_and_gives_the_number_of_a_tapped_move(site, phone):
    hands = phone(address(site, fence("chess", GAME) + "Text.\n\n" * 20))
    page = hands.page
    assert page.locator(".sg-scale").all_text_contents() == ["+4", "+2", "0", "−2", "−4"]
    heights = re.findall(r"L\S+ ([\d.]+)", page.get_attribute(".sg-area", "d"))
    rungs = [line.get_attribute("y1") for line in page.locator(".sg-graph line").all()]
    assert [f"{heights[2]}%", f"{heights[3]}%"] == [rungs[3], rungs[0]]
    for anchor, label in (("#game-2w", "2. Qh5: -2.0"), ("#game-1b", "1… e5: 0.25")):
        hands.tap(hands.bring(f".sg-graph a[href='{anchor}'] rect", y=600))
        assert hands.anchor == anchor
        (shown,) = page.locator(".sg-graph a text:visible").all()
        assert shown.text_content().replace("+", "").startswith(label)
        assert hands.centre(shown).y > page.locator(".sg-stage").evaluate("e => e.getBoundingClientRect().bottom")


def test_a_game_and_its_picture_are_saved_under_players_and_date(site, phone, host):
    site.page(fence("chess", GAME) + "Text.\n\n" * 20)
    hands = phone(host(site.output) + "p/#game-2w")

    def saved(point):
        with hands.page.expect_download() as download:
            hands.tap(point)
        return download.value

    hands.tap(hands.centre(".sg-menu summary"))
    picture = saved(hands.centre(hands.page.get_by_role("button", name="Save")))
    assert picture.suggested_filename == "Ødegård-Åse_O-Neil_2024-03-09_2w.png"
    assert picture.path().read_bytes().startswith(b"\x89PNG")
    hands.reload()
    game = saved(hands.bring(".sg-download a", y=650))
    assert game.suggested_filename == "Ødegård-Åse_O-Neil_2024-03-09.pgn"
    assert game.url.endswith("/p/downloads/game.pgn")


@pytest.mark.parametrize("theme", ["journal", "club"])
def test_a_printed_diagram_keeps_its_headings_wherever_the_page_ends(site, visit, theme):
    kinds = [
        fence("chess-diagram", "caption: Foot{n}x\n\n1. e4"),
        "A word about it.\n\n" + fence("chess-diagram", "caption: Foot{n}x\n\n1. e4"),
        fence("backgammon-diagram", "players: Ann{n}x, Bob\nevent: Club night\ncaption: Foot{n}x\n\n31P"),
        fence("chess-quiz", "question: Foot{n}x\n\n1. e4\n\n- [x] e5\n- [ ] f5"),
    ]
    cases = [(kind, room) for kind in kinds for room in (70, 130, 190, 280)]
    site.write("sitegen.toml", f"theme = '{theme}'")
    text = "".join(f"Gap\n\n## Head{n}x\n\n{kind.format(n=n)}\n" for n, (kind, _) in enumerate(cases))
    page = visit(address(site, text))
    page.add_style_tag(content="@page { size: 700px 900px; margin: 0; }")
    page.get_by_text("Gap", exact=True).evaluate_all(
        "(gaps, rooms) => gaps.forEach((gap, n) => gap.style = `break-before: page; height: ${900 - rooms[n]}px`)",
        [room for _, room in cases],
    )
    pdf = page.pdf(prefer_css_page_size=True)
    printed = subprocess.run([program("pdftotext"), "-", "-"], input=pdf, capture_output=True, check=True).stdout
    sheets = [set(re.findall(r"(head|ann|foot)(\d+)x", sheet)) for sheet in printed.decode().lower().split("\f")]
    stranded = [(word, n) for sheet in sheets for word, n in sheet if ("foot", n) not in sheet]
    assert stranded == []
    assert sum(map(len, sheets)) == 2 * len(cases) + 4
