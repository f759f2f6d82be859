"""The tags at the head of a PGN game."""

from __future__ import annotations

import re

from sitegen.problems import Problems
from sitegen.source import Source

# The value is taken up to the first quote and bracket: programs forget to escape quotes and backslashes.
TAG = r"""\[[ \t]*(\w+)[ \t]*["“”„](.{0,4000}?)["“”][ \t]*\]"""
_TAG = re.compile(TAG)
TAG_LINE = re.compile(r"""^[ \t]*\[[ \t]*([A-Za-z]\w*)[ \t]*["“”„].*""", re.MULTILINE)
BAD_TAG = r"\[[A-Z]\w+[ \"].*"
_STANDARD_TAGS = {
    name.lower(): name for name in ("FEN", "ECO", "SetUp", "PlyCount", "WhiteElo", "BlackElo", "EventDate")
}


def read_tag(text: str, source: Source, offset: int, problems: Problems) -> tuple[str, str]:
    """The name and value in a match of TAG or BAD_TAG, which stands at `offset`."""
    if match := _TAG.fullmatch(text):
        name, value = match[1], re.sub(r'\\(["\\])', r"\1", match[2])
    else:
        name, value = re.findall(r"(\w+)(.*)", text)[0]
        value = value.strip(" ]'\"“”")
        where = source.at(offset, offset + len(text))
        problems.warn(where, "this tag is not well formed", f'it is read as [{name} "{value[:60]}"]')
    return _STANDARD_TAGS.get(name.lower(), name.capitalize() if name.islower() or name.isupper() else name), value
