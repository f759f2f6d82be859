"""The other tests rely on these gestures being real."""

import pytest

PAGE = """<!doctype html><meta name="viewport" content="width=device-width"><body style="margin: 0; height: 5000px">
<a href="other.html" style="display: block; height: 100px">Away</a>
<div style="height: 200px; touch-action: none"></div>
<script>
  const seen = [];
  for (const kind of ["pointerup", "pointercancel", "click"]) addEventListener(kind, () => seen.push(kind));
</script>"""


@pytest.fixture
def address(tmp_path, host):
    (tmp_path / "index.html").write_text(PAGE)
    (tmp_path / "other.html").write_text("Another page")
    return host(tmp_path)


def test_a_swipe_scrolls_unless_the_page_claims_it(phone, address):
    hands = phone(address)
    hands.drag((200, 280), (200, 120))
    assert (hands.scroll_y, hands.page.evaluate("seen.splice(0)")) == (0, ["pointerup"])
    hands.swipe((200, 600), down=-300)
    assert 250 < hands.scroll_y < 400  # a busy machine may add a little fling
    hands.tap((200, 600))
    assert hands.page.evaluate("seen") == ["pointercancel", "pointerup", "click"]


@pytest.mark.parametrize("device", ["phone", "desktop"])
def test_back_loads_the_page_afresh(request, device, address):
    hands = request.getfixturevalue(device)(address)
    hands.follow(hands.centre("a"))
    assert hands.page.url.endswith("other.html")
    hands.back()
    assert hands.page.evaluate("seen") == []
