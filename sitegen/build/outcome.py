"""The third step: runs a plan's jobs, and checks what only the whole site can show, such as links and anchors."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import chain

from sitegen import limits
from sitegen.build.clashes import check_paths
from sitegen.build.plan import Plan
from sitegen.build.results import JobResult
from sitegen.build.runner import Runner
from sitegen.content.files import output_path
from sitegen.jobs.files import CopyJob
from sitegen.jobs.job import InternalLink
from sitegen.jobs.pages import PageJob
from sitegen.problems import Location, Problem, Problems
from sitegen.spellings import Spellings


@dataclass(frozen=True)
class SiteOutcome:
    results: dict[str, JobResult]  # by the name of their job
    paths: tuple[str, ...]  # every file of the site
    staged: tuple[str, ...]
    replaced: tuple[str, ...]  # those of the staged files that are in the output already
    held_back: tuple[str, ...]  # the paths that drafts and future posts would have
    problems: tuple[Problem, ...]


def run_plan(plan: Plan, runner: Runner, strict: bool = False) -> SiteOutcome:
    runner.keep_only(plan.job_names())
    copies = [job for job in plan.jobs.values() if isinstance(job, CopyJob)]
    others = {name: job for name, job in plan.jobs.items() if not isinstance(job, CopyJob)}
    # Pages go first, so that forked workers start with the libraries and templates that the first one loaded.
    receipts = runner.run(sorted(others.values(), key=lambda job: not isinstance(job, PageJob)), plan.context)
    # Copies go last, so that a build which is going to be refused does not first copy gigabytes.
    so_far = Problems(plan.problems)
    for result in runner.results_of(others).values():
        so_far += result.problems
    receipts += runner.run(copies, plan.context, store_files=not so_far.failed(strict))
    results = runner.results_of(plan.job_names())
    paths = tuple(chain.from_iterable(result.files for result in results.values()))
    problems = site_problems(plan, results)
    _warn_of_size(results.values(), len(paths), problems)
    return SiteOutcome(
        results=results,
        paths=paths,
        staged=tuple(path for receipt in receipts for path in receipt.staged),
        replaced=tuple(path for receipt in receipts for path in receipt.replaced),
        held_back=plan.held_back,
        problems=tuple(problems),
    )


def site_problems(plan: Plan, results: Mapping[str, JobResult]) -> Problems:
    """Everything wrong with a site whose jobs have run."""
    problems, links = Problems(plan.problems), list(plan.menu_links)
    for result in results.values():
        problems += result.problems
        links += result.links
    job_of_path = check_paths(plan.jobs, results, problems)
    if links:
        _check_links(links, results, job_of_path.keys(), problems)
    return problems


def _check_links(
    links: Iterable[InternalLink], results: Mapping[str, JobResult], paths: Collection[str], problems: Problems
) -> None:
    @cache
    def anchors_of(path: str) -> set[str]:
        return set(results[path].anchors.split()) if path in results else set()

    @cache
    def spellings_of(path: str) -> Spellings:
        return Spellings(sorted(anchors_of(path)))

    addresses = Spellings(name.removesuffix("index.html") for name in results)
    for address, anchor, where in links:
        path = output_path(address)
        if path not in paths and address.rstrip("/") not in paths:
            meant = addresses.nearest(address, cutoff=0.7)
            hint = f"did you mean /{meant}?" if meant else "check the name"
            problems.warn(where, f"nothing in the site has the address /{address}", hint)
        elif anchor not in ("", "top") and anchors_of(path) and anchor not in anchors_of(path):
            meant = spellings_of(path).nearest(anchor, cutoff=0.5)
            hint = f"did you mean #{meant}?" if meant else "an anchor is a heading, an id, or a move such as game-3w"
            problems.error(where, f"the page /{address} has no anchor #{anchor}", hint)


def _warn_of_size(results: Collection[JobResult], count: int, problems: Problems) -> None:
    """Only files on disk have a size."""
    size = sum(file.size for result in results for file in result.files.values())
    if count > 0.9 * limits.SITE_FILES or size > 0.9 * limits.SITE_BYTES:
        message = f"the site has {count:,} files"
        if size:
            message += f" and {size / 1e6:,.0f} MB"
        hint = 'free hosts stop at 20,000 files or 1 GB; under [images], set files = "shown" or "none"'
        largest, path = max((file.size, path) for result in results for path, file in result.files.items())
        if largest > 0.1 * limits.SITE_BYTES:
            hint = f"free hosts stop at 1 GB, and {path} alone has {largest / 1e6:,.0f} MB; link to it elsewhere"
        problems.warn(Location("sitegen.toml"), message, hint)
