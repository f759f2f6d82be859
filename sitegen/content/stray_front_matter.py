"""Front matter that is slightly off, and so would be printed as text with its `draft: true` unread."""

from __future__ import annotations

import re
from typing import NamedTuple

_LINES_READ = 200
_LINES_ABOVE = 3  # of text, such as a heading
_TOP = 200  # characters
_USUAL_KEYS = ("title", "tags", "author", "description", "summary", "order", "date")
_INVISIBLE = re.compile("[\u200b-\u200f\u2060\ufeff]")
# Dashes of any kind and number, which an editor may have escaped, spaced out or turned into another rule.
_RULE = re.compile(r"(?:<!)?(?:(?:\\?[-+*_=;‐-―−]\s*){2,}|[–—―]\s*)(?:ya?ml|toml|#.*|<!--.*)?|\{", re.IGNORECASE)
_KEY = re.compile(r"""(?:<!--|[-+–—{\s])*["']?([\w-]+)["']?\s*[:=]\s*["'“‘]?([^"'”’#\\]*)""")


class StrayKey(NamedTuple):
    name: str
    value: str
    offset: int


def stray_keys(text: str) -> list[StrayKey]:
    """The keys in the lines at the top of a page's text that look like front matter."""
    keys: list[StrayKey] = []
    offset, lines_above, is_open, in_comment = 0, 0, False, False
    for written in text.split("\n", _LINES_READ)[:_LINES_READ]:
        line, start = _INVISIBLE.sub("", written).strip(), offset
        offset += len(written) + 1
        in_comment = in_comment or line.startswith("<!--")
        is_example = lines_above and not is_open and written.startswith(("    ", "\t"))
        if line.startswith(("```", "~~~")) or lines_above > _LINES_ABOVE or (is_example and not in_comment):
            break
        if _RULE.fullmatch(line[:200]):
            if is_open and keys:
                break
            is_open = True
        elif (key := _KEY.match(line)) and (is_open or not lines_above):
            keys.append(StrayKey(key[1].lower(), key[2].strip().removesuffix("-->").rstrip(" ,}"), start))
        elif line and not in_comment and not (is_open and keys) and not line.startswith(("#", "- ")):
            lines_above += 1
        in_comment = in_comment and "-->" not in line
    # Outside rules, or as "Date:", it is more likely the day of an event which the page announces.
    return [key for key in keys if key.name != "date" or (is_open and "date" in text[key.offset : key.offset + 20])]


def unread_front_matter(text: str) -> StrayKey | None:
    """For a page that has none: the first of the usual keys, if they stand at its top with a rule straight under."""
    top = text[:_TOP].lower()
    if not any(name in top for name in _USUAL_KEYS):
        return None
    keys = [key for key in stray_keys(text) if key.name in _USUAL_KEYS]
    if not keys:
        return None
    lines = text[keys[0].offset :].partition("\n\n")[0].split("\n", _LINES_READ)[:_LINES_READ]
    # "Title: Grandmaster" over a rule may be an underlined heading.
    is_sure = len(keys) > 1 or keys[0].name in lines[0]
    return keys[0] if is_sure and any(_RULE.fullmatch(line.strip()[:200]) for line in lines) else None
