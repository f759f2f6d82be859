"""Drafts and future posts, as the commands that keep running treat them."""

import urllib.error
import urllib.request
from datetime import UTC, datetime, timedelta

import pytest
from helpers import eventually, running


def test_the_preview_says_that_a_missing_page_is_a_draft(site, preview):
    site.write("d.md", "---\ndraft: true\n---")
    with pytest.raises(urllib.error.HTTPError) as raised:
        urllib.request.urlopen(preview() + "d/", timeout=30)
    with raised.value as reply:
        assert reply.code == 404
        assert b"content/d.md is a draft" in reply.read()


def test_watching_builds_a_post_that_falls_due(site):
    site.write("sitegen.toml", 'timezone = "UTC"')
    with running("build", site.folder, "--watch", "-j", 1) as said:
        eventually(lambda: "Watching" in said())
        due = datetime.now(UTC) + timedelta(seconds=4)
        site.write("soon.md", f"---\ndate: {due:%Y-%m-%d %H:%M:%S}\n---\nFresh news")
        eventually(lambda: "held back" in said())
        eventually((site.output / "soon/index.html").exists)
