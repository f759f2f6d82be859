"""The parts of the script that are fetched on demand."""

import pytest
from helpers import eventually, fence
from playwright.sync_api import expect


@pytest.mark.parametrize(("early", "late"), [("js", "css"), ("css", "js")])
def test_a_quiz_starts_whichever_of_its_files_comes_last(site, host, visit, early, late):
    site.page(fence("chess-quiz", "- [x] e4\n- [ ] d4"))
    page, held = visit("about:blank"), []
    page.route(f"**/sitegen-quiz.{late}*", lambda route: held.append(route))
    with page.expect_request_finished(lambda request: f"sitegen-quiz.{early}" in request.url):
        page.goto(host(site.output) + "p/", wait_until="commit")
    eventually(lambda: page.wait_for_timeout(100) or held)
    held[0].continue_()
    expect(page.locator(".sg-feedback")).to_be_visible()
