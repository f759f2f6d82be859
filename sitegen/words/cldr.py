"""What Unicode's CLDR knows of a language, through Babel: its dates and its plural forms.

Babel and its data take longer to load than a small command takes to run, so they load on first use.
"""

from __future__ import annotations

from contextlib import suppress
from datetime import date
from functools import cache, lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from babel import Locale

PLURAL_FORMS = ("zero", "one", "two", "few", "many")  # and "other", which is the phrase's own key

# CLDR's plain English is American. Ours puts the day first.
_ENGLISH = "en_GB"


@cache
def _locale(code: str) -> Locale:
    """For a code such as `pt-br`. An unknown region is ignored, and an unknown language is English."""
    from babel import Locale, UnknownLocaleError

    for name in (code, code.partition("-")[0]):
        with suppress(ValueError, UnknownLocaleError):
            locale = Locale.parse(name, sep="-")
            if locale.language != "en" or name == f"en-{locale.territory}".lower():
                return locale
    return Locale.parse(_ENGLISH)


@lru_cache(maxsize=4096)
def plural_form(count: float, code: str) -> str:
    """One of PLURAL_FORMS, or "other"."""
    return str(_locale(code).plural_form(count))


def long_date(day: date, code: str) -> str:
    from babel.dates import format_date

    return format_date(day, "long", _locale(code))


def month_names(code: str) -> list[str]:
    """As they stand in a date, which in Polish or Finnish is not how they stand alone."""
    names = _locale(code).months["format"]["wide"]
    return [names[month] for month in range(1, 13)]


def date_phrase(code: str) -> str:
    """The long date as a phrase, such as `{day}. {month} {year}`. Only for a language that names its months."""
    return str(_locale(code).date_formats["long"].format % {"d": "{day}", "MMMM": "{month}", "y": "{year}"})
