"""The old site's files, which are only ever read."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from pathlib import Path

from sitegen.encoding import decode_bytes
from sitegen.importers.model import OldSite
from sitegen.names import fits_an_address
from sitegen.problems import Location


class SourceFolder:
    """Paths count from the folder, with forward slashes. What cannot be read goes among the site's leftovers."""

    def __init__(self, root: Path, site: OldSite) -> None:
        self.root = root.resolve()
        self._site = site

    def file(self, path: str) -> Path | None:
        """None unless it is an ordinary file that really lies in the source."""
        if "\0" in path:
            return None
        real = Path(os.path.realpath(self.root / path))
        return real if real.is_relative_to(self.root) and os.path.isfile(real) else None

    def text(self, path: str) -> str | None:
        if not (file := self.file(path)):
            return None
        try:
            decoded = decode_bytes(file.read_bytes(), path)
        except OSError as error:
            self._site.leave(Location(path), f"cannot read this file: {error.strerror}", "check that you may read it")
            return None
        self._site.leftovers += [doubt._replace(hint="check its accents in the new site") for doubt in decoded.doubts]
        return decoded.text.replace("\r\n", "\n").replace("\r", "\n")

    def walk(self, folder: str = "", skip: Callable[[str], bool] = lambda path: False) -> Iterator[str]:
        """The files in and below a folder, in order. `skip` is asked about folders too."""
        start = Path(os.path.realpath(self.root / folder))
        if not start.is_relative_to(self.root):
            self._leave_link(folder)
        if not start.is_relative_to(self.root) or not start.is_dir():
            return
        try:
            entries = sorted(os.scandir(start), key=lambda entry: entry.name)
        except OSError as error:
            self._site.leave(Location(folder), f"cannot read this folder: {error.strerror}", "check that you may")
            return
        for entry in entries:
            path = f"{folder}/{entry.name}".lstrip("/")
            if skip(path):
                continue
            if not fits_an_address(entry.name):
                shown = Location(path.encode(errors="replace").decode())
                self._site.leave(shown, "no address can hold this name", "rename the file, and copy it over")
            elif entry.is_symlink() and not self.file(path):
                self._leave_link(path)
            elif entry.is_dir():
                yield from self.walk(path, skip)
            elif entry.is_file():
                yield path

    def _leave_link(self, path: str) -> None:
        what = "this link was not followed, since it does not lead to a file inside the old site"
        self._site.leave(Location(path), what, "copy what it leads to into content/, if you want it published")
