"""Quizzes and their solutions as data for `typst/quizzes.typ`."""

from __future__ import annotations

from sitegen.book.game_data import node_data
from sitegen.book.typesetting import Data, Setting
from sitegen.layout.nodes import QuizNode


def quiz_data(quiz: QuizNode, setting: Setting) -> Data:
    return node_data(quiz, setting)


def with_solutions(body: list[Data], setting: Setting) -> list[Data]:
    """A chapter's whole text, finished."""
    return [*body, *setting.solutions]
