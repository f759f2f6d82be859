"""The last step: moves staged files into the output. It removes and replaces only files that a build wrote."""

from __future__ import annotations

import errno
import json
import os
import shutil
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from sitegen.build.outcome import SiteOutcome
from sitegen.build.plan import ASSETS, MANIFEST
from sitegen.content.files import CONTENT
from sitegen.problems import AuthorError, Location, Problem, Problems
from sitegen.theme.folders import BUILT_IN, THEMES

_FORMAT = 1
_PARTIAL = ".sitegen-partial"


def check_output_folder(site: Path, output: Path) -> None:
    """Raises AuthorError for a folder that is, holds or lies among the sources."""
    real = Path(os.path.realpath(output))
    sources = [
        Path(os.path.realpath(path)) for path in (site / CONTENT, site / THEMES, site / ".sitegen-cache", BUILT_IN)
    ]
    if any(real.is_relative_to(source) or source.is_relative_to(real) for source in sources) or ".git" in real.parts:
        hint = "choose a folder of its own, such as output"
        raise AuthorError(Location(str(output)), "the output folder would be mixed up with the site's sources", hint)
    if real.exists() and not real.is_dir():
        raise AuthorError(
            Location(str(output)), "this is a file, so the site cannot be written into it", "choose a folder"
        )


def write_atomically(path: Path, data: bytes) -> None:
    partial = path.with_name(_PARTIAL)
    try:
        partial.write_bytes(data)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def remove_tree(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


class ManifestStamp(NamedTuple):
    """Tells whether the manifest is still as a build left it."""

    size: int
    modified: int


def manifest_stamp(output: Path) -> ManifestStamp | None:
    try:
        status = (output / MANIFEST).stat()
    except OSError:
        return None
    return ManifestStamp(status.st_size, status.st_mtime_ns)


class FilesWritten(NamedTuple):
    files: int
    problems: tuple[Problem, ...]


def write_site(outcome: SiteOutcome, output: Path, staging: Path, remembered: set[str]) -> FilesWritten:
    """`remembered` is what the cache says the last build wrote. Changes nothing if it reports an error.

    Raises OSError.
    """
    listed = _read_manifest(output)
    owned, problems = _owned_files(output, listed, remembered, outcome.replaced)
    if problems.failed():
        return FilesWritten(0, tuple(problems))
    output.mkdir(parents=True, exist_ok=True)
    stale = owned.difference(outcome.paths)
    # Listed before they arrive, so that a build killed half-way leaves nothing that the next does not know.
    if listed is None or not listed.issuperset(outcome.paths):
        _write_manifest(output, owned.union(outcome.paths))
    _remove(output, stale)
    if staging.is_dir():
        _move_contents(str(staging), str(output), output / _PARTIAL)
    if stale:
        _write_manifest(output, outcome.paths)
    (output / _PARTIAL).unlink(missing_ok=True)
    return FilesWritten(len(outcome.staged), tuple(problems))


def _owned_files(
    output: Path, listed: set[str] | None, remembered: set[str], replaced: Collection[str]
) -> tuple[set[str], Problems]:
    """The files that earlier builds wrote, and an error for each other file that this one would replace."""
    problems = Problems()
    was_built = (output / MANIFEST).exists() or (output / ASSETS / "sitegen.css").exists()
    if listed is not None:
        owned = listed
    elif not was_built:
        owned = set()
    elif remembered:
        owned = remembered
    else:
        hint = "files left over from earlier builds cannot be told from your own, and are kept"
        problems.notice(Location(str(output / MANIFEST)), "the list of built files was missing or damaged", hint)
        return set(), problems
    for path in sorted(set(replaced) - owned):
        message = "the build would overwrite this file, which it did not write"
        problems.error(Location(str(output / path)), message, f"move it into {CONTENT}/ to keep it, or delete it")
    return owned, problems


def _read_manifest(output: Path) -> set[str] | None:
    """None if it is missing or damaged."""
    with suppress(OSError, ValueError, KeyError, TypeError, RecursionError):
        files = json.loads((output / MANIFEST).read_bytes())["files"]
        if isinstance(files, list) and all(isinstance(path, str) for path in files):
            return set(files)
    return None


def _write_manifest(output: Path, paths: Iterable[str]) -> None:
    text = json.dumps({"format": _FORMAT, "files": sorted(paths)}, ensure_ascii=False, indent=0)
    write_atomically(output / MANIFEST, text.encode(errors="replace") + b"\n")


def _remove(output: Path, paths: Iterable[str]) -> None:
    top, folders = os.path.realpath(output), set[Path]()
    for path in paths:
        parts = path.split("/")
        file = Path(top, *parts)
        # The manifest is a file like any other, and may have been tampered with.
        if {"", "..", ".git"} & set(parts) or "\0" in path:
            continue
        if not Path(os.path.realpath(file.parent)).is_relative_to(top):
            continue
        if os.path.lexists(file) and not file.is_dir():
            file.unlink()
        folders.update(file.parents[: len(parts) - 1])
    for folder in sorted(folders, reverse=True):
        with suppress(OSError):  # not empty
            folder.rmdir()


def _move_contents(source: str, target: str, partial: Path) -> None:
    """A file from another disk is copied to `partial` first, so that it too arrives whole."""
    for entry in list(os.scandir(source)):
        destination = os.path.join(target, entry.name)
        if entry.is_dir() and os.path.islink(destination):
            raise OSError(errno.ELOOP, "it is a link, and the build writes only inside the output folder", destination)
        if entry.is_dir() and os.path.isdir(destination):
            _move_contents(entry.path, destination, partial)
        elif not entry.is_dir() or any(files for _, _, files in os.walk(entry.path)):
            _move(entry, destination, partial)


def _move(entry: os.DirEntry[str], destination: str, partial: Path) -> None:
    try:
        os.replace(entry.path, destination)
    except OSError as error:
        if error.errno != errno.EXDEV:
            raise OSError(error.errno, error.strerror, destination) from None
        # The output is on another disk.
        if entry.is_dir():
            os.mkdir(destination)
            _move_contents(entry.path, destination, partial)
            return
        try:
            shutil.copy2(entry.path, partial)
            partial.replace(destination)
        finally:
            partial.unlink(missing_ok=True)
