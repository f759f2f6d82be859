"""Which spellings are one player or one event."""

from __future__ import annotations

import hashlib
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from sitegen.names import portable
from sitegen.source import slugify

# What pairing programs put in the place of an opponent.
_BYE = re.compile(
    r"\W*(((half|full|zero)[- ]point )?bye|spielfrei|freilos|vrij|oneven|exempt|descansa)\W*", re.IGNORECASE
)


class Name(NamedTuple):
    text: str
    address: str


def is_bye(name: str) -> bool:
    return bool(_BYE.fullmatch(name))


def _first_name_first(name: str) -> str:
    last, _, first = name.partition(",")
    return f"{first} {last}".strip()


def player_key(name: str) -> str:
    """The same for spellings that differ in case, spacing, or "Last, First" order."""
    return re.sub(r"[\s.]", "", _first_name_first(name)).casefold()


def addresses(names: Mapping[str, str], top: str) -> dict[str, str]:
    """For each key an address from its name. Names that would share one get a mark of their key."""
    slugs = {key: slugify(name).casefold() for key, name in names.items()}
    counts = Counter(slugs.values())
    found = {}
    for key, slug in slugs.items():
        if not slug or counts[slug] > 1:
            mark = hashlib.sha1(key.encode(), usedforsecurity=False).hexdigest()[:6]
            slug = f"{slug}-{mark}".lstrip("-")
        found[key] = f"{top}{portable(slug)}/"
    return found


def commonest(spellings: Iterable[str]) -> str:
    """Where there is a tie, the one with both capitals and small letters."""
    counts = Counter(spellings)
    return min(counts, key=lambda name: (-counts[name], name.islower() or name.isupper(), name))


def players(spellings: Iterable[str], merges: Mapping[str, Sequence[str]], top: str) -> dict[str, Name]:
    """The player behind each spelling. `merges` gives a name and the other spellings that mean it."""
    chosen = {player_key(other): name for name, others in merges.items() for other in (name, *others)}
    groups: dict[str, list[str]] = {}
    for spelling in spellings:
        if spelling and not is_bye(spelling):
            groups.setdefault(player_key(chosen.get(player_key(spelling), spelling)), []).append(spelling)
    shown = {key: chosen.get(key) or commonest(group) for key, group in groups.items()}
    places = addresses({key: _first_name_first(name) for key, name in shown.items()}, top)
    return {spelling: Name(shown[key], places[key]) for key, group in groups.items() for spelling in group}
