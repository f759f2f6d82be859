"""The `key: value` choices in force for a block, each with the place where it was made."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from sitegen.problems import AuthorError, Location, Mistake, quoted, suggest

T = TypeVar("T")

_YES = ("yes", "true", "on")
_NO = ("no", "false", "off")


class Value(NamedTuple):
    text: str
    where: Location = Location("<options>")


class Options(dict[str, Value]):
    """Reading a value that makes no sense raises AuthorError at the line that set it."""

    @classmethod
    def of(cls, values: Mapping[str, object]) -> Options:
        return cls({key: Value(str(value)) for key, value in values.items()})

    def text(self, key: str, default: str = "") -> str:
        return self[key].text if key in self else default

    def is_chosen(self, key: str) -> bool:
        """Whether an author wrote it somewhere, as against a game's usual value."""
        return key in self and self[key] != Value(self[key].text)

    def choice(self, key: str, choices: Sequence[str]) -> str:
        """One of `choices`; the first is the default."""
        value = self.text(key, choices[0]).lower()
        if value not in choices:
            raise self.error(key, f"{quoted(value)} is not a value of {key}", suggest(value, choices))
        return value

    def flag(self, key: str) -> bool:
        return self.choice(key, _NO + _YES) in _YES

    def number(self, key: str, default: int, allowed: range) -> int:
        value = self.text(key, str(default))
        if not (value.isdecimal() and len(value) < 10 and int(value) in allowed):
            raise self.error(key, f"{key} cannot be {quoted(value)}", f"use {allowed[0]} to {allowed[-1]}")
        return int(value)

    def parsed(self, key: str, parse: Callable[[str], T]) -> T:
        """`parse` applied to the value, with a Mistake placed at its line."""
        try:
            return parse(self[key].text)
        except Mistake as mistake:
            raise mistake.at(self[key].where) from None

    def error(self, key: str, message: str, hint: str = "") -> AuthorError:
        return AuthorError(self[key].where, message, hint)


def key_name(written: str) -> str:
    """`Base-URL` and `base_url` are one key, as are `colour` and `color`."""
    return written.strip().lower().replace("-", "_").replace(" ", "_").replace("colour", "color")
