"""What the last build did, kept in .sitegen-cache/. It is only ever a shortcut, and safe to delete."""

from __future__ import annotations

import json
import os
import sys
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path

from sitegen.build.writer import remove_tree, write_atomically
from sitegen.jobs.job import JobContext, Result, digest, file_digest

CACHE = ".sitegen-cache"

_LEDGERS_KEPT = 3  # one for each output folder
_LIBRARIES = ("babel", "cairosvg", "chess", "isal", "jinja2", "mistune", "pagefind", "pygments", "resvg_py", "sitegen")


@cache
def _code_version() -> str:
    """Our own code and data, and the versions of the libraries and games that shape the output."""
    package = Path(__file__).parent.parent
    own = sorted(path for suffix in ("py", "toml", "json") for path in package.rglob(f"*.{suffix}"))
    installed = [
        name for folder in sys.path if os.path.isdir(folder) for name in os.listdir(folder) if name.endswith("-info")
    ]
    return digest(
        repr([*map(file_digest, own), *sorted(name for name in installed if name.lower().startswith(_LIBRARIES))])
    )


def common_key(context: JobContext) -> str:
    """Stands for all that every job depends on."""
    theme = context.theme
    templates = [(name, file_digest(path)) for name, (path, _) in theme.templates.items()]
    return digest(repr((context.content, context.settings, templates, list(theme.static))))


class Ledger:
    """Each job's result, for one output folder."""

    def __init__(self, folder: Path, site: Path, output: Path) -> None:
        name = output.relative_to(site) if output.is_relative_to(site) else output
        self._file = folder / f"ledger-{digest(name.as_posix())[:8]}.json"
        self.results: dict[str, Result] = {}
        self.manifest: list[int] = []  # its size and time when we wrote it
        self.is_ours = False  # false when another version wrote it, so that only its list of files can be trusted
        with suppress(OSError, ValueError, TypeError):
            checksum, _, data = self._file.read_bytes().partition(b"\n")
            if checksum.decode() == digest(data):
                version, self.manifest, rows = json.loads(data)
                self.results = {name: Result(*row) for name, row in rows.items()}
                self.is_ours = version == _code_version()

    def save(self, results: Mapping[str, Result], manifest: list[int]) -> None:
        data = json.dumps([_code_version(), manifest, results], separators=(",", ":")).encode()
        with suppress(OSError):
            if self._file.is_dir():
                remove_tree(self._file)
            write_atomically(self._file, digest(data).encode() + b"\n" + data)
            for old in sorted(self._file.parent.glob("ledger-*"), key=os.path.getmtime)[:-_LEDGERS_KEPT]:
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
