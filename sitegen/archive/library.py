"""An archive's tables, as the plain data that templates are given."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from sitegen.archive import names
from sitegen.archive.editions import editions, first_date, year_of
from sitegen.archive.entries import Entry
from sitegen.archive.names import Name
from sitegen.archive.standings import Meeting, RankedEvent, is_casual, meetings_by_player, ranked_event, total
from sitegen.source import natural
from sitegen.theme.variables import Data
from sitegen.tournaments.model import ByeKind, Outcome
from sitegen.tournaments.standings import Placing, standings
from sitegen.tournaments.tie_breaks import TieBreak
from sitegen.words import Words

_MOST_ROUNDS = 40
_NOTES: dict[tuple[TieBreak, ...], str] = {
    (TieBreak.SONNEBORN_BERGER,): "tie_break_sb",
    (TieBreak.BUCHHOLZ,): "tie_break_bh",
}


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
        # An event with several editions keeps its page, which lists them.
        self._editions = {event: found for event, games in self.events.items() if (found := _editions(event, games))}
        for found in self._editions.values():
            self.events |= found
        self._event_of = {entry.address: event for event, games in self.events.items() for entry in games}
        self._player_at = {player.address: player for player in self.meetings}

    def _link(self, name: Name | None) -> LinkedText:
        return LinkedText(name.text, name.address) if name else LinkedText(self._words("unknown"))

    def title(self, entry: Entry) -> str:
        if not any(entry.players):
            return entry.title or entry.opening or self._words("untitled")
        return " – ".join(
            name if names.is_bye(name) else self._link(self.players.get(name)).text for name in entry.players
        )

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
        events = [event for event in self.events if event not in self._editions]
        events.sort(key=lambda event: max(map(_newest_last, self.events[event])), reverse=True)
        return self._events_table(events)

    def _events_table(self, events: Iterable[Name]) -> Data:
        rows = []
        for event in events:
            games = self.events[event]
            began = min((game.date for game in games if game.date), default=self._words("unknown"))
            rows.append([[self._link(event)], *_cells(len(games), began)])
        return self._table("", ("event", "games", "date"), rows, "numbers")

    def event_tables(self, event: Name) -> list[Data]:
        if event in self._editions:
            return [self._events_table(self._editions[event]), self.games_table(self.events[event])]
        games = sorted(self.events[event], key=lambda entry: (natural(entry.round), entry.date, entry.address))
        if ranked := ranked_event(games, self.players):
            return [self._standings_table(ranked), self.games_table(games)]
        return [self.games_table(games)]

    def _standings_table(self, event: RankedEvent) -> Data:
        placings = standings(event.tournament, event.tie_breaks)
        if event.tournament.round_robin:
            columns, results = _crosstable(placings)
        else:
            columns, results = _rounds(placings, event.round_names, self._words("archive_bye"))
        rows = []
        for number, (placing, played) in enumerate(zip(placings, results, strict=True), 1):
            place = str(number) if placing.place == number else f"{number} (={placing.place})"
            points = _cells(_halves(placing.points), *(f"{value:g}" for value in placing.tie_breaks))
            rows.append([*_cells(place), [self._link(self._player_at[placing.entrant])], *points, *played])
        tie_breaks = [tie_break.value for tie_break in event.tie_breaks]
        note = _NOTES.get(event.tie_breaks, "tie_break_columns")
        return self._table("standings", ("#", "player", "points", *tie_breaks, *columns), rows, "standings", note)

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


def _editions(event: Name, games: Sequence[Entry]) -> dict[Name, list[Entry]]:
    """Newest first, and empty unless there are several. The first of each year has the year for its address."""
    runs = [] if is_casual(games[0].event) else editions(games)
    if len(runs) < 2:
        return {}
    years = [min(map(year_of, run)) for run in runs]
    found = {}
    for number, (year, run) in enumerate(zip(years, runs, strict=True)):
        label = first_date(run) if years.count(year) > 1 else year
        folder = label if year in years[:number] else year
        found[Name(f"{event.text} ({label})", f"{event.address}{folder}/")] = run
    return dict(reversed(found.items()))


def _result(outcome: Outcome, suffix: str = "") -> LinkedText:
    """A forfeit is a plus or a minus, as on a wall chart."""
    text = _halves(outcome.points)
    if outcome.forfeit and outcome.points is not None:
        text = "+" if outcome.points else "−"
    return LinkedText(text + suffix, outcome.pairing.address if outcome.pairing else "")


def _crosstable(placings: Sequence[Placing]) -> tuple[list[str], list[TableRow]]:
    """The headings, and each player's results against each other."""

    def results(placing: Placing, other: Placing) -> TableCell:
        if other is placing:
            return [LinkedText("×")]
        return [_result(outcome) for outcome in placing.outcomes if outcome.opponent == other.entrant]

    rows = [[results(placing, other) for other in placings] for placing in placings]
    return [str(number) for number in range(1, len(placings) + 1)], rows


def _rounds(placings: Sequence[Placing], round_names: Sequence[str], bye: str) -> tuple[list[str], list[TableRow]]:
    """The headings, and each player's result in each round, with the opponent's row in brackets."""
    row_of = {placing.entrant: str(number) for number, placing in enumerate(placings, 1)}
    rows = []
    for placing in placings:
        row: TableRow = [[] for _ in round_names]
        for outcome in placing.outcomes:
            if outcome.bye is not ByeKind.ZERO_POINT:
                opponent = row_of[outcome.opponent] if outcome.opponent else bye
                row[outcome.round - 1].append(_result(outcome, f"\xa0({opponent})"))
        rows.append(row[:_MOST_ROUNDS])
    return [f"R{name}" for name in round_names[:_MOST_ROUNDS]], rows
