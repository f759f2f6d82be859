import pytest
from hands import Point
from helpers import fence
from playwright.sync_api import expect

MATE_IN_TWO = """[FEN "2r3k1/5ppp/8/8/8/8/3R1PPP/3R2K1 w - - 0 1"]

1. Rd8+ (1. Rc1? {The back rank is left.} Rxc1+) Rxd8 2. Rxd8# {Two against one.} *

"""
TWO_MATES = '[FEN "6k1/5ppp/8/8/8/8/8/RR4K1 w - - 0 1"]\n\n1. Ra8# *\n\n'
FOR_BLACK = '[FEN "r5k1/8/8/8/8/8/5PPP/6K1 b - - 0 1"]\n\n1... Ra1# *\n\n'
SET = fence("chess-quiz", "file: set.pgn")
BACKGAMMON = fence("backgammon-quiz", "- [x] 31: 8/5 6/5\n42: 8/4 6/4\n61: 13/7 8/7\n65: 13/2\nDouble\nTake")
SHOWN = ".sg-puzzle:not(.sg-waiting)"

_MIDDLE_OF_SPOT = """([shown, name]) => {
  const root = document.querySelector(shown), page = JSON.parse(document.querySelector(".sg-data").textContent);
  const spots = page.spots[page.blocks[root.id].puzzle.turns[0].moves.spots];
  const [, , x, y, width, height] = spots.find(([spot]) => spot === name);
  const toScreen = root.querySelector(".sg-spots").getScreenCTM();
  const point = new DOMPoint(x + width / 2, y + height / 2).matrixTransform(toScreen);
  return [point.x, point.y];
}"""
# In one step, since the cursor is drawn anew when a wrong move is taken back.
_BOX = "(selector) => document.querySelector(selector).getBoundingClientRect().toJSON()"


class Solver:
    def __init__(self, hands):
        self.hands, self.page = hands, hands.page
        self.arrive()

    def arrive(self):
        self.page.wait_for_selector(SHOWN)
        self.hands.bring(f"{SHOWN} .sg-playable", y=380)

    def at(self, spot):
        return Point(*self.page.evaluate(_MIDDLE_OF_SPOT, [SHOWN, spot]))

    def tap(self, spots):
        for spot in spots.split():
            self.hands.tap(self.at(spot))

    def press(self, label):
        self.hands.tap(self.hands.centre(self.page.get_by_role("button", name=label, exact=True).last))

    def type(self, spots):
        """Walks the cursor to each spot with the arrow keys, and presses Enter."""
        for spot in spots.split():
            goal = self.at(spot)
            for _ in range(20):
                box = self.page.evaluate(_BOX, f"{SHOWN} .sg-cursor")
                right, down = goal.x - box["x"] - box["width"] / 2, goal.y - box["y"] - box["height"] / 2
                if abs(down) > box["height"] / 2:
                    self.page.keyboard.press("ArrowDown" if down > 0 else "ArrowUp")
                elif abs(right) > box["width"] / 2:
                    self.page.keyboard.press("ArrowRight" if right > 0 else "ArrowLeft")
                else:
                    break
            self.page.keyboard.press("Enter")

    def use_keyboard(self):
        self.page.keyboard.press("Tab")
        self.page.locator(f"{SHOWN} .sg-surface").focus()

    def reads(self, text, where=f"{SHOWN} .sg-feedback"):
        expect(self.page.locator(where)).to_contain_text(text)

    def has_score(self, solved, missed):
        self.reads(f"Solved: {solved} · Missed: {missed}", ".sg-set")


@pytest.fixture
def solve(site, phone):
    def opened(text, games="", device=phone):
        if games:
            site.write("set.pgn", games)
        site.page(text + "A line of text.\n\n" * 10)
        return Solver(device((site.output / "p/index.html").as_uri()))

    return opened


def test_a_set_is_failed_solved_and_retried_by_touch(solve):
    puzzle = solve(SET, MATE_IN_TWO + TWO_MATES + FOR_BLACK)
    puzzle.tap("d1 c1")
    puzzle.reads("✗")
    puzzle.reads("The back rank is left.", f"{SHOWN} .sg-remark")
    puzzle.reads("xc1+", f"{SHOWN} .sg-remark [aria-current]:has-text('+')")
    assert "Two against one" not in puzzle.page.inner_text("main")
    puzzle.tap("d2 d8")
    puzzle.reads("xd8. Your move.")
    puzzle.tap("d1 d8")
    puzzle.reads("✓ Solved")
    assert "Two against one" in puzzle.page.inner_text("main")
    puzzle.has_score(0, 1)
    puzzle.press("Next puzzle")
    puzzle.tap("b1 b8")  # not the mate in the file
    puzzle.has_score(1, 1)
    puzzle.press("Next puzzle")
    assert puzzle.at("a8").y > puzzle.at("a1").y
    puzzle.hands.reload()
    puzzle.arrive()
    puzzle.reads("Puzzle 3 of 3", ".sg-set")
    puzzle.press("Retry the ones I missed")
    puzzle.tap("d2 d8")
    puzzle.reads("Your move.")
    puzzle.tap("d1 d8")
    puzzle.has_score(2, 0)


def test_a_hint_comes_before_a_solution_that_is_stepped_through(solve):
    puzzle = solve(SET, MATE_IN_TWO)
    puzzle.press("Hint")
    puzzle.reads("Look at d2.")
    assert puzzle.hands.centre(".sg-hinted") == pytest.approx(puzzle.at("d2"), abs=1)
    puzzle.press("Solution")
    puzzle.reads("Rd8+")
    puzzle.press("Next")
    puzzle.press("Next")
    puzzle.reads("Rxd8#")
    puzzle.press("Try again")
    assert "Two against one" not in puzzle.page.inner_text("main")


def test_listed_answers_and_a_second_right_line(solve):
    answers = "- [x] e4 e5 2. Nf3 (2. Bc4! Nf6 3. d3)\n- [ ] f3 e5\n> Weakening."
    puzzle = solve(fence("chess-quiz", f"choices: hidden\n\n{answers}"))
    puzzle.tap("f2 f3")
    puzzle.reads("Weakening.", ".sg-remark")
    for move, said in (("e2 e4", "e5. Your move."), ("f1 c4", "Nf6. Your move."), ("d2 d3", "✓ Solved")):
        puzzle.tap(move)
        puzzle.reads(said)


def test_chess_by_keyboard(solve, desktop):
    puzzle = solve(SET, MATE_IN_TWO, desktop)
    puzzle.use_keyboard()
    puzzle.type("h2 h3")
    puzzle.reads("✗")
    puzzle.page.keyboard.press("Backspace")
    puzzle.type("d2 d8")
    puzzle.reads("Your move.")
    puzzle.type("d1 d8")
    puzzle.reads("✓ Solved")


@pytest.mark.parametrize("device", ["phone", "desktop"])
def test_backgammon_with_its_cube(solve, request, device):
    puzzle = solve(BACKGAMMON, device=request.getfixturevalue(device))
    move = puzzle.tap if device == "phone" else puzzle.type
    if device == "desktop":
        puzzle.use_keyboard()
    move("24 20")
    puzzle.reads("✗")
    move("8 5 6 5")
    puzzle.reads("8/4 6/4. Your move.")
    move("13 7 8 7")
    puzzle.reads("What do you do?")
    if device == "phone":
        puzzle.press("No double")
        puzzle.reads("✗")
        puzzle.press("Double")
    else:
        puzzle.hands.press("Tab", "Enter")
    puzzle.reads("✓ Solved")


def test_the_score_works_when_storage_is_refused(solve):
    puzzle = solve(SET, TWO_MATES + FOR_BLACK)
    puzzle.page.add_init_script('Object.defineProperty(window, "localStorage", { get() { throw Error("no"); } })')
    puzzle.hands.reload()
    puzzle.arrive()
    puzzle.press("Hint")
    puzzle.press("Next puzzle")
    puzzle.tap("a8 a1")
    puzzle.has_score(1, 1)
    puzzle.press("Retry the ones I missed")
    puzzle.reads("Puzzle 1 of 2", ".sg-set")


def test_a_named_set_spans_its_pages(site, solve):
    site.write("sitegen.toml", "raw_html = true")
    site.write("q.md", fence("chess-quiz", "file: set.pgn\ngame: 2\nset: mates, 2 of 2"))
    first = fence("chess-quiz", "file: set.pgn\ngame: 1\nset: mates, 1 of 2")
    puzzle = solve(first + '<a rel="next" href="../q/index.html">On</a>\n\n', TWO_MATES + FOR_BLACK)
    puzzle.press("Hint")
    puzzle.hands.follow(puzzle.hands.centre(".sg-next-puzzle"))
    puzzle.arrive()
    puzzle.reads("Puzzle 2 of 2", ".sg-set")
    puzzle.has_score(0, 1)
    puzzle.hands.follow(puzzle.hands.centre(".sg-retry"))
    puzzle.reads("Puzzle 1 of 2", ".sg-set")


def test_with_javascript_off_every_solution_folds_open(site, visit):
    site.write("set.pgn", TWO_MATES + MATE_IN_TWO)
    site.page(SET)
    page = visit((site.output / "p/index.html").as_uri(), java_script_enabled=False)
    assert "Two against one" not in page.inner_text("main")
    page.click("#quiz2 .sg-solution > summary")
    assert "Two against one" in page.inner_text("main")


def test_a_quiz_of_one_move_takes_another_mate(site, phone):
    site.page(fence("chess-quiz", "position: 6k1/5ppp/8/8/8/8/8/RR4K1 w - - 0 1\n\n- [x] Ra8#"))
    hands = phone((site.output / "p/index.html").as_uri())
    hands.page.focus(".sg-surface")
    hands.press("Enter", "Escape", "ArrowRight", "Enter", *["ArrowUp"] * 7, "Enter")
    expect(hands.page.locator(".sg-feedback")).to_contain_text("✓ Correct: b1 to b8")
