"""The wording of pages and board descriptions, one TOML file per language."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path

_FOLDER = Path(__file__).parent
_FIELD = re.compile(r"\{(\w+)\}")


@cache
def built_in(language: str) -> dict[str, str]:
    file = _FOLDER / f"{language}.toml"
    return tomllib.loads(file.read_text("utf-8")) if language.isalpha() and file.is_file() else {}


class Words:
    """A language's wording. What it lacks is said in English, and a phrase that is no key stands as it is."""

    def __init__(self, language: str = "en", own: Mapping[str, str] | None = None) -> None:
        self.language = re.split("[-_]", language.lower())[0]
        self._phrases = {**built_in("en"), "language_name": language.upper(), **built_in(self.language), **(own or {})}

    def __call__(self, key: str, /, **fields: object) -> str:
        phrase = self._phrases.get(key, key)
        # Not str.format: a site's own phrase with a stray brace must not fail the build.
        return _FIELD.sub(lambda match: str(fields.get(match[1], match[0])), phrase) if fields else phrase
