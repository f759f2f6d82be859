"""Makes a new site of an old one. Every file is created, and none is ever replaced."""

from __future__ import annotations

import re
import shutil
from datetime import date
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import tomli_w
import yaml

from sitegen.content.dates import parse_date
from sitegen.content.files import CONTENT, address_part, folder_address, is_litter, is_page
from sitegen.importers.links import Links, is_held_back
from sitegen.importers.model import MenuEntry, OldPage, OldSite
from sitegen.problems import AuthorError, Location, Mistake
from sitegen.source import slugify

REPORT = "import-report.txt"

_DUMPER = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
_LONGEST_NAME = 100
_LONG_LINE = re.compile(r"^.{20000,}", re.MULTILINE)  # pasted HTML, which may pass the limit on a line's length
_FORMULA = re.compile(r"\$\$[^$]{0,200}\\[a-zA-Z]{2}")  # TeX, which a script set on the old site
_PICTURE_KEYS = ("card", "image")


def check_destination(source: Path, folder: Path) -> None:
    """Raises AuthorError."""
    where = Location(str(folder))
    if source.is_dir() and folder.resolve().is_relative_to(source.resolve()):
        raise AuthorError(where, "this is inside the old site, which is never changed", "name a new folder beside it")
    if folder.exists() and (not folder.is_dir() or any(entry.name != ".git" for entry in folder.iterdir())):
        raise AuthorError(where, "something is already here, and nothing is overwritten", "name a new or empty folder")


def write_site(site: OldSite, folder: Path) -> None:
    """Adds to the site's leftovers, and drops the files that it cannot place. Raises OSError."""
    _settle_addresses(site)
    _settle_files(site)
    _settle_paths(site)
    made = _made_addresses(site)
    _drop_aliases(site, set(made.values()))
    links = Links(site, made)
    _create(folder / "sitegen.toml", _settings_text(site, links).encode())
    (folder / CONTENT).mkdir()
    for page in site.pages:
        _report_formulas(page, site)
        head = yaml.dump(_front_matter(page, site, links), Dumper=_DUMPER, allow_unicode=True, sort_keys=False)
        body = _LONG_LINE.sub(lambda line: line[0].replace("><", ">\n<"), links.rewritten(page)).strip("\n")
        _create(folder / CONTENT / page.path, f"---\n{head}---\n\n{body}\n".encode(errors="replace"))
    for file in site.files:
        try:
            _create(folder / CONTENT / file.address.lstrip("/"), file.content)
        except OSError as error:
            site.leave(Location(file.address[1:]), f"cannot copy this file: {error.strerror}", "copy it into content/")


def _report_formulas(page: OldPage, site: OldSite) -> None:
    if formula := _FORMULA.search(page.body):
        to_do = f"write those of content/{page.path} as words or pictures"
        site.leave(page.where(formula[0]), "formulas are shown as they were typed", to_do)


def write_report(site: OldSite, folder: Path) -> None:
    heading = f"What could not be carried over from {site.generator}. This file is not published."
    entries = [str(leftover) for leftover in site.leftovers.in_order()] or ["Nothing."]
    _create(folder / REPORT, "\n\n".join([heading, *entries]).encode(errors="replace") + b"\n")


def _create(target: Path, content: Path | bytes) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(content, bytes):
        with target.open("xb") as copy:
            copy.write(content)
        return
    with content.open("rb") as original, target.open("xb") as copy:
        shutil.copyfileobj(original, copy)


def _tidy(address: str) -> str:
    """With no way up out of the site. One with no ending is a folder's."""
    parts = [part for part in re.split(r"[/\\]", address) if part not in ("", ".", "..")]
    if parts[-1:] == ["index.html"]:
        parts.pop()
    is_file = parts and not address.endswith("/") and parts[-1].lower().endswith((".html", ".htm"))
    return "/".join(["", *parts]) + ("" if is_file else "/")


def _settle_addresses(site: OldSite) -> None:
    """Published pages choose first, and aliases last."""
    owners: dict[str, OldPage] = {}

    def claim(page: OldPage, address: str) -> bool:
        if re.search(r'[?#"<>|:*\x00-\x1f]', address):
            site.leave(page.where(), f"no file can have the address {address}", "redirect it at your host")
            return False
        if owner := owners.get(address.casefold()):
            if owner is not page:
                what = f"{address} is also the address of {owner.source}, which keeps it"
                site.leave(page.where(), what, "give this page an address of its own, or delete it")
            return False
        owners[address.casefold()] = page
        return True

    for page in sorted(site.pages, key=lambda page: bool(page.front_matter.get("draft"))):
        page.address = _tidy(page.address) if page.address and claim(page, _tidy(page.address)) else ""
    for page in site.pages:
        page.aliases = [alias for alias in map(_tidy, page.aliases) if claim(page, alias)]


def _settle_files(site: OldSite) -> None:
    pages = {address for page in site.pages for address in (page.address, *page.aliases)}
    taken = {(f"{address}index.html" if address.endswith("/") else address).casefold() for address in pages}
    kept = []
    for file in site.files:
        parts = [part for part in re.split(r"[/\\]", file.address) if part not in ("", ".", "..")]
        file.address = "/" + "/".join(parts)
        where = Location(file.address[1:])
        if not parts or any(map(is_litter, parts)):
            continue
        if is_page(file.address):
            site.leave(where, "this Markdown file was not a page", "copy it into content/ to make it one")
        elif file.address.casefold() in taken:
            site.leave(where, "a page or another file has this file's address", "copy it over under another name")
        else:
            taken.add(file.address.casefold())
            kept.append(file)
    site.files = kept


def _own_address(path: str) -> str:
    """Where a page goes that names no address."""
    return "/" + folder_address(re.sub(r"(^|/)_?index$", "", path.removesuffix(".md")))


def _settle_paths(site: OldSite) -> None:
    taken = {file.address[1:].casefold() for file in site.files}
    addresses = {address.casefold() for page in site.pages for address in (page.address, *page.aliases)}
    for page in sorted(site.pages, key=lambda page: not page.address):
        parts = re.sub(r"\.(md|markdown)$", "", page.path).split("/")
        stem = "/".join(address_part(part).lstrip(".~")[:_LONGEST_NAME] or "page" for part in parts if part)
        page.path, number = f"{stem}.md", 1
        while page.path.casefold() in taken or (not page.address and _own_address(page.path).casefold() in addresses):
            number += 1
            page.path = f"{stem}-{number}.md"
        taken.add(page.path.casefold())
        addresses.add((page.address or _own_address(page.path)).casefold())


def _made_addresses(site: OldSite) -> dict[str, str]:
    made = {"/": "/"}
    if site.base_url:
        made |= {"/feed.xml": "/feed.xml", "/sitemap.xml": "/sitemap.xml"}
    for page in site.pages:
        if is_held_back(page):
            continue
        folder = "/" + folder_address(page.path.rpartition("/")[0])
        made[folder] = folder
        for tag in page.front_matter.get("tags") or ():
            if slug := slugify(str(tag)):
                made |= {f"/{name}/": "/tags/" for name in ("tags", "categories")}
                made |= {f"/{name}/{slug}/": f"/tags/{slug}/" for name in ("tags", "tag", "categories", "category")}
    return made


def _drop_aliases(site: OldSite, made: set[str]) -> None:
    for page in site.pages:
        for alias in made.intersection(page.aliases):
            page.aliases.remove(alias)
            what = f"{alias} is now a list of pages, and no longer leads to this one"
            site.leave(page.where(alias), what, "nothing, unless readers still come by that address")


def _front_matter(page: OldPage, site: OldSite, links: Links) -> dict[str, Any]:
    keys = {key: value for key, value in page.front_matter.items() if value not in (None, "", [], {})}
    for key in ("date", "updated"):
        if isinstance(keys.get(key), date):
            keys[key] = str(keys[key])
        try:
            parse_date(str(keys.get(key, "2000-01-01")), "")
        except Mistake as mistake:
            to_do = f"give content/{page.path} its {key}: {mistake.hint}"
            site.leave(page.where(str(keys.pop(key))), f"bad date: {mistake.message}", to_do)
    for key in _PICTURE_KEYS:
        if isinstance(picture := keys.pop(key, None), str):
            found = links.new_target(picture, page.address or "/", page.path)
            found = found or links.new_target(f"/{picture}", "/", page.path)
            if found and "//" not in found:
                keys[key] = unquote(found)
            else:
                to_do = f"put it beside content/{page.path}, and name it there as {key}"
                site.leave(page.where(picture), f"the picture {picture} is not among the old site's files", to_do)
    if page.address and page.address != "/404.html":
        keys["address"] = page.address
    if page.aliases:
        keys["aliases"] = page.aliases
    return keys or {"draft": False}


def _settings_text(site: OldSite, links: Links) -> str:
    if not site.title:
        site.leave(Location("sitegen.toml"), "the old settings give no title", 'add one at the top: title = "Our club"')
    settings = {"title": site.title, "base_url": site.base_url, "raw_html": "safe", **site.settings}
    parts = [tomli_w.dumps({key: value for key, value in settings.items() if value not in (None, "", [], {})})]
    # As the manual writes a menu. TOML would let no [[menu]] be added to the inline list that tomli_w makes.
    for entry in _menu(site.menu, site, links):
        items = entry.pop("items", [])
        parts.append(f"[[menu]]\n{tomli_w.dumps(entry)}")
        parts += [f"[[menu.items]]\n{tomli_w.dumps(item)}" for item in items]
    return "\n".join(parts)


def _menu(entries: list[MenuEntry], site: OldSite, links: Links, is_top: bool = True) -> list[dict[str, Any]]:
    """Ours has two levels, so deeper entries join the second."""
    menu: list[dict[str, Any]] = []
    for entry in entries:
        keys: dict[str, Any] = {}
        url = links.new_target(entry.url)
        if url is None:
            what = f"dead link: the menu's {entry.title} led to {entry.url}, where the old site has nothing"
            site.leave(Location("sitegen.toml"), what, "add the page, and a [[menu]] entry for it")
        elif url not in ("", "#"):
            keys["url"] = url if "//" in url else unquote(url)
        below = _menu(entry.children, site, links, is_top=False)
        if below and is_top and entry.title:
            keys["items"], below = below, []
        if keys and entry.title:
            menu.append({"title": entry.title, **keys})
        menu += below
    return menu
