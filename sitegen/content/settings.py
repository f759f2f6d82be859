"""A site's settings, from sitegen.toml or the [tool.sitegen] table of pyproject.toml."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from sitegen import limits
from sitegen.content.accent import Accent, parse_accent
from sitegen.content.defaults import block_defaults
from sitegen.content.fields import MOVE_IT_UP, SETTINGS_OFTEN_ADDED, Fields, parse_toml
from sitegen.content.menus import MenuEntry, read_links
from sitegen.content.permalinks import read_patterns
from sitegen.options import Value, key_name
from sitegen.problems import Location, Mistake, Problems, nearest, quoted, suggest
from sitegen.source import Source, read_source
from sitegen.words import Words, phrase_keys

FILES = ("sitegen.toml", "pyproject.toml")
KEYS = (
    "title", "description", "author", "base_url", "language", "timezone", "theme", "raw_html", "paginate", "search",
    "menu", "images", "names", "languages", "words", "engines", "extra",
    "permalinks",
    "logo", "favicon", "accent", "footer",
)  # fmt: skip
_SAVED_AS_TEXT = "sitegen.toml.txt"  # Notepad adds the ending, and Windows hides it
_REPOSITORY = re.compile(r"https?://(?:www\.)?(github|gitlab)\.com/([^/]+)/([^/]+?)(?:\.git)?/?", re.IGNORECASE)

RawHtml = bool | Literal["safe"]


@dataclass(frozen=True)
class Settings:
    title: str = "Annotated games"
    description: str = ""
    author: str = ""
    base_url: str = ""  # empty, or ending in a slash
    language: str = "en"
    timezone: str = ""
    theme: Value = Value("journal", Location(FILES[0]))  # noqa: RUF009 (a tuple, so safe to share)
    raw_html: RawHtml = False
    permalinks: Mapping[str, str] = field(default_factory=dict)  # patterns, by folder
    paginate: int = 10
    search: Location | None = None  # where it was turned on
    menu: tuple[MenuEntry, ...] = ()
    footer: tuple[MenuEntry, ...] = ()
    logo: Value | None = None
    favicon: Value | None = None
    accent: Accent | None = None
    image_files: str = ""  # empty when not set, since pages and archives differ in what is usual
    image_width: int = 720
    names: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    languages: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    phrases: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    engines: Mapping[str, str] = field(default_factory=dict)
    extra: Mapping[str, Any] = field(default_factory=dict)
    defaults: Mapping[str, Value] = field(default_factory=dict)

    def words(self, language: str) -> Words:
        return Words(language, self.phrases.get(language))

    def prefix(self, language: str) -> str:
        """The folder of a language's pages."""
        return "" if language == self.language else f"{language}/"


def parse_base_url(text: str) -> str:
    if not re.fullmatch(r"https?://[^\s/?#\"<>\[\]]+(/[^\s?#\"<>]*)?", text):
        raise Mistake(f"{quoted(text)} is not a full web address", "write it as https://example.org/games/")
    return text.rstrip("/") + "/"


def parse_language(text: str) -> str:
    if not re.fullmatch(r"[a-z]{2,3}(-[a-z]{2,4})?", code := text.lower().replace("_", "-")):
        raise Mistake(f"{quoted(text)} is not a language code", "write a code such as en, nl or pt-br")
    return code


def _parse_timezone(text: str) -> str:
    import zoneinfo

    try:
        zoneinfo.ZoneInfo(text)
    except (KeyError, ValueError, OSError):
        raise Mistake(
            f"there is no time zone {quoted(text)}", suggest(text, sorted(zoneinfo.available_timezones()))
        ) from None
    return text


def _fields(folder: Path, problems: Problems) -> Fields:
    if (folder / _SAVED_AS_TEXT).is_file() and not (folder / FILES[0]).exists():
        problems.notice(Location(_SAVED_AS_TEXT), "these settings are not read", f"rename the file to {FILES[0]}")
    for name in FILES:
        if (folder / name).is_file():
            source = read_source(folder / name, name)
            problems += source.doubts
            values = parse_toml(source)
            if name == FILES[0]:
                return Fields(values, source, problems)
            return Fields(values, source, problems).table("tool").table("sitegen")
    return Fields({}, Source("", FILES[0]), problems)


def load_settings(folder: Path, problems: Problems, base_url: str = "") -> Settings:
    """Raises AuthorError if the file cannot be parsed."""
    fields = _fields(folder, problems)
    defaults, allowed = block_defaults(fields, [key for key in fields.names() if key not in KEYS])
    fields.refuse_others([*KEYS, *allowed])
    images, names = fields.table("images"), fields.table("names")
    images.refuse_others(("files", "width"))
    _report_likely_slips(fields, names, problems)
    return Settings(
        title=fields.text("title", Settings.title),
        description=fields.text("description"),
        author=fields.text("author"),
        base_url=base_url or fields.parsed("base_url", parse_base_url, ""),
        language=fields.parsed("language", parse_language, "en"),
        timezone=fields.parsed("timezone", _parse_timezone, ""),
        theme=fields.value("theme") if "theme" in fields else Settings.theme,
        raw_html=_raw_html(fields, problems),
        permalinks=read_patterns(fields.table("permalinks")),
        paginate=fields.number("paginate", 10, range(1, 1001)),
        search=fields.where("search") if fields.flag("search") else None,
        menu=read_links(fields, "menu", problems, may_nest=True),
        footer=read_links(fields, "footer", problems),
        logo=fields.value("logo") if "logo" in fields else None,
        favicon=fields.value("favicon") if "favicon" in fields else None,
        accent=fields.parsed("accent", parse_accent, None),
        image_files=images.choice("files", ("moves", "shown", "none")) if "files" in images else "",
        image_width=images.number("width", 720, limits.PICTURE_WIDTHS),
        names={name: names.items(key, ";") for name, key in zip(names.raw, names.names(), strict=False)},
        languages=_by_language(fields.table("languages"), ("title", "description")),
        phrases=_by_language(fields.table("words"), None),
        engines=_engines(fields.table("engines")),
        extra=fields.table("extra").raw,
        defaults=defaults,
    )


def _report_likely_slips(fields: Fields, names: Fields, problems: Problems) -> None:
    for key in SETTINGS_OFTEN_ADDED:
        if key in names:
            problems.notice(
                names.where(key), f"{key} is taken for a player's name, since [names] is above it", MOVE_IT_UP
            )
    if repository := _REPOSITORY.fullmatch(str(fields.get("base_url"))):
        host, owner, name = repository.groups()
        domain = f"{owner}.{host}.io".lower()
        address = f"https://{domain}/" if name.lower() == domain else f"https://{domain}/{name}/"
        message = "this is the address of a repository, not of the site that readers see"
        problems.notice(fields.where("base_url"), message, f"with Pages, that is usually {address}")


def _raw_html(fields: Fields, problems: Problems) -> RawHtml:
    text = str(fields.get("raw_html")).strip().lower()
    if text == "safe":
        return "safe"
    if nearest(text, ["safe"]) and text != "false":
        problems.error(fields.where("raw_html"), f"raw_html cannot be {quoted(text)}", 'write "safe", true or false')
        return False
    return fields.flag("raw_html")


def _engines(table: Fields) -> dict[str, str]:
    """The program to run, by game."""
    if not table.names():  # spares a site with none the cost of loading the games
        return {}
    from sitegen.games.registry import games

    table.refuse_others([key_name(name) for name, game in games().items() if game.engine])
    return {key: table.text(key) for key in table.names()}


def _wording_keys(used: Iterable[str]) -> list[str]:
    """The keys that a site can reword. The games are loaded only if it uses one that is not built in."""
    keys = phrase_keys()
    if not set(used) <= set(keys):
        from sitegen.games.registry import games

        keys += [key for game in games().values() for phrases in game.wording.values() for key in phrases]
    return keys


def _by_language(fields: Fields, keys: tuple[str, ...] | None) -> dict[str, dict[str, str]]:
    tables = {name.replace("_", "-"): fields.table(name) for name in fields.names()}
    for table in tables.values():
        table.refuse_others(keys or _wording_keys(table.names()))
    return {language: {key: table.text(key) for key in table.names()} for language, table in tables.items()}
