"""Which files under content/ count, and the address that each gets."""

from __future__ import annotations

import os
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from sitegen.names import fits_an_address
from sitegen.problems import Location, Problems

CONTENT = "content"

# Editors' backups, swap files and locks, and what operating systems leave about.
_LITTER = re.compile(
    r"\..*|.*~|#.*#|~\$.*|.*\.(sw[a-p]|bak|tmp|orig|part|crdownload)|.*___jb_\w+___|4913|"
    r"Icon\r|Thumbs\.db|desktop\.ini",
    re.I,
)
# Endings that editors add, and a page's name with any ending but that of a picture or a printout.
_BACKUP = re.compile(
    r"\.(save|old|rej|autosave|crswap|sw[q-z]|backup|bak|bk|bkp|bck|wbk|asd|temp|kate-swp)([-._]?\d+)*$"
    r"|\.(md|markdown)(?![a-z])(?!.*\.(pdf|html?|png|jpe?g|gif|webp|svg)$)(?!5$).",
    re.IGNORECASE,
)
_WANTED_DOTFILES = (".well-known", ".nojekyll", ".htaccess", ".domains")


def is_backup(path: str) -> bool:
    """Unlike litter, it is published if a page links to it."""
    return bool(_BACKUP.search(path.rpartition("/")[2]))


def is_litter(name: str) -> bool:
    return name not in _WANTED_DOTFILES and bool(_LITTER.fullmatch(name))


def is_page(path: str) -> bool:
    return path.lower().endswith((".md", ".markdown"))


def list_files(folder: Path, name: str, problems: Problems) -> list[str]:
    """Paths below `folder` with forward slashes, in order. Messages call the folder `name`."""
    return sorted(_walk(str(folder), "", (os.path.realpath(folder),), name, problems))


def _walk(folder: str, prefix: str, above: tuple[str, ...], name: str, problems: Problems) -> Iterator[str]:
    try:
        entries = [entry for entry in os.scandir(folder) if not is_litter(entry.name)]
    except OSError as error:
        problems.error(
            Location(f"{name}/{prefix}"), f"cannot read this folder: {error.strerror}", "check that you may read it"
        )
        return
    for entry in entries:
        path, real = prefix + entry.name, os.path.join(above[-1], entry.name)
        if not fits_an_address(entry.name):
            shown = path.encode(errors="replace").decode()
            problems.error(
                Location(f"{name}/{shown}"), "this name has a character that no address can hold", "rename the file"
            )
            continue
        if entry.is_symlink():
            real = os.path.realpath(entry.path)
            if not Path(real).is_relative_to(above[0]) or real in above or not os.path.exists(real):
                message = f"this link is left out, since it does not lead to something else inside {name}/"
                problems.warn(Location(f"{name}/{path}"), message, "put a copy of the file here instead")
                continue
        if entry.is_dir():
            yield from _walk(entry.path, f"{path}/", (*above, real), name, problems)
        elif entry.is_file():
            yield path


def address_part(name: str) -> str:
    """A file or folder's name as it stands in an address."""
    return re.sub(r"""[\s?#%"<>\\|:*]+""", "-", unicodedata.normalize("NFC", name)).strip("-").rstrip(".") or "-"


def folder_address(folder: str) -> str:
    return "".join(f"{address_part(part)}/" for part in folder.split("/") if part)


def file_address(path: str) -> str:
    """A file that is copied keeps its name, and stays beside its folder's pages."""
    folder, _, name = path.rpartition("/")
    return folder_address(folder) + unicodedata.normalize("NFC", name)


def below(address: str) -> str:
    """The folder for the pages that are made under a page: its lessons, its games and the rest of its listing."""
    return re.sub(r"\.html?$", "/", address)


def output_path(address: str) -> str:
    return f"{address}index.html" if not address or address.endswith("/") else address
