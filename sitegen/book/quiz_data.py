"""Quizzes and their solutions as data for `typst/quizzes.typ`."""

from __future__ import annotations

from itertools import groupby

from sitegen.book.move_data import MoveData
from sitegen.book.typesetting import Data, Setting
from sitegen.layout.nodes import AnswerNode, Prose, QuizNode


def quiz_data(quiz: QuizNode, setting: Setting) -> Data:
    """Its solution is added to `setting.solutions`."""
    words, number, solution_anchor = setting.words, len(setting.solutions) + 1, f"{quiz.id}:solution"
    header, choices = quiz.header, () if quiz.hides_choices else quiz.answers
    question = {
        "kind": "quiz",
        "anchor": quiz.id,
        "to": solution_anchor,
        "number": number,
        "question": setting.prose(quiz.question) if isinstance(quiz.question, Prose) else quiz.question,
        "facts": "\xa0· ".join(filter(None, (header.title, *header.facts))) if header else "",
        "picture": setting.picture(quiz.picture),
        "situation": " ".join(quiz.situation),
        "caption": setting.prose(quiz.caption) if quiz.caption else None,
        "body": setting.nodes(quiz.body),
        "choices": [MoveData(setting).moves(answer.choice, ", ") for answer in choices],
        "pointer": words("solution_on_page").split("{page}"),
    }
    setting.solutions.append(
        {
            "kind": "solution",
            "anchor": solution_anchor,
            "to": quiz.id,
            "number": number,
            "answers": [_answer(one, quiz, setting) for one in sorted(quiz.answers, key=lambda one: not one.right)],
            "analysis": setting.nodes([table._replace(folded=False) for table in quiz.analysis]),
            "pointer": words("quiz_on_page").split("{page}"),
        }
    )
    return question


def _answer(answer: AnswerNode, quiz: QuizNode, setting: Setting) -> Data:
    if answer.is_solution:
        return {"kind": "group", "anchor": answer.anchor, "body": setting.nodes(answer.body)}
    # A line repeats the choice, unless that is a name such as "Too good".
    starts_alike = [move.spans for move in answer.line[: len(answer.choice)]] == [move.spans for move in answer.choice]
    figures = (f"{name}: {value.text} {value.detail}".strip() for name, value in answer.figures)
    return {
        "kind": "answer",
        "anchor": answer.anchor,
        "right": answer.right,
        "choice": None if starts_alike else MoveData(setting).moves(answer.choice, ", "),
        "line": MoveData(setting).moves(answer.line, " "),
        "verdict": answer.verdict if len(quiz.answers) > 1 else "",
        "figures": "\xa0· ".join(figures),
        "body": setting.nodes(answer.body),
    }


def with_solutions(body: list[Data], setting: Setting) -> list[Data]:
    """A chapter's whole text, finished. A worksheet's is only its quizzes and then their solutions."""
    if setting.worksheet:
        return [*body, *setting.solutions]
    if not setting.solutions:
        return body
    text: list[Data] = []
    for are_quizzes, run in groupby(_without_gaps(body), _is_quiz):
        parts = list(run)
        text += [{"kind": "quizzes", "quizzes": parts}] if are_quizzes else parts
    return [*text, {"kind": "solutions", "title": setting.words("solutions"), "body": setting.solutions}]


def _is_quiz(data: Data) -> bool:
    return isinstance(data, dict) and data["kind"] == "quiz"


def _without_gaps(body: list[Data]) -> list[Data]:
    """The line end after a fence would part it from the next."""
    return [data for before, data in zip([None, *body], body, strict=False) if data != " " or not _is_quiz(before)]
