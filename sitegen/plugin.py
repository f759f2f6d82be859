"""What a package that adds a game imports. These names are public, wherever their code moves."""

from sitegen.drawing.palettes import choose_colors
from sitegen.drawing.scene import Box, Placed, Scene, Sprite
from sitegen.drawing.shapes import arrow, lettering, rectangle
from sitegen.games.annotation import NOTE, read_note
from sitegen.games.file_formats import BinaryFormat, TextFormat
from sitegen.games.protocol import Game, Hop, Presenter, Span, View
from sitegen.games.record import Mark, Note, Ply, Record, Variation
from sitegen.games.review import Effort, Engine, Review, Reviewer, Slip, find_program, sign_for, signed
from sitegen.options import Options
from sitegen.problems import Mistake, Problems
from sitegen.source import Source
from sitegen.words import Words

__all__ = [
    "NOTE",
    "BinaryFormat",
    "Box",
    "Effort",
    "Engine",
    "Game",
    "Hop",
    "Mark",
    "Mistake",
    "Note",
    "Options",
    "Placed",
    "Ply",
    "Presenter",
    "Problems",
    "Record",
    "Review",
    "Reviewer",
    "Scene",
    "Slip",
    "Source",
    "Span",
    "Sprite",
    "TextFormat",
    "Variation",
    "View",
    "Words",
    "arrow",
    "choose_colors",
    "find_program",
    "lettering",
    "read_note",
    "rectangle",
    "sign_for",
    "signed",
]  # fmt: skip
