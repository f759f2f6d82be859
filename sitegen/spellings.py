"""Finds the name that was meant among very many, at a cost that does not grow with their number."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property

from sitegen.problems import listed, nearest

_FEW_NAMES = 30  # these are all compared
_NAMES_TO_COMPARE = 8
_NAMES_TO_COUNT = 300


class Spellings:
    """For names that many mistakes are held against. For one mistake, `nearest` is enough."""

    def __init__(self, names: Iterable[str]) -> None:
        self.names = list(dict.fromkeys(names))

    def nearest(self, word: str, cutoff: float = 0.6) -> str | None:
        return nearest(word, self._likely(word), cutoff)

    def suggest(self, word: str) -> str:
        """A hint that names the likely word, or else the choices."""
        if match := self.nearest(word):
            return f"did you mean {match}?"
        return f"choose from: {listed(self.names, 40)}" if self.names else ""

    def _likely(self, word: str) -> list[str]:
        """The names that share most of the word's rarer trigrams."""
        if len(self.names) <= _FEW_NAMES:
            return self.names
        groups = [self._by_trigram.get(trigram, []) for trigram in _trigrams(word)]
        shared, left = Counter[str](), _NAMES_TO_COUNT
        for group in sorted(groups, key=len):
            counted = group[:left]
            shared.update(counted)
            left -= len(counted)
        return [name for name, _ in shared.most_common(_NAMES_TO_COMPARE)]

    @cached_property
    def _by_trigram(self) -> dict[str, list[str]]:
        names = defaultdict(list)
        for name in self.names:
            for trigram in _trigrams(name):
                names[trigram].append(name)
        return names


def _trigrams(word: str) -> list[str]:
    padded = f"  {word.casefold()[:200]}  "
    return list(dict.fromkeys(padded[start : start + 3] for start in range(len(padded) - 2)))
