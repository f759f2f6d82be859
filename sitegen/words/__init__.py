"""The wording of pages and board descriptions: one TOML file per language, and dates and plurals from CLDR."""

from __future__ import annotations

import datetime
import re
import tomllib
from collections.abc import Mapping
from copy import copy
from functools import cache, lru_cache
from pathlib import Path

from sitegen.words import cldr

_FOLDER = Path(__file__).parent
_FIELD = re.compile(r"\{(\w+)\}")

# Phrases for exactly 1. They may spell the number out, so they cannot serve as the form "one", which 21 is in Russian.
_SINGULARS = {"wins_points": "wins_point"}


@cache
def built_in(language: str) -> dict[str, str]:
    file = _FOLDER / f"{language}.toml"
    return tomllib.loads(file.read_text("utf-8")) if language.isalpha() and file.is_file() else {}


def phrase_keys() -> list[str]:
    """Every key that a site may give its own wording for."""
    english = built_in("en")
    counted = [key for key in english if key in _SINGULARS or f"{key}_one" in english]
    forms = [f"{key}_{form}" for key in counted for form in cldr.PLURAL_FORMS]
    return list(dict.fromkeys([*english, "months", "date_format", *forms]))


class Words:
    """A language's wording. What it lacks is said in English, and a phrase that is no key stands as it is."""

    def __init__(self, language: str = "en", own: Mapping[str, str] | None = None) -> None:
        self._code = language.lower().replace("_", "-")
        self.language = self._code.partition("-")[0]
        self._own = own or {}
        self._phrases = {**built_in("en"), "language_name": language.upper(), **built_in(self.language), **self._own}
        self._game_wording: Mapping[str, Mapping[str, str]] = {}
        self._counted_phrases: dict[tuple[str, float], str] = {}

    def including(self, wording: Mapping[str, Mapping[str, str]]) -> Words:
        """With a game's own phrases, given by language, for the keys that have none yet."""
        if not wording:
            return self
        words = copy(self)
        words._phrases = {**wording.get("en", {}), **wording.get(self.language, {}), **self._phrases}
        words._counted_phrases = {}
        words._game_wording = wording
        return words

    def __call__(self, key: str, /, **fields: object) -> str:
        return _filled(self._phrase(key), fields)

    def counted(self, key: str, count: float, /, **fields: object) -> str:
        """The phrase in the form that `count` needs, such as `pips_one` or `pips_few`, with `{count}` filled in."""
        if (key, count) not in self._counted_phrases:
            self._counted_phrases[key, count] = self._counted_phrase(key, count)
        return _filled(self._counted_phrases[key, count], {"count": count, **fields})

    def date(self, day: datetime.date) -> str:
        """Written out as the language does, or as the site's own `months` and `date_format` say."""
        if "months" in self._own:
            months = self._own["months"].split()
        elif "date_format" in self._own:
            months = cldr.month_names(self._code)
        else:
            return cldr.long_date(day, self._code)
        month = months[day.month - 1] if len(months) == 12 else day.month
        return self("date_format", day=day.day, month=month, year=day.year)

    def _phrase(self, key: str) -> str:
        if key in self._phrases:
            return self._phrases[key]
        if key == "months":
            return " ".join(cldr.month_names(self._code))
        if key == "date_format":
            # Another language's pattern may count on CLDR's own spelling of its months, or have no place for a name.
            return cldr.date_phrase(self.language if built_in(self.language) else "en")
        return key

    def _counted_phrase(self, key: str, count: float) -> str:
        """The site's wording outranks ours, whatever forms each has. English wording is counted as English is."""
        general = _SINGULARS.get(key, key) if count == 1 else key
        layers = (
            (self._own, self._code),
            (built_in(self.language), self._code),
            (built_in("en"), "en"),
            (self._game_wording.get(self.language, {}), self._code),
            (self._game_wording.get("en", {}), "en"),
        )
        for phrases, code in layers:
            if any(f"{key}_{form}" in phrases for form in cldr.PLURAL_FORMS):
                particular = f"{key}_{cldr.plural_form(count, code)}"
                if particular in phrases:
                    return phrases[particular]
            if general in phrases:
                return phrases[general]
        return key


def _filled(phrase: str, fields: Mapping[str, object]) -> str:
    if not fields:
        return phrase
    # Not str.format: a site's own phrase with a stray brace must not fail the build.
    template, names = _as_template(phrase)
    return template % tuple([fields.get(name, f"{{{name}}}") for name in names])


@lru_cache(maxsize=1024)
def _as_template(phrase: str) -> tuple[str, list[str]]:
    """With `%s` for each field, and the fields' names."""
    return _FIELD.sub("%s", phrase.replace("%", "%%")), _FIELD.findall(phrase)
