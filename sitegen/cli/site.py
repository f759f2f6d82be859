"""The commands that work on a whole site: build, check and serve."""

from __future__ import annotations

import os
import sys
import time
from argparse import Namespace
from pathlib import Path

from sitegen.build import run
from sitegen.build.workers import default_workers
from sitegen.cli import console
from sitegen.cli.console import counted, problem_counts
from sitegen.content.nearby_site import nearby_site_hint
from sitegen.content.site import Request
from sitegen.problems import Problems


def _request(arguments: Namespace) -> Request:
    folder = Path(os.path.abspath(arguments.site))
    if not folder.is_dir():
        hint = nearby_site_hint(folder) or f"start a site there with: sitegen init {arguments.site}"
        arguments.usage_error(f"there is no folder {arguments.site}; {hint}")
    return Request(folder, getattr(arguments, "base_url", ""), arguments.drafts)


def build(arguments: Namespace) -> int:
    request = _request(arguments)
    shown = arguments.output or os.path.normpath(os.path.join(arguments.site, "output"))

    def once() -> run.BuildReport:
        began, workers = time.monotonic(), arguments.jobs or default_workers()
        report = run.build(request, Path(os.path.abspath(shown)), arguments.strict, workers, console.progress)
        console.print_problems(report.problems)
        if report.problems.failed(arguments.strict):
            print(f"Not built: {problem_counts(report.problems)}.", flush=True)
        else:
            made = f"{counted(report.pages, 'page')} and {counted(report.pictures, 'picture')}"
            changes = f"{counted(report.written, 'file')} written, {problem_counts(report.problems)}"
            print(f"Built {made} into {shown} in {time.monotonic() - began:.1f} s: {changes}.", flush=True)
        return report

    if not arguments.watch:
        return int(once().problems.failed(arguments.strict))
    from sitegen.serve.watcher import Watcher

    watcher = Watcher(request.folder, arguments.poll)
    try:
        report = once()
        print("Watching for changes. Press Ctrl-C to stop.", flush=True)
        while True:
            if (watcher.wait(0.5) and watcher.take()) or report.is_overdue():
                report = once()
    except KeyboardInterrupt:
        return 0
    finally:
        watcher.stop()


def check(arguments: Namespace) -> int:
    request = _request(arguments)
    report = run.check(request, arguments.jobs or default_workers(), console.progress)
    if arguments.format == "json":
        print(console.as_json(report.problems))
    else:
        if arguments.format == "github":
            for problem in report.problems.in_order():
                print(console.as_annotation(problem, request.folder))
        else:
            console.print_problems(report.problems)
        print(f"Checked {counted(report.pages, 'page')}: {problem_counts(report.problems)}.")
    return int(report.problems.failed(arguments.strict))


def serve(arguments: Namespace) -> int:
    from sitegen.serve.server import Server

    try:
        server = Server(_request(arguments), arguments.host, arguments.port, arguments.poll)
    except OSError as error:
        print(f"error: cannot serve on port {arguments.port}: {error.strerror}", file=sys.stderr)
        print(f"  is a preview running already? Try --port {arguments.port % 65535 + 1}", file=sys.stderr)
        return 1

    def report(problems: Problems) -> None:
        console.print_problems(problems)
        print(f"Checked the site: {problem_counts(problems)}.", flush=True)

    try:
        print(f"Preview at {server.url} (press Ctrl-C to stop)", flush=True)
        server.run(report)
    except KeyboardInterrupt:
        pass
    return 0
