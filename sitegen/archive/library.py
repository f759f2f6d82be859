"""An archive's tables and move tree, as the plain data that templates are given."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from sitegen.archive import names
from sitegen.archive.entries import Entry
from sitegen.archive.names import Name
from sitegen.archive.standings import Meeting, Placing, is_round_robin, meetings_by_player, standings, total
from sitegen.source import natural
from sitegen.words import Words

Data = dict[str, Any]
# Text and the address it links to. A table's cell is a list of them.
Part = tuple[str, str]
Cell = list[Part]

_TREE_BRANCHES = 400  # in a large archive, lines rarer than one game in this many are not followed further
_MOST_ROUNDS = 40


def halves(points: float | None) -> str:
    if points is None:
        return "?"
    return f"{int(points) or ''}½" if points % 1 else str(int(points))


def text(*values: object) -> list[Cell]:
    return [[(str(value), "")] for value in values]


class Library:
    def __init__(self, entries: Sequence[Entry], merges: Mapping[str, Sequence[str]], top: str, words: Words) -> None:
        self._words = words
        self.entries = sorted(
            entries, key=lambda e: (e.date[:1].isdecimal(), e.date, e.event, natural(e.round), e.address), reverse=True
        )
        self.players = names.players((name for entry in entries for name in entry.players), merges, f"{top}players/")
        self.meetings = meetings_by_player(self.entries, self.players)
        self.events = self._events(f"{top}events/")
        self._event_of = {entry.address: event for event, games in self.events.items() for entry in games}

    def _events(self, top: str) -> dict[Name, list[Entry]]:
        named: dict[str, list[Entry]] = defaultdict(list)
        for entry in self.entries:
            if entry.event:
                named[entry.event.casefold()].append(entry)
        groups: dict[str, list[Entry]] = defaultdict(list)
        titles = {}
        for name, games in named.items():
            # One name can cover several years' events, or a chess and a backgammon one.
            seasons, kinds = {game.season for game in games}, {game.game for game in games}
            title = names.commonest(game.event for game in games)
            for game in games:
                apart = [game.season] * (len(seasons) > 1 and all(seasons)) + [game.game] * (len(kinds) > 1)
                key = " ".join([name, *apart])
                groups[key].append(game)
                titles[key] = f"{title} ({', '.join(apart)})" if apart else title
        places = names.addresses(titles, top)
        return {Name(titles[key], places[key]): games for key, games in groups.items()}

    def _name(self, name: Name | None) -> Part:
        return (name.text, name.address) if name else (self._words("unknown"), "")

    def title(self, entry: Entry) -> str:
        return " – ".join(self._name(self.players.get(name))[0] for name in entry.players)

    def links_of(self, entry: Entry) -> list[Part]:
        """The pages of a game's players and event."""
        found = [*(self.players.get(name) for name in entry.players), self._event_of.get(entry.address)]
        return [self._name(name) for name in found if name]

    def _table(self, title: str, columns: Iterable[str], rows: Iterable[list[Cell]], kind: str, note: str = "") -> Data:
        words = self._words
        return {
            "title": words(title),
            "columns": list(map(words, columns)),
            "rows": list(rows),
            "kind": kind,
            "note": words(note),
        }

    def game_row(self, entry: Entry) -> list[Cell]:
        unknown = self._words("unknown")
        return [
            [(self.title(entry), entry.address)],
            *text(entry.score or unknown),
            [self._name(self._event_of.get(entry.address))],
            *text(entry.date or unknown, entry.round or "–", entry.opening or "–"),
        ]

    def games_table(self, entries: Iterable[Entry], title: str = "games") -> Data:
        return self._table(
            title, ("players", "result", "event", "date", "round", "opening"), map(self.game_row, entries), "games"
        )

    @staticmethod
    def _record(meetings: Sequence[Meeting]) -> list[Cell]:
        counts = [sum(meeting.points == points for meeting in meetings) for points in (1, 0.5, 0)]
        return text(len(meetings), *counts, f"{halves(total(meetings))}/{sum(counts)}")

    def _records(self, title: str, first: str, rows: Iterable[tuple[Part, Sequence[Meeting]]]) -> Data:
        columns = (first, "games", "won", "drawn", "lost", "score")
        return self._table(title, columns, ([[part], *self._record(meetings)] for part, meetings in rows), "numbers")

    def players_table(self) -> Data:
        ordered = sorted(self.meetings, key=lambda player: player.text.casefold())
        return self._records("", "player", ((self._name(player), self.meetings[player]) for player in ordered))

    def player_tables(self, player: Name) -> list[Data]:
        meetings = self.meetings[player]
        several = len({meeting.entry.game for meeting in meetings}) > 1
        by_side: dict[Part, list[Meeting]] = defaultdict(list)
        by_opponent: dict[Part, list[Meeting]] = defaultdict(list)
        for meeting in sorted(meetings, key=lambda meeting: (meeting.entry.game, meeting.side)):
            by_side[meeting.entry.sides[meeting.side] + f" ({meeting.entry.game})" * several, ""].append(meeting)
            by_opponent[self._name(meeting.opponent)].append(meeting)
        return [
            self._records("score", "side", [*by_side.items(), ((self._words("total"), ""), meetings)]),
            self._records(
                "head_to_head", "opponent", sorted(by_opponent.items(), key=lambda row: (-len(row[1]), row[0]))
            ),
            self.games_table(meeting.entry for meeting in meetings),
        ]

    def events_table(self) -> Data:
        rows = (
            [
                [self._name(event)],
                *text(len(games), min(filter(None, (game.date for game in games)), default=self._words("unknown"))),
            ]
            for event, games in self.events.items()
        )
        return self._table("", ("event", "games", "date"), rows, "numbers")

    def event_tables(self, event: Name) -> list[Data]:
        games = sorted(self.events[event], key=lambda entry: (natural(entry.round), entry.date, entry.address))
        meetings = meetings_by_player(games, self.players)
        placings, round_robin = standings(meetings), is_round_robin(meetings)
        columns, cells = _crosstable(placings) if round_robin else _rounds(placings)
        rows = (
            [
                *text(number if placing.place == number else f"{number} (={placing.place})"),
                [self._name(placing.player)],
                *text(halves(placing.points), f"{placing.tie_break:g}"),
                *row,
            ]
            for number, (placing, row) in enumerate(zip(placings, cells, strict=True), 1)
        )
        heading = ("#", "player", "points", "SB" if round_robin else "BH", *columns)
        note = "tie_break_sb" if round_robin else "tie_break_bh"
        return [self._table("standings", heading, rows, "standings", note)] * bool(placings) + [self.games_table(games)]

    def openings(self) -> dict[str, list[Entry]]:
        found: dict[str, list[Entry]] = defaultdict(list)
        for entry in self.entries:
            if entry.opening:
                found[entry.opening].append(entry)
        return dict(sorted(found.items()))

    def openings_table(self, places: Mapping[str, str]) -> Data:
        rows = (
            [
                [(name, places[name])],
                *text(len(games), *(sum(game.result == r for game in games) for r in ("1-0", "1/2-1/2", "0-1"))),
            ]
            for name, games in self.openings().items()
        )
        return self._table("openings", ("opening", "games", "1–0", "½–½", "0–1"), rows, "numbers")

    def trees(self) -> list[Data]:
        """One for each kind of game."""
        trees = []
        for game in sorted({entry.game for entry in self.entries if entry.lines}):
            lines = [
                (moves, points, entry) for entry in self.entries if entry.game == game for moves, points in entry.lines
            ]
            trees.append({"game": game, "branches": self._branches(lines, 0, max(2, len(lines) // _TREE_BRANCHES))})
        return trees

    def _branches(
        self, lines: Sequence[tuple[Sequence[str], float | None, Entry]], depth: int, fewest: int
    ) -> list[Data]:
        by_move: dict[str, list[tuple[Sequence[str], float | None, Entry]]] = defaultdict(list)
        for line in lines:
            if depth < len(line[0]):
                by_move[line[0][depth]].append(line)
        branches = []
        for move, following in sorted(by_move.items(), key=lambda branch: (-len(branch[1]), branch[0])):
            scores = [1 - points if depth % 2 else points for _, points, _ in following if points is not None]
            further = self._branches(following, depth + 1, fewest) if len(following) >= fewest else []
            games = dict.fromkeys((self.title(entry), entry.address) for _, _, entry in following)
            score = round(100 * sum(scores) / len(scores)) if scores else None
            branches.append(
                {
                    "move": move,
                    "count": len(following),
                    "score": score,
                    "branches": further,
                    "games": [] if further else [*games][:8],
                }
            )
        return branches


def _crosstable(placings: Sequence[Placing]) -> tuple[list[str], list[list[Cell]]]:
    rows = [
        [
            [("×", "")]
            if other is placing
            else [(halves(m.points), m.entry.address) for m in placing.meetings if m.opponent == other.player]
            for other in placings
        ]
        for placing in placings
    ]
    return [str(number) for number in range(1, len(placings) + 1)], rows


def _rounds(placings: Sequence[Placing]) -> tuple[list[str], list[list[Cell]]]:
    """Each cell gives the result, and the opponent's row in brackets."""
    row_of = {placing.player: str(number) for number, placing in enumerate(placings, 1)}
    played: list[dict[str, Cell]] = []
    for placing in placings:
        played.append(defaultdict(list))
        for count, meeting in enumerate(placing.meetings, 1):
            label = f"{halves(meeting.points)}\xa0({row_of[meeting.opponent] if meeting.opponent else '?'})"
            # Round 3.12 is board 12 of round 3.
            played[-1][meeting.entry.round.partition(".")[0] or str(count)].append((label, meeting.entry.address))
    rounds = sorted({name for row in played for name in row}, key=natural)[:_MOST_ROUNDS]
    return [f"R{name}" for name in rounds], [[row.get(name, []) for name in rounds] for row in played]
