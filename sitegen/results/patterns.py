"""The wildcards in a page's standings fences, found without rendering it."""

from __future__ import annotations

import re

_FENCE = re.compile(r"(?is)(?:```|~~~)[ \t]*standings\b(.*?)(?:```|~~~|\Z)")
_PATTERN = re.compile(r"(?im)^[> \t]*file[ \t]*:(.*)$")


def patterns_in_standings(page: str) -> list[str]:
    files = (file.strip().strip("\"'") for body in _FENCE.findall(page) for file in _PATTERN.findall(body))
    return [file.replace("\\", "/") for file in files if "*" in file or "?" in file]
