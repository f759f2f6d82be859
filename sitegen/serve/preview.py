"""A site made on request, in memory. Nothing here touches the output folder."""

from __future__ import annotations

import threading
import time
import zlib
from collections import OrderedDict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from sitegen.build.cache import common_key
from sitegen.build.plan import Plan
from sitegen.build.run import is_current, site_problems
from sitegen.build.workers import result_of
from sitegen.content.files import CONTENT, output_path
from sitegen.content.pages import NOT_FOUND, load_page
from sitegen.content.site import Request, Site, load_site
from sitegen.jobs.extras import SEARCH_INDEX
from sitegen.jobs.job import Facts, File, Job, JobContext, Result, file_digest
from sitegen.problems import AuthorError, Problems
from sitegen.serve.watcher import Watcher
from sitegen.source import read_source

_PRODUCTS_KEPT = 64
# The check of the whole site waits this long after a request, so that it never slows one down.
_COURTESY = 0.25
# A page that lists more than this is shown without the pictures of those not rendered yet.
_NEEDS_ON_REQUEST = 60


class Preview:
    def __init__(self, request: Request, watcher: Watcher) -> None:
        self._request, self._watcher = request, watcher
        self._lock = threading.RLock()
        self._site: Site | None = None
        self._plan: Plan | None = None
        self._failure = Problems()
        self._stale = True
        self._edited: set[str] = set()  # jobs that are up to date although the plan is not
        self._results: dict[str, Result] = {}
        self._files: OrderedDict[str, dict[str, File]] = OrderedDict()
        self._last_good: dict[str, bytes] = {}
        self._last_request = 0.0
        self._changes = 0
        self._reload = True
        self._common = ""
        self._checked, self._checked_at = Problems(), -1

    def get(self, path: str) -> bytes | None:
        """A file of the site. For a page with errors, its last good version."""
        self.expect_request()
        with self._lock:
            self._absorb()
            if path not in self._edited:
                self._replan()
            for job in self._makers(path):
                result = self._ensure(job, file_digest, need_files=True)
                if job.name == path and self._has_errors(job, result):
                    return zlib.decompress(self._last_good[path]) if path in self._last_good else b""
                if file := self._files[job.name].get(path):
                    return file.make()
            return None

    def expect_request(self) -> None:
        self._last_request = time.monotonic()

    def problems(self, path: str = "") -> Problems:
        """What the last full check found; for the page at `path`, what it has just been found to have."""
        with self._lock:
            result, job = self._results.get(path), self._plan and self._plan.jobs.get(path)
            if not (result and job):
                return Problems([*self._failure, *self._checked]).in_order()
            others = [problem for problem in self._checked if problem.where.file != job.owner.file]
            current = self._checked if not self._stale and self._changes == self._checked_at else others
            return Problems([*self._failure, *current, *result.all_problems()]).in_order()

    def _has_errors(self, job: Job, result: Result) -> bool:
        """In its text, or in its front matter."""
        own = self._site.page_problems.get(job.owner.file.removeprefix(f"{CONTENT}/"), ()) if self._site else ()
        return job.name.endswith(".html") and Problems([*own, *result.all_problems()]).failed()

    def _makers(self, path: str) -> list[Job]:
        """The jobs that may make this file: its own, or that of a page above it."""
        parts = path.split("/")
        above = [
            output_path("".join(f"{part}/" for part in parts[:depth])) for depth in (len(parts) - 1, len(parts) - 2)
        ]
        names = [path] if path.endswith(".html") else [path, *above, NOT_FOUND]
        if parts[0] == "pagefind":
            names = [path, SEARCH_INDEX]
        return [self._plan.jobs[name] for name in dict.fromkeys(names) if name in self._plan.jobs] if self._plan else []

    def _absorb(self) -> None:
        """Take in what has changed. An edit to one page's text costs the same however large the site is."""
        for changed in self._watcher.take():
            self._changes += 1
            # What the last full check found in this file may have been mended, and must not linger on other pages.
            self._checked = Problems(problem for problem in self._checked if problem.where.file != changed)
            path, site = changed.removeprefix(f"{CONTENT}/"), self._site
            if not (site and self._plan and path != changed and path in site.pages and (site.content / path).is_file()):
                self._reload = self._stale = True
                self._edited.clear()
                continue
            old, name = site.pages[path], output_path(site.pages[path].address)
            was_sound = not site.page_problems[path]
            site.load(path)
            new, job = site.pages[path], self._plan.jobs.get(name)
            self._stale = True
            if (
                job
                and not self._reload
                and was_sound
                and not site.page_problems[path]
                and replace(new, title=old.title, summary=old.summary) == old
            ):
                page = replace(job.data.page, title=new.title, summary=new.summary)
                self._plan.jobs[name] = job._replace(data=job.data._replace(page=page))
                self._edited = {name}
            else:
                self._edited.clear()

    def _replan(self) -> None:
        if not self._stale:
            return
        self._stale, self._failure = False, Problems()
        self._edited.clear()
        try:
            if self._reload or not self._site:
                self._site = load_site(self._request)
            plan = Plan(self._site, self._survey)
        except AuthorError as error:
            self._failure.append(error.problem)
            return
        self._reload, self._common = False, common_key(plan.context)
        self._failure += [problem for problem in plan.problems if problem.severity == "error"]
        if self._plan:  # a page whose front matter is broken keeps its last good version
            broken = {problem.where.file for problem in self._failure}
            plan.jobs.update(
                {n: job for n, job in self._plan.jobs.items() if job.owner.file in broken and n not in plan.jobs}
            )
        self._plan = plan

    def _survey(self, context: JobContext, jobs: Sequence[Job]) -> Mapping[str, Facts]:
        return {job.name: self._run(job, context, {}, file_digest, False).facts for job in jobs}

    def _ensure(self, job: Job, digest_of: Callable[[Path], str], need_files: bool = False) -> Result:
        assert self._plan
        jobs = self._plan.jobs

        def facts_of(name: str) -> Facts:
            if name in jobs and (len(job.needs) <= _NEEDS_ON_REQUEST or job.name == SEARCH_INDEX):
                return self._ensure(jobs[name], digest_of).facts
            return self._results[name].facts if name in self._results else {}

        return self._run(job, self._plan.context, job.inputs(facts_of), digest_of, need_files)

    def _run(
        self,
        job: Job,
        context: JobContext,
        inputs: Mapping[str, Facts],
        digest_of: Callable[[Path], str],
        need_files: bool,
    ) -> Result:
        key, result = self._common + job.key(inputs), self._results.get(job.name)
        if result and is_current(result, key, context, digest_of) and (not need_files or job.name in self._files):
            return result
        began, text = time.time_ns(), self._sound_text(job)
        product = job.run(context, inputs)
        result = self._results[job.name] = result_of(product, key, began)
        result.files.update({path: [] for path in product.files})
        self._files.pop(job.name, None)
        if need_files:
            self._files[job.name] = product.files
            if len(self._files) > _PRODUCTS_KEPT:
                self._files.popitem(last=False)
        is_good = job.name.endswith(".html") and job.name in product.files and not self._has_errors(job, result)
        if is_good and text and text == self._sound_text(job):
            self._last_good[job.name] = zlib.compress(product.files[job.name].make(), 1)
        return result

    def _sound_text(self, job: Job) -> str:
        """Stands for the text of a job's page. Empty if the file is blank or its front matter is broken.

        A job can meet a save before the watcher reports it, or half-way, and that is no version to fall back on.
        """
        path = job.owner.file.removeprefix(f"{CONTENT}/")
        if not (self._site and path in self._site.pages):
            return job.name
        problems = Problems()
        with problems.caught():
            text = read_source(self._site.content / path, path).text
            load_page(self._site.content, path, self._site.settings, problems)
        return "" if problems.failed() else text

    def check(self, stop: threading.Event) -> bool:
        """Go through the whole site between requests. False if a change, or `stop`, cut it short."""
        self._give_way(stop)
        with self._lock:
            self._absorb()
            self._replan()
            plan, changes, digest_of = self._plan, self._changes, cache(file_digest)
        for job in sorted(plan.jobs.values(), key=lambda job: len(job.needs)) if plan else ():
            self._give_way(stop)
            with self._lock:
                self._absorb()
                if self._changes != changes or stop.is_set():
                    return False
                if job.name != SEARCH_INDEX:
                    self._ensure(job, digest_of)
        with self._lock:
            if plan:
                self._results = {
                    name: result for name, result in self._results.items() if name in plan.jobs or name in plan.surveyed
                }
                self._checked, self._checked_at = site_problems(plan, self._results)[0], changes
        return True

    def _give_way(self, stop: threading.Event) -> None:
        while (pause := self._last_request + _COURTESY - time.monotonic()) > 0 and not stop.wait(pause):
            pass
