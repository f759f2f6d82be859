"""A large puzzle set, spread over as many pages as it needs."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from sitegen.archive.survey import blank_page
from sitegen.blocks.fence import QUIZ, defaults_for, fence_type, known_keys, read_keys
from sitegen.blocks.includes import Folder, included_records
from sitegen.blocks.puzzles import games_with_solutions
from sitegen.content.files import CONTENT, below
from sitegen.content.pages import Page
from sitegen.jobs.facts import Facts
from sitegen.jobs.job import Job, JobContext, JobOutput
from sitegen.jobs.page_content import PagePart
from sitegen.jobs.pages import PageJob
from sitegen.markdown.fences import Fenced
from sitegen.options import Options, Value
from sitegen.problems import AuthorError, Problems

PUZZLES_ON_A_PAGE = 25


@dataclass(frozen=True)
class LargeSet:
    fence: Fenced
    name: str  # under which the score is kept
    games: tuple[int, ...]  # those with a solution, as `game:` counts them


def survey_large_set(page: Page, run: Callable[[Sequence[Job]], Sequence[Facts]]) -> LargeSet | None:
    """The first on the page that is too large for one. `run` gives the facts of each job."""
    folder = replace(blank_page(page), path=page.path)
    for number, fence in enumerate(page.quizzes_from_files):
        (facts,) = run([CountPuzzlesJob(owner=page.where, page=folder, number=number, fence=fence)])
        if facts.puzzles and fence.body:
            keys, _ = read_keys(fence.body, ["set"], Problems())
            return LargeSet(fence, keys.text("set") or f"/{page.address}", facts.puzzles)
    return None


@dataclass(frozen=True, kw_only=True)
class CountPuzzlesJob(Job):
    """Writes nothing. For a large set, it reports the games with no solution; the pages report all else."""

    page: Page
    number: int
    fence: Fenced

    @property
    def name(self) -> str:
        return f"{self.page.path}:puzzles:{self.number}"

    def make(self, context: JobContext, facts: Mapping[str, Facts], output: JobOutput) -> None:
        kind = fence_type(self.fence.info, self.fence.where, Problems())
        if not kind or kind.kind != QUIZ or not self.fence.body:
            return
        own, rest = read_keys(self.fence.body, known_keys(kind), Problems())
        # Answers make it no set. Notes, or numbers in `set`, show that the author has arranged it by hand.
        if "file" not in own or "," in own.text("set") or rest.text.strip():
            return
        options = Options({**defaults_for(kind.game, (context.settings.defaults, self.page.defaults)), **own})
        folder = Folder(context.content, (context.content / self.page.path).parent, CONTENT, output.read)
        left_out = Problems()
        try:
            games = games_with_solutions(included_records(kind.game, options, folder, Problems()), options, left_out)
        except AuthorError:
            return
        if len(games) > PUZZLES_ON_A_PAGE:
            output.problems += left_out
            output.facts = Facts(puzzles=tuple(game.position + 1 for game in games))


def puzzle_jobs(puzzles: LargeSet, first: PageJob) -> Iterator[PageJob]:
    """The written page has the first puzzles among its text. Each later page has only puzzles."""
    page, fence, total = first.page, puzzles.fence, len(puzzles.games)
    starts = range(0, total, PUZZLES_ON_A_PAGE)
    addresses = (page.address, *(f"{below(page.address)}puzzles/{number}/" for number in range(2, len(starts) + 1)))
    around = first.around._replace(parts=addresses)
    for start, address in zip(starts, addresses, strict=True):
        games = puzzles.games[start : start + PUZZLES_ON_A_PAGE]
        keys = {
            "game": Value(", ".join(map(str, games)), fence.where),
            "set": Value(f"{puzzles.name}, {start + 1} of {total}", fence.where),
        }
        if not start:
            yield replace(first, around=around, part=PagePart(fence.where.line, keys))
            continue
        title = f"{page.title} ({start + 1}–{start + len(games)})"
        yield PageJob(
            owner=first.owner,
            page=replace(page, address=address, title=title, description="", card=None, toc=False),
            around=around._replace(translations=(), course=(), previous=None, next=None),
            part=PagePart(fence.where.line, keys, fence.whole),
        )
