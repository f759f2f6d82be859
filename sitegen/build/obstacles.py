"""Looks the output over before a build changes it: which files are ours, and what stands in the way of the new ones."""

from __future__ import annotations

import os
import stat
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from sitegen.build.manifest import MANIFEST, read_manifest
from sitegen.build.outcome import SiteOutcome
from sitegen.build.plan import ASSETS
from sitegen.build.results import StoredFile
from sitegen.busy_files import busy_problem, still_busy
from sitegen.content.files import CONTENT, is_litter
from sitegen.names import folded, folders_of
from sitegen.problems import Location, Problem, Problems

_MOST_NAMED = 20
_JUNCTION = 0xA0000003  # the reparse tag of Windows' own kind of link to a folder


@dataclass(frozen=True)
class Inspection:
    listed: set[str] | None  # by the manifest; None if it is lost
    stale: set[str]  # our files that the site no longer has
    respelled: dict[str, str]  # old path by new, where the disk takes them for one file
    problems: Problems


def inspect_output(outcome: SiteOutcome, output: Path, remembered: Mapping[str, StoredFile]) -> Inspection:
    """`remembered` is what the cache says the last build wrote. Raises OSError."""
    listed, wanted = read_manifest(output), set(outcome.paths)
    is_lost = listed is None and ((output / MANIFEST).exists() or (output / ASSETS / "sitegen.css").exists())
    owned, unknown = listed or set(), set[str]()
    if is_lost:
        owned = {path for path, file in remembered.items() if _is_as_written(output / path, file)}
        unknown = set(_files_below(output)) - owned - wanted
    stale = set(filter(_is_plain_path, owned - wanted))
    respelled = _respelled(output, wanted, stale)
    # What we would write is ours, under whichever spelling.
    respelled |= _respelled(output, wanted.difference(outcome.staged), unknown)
    stale.update(respelled.values())

    view = _OutputView(output, owned.union(respelled), stale)
    obstacles = list(view.obstacles(set(outcome.staged), wanted))
    problems = Problems(obstacles[:_MOST_NAMED])
    if len(obstacles) > _MOST_NAMED:
        message = f"{len(obstacles) - _MOST_NAMED:,} more files are in the way"
        problems.error(Location(str(output)), message, "move them away, or build into another folder with -o")
    if is_lost:
        problems += _lost_manifest(output, unknown - stale, outcome, refused=bool(obstacles))
    if not problems.failed():
        changing = [str(output / path) for path in sorted({*stale, *outcome.replaced})]
        problems += map(busy_problem, still_busy(changing)[:_MOST_NAMED])
    return Inspection(listed, stale, respelled, problems)


class _OutputView:
    """The output as it will be once the stale files are gone."""

    def __init__(self, output: Path, owned: set[str], stale: set[str]) -> None:
        self._output, self._owned, self._stale = output, owned, stale
        self._stale_folders = folders_of(stale)
        self._names_in = cache(self._list)

    def obstacles(self, staged: set[str], wanted: set[str]) -> Iterator[Problem]:
        arriving = sorted(staged | (wanted - self._owned))
        usable = {""} if self._output.is_dir() else set()  # the folders that are there already, and stay
        for folder in sorted(folders_of(arriving)):
            if _parent(folder) not in usable or not (status := self._status(folder)):
                continue
            if problem := self._in_place_of_folder(folder, status, wanted):
                yield problem
            elif _is_folder(status):
                usable.add(folder)
        for path in arriving:
            if _parent(path) not in usable or not (status := self._status(path)):
                continue
            if problem := self._in_place_of_file(path, status, path in staged):
                yield problem
        for folder in sorted(usable.intersection(folders_of(staged)).union(self._stale_folders, [""])):
            if (self._output / folder).is_dir() and not os.access(self._output / folder, os.W_OK):
                yield self._error(folder, "the build may not write in this folder", "change its permissions")

    def _in_place_of_folder(self, folder: str, status: os.stat_result, wanted: set[str]) -> Problem | None:
        if not _is_folder(status):
            if self._spelling(folder) in self._stale:
                return None
            kind = "file" if stat.S_ISREG(status.st_mode) else "link"
            message = f"the build needs a folder in place of this {kind}, which it did not write"
            return self._error(folder, message, "move it away, or give the page another name")
        spelling = self._spelling(folder)
        if spelling == folder or spelling in self._stale_folders:
            return None
        if any(path.startswith(f"{spelling}/") for path in wanted):  # the site uses both, and is told so
            return None
        message = f"the build needs this folder to be called {folder}, since web servers tell capitals apart"
        return self._error(spelling, message, "rename it, or move it away")

    def _in_place_of_file(self, path: str, status: os.stat_result, is_staged: bool) -> Problem | None:
        if _is_folder(status):
            if self._will_be_emptied(self._spelling(path)):
                return None
            message = "the build needs a file in place of this folder, which holds more than it wrote"
            return self._error(path, message, "move the folder away")
        if path in self._owned:
            if sys.platform == "win32" and not status.st_mode & stat.S_IWRITE:
                return busy_problem(str(self._output / path))
            return None
        if not is_staged and stat.S_ISREG(status.st_mode):  # it is what we would write
            return None
        message = "the build would overwrite this file, which it did not write"
        return self._error(path, message, f"move it into {CONTENT}/ to keep it, or delete it")

    def _will_be_emptied(self, folder: str) -> bool:
        if folder not in self._stale_folders:
            return False
        for name in self._names_in(folder):
            path = f"{folder}/{name}"
            if _is_folder(os.lstat(self._output / path)):
                if not self._will_be_emptied(path):
                    return False
            elif path not in self._stale:
                return False
        return True

    def _spelling(self, path: str) -> str:
        """How the disk spells a path that it has."""
        if not path:
            return ""
        folder, _, name = path.rpartition("/")
        names = self._names_in(folder)
        if name not in names:
            name = next((other for other in names if other.casefold() == name.casefold()), name)
        return f"{self._spelling(folder)}/{name}".lstrip("/")

    def _list(self, folder: str) -> set[str]:
        return set(os.listdir(self._output / folder))

    def _status(self, path: str) -> os.stat_result | None:
        try:
            return os.lstat(f"{self._output}/{path}")
        except FileNotFoundError:
            return None

    def _error(self, path: str, message: str, hint: str) -> Problem:
        return Problem("error", Location(str(self._output / path)), message, hint)


def _lost_manifest(output: Path, strays: set[str], outcome: SiteOutcome, refused: bool) -> Problems:
    """Names the files that may be left from earlier builds. A draft among them must not stay public."""
    problems = Problems()
    for path in sorted(strays.intersection(outcome.held_back)):
        message = "this page is held back, but seems to be left here by an earlier build"
        problems.error(Location(str(output / path)), message, "delete it, with its pictures and downloads")
    lines = []
    if strays := strays - {"CNAME"}:
        pages_first = sorted(strays, key=lambda path: (not path.endswith(".html"), path))
        lines = ["these are no part of the site, and are kept in case they are yours:"]
        lines += [f"  {path.encode(errors='replace').decode()}" for path in pages_first[:_MOST_NAMED]]
        if len(strays) > _MOST_NAMED:
            lines.append(f"  and {len(strays) - _MOST_NAMED:,} more")
    if lines or refused:
        lines.append("to start afresh, move your own files out of the output folder, delete it, and build again")
        message = "the list of built files was missing or damaged"
        problems.notice(Location(str(output / MANIFEST)), message, "\n".join(lines))
    return problems


def _respelled(output: Path, wanted: set[str], old_paths: set[str]) -> dict[str, str]:
    if not old_paths:
        return {}
    old_by_key, found = {folded(path): path for path in old_paths}, {}
    for path in wanted:
        if old := old_by_key.get(folded(path)):
            with suppress(OSError):
                if os.path.samestat(os.lstat(output / old), os.lstat(output / path)):
                    found[path] = old
    return found


def _files_below(output: Path) -> Iterator[str]:
    """Less hidden ones, such as all of .git."""
    for folder, folders, files in os.walk(output):
        folders[:] = [name for name in folders if not is_litter(name)]
        yield from (Path(folder, name).relative_to(output).as_posix() for name in files if not is_litter(name))


def _is_as_written(path: Path, file: StoredFile) -> bool:
    try:
        status = path.lstat()
    except OSError:
        return False
    return (status.st_size, status.st_mtime_ns) == (file.size, file.modified)


def _is_plain_path(path: str) -> bool:
    """The manifest is a file like any other, and may have been tampered with."""
    return {"", ".", "..", ".git"}.isdisjoint(path.replace(os.sep, "/").split("/")) and "\0" not in path


def _is_folder(status: os.stat_result) -> bool:
    """A link to one is not."""
    return stat.S_ISDIR(status.st_mode) and getattr(status, "st_reparse_tag", 0) != _JUNCTION


def _parent(path: str) -> str:
    return path.rpartition("/")[0]
