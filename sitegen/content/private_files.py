"""Which files stay out of the site: those of held-back pages, and backups, unless a published page uses them."""

from __future__ import annotations

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from sitegen.content.files import CONTENT, file_address, is_backup, is_page
from sitegen.content.menus import urls_in
from sitegen.content.pages import Page
from sitegen.content.references import (
    ArchivePattern,
    comparable,
    from_top,
    matching_paths,
    names_in,
    paths_meant,
    values_in,
    without_unseen,
    words_in,
)
from sitegen.content.site import Site
from sitegen.markdown.gallery import files_in_galleries
from sitegen.photos import PICTURE_ENDINGS
from sitegen.problems import AuthorError, Location, Problems
from sitegen.results.patterns import patterns_in_standings
from sitegen.source import read_source

_WEB_FILES = (".html", ".htm", ".css")


def public_files(site: Site, published: Sequence[Page], held_back: Sequence[Page], problems: Problems) -> list[str]:
    """The files that may be copied, and read by archives."""
    private = {path for path in site.files if is_backup(path)}
    if not held_back and not private:
        return site.files
    files = _Files(site)
    folders = _HeldBackFolders(published, held_back)
    private |= {path for path in site.files if folders.holds(path)}
    users = _held_back_users(files, published, held_back)
    patterns = [ArchivePattern.of(page, pattern.text) for page in published for pattern in page.archive]
    for path, pages in users.items():
        if path not in private and not _is_lent_by_archive(path, pages, patterns, problems):
            private.add(path)
    private |= {copy for path in private for copy in files.copies_of(path)}
    if private:
        private -= {path for path in private if any(pattern.names(path) for pattern in patterns)}
        private -= files.used_by_settings_and_theme()
        by_hand = [path for path in site.files if path not in private and path.lower().endswith(_WEB_FILES)]
        private -= files.shown_by([*published, *(Page(path, "", "", "") for path in by_hand)], private)
        private -= _lent_by_galleries(files, published, {path: users[path] for path in private & users.keys()}, folders)
    for path in sorted(private & users.keys()):
        if not folders.holds(path) and any(pattern.matches(path) for pattern in patterns):
            message = f"{path} is held back with this page, and left out of the archive"
            problems.notice(users[path][0].where, message, "to publish it now, name it in the archive's list")
    report_pages_saved_as_text(site, sorted(private), problems)
    return [path for path in site.files if path not in private]


def report_pages_saved_as_text(site: Site, private: Iterable[str], problems: Problems) -> None:
    """Notepad adds .txt to a name, and Windows then hides it. Beside its page, such a file is a backup."""
    for path in private:
        page, _, ending = path.rpartition(".")
        if ending.lower() == "txt" and is_page(page) and page not in site.page_problems:
            message = "this file is left out, since its name ends in .txt"
            hint = f"to make it a page, rename it {posixpath.basename(page)}"
            hint += "\nif Windows hides the .txt, turn on File name extensions in File Explorer's View menu"
            problems.notice(Location(f"{CONTENT}/{path}"), message, hint)


def _held_back_users(files: _Files, published: Sequence[Page], held_back: Sequence[Page]) -> dict[str, list[Page]]:
    """For each file that held-back pages use, or that is named after one, those pages."""
    users = defaultdict(list)
    published_families = {page.family for page in published}
    for page in held_back:
        paths = files.used_by(page) | files.archived_by(page) | files.copies_of(page.path)
        if not page.is_index and page.family not in published_families:
            paths |= files.copies_of(page.family.lstrip("/"))
        for path in paths:
            users[path].append(page)
    return users


def _is_lent_by_archive(
    path: str, users: Sequence[Page], patterns: Sequence[ArchivePattern], problems: Problems
) -> bool:
    """A draft that quotes the club's games does not unpublish them. A wildcard that sweeps over it gets nothing."""
    for pattern in patterns:
        if pattern.matches(path) and not any(pattern.searches_around(page.path) for page in users):
            message = f"this page is held back, but {path} is public, since it is in an archive"
            problems.notice(users[0].where, message, "to keep it private, move it beside this page")
            return True
    return False


def _lent_by_galleries(
    files: _Files, published: Sequence[Page], users: dict[str, list[Page]], folders: _HeldBackFolders
) -> set[str]:
    """A draft that shows a photo of a published gallery does not unpublish it, unless the wildcard sweeps over it."""
    photos = [path for path in users if path.lower().endswith(PICTURE_ENDINGS) and not folders.holds(path)]
    lent = set()
    for page in published if photos else ():
        for name in files.gallery_names(page):
            pattern = ArchivePattern.of(page, name)
            for path in matching_paths(from_top(page, name), photos):
                if not any(pattern.searches_around(draft.path) for draft in users[path]):
                    lent.add(path)
    return lent


class _HeldBackFolders:
    """Those whose index is held back, or that have held-back pages and no others. Never content/ itself."""

    def __init__(self, published: Sequence[Page], held_back: Sequence[Page]) -> None:
        self._public = {page.folder for page in published if page.is_index}
        in_use = {folder for page in published for folder in _folders_above(page.path)}
        in_use |= {page.family.lstrip("/") for page in published}
        self._held = {page.folder for page in held_back if page.is_index}
        # The folder prep/ goes with prep.md, as they share an address.
        self._held |= {folder for page in held_back for folder in (page.folder, page.family.lstrip("/"))} - in_use

    def holds(self, path: str) -> bool:
        for folder in _folders_above(path):
            if folder in self._public:
                return False
            if folder in self._held:
                return True
        return False


def _folders_above(path: str) -> Iterator[str]:
    while path := posixpath.dirname(path):
        yield path


class _Files:
    """A site's files, by the names that pages have for them."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._by_name: dict[str, set[str]] = defaultdict(set)
        self._by_start: dict[str, set[str]] = defaultdict(set)
        for path in site.files:
            name = comparable(path)
            self._by_name[name].add(path)
            self._by_name[comparable(file_address(path))].add(path)
            for dot in re.finditer(r"\.(?=[^/]*$)", name):
                self._by_start[name[: dot.start()]].add(path)

    def copies_of(self, path: str) -> set[str]:
        """The files with this name and a further ending."""
        return self._by_start.get(comparable(path), set())

    def archived_by(self, page: Page) -> set[str]:
        patterns = [ArchivePattern.of(page, pattern.text) for pattern in page.archive]
        return {path for pattern in patterns for path in self._site.files if pattern.matches(path)}

    def used_by(self, page: Page) -> set[str]:
        """Even in a comment or in code."""
        text = self._text(page)
        patterns = [from_top(page, name) for name in files_in_galleries(text)]
        matched = {path for pattern in patterns for path in matching_paths(pattern, self._site.files)}
        results = [from_top(page, name) for name in patterns_in_standings(text)]
        used = self._used_in(text, page).union(*(matching_paths(pattern, self._site.files) for pattern in results))
        return used | {path for path in matched if path.lower().endswith(PICTURE_ENDINGS)}

    def gallery_names(self, page: Page) -> list[str]:
        return list(files_in_galleries(without_unseen(self._text(page))))

    def shown_by(self, pages: Sequence[Page], among: set[str]) -> set[str]:
        """Those of some files that these pages use. Most pages lack even a word of their names, and are skipped."""
        telltales = {max(words_in(posixpath.basename(path).rsplit(".", 1)[0]), key=len, default=b"") for path in among}
        shown = set()
        for page in pages:
            text = self._text(page)
            if b"" in telltales or not telltales.isdisjoint(words_in(text)):
                shown |= self._used_in(without_unseen(text), page)
        return shown & among

    def _text(self, page: Page) -> str:
        try:
            return read_source(self._site.content / page.path, f"{CONTENT}/{page.path}").text
        except AuthorError:  # a page's own job reports it
            return ""

    def _used_in(self, text: str, page: Page) -> set[str]:
        names = [*names_in(text), *files_in_galleries(text), *values_in(dict(page.extra))]
        names += [value.text for value in (page.card, page.course) if value]
        return self._named(names, page)

    def used_by_settings_and_theme(self) -> set[str]:
        """Such as a logo, or a file in the menu."""
        folder, settings = self._site.request.folder, self._site.settings
        values = [*urls_in(settings.menu + settings.footer), settings.logo, settings.favicon]
        names = [value.text for value in values if value]
        for file in (folder / "sitegen.toml", *folder.glob("themes/**/*.html"), *folder.glob("themes/**/*.css")):
            with suppress(OSError):
                text = file.read_text("utf-8", errors="replace")
                names += [name.lstrip("./") for name in re.findall(r"""[^"'(){}\n]+""", text)]
        return self._named(names, Page("", "", "", ""))

    def _named(self, names: Sequence[str], page: Page) -> set[str]:
        meant = {path for name in set(names) for path in paths_meant(name, page, self._site.settings.base_url)}
        return {file for path in meant for file in self._by_name.get(path, ())}
