"""The jobs that make an archive's pages: its index, and one for each game, player, event and opening."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from sitegen.archive import names
from sitegen.archive.explorer import ExplorerJob
from sitegen.archive.game_page import GamePageJob
from sitegen.archive.library import Library
from sitegen.archive.move_tree import move_tree, played_lines
from sitegen.archive.survey import Archive, ArchivedGame, blank_page
from sitegen.content.files import below
from sitegen.jobs.facts import Facts, PageName
from sitegen.jobs.files import TextJob
from sitegen.jobs.job import Job, JobContext, JobOutput
from sitegen.jobs.pages import PageJob, page_addresses
from sitegen.problems import Location
from sitegen.source import Source
from sitegen.theme.variables import Data, Link, Surroundings, relative
from sitegen.words import Words

_GAMES_ON_A_PAGE = 100
# Opening pages are spared in a large archive, whose index filters by opening just as well.
_MOST_OPENING_PAGES = 1_000


def archive_jobs(archive: Archive, index: PageJob, context: JobContext, written: tuple[str, ...]) -> list[Job]:
    """`index` would make the archive's own page without its games. `written` names the jobs of all written pages."""
    top, words = index.page.address, context.words(index.page.language)
    library = Library([game.entry for game in archive.games], context.settings.names, below(top), words)
    pages = _ArchivePages(index, library, words)
    targets = {game.entry.address: game.entry.address for game in archive.games}
    targets |= {game: address.partition("#")[0] for game, address in archive.addresses.items()}
    mentions = MentionsJob(owner=Location(""), archive=top, games=targets, pages=written)
    return [
        *(pages.game(game, mentions.name) for game in archive.games),
        *(
            pages.tables(address, library.title(alike[0]), tables=[library.games_table(alike, "")])
            for address, alike in archive.shared_addresses.items()
        ),
        *pages.game_lists(),
        *pages.searchable("players", pages.players()),
        *pages.searchable("events", pages.events()),
        *pages.searchable("openings", pages.openings()),
        mentions,
    ]


@dataclass(frozen=True, kw_only=True)
class MentionsJob(Job):
    """Writes nothing. Finds the pages that include or link to each game, so that no game need ask every page."""

    archive: str  # its address
    games: Mapping[str, str]  # a game's address, by each name that a page may have for it
    pages: tuple[str, ...]

    @property
    def name(self) -> str:
        return f"{self.archive}.mentions"

    @property
    def needs(self) -> tuple[str, ...]:
        return self.pages

    def pick(self, facts: Facts) -> Facts:
        return Facts(mentions=facts.mentions)

    def make(self, context: JobContext, facts: Mapping[str, Facts], output: JobOutput) -> None:
        found: dict[str, list[PageName]] = {}
        for mentions in (known.mentions for known in facts.values() if known.mentions):
            for address in dict.fromkeys(self.games[name] for name in mentions.targets if name in self.games):
                found.setdefault(address, []).append(mentions.page)
        output.facts = Facts(mentioned_by={address: tuple(pages) for address, pages in found.items()})


def without_place(source: Source) -> Source:
    """Where a game stands in its file is left out of its job, so that adding a game above it changes nothing."""
    if source.data:  # a binary part has no line, and its format may be known by the file's name
        return source
    return Source(source.text.strip("\n"), recorded=True)


@dataclass(frozen=True)
class _ArchivePages:
    index: PageJob
    library: Library
    words: Words

    @property
    def top(self) -> str:
        return self.index.page.address

    def _around(self) -> Surroundings:
        section = Link(self.index.page.title, self.top)
        return self.index.around._replace(translations=(), course=(), previous=None, next=None, section=section)

    def _variables(self, **given: Any) -> Data:
        """`archive` in a template. docs/themes.md lists its keys."""
        sections = [PageName(self.words("games"), self.top)]
        sections += [
            PageName(self.words(name), f"{below(self.top)}{name}/") for name in ("players", "events", "openings")
        ]
        usual = {"tables": [], "trees": [], "pages": [], "number": 1, "data": "", "links": [], "mentions": []}
        return {"archive": usual | {"sections": sections} | given}

    def tables(self, address: str, title: str, /, **variables: Any) -> PageJob:
        return PageJob(
            owner=self.index.owner,
            page=replace(blank_page(self.index.page), address=address, title=title),
            around=self._around(),
            template="archive.html",
            more_variables=self._variables(**variables),
        )

    def searchable(self, section: str, jobs: Iterator[Job]) -> Iterator[Job]:
        """Lets search find each page of a section, but not the list of them."""
        for job in jobs:
            if isinstance(job, PageJob) and job.page.address != f"{below(self.top)}{section}/":
                job = replace(job, searched_as=self.words(section))
            yield job

    def game(self, game: ArchivedGame, mentions_job: str) -> GamePageJob:
        entry, library = game.entry, self.library
        summary = " · ".join(filter(None, (entry.event, entry.date, entry.opening, entry.score)))
        page = replace(blank_page(self.index.page), address=entry.address, title=library.title(entry), summary=summary)
        return GamePageJob(
            owner=game.text.source.at(),
            page=page,
            around=self._around(),
            template="game.html",
            more_variables=self._variables(links=library.links_of(entry), score=entry.score),
            game=game.text.game,
            source=without_place(game.text.source),
            mentions_job=mentions_job,
        )

    def game_lists(self) -> Iterator[Job]:
        """The archive's own page and those that continue it, and the script that filters all their games."""
        entries, script = self.library.entries, f"{below(self.top)}games.js"
        addresses = page_addresses(self.top, len(entries), _GAMES_ON_A_PAGE)
        for number, address in enumerate(addresses, 1):
            shown = entries[(number - 1) * _GAMES_ON_A_PAGE : number * _GAMES_ON_A_PAGE]
            tables = [self.library.games_table(shown, "")]
            job = self.tables(
                address, self.index.page.title, tables=tables, pages=list(addresses), number=number, data=script
            )
            if number == 1:
                job = replace(self.index, template=job.template, more_variables=job.more_variables)
            yield job
        yield TextJob(owner=self.index.owner, path=script, text=self._games_script())

    def _games_script(self) -> str:
        """A script and not JSON, so that it loads from a folder on disk as well. Its rows are the table's."""
        rows = [
            [[part.text, relative(part.address, below(self.top)) if part.address else ""] for (part,) in row]
            for row in map(self.library.game_row, self.library.entries)
        ]
        return f"window.sitegenGames = {json.dumps(rows, separators=(',', ':'))};\n"

    def players(self) -> Iterator[Job]:
        yield self.tables(f"{below(self.top)}players/", self.words("players"), tables=[self.library.players_table()])
        for player in self.library.meetings:
            yield self.tables(player.address, player.text, tables=self.library.player_tables(player))

    def events(self) -> Iterator[Job]:
        yield self.tables(f"{below(self.top)}events/", self.words("events"), tables=[self.library.events_table()])
        for event in self.library.events:
            yield self.tables(event.address, event.text, tables=self.library.event_tables(event))

    def openings(self) -> Iterator[Job]:
        library, top = self.library, f"{below(self.top)}openings/"
        openings = library.openings()
        addresses = {}
        if len(openings) <= _MOST_OPENING_PAGES:
            addresses = names.addresses({name: name for name in openings}, top)
        trees = []
        for game, lines in played_lines(library.entries, library.title, self.words).items():
            page = replace(blank_page(self.index.page), address=top)
            explorer = ExplorerJob(owner=self.index.owner, page=page, game=game, lines=tuple(lines))
            trees.append({"game": game, "branches": move_tree(lines), "explorer": explorer.name})
            yield explorer
        yield self.tables(top, self.words("openings"), tables=[library.openings_table(addresses)], trees=trees)
        for name, address in addresses.items():
            yield self.tables(address, name, tables=[library.games_table(openings[name], "")])
