"""Settings and front matter as a table of typed fields that know their lines."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from sitegen.content.spelling import is_one_letter_off, swaps_two_letters
from sitegen.options import Options, Value, key_name
from sitegen.problems import AuthorError, Location, Mistake, Problems, nearest, quoted, suggest
from sitegen.source import Source

T = TypeVar("T")

_MOST_VALUES = 20_000  # YAML aliases can multiply without end
_LONG_NUMBER = re.compile(r"\b(0[xob])?[\dA-Fa-f_]{3500}")  # Python refuses one of about this length
# What an escape such as the \a of "C:\archive" makes, and the characters that stand in for blocks on a page.
_NOT_TEXT = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ue000-\ue003]")
_BACKSLASH_HINT = "between double quotes a backslash starts an escape: use 'single quotes', or write \\\\ for each"
# Whatever follows [a table] in TOML belongs to it, which surprises those who add a setting at the file's end.
SETTINGS_OFTEN_ADDED = (
    "base_url", "search", "logo", "favicon", "accent", "theme", "timezone", "raw_html", "paginate", "language",
    "author",
)  # fmt: skip
MOVE_IT_UP = "move it above the first line in [brackets]"


class Fields:
    """A getter that meets a wrong value reports it and returns the default."""

    def __init__(self, values: Mapping[str, Any], source: Source, problems: Problems, start: int = 0) -> None:
        self.raw = values
        self._written = {key_name(key): key for key in values}
        self._source, self._problems, self._start = source, problems, start

    def __contains__(self, key: str) -> bool:
        return key in self._written and self.raw[self._written[key]] != ""

    def names(self) -> list[str]:
        return list(self._written)

    def get(self, key: str) -> Any:
        return self.raw[self._written[key]] if key in self else None

    def _span(self, key: str) -> tuple[int, int]:
        written = re.escape(self._written.get(key, key))
        match = re.compile(rf"""(?:^|[\[{{.,])[ \t"']*({written})["']?[ \t]*[:=\].]""", re.M).search(
            self._source.text, self._start
        )
        return match.span(1) if match else (self._start, self._start)

    def where(self, key: str) -> Location:
        return self._source.at(*self._span(key))

    def parsed(self, key: str, parse: Callable[[str], T], default: T) -> T:
        if text := self.text(key):
            try:
                return parse(text)
            except Mistake as mistake:
                self._problems.append(mistake.at(self.where(key)).problem)
        return default

    def text(self, key: str, default: str = "") -> str:
        value = self.get(key)
        if isinstance(value, list | dict):
            self._problems.error(self.where(key), f"{key} should be a single value", "put quotes round it")
            return default
        return default if value is None else self._printable(key, value)

    def _printable(self, key: str, value: object) -> str:
        text, unprintable = _NOT_TEXT.subn(" ", str(value))
        if unprintable:
            message = f"a backslash in {key} makes a character that cannot be shown"
            self._problems.warn(self.where(key), message, _BACKSLASH_HINT)
        return text.strip()

    def _checked(self, key: str, read: Callable[[Options], T], default: T) -> T:
        if key in self:
            with self._problems.caught():
                return read(Options({key: Value(self.text(key), self.where(key))}))
        return default

    def flag(self, key: str, default: bool = False) -> bool:
        return self._checked(key, lambda options: options.flag(key), default)

    def number(self, key: str, default: int, allowed: range) -> int:
        return self._checked(key, lambda options: options.number(key, default, allowed), default)

    def choice(self, key: str, choices: Sequence[str]) -> str:
        return self._checked(key, lambda options: options.choice(key, choices), choices[0])

    def items(self, key: str, separator: str = ",") -> tuple[str, ...]:
        """A list, or one string with separators in it."""
        value = self.get(key) or []
        values = value if isinstance(value, list) else str(value).split(separator)
        if isinstance(value, dict) or any(isinstance(item, list | dict) for item in values):
            self._problems.error(self.where(key), f"{key} should be a plain list", f'write {key}: ["one", "two"]')
            return ()
        return tuple(dict.fromkeys(filter(None, (self._printable(key, item) for item in values))))

    def table(self, key: str) -> Fields:
        value = self.get(key) or {}
        if not isinstance(value, dict):
            self._problems.error(self.where(key), f"{key} should be a table of keys and values", "see docs/settings.md")
            value = {}
        return Fields(value, self._source, self._problems, self._span(key)[1])

    def tables(self, key: str) -> list[Fields]:
        value = self.get(key) or []
        if not isinstance(value, list) or not all(isinstance(item, dict) for item in value):
            self._problems.error(self.where(key), f"{key} should be a list of tables", f"start each with [[{key}]]")
            return []
        return [Fields(item, self._source, self._problems, self._span(key)[1]) for item in value]

    def refuse_others(self, known: Iterable[str]) -> None:
        choices = list(known)
        for key in self._written:
            if key in choices:
                continue
            if key in SETTINGS_OFTEN_ADDED:
                message = f"{key} is a setting of the site, but here it belongs to the line in [brackets] above it"
                self._problems.error(self.where(key), message, MOVE_IT_UP)
            else:
                self._problems.error(self.where(key), f"unknown setting {quoted(key)}", suggest(key, choices))

    def warn_of_near_misses(self, keys: Iterable[str], known: Sequence[str]) -> None:
        for key in keys:
            message = f"{quoted(key)} is not a key that sitegen uses"
            swapped = next((name for name in known if swaps_two_letters(key, name)), None)
            if meant := swapped or nearest(key, known, cutoff=0.8):
                self._problems.warn(self.where(key), message, f"did you mean {meant}?")
            elif meant := next((name for name in known if is_one_letter_off(key, name)), None):
                # One letter makes another word of a short key, and `data` or `role` may well be the site's own.
                hint = f"did you mean {meant}? A key of your own can go under extra"
                self._problems.notice(self.where(key), message, hint)

    def value(self, key: str) -> Value:
        """As a fence would have it, where a list is joined and a table of colours is spelled out."""
        raw = self.get(key)
        if isinstance(raw, dict):
            return Value(", ".join(f"{name} {value}" for name, value in raw.items()), self.where(key))
        return Value("; ".join(map(str, raw)) if isinstance(raw, list) else self.text(key), self.where(key))


def _plainly_spaced(text: str) -> str:
    """Text copied from a web page has no-break spaces before its values. Those within a value are meant."""
    if "\xa0" not in text:
        return text
    return re.sub(r"(?m)^[\xa0 ]*(?:-|[\w-]+[\xa0 ]*[:=])?[\xa0 ]*", lambda lead: lead[0].replace("\xa0", " "), text)


def parse_toml(source: Source) -> dict[str, Any]:
    """Raises AuthorError."""
    # A word processor curls the quotes round values. Those within a properly quoted value are left alone.
    text = re.sub(r'(?m)^([^"\n]*?=[^"\n]*)$', lambda line: re.sub("[“”]", '"', line[0]), _plainly_spaced(source.text))
    try:
        values = tomllib.loads(text)
        if _LONG_NUMBER.search(text):
            repr(values)  # one in hexadecimal is read, and fails only when it is shown
        return values
    except (ValueError, RecursionError) as error:
        if type(error) is ValueError and (number := _LONG_NUMBER.search(text)):
            hint = "shorten it, or put quotes round it if it is text"
            raise AuthorError(source.at(number.start()), "this number is too long", hint) from None
        found = re.search(r"\(at line (\d+), column (\d+)\)", str(error))
        offset = source.lines()[int(found[1]) - 1][0] + int(found[2]) - 1 if found else len(source.text.rstrip())
        cause = str(error).partition(" (at ")[0]
        hint = 'write key = "value", with quotes round text'
        if re.search("(?i)escaped|hex value", cause):
            hint = _BACKSLASH_HINT
        elif re.match("Cannot (overwrite|mutate|declare|redefine)", cause):
            cause, hint = "this is already set further up", "keep one of the two, and remove the other"
        raise AuthorError(source.at(offset), f"this is not valid TOML: {cause}", hint) from None


def parse_yaml(source: Source) -> dict[str, Any]:
    """Every value stays text: YAML would read `3:2` as 182 and `no` as false. Raises AuthorError."""
    import yaml

    text = re.sub(r"(?m)^\t+", lambda tabs: "  " * len(tabs[0]), _plainly_spaced(source.text))
    text = re.sub(r'(?m)^(\w+:[ \t]+)[“‘]([^“”‘’"\\\n]*)[”’][ \t]*$', r'\1"\2"', text)
    budget = iter(range(_MOST_VALUES))

    def plain(node: yaml.Node) -> Any:
        if next(budget, None) is None:
            raise RecursionError
        if isinstance(node, yaml.MappingNode):
            table = {}
            for key, value in node.value:
                name = str(plain(key))
                if name in table:
                    raise yaml.MarkedYAMLError(problem=f"{name} is given twice", problem_mark=key.start_mark)
                table[name] = plain(value)
            return table
        if isinstance(node, yaml.SequenceNode):
            return [plain(item) for item in node.value]
        try:
            # Programs that write JSON spell an emoji as two escapes, each half a character.
            return node.value.encode("utf-16", "surrogatepass").decode("utf-16")
        except UnicodeError:
            raise yaml.MarkedYAMLError(problem="an escape is half a character", problem_mark=node.start_mark) from None

    try:
        # The C parser recurses without a limit of its own, so anything unusual takes the slow road.
        is_usual = len(text) < 2000 and "\\u" not in text
        loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader) if is_usual else yaml.BaseLoader
        node = yaml.compose(text, loader)
        values = plain(node) if node else {}
    except RecursionError:
        raise AuthorError(
            source.at(), "this front matter is too deeply nested", "keep to keys, values and lists"
        ) from None
    except (yaml.YAMLError, ValueError, OverflowError) as error:  # the last two from an escape such as \UFFFFFFFF
        where = source.at()
        if mark := getattr(error, "problem_mark", None):
            lines = source.lines()
            line_start, _ = lines[min(mark.line, len(lines) - 1)]
            where = source.at(min(line_start + mark.column, len(source.text)))
        hint = 'put quotes round a value that holds a colon or starts with a sign: title: "Game 2: the slot"'
        if not isinstance(error, yaml.YAMLError) or re.search("escape|hexd", str(getattr(error, "problem", ""))):
            hint = _BACKSLASH_HINT
        raise AuthorError(where, f"cannot read the front matter: {getattr(error, 'problem', error)}", hint) from None
    if not isinstance(values, dict):
        raise AuthorError(source.at(), "front matter should be key: value lines", "put a space after each colon")
    return values
