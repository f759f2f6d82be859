"""Finds a Hugo site's languages, pages, bundles and files, and adds the list pages that Hugo makes by itself."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator
from fnmatch import fnmatchcase

from sitegen.importers.hugo_addresses import HugoPage, Language, term_key
from sitegen.importers.hugo_settings import (
    Table,
    is_true,
    listed,
    merged,
    split_document,
    table,
    weight,
    without_front_matter,
    words,
)
from sitegen.importers.model import OldSite
from sitegen.importers.source_folder import SourceFolder
from sitegen.problems import AuthorError, Location

MARKDOWN = (".md", ".markdown", ".mdown")
HTML = (".html", ".htm")
_OTHER_MARKUP = (".adoc", ".asciidoc", ".ad", ".org", ".rst", ".pandoc", ".pdc", ".mmark")


def read_languages(settings: Table) -> list[Language]:
    """The default one first."""
    tables = table(settings.get("languages"))
    default = words(settings.get("defaultcontentlanguage")).lower() or "en"
    if tables and default not in tables:
        default = min(tables, key=lambda code: weight(table(tables[code])))
    languages = []
    for code in dict.fromkeys([default, *tables]):
        own = table(tables.get(code))
        is_default = code == default
        has_prefix = not is_default or is_true(settings.get("defaultcontentlanguageinsubdir"))
        # A language's menus take the place of the site's.
        shared = {key: value for key, value in settings.items() if not (key in ("menu", "menus") and key in own)}
        languages.append(Language(code, merged(shared, own), f"/{code}" if has_prefix else "", is_default))
    return languages


def mounted_folders(language: Language, kind: str) -> list[tuple[str, str]]:
    """The folders of content, static or assets, each with the place that it is mounted at."""
    found = []
    for mount in map(table, listed(table(language.settings.get("module")).get("mounts"))):
        target, _, below = words(mount.get("target")).strip("/").partition("/")
        if target == kind and words(mount.get("lang")).lower() in ("", language.code):
            found.append((words(mount.get("source")), below))
    found = found or [(words(name), "") for name in listed(language.settings.get(f"{kind}dir") or kind)]
    return [(posixpath.normpath(name.replace("\\", "/")), below) for name, below in found]


def ancestors(name: str) -> Iterator[str]:
    """From the nearest folder to the top one, whose name is empty."""
    while name:
        name = posixpath.dirname(name.strip("/"))
        yield name


def terms_of(page: HugoPage, taxonomy: str) -> list[str]:
    return [term for term in map(words, listed(page.front_matter.get(taxonomy))) if term]


class Content:
    def __init__(self, folder: SourceFolder, languages: list[Language], site: OldSite) -> None:
        self._folder = folder
        self._languages = {language.code: language for language in languages}
        self._site = site
        self._ignored = self._ignore_patterns(languages[0].settings)
        self.pages: dict[tuple[str, str], HugoPage] = {}  # by language and `term_key` of the name
        self.files: dict[str, str] = {}  # the source of each other file, by its name below the content folder
        done = set()
        for language in languages:
            for mount in mounted_folders(language, "content"):
                if mount not in done:
                    done.add(mount)
                    self._read_folder(*mount, language)
        self._cascade()
        self._add_lists()

    def find(self, language: Language, name: str) -> HugoPage | None:
        return self.pages.get((language.code, term_key(name)))

    def _ignore_patterns(self, settings: Table) -> list[re.Pattern[str]]:
        patterns = []
        for pattern in map(words, listed(settings.get("ignorefiles"))):
            try:
                patterns.append(re.compile(pattern))
            except re.error:
                what = f"cannot read {pattern} in ignoreFiles"
                self._site.leave(Location("sitegen.toml"), what, "delete the files that it should have left out")
        return patterns

    def _is_ignored(self, path: str) -> bool:
        if posixpath.basename(path).startswith((".", "#")) or path.endswith("~"):
            return True
        return any(pattern.search(f"/{path}") or pattern.search(path) for pattern in self._ignored)

    def _read_folder(self, root: str, below: str, language: Language) -> None:
        names = {
            posixpath.join(below, posixpath.relpath(path, root)): path
            for path in self._folder.walk(root, self._is_ignored)
        }
        texts = {name for name in names if name.lower().endswith(MARKDOWN + HTML + _OTHER_MARKUP)}
        bundles = {posixpath.dirname(name) for name in texts if posixpath.basename(name).startswith("index.")} - {""}
        for name, source in names.items():
            stem = posixpath.splitext(name)[0]
            plain, _, code = stem.rpartition(".")
            stem, own = (plain, self._languages[code.lower()]) if code.lower() in self._languages else (stem, language)
            folder, base = posixpath.split(stem)
            is_resource = not bundles.isdisjoint(ancestors(folder if base == "index" else stem))
            if name.endswith(".gotmpl"):
                self._site.leave(Location(source, 1), "this template, which made pages, is not run", "write them anew")
            elif name not in texts or (is_resource and name.endswith(HTML)):
                self.files[name] = source
            elif is_resource:
                what = "this text was part of a bundle, with no address of its own"
                self._site.leave(Location(source, 1), what, "copy it into the bundle's page, if that showed it")
            elif (text := self._folder.text(source)) is not None:
                if name.endswith(HTML) and re.match(r"\s*<(!doctype|html)", text, re.I):
                    self.files[name] = source
                else:
                    self._add_page(stem, own, source, text)

    def _add_page(self, stem: str, language: Language, source: str, text: str) -> None:
        try:
            document = split_document(text, source)
        except AuthorError as error:
            with self._site.leftovers.caught():
                raise error
            document = without_front_matter(text, source)
        if source.lower().endswith(_OTHER_MARKUP):
            self._site.leave(Location(source, 1), "this page is not in Markdown", "its text is kept; mark it up anew")
        folder, base = posixpath.split(stem)
        name = folder if base in ("index", "_index") else stem
        kind = self._list_kind(name, language) if base == "_index" or not name else "page"
        values = merged(table(document.front_matter.get("params")), document.front_matter)
        page = HugoPage(kind, name, language, source, values, text, document.body, document.body_line, base == "index")
        if (first := self.pages.setdefault((language.code, term_key(name)), page)) is not page:
            what = f"Hugo takes this file and {first.source} for one page"
            self._site.leave(Location(source, 1), what, "this one is left out; copy it over if it is the right one")

    def _list_kind(self, name: str, language: Language) -> str:
        top, _, rest = name.lower().partition("/")
        if top in language.taxonomies:
            return "term" if rest else "taxonomy"
        return "section" if name else "home"

    def _cascade(self) -> None:
        for page in self.pages.values():
            above = [self.find(page.language, name) for name in (page.name, *ancestors(page.name))]
            for values in [*(parent.front_matter for parent in above if parent), page.language.settings]:
                for rule in map(table, listed(values.get("cascade"))):
                    target = table(rule.get("target") or rule.get("_target"))
                    facts = {"path": f"/{page.name.lower()}", "kind": page.kind, "lang": page.language.code}
                    if all(_matches(fact, words(target.get(key))) for key, fact in facts.items()):
                        page.front_matter = table(rule.get("params")) | rule | page.front_matter

    def _add_lists(self) -> None:
        def add(name: str, language: Language) -> None:
            page = HugoPage(self._list_kind(name, language), name, language)
            self.pages.setdefault((language.code, term_key(name)), page)

        for language in self._languages.values():
            for name in ("", *language.taxonomies):
                add(name, language)
        for page in list(self.pages.values()):
            if "/" in page.name:
                add(page.name.partition("/")[0], page.language)
            for taxonomy in page.language.taxonomies:
                for term in terms_of(page, taxonomy):
                    add(f"{taxonomy}/{term}", page.language)
        for page in self.pages.values():
            above = [self.find(page.language, name) for name in (page.name, *ancestors(page.name))]
            lists = [parent for parent in above if parent and parent.kind in ("section", "taxonomy")]
            page.sections = lists[0].name.split("/") if lists else []


def _matches(fact: str, pattern: str) -> bool:
    """Hugo's globs, with their {this,that}."""
    choice = re.fullmatch(r"(.*?)\{(.*?)\}(.*)", pattern)
    patterns = [choice[1] + option + choice[3] for option in choice[2].split(",")] if choice else [pattern or "*"]
    return any(fnmatchcase(fact, one.lower()) for one in patterns)
