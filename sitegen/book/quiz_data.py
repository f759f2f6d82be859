"""Quizzes and their solutions as data for `typst/quizzes.typ`."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby

from sitegen.book.game_data import reference_data
from sitegen.book.typesetting import Data, Setting
from sitegen.layout.moves import text_of
from sitegen.layout.nodes import AnswerNode, MoveNode, Prose, QuizNode
from sitegen.render.page_games import Reference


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
        "choices": [_moves(answer.choice, ", ", setting) for answer in choices],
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
        "choice": None if starts_alike else _moves(answer.choice, ", ", setting),
        "line": _moves(answer.line, " ", setting),
        "verdict": answer.verdict if len(quiz.answers) > 1 else "",
        "figures": "\xa0· ".join(figures),
        "body": setting.nodes(answer.body),
    }


def _moves(moves: Sequence[MoveNode], separator: str, setting: Setting) -> list[Data]:
    data: list[Data] = []
    for move in moves:
        unlinked = move._replace(anchor="", is_target=False)
        shown = reference_data(Reference("", f"{move.number} {text_of(move.spans)}".strip(), unlinked), setting)
        data += [separator, {"kind": "group", "anchor": move.anchor if move.is_target else None, "body": shown}]
    return data[1:]


def with_solutions(body: list[Data], setting: Setting) -> list[Data]:
    """A chapter's whole text, finished. A worksheet's is only its quizzes and then their solutions."""
    if setting.worksheet:
        return [*body, *setting.solutions]
    if not setting.solutions:
        return body
    text: list[Data] = []
    for are_quizzes, run in groupby(_without_gaps(body), _is_quiz):
        text += [{"kind": "quizzes", "quizzes": list(run)}] if are_quizzes else run
    return [*text, {"kind": "solutions", "title": setting.words("solutions"), "body": setting.solutions}]


def _is_quiz(data: Data) -> bool:
    return isinstance(data, dict) and data["kind"] == "quiz"


def _without_gaps(body: list[Data]) -> list[Data]:
    """The line end after a fence would part it from the next."""
    return [data for before, data in zip([None, *body], body, strict=False) if data != " " or not _is_quiz(before)]
