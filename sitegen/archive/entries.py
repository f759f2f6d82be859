"""What an archive knows about each game or match, and the address of its page."""

from __future__ import annotations

import hashlib
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from sitegen.blocks.block import Block
from sitegen.blocks.data import position_id
from sitegen.blocks.summary import RESULTS, chapter_title, known, partial_date
from sitegen.games.record import Record, match_score
from sitegen.source import slugify
from sitegen.tournaments.tie_breaks import tie_break_named

_OPENING_PLIES = 16
# Such as +/-, -:+, 1F-0F and 1-0 ff.
_FORFEIT_RESULT = re.compile(r"\+|\df|\bff\b|forfeit|default|w/o", re.IGNORECASE)
_FORFEIT_TERMINATION = re.compile(r"(?<!time )forfeit|default|unplayed|walkover|abandoned", re.IGNORECASE)


@dataclass(frozen=True)
class OpeningLine:
    moves: tuple[str, ...]
    points: float | None  # what the side that moved first scored
    anchors: tuple[str, ...] = ()  # on the game's page: of its start, then of each move
    positions: tuple[str, ...] = ()  # the explorer's IDs, likewise
    numbers: tuple[str, ...] = ()  # what stands before each move in a line of them
    game_number: int = 0  # in a match of several games
    result: str = ""  # of this game, as it is shown


@dataclass(frozen=True)
class Entry:
    """Empty strings stand for what is unknown."""

    game: str = ""
    players: tuple[str, ...] = ("", "")
    sides: tuple[str, ...] = ("", "")  # what the two sides are called, such as White and Black
    title: str = ""  # for a game with no players
    result: str = ""
    score: str = ""  # the result as it is shown
    event: str = ""
    season: str = ""  # the year the event began
    date: str = ""
    round: str = ""
    forfeit: bool = False
    event_type: str = ""  # in small letters, such as ChessBase's "swiss" and "tourn"
    tie_breaks: tuple[str, ...] = ()  # the abbreviations of those that the game names for its event
    opening: str = ""
    lines: tuple[OpeningLine, ...] = ()  # one for each game of a match
    opening_print: str = ""
    fingerprint: str = ""
    address: str = ""
    later_games: tuple[str, ...] = ()  # the anchors of a match's games after the first

    def points(self, side: int) -> float | None:
        return _points(self.result, side)

    @property
    def round_number(self) -> int:
        """0 if there is none. Round 3.12 is board 12 of round 3."""
        digits = re.search(r"\d{1,6}", self.round)
        return int(digits[0]) if digits else 0

    @property
    def pairing(self) -> str:
        return self.title or " – ".join(name or "?" for name in self.players)

    @property
    def identity(self) -> tuple[str, ...]:
        """Equal for exact duplicates."""
        return (*self.players, self.event, self.date, self.round, self.result, self.fingerprint)


def _points(result: str, side: int) -> float | None:
    if result == "0-0":  # a double forfeit
        return 0.0
    first = {"1-0": 1.0, "0-1": 0.0, "1/2-1/2": 0.5}.get(result)
    return first if first is None or not side else 1 - first


def _fingerprint(parts: Iterable[object]) -> str:
    return hashlib.sha1(repr(list(parts)).encode(), usedforsecurity=False).hexdigest()


def _match_result(records: Sequence[Record]) -> tuple[str, str]:
    """The result, which an unfinished match lacks, and the score as it is shown."""
    last = records[-1]
    if not (score := match_score(last)):
        return last.result, RESULTS.get(last.result, "")
    first, second = score.points
    if not score.finished:
        result = ""
    elif first > second:
        result = "1-0"
    elif first < second:
        result = "0-1"
    else:
        result = "1/2-1/2"
    return result, f"{first}–{second}"


def _is_forfeit(record: Record) -> bool:
    """A lack of moves is not enough, since clubs keep many results without them."""
    if len(record.plies) > 1:  # White may have moved while waiting
        return False
    return bool(
        record.result == "0-0"
        or _FORFEIT_RESULT.search(record.tags.get("Result", ""))
        or _FORFEIT_TERMINATION.search(record.tags.get("Termination", ""))
    )


def written_tie_breaks(record: Record) -> list[str]:
    names = re.split("[,;]", known(record.tags.get("TieBreaks", "")))
    return [name.strip() for name in names if name.strip()]


def _opening_lines(blocks: Sequence[Block]) -> Iterator[OpeningLine]:
    for number, block in enumerate(blocks, 1):
        game, record = block.game, block.record
        if not (moves := game.opening(record)):
            continue
        plies, opener = record.plies[: len(moves)], record.plies[0].side
        positions = [plies[0].before, *(ply.after for ply in plies)]
        yield OpeningLine(
            moves=tuple(moves),
            points=_points(record.result, opener),
            anchors=(block.id, *map(block.anchor, plies)),
            positions=tuple(position_id(block, game.opening_position(position, opener)) for position in positions),
            numbers=tuple(block.presenter.number(ply, False) if game.numbers_moves else "" for ply in plies),
            game_number=number if len(blocks) > 1 else 0,
            result=RESULTS.get(record.result, ""),
        )


def entry_of(blocks: Sequence[Block]) -> Entry:
    """One game, or the games of one match."""
    first, records = blocks[0], [block.record for block in blocks]
    game, tags = first.game, {name: known(value) for name, value in records[0].tags.items()}
    lines = tuple(_opening_lines(blocks))
    moves = [position_id(first, records[0].start)]
    moves += [f"{ply.move} {game.details(ply).get('roll', '')}" for record in records for ply in record.plies]
    opening = " ".join(filter(None, (tags.get("ECO"), tags.get("Opening"))))
    if lines and not opening:
        opening = game.separator.join(lines[0].moves[:2])
    result, score = _match_result(records)
    return Entry(
        game=game.name,
        players=tuple(" ".join(known(name).split()) for name in records[0].players),
        sides=tuple(first.presenter.side_name(side) for side in (0, 1)),
        title="" if any(map(known, records[0].players)) else chapter_title(records[0]),
        result=result,
        score=score,
        event=" ".join(tags.get("Event", "").split()),
        season=tags.get("EventDate", "")[:4],
        date=partial_date(tags.get("Date", "")),
        round=tags.get("Round", ""),
        forfeit=_is_forfeit(records[0]),
        event_type=tags.get("EventType", "").casefold(),
        tie_breaks=tuple(found.value for found in map(tie_break_named, written_tie_breaks(records[0])) if found),
        opening=opening,
        lines=lines,
        opening_print=_fingerprint(moves[: _OPENING_PLIES + 1])[:6],
        fingerprint=_fingerprint(moves)[:12],
        later_games=tuple(block.id for block in blocks[1:]) if game.splits_into_matches else (),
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
    if entry.round:
        parts.append(f"r{slugify(entry.round)[:12]}")
    name = "-".join(filter(None, (part.strip("-") for part in parts))).encode()[:200].decode(errors="ignore")
    return name if entry.round and entry.date else f"{name}-{entry.opening_print}"


def with_addresses(entries: Sequence[Entry], top: str) -> tuple[list[Entry], dict[str, list[Entry]]]:
    """The entries, and the addresses that several would share: each of those becomes a page that lists them."""
    names = [usual_name(entry) for entry in entries]
    counts = Counter(name.casefold() for name in names)
    placed = []
    shared: dict[str, list[Entry]] = {}
    for name, entry in zip(names, entries, strict=True):
        if counts[name.casefold()] == 1:
            placed.append(replace(entry, address=f"{top}{name}/"))
        else:
            placed.append(replace(entry, address=f"{top}{name}-{_fingerprint(entry.identity)[:8]}/"))
            shared.setdefault(f"{top}{name.casefold()}/", []).append(placed[-1])
    return placed, shared
