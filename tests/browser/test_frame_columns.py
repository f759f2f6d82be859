"""The script unpacks a large block's frames to exactly what a small block gets whole."""

import json
import re

import pytest
from helpers import TERAO, fence
from playwright.sync_api import expect

from sitegen.render import STATIC, page_data

CHESS = (
    "1. e4 {[%cal Gd2d4,Re7e5]} d5 (1... e5 2. Nf3 (2. f4 exf4) Nc6 3. Bc4 Nf6 4. O-O) 2. exd5 c6 3. dxc6 Qxd2+"
    " 4. Qxd2 h6 5. cxb7 a6 6. bxa8=Q\n> Or {alt}`6. bxc8=Q#`."
)


@pytest.mark.parametrize("text", [fence("chess", CHESS), fence("backgammon", TERAO)], ids=["chess", "backgammon"])
def test_packed_frames_unpack_to_the_whole_ones(site, visit, monkeypatch, text):
    def block(title):
        html = site.page(f"# {title}\n\n{text}")
        return json.loads(re.search('class="sg-data">(.*?)</script>', html)[1])["blocks"]["game"]

    whole = block("Whole")["frames"]
    monkeypatch.setattr(page_data, "_MOST_WHOLE_FRAMES", 0)
    columns = block("Packed")["columns"]
    script = "const starters = {};" + (STATIC / "columns" / "columns.js").read_text("utf-8")
    assert visit("about:blank").evaluate(f"(columns) => {{ {script} return unpackFrames(columns); }}", columns) == whole


def test_a_packed_game_opens_at_the_move_in_its_address(site, host, phone, monkeypatch):
    monkeypatch.setattr(page_data, "_MOST_WHOLE_FRAMES", 0)
    site.page("Text.\n\n" * 40 + fence("chess", CHESS))
    hands = phone(host(site.output) + "p/#game-5w")
    expect(hands.page.locator(".sg-status")).to_contain_text("5. cxb7")
    hands.settle()
    assert hands.is_uncovered("#game-5w")
