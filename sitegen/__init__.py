"""Static sites and pictures from annotated backgammon and chess games. docs/api.md lists the public names."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from sitegen.api import Board, GameRecord, Move, assets, diagram, read
    from sitegen.markdown.plugin import mistune_plugin
    from sitegen.problems import AuthorError, Problem

__version__ = "0.1.0"
__all__ = ["AuthorError", "Board", "GameRecord", "Move", "Problem", "assets", "diagram", "mistune_plugin", "read"]

_HOMES = {"AuthorError": "problems", "Problem": "problems", "mistune_plugin": "markdown.plugin"}


def __getattr__(name: str) -> Any:
    """Names are imported on first use, so that `import sitegen` loads no Cairo and no chess."""
    if name not in __all__:
        raise AttributeError(f"module 'sitegen' has no attribute {name!r}")
    return getattr(import_module(f"sitegen.{_HOMES.get(name, 'api')}"), name)
