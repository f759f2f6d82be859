"""File names as Windows and macOS see them, since a site is built on one system and served from another."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable

# Windows keeps these for devices, whatever follows a dot.
_DEVICE = r"(?:con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[0-9¹²³])(?= *(?:[./]|$))"
_STARTS_AS_DEVICE = re.compile(f"^{_DEVICE}", re.IGNORECASE)
_NOT_ON_WINDOWS = re.compile(rf'(?:^|(?<=/)){_DEVICE}|[<>:"\\|?*]|[. ](?=/|$)', re.IGNORECASE)
# Surrogates stand for bytes that are not text.
_CONTROL_OR_SURROGATE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def folded(path: str) -> str:
    """The same for paths that are one file on Windows or macOS."""
    return unicodedata.normalize("NFC", path).casefold()


def portable(name: str) -> str:
    """A name of our making, with a hyphen after it if Windows reserves it. No slug ends in one, so none is taken."""
    return _STARTS_AS_DEVICE.sub(r"\g<0>-", name)


def refused_by_windows(path: str) -> str:
    """The word or character that keeps Windows from writing the path; empty if there is none."""
    found = _NOT_ON_WINDOWS.search(path)
    return found[0] if found else ""


def fits_an_address(name: str) -> bool:
    """Spaces of every width and joiners do: systems and keyboards put them in names."""
    return not _CONTROL_OR_SURROGATE.search(name)


def folders_of(paths: Iterable[str]) -> dict[str, str]:
    """Every folder that the paths need, each with the first path that needs it."""
    folders: dict[str, str] = {}
    for path in paths:
        folder = path.rpartition("/")[0]
        while folder and folder not in folders:
            folders[folder] = path
            folder = folder.rpartition("/")[0]
    return folders
