"""A reader who taps, types, scrolls and goes Back at random. Two rules hold after each action:

1. The address is the state: board, caption and highlight agree with it, and the reader's scroll position is kept.
2. Controls are at least 44 px and stay put while in use. A step shows its move's text. Keys act on a game in view.

SITEGEN_READERS=20 tries that many seeds on each device, instead of one.
"""

import os
import random

import pytest
from helpers import TERAO, Site, fence

ACTIONS = 30
ITALIAN = """id: it

1. e4 e5 2. Nf3
> Or {alt}`2. f4`, which gives up a pawn to open the file.
Nc6 3. Bc4 Bc5 (3... Nf6 4. Ng5 (4. d3) d5) 4. c3
> White prepares to take the centre, and Black must decide at once whether to hold his ground or to strike back.
Nf6 5. d4 exd4 6. cxd4 Bb4+ 7. Nc3 Nxe4 8. O-O
> A second pawn is on offer.
Bxc3 9. d5 Bf6 10. Re1 Ne7"""
PAGE = fence("chess", ITALIAN) + "\nSee {move}`it: 3. Bc4`.\n\n" + "Prose.\n\n" * 20 + fence("backgammon", TERAO)

# All that the reader can see, in one call.
LOOK = """() => {
  const box = (element) => element.getBoundingClientRect();
  const reachable = (element) => {
    const { x, y, width, height } = element.getClientRects()[0] ?? {};
    const point = [x + width / 2, y + height / 2];
    return width && element.contains(document.elementFromPoint(...point)) ? point : null;
  };
  const games = [...document.querySelectorAll(".sg-game")].map((game) => {
    const all = (selector) => [...game.querySelectorAll(selector)];
    const current = all(".sg-text a[aria-current]");
    const board = game.querySelector(".sg-viewer .sg-board");
    return {
      id: game.id,
      board: board.getAttribute("aria-label"),
      caption: game.querySelector(".sg-status").innerText,
      highlights: all("a[aria-current]").map((link) => link.hash.slice(1)),
      is_text_in_view: !current.length || current.some(reachable),
      is_in_view: box(game).bottom > 0 && box(game).top < innerHeight,
      controls: all(".sg-controls > :is(button, details)").map((control) => ({
        name: control.title,
        point: reachable(control),
        box: ["x", "y", "width", "height"].map((side) => Math.round(box(control)[side])),
      })).filter((control) => control.box[2]),
    };
  });
  const links = [...document.querySelectorAll("a[href*='#']")].map((link) => [link.hash.slice(1), reachable(link)]);
  return {
    games, links: links.filter(([, point]) => point), anchor: location.hash.slice(1), scroll: Math.round(scrollY),
    can_go_back: navigation.canGoBack, can_go_forward: navigation.canGoForward,
  };
}"""
FRAMES = """() => Object.entries(JSON.parse(document.querySelector(".sg-data").textContent).blocks)
  .flatMap(([game, { frames }]) => frames.map((frame) => [frame.anchor, { game, ...frame }]))"""


class Reader:
    """Each action checks what is particular to it. One that is not possible just now does nothing."""

    def __init__(self, hands, seed):
        self.hands, self.random, self.done = hands, random.Random(seed), []
        self.frames = dict(hands.page.evaluate(FRAMES))
        self.look()

    def act(self):
        weights = {self.tap_control: 6, self.tap_move: 4, self.press_key: 4, self.scroll: 4}
        weights |= {self.go_back: 3, self.go_forward: 1, self.reload: 1}
        (action,) = self.random.choices(list(weights), weights.values())
        action(self.seen)

    def look(self, action="open"):
        self.done.append(action)
        self.seen = self.hands.page.evaluate(LOOK)
        addressed = self.frames.get(self.seen["anchor"])
        for game in self.seen["games"]:
            (anchor,) = set(game["highlights"]) or {game["id"]}
            if not addressed:
                assert anchor == game["id"]
            elif addressed["game"] == game["id"]:
                assert anchor == addressed["anchor"]
            assert game["board"] == self.frames[anchor]["description"]
            assert self.frames[anchor]["label"] in " ".join(game["caption"].split())
            assert min(min(control["box"][2:]) for control in game["controls"]) >= 44
        return self.seen

    def tap_control(self, before):
        choices = [
            (number, control)
            for number, game in enumerate(before["games"])
            for control in game["controls"]
            if control["point"] and control["name"].startswith(("Next", "Previous", "Go to"))
        ]
        if not choices:
            return
        number, control = self.random.choice(choices)
        self.hands.tap(control["point"])
        old, new = before["games"][number], self.look(f"tap {control['name']} in game {number}")["games"][number]
        assert [control["box"] for control in new["controls"]] == [control["box"] for control in old["controls"]]
        if new["highlights"] != old["highlights"]:
            assert new["is_text_in_view"]

    def tap_move(self, before):
        if choices := [(anchor, point) for anchor, point in before["links"] if anchor in self.frames]:
            anchor, point = self.random.choice(choices)
            self.hands.tap(point)
            assert self.look(f"tap {anchor}")["anchor"] == anchor

    def press_key(self, before):
        key = self.random.choice(["ArrowRight", "ArrowRight", "ArrowLeft"])
        self.hands.press(key)
        for old, new in zip(before["games"], self.look(key)["games"], strict=True):
            if new["highlights"] != old["highlights"]:
                assert old["is_in_view"] and new["is_text_in_view"]

    def scroll(self, before):
        down, middle = self.random.choice([-300, -120, 120, 200, 300]), self.hands.page.viewport_size["height"] / 2
        if self.hands.has_touch:
            self.hands.swipe((6, middle + down / 2), down=-down)
        else:
            self.hands.wheel((6, middle), down * 2)
        after = self.look(f"scroll {down}")
        assert after["anchor"] == before["anchor"]
        assert (after["scroll"] - before["scroll"]) * down >= 0

    def go_back(self, before):
        if before["can_go_back"]:
            self.hands.back()
            self.look("Back")

    def go_forward(self, before):
        if before["can_go_forward"]:
            self.hands.forward()
            self.look("Forward")

    def reload(self, before):
        self.hands.reload()
        after = self.look("reload")
        assert (after["anchor"], after["scroll"]) == (before["anchor"], pytest.approx(before["scroll"], abs=2))


@pytest.fixture(scope="module")
def address(tmp_path_factory, host):
    site = Site(tmp_path_factory.mktemp("random"))
    site.page(PAGE)
    return host(site.output) + "p/"


@pytest.mark.parametrize("seed", range(int(os.environ.get("SITEGEN_READERS", "1"))))
@pytest.mark.parametrize("device", ["phone", "desktop"])
def test_the_rules_hold_whatever_the_reader_does(request, address, device, seed):
    reader = Reader(request.getfixturevalue(device)(address), f"{device} {seed}")
    try:
        while len(reader.done) <= ACTIONS:
            reader.act()
    finally:
        print("The reader's actions:", *reader.done, sep="\n")
