"""A digest of the code that shapes a site: ours, our libraries' and that of every installed game."""

from __future__ import annotations

import importlib.util
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from sitegen.jobs.job import digest, file_digest

_LIBRARIES = (
    "babel", "bgsage", "cairosvg", "chess", "cssselect2", "isal", "jinja2", "mistune", "pagefind", "pillow",
    "pygments",
    "rcssmin", "resvg_py", "rjsmin", "sitegen", "tinycss2", "typst",
)  # fmt: skip
_ENGINE = "bgsage"  # it shapes no file, but the cache keeps its notices
_GAMES = "sitegen.games"  # the group of entry points
_OUR_DISTRIBUTION = "sitegen_games-"


@cache
def code_version() -> str:
    parts = list(_digests_below(Path(__file__).parent.parent))
    parts.append(f"engine: {importlib.util.find_spec(_ENGINE) is not None}")
    for metadata in _installed_distributions():
        if metadata.name.lower().startswith(_LIBRARIES):
            parts.append(metadata.name)
        if _offers_a_game(metadata) and not metadata.name.startswith(_OUR_DISTRIBUTION):
            parts += _game_package_version(metadata)
    return digest(repr(parts))


def _installed_distributions() -> list[Path]:
    """Their metadata folders. Importing importlib.metadata would add a tenth to a build with nothing to do."""
    found = []
    for folder in sys.path:
        with suppress(OSError):
            found += [Path(folder, name) for name in os.listdir(folder or ".") if name.endswith("-info")]
    return sorted(found, key=lambda metadata: metadata.name)


def _offers_a_game(metadata: Path) -> bool:
    try:
        return f"[{_GAMES}]".encode() in (metadata / "entry_points.txt").read_bytes()
    except OSError:
        return False


def _game_package_version(metadata: Path) -> Iterator[str]:
    """Its code as well as its version, since a package that is being written changes under one version."""
    from importlib.metadata import Distribution

    yield metadata.name
    for entry in Distribution.at(metadata).entry_points.select(group=_GAMES):
        yield entry.value
        spec = importlib.util.find_spec(entry.module.partition(".")[0])
        if spec and spec.submodule_search_locations:
            for folder in spec.submodule_search_locations:
                yield from _digests_below(Path(folder))
        elif spec and spec.origin:
            yield file_digest(Path(spec.origin))


def _digests_below(top: Path) -> Iterator[str]:
    for folder, subfolders, files in os.walk(top):
        subfolders[:] = sorted(name for name in subfolders if name != "__pycache__" and not name.startswith("."))
        for name in sorted(files):
            yield file_digest(os.path.join(folder, name))
