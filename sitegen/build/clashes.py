"""Checks that all of a site's files can stand side by side, on any system."""

from __future__ import annotations

import sys
from collections.abc import Mapping

from sitegen.build.results import JobResult
from sitegen.jobs.job import Job
from sitegen.names import folded, folders_of, refused_by_windows
from sitegen.problems import Location, Problem, Problems, quoted


def check_paths(jobs: Mapping[str, Job], results: Mapping[str, JobResult], problems: Problems) -> dict[str, str]:
    """Gives the name of the job that makes each path."""
    job_of_path = {name: name for name in jobs}
    spellings = {folded(name): name for name in jobs}

    def owner(path: str) -> Location:
        return jobs[job_of_path[path]].owner

    for name, result in results.items():
        clashes = []
        for path in result.files:
            first = spellings.setdefault(folded(path), path)
            job_of_path.setdefault(path, name)
            if first != path or job_of_path[path] != name:
                clashes.append((path, first))
        for path, first in clashes[:1]:
            what = f"both write {path}" if path == first else f"write {path} and {first}, which differ only in case"
            problems.append(_between(jobs[name].owner, owner(first), what))

    folders, first_folders = folders_of(job_of_path), dict[str, str]()
    for folder, path in folders.items():
        if file := spellings.get(folded(folder)):
            message = f"{owner(path).file} needs the folder {folder}, where {owner(file).file} goes"
            problems.error(owner(path) if owner(path).line else owner(file), message, "rename one of them")
        first = first_folders.setdefault(folded(folder), folder)
        if first.rpartition("/")[2] != folder.rpartition("/")[2]:
            message = f"the folders {first} and {folder} become one when the site is built on Windows or macOS"
            problems.notice(owner(path), message, "spell them alike")

    for name, job in jobs.items():
        if part := refused_by_windows(name):
            message = f"Windows cannot write {name}, because of the {quoted(part)}"
            report = problems.error if sys.platform == "win32" else problems.notice
            report(job.owner, message, "choose another name")
    return job_of_path


def _between(one: Location, other: Location, what: str) -> Problem:
    if other.line and not one.line:  # it is reported in a file of the author's
        one, other = other, one
    return Problem("error", one, f"{one.file} and {other.file} {what}", "rename one of them")
