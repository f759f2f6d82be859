"""An archive's tables, as the plain data that templates are given."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from sitegen.archive import names
from sitegen.archive.entries import Entry
from sitegen.archive.names import Name
from sitegen.archive.standings import Meeting, Placing, is_round_robin, meetings_by_player, standings, total
from sitegen.source import natural
from sitegen.theme.variables import Data
from sitegen.words import Words

_MOST_ROUNDS = 40


class LinkedText(NamedTuple):
    text: str
    address: str = ""  # empty for text that links nowhere


# A crosstable has two results in one cell where the players met twice.
TableCell = list[LinkedText]
TableRow = list[TableCell]


def _halves(points: float | None) -> str:
    if points is None:
        return "?"
    if points == 0.5:
        return "½"
    return f"{int(points)}½" if points % 1 else str(int(points))


def _cells(*values: object) -> TableRow:
    return [[LinkedText(str(value))] for value in values]


def _newest_last(entry: Entry) -> tuple[object, ...]:
    return entry.date[:1].isdecimal(), entry.date, entry.event, natural(entry.round), entry.address


class Library:
    """The games, indexed by player and by event."""

    def __init__(self, entries: Sequence[Entry], merges: Mapping[str, Sequence[str]], top: str, words: Words) -> None:
        self._words = words
        self.entries = sorted(entries, key=_newest_last, reverse=True)
        self.players = names.players((name for entry in entries for name in entry.players), merges, f"{top}players/")
        self.meetings = meetings_by_player(self.entries, self.players)
        self.events = _games_by_event(self.entries, f"{top}events/")
        self._event_of = {entry.address: event for event, games in self.events.items() for entry in games}

    def _link(self, name: Name | None) -> LinkedText:
        return LinkedText(name.text, name.address) if name else LinkedText(self._words("unknown"))

    def title(self, entry: Entry) -> str:
        if not any(entry.players):
            return entry.title or entry.opening or self._words("untitled")
        return " – ".join(self._link(self.players.get(name)).text for name in entry.players)

    def links_of(self, entry: Entry) -> list[LinkedText]:
        """The pages of a game's players and event."""
        found = [*(self.players.get(name) for name in entry.players), self._event_of.get(entry.address)]
        return [self._link(name) for name in found if name]

    def _table(self, title: str, columns: Iterable[str], rows: Iterable[TableRow], kind: str, note: str = "") -> Data:
        words = self._words
        return {
            "title": words(title),
            "columns": list(map(words, columns)),
            "rows": list(rows),
            "kind": kind,
            "note": words(note),
        }

    def game_row(self, entry: Entry) -> TableRow:
        unknown = self._words("unknown")
        return [
            [LinkedText(self.title(entry), entry.address)],
            *_cells(entry.score or unknown),
            [self._link(self._event_of.get(entry.address))],
            *_cells(entry.date or unknown, entry.round or "–", entry.opening or "–"),
        ]

    def games_table(self, entries: Iterable[Entry], title: str = "games") -> Data:
        columns = ("players", "result", "event", "date", "round", "opening")
        return self._table(title, columns, map(self.game_row, entries), "games")

    def _scores_table(self, title: str, heading: str, groups: Iterable[tuple[LinkedText, Sequence[Meeting]]]) -> Data:
        rows = []
        for label, meetings in groups:
            points = [meeting.points for meeting in meetings]
            won, drawn, lost = points.count(1), points.count(0.5), points.count(0)
            score = f"{_halves(total(meetings))}/{won + drawn + lost}"
            rows.append([[label], *_cells(len(meetings), won, drawn, lost, score)])
        return self._table(title, (heading, "games", "won", "drawn", "lost", "score"), rows, "numbers")

    def players_table(self) -> Data:
        ordered = sorted(self.meetings, key=lambda player: player.text.casefold())
        return self._scores_table("", "player", ((self._link(player), self.meetings[player]) for player in ordered))

    def player_tables(self, player: Name) -> list[Data]:
        meetings = self.meetings[player]
        plays_several_games = len({meeting.entry.game for meeting in meetings}) > 1
        by_side: dict[LinkedText, list[Meeting]] = defaultdict(list)
        by_opponent: dict[LinkedText, list[Meeting]] = defaultdict(list)
        for meeting in sorted(meetings, key=lambda meeting: (meeting.entry.game, meeting.side)):
            side = meeting.entry.sides[meeting.side]
            if plays_several_games:
                side += f" ({meeting.entry.game})"
            by_side[LinkedText(side)].append(meeting)
            by_opponent[self._link(meeting.opponent)].append(meeting)
        most_met = sorted(by_opponent, key=lambda opponent: (-len(by_opponent[opponent]), opponent))
        return [
            self._scores_table("score", "side", [*by_side.items(), (LinkedText(self._words("total")), meetings)]),
            self._scores_table("head_to_head", "opponent", ((name, by_opponent[name]) for name in most_met)),
            self.games_table(meeting.entry for meeting in meetings),
        ]

    def events_table(self) -> Data:
        rows = []
        for event, games in self.events.items():
            began = min((game.date for game in games if game.date), default=self._words("unknown"))
            rows.append([[self._link(event)], *_cells(len(games), began)])
        return self._table("", ("event", "games", "date"), rows, "numbers")

    def event_tables(self, event: Name) -> list[Data]:
        games = sorted(self.events[event], key=lambda entry: (natural(entry.round), entry.date, entry.address))
        if meetings := meetings_by_player(games, self.players):
            return [self._standings_table(meetings), self.games_table(games)]
        return [self.games_table(games)]

    def _standings_table(self, meetings: Mapping[Name, list[Meeting]]) -> Data:
        placings = standings(meetings)
        if is_round_robin(meetings):
            tie_break, note = "SB", "tie_break_sb"
            columns, results = _crosstable(placings)
        else:
            tie_break, note = "BH", "tie_break_bh"
            columns, results = _rounds(placings)
        rows = []
        for number, (placing, played) in enumerate(zip(placings, results, strict=True), 1):
            place = str(number) if placing.place == number else f"{number} (={placing.place})"
            points = _cells(_halves(placing.points), f"{placing.tie_break:g}")
            rows.append([*_cells(place), [self._link(placing.player)], *points, *played])
        return self._table("standings", ("#", "player", "points", tie_break, *columns), rows, "standings", note)

    def openings(self) -> dict[str, list[Entry]]:
        found: dict[str, list[Entry]] = defaultdict(list)
        for entry in self.entries:
            if entry.opening:
                found[entry.opening].append(entry)
        return dict(sorted(found.items()))

    def openings_table(self, addresses: Mapping[str, str]) -> Data:
        """`addresses` has those of the openings that have a page."""
        rows = []
        for name, games in self.openings().items():
            results = [game.result for game in games]
            counts = _cells(len(games), results.count("1-0"), results.count("1/2-1/2"), results.count("0-1"))
            rows.append([[LinkedText(name, addresses.get(name, ""))], *counts])
        return self._table("openings", ("opening", "games", "1–0", "½–½", "0–1"), rows, "numbers")


def _games_by_event(entries: Sequence[Entry], top: str) -> dict[Name, list[Entry]]:
    named: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        if entry.event:
            named[entry.event.casefold()].append(entry)
    groups: dict[str, list[Entry]] = defaultdict(list)
    titles = {}
    for name, games in named.items():
        # One name can cover several years' events, or a chess and a backgammon one.
        seasons, kinds = {game.season for game in games}, {game.game for game in games}
        title = names.commonest(game.event for game in games)
        for game in games:
            distinctions = []
            if len(seasons) > 1 and all(seasons):
                distinctions.append(game.season)
            if len(kinds) > 1:
                distinctions.append(game.game)
            key = " ".join([name, *distinctions])
            groups[key].append(game)
            titles[key] = f"{title} ({', '.join(distinctions)})" if distinctions else title
    addresses = names.addresses(titles, top)
    return {Name(titles[key], addresses[key]): games for key, games in groups.items()}


def _crosstable(placings: Sequence[Placing]) -> tuple[list[str], list[TableRow]]:
    """The headings, and each player's results against each other."""

    def results(placing: Placing, other: Placing) -> TableCell:
        if other is placing:
            return [LinkedText("×")]
        met = (meeting for meeting in placing.meetings if meeting.opponent == other.player)
        return [LinkedText(_halves(meeting.points), meeting.entry.address) for meeting in met]

    rows = [[results(placing, other) for other in placings] for placing in placings]
    return [str(number) for number in range(1, len(placings) + 1)], rows


def _rounds(placings: Sequence[Placing]) -> tuple[list[str], list[TableRow]]:
    """The headings, and each player's result in each round, with the opponent's row in brackets."""
    row_of = {placing.player: str(number) for number, placing in enumerate(placings, 1)}
    played = []
    for placing in placings:
        by_round: dict[str, TableCell] = defaultdict(list)
        for count, meeting in enumerate(placing.meetings, 1):
            opponent = row_of[meeting.opponent] if meeting.opponent else "?"
            # Round 3.12 is board 12 of round 3.
            name = meeting.entry.round.partition(".")[0] or str(count)
            by_round[name].append(LinkedText(f"{_halves(meeting.points)}\xa0({opponent})", meeting.entry.address))
        played.append(by_round)
    rounds = sorted({name for row in played for name in row}, key=natural)[:_MOST_ROUNDS]
    return [f"R{name}" for name in rounds], [[row.get(name, []) for name in rounds] for row in played]
