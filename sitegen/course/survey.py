"""Reads the file behind a page that says `course:`, and makes a `Page` of each chapter."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

import msgspec

from sitegen.archive.game_page import read_game
from sitegen.archive.survey import GameText, batches, blank_page, texts_of_file
from sitegen.blocks.block import Block
from sitegen.blocks.includes import Folder
from sitegen.blocks.second_opinions import add_second_opinions
from sitegen.content.files import CONTENT, below
from sitegen.content.pages import Page
from sitegen.content.site import Site
from sitegen.course.chapters import Chapter, chapter_of, lesson_names, lesson_titles
from sitegen.jobs.facts import Facts
from sitegen.jobs.job import Job, JobContext, JobOutput
from sitegen.options import Value
from sitegen.problems import AuthorError, Problem, Problems, quoted
from sitegen.source import Source

GAME_FILE = re.compile(r"\.(pgn|epd|fen|mat|sgf|txt|xg|bgf|cbh|cbv)$", re.IGNORECASE)


class Lesson(NamedTuple):
    page: Page
    game: str
    source: Source
    keys: Mapping[str, Value]  # of the fence that shows `source`


@dataclass(frozen=True)
class Course:
    lessons: tuple[Lesson, ...] = ()  # in the file's order
    path: str = ""  # of the file, below content/
    problems: tuple[Problem, ...] = ()

    @property
    def addresses(self) -> dict[str, str]:
        """Of each lesson, by its `file#number`."""
        return {f"{self.path}#{number}": lesson.page.address for number, lesson in enumerate(self.lessons, 1)}


def survey_course(index: Page, site: Site, run: Callable[[Sequence[Job]], Sequence[Facts]]) -> Course:
    """`run` gives the facts of each job, from the cache where it can."""
    assert index.course
    problems = Problems()
    try:
        file = Folder(site.content, (site.content / index.path).parent, CONTENT).find(index.course)
        path = file.relative_to(site.content).as_posix()
        texts = texts_of_file(path, index, site, problems)
    except AuthorError as error:
        return Course(problems=(_unread(index.course, error.problem),))
    if index.archive:
        message, hint = "a page cannot be both a course and an archive", "give each a page of its own"
        return Course(problems=(Problem("error", index.course.where, message, hint),))

    jobs = [
        ReadChaptersJob(owner=index.where, course=index.address, page=blank_page(index), texts=tuple(batch))
        for batch in batches(texts)
    ]
    found = [
        (job, msgspec.convert(fields, Chapter))
        for job, facts in zip(jobs, run(jobs), strict=True)
        for fields in facts.entries
    ]
    chapters = [chapter for _, chapter in found]
    titles = lesson_titles(chapters, site.settings.words(index.language))
    lessons = (
        _lesson(index, job.texts[chapter.part], chapter, title, name)
        for (job, chapter), title, name in zip(found, titles, lesson_names(chapters), strict=True)
    )
    return Course(tuple(lessons), path, tuple(problems))


def _unread(course: Value, problem: Problem) -> Problem:
    """A site may have its own use for the key, as in `course: Endgames 101`."""
    if GAME_FILE.search(course.text):
        return problem
    message = f"{quoted(course.text)} is not a game file, so this page gets no lessons from it"
    return Problem("notice", course.where, message, "name a file beside the page, as in course: study.pgn")


def _lesson(index: Page, text: GameText, chapter: Chapter, title: str, name: str) -> Lesson:
    page = replace(
        blank_page(index),
        address=f"{below(index.address)}{name}/",
        title=title,
        summary=chapter.summary,
        draft=index.draft,
    )
    keys = {}
    if chapter.game_number:
        keys["game"] = Value(str(chapter.game_number))
    if chapter.orientation:
        keys["orientation"] = Value(chapter.orientation)
    return Lesson(page, text.game, text.source.part(*chapter.span) if chapter.span else text.source, keys)


@dataclass(frozen=True, kw_only=True)
class ReadChaptersJob(Job):
    """Writes nothing. Its facts are the chapters in a batch of texts, and it reports what is wrong in them."""

    course: str  # its address
    page: Page
    texts: tuple[GameText, ...]

    @property
    def name(self) -> str:
        return f"{self.course}:course:{self.texts[0].number}"

    def make(self, context: JobContext, facts: Mapping[str, Facts], output: JobOutput) -> None:
        output.facts = Facts(entries=tuple(map(msgspec.to_builtins, self._chapters(context, output))))

    def _chapters(self, context: JobContext, output: JobOutput) -> Iterator[Chapter]:
        for part, text in enumerate(self.texts):
            blocks = read_game(context, self.page, text.game, text.source, output.problems)
            add_second_opinions(blocks, output.engine_memory, output.problems)
            if len(blocks) == 1:
                yield chapter_of(blocks[0], part, None, 0)
            elif spans := self._spans(context, text, blocks):
                yield from (chapter_of(block, part, span, 0) for block, span in zip(blocks, spans, strict=True))
            else:
                yield from (chapter_of(block, part, None, number) for number, block in enumerate(blocks, 1))

    def _spans(self, context: JobContext, text: GameText, blocks: Sequence[Block]) -> list[tuple[int, int]]:
        """Cuts a list of positions, so that each lesson need not read them all. Empty if a piece reads otherwise."""
        source = text.source
        if source.data or not blocks or any(block.record.plies for block in blocks):
            return []
        offsets = {number: offset for number, (offset, _) in enumerate(source.lines(), source.line)}
        starts = [offsets.get(block.record.where.line, 0) for block in blocks[1:]]
        spans = list(pairwise([0, *starts, len(source.text)]))
        for block, span in zip(blocks, spans, strict=True):
            alone = read_game(context, self.page, text.game, source.part(*span), Problems())
            if [one.record for one in alone] != [block.record]:
                return []
        return spans
