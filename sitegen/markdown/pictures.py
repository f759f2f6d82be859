"""Pictures and galleries as plain HTML, which is what a book reads. A site's pages use a subclass."""

from __future__ import annotations

import glob
import os
import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from html import escape
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from sitegen.blocks.includes import Folder
from sitegen.markdown.gallery import Gallery, GalleryItem
from sitegen.options import Value
from sitegen.photos import PICTURE_ENDINGS
from sitegen.problems import Location, Problems, quoted
from sitegen.source import natural

WIDTH = re.compile(r"""\{ *width *= *["']?([1-9]\d{0,3}(?=px|[ "'}])|(?:100|[1-9]\d?)%)(?:px)?["']? *\}""")

_WEB_ADDRESS = re.compile(r"(?i)(https?:)?//")


class Picture(NamedTuple):
    """`alt` and `caption` are escaped for HTML."""

    address: str
    alt: str
    caption: str = ""
    width: str = ""  # in pixels, or with a %


def is_pattern(name: str) -> bool:
    return "*" in name or "?" in name


def is_picture(name: str) -> bool:
    return name.lower().endswith(PICTURE_ENDINGS)


def _place_of(item: GalleryItem) -> Location:
    return item.where


class Pictures:
    def __init__(self, folder: Folder, problems: Problems, is_public: Callable[[str], bool] = bool) -> None:
        """`is_public` is asked of each path that a pattern matches, counted from the folder's root."""
        self._folder, self._problems, self._is_public = folder, problems, is_public

    def files_matching(self, pattern: Value) -> list[str]:
        """The published files of any kind, counted from the top."""
        root = self._folder.root
        written = self._folder.locate(pattern).relative_to(root).as_posix().replace("[", "[[]")
        paths = (Path(name).as_posix() for name in glob.glob(written, root_dir=root, recursive=True))
        return [f"/{path}" for path in sorted(paths, key=natural) if self._is_public(path) and (root / path).is_file()]

    def image(self, picture: Picture) -> str:
        title = f' title="{picture.caption}"' if picture.caption else ""
        width = f' width="{picture.width}"' if picture.width else ""
        return f'<img src="{escape(picture.address)}" alt="{picture.alt}"{title}{width} />'

    def paragraph(self, html: str) -> str:
        return f"<p>{html}</p>\n"

    def gallery(self, gallery: Gallery, link: Callable[[str, Callable[[], Location]], str]) -> str:
        html = "".join(self.paragraph(self.image(picture)) for picture in self._pictures_of(gallery, link))
        return html + (f"<p><em>{escape(gallery.caption)}</em></p>\n" if gallery.caption else "")

    def _pictures_of(self, gallery: Gallery, link: Callable[[str, Callable[[], Location]], str]) -> Iterator[Picture]:
        """A file that has a line of its own stands there, and not again among a pattern's."""
        taken = {os.path.normpath(item.file) for item in gallery.items}
        for item in gallery.items:
            for address in self._addresses(item, taken):
                yield Picture(link(address, partial(_place_of, item)), escape(item.alt), escape(item.caption))

    def _addresses(self, item: GalleryItem, taken: set[str]) -> list[str]:
        if _WEB_ADDRESS.match(item.file):
            return [item.file]
        if not is_pattern(item.file):
            if not is_picture(item.file):
                hint = "name JPEG, PNG, WebP, GIF or SVG files; for all in a folder, write its name and /*"
                self._problems.warn(item.where, f"{quoted(item.file)} is no picture that a browser shows", hint)
                return []
            return [quote(item.file)]
        names = sorted(self._matching(item), key=natural)
        if not names:
            hint = "paths are counted from this page's folder, and a draft's pictures are left out"
            self._problems.warn(item.where, f"no picture matches {quoted(item.file)}", hint)
        fresh = [name for name in names if os.path.normpath(name) not in taken]
        taken.update(map(os.path.normpath, fresh))
        return [quote(name) for name in fresh]

    def _matching(self, item: GalleryItem) -> Sequence[str]:
        """The pictures that a pattern matches in either case, counted from the page's folder."""
        root = self._folder.root
        pattern = self._folder.locate(Value(item.file, item.where)).relative_to(root).as_posix()
        in_either_case = re.sub(r"[A-Za-z[]", lambda sign: f"[{sign[0].lower()}{sign[0].upper()}]", pattern)
        found = filter(is_picture, glob.glob(in_either_case, root_dir=root, recursive=True))
        public = [name for name in found if self._is_public(Path(name).as_posix())]
        return [Path(os.path.relpath(root / name, self._folder.base)).as_posix() for name in public]
