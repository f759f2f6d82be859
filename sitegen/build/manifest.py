"""The list, kept in the output, of the files that builds wrote there."""

from __future__ import annotations

import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

MANIFEST = ".sitegen-manifest.json"

_FORMAT = 1


def read_manifest(output: Path) -> set[str] | None:
    """None if it is missing or damaged."""
    with suppress(OSError, ValueError, KeyError, TypeError, RecursionError):
        files = json.loads((output / MANIFEST).read_bytes())["files"]
        if isinstance(files, list) and all(isinstance(path, str) for path in files):
            return set(files)
    return None


def manifest_bytes(paths: Iterable[str]) -> bytes:
    text = json.dumps({"format": _FORMAT, "files": sorted(paths)}, ensure_ascii=False, indent=0)
    return text.encode(errors="replace") + b"\n"
