"""`_config.yml`, `_data/` and YAML as Jekyll has them. Every single value stays text."""

from __future__ import annotations

import re
import tomllib
from fnmatch import fnmatchcase
from typing import Any
from zoneinfo import ZoneInfo

import yaml

from sitegen.importers.model import OldSite
from sitegen.importers.source_folder import SourceFolder
from sitegen.problems import Location

Table = dict[str, Any]

_FILES = ("_config.yml", "_config.yaml", "_config.toml")
_ALWAYS_EXCLUDED = ("Gemfile", "Gemfile.lock", "gemfiles", "node_modules", "vendor/bundle", "vendor/cache",
                    "vendor/gems", "vendor/ruby", "*.gemspec", "Rakefile")  # fmt: skip


def table(value: object) -> Table:
    return value if isinstance(value, dict) else {}


def listed(value: object) -> list[Any]:
    if isinstance(value, list):
        return value
    return [value] if value else []


def text(value: object) -> str:
    """Empty for a list, a table and YAML's null."""
    if not isinstance(value, str | int | float) or value in ("null", "~"):
        return ""
    return str(value).strip()


def is_false(value: object) -> bool:
    return text(value).lower() in ("false", "no", "off")


def load_yaml(source: str, where: Location, site: OldSite) -> Any:
    """None, and a leftover, if it cannot be read. `where` is its first line."""
    # The C parser is many times faster, but has no limit on nesting.
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader) if len(source) < 2000 else yaml.BaseLoader
    try:
        return yaml.load(source, loader) or {}
    except (yaml.YAMLError, RecursionError, ValueError, OverflowError) as error:
        line = where.line + getattr(getattr(error, "problem_mark", None), "line", 0)
        what = f"cannot read this YAML, so none of its keys came across: {getattr(error, 'problem', 'it is damaged')}"
        site.leave(Location(where.file, line), what, "put quotes round values that hold a colon, and import again")
        return None


class Config:
    def __init__(self, folder: SourceFolder, site: OldSite) -> None:
        self._site = site
        self.file = next((name for name in _FILES if folder.file(name)), _FILES[0])
        self._source = folder.text(self.file) or ""
        self.values = self._load()
        self.baseurl = f"/{self.text('baseurl').strip('/')}".rstrip("/")
        self.permalink = self.text("permalink") or "date"
        self.zone = self._zone()
        named = self.values.get("collections")
        names = named if isinstance(named, dict) else {text(name): {} for name in listed(named)}
        self.collections = {name: table(names.get(name)) for name in ("posts", *names)}

    def text(self, *keys: str) -> str:
        """The first of these that is set."""
        return next(filter(None, (text(self.values.get(key)) for key in keys)), "")

    def where(self, key: str) -> Location:
        match = re.search(rf"^{re.escape(key)}\s*[:=]", self._source, re.MULTILINE)
        return Location(self.file, self._source.count("\n", 0, match.start()) + 1 if match else 0)

    def _load(self) -> Table:
        if not self.file.endswith(".toml"):
            return table(load_yaml(self._source, Location(self.file, 1), self._site))
        try:
            return tomllib.loads(self._source)
        except ValueError as error:
            self._site.leave(
                Location(self.file), f"cannot read these settings: {error}", "correct it, and import again"
            )
            return {}

    def _zone(self) -> ZoneInfo | None:
        if not (name := self.text("timezone")):
            return None
        try:
            return ZoneInfo(name)
        except (KeyError, ValueError, OSError):
            to_do = 'set one in sitegen.toml, such as timezone = "Europe/Amsterdam"'
            self._site.leave(self.where("timezone"), f"there is no time zone {name}", to_do)
            return None

    def includes(self, path: str) -> bool:
        patterns = [".htaccess", *map(text, listed(self.values.get("include")))]
        return any(fnmatchcase(name, one.strip("/")) for one in patterns for name in (path, path.rpartition("/")[2]))

    def excludes(self, path: str) -> bool:
        patterns = [*_ALWAYS_EXCLUDED, *map(text, listed(self.values.get("exclude")))]
        return not self.includes(path) and any(_is_within(path, pattern) for pattern in patterns if pattern.strip("/"))

    def defaults(self, path: str, kind: str) -> Table:
        """Front matter for a file of this type. A longer path outranks a shorter, and then a type outranks none."""
        fitting = []
        for entry in map(table, listed(self.values.get("defaults"))):
            scope = table(entry.get("scope"))
            within, wanted = text(scope.get("path")).strip("/"), text(scope.get("type"))
            if wanted in ("", kind, kind.removesuffix("s")) and (within in ("", ".") or _is_within(path, within)):
                fitting.append(((len(within), bool(wanted)), table(entry.get("values"))))
        fitting.sort(key=lambda pair: pair[0])
        return {key: value for _, values in fitting for key, value in values.items()}


def _is_within(path: str, pattern: str) -> bool:
    pattern = pattern.removeprefix("./").strip("/")
    return fnmatchcase(path, pattern) or fnmatchcase(path, f"{pattern}/*")


def read_data(folder: SourceFolder, config: Config, site: OldSite) -> Table:
    """What Liquid calls `site.data`, from the YAML and JSON files."""
    data: Table = {}
    start = config.text("data_dir").strip("/") or "_data"
    for path in folder.walk(start):
        stem, _, ending = path.removeprefix(f"{start}/").rpartition(".")
        if ending in ("yml", "yaml", "json"):
            *parents, name = stem.split("/")
            level = data
            for parent in parents:
                level[parent] = table(level.get(parent))
                level = level[parent]
            level[name] = load_yaml((folder.text(path) or "").expandtabs(2), Location(path, 1), site)
    return data
