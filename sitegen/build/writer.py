"""The last step: moves staged files into the output. It removes and replaces only files that a build wrote."""

from __future__ import annotations

import errno
import os
import shutil
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from sitegen.build.manifest import MANIFEST, manifest_bytes
from sitegen.build.obstacles import inspect_output
from sitegen.build.outcome import SiteOutcome
from sitegen.build.results import StoredFile
from sitegen.busy_files import patiently
from sitegen.content.files import CONTENT
from sitegen.names import folders_of
from sitegen.problems import AuthorError, Location, Problem
from sitegen.theme.folders import BUILT_IN, THEMES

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
        patiently(os.replace, partial, path)
    finally:
        partial.unlink(missing_ok=True)


def remove_tree(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        patiently(shutil.rmtree, path)
    else:
        path.unlink(missing_ok=True)


class ManifestStamp(NamedTuple):
    """Tells whether the manifest is still as a build left it."""

    size: int
    modified: int
    changed: int  # new in a copy that keeps the date


def manifest_stamp(output: Path) -> ManifestStamp | None:
    try:
        status = (output / MANIFEST).stat()
    except OSError:
        return None
    return ManifestStamp(status.st_size, status.st_mtime_ns, status.st_ctime_ns)


class FilesWritten(NamedTuple):
    files: int
    problems: tuple[Problem, ...]


def write_site(outcome: SiteOutcome, output: Path, staging: Path, remembered: Mapping[str, StoredFile]) -> FilesWritten:
    """`remembered` is what the cache says the last build wrote. Changes nothing if it reports an error.

    Raises OSError.
    """
    if not os.path.lexists(output) and _move_whole(outcome, staging, output):
        return FilesWritten(len(outcome.staged), ())
    found = inspect_output(outcome, output, remembered)
    if found.problems.failed():
        return FilesWritten(0, tuple(found.problems))
    output.mkdir(parents=True, exist_ok=True)
    renamed = found.respelled.keys() - outcome.staged
    for path in renamed:  # staged like any new file, since removing the old name removes it
        (staging / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(output / path, staging / path)
    # Listed before they arrive, so that a build killed half-way leaves nothing that the next does not know.
    if found.listed is None or not found.listed.issuperset(outcome.paths):
        write_atomically(output / MANIFEST, manifest_bytes(found.stale.union(outcome.paths)))
    _remove(output, found.stale)
    if staging.is_dir():
        _respell_folders(output, found.stale, [*outcome.staged, *renamed])
        _move_contents(str(staging), str(output), output / _PARTIAL)
    if found.listed is None or found.listed.difference(outcome.paths):
        write_atomically(output / MANIFEST, manifest_bytes(outcome.paths))
    (output / _PARTIAL).unlink(missing_ok=True)
    return FilesWritten(len(outcome.staged) + len(renamed), tuple(found.problems))


def _move_whole(outcome: SiteOutcome, staging: Path, output: Path) -> bool:
    """A first build has nothing in its way, and arrives in one step. False if it must go file by file."""
    try:
        (staging / MANIFEST).write_bytes(manifest_bytes(outcome.paths))
        os.rename(staging, output)
    except OSError:  # such as for another disk
        (staging / MANIFEST).unlink(missing_ok=True)
        return False
    return True


def _remove(output: Path, paths: Iterable[str]) -> None:
    top, folders = os.path.realpath(output), set[Path]()
    for path in paths:
        file = Path(top, path)
        # What lies behind a link is not ours.
        if not file.is_relative_to(top) or Path(os.path.realpath(file.parent)) != file.parent:
            continue
        if os.path.lexists(file) and not file.is_dir():
            patiently(os.unlink, file)
        folders.update(file.parents[: path.count("/")])
    for folder in sorted(folders, reverse=True):
        with suppress(OSError):  # not empty
            folder.rmdir()


def _respell_folders(output: Path, removed: Iterable[str], arriving: Iterable[str]) -> None:
    """A folder of ours whose capitals changed is still there if the user keeps a file in it."""
    old_folders = {folder.casefold(): folder for folder in folders_of(removed)}
    for folder in sorted(folders_of(arriving)):
        old = old_folders.get(folder.casefold(), folder)
        is_left = old != folder and (output / old).is_dir() and (output / folder).is_dir()
        if is_left and os.path.samestat(os.lstat(output / old), os.lstat(output / folder)):
            # In two steps, since some file systems take a change of capitals for no change.
            aside = output / f"{folder}{_PARTIAL}"
            patiently(os.rename, output / old, aside)
            patiently(os.rename, aside, output / folder)


def _move_contents(source: str, target: str, partial: Path) -> None:
    """A file from another disk is copied to `partial` first, so that it too arrives whole."""
    for entry in list(os.scandir(source)):
        destination = os.path.join(target, entry.name)
        if entry.is_dir() and os.path.islink(destination):
            raise OSError(errno.ELOOP, "it is a link, and the build writes only inside the output folder", destination)
        if entry.is_dir() and os.path.isdir(destination):
            _move_contents(entry.path, destination, partial)
        else:
            _move(entry, destination, partial)


def _move(entry: os.DirEntry[str], destination: str, partial: Path) -> None:
    try:
        patiently(os.replace, entry.path, destination)
    except OSError as error:
        if error.errno != errno.EXDEV:
            error.filename = destination
            raise
        # The output is on another disk.
        if entry.is_dir():
            os.mkdir(destination)
            _move_contents(entry.path, destination, partial)
            return
        try:
            shutil.copy2(entry.path, partial)
            patiently(os.replace, partial, destination)
        finally:
            partial.unlink(missing_ok=True)
