"""A site made on request, in memory. This chooses which jobs to hand the build's runner, and when."""

from __future__ import annotations

import threading
import time
from dataclasses import replace
from pathlib import Path

from sitegen.archive.explorer import EXPLORER_SCRIPT
from sitegen.build.outcome import site_problems
from sitegen.build.plan import Plan, plan_site
from sitegen.build.runner import Runner, in_stages
from sitegen.build.survey import survey_site
from sitegen.content.files import CONTENT, output_path
from sitegen.content.pages import NOT_FOUND, Page, load_page, pages_with_files_in
from sitegen.content.site import Request, Site, load_site
from sitegen.jobs.job import Job
from sitegen.jobs.pages import PageJob
from sitegen.jobs.search import SEARCH_FOLDER, SEARCH_INDEX, SearchIndexJob
from sitegen.problems import AuthorError, Location, Problems, our_fault
from sitegen.serve.held_back import with_held_back_note
from sitegen.serve.last_good import LastGoodStore
from sitegen.serve.watcher import Watcher
from sitegen.source import read_source

# The check of the whole site waits this many seconds after a request, so that it never slows one down.
_PAUSE_AFTER_REQUEST = 0.25
# A page that lists more than this is shown without the pictures of those not rendered yet.
_NEEDS_ON_REQUEST = 60


class Preview:
    """Any thread may call it. Nothing here touches the output folder."""

    def __init__(self, request: Request, watcher: Watcher) -> None:
        self._request, self._watcher = request, watcher
        self._lock = threading.RLock()
        self._store = LastGoodStore(self._is_sound)
        self._runner = Runner(self._store)
        self._last_request = 0.0

        # The last site that could be read and the last plan that could be made.
        self._site: Site | None = None
        self._plan: Plan | None = None
        self._plan_errors = Problems()

        self._site_is_stale = True
        self._plan_is_stale = True
        self._patched_job = ""  # the name of one that is up to date although the plan is not

        # With a lock of their own, so that the watcher's thread never waits for a job.
        self._future_posts: list[Page] = []
        self._future_posts_lock = threading.Lock()

        self._changes = 0  # how many files have changed since the start
        self._changes_when_checked = -1
        self._checked = Problems()  # what the last check of the whole site found

    def get(self, path: str) -> bytes | Path | None:
        """A file of the site, or the source of a large one. For a page with errors, its last good version."""
        self.expect_request()
        with self._lock:
            self._take_in_changes()
            if not self._patched_job or path != self._patched_job:
                self._replan()
            if not self._plan:
                return None
            self._runner.look_at_sources_again()
            for job in _possible_makers(path, self._plan):
                self._store.want(job)
                self._run_for_request(job, self._plan)
                if job.name == path and isinstance(job, PageJob) and self._has_errors(job):
                    return self._store.last_good(job)
                if (data := self._store.read(job, path)) is not None:
                    return data
            return None

    def not_found(self, address: str) -> bytes | Path:
        """The 404 page. For the address of a held-back page, it says why that is not shown."""
        data, address = self.get(NOT_FOUND) or b"", address.removesuffix("index.html").rstrip("/")
        with self._lock:
            pages = self._site.pages.values() if self._site else ()
            page = next((page for page in pages if page.address.rstrip("/") == address), None)
            if not page or not self._site or self._site.is_published(page):
                return data
        return with_held_back_note(data.read_bytes() if isinstance(data, Path) else data, page)

    def expect_request(self) -> None:
        self._last_request = time.monotonic()

    def problems(self, path: str = "") -> Problems:
        """What the last full check found; for the page at `path`, what it has just been found to have."""
        with self._lock:
            job = self._plan.jobs.get(path) if self._plan else None
            result = self._runner.results.get(path)
            if not job or not result:
                return Problems([*self._plan_errors, *self._checked]).in_order()
            checked = self._checked
            if self._changes != self._changes_when_checked:
                checked = self._checked_apart_from(job.owner.file)
            return Problems([*self._plan_errors, *checked, *result.problems]).in_order()

    def check(self, stop: threading.Event) -> bool:
        """Go through the whole site between requests. False if a change, or `stop`, cut it short."""
        self._give_way(stop)
        with self._lock:
            self._take_in_changes()
            self._replan()
            self._runner.look_at_sources_again()
            plan, changes = self._plan, self._changes
        if not plan:
            return True
        # Pagefind is slow, and finds no problems of the author's, so it waits until somebody searches.
        jobs = [job for job in plan.jobs.values() if not isinstance(job, SearchIndexJob)]
        for stage in in_stages(jobs):
            for job in stage:
                self._give_way(stop)
                with self._lock:
                    self._take_in_changes()
                    if self._changes != changes or stop.is_set():
                        return False
                    self._runner.run([job], plan.context)
        with self._lock:
            if self._changes != changes:
                return False
            self._checked = Problems()
            with self._checked.guarded(Location(CONTENT)):
                self._checked = site_problems(plan, self._runner.results_of(plan.job_names()))
            self._changes_when_checked = changes
        return True

    def notice_due_posts(self) -> None:
        """A post whose time has come counts as a change to its file."""
        with self._future_posts_lock:
            while self._site and self._future_posts and self._site.is_published(self._future_posts[-1]):
                self._watcher.note(self._future_posts.pop().where.file)

    def _run_for_request(self, job: Job, plan: Plan) -> None:
        """A job can meet a save before the watcher reports it. What that save mended leaves the other pages now."""
        before = self._runner.results.get(job.name)
        self._runner.run(_with_needs(job, plan), plan.context)
        if before and before.problems:
            mended = set(before.problems) - set(self._runner.results[job.name].problems)
            self._checked = Problems(problem for problem in self._checked if problem not in mended)

    def _give_way(self, stop: threading.Event) -> None:
        while not stop.is_set() and (pause := self._last_request + _PAUSE_AFTER_REQUEST - time.monotonic()) > 0:
            stop.wait(pause)

    def _checked_apart_from(self, file: str) -> Problems:
        return Problems(problem for problem in self._checked if problem.where.file != file)

    def _has_errors(self, job: PageJob) -> bool:
        """In its text, or in its front matter."""
        problems = Problems(self._runner.results[job.name].problems)
        if self._site:
            problems += self._site.page_problems.get(job.page.path, [])
        return problems.failed()

    def _is_sound(self, path: str, markdown: str) -> bool:
        """Whether a page's file still holds this text, is not blank, and has front matter that can be read.

        A job can meet a save before the watcher reports it, or half-way, and that is no version to fall back on.
        """
        if not self._site or not markdown:
            return False
        problems = Problems()
        with problems.caught(), problems.guarded(Location(path)):
            load_page(self._site.content, path, self._site.settings, problems)
            return not problems.failed() and read_source(self._site.content / path, path).text == markdown
        return False

    def _take_in_changes(self) -> None:
        self.notice_due_posts()
        for file in self._watcher.take():
            self._changes += 1
            self._plan_is_stale, self._patched_job = True, ""
            # What the last full check found in this file may have been mended, and must not linger on other pages.
            self._checked = self._checked_apart_from(file)
            top, _, path = file.partition("/")
            site = self._site
            if site and top == CONTENT and path in site.pages and (site.content / path).is_file():
                self._reload_page(site, path)
            else:
                self._site_is_stale = True

    def _reload_page(self, site: Site, path: str) -> None:
        """After an edit to a page's text alone, its job is patched: serving it need not wait for a whole plan."""
        old, had_problems = site.pages[path], bool(site.page_problems[path])
        site.load(path)
        new = site.pages[path]
        if not self._plan or self._site_is_stale or had_problems or site.page_problems[path]:
            return
        job = self._plan.jobs.get(output_path(old.address))
        only_text_changed = replace(new, title=old.title, summary=old.summary) == old
        if only_text_changed and isinstance(job, PageJob) and job.page.path == path:
            patched = replace(job, page=replace(job.page, title=new.title, summary=new.summary))
            self._plan = replace(self._plan, jobs={**self._plan.jobs, job.name: patched})
            self._patched_job = job.name

    def _replan(self) -> None:
        if not self._plan_is_stale:
            return
        self._plan_is_stale, self._patched_job = False, ""
        try:
            if self._site_is_stale or not self._site:
                self._site = load_site(self._request)
            survey = survey_site(self._site, self._runner)
            if self._plan and not self._site_is_stale and survey.context == self._plan.context:
                # Only pages were edited, so the next save need not wait for the templates to be compiled again.
                survey = replace(survey, context=self._plan.context)
            plan = plan_site(survey)
        except AuthorError as error:
            self._plan_errors = Problems([error.problem])
            return
        except Exception as error:
            self._plan_errors = Problems([our_fault(error, Location(CONTENT))])
            return
        self._site_is_stale = False
        with self._future_posts_lock:
            self._future_posts = _latest_first(survey.held_back)
        self._plan_errors = Problems(problem for problem in plan.problems if problem.severity == "error")
        if self._plan:  # a page whose front matter is broken keeps its last good version
            broken = {problem.where.file for problem in self._plan_errors}
            kept = {name: job for name, job in self._plan.jobs.items() if job.owner.file in broken}
            plan = replace(plan, jobs={**kept, **plan.jobs})
        self._plan = plan
        self._runner.keep_only(plan.job_names())


def _latest_first(held_back: tuple[Page, ...]) -> list[Page]:
    """The posts among them that wait only for their date."""
    return sorted((page for page in held_back if not page.draft), key=lambda page: page.date or 0, reverse=True)


def _possible_makers(path: str, plan: Plan) -> list[Job]:
    """The file's own job, and those of the pages or the explorer that it may belong to."""
    *folders, _ = path.split("/")
    names = [path]
    if folders[:1] == [SEARCH_FOLDER]:
        names.append(SEARCH_INDEX)
    elif not path.endswith(".html"):
        for folder in (folders, folders[:-1]):
            names += pages_with_files_in("".join(f"{name}/" for name in folder))
        names.append("/".join([*folders, EXPLORER_SCRIPT]))
        names.append(NOT_FOUND)
    return [plan.jobs[name] for name in dict.fromkeys(names) if name in plan.jobs]


def _with_needs(job: Job, plan: Plan) -> list[Job]:
    """The job, and those that are worth running for it while a reader waits."""
    found, waiting = {job.name: job}, [job]
    while waiting:
        needer = waiting.pop()
        if len(needer.needs) > _NEEDS_ON_REQUEST and not isinstance(needer, SearchIndexJob):
            continue
        for name in needer.needs:
            if name in plan.jobs and name not in found:
                found[name] = plan.jobs[name]
                waiting.append(found[name])
    return list(found.values())
