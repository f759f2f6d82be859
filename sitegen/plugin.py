"""What a package that adds a game imports. These names are public, wherever their code moves."""

from sitegen.drawing.scene import Box, Placed, Scene, Sprite
from sitegen.drawing.shapes import arrow, lettering, rectangle
from sitegen.games.annotation import NOTE, read_note
from sitegen.games.protocol import Game, Presenter, Span, View
from sitegen.games.record import Mark, Note, Ply, Record, Variation
from sitegen.options import Options
from sitegen.problems import Mistake, Problems
from sitegen.source import Source
from sitegen.words import Words

__all__ = [
    "NOTE", "Box", "Game", "Mark", "Mistake", "Note", "Options", "Placed", "Ply", "Presenter", "Problems", "Record",
    "Scene", "Source", "Span", "Sprite", "Variation", "View", "Words", "arrow", "lettering", "read_note", "rectangle",
]  # fmt: skip
