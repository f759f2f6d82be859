"""The tags at the head of a PGN game."""

from __future__ import annotations

import re

from sitegen.problems import Problems
from sitegen.source import Source

# An escaped quote before a bracket is part of the value only if the tag closes later on its line.
_ESCAPED_QUOTE = r"""\\"(?=[ \t]*\][^\[\n]{0,400}"[ \t]*\])"""
# The value is taken up to the first quote and bracket: programs forget to escape quotes and backslashes.
TAG = rf"""\[{{1,3}}[ \t]*(\w+)[ \t]*["“”„]((?>{_ESCAPED_QUOTE}|.){{0,4000}}?)["“”][ \t]*\](?:[ \t]?\])*"""
_TAG = re.compile(TAG)
TAG_LINE = re.compile(r"""^[ \t]*\[[ \t]*([A-Za-z]\w*)[ \t]*["“”„].*""", re.MULTILINE)
BAD_TAG = r"""(?:\[[A-Z]\w+[ "].*|\[[ \t]*[A-Za-z][\w-]*[ \t]*["“”„].*|^[A-Z]\w+ +".*"\])"""
_STANDARD_TAGS = {
    name.lower(): name for name in ("FEN", "ECO", "SetUp", "PlyCount", "WhiteElo", "BlackElo", "EventDate")
}


def read_tag(text: str, source: Source, offset: int, problems: Problems) -> tuple[str, str]:
    """The name and value in a match of TAG or BAD_TAG, which stands at `offset`."""
    match = _TAG.fullmatch(text)
    if match:
        name, value = match[1], re.sub(r'\\(["\\])', r"\1", match[2])
    else:
        # In [White Elo "2100"] the name is both words, and must not replace White.
        name, value = (re.findall(r'^\W*(\w[\w -]{0,40}?) *(["“„].*["”].*)', text) or re.findall(r"(\w+)(.*)", text))[0]
        name, value = re.sub(r"\W", "", name), value.strip(" ]'\"“”„")
    if not match or text.startswith("[[") or text[:-1].rstrip().endswith("]"):
        where = source.at(offset, offset + len(text))
        problems.warn(where, "this tag is not well formed", f'it is read as [{name} "{value[:60]}"]')
    return _STANDARD_TAGS.get(name.lower(), name.capitalize() if name.islower() or name.isupper() else name), value
