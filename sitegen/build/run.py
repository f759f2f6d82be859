"""One whole build or check: survey, plan, run and write."""

from __future__ import annotations

import errno
from concurrent.futures import BrokenExecutor
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from sitegen.build.cache import Ledger, ledger_file, load_ledger, locked_cache, save_ledger
from sitegen.build.code_version import code_version
from sitegen.build.known_pages import load_known_site
from sitegen.build.outcome import SiteOutcome, run_plan
from sitegen.build.plan import plan_site
from sitegen.build.restored import large_sources, with_new_times
from sitegen.build.runner import Progress, Runner, no_progress
from sitegen.build.stores import DiskStore, MemoryStore
from sitegen.build.survey import survey_site
from sitegen.build.writer import check_output_folder, manifest_stamp, remove_tree, write_site
from sitegen.busy_files import busy_problem, is_busy
from sitegen.content.files import CONTENT
from sitegen.content.site import Request, Site, load_site
from sitegen.problems import AuthorError, Location, Problem, Problems, our_fault


@dataclass
class BuildReport:
    problems: Problems = field(default_factory=Problems)
    pages: int = 0
    pictures: int = 0
    written: int = 0
    next_due: datetime | None = None  # of the future posts

    def is_overdue(self) -> bool:
        """Whether a post that was held back has fallen due since."""
        return self.next_due is not None and self.next_due <= datetime.now(UTC)

    def add(self, outcome: SiteOutcome) -> None:
        self.problems += outcome.problems
        self.pages += sum(name.endswith((".html", ".htm")) for name in outcome.results)
        self.pictures += sum(path.endswith(".png") for path in outcome.paths)


def check(request: Request, workers: int = 1, progress: Progress = no_progress) -> BuildReport:
    """Everything that a build would report. Draws and writes nothing."""
    report = BuildReport()
    with report.problems.caught(), report.problems.guarded(Location(CONTENT)):
        report.add(_run_site(load_site(request), Runner(MemoryStore(), None, workers, progress), report))
    return report


def build(
    request: Request, output: Path, strict: bool = False, workers: int = 1, progress: Progress = no_progress
) -> BuildReport:
    """Leaves `output` as it was if there are errors, or under `strict` warnings."""
    report = BuildReport()
    try:
        check_output_folder(request.folder, output)
        if not (request.folder / CONTENT).is_dir():
            return check(request)  # which says so, and leaves no cache in a folder that is no site
        with locked_cache(request.folder) as cache:
            staging, file = cache / "staging", ledger_file(cache, request.folder, output)
            ledger = saved = load_ledger(file)
            earlier, pages = None, {}
            if saved.code_version == code_version():
                ledger = with_new_times(saved, request.folder, output)
                earlier, pages = ledger.results, ledger.pages
            runner = Runner(DiskStore(str(output), str(staging)), earlier, workers, progress)
            remove_tree(staging)
            try:
                site, pages = load_known_site(request, pages, workers)
                outcome = _run_site(site, runner, report, strict)
                report.add(outcome)
                if report.problems.failed(strict) or _is_unchanged(outcome, saved, output):
                    return report
                written = write_site(outcome, output, staging, ledger.files())
                report.problems += written.problems
                report.written = written.files
                if not report.problems.failed():
                    sources = large_sources(outcome.results, request.folder, ledger.large_sources)
                    save_ledger(file, Ledger(code_version(), manifest_stamp(output), outcome.results, sources, pages))
            finally:
                remove_tree(staging)
    except AuthorError as error:
        report.problems.append(error.problem)
    except OSError as error:
        report.problems += _why_not_written(error, request, output)
    except BrokenExecutor:
        message = "a worker was stopped, perhaps for lack of memory"
        report.problems.error(Location(str(output)), message, "build again with -j 1")
    except Exception as error:
        report.problems.append(our_fault(error, Location(CONTENT)))
    return report


def _why_not_written(error: OSError, request: Request, output: Path) -> list[Problem]:
    # Where two of the site's own paths clash, staging fails before the clash can be reported.
    if error.errno != errno.ENOSPC and (problems := check(request).problems).failed():
        return problems
    if is_busy(error):
        return [busy_problem(str(error.filename2 or error.filename or output))]
    hint = "check that there is room on the disk and that you may write there, then build again"
    return [Problem("error", Location(str(error.filename or output)), f"cannot write the site: {error.strerror}", hint)]


def _run_site(site: Site, runner: Runner, report: BuildReport, strict: bool = False) -> SiteOutcome:
    """Raises AuthorError if the theme cannot be read."""
    survey = survey_site(site, runner)
    report.next_due = survey.next_due()
    return run_plan(plan_site(survey), runner, strict)


def _is_unchanged(outcome: SiteOutcome, saved: Ledger, output: Path) -> bool:
    if outcome.staged or saved.code_version != code_version() or saved.manifest != manifest_stamp(output):
        return False
    return outcome.results == saved.results
