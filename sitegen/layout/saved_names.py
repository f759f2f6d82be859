"""The names under which a reader's browser saves a game and its pictures."""

from __future__ import annotations

import unicodedata

from sitegen.blocks import summary
from sitegen.blocks.block import Block
from sitegen.names import portable

# In bytes. Three such parts, a move's anchor and an extension fit the 255 that file systems allow.
_LONGEST_PART = 50


def saved_name(block: Block, whole_match: bool = False) -> str:
    """Without an extension, such as `Morphy-Paul_Isouard_1858-11-02`."""
    record = block.record
    parts = [part for part in map(_hyphenated, record.players) if part]
    if not parts:
        parts = [_hyphenated(summary.title(block)) or _hyphenated(record.tags.get("Event", "")) or block.id]
    if date := _hyphenated(summary.partial_date(record.tags.get("Date", ""))):
        parts.append(date)
    if record.standing and record.standing.number > 1 and not whole_match:
        parts.append(_hyphenated(block.words("game_number", number=record.standing.number)))
    return portable("_".join(parts))


def _hyphenated(text: str) -> str:
    """Letters, accents and digits of any script, which every system allows in a name."""
    kept = "".join(char if unicodedata.category(char)[0] in "LMN" else " " for char in text)
    return "-".join(kept.split()).encode()[:_LONGEST_PART].decode(errors="ignore").rstrip("-")
