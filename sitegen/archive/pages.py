"""The jobs behind a page that says `archive:`: one to read each batch of games, and one for each page."""

from __future__ import annotations

import json
import posixpath
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from html import escape
from typing import TYPE_CHECKING, Any, NamedTuple

from sitegen.archive import names
from sitegen.archive.entries import Entry, entry_of, with_addresses
from sitegen.archive.library import Data, Library
from sitegen.blocks.block import Block, Prose
from sitegen.blocks.fence import GAME, Fence, FenceType
from sitegen.blocks.sheet import Sheet
from sitegen.content.files import CONTENT, output_path
from sitegen.content.pages import Page
from sitegen.content.site import Site
from sitegen.games.game_files import game_of, read_game_file, split_file
from sitegen.games.record import all_plies
from sitegen.games.registry import games
from sitegen.jobs import extras
from sitegen.jobs import pages as render
from sitegen.jobs.job import Facts, Job, JobContext, Product, digest
from sitegen.jobs.pages import PagePlan
from sitegen.options import Value
from sitegen.problems import AuthorError, Location
from sitegen.source import Source
from sitegen.theme.variables import Link, relative

if TYPE_CHECKING:
    from sitegen.build.plan import Plan

_BATCH_CHARACTERS = 20_000
_GAMES_ON_A_PAGE = 100
# Opening pages are spared in a large archive, whose index filters by opening just as well.
_MOST_OPENING_PAGES = 1_000


class Part(NamedTuple):
    """One game or match of a file, counted from 1."""

    game: str
    path: str
    number: int
    source: Source


def _read(context: JobContext, page: Page, part: Part, sheet: Sheet) -> list[Block]:
    game = games()[part.game]
    asked = {*context.settings.defaults, *page.defaults} & {"boards", f"{game.name}.boards"}
    keys = {"comments": Value("text")} | ({} if asked else {"boards": Value("notes")})
    return sheet.add(Fence(FenceType(game, GAME), part.source, part.source.at(), keys))


def survey_games(
    context: JobContext, data: tuple[Page, Sequence[Part]], _: Mapping[str, Facts], product: Product
) -> None:
    page, parts = data
    product.facts["entries"] = []
    for part in parts:
        found = Product()
        entry = entry_of(_read(context, page, part, render.new_sheet(context, page, found)))
        entry = (
            entry
            if entry.game
            else Entry(
                part.game,
                fingerprint=digest(part.source.data or part.source.text),
                opening_print=digest(part.source.data or part.source.text)[:6],
            )
        )
        product.facts["entries"].append(
            json.loads(json.dumps(entry))
        )  # the same whether or not it comes from the cache
        for problem in found.problems:
            if problem.where.file != part.source.name:
                product.problems.append(problem)
            else:
                # One broken game must not hold back the rest.
                severity = "warning" if problem.severity == "error" else problem.severity
                product.problems.append(
                    problem._replace(severity=severity, message=f"{entry.pairing}: {problem.message}")
                )


def find_mentions(_: JobContext, known_as: Mapping[str, str], facts: Mapping[str, Facts], product: Product) -> None:
    """Which pages include or link to each game."""
    for title, address, mentioned in (known["mentions"] for known in facts.values()):
        for game in dict.fromkeys(known_as[name] for name in mentioned if name in known_as):
            product.facts.setdefault(game, []).append([title, address])


def make_game_page(
    context: JobContext, data: tuple[PagePlan, Part], facts: Mapping[str, Facts], product: Product
) -> None:
    plan, part = data
    page, variables = plan.page, render.page_variables(context, plan)
    sheet = render.new_sheet(context, page, Product())  # the survey has reported the game's problems
    blocks = _read(context, page, part, sheet)
    fragments = list(sheet.html(blocks)) or [f"<p>{escape(context.words(page.language)('record_unreadable'))}</p>"]
    html = "".join(escape(piece.source.text) if isinstance(piece, Prose) else piece for piece in fragments)
    render.add_sheet(context, page, sheet, html, variables["page"], product)
    render.add_pictures(
        context, page, sheet.pictures(page.image_files or context.settings.image_files or "none"), product
    )
    mentions = [link for known in facts.values() for link in known[page.address]]
    variables["archive"] = variables["archive"] | {"mentions": mentions}
    if context.settings.search:
        notes = [note.text for block in blocks for ply in all_plies(block.record.plies) for note in ply.notes]
        product.facts["search"] = [page.title, page.language, " ".join([page.summary, *notes])]
    render.finish_page(context, plan, variables, product)


def _without_place(source: Source) -> Source:
    if source.data:  # a binary part has no line, and its format may be known by the file's name
        return source
    return Source(source.text.strip("\n"), recorded=True)


def _matches(path: Sequence[str], pattern: Sequence[str]) -> bool:
    """A * stays within one folder, and ** stands for any number of them."""
    if not pattern or not path:
        return not pattern and not path
    if pattern[0] == "**":
        return _matches(path, pattern[1:]) or _matches(path[1:], pattern) or len(pattern) == 1
    return (path[0] == pattern[0] or fnmatchcase(path[0], pattern[0])) and _matches(path[1:], pattern[1:])


class ArchivePlan:
    def __init__(self, plan: Plan, index: PagePlan, site: Site) -> None:
        self._plan, self._index, self._site = plan, index, site
        self._top, self._words = index.page.address, plan.context.words(index.page.language)
        self._mentions = f"{self._top}.mentions"
        self._known_as: dict[str, str] = {}
        # Without the title and the like, so that editing the archive's text does not make every game stale.
        page = index.page
        self._blank = Page("", "", page.language, "", image_files=page.image_files, defaults=page.defaults)
        self._around = index.around._replace(
            translations=(), course=(), previous=None, next=None, section=Link(page.title, self._top)
        )
        parts = list(self._parts())
        entries, shared = self._entries(parts)
        self._library = Library([entry for entry, _ in entries], site.settings.names, self._top, self._words)
        for entry, part in entries:
            self._add_game(entry, part)
        for address, alike in shared.items():
            self._add(address, self._library.title(alike[0]), [self._library.games_table(alike, "")])
        self._add_index()
        self._add_tables()

    def _parts(self) -> Iterator[Part]:
        page, problems, paths = self._index.page, self._plan.problems, dict[str, None]()
        unmatched = []
        for pattern in page.archive:
            wanted = posixpath.normpath(posixpath.join(posixpath.dirname(page.path), pattern.text.replace("\\", "/")))
            found = [
                path
                for path in self._site.files
                if _matches(path.lower().split("/"), wanted.lstrip("/").lower().split("/")[:20])
            ]
            paths.update(dict.fromkeys(found))
            # A list often names kinds of file that the club has none of yet.
            if not found and not ("*" in pattern.text and len(page.archive) > 1):
                unmatched.append(pattern)
        for pattern in unmatched if paths else page.archive:
            hint = (
                "patterns are counted from this page's folder and stay inside content/, as in 'games/*' or '**/*.txt'"
            )
            problems.warn(pattern.where, f"no file matches {pattern.text}", hint)
        for path in paths:
            try:
                source = read_game_file(self._site.content / path, f"{CONTENT}/{path}")
                game = game_of(source)
                parts = split_file(game, source)
            except AuthorError as error:
                problems.append(error.problem._replace(severity="warning"))
                continue
            yield from (Part(game.name, path, number, part) for number, part in enumerate(parts, 1))

    def _survey(self, parts: Sequence[Part]) -> list[Entry]:
        batches: list[list[Part]] = []
        size = 0
        for part in parts:
            if not batches or size > _BATCH_CHARACTERS or part.number == 1:
                batches.append([])
                size = 0
            batches[-1].append(part)
            size += len(part.source.text or part.source.data)
        jobs = [
            Job(
                f"{self._top}:{batch[0].path}:{batch[0].number}",
                survey_games,
                (self._blank, batch),
                self._index.page.where,
            )
            for batch in batches
        ]
        return [Entry(*row) for facts in self._plan.survey(jobs).values() for row in facts["entries"]]

    def _entries(self, parts: Sequence[Part]) -> tuple[list[tuple[Entry, Part]], dict[str, list[Entry]]]:
        """Each game once. Of exact duplicates, the copy with the most text is kept, since it has the notes."""
        copies: dict[tuple[str, ...], list[tuple[Entry, Part]]] = {}
        for entry, part in zip(self._survey(parts), parts, strict=True):
            copies.setdefault(entry.identity, []).append((entry, part))
        kept = [
            max(alike, key=lambda copy: len(copy[1].source.text.split() or copy[1].source.data))
            for alike in copies.values()
        ]
        entries, shared = with_addresses([entry for entry, _ in kept], self._top)
        for entry, (_, chosen), alike in zip(entries, kept, copies.values(), strict=True):
            self._known_as[entry.address] = entry.address
            for _, part in alike:
                name = f"{part.path}#{part.number}"
                self._known_as[name] = entry.address
                self._plan.catalog.setdefault(name, entry.address)
                if part is not chosen:
                    message = f"{entry.pairing} is a duplicate of the game at {chosen.source.at()}"
                    self._plan.problems.warn(part.source.at(), message, "it is shown once; remove one copy")
        return [(entry, part) for entry, (_, part) in zip(entries, kept, strict=True)], shared

    def _page(self, address: str, title: str, template: str, **archive: Any) -> PagePlan:
        sections = [(self._words(name), f"{self._top}{name}/") for name in ("players", "events", "openings")]
        usual = {"tables": [], "trees": [], "pages": [], "number": 1, "data": "", "links": [], "mentions": []}
        more = {"archive": usual | {"sections": [(self._words("games"), self._top), *sections]} | archive}
        return PagePlan(replace(self._blank, address=address, title=title), self._around, template, more=more)

    def _add(self, address: str, title: str, tables: list[Data], **archive: Any) -> None:
        self._plan.add_page(
            self._page(address, title, "archive.html", tables=tables, **archive), self._index.page.where
        )

    def _add_game(self, entry: Entry, part: Part) -> None:
        plan = self._page(
            entry.address,
            self._library.title(entry),
            "game.html",
            links=self._library.links_of(entry),
            score=entry.score,
        )
        summary = " · ".join(filter(None, (entry.event, entry.date, entry.opening, entry.score)))
        plan = plan._replace(page=replace(plan.page, summary=summary))
        # Where it stands in its file is left out, so that adding a game above it changes nothing.
        data = plan, part._replace(number=0, source=_without_place(part.source))
        self._plan.add(
            Job(output_path(entry.address), make_game_page, data, part.source.at(), (self._mentions,), (entry.address,))
        )
        self._plan.list_in_sitemap(plan.page)

    def _add_index(self) -> None:
        library, top, size = self._library, self._top, _GAMES_ON_A_PAGE
        pages = [top, *(f"{top}page/{number}/" for number in range(2, -(-len(library.entries) // size) + 1))]
        for number, address in enumerate(pages):
            table = library.games_table(library.entries[number * size : (number + 1) * size], "")
            plan = self._page(
                address,
                self._index.page.title,
                "archive.html",
                tables=[table],
                pages=pages,
                number=number + 1,
                data=f"{top}games.js",
            )
            self._plan.add_page(plan if number else self._index._replace(template=plan.template, more=plan.more))
        # A script and not JSON, so that it loads from a folder on disk as well.
        rows = [
            [[label, link and relative(link, top)] for ((label, link),) in library.game_row(entry)]
            for entry in library.entries
        ]
        script = f"window.sitegenGames = {json.dumps(rows, separators=(',', ':'))};\n"
        self._plan.add(Job(f"{top}games.js", extras.make_text, (f"{top}games.js", script), self._index.page.where))

    def _add_tables(self) -> None:
        library, top, words = self._library, self._top, self._words
        self._add(f"{top}players/", words("players"), [library.players_table()])
        for player in library.meetings:
            self._add(player.address, player.text, library.player_tables(player))
        self._add(f"{top}events/", words("events"), [library.events_table()])
        for event in library.events:
            self._add(event.address, event.text, library.event_tables(event))
        openings = library.openings()
        places = names.addresses({name: name for name in openings}, f"{top}openings/")
        if len(openings) > _MOST_OPENING_PAGES:
            places = dict.fromkeys(openings, "")
        self._add(f"{top}openings/", words("openings"), [library.openings_table(places)], trees=library.trees())
        for name, entries in openings.items():
            if places[name]:
                self._add(places[name], name, [library.games_table(entries, "")])

    def add_mentions(self, pages: tuple[str, ...]) -> None:
        self._plan.add(Job(self._mentions, find_mentions, self._known_as, Location(""), pages, ("mentions",)))
