"""Checks the new site as a build would, for what only shows once its pages are rendered."""

from __future__ import annotations

import re
from pathlib import Path
from urllib.parse import quote

from sitegen.build import run
from sitegen.build.workers import default_workers
from sitegen.content.files import CONTENT
from sitegen.content.site import Request
from sitegen.importers.model import OldFile, OldSite
from sitegen.problems import Location

_DEAD_ANCHOR = re.compile(r"has no anchor #(.+)")
_CLASH = re.compile(r" both write (.+)")


def try_building(site: OldSite, folder: Path) -> None:
    """Takes out dead anchors, and files in the way of our own pages. Other problems join the leftovers."""
    pages = {f"{CONTENT}/{page.path}": page for page in site.pages}
    files = {file.address: file for file in site.files}
    for problem in run.check(Request(folder.absolute()), default_workers()).problems.in_order():
        page, dead = pages.get(problem.where.file), _DEAD_ANCHOR.search(problem.message)
        clash = _CLASH.search(problem.message)
        if clash and (file := files.pop(f"/{clash[1]}", None)):
            _withdraw(file, site, folder)
        elif page and dead:
            _drop_anchor(folder / problem.where.file, dead[1], problem.where.line)
            to_do = f"in {problem.where.file} it now leads to the top of that page"
            site.leave(page.where(f"#{dead[1]}"), f"dead link: {problem.message}", to_do)
        elif problem.severity != "notice":
            where = Location(problem.where.file, problem.where.line)
            site.leftovers.append(problem._replace(where=where, message=f"in the new site, {problem.message}"))


def _withdraw(file: OldFile, site: OldSite, folder: Path) -> None:
    """It is the copy just made that goes. The new site's own page answers at its address."""
    (folder / CONTENT / file.address[1:]).unlink()
    site.files.remove(file)
    if isinstance(file.content, Path):  # the others are redirects that the import wrote
        what = "the new site makes a page of its own at this file's address"
        site.leave(Location(file.address[1:]), what, "if it is still needed, copy it over under another name")


def _drop_anchor(file: Path, anchor: str, line: int) -> None:
    """On that line, or wherever the link is defined if it is not there."""
    written = re.compile(rf"""(?<=\S)#(?:{re.escape(anchor)}|{re.escape(quote(anchor))})(?=[\s)>"']|$)""")
    lines = file.read_text("utf-8").split("\n")
    if 0 < line <= len(lines) and written.search(lines[line - 1]):
        lines[line - 1] = written.sub("#", lines[line - 1])
    else:
        lines = [re.sub(rf"^( *\[.*\]: *\S*)#{re.escape(anchor)}(?!\S)", r"\1#", text) for text in lines]
    file.write_text("\n".join(lines), "utf-8", newline="\n")
