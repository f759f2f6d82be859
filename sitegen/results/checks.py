"""Slips in a list of results that would make a wrong table."""

from __future__ import annotations

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence

from sitegen.problems import Location, Problems, quoted
from sitegen.results.pairings import Pairing, name_key

_SHORTEST_COMPARED = 5
_LONGEST_COMPARED = 60


def with_one_spelling(pairings: Sequence[Pairing], problems: Problems) -> list[Pairing]:
    """Names that differ only in case, spacing or order become the first of them. Near misses are reported."""
    spelling: dict[str, str] = {}

    def usual(name: str) -> str:
        return spelling.setdefault(name_key(name), name)

    found = []
    for pairing in pairings:
        teams = (usual(pairing.teams[0]), usual(pairing.teams[1]))
        pairing = pairing._replace(first=usual(pairing.first), second=usual(pairing.second), teams=teams)
        if pairing.first and pairing.first == pairing.second:
            problems.warn(pairing.where, f"{quoted(pairing.first)} is on both sides", "correct one of the names")
        else:
            found.append(pairing)
    _report_near_misses(found, problems)
    return found


def _likenesses(name: str) -> set[str]:
    """Two names share one of these if they are a letter, or their accents, apart."""
    letters = "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name_key(name))))[:_LONGEST_COMPARED]
    found = {letters, " ".join(sorted(name.casefold().replace(",", " ").split()))}
    if len(letters) >= _SHORTEST_COMPARED:
        found |= {letters[:at] + letters[at + 1 :] for at, letter in enumerate(letters) if not letter.isdigit()}
    return found


def _report_near_misses(pairings: Sequence[Pairing], problems: Problems) -> None:
    """Names that meet, or play in one round, are two people however alike they are."""
    counts, first_seen = Counter[str](), dict[str, Location]()
    occasions: dict[str, set[object]] = defaultdict(set)
    for number, pairing in enumerate(pairings):
        for name in filter(None, (pairing.first, pairing.second, *pairing.teams)):
            counts[name] += 1
            first_seen.setdefault(name, pairing.where)
            occasions[name].add(pairing.round or number)
    alike: dict[str, str] = {}
    for name, _ in counts.most_common():
        others = sorted({alike.setdefault(likeness, name) for likeness in _likenesses(name)} - {name})
        if meant := next((other for other in others if occasions[name].isdisjoint(occasions[other])), None):
            hint = f"did you mean {meant}? If they are two, add an initial or a word to one name"
            problems.warn(first_seen[name], f"{quoted(name)} is counted apart from {quoted(meant)}", hint)


def report_repeats(pairings: Sequence[Pairing], problems: Problems) -> None:
    """For a Swiss, where a player has one opponent in a round."""
    seen: dict[tuple[str, str], Pairing] = {}
    for pairing in pairings:
        for name in filter(None, (pairing.first, pairing.second)):
            earlier = seen.setdefault((name, pairing.round), pairing)
            if earlier is not pairing:
                message = f"{quoted(name)} already plays in round {pairing.round}, in line {earlier.where.line}"
                problems.warn(pairing.where, message, "correct the name or the round")


def report_odd_rounds(pairings: Sequence[Pairing], problems: Problems) -> None:
    """In a Swiss, a stray round would count as one that everyone else missed."""
    odd = [pairing for pairing in pairings if not pairing.round.isdecimal()]
    if len(odd) < len(pairings) / 2:
        for pairing in odd:
            message = f"{quoted(pairing.round)} is not a round's number" if pairing.round else "this game has no round"
            problems.warn(pairing.where, message, "number it as the other rounds are")
