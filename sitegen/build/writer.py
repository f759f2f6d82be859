"""Moves a finished build into the output folder. It removes and replaces only files that a build wrote."""

from __future__ import annotations

import errno
import json
import os
import shutil
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path

from sitegen.build.plan import ASSETS, MANIFEST
from sitegen.content.files import CONTENT
from sitegen.problems import AuthorError, Location, Problems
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


class Writer:
    def __init__(self, output: Path, staging: Path) -> None:
        self._output, self._staging = output, staging

    def manifest_signature(self) -> list[int]:
        try:
            status = (self._output / MANIFEST).stat()
        except OSError:
            return []
        return [status.st_size, status.st_mtime_ns]

    def _listed(self) -> set[str] | None:
        """What the manifest lists, or None if it is missing or damaged."""
        with suppress(OSError, ValueError, KeyError, TypeError, RecursionError):
            files = json.loads((self._output / MANIFEST).read_bytes())["files"]
            if isinstance(files, list) and all(isinstance(path, str) for path in files):
                return set(files)
        return None

    def _write_manifest(self, paths: Iterable[str]) -> None:
        text = json.dumps({"format": _FORMAT, "files": sorted(paths)}, ensure_ascii=False, indent=0)
        write_atomically(self._output / MANIFEST, text.encode(errors="replace") + b"\n")

    def commit(self, paths: Collection[str], replaced: Iterable[str], remembered: set[str], problems: Problems) -> None:
        """`paths` is the whole new site, and `remembered` what the cache says the last one was.

        Changes nothing if it adds an error to `problems`. Raises OSError.
        """
        listed = self._listed()
        was_ours = (self._output / MANIFEST).exists() or (self._output / ASSETS / "sitegen.css").exists()
        owned = listed if listed is not None else remembered if was_ours else set()
        if listed is None and was_ours and not remembered:
            hint = "files left over from earlier builds cannot be told from your own, and are kept"
            problems.notice(
                Location(str(self._output / MANIFEST)), "the list of built files was missing or damaged", hint
            )
        else:
            for path in sorted(set(replaced) - owned):
                message = "the build would overwrite this file, which it did not write"
                problems.error(
                    Location(str(self._output / path)), message, f"move it into {CONTENT}/ to keep it, or delete it"
                )
        if problems.failed():
            return
        self._output.mkdir(parents=True, exist_ok=True)
        stale = owned.difference(paths)
        # Listed before they arrive, so that a build killed half-way leaves nothing that the next does not know.
        if listed is None or not listed.issuperset(paths):
            self._write_manifest(owned.union(paths))
        self._remove(stale)
        if self._staging.is_dir():
            self._move(str(self._staging), str(self._output))
        if stale:
            self._write_manifest(paths)
        (self._output / _PARTIAL).unlink(missing_ok=True)

    def _remove(self, paths: Iterable[str]) -> None:
        top, folders = os.path.realpath(self._output), set[Path]()
        for path in paths:
            parts = path.split("/")
            file = Path(top, *parts)
            # The manifest is a file like any other, and may have been tampered with.
            if (
                {"", "..", ".git"} & set(parts)
                or "\0" in path
                or not Path(os.path.realpath(file.parent)).is_relative_to(top)
            ):
                continue
            if os.path.lexists(file) and not file.is_dir():
                file.unlink()
            folders.update(file.parents[: len(parts) - 1])
        for folder in sorted(folders, reverse=True):
            with suppress(OSError):  # not empty
                folder.rmdir()

    def _move(self, source: str, target: str) -> None:
        for entry in list(os.scandir(source)):
            destination = os.path.join(target, entry.name)
            if entry.is_dir() and os.path.islink(destination):
                raise OSError(
                    errno.ELOOP, "it is a link, and the build writes only inside the output folder", destination
                )
            if entry.is_dir() and os.path.isdir(destination):
                self._move(entry.path, destination)
            elif not entry.is_dir() or any(files for _, _, files in os.walk(entry.path)):
                self._put(entry, destination)

    def _put(self, entry: os.DirEntry[str], destination: str) -> None:
        try:
            os.replace(entry.path, destination)
        except OSError as error:
            if error.errno != errno.EXDEV:
                raise OSError(error.errno, error.strerror, destination) from None
            # The output is on another disk.
            if entry.is_dir():
                os.mkdir(destination)
                self._move(entry.path, destination)
                return
            partial = self._output / _PARTIAL
            try:
                shutil.copy2(entry.path, partial)
                partial.replace(destination)
            finally:
                partial.unlink(missing_ok=True)
