"""The stylesheets and scripts that a host's pages need."""

from __future__ import annotations

from pathlib import Path

from sitegen.render import STATIC

ASSETS = [*sorted(STATIC.iterdir()), Path(__file__).with_name("hosts.css")]
