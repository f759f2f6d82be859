"""Advice for a command that was run in the wrong folder."""

from __future__ import annotations

import os
from pathlib import Path

from sitegen.content.files import CONTENT


def _is_site(folder: Path) -> bool:
    return os.path.isfile(folder / "sitegen.toml") and os.path.isdir(folder / CONTENT)


def nearby_site_hint(folder: Path) -> str:
    """Names the site that holds `folder`, or those directly in it. Empty if there is none."""
    for above in folder.parents:
        if _is_site(above):
            return f"the site is {above}: go to that folder, and give the command with no folder's name"
    if names := sorted(inside.parent.name for inside in folder.glob("*/sitegen.toml") if _is_site(inside.parent)):
        return f"go into the site's folder first: {', '.join(names[:5])}"
    return ""
