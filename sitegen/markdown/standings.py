"""The `standings` fence: a file of results as a table or a bracket, with each round's pairings."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from html import escape
from pathlib import Path

from sitegen.blocks.fence import read_keys
from sitegen.blocks.includes import Folder
from sitegen.games.game_files import is_file_of
from sitegen.games.registry import games
from sitegen.markdown.pictures import is_pattern
from sitegen.markdown.spreadsheet import numbered_rows
from sitegen.options import Options, Value
from sitegen.problems import AuthorError, Location, Mistake, Problems, quoted, suggest
from sitegen.results.archived import link_to_game
from sitegen.results.checks import report_odd_rounds, report_repeats, with_one_spelling
from sitegen.results.game_files import read_games
from sitegen.results.html import rounds_html
from sitegen.results.knockout import knockout_html
from sitegen.results.pairings import Pairing, name_key, with_rounds
from sitegen.results.ranking import entrants, looks_like_round_robin, ranking_html
from sitegen.results.sheet import Row, read_sheet
from sitegen.results.teams import teams_html
from sitegen.results.trf import is_trf, read_trf
from sitegen.source import Source
from sitegen.tournaments.tie_breaks import TieBreak, tie_break_named
from sitegen.words import Words

KEYS = ("file", "format", "tiebreaks", "match_points", "event", "caption", "encoding")
FORMATS = ("round-robin", "swiss", "knockout", "teams")
_LARGEST_CROSSTABLE, _MOST_ROUNDS = 100, 100


class StandingsFence:
    """`matching` gives the published files that a pattern matches, and `meetings_of` a pair's archived games."""

    def __init__(
        self,
        folder: Folder,
        words: Words,
        problems: Problems,
        link: Callable[[str, Callable[[], Location]], str],
        matching: Callable[[Value], Sequence[str]],
        meetings_of: Callable[[str], str],
    ) -> None:
        self._folder, self._words, self._problems = folder, words, problems
        self._link, self._matching, self._meetings_of = link, matching, meetings_of

    def html(self, body: Source, encoding: Value | None) -> str | None:
        """None for a table that was typed as code. Raises AuthorError."""
        slips = Problems()
        options, rest = read_keys(body, KEYS, slips)
        if not re.search(r"\.[\w*]+$", options.text("file")):
            hint = "for a table, name a spreadsheet of results, as in file: results.csv"
            self._problems.notice(body.at(), "this names no file of results, so it is shown as code", hint)
            return None
        self._problems += slips
        if rest.text.strip():
            self._problems.warn(rest.at(), "this text is left out", "a standings fence holds only its keys")
        pairings = self._read(options, options.get("encoding", encoding))
        caption = f"<p><strong>{escape(options.text('caption'))}</strong></p>" if "caption" in options else ""
        return f'<div class="sg-results">{caption}{self._tables(list(map(self._linked, pairings)), options)}</div>\n'

    def _files(self, file: Value) -> list[Path]:
        if not is_pattern(file.text):
            return [self._folder.find(file)]
        if not (names := self._matching(file)):
            raise AuthorError(file.where, f"no file matches {quoted(file.text)}", "count from this page's folder")
        return [self._folder.find(Value(name, file.where)) for name in names]

    def _read(self, options: Options, encoding: Value | None) -> list[Pairing]:
        pairings: list[Pairing] = []
        for path in self._files(options["file"]):
            if path.suffix.lower() in (".xlsx", ".xls", ".ods", ".numbers"):
                raise options.error(
                    "file", f"{quoted(path.name)} is a workbook", "save its sheet as CSV, and name that"
                )
            pairings += self._read_file(self._folder.read(path, encoding))
        events = list(dict.fromkeys(pairing.event for pairing in pairings if pairing.event))
        if event := options.text("event"):
            named = [pairing for pairing in pairings if name_key(pairing.event) == name_key(event)]
            if events and not named:
                raise options.error("event", f"no result is of the event {quoted(event)}", suggest(event, events))
            pairings = named or [pairing._replace(event=event) for pairing in pairings]
        elif len(set(map(name_key, events))) > 1:
            message = f"results of {len(events)} events are counted together"
            self._problems.notice(options["file"].where, message, f"to show one, add event: {events[0]}")
        pairings = with_one_spelling(pairings, self._problems)
        if not entrants(pairings):
            raise options.error("file", f"{quoted(options.text('file'))} has no pairings", "add a row for each game")
        return pairings

    def _read_file(self, source: Source) -> list[Pairing]:
        self._problems += source.doubts
        if is_trf(source):
            return read_trf(source, self._problems)
        is_sheet = source.name.lower().endswith((".csv", ".tsv"))
        if not is_sheet and any(is_file_of(game, source) for game in games().values()):
            return list(read_games(source, self._problems))
        lines = source.lines()
        _, rows = numbered_rows(source, self._problems)
        return read_sheet([Row(source.at(lines[line - 1][0]), cells) for line, cells in rows], self._problems)

    def _linked(self, pairing: Pairing) -> Pairing:
        link = pairing.game or link_to_game(pairing, self._meetings_of, self._problems)
        return pairing._replace(game=self._link(link, lambda: pairing.where)) if link else pairing

    def _tables(self, pairings: list[Pairing], options: Options) -> str:
        words, problems = self._words, self._problems
        kind = _format(options, pairings)
        for key, formats in (("tiebreaks", ("round-robin", "swiss")), ("match_points", ("teams",))):
            if key in options and kind not in formats:
                problems.warn(options[key].where, f"{key} has no effect with format: {kind}", "remove this line")
        if kind == "knockout":
            return knockout_html(pairings, words, problems)
        if kind == "teams":
            worth = options.parsed("match_points", _match_points) if "match_points" in options else (2, 1, 0)
            return teams_html(pairings, worth, words, problems)
        pairings = [pairing for pairing in pairings if pairing.first]
        if kind == "swiss":
            pairings = with_rounds(pairings)
            report_odd_rounds(pairings, problems)
            report_repeats(pairings, problems)
            if len({pairing.round for pairing in pairings}) > _MOST_ROUNDS:
                raise options.error("file", f"a Swiss has at most {_MOST_ROUNDS} rounds", "check the Round column")
        elif len(entrants(pairings)) > _LARGEST_CROSSTABLE:
            raise options.error("file", f"a round robin has at most {_LARGEST_CROSSTABLE} players", "use format: swiss")
        tie_breaks = options.parsed("tiebreaks", _tie_breaks) if "tiebreaks" in options else None
        dates = ((pairing.began or pairing.date).replace(".", "-").replace("/", "-") for pairing in pairings)
        began = min((date for date in dates if re.match(r"\d{4}(-\d\d|$)", date)), default="")
        return ranking_html(pairings, kind == "round-robin", tie_breaks, began, words) + rounds_html(pairings, words)


def _format(options: Options, pairings: Sequence[Pairing]) -> str:
    if "format" in options:
        text, where = options["format"]
        return Options(format=Value(text.replace(" ", "-"), where)).choice("format", FORMATS)
    if any(all(pairing.teams) for pairing in pairings):
        return "teams"
    if any("final" in pairing.round.lower() for pairing in pairings):
        return "knockout"
    if any(pairing.is_team_match for pairing in pairings):
        return "teams"
    return "round-robin" if looks_like_round_robin(pairings) else "swiss"


def _tie_breaks(text: str) -> list[TieBreak]:
    if text.lower() == "none":
        return []
    found = []
    for name in filter(None, map(str.strip, re.split("[,;]", text))):
        if not (tie_break := tie_break_named(name)):
            known = [one.name.lower().replace("_", "-") for one in TieBreak]
            raise Mistake(f"{quoted(name)} is not a tie-break", suggest(name, known))
        found.append(tie_break)
    return found


def _match_points(text: str) -> Sequence[float]:
    figures = re.findall(r"\d{0,3}½|\d{1,3}(?:\.\d)?", text)
    if len(figures) != 3:
        raise Mistake("match_points needs three numbers", "give those for a win, a draw and a loss, as in 3, 1, 0")
    return [float(figure.replace("½", ".5")) for figure in figures]
