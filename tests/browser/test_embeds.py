def test_a_player_loads_only_after_a_tap(site, phone):
    site.page("Our final:\n\nhttps://youtu.be/abcdefghijk")
    hands = phone("about:blank")
    page, asked = hands.page, []

    def mocked_host(route):
        asked.append(route.request.url)
        route.fulfill(body="The player", content_type="text/html")

    page.route("https://**/*", mocked_host)
    page.goto((site.output / "p/index.html").as_uri())
    button = page.get_by_role("button", name="Load from YouTube")
    box = button.bounding_box()
    assert not asked
    hands.tap(hands.centre(button))
    page.frame_locator("iframe").get_by_text("The player").wait_for()
    assert asked == ["https://www.youtube-nocookie.com/embed/abcdefghijk?autoplay=1"]
    assert page.locator("iframe").bounding_box() == box
