"""What a worksheet takes from a manuscript: its quizzes, numbered straight through."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from sitegen.book.chapter import Chapter
from sitegen.book.elements import elements_in, text_of
from sitegen.book.manuscript import Manuscript
from sitegen.book.typesetting import Data
from sitegen.layout.nodes import DiagramNode, GameNode, QuizNode
from sitegen.problems import AuthorError, Location, Problems, listed, quoted


def only_quizzes(manuscript: Manuscript, problems: Problems) -> Manuscript:
    """Says what is left out. Raises AuthorError if nothing is left."""
    kept = [chapter for chapter in manuscript.chapters if _count(chapter, QuizNode)]
    where = Location("sitegen book")
    if not kept:
        hint = "name a page with a quiz fence, or a game file of puzzles; without --worksheet, this makes a book"
        raise AuthorError(where, f"{quoted(manuscript.title)} has no quiz to make a worksheet of", hint)
    if left_out := _left_out(manuscript.chapters, kept):
        hint = "for a book with everything, leave out --worksheet"
        problems.notice(where, f"a worksheet holds only quizzes, so it leaves out {'; '.join(left_out)}", hint)
    return replace(manuscript, chapters=[_stripped(chapter) for chapter in kept])


def _count(chapter: Chapter, kind: type) -> int:
    return sum(isinstance(node, kind) for layout in chapter.layouts for node in layout.nodes)


def _left_out(chapters: Sequence[Chapter], kept: Sequence[Chapter]) -> list[str]:
    parts = []
    if titles := [quoted(chapter.title) for chapter in chapters if not _count(chapter, QuizNode)]:
        parts.append(listed(titles))
    if any(text_of(chapter.body).strip() or any(elements_in(chapter.body, "img")) for chapter in kept):
        parts.append("the text around the quizzes")
    for kind, name in ((GameNode, "game"), (DiagramNode, "diagram")):
        if count := sum(_count(chapter, kind) for chapter in kept):
            parts.append(f"{count} {name}{'s' if count > 1 else ''}")
    return parts


def _stripped(chapter: Chapter) -> Chapter:
    layouts = [
        layout._replace(nodes=tuple(node for node in layout.nodes if isinstance(node, QuizNode)))
        for layout in chapter.layouts
    ]
    return replace(chapter, body=list(layouts), layouts=layouts)


def sheet_data(manuscript: Manuscript, chapters: Sequence[Data]) -> Data:
    """For `typst/worksheet.typ`. It takes over the chapters' text, once their links are resolved."""
    for chapter in chapters:  # a link to it leads to its first quiz
        chapter["body"][0]["chapter_anchor"] = chapter["anchor"]
    body = [node for chapter in chapters for node in chapter.pop("body")]
    quizzes = [node for node in body if node["kind"] == "quiz"]
    solutions = [node for node in body if node["kind"] == "solution"]
    for number, (quiz, solution) in enumerate(zip(quizzes, solutions, strict=True), 1):
        quiz["number"] = solution["number"] = number
    words = {"name": manuscript.words("solver_name"), "solutions": manuscript.words("solutions")}
    return {"quizzes": quizzes, "solutions": solutions, "words": words}
