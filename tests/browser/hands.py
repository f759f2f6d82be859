"""A reader's hands: touches and clicks at screen coordinates.

Playwright's own `click` finds an element and scrolls to it, which hides a button that has moved or is covered.
Here a point is measured once, with `centre`, and the finger goes there whatever has become of the page.
"""

from typing import NamedTuple

PHONE = {"width": 390, "height": 720, "has_touch": True, "is_mobile": True}
DESKTOP = {"width": 1280, "height": 800}

# A smooth scroll may take two frames to begin, so fewer still frames than this prove nothing.
_SETTLE = """async () => {
  const scrolled = () => { stillFrames = 0; };
  let stillFrames = 0;
  addEventListener("scroll", scrolled, true);
  while (stillFrames++ < 4) await new Promise(requestAnimationFrame);
  removeEventListener("scroll", scrolled, true);
}"""

_IS_UNCOVERED = """(element) => {
  const { left, top, width, height } = element.getBoundingClientRect();
  const isOnTop = (y) => element.contains(document.elementFromPoint(left + width / 2, y));
  return [top + 3, top + height - 3].every(isOnTop);
}"""


class Point(NamedTuple):
    x: float
    y: float


class Hands:
    """Uses a finger on a touch screen, and the mouse elsewhere. Each action returns when scrolling has stopped."""

    def __init__(self, page):
        self.page = page
        self.has_touch = page.evaluate("navigator.maxTouchPoints > 0")
        self._devtools = page.context.new_cdp_session(page)
        self.settle()

    def centre(self, target):
        """Where a selector or locator is on the screen now. It never scrolls, and fails if that is off the screen."""
        box, screen = self._locator(target).bounding_box(), self.page.viewport_size
        assert box, f"{target} is not shown"
        point = Point(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        assert 0 <= point.x < screen["width"] and 0 <= point.y < screen["height"], f"{target} is off the screen"
        return point

    def is_uncovered(self, target):
        """Whether it is on the screen from top to bottom, with nothing over it."""
        return self._locator(target).evaluate(_IS_UNCOVERED)

    @property
    def scroll_y(self):
        return self.page.evaluate("scrollY")

    @property
    def anchor(self):
        return self.page.evaluate("location.hash")

    def tap(self, point, settle=True):
        if self.has_touch:
            self.touch("touchStart", point)
            self.touch("touchEnd")
        else:
            self.page.mouse.click(*point)
        if settle:
            self.settle()

    def follow(self, point):
        """Taps a link to another page."""
        with self.page.expect_navigation():
            self.tap(point, settle=False)
        self.settle()

    def swipe(self, start, right=0, down=0):
        """A finger that moves at once. The page scrolls with it, unless the page has claimed the touch."""
        self.drag(start, (start[0] + right, start[1] + down))

    def drag(self, start, end, hold_ms=0):
        """Presses, waits for `hold_ms`, moves, and lets go."""
        (x, y), steps = start, 6
        path = [(x + (end[0] - x) * step / steps, y + (end[1] - y) * step / steps) for step in range(1, steps + 1)]
        if self.has_touch:
            self.touch("touchStart", start)
            self.page.wait_for_timeout(hold_ms)
            for point in path:
                self.touch("touchMove", point)
            # A finger that rests before it lifts does not fling the page.
            self.page.wait_for_timeout(100)
            self.touch("touchEnd")
        else:
            self.page.mouse.move(*start)
            self.page.mouse.down()
            self.page.wait_for_timeout(hold_ms)
            for point in path:
                self.page.mouse.move(*point)
            self.page.mouse.up()
        self.settle()

    def touch(self, kind, *points):
        """One event of a sequence: touchStart, touchMove, touchEnd or touchCancel."""
        fingers = [{"x": x, "y": y} for x, y in points]
        self._devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        self.settle()

    def wheel(self, point, down):
        self.page.mouse.move(*point)
        self.page.mouse.wheel(0, down)
        self.settle()

    def bring(self, target, y=None):
        """Scrolls the page to put a target's middle at `y`, or mid-screen, before a test begins. Gives its centre."""
        self._locator(target).evaluate(
            """(element, y) => {
              const { top, height } = element.getBoundingClientRect();
              scrollBy({ top: top + height / 2 - (y ?? innerHeight / 2), behavior: "instant" });
            }""",
            y,
        )
        self.settle()
        return self.centre(target)

    def back(self):
        self.page.go_back()
        self.settle()

    def forward(self):
        self.page.go_forward()
        self.settle()

    def reload(self):
        self.page.reload()
        self.settle()

    def settle(self):
        """Waits until neither the page nor anything in it is scrolling."""
        self.page.evaluate(_SETTLE)

    def _locator(self, target):
        return self.page.locator(target).first if isinstance(target, str) else target
