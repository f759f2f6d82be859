"""One build or check, from reading the site to the last file in place."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import BrokenExecutor
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from sitegen import limits
from sitegen.build.cache import Ledger, common_key, locked_cache
from sitegen.build.plan import Plan
from sitegen.build.workers import Done, Places, Task, is_intact, perform_all
from sitegen.build.writer import Writer, check_output_folder, remove_tree
from sitegen.content.site import Request, load_site
from sitegen.jobs.job import Facts, Job, JobContext, Result, file_digest
from sitegen.jobs.links import check_links, look_up
from sitegen.problems import AuthorError, Location, Problems

Progress = Callable[[Iterator[Done], int], Iterable[Done]]


@dataclass
class Report:
    problems: Problems = field(default_factory=Problems)
    pages: int = 0
    pictures: int = 0
    written: int = 0


def is_current(result: Result, key: str, context: JobContext, digest_of: Callable[[Path], str]) -> bool:
    """Whether a job would give this result again."""
    return (
        result.key == key
        and all(digest_of(Path(path)) == known for path, known in result.read.items())
        and all(look_up(context.catalog, path) == found for path, found in result.looked_up.items())
    )


def site_problems(plan: Plan, results: Mapping[str, Result]) -> tuple[Problems, dict[str, str]]:
    """Everything wrong with a site whose jobs have all run, and which job writes each path."""
    problems, writers, links = Problems(plan.problems), dict[str, str](), list(plan.links)
    for name, result in results.items():
        problems += result.all_problems()
        links += result.all_links()
        if not writers.keys().isdisjoint(result.files):
            path = next(path for path in result.files if path in writers)
            one, other = sorted(
                (plan.jobs[name].owner, plan.jobs[writers[path]].owner), key=lambda owner: not owner.line
            )
            problems.error(one, f"{one.file} and {other.file} both write {path}", "rename one of them")
        writers.update(dict.fromkeys(result.files, name))
    for name, job in plan.jobs.items():
        folder = name.rpartition("/")[0]
        if folder in plan.jobs:
            problems.error(
                job.owner,
                f"{job.owner.file} needs the folder {folder}, where {plan.jobs[folder].owner.file} goes",
                "rename one of them",
            )
    check_links(links, results, writers.keys() | plan.jobs.keys() if links else (), problems)
    return problems, writers


class _Run:
    def __init__(self, ledger: Ledger | None, places: Places | None, workers: int, progress: Progress) -> None:
        self._earlier = ledger.results if ledger and ledger.is_ours else {}
        self._places, self._workers, self._progress = places, workers, progress
        self._digest_of = cache(file_digest)
        self._common = ""
        self.results: dict[str, Result] = {}
        self.performed: list[Done] = []

    def survey(self, context: JobContext, jobs: Sequence[Job]) -> Mapping[str, Facts]:
        self.run(context, jobs)
        return {job.name: self.results[job.name].facts for job in jobs}

    def run_plan(self, plan: Plan) -> None:
        waiting = list(plan.jobs.values())
        while waiting:
            names = {job.name for job in waiting}
            ready = [job for job in waiting if names.isdisjoint(job.needs)] or waiting
            self.run(plan.context, ready)
            waiting = [job for job in waiting if job.name not in self.results]

    def run(self, context: JobContext, jobs: Sequence[Job]) -> None:
        self._common = self._common or common_key(context)
        tasks = []
        for job in jobs:
            inputs = job.inputs(lambda name: self.results[name].facts if name in self.results else {})
            key, earlier = self._common + job.key(inputs), self._earlier.get(job.name)
            if earlier and is_current(earlier, key, context, self._digest_of) and self._is_in_place(earlier):
                self.results[job.name] = earlier
            else:
                tasks.append(Task(job, inputs, key, earlier.files if earlier else {}))
        for done in self._progress(perform_all(tasks, context, self._places, self._workers), len(tasks)):
            self.results[done.name] = done.result
            self.performed.append(done)

    def _is_in_place(self, result: Result) -> bool:
        output = self._places.output if self._places else ""
        return all(is_intact(f"{output}/{path}", signature) for path, signature in result.files.items())

    def report(self, request: Request) -> tuple[Report, dict[str, str]]:
        plan = Plan(load_site(request), self.survey)
        self.run_plan(plan)
        problems, writers = site_problems(plan, self.results)
        size = sum(signature[1] for result in self.results.values() for signature in result.files.values())
        if len(writers) > 0.9 * limits.SITE_FILES or size > 0.9 * limits.SITE_BYTES:
            message = f"the site has {len(writers):,} files" + f" and {size / 1e6:,.0f} MB" * bool(size)
            hint = 'free hosts stop at 20,000 files or 1 GB; under [images], set files = "shown" or "none"'
            problems.warn(Location("sitegen.toml"), message, hint)
        pages = sum(name.endswith(".html") for name in plan.jobs)
        return Report(problems, pages, sum(path.endswith(".png") for path in writers)), writers


def _quietly(done: Iterator[Done], total: int) -> Iterable[Done]:
    return done


def check(request: Request, workers: int = 1, progress: Progress = _quietly) -> Report:
    """Everything that a build would report. Writes nothing."""
    try:
        return _Run(None, None, workers, progress).report(request)[0]
    except AuthorError as error:
        return Report(Problems([error.problem]))


def build(
    request: Request, output: Path, strict: bool = False, workers: int = 1, progress: Progress = _quietly
) -> Report:
    """Leaves `output` as it was if there are errors, or under `strict` warnings."""
    report = Report()
    try:
        check_output_folder(request.folder, output)
        if not (request.folder / "content").is_dir():
            return check(request)
        with locked_cache(request.folder) as folder:
            staging, ledger = folder / "staging", Ledger(folder, request.folder, output)
            remove_tree(staging)
            try:
                run = _Run(ledger, Places(str(output), str(staging)), workers, progress)
                report, writers = run.report(request)
                if not report.problems.failed(strict):
                    _commit(run, ledger, Writer(output, staging), writers, report)
            finally:
                remove_tree(staging)
    except AuthorError as error:
        report.problems.append(error.problem)
    except OSError as error:
        hint = "check that there is room on the disk and that you may write there, then build again"
        report.problems.error(Location(str(error.filename or output)), f"cannot write the site: {error.strerror}", hint)
    except BrokenExecutor:
        report.problems.error(
            Location(str(output)), "a worker was stopped, perhaps for lack of memory", "build again with -j 1"
        )
    return report


def _commit(run: _Run, ledger: Ledger, writer: Writer, writers: dict[str, str], report: Report) -> None:
    if (
        not run.performed
        and run.results.keys() == ledger.results.keys()
        and ledger.manifest == writer.manifest_signature()
    ):
        return
    remembered = {path for result in ledger.results.values() for path in result.files}
    writer.commit(
        writers.keys(), (path for done in run.performed for path in done.replaced), remembered, report.problems
    )
    if not report.problems.failed():
        report.written = sum(len(done.staged) for done in run.performed)
        ledger.save(run.results, writer.manifest_signature())
