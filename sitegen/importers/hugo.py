"""Reads a Hugo site. Hugo is not needed, and none of the site's templates is run."""

from __future__ import annotations

import html
import posixpath
import re
from collections import defaultdict
from datetime import UTC, datetime
from fnmatch import fnmatchcase
from pathlib import Path
from urllib.parse import quote, unquote

from sitegen.content.files import folder_address
from sitegen.importers import hugo_shortcodes
from sitegen.importers.embedded_games import front_matter_games
from sitegen.importers.hugo_addresses import HugoPage, address_of, aliases_of, term_key
from sitegen.importers.hugo_content import HTML, Content, ancestors, mounted_folders, read_languages, terms_of
from sitegen.importers.hugo_settings import Table, is_true, listed, read_settings, table, weight, words
from sitegen.importers.links import CODE
from sitegen.importers.model import MenuEntry, OldFile, OldPage, OldSite
from sitegen.importers.source_folder import SourceFolder
from sitegen.problems import Location, Mistake
from sitegen.theme.variables import prefixed_term_address

_PICTURES = (".jpg", ".jpeg", ".png", ".gif", ".webp", ".avif", ".svg")
_LEAD_PICTURE_KEYS = ("image", "featured_image", "featuredimage", "cover", "banner", "thumbnail", "images")
_LINK_TARGET = re.compile(rf"{CODE}|(?<=\]\()(?P<target><[^<>\n]+>|[^\s()]+)", re.M)
_REDIRECT = """<!doctype html>
<html lang="{language}"><meta charset="utf-8"><title>{title}</title><meta name="robots" content="noindex">
<meta http-equiv="refresh" content="0; url={url}"><a href="{url}">{title}</a></html>
"""


def read(source: Path) -> OldSite:
    """Raises AuthorError."""
    return _Reader(source).read()


class _Reader:
    def __init__(self, source: Path) -> None:
        self.site = OldSite("Hugo")
        self.folder = SourceFolder(source, self.site)
        self.languages = read_languages(read_settings(self.folder))
        self.content = Content(self.folder, self.languages, self.site)
        self.pages = list(self.content.pages.values())
        self.files: dict[str, str] = {}  # sources, by address
        self.assets: dict[str, str] = {}  # likewise; Hugo publishes only those that are used
        self.by_base_name: dict[tuple[str, str], list[HugoPage]] = defaultdict(list)
        self.members: dict[tuple[str, str], list[HugoPage]] = defaultdict(list)  # published pages, by term

    def read(self) -> OldSite:
        for page in self.pages:
            self._place(page)
        self._find_files()
        for page in self.pages:
            if page.kind in ("taxonomy", "term"):
                self._add_topic(page)
            else:
                self.site.pages.append(self._page(page))
        for address, source in self.files.items():
            if file := self.folder.file(source):
                self.site.files.append(OldFile(address, file))
        self._read_settings()
        self.site.menu = self._menu()
        return self.site

    def _place(self, page: HugoPage) -> None:
        try:
            page.address = address_of(page)
        except Mistake as mistake:
            self.site.leave(Location(page.source or page.name, 1), mistake.message, mistake.hint)
        self.by_base_name[page.language.code, term_key(page.base_name)].append(page)
        if not _is_draft(page):
            for taxonomy in page.language.taxonomies:
                for term in terms_of(page, taxonomy):
                    self.members[page.language.code, term_key(f"{taxonomy}/{term}")].append(page)

    def _find_files(self) -> None:
        for kind, found in (("static", self.files), ("assets", self.assets)):
            for root, below in dict.fromkeys(mount for one in self.languages for mount in mounted_folders(one, kind)):
                for path in self.folder.walk(root):
                    found[posixpath.join("/", below, posixpath.relpath(path, root))] = path
        for name, source in self.content.files.items():
            owners = (self.content.find(language, folder) for folder in ancestors(name) for language in self.languages)
            owner = next((page for page in owners if page and page.source and _owns_files(page)), None)
            if owner and owner.name and owner.address:
                self.files[_files_address(owner) + name[len(owner.name) + 1 :]] = source
            else:
                self.files[f"/{name}"] = source

    def _page(self, page: HugoPage) -> OldPage:
        old = OldPage(page.source or page.name or "/", _new_path(page), page.address, source_text=page.text)
        old.front_matter = self._front_matter(page)
        self.site.report_theme_switches(old, page.front_matter)
        body = page.body
        if page.source.lower().endswith(HTML):
            # Indented, HTML would read as Markdown's code.
            body = re.sub(r"(?s:(<pre\b.*?</pre>))|^[ \t]+", lambda match: match[1] or "", body, flags=re.M)
        surroundings = _Surroundings(self, page)
        body = hugo_shortcodes.convert(body, Location(old.source, page.body_line), self.site, surroundings)
        games = front_matter_games(page.front_matter, old.where(), self.site.leftovers)
        games.pop("params", None)  # its keys are among the page's own
        old.body = "\n\n".join([*games.values(), _LINK_TARGET.sub(surroundings.link_target, body)])
        for key in _LEAD_PICTURE_KEYS:
            first = next(iter(listed(page.front_matter.get(key))), None)
            if picture := words(table(first).get("image") or table(first).get("src") or first):
                old.front_matter["image"] = surroundings.file(picture) or picture
                break
        if page.address:
            old.aliases = aliases_of(page)
            older = address_of(page, as_older_hugo=True)
            if older != page.address and "#" not in older:
                old.aliases.append(older)
        if page.kind == "home" and page.language.is_default and (len(self.languages) > 1 or page.language.prefix):
            old.address, old.aliases = "/", [*old.aliases, f"/{page.language.code}/"]
        return old

    def _front_matter(self, page: HugoPage) -> Table:
        values = page.front_matter
        keys: Table = {key: words(values.get(key)) for key in ("title", "description", "summary")}
        keys["description"] = keys["description"] or words(values.get("subtitle"))
        if not page.source:
            keys["title"] = page.base_name.replace("-", " ").capitalize() or words(page.language.settings.get("title"))
        keys["updated"] = page.written_date("lastmod")
        # Hugo dates every new page, but here a date makes a post.
        if page.kind == "page" and (page.sections or not self._stands_beside_posts(page)):
            keys["date"] = page.written_date()
            dated, published, now = page.date(), page.date("publishdate"), datetime.now(UTC)
            if dated and published and max(dated, published) > now:
                keys["date"] = page.written_date("publishdate")
        elif page.kind == "page":
            keys["updated"] = keys["updated"] or page.written_date()
        authors = listed(values.get("authors") or values.get("author"))
        keys["authors"] = [name for author in authors if (name := words(table(author).get("name") or author))]
        taxonomies = dict.fromkeys(["tags", "categories", *page.language.taxonomies])
        terms = [term for name in taxonomies if name not in ("author", "authors") for term in terms_of(page, name)]
        keys["tags"] = list({term_key(term): term for term in terms}.values())
        keys["order"] = weight(values) or None
        keys["toc"] = is_true(values.get("toc")) or is_true(values.get("showtoc")) or None
        keys["draft"] = _is_draft(page) or None
        return keys

    def _stands_beside_posts(self, page: HugoPage) -> bool:
        """For a page in no section. A blog may keep its posts there, if it has no sections."""
        has_menu = page.front_matter.get("menu") or page.front_matter.get("menus")
        return bool(has_menu) or any(other.kind == "section" for other in self.pages)

    def _add_topic(self, page: HugoPage) -> None:
        """The old page of a taxonomy or a term leads to our list of its posts, or is a list itself."""
        code, taxonomy = page.language.code, page.name.partition("/")[0].lower()
        members = self.members.get((code, term_key(page.name)), [])
        is_used = bool(members)
        if page.kind == "taxonomy":
            is_used = any(key[0] == code and key[1].startswith(f"{taxonomy}/") for key in self.members)
        if not page.address or not (is_used or page.source or page.kind == "taxonomy"):
            return
        title = page.name.partition("/")[2] or page.name
        home = "/" if page.language.is_default else f"/{code}/"
        kind = "authors" if taxonomy in ("author", "authors") else "tags"
        new = f"{home}{kind}/"
        if members:
            title = next(t for t in terms_of(members[0], taxonomy) if term_key(t) == term_key(title))
            new = prefixed_term_address(home, kind, title)
        if not is_used:
            new = home
        has_own_list = page.kind == "term" and not members
        if page.body.strip() or (has_own_list and not _is_draft(page)):
            old = self._page(page)
            old.path = _new_path(page).replace("/index.", ".").replace("/", "-")
            old.front_matter["title"] = old.front_matter["title"] or title
            for member in members:
                old.body += f"\n- [{words(member.front_matter.get('title')) or member.base_name}](<{member.address}>)"
            if old.address == new:
                old.address = ""
                what = f"{new} now lists posts only, so this text is on a page of its own"
                self.site.leave(old.where(), what, f"link to content/{old.path}, or delete it")
            self.site.pages.append(old)
            return
        for address in dict.fromkeys([page.address, address_of(page, as_older_hugo=True), *aliases_of(page)]):
            if address.casefold() != new.casefold():
                file = f"{address}index.html" if address.endswith("/") else address
                url = quote(posixpath.relpath(new, posixpath.dirname(file))) + "/"
                text = _REDIRECT.format(language=html.escape(code), title=html.escape(title), url=url)
                self.site.files.append(OldFile(file, text.encode()))

    def _read_settings(self) -> None:
        main, *others = self.languages
        settings, params = main.settings, table(main.settings.get("params"))
        self.site.title = words(settings.get("title"))
        if re.match(r"https?://[^/\s]", base_url := words(settings.get("baseurl"))):
            self.site.base_url = base_url.rstrip("/") + "/"
        elif base_url.startswith("/"):
            self.site.base_path = base_url.rstrip("/")
        author = params.get("author") or settings.get("author")
        locale = words(settings.get("locale") or settings.get("languagecode")).lower().replace("_", "-")
        per_page = words(table(settings.get("pagination")).get("pagersize") or settings.get("paginate"))
        self.site.settings = {
            "description": words(params.get("description") or settings.get("description")),
            "author": words(table(author).get("name") or author),
            "language": locale if re.fullmatch(r"[a-z]{2,3}(-\w+)?", locale) and not others else main.code,
            "timezone": words(settings.get("timezone")),
            "paginate": (int(per_page) or None) if per_page.isdecimal() else None,
            "languages": {one.code: {"title": words(one.settings.get("title")) or self.site.title} for one in others},
        }
        if any(page.front_matter.get("date") for page in self.site.pages):
            what = "the feed was at /index.xml, and is now at /feed.xml"
            self.site.leave(Location("sitegen.toml"), what, "redirect it at your host, or tell your subscribers")

    def _menu(self) -> list[MenuEntry]:
        """The default language's menus as one, `main` first."""
        language = self.languages[0]
        home = _Surroundings(self, HugoPage("home", "", language))
        menus = table(language.settings.get("menus") or language.settings.get("menu"))
        found = [(name, table(entry)) for name, entries in menus.items() for entry in listed(entries)]
        for page in self.pages:
            if not page.language.is_default or _is_draft(page):
                continue
            values = page.front_matter
            asked = values.get("menus") or values.get("menu")
            if page.kind == "section" and "/" not in page.name:
                asked = asked or language.settings.get("sectionpagesmenu")
            title = words(values.get("linktitle") or values.get("title")) or page.base_name.capitalize()
            for name, entry in (table(asked) or {words(name): {} for name in listed(asked)}).items():
                found.append((name, {"name": title, "weight": weight(values), **table(entry), "url": page.address}))
        found.sort(key=lambda item: (item[0] != "main", item[0], weight(item[1]) or 10**9, words(item[1].get("name"))))
        entries: dict[tuple[str, str], tuple[MenuEntry, str]] = {}
        for name, values in found:
            title, target = words(values.get("name") or values.get("title")), words(values.get("pageref"))
            url = (target and home.reference(target, "")) or words(values.get("url")) or target
            identifier = words(values.get("identifier")) or title
            entries.setdefault((name, identifier), (MenuEntry(title, url), words(values.get("parent"))))
        menu: list[MenuEntry] = []
        for (name, _), (entry, parent) in entries.items():
            siblings = entries[name, parent][0].children if (name, parent) in entries else menu
            if not entry.url or all(entry.url != other.url for other in siblings):
                siblings.append(entry)
        return menu


class _Surroundings:
    """The site as one page sees it."""

    def __init__(self, reader: _Reader, page: HugoPage) -> None:
        self._reader = reader
        self._page = page

    def reference(self, target: str, language: str) -> str | None:
        """As `ref` looks: beside the page, then from the top, then by name alone."""
        path, mark, anchor = target.replace("\\", "/").partition("#")
        if not path or "//" in path:
            return target
        code = language.lower() or self._page.language.code
        path = re.sub(r"\.(md|markdown|html)$", "", path)
        for other in self._reader.languages:
            if path.endswith(f".{other.code}"):
                path, code = path.removesuffix(f".{other.code}"), other.code
        path = re.sub(r"(^|/)_?index$", r"\1", path)
        folders = [self._page.name] if _owns_files(self._page) else []
        for folder in (*folders, posixpath.dirname(self._page.name), ""):
            name = posixpath.normpath(posixpath.join("/", folder, path)).strip("/")
            if page := self._reader.content.pages.get((code, term_key(name))):
                return page.address + mark + anchor
        namesakes = self._reader.by_base_name.get((code, term_key(path.strip("/"))), [])
        return namesakes[0].address + mark + anchor if len(namesakes) == 1 else None

    def file(self, name: str) -> str | None:
        """The address of one of the page's resources, or of an asset, which is then published."""
        address = posixpath.normpath(posixpath.join(_files_address(self._page), name))
        if address in self._reader.files:
            return address
        for language in self._reader.languages:
            translation = self._reader.content.find(language, self._page.name)
            if translation and (shared := _files_address(translation) + name) in self._reader.files:
                return shared
        address = "/" + name.lstrip("/")
        if address in self._reader.assets:
            self._reader.files.setdefault(address, self._reader.assets[address])
        return address if address in self._reader.files else None

    def link_target(self, match: re.Match[str]) -> str:
        """Hugo's own hooks let Markdown name a page's file or a resource."""
        target = unquote((match["target"] or "").strip("<>"))
        if not target or "//" in target or target.startswith("#"):
            return match[0]
        found = self.reference(target, "") if re.search(r"\.md(#|$)", target) else self.file(target)
        return f"<{found}>" if found else match[0]

    def parameter(self, name: str) -> str:
        for values in (self._page.front_matter, self._page.language.settings.get("params")):
            for key in name.lower().split("."):
                values = table(values).get(key)
            if words(values):
                return words(values)
        return ""

    def pictures(self, pattern: str) -> list[str]:
        patterns = [_files_address(self._page) + pattern]
        if pattern != "*":
            patterns += ["/" + pattern.removeprefix("static/").lstrip("/")]
        known = sorted(self._reader.files.keys() | self._reader.assets.keys())
        for whole in patterns:
            if found := [name for name in known if name.lower().endswith(_PICTURES) and fnmatchcase(name, whole)]:
                return [self.file(name) or name for name in found]
        return []


def _is_draft(page: HugoPage) -> bool:
    """Whatever Hugo did not publish, bar a post whose day is yet to come."""
    values = page.front_matter
    build = table(values.get("build") or values.get("_build"))
    expiry = page.date("expirydate")
    return (
        (is_true(values.get("draft")) and not is_true(page.language.settings.get("builddrafts")))
        or is_true(values.get("headless"))
        or values.get("published") is False
        or build.get("render") in ("never", "link", False)
        or bool(expiry and expiry < datetime.now(UTC) and not is_true(page.language.settings.get("buildexpired")))
        or page.language.code in listed(page.language.settings.get("disablelanguages"))
        or is_true(page.language.settings.get("disabled"))
    )


def _owns_files(page: HugoPage) -> bool:
    return page.is_bundle or page.kind != "page"


def _files_address(page: HugoPage) -> str:
    if _owns_files(page) and _is_draft(page):
        return "/" + folder_address(page.name)  # in the draft's own folder, they stay private
    return page.address.removesuffix(".html").rstrip("/") + "/"


def _new_path(page: HugoPage) -> str:
    has_folder = page.kind != "page" or (page.is_bundle and _is_draft(page))
    stem = posixpath.join(page.name, "index") if has_folder else page.name
    return f"{stem}.md" if page.language.is_default else f"{stem}.{page.language.code}.md"
