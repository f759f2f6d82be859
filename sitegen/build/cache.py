"""What the last build did, kept in .sitegen-cache/. It is only ever a shortcut, and safe to delete."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from sitegen.build.known_pages import KnownPage
from sitegen.build.results import JobResult, StoredFile
from sitegen.build.writer import ManifestStamp, remove_tree, write_atomically
from sitegen.jobs.job import digest

CACHE = ".sitegen-cache"

_LEDGERS_KEPT = 3  # one for each output folder


class LargeSource(NamedTuple):
    version: str  # by its times
    digest: str


class Ledger(NamedTuple):
    """The last build into one output folder. If other code made it, only its list of files can be trusted."""

    code_version: str
    manifest: ManifestStamp | None
    results: dict[str, JobResult]
    large_sources: dict[str, LargeSource]  # by their paths in `JobResult.read`
    pages: dict[str, KnownPage]

    def files(self) -> dict[str, StoredFile]:
        return {path: file for result in self.results.values() for path, file in result.files.items()}


def ledger_file(cache: Path, site: Path, output: Path) -> Path:
    name = output.relative_to(site) if output.is_relative_to(site) else output
    return cache / f"ledger-{digest(name.as_posix())[:8]}.json"


def load_ledger(file: Path) -> Ledger:
    """Empty if it is missing or damaged."""
    with suppress(OSError, ValueError, msgspec.DecodeError):
        checksum, _, data = file.read_bytes().partition(b"\n")
        if checksum.decode() == digest(data):
            return msgspec.json.decode(data, type=Ledger)
    return Ledger("", None, {}, {}, {})


def save_ledger(file: Path, ledger: Ledger) -> None:
    """A ledger that cannot be saved only costs the next build time."""
    with suppress(OSError, UnicodeError):
        data = msgspec.json.encode(ledger, enc_hook=str)  # the hook is for subclasses of str, such as Markup
        if file.is_dir():
            remove_tree(file)
        write_atomically(file, digest(data).encode() + b"\n" + data)
        for old in sorted(file.parent.glob("ledger-*"), key=os.path.getmtime)[:-_LEDGERS_KEPT]:
            old.unlink()


@contextmanager
def locked_cache(site: Path) -> Iterator[Path]:
    """The cache folder, for one build at a time. A site that cannot be written to gets a temporary one."""
    from filelock import FileLock

    with ExitStack() as stack:
        try:
            folder = site / CACHE
            folder.mkdir(exist_ok=True)
            stack.enter_context(FileLock(folder / "lock"))
            if not (folder / ".gitignore").exists():
                (folder / ".gitignore").write_text("*\n")
        except OSError:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        yield folder
