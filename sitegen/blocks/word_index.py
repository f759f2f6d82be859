"""Narrows a search for words to the few texts that may hold them."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

_WORD = re.compile(r"[^\W_]+")


class WordIndex:
    def __init__(self, texts: Sequence[str]) -> None:
        self.texts = texts

    def candidates(self, whole: Iterable[str], parts: Iterable[str]) -> list[int]:
        """The numbers of the texts that have all these words and parts of words, in any case and order."""
        groups = [self._texts_with.get(word, set()) for word in _words(" ".join(whole))]
        groups += [self._texts_with_part(part) for part in _words(" ".join(parts))]
        if not groups:
            return list(range(len(self.texts)))
        return sorted(set.intersection(*sorted(groups, key=len)))

    def _texts_with_part(self, part: str) -> set[int]:
        return set().union(*(self._texts_with[word] for word in self._texts_with if part in word))

    @cached_property
    def _texts_with(self) -> dict[str, set[int]]:
        numbers = defaultdict(set)
        for number, text in enumerate(self.texts):
            for word in _words(text):
                numbers[word].add(number)
        return numbers


def _words(text: str) -> set[str]:
    """A pattern that ignores case takes the Turkish İ and ı for i, as `casefold` does not."""
    return {word.casefold() for word in _WORD.findall(text.replace("İ", "i").replace("ı", "i"))}
