"""How a game lets authors choose its pieces: by the name of a built-in set, or as a folder of their own SVGs."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sitegen.options import Value


class Artwork(NamedTuple):
    built_in: Sequence[str]
    # What each picture's file may be called, without `.svg`. Messages give the first.
    file_names: Mapping[str, Sequence[str]]
    size: int  # of the square that each is fitted into


class OwnArtwork(Value):
    """What a presenter finds under a key that named a folder."""

    markup: Mapping[str, str]  # by picture, ready for a Sprite
