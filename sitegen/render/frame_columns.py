"""The frames of a large block, packed so that they compress well. static/columns/ unpacks them.

Each field is a column, and holds only what differs from the frame's previous one:

    back          how many frames before it the previous one stands; 0 for none
    anchor, description, ids
                  the numbers of the phrases that change, or else the whole text. `newPhrases` has what they change
                  to, in a list for each kind of text and number, since a FEN's first ranks are much alike.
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
    tables = _Tables()
    rows = [tables.changes(number, frames) for number in range(len(frames))]
    occasional = ({name: frame[name] for name in frame if name not in _PACKED_FIELDS} for frame in frames)
    return {
        **{name: [row[name] for row in rows] for name in rows[0]},
        "moves": {name: [getattr(move, name) for move in tables.moves] for name in _Move._fields},
        "occasional": {number: fields for number, fields in enumerate(occasional) if fields},
        "phrases": _PHRASES,
        "newPhrases": tables.new_phrases,
    }


class _Tables:
    """Gathers what the columns refer to."""

    def __init__(self) -> None:
        self.moves: dict[_Move, int] = {}
        self.new_phrases: dict[str, dict[int, list[str]]] = {kind: {} for kind in _PHRASES}

    def changes(self, number: int, frames: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
        frame = frames[number]
        has_previous = frame["previous"] >= 0
        before = frames[frame["previous"]] if has_previous else _NO_FRAME
        gone, added = _changed_places(before["places"], frame["places"])
        first_word, space, rest = frame["label"].partition(" ")
        move = _Move(space + rest, frame["speech"], tuple(added.values()))
        ids = {name: self._text("ids", before["ids"].get(name, ""), text) for name, text in frame["ids"].items()}
        return {
            "back": number - frame["previous"] if has_previous else 0,
            "anchor": self._text("anchor", before["anchor"], frame["anchor"]),
            "description": self._text("description", before["description"], frame["description"]),
            "ids": ids,
            "number": first_word,
            "move": self.moves.setdefault(move, len(self.moves)),
            "addedAt": list(added),
            "gone": gone,
        }

    def _text(self, kind: str, before: str, text: str) -> str | list[int]:
        old, new = re.findall(_PHRASES[kind], before), re.findall(_PHRASES[kind], text)
        if not old or len(new) < len(old):
            return text
        changed = [index for index, phrase in enumerate(new) if index >= len(old) or old[index] != phrase]
        for index in changed:
            self.new_phrases[kind].setdefault(index, []).append(new[index])
        return changed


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
