"""The stylesheets and scripts that a host's pages need."""

from __future__ import annotations

from pathlib import Path

from sitegen.render.assets import SITE_ASSETS, site_asset

LINKED_ASSETS = ("sitegen.css", "sitegen.js", "hosts.css")  # the script fetches the others


def host_assets() -> dict[str, str]:
    """The text of each file, by name. They belong in one folder."""
    colours = Path(__file__).with_name("hosts.css").read_text(encoding="utf-8")
    return {name: site_asset(name) for name in SITE_ASSETS} | {"hosts.css": colours}
