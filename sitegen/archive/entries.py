"""What an archive knows about each game or match, and the address of its page."""

from __future__ import annotations

import hashlib
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sitegen.blocks.block import Block
from sitegen.blocks.data import position_id
from sitegen.blocks.summary import RESULTS, known, partial_date
from sitegen.games.record import Record
from sitegen.source import slugify

_OPENING_PLIES = 16


class Entry(NamedTuple):
    """Empty strings stand for what is unknown."""

    game: str = ""
    players: Sequence[str] = ("", "")
    sides: Sequence[str] = ("", "")  # what the two sides are called, such as White and Black
    result: str = ""
    score: str = ""  # the result as it is shown
    event: str = ""
    season: str = ""  # the year the event began
    date: str = ""
    round: str = ""
    opening: str = ""
    lines: Sequence[tuple[Sequence[str], float | None]] = ()  # each game's first moves, and the first mover's score
    opening_print: str = ""
    fingerprint: str = ""
    address: str = ""

    def points(self, side: int) -> float | None:
        return _points(self.result, side)

    @property
    def pairing(self) -> str:
        return " – ".join(name or "?" for name in self.players)

    @property
    def identity(self) -> tuple[str, ...]:
        """Equal for exact duplicates."""
        return (*self.players, self.event, self.date, self.round, self.result, self.fingerprint)


def _points(result: str, side: int) -> float | None:
    first = {"1-0": 1.0, "0-1": 0.0, "1/2-1/2": 0.5}.get(result)
    return first if first is None or not side else 1 - first


def _print(parts: Iterable[object]) -> str:
    return hashlib.sha1(repr(list(parts)).encode(), usedforsecurity=False).hexdigest()


def _match_result(records: Sequence[Record]) -> tuple[str, str]:
    last = records[-1]
    if not last.standing:
        return last.result, RESULTS.get(last.result, "")
    score = list(last.standing.score)
    if last.outcome:
        score[last.outcome.winner] += last.outcome.points
    finished = max(score) >= last.standing.length and any(score)
    result = "1-0" if score[0] > score[1] else "0-1" if score[0] < score[1] else "1/2-1/2"
    return result * finished, f"{score[0]}–{score[1]}"


def entry_of(blocks: Sequence[Block]) -> Entry:
    """One game, or the games of one match."""
    if not blocks:
        return Entry()
    first, records = blocks[0], [block.record for block in blocks]
    game, tags = first.game, {name: known(value) for name, value in records[0].tags.items()}
    lines = [
        (line, _points(record.result, record.plies[0].side)) for record in records if (line := game.opening(record))
    ]
    moves = [position_id(first, records[0].start)]
    moves += [f"{ply.move} {game.details(ply).get('roll', '')}" for record in records for ply in record.plies]
    named = " ".join(filter(None, (tags.get("ECO"), tags.get("Opening"))))
    return Entry(
        game.name,
        [" ".join(known(name).split()) for name in records[0].players],
        [first.presenter.side_name(side) for side in (0, 1)],
        *_match_result(records),
        event=" ".join(tags.get("Event", "").split()),
        season=tags.get("EventDate", "")[:4],
        date=partial_date(tags.get("Date", "")),
        round=tags.get("Round", ""),
        opening=named or (game.separator.join(lines[0][0][:2]) if lines else ""),
        lines=lines,
        opening_print=_print(moves[: _OPENING_PLIES + 1])[:6],
        fingerprint=_print(moves)[:12],
    )


def usual_name(entry: Entry) -> str:
    """From the game's own header alone, so that no other game can change it.

    Without a round and a date, two meetings of the same players would look alike, so the opening tells them apart.
    """
    parts = [
        *(slugify(name)[:24] or "unknown" for name in entry.players),
        slugify(entry.event)[:32],
        slugify(entry.date)[:10],
    ]
    parts.append(entry.round and f"r{slugify(entry.round)[:12]}")
    name = "-".join(filter(None, (part.strip("-") for part in parts))).encode()[:200].decode(errors="ignore")
    return name if entry.round and entry.date else f"{name}-{entry.opening_print}"


def with_addresses(entries: Sequence[Entry], top: str) -> tuple[list[Entry], dict[str, list[Entry]]]:
    """The entries, and the addresses that several would share: each of those becomes a page that lists them."""
    names = [usual_name(entry) for entry in entries]
    counts, placed, shared = Counter(name.casefold() for name in names), [], dict[str, list[Entry]]()
    for name, entry in zip(names, entries, strict=True):
        clashes = counts[name.casefold()] > 1
        placed.append(entry._replace(address=f"{top}{name}{f'-{_print(entry.identity)[:8]}' * clashes}/"))
        if clashes:
            shared.setdefault(f"{top}{name.casefold()}/", []).append(placed[-1])
    return placed, shared
