"""`sitegen deploy`: builds the site, and pushes it to a Pages branch."""

from __future__ import annotations

import os
import shutil
import sys
import tempfile
from argparse import Namespace
from pathlib import Path

from sitegen.build import run
from sitegen.build.manifest import MANIFEST, read_manifest
from sitegen.build.workers import default_workers
from sitegen.cli import console
from sitegen.cli.pages_branch import CNAME, PagesBranch
from sitegen.content.site import Request
from sitegen.problems import AuthorError, Location, Problems


def deploy(arguments: Namespace) -> int:
    folder = Path(os.path.abspath(arguments.site))
    if not folder.is_dir():
        arguments.usage_error(f"there is no folder {arguments.site}")
    branch, output = PagesBranch(folder, arguments.remote, arguments.branch), folder / "output"
    try:
        branch.check()
        report = run.build(Request(folder), output, False, default_workers(), console.progress)
        console.print_problems(report.problems)
        if report.problems.failed():
            print(f"Not published: {console.problem_counts(report.problems)}.")
            return 1
        print(f"Built {console.counted(report.pages, 'page')}. Sending them to {branch.remote}.", flush=True)
        with branch.fetched() as copy, tempfile.TemporaryDirectory() as files:
            _copy_built_files(output, Path(files))
            changed = branch.publish(Path(files), copy)
    except AuthorError as error:
        print(error.problem, file=sys.stderr)
        return 1
    if changed:
        print(f"Published to the branch {branch.name} of {branch.remote}.")
    else:
        print(f"Nothing to publish: the branch {branch.name} of {branch.remote} is up to date.")
    return 0


def _copy_built_files(output: Path, target: Path) -> None:
    """Anything else in output/ could be a draft that some other build left there."""
    wanted = {*(read_manifest(output) or ()), MANIFEST, CNAME}
    problems = Problems()
    for file in sorted(filter(Path.is_file, output.rglob("*"))):
        path = file.relative_to(output).as_posix()
        if path in wanted:
            (target / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, target / path)
        else:
            message = "this is not published, since the build did not make it"
            problems.notice(Location(f"output/{path}"), message, "to publish it, move it to content/")
    console.print_problems(problems)
