"""The frames of a large block, packed so that they compress well. static/script/columns.js unpacks them.

Each field is a column, and holds only what differs from the frame's previous one:

    back          how many frames before it the previous one stands; 0 for none
    anchor, description, ids
                  the phrases that change, by their numbers, as {"4": "4P3/"}, or else the whole text
    number        the first word of its label
    move          its row in `moves`, which has the rest of the `label`, the `speech` and the `places` that it adds
    addedAt       where those stand among its places
    gone          where the places that it lacks stood among the previous frame's
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

# Where each kind of text is cut into phrases. The script is given these too.
_PHRASES = {"anchor": "[^-]+-?|-", "description": "[^;.]+[;.]?|[;.]", "ids": "[^ /]+[ /]?|[ /]"}
_PACKED_FIELDS = ("anchor", "previous", "label", "speech", "description", "ids", "places")
_NO_FRAME: Mapping[str, Any] = {"anchor": "", "description": "", "ids": {}, "places": []}


class _Move(NamedTuple):
    """What is the same in the many lines that play one move."""

    label: str
    speech: str
    places: tuple[int, ...]


def frame_columns(frames: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    """A frame's `previous` is the number of an earlier one, or -1."""
    moves: dict[_Move, int] = {}
    rows = [_changes(number, frames, moves) for number in range(len(frames))]
    occasional = ({name: frame[name] for name in frame if name not in _PACKED_FIELDS} for frame in frames)
    return {
        **{name: [row[name] for row in rows] for name in rows[0]},
        "moves": {name: [getattr(move, name) for move in moves] for name in _Move._fields},
        "occasional": {number: fields for number, fields in enumerate(occasional) if fields},
        "phrases": _PHRASES,
    }


def _changes(number: int, frames: Sequence[Mapping[str, Any]], moves: dict[_Move, int]) -> dict[str, Any]:
    frame = frames[number]
    has_previous = frame["previous"] >= 0
    before = frames[frame["previous"]] if has_previous else _NO_FRAME
    gone, added = _changed_places(before["places"], frame["places"])
    first_word, space, rest = frame["label"].partition(" ")
    move = _Move(space + rest, frame["speech"], tuple(added.values()))
    return {
        "back": number - frame["previous"] if has_previous else 0,
        "anchor": _changed_text(before["anchor"], frame["anchor"], "anchor"),
        "description": _changed_text(before["description"], frame["description"], "description"),
        "ids": {name: _changed_text(before["ids"].get(name, ""), text, "ids") for name, text in frame["ids"].items()},
        "gone": gone,
        "number": first_word,
        "move": moves.setdefault(move, len(moves)),
        "addedAt": list(added),
    }


def _changed_text(before: str, text: str, kind: str) -> str | dict[int, str]:
    old, new = re.findall(_PHRASES[kind], before), re.findall(_PHRASES[kind], text)
    if not old or len(new) < len(old):
        return text
    return {index: phrase for index, phrase in enumerate(new) if index >= len(old) or old[index] != phrase}


def _changed_places(before: Sequence[int], places: Sequence[int]) -> tuple[list[int], dict[int, int]]:
    """Keeps their order, which is the order of drawing."""
    gone: list[int] = []
    added: dict[int, int] = {}
    unmatched = 0  # the first of `before` that is neither kept nor gone yet
    for index, place in enumerate(places):
        try:
            found = before.index(place, unmatched)
        except ValueError:
            added[index] = place
        else:
            gone += range(unmatched, found)
            unmatched = found + 1
    return [*gone, *range(unmatched, len(before))], added
