"""What the modules that turn a chapter into data for Typst have in common.

Data is text, a list of data, None, or a dict whose `kind` names the Typst function that sets it. Any such dict may
have an `anchor`, which marks its place, and any dict a `to`, which names an anchor; see `links.py`.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from sitegen.book.artwork import Artwork
from sitegen.layout.nodes import Node, Picture, Prose
from sitegen.words import Words

Data = Any


class Setting(NamedTuple):
    """For one chapter."""

    prose: Callable[[Prose], Data]
    picture: Callable[[Picture], Data]  # of kind `picture`, which `board` in boards.typ sets at any width
    file: Callable[[bytes, str], str]  # stores a file with this suffix, and gives the path for Typst's `image`
    nodes: Callable[[Sequence[Node]], Data]  # any nodes, quizzes too
    words: Words
    worksheet: bool
    solutions: list[Data]  # gathered for the chapter's end
    artwork: Artwork
