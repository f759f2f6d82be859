"""How to add an optional part to this copy of sitegen."""

from __future__ import annotations

import sys
from pathlib import Path

_DISTRIBUTION = "sitegen-games"


def pip_install() -> str:
    """The command that installs where sitegen is. uv and pipx keep it where a plain pip does not reach."""
    environment = Path(sys.prefix)
    if (environment / "uv-receipt.toml").exists():
        return f'uv pip install --python "{environment}"'
    if (environment / "pipx_metadata.json").exists():
        return f"pipx runpip {environment.name} install"
    return "pip install"


def extra_hint(extra: str) -> str:
    return f'install it with: {pip_install()} "{_DISTRIBUTION}[{extra}]"'
