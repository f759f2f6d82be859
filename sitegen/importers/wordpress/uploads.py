"""Pictures and downloads. The export only names them; the files are in a folder beside it, if anywhere."""

from __future__ import annotations

import re
from pathlib import Path
from urllib.parse import unquote

from sitegen.importers.model import OldFile, OldSite
from sitegen.importers.source_folder import SourceFolder
from sitegen.importers.wordpress.export import Element
from sitegen.problems import Location

_FOLDERS = ("uploads", "wp-content/uploads")
# A blog in a network has its uploads at /files/.
_UPLOAD = re.compile(r"(/wp-content/uploads|\.files\.wordpress\.com|/files(?=/\d{4}/\d\d/))/([^?#]+)")
_SIZE = re.compile(r"-\d+x\d+(?=\.\w+$)")
_HOW = (
    "copy wp-content/uploads from your host (by FTP or its file manager; on WordPress.com, export the media library\n"
    "and unpack it) to a folder named uploads beside the export file, and import again"
)


def host(url: str) -> str:
    match = re.match(r"(?:https?:)?//(?:www\.)?([^/?#]*)", url, re.I)
    return match[1].lower() if match else ""


class Uploads:
    """Only files that the export names are copied: plugins keep backups and form entries in the same folder."""

    def __init__(self, beside: Path, site: OldSite, attachments: list[Element]) -> None:
        self._site = site
        self._folder = SourceFolder(beside, site)
        self._has_folder = any((beside / name).is_dir() for name in _FOLDERS)
        self._hosts = {"", host(site.base_url), *(host(item["wp:attachment_url"]) for item in attachments)}
        self._copied: set[str] = set()
        self._missing: dict[str, Location] = {}
        self.attachments = {item["wp:post_id"]: item for item in attachments}

    def is_upload(self, url: str) -> bool:
        return bool(_UPLOAD.search(url)) and host(_without_proxy(url)) in self._hosts

    def address(self, url: str, where: Location) -> str | None:
        """The address of an upload in the new site, at full size if we have that. None if the file is missing."""
        match = _UPLOAD.search(url)
        if not match:
            return None
        name, prefix = unquote(match[2]), "/files" if match[1] == "/files" else "/wp-content/uploads"
        addresses = [address for choice in (_SIZE.sub("", name), name) if (address := self._copy(choice, prefix))]
        if not addresses:
            self._missing.setdefault(name, where)
        return addresses[0] if addresses else None

    def _copy(self, name: str, prefix: str) -> str | None:
        address = f"{prefix}/{name}"
        if address in self._copied:
            return address
        if ".." in re.split(r"[/\\]", name):
            return None
        for folder in _FOLDERS:
            if file := self._folder.file(f"{folder}/{name}"):
                self._copied.add(address)
                self._site.files.append(OldFile(address, file))
                return address
        return None

    def list_missing(self, export_name: str) -> None:
        if self._missing and not self._has_folder:
            what = f"an export holds no pictures or downloads, and this one names {len(self._missing):,}"
            self._site.leave(Location(export_name), what, _HOW)
        for name, where in self._missing.items():
            self._site.leave(where, f"uploads/{name} is missing, so it is left out", "add it, and import again")


def _without_proxy(url: str) -> str:
    """Jetpack serves pictures from i0.wp.com/example.org/…"""
    return re.sub(r"//i\d\.wp\.com/", "//", url)
