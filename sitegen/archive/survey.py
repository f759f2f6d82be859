"""Finds and reads the games behind a page that says `archive:`, and gives each its address."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import msgspec

from sitegen.archive.entries import Entry, entry_of, with_addresses, written_tie_breaks
from sitegen.archive.game_page import read_game
from sitegen.blocks.fence import default_encoding, defaults_for
from sitegen.blocks.second_opinions import add_second_opinions
from sitegen.content.files import CONTENT, below
from sitegen.content.pages import Page
from sitegen.content.references import ArchivePattern
from sitegen.content.site import Site
from sitegen.games.game_files import game_of, read_game_file, split_file
from sitegen.jobs.facts import Facts
from sitegen.jobs.job import Job, JobContext, JobOutput, digest
from sitegen.problems import AuthorError, Location, Problem, Problems, our_fault, quoted
from sitegen.source import Source
from sitegen.tournaments.tie_breaks import TieBreak, tie_break_named

_BATCH_CHARACTERS = 20_000


class GameText(NamedTuple):
    """One game or match of a file."""

    game: str
    path: str
    number: int  # counted from 1
    source: Source

    def length(self) -> int:
        """In words, which line breaks do not change; for a binary format, in bytes."""
        return len(self.source.text.split() or self.source.data)


class ArchivedGame(NamedTuple):
    entry: Entry
    text: GameText


@dataclass(frozen=True)
class Archive:
    games: tuple[ArchivedGame, ...]  # each once
    # The addresses that several games would share. Each becomes a page that lists them.
    shared_addresses: Mapping[str, Sequence[Entry]]
    # The address of each game by its `file#number`, duplicates included. In a match, it may end in an anchor.
    addresses: Mapping[str, str]
    problems: tuple[Problem, ...]


def survey_archive(index: Page, site: Site, run: Callable[[Sequence[Job]], Sequence[Facts]]) -> Archive:
    """`run` gives the facts of each job, from the cache where it can."""
    problems = Problems()
    texts = list(_game_texts(_matching_files(index, site.files, problems), index, site, problems))
    jobs = [
        ReadGamesJob(owner=index.where, archive=index.address, page=blank_page(index), texts=tuple(batch))
        for batch in batches(texts)
    ]
    entries = [msgspec.convert(fields, Entry) for facts in run(jobs) for fields in facts.entries]

    copies: dict[tuple[str, ...], list[ArchivedGame]] = {}
    for entry, text in zip(entries, texts, strict=True):
        copies.setdefault(entry.identity, []).append(ArchivedGame(entry, text))
    # Of exact duplicates, the copy with the most text is kept, since it has the notes.
    kept = [max(alike, key=lambda copy: copy.text.length()) for alike in copies.values()]
    placed, shared = with_addresses([game.entry for game in kept], below(index.address))
    games = tuple(ArchivedGame(entry, game.text) for entry, game in zip(placed, kept, strict=True))

    addresses, first_numbers = {}, _first_numbers(entries, texts)
    for game in games:
        for copy in copies[game.entry.identity]:
            first = first_numbers[copy.text.path, copy.text.number]
            addresses[f"{copy.text.path}#{first}"] = game.entry.address
            for number, anchor in enumerate(copy.entry.later_games, first + 1):
                addresses[f"{copy.text.path}#{number}"] = f"{game.entry.address}#{anchor}"
            if copy.text is not game.text:
                message = f"{game.entry.pairing} is a duplicate of the game at {game.text.source.at()}"
                problems.warn(copy.text.source.at(), message, "it is shown once; remove one copy")
    return Archive(games, shared, addresses, tuple(problems))


def _first_numbers(entries: Sequence[Entry], texts: Sequence[GameText]) -> dict[tuple[str, int], int]:
    """For each part of each file, the number that `game:` has for its first game."""
    numbers, counted = {}, Counter[str]()
    for entry, text in zip(entries, texts, strict=True):
        numbers[text.path, text.number] = counted[text.path] + 1
        counted[text.path] += 1 + len(entry.later_games)
    return numbers


def blank_page(index: Page) -> Page:
    """What games take from the archive's page. Without its title and the like, editing it leaves them current."""
    return Page("", "", index.language, "", image_files=index.image_files, defaults=index.defaults)


@dataclass(frozen=True, kw_only=True)
class ReadGamesJob(Job):
    """Writes nothing. Its facts are the entries of a batch of games."""

    archive: str  # its address
    page: Page
    texts: tuple[GameText, ...]

    @property
    def name(self) -> str:
        return f"{self.archive}:{self.texts[0].path}:{self.texts[0].number}"

    def make(self, context: JobContext, facts: Mapping[str, Facts], output: JobOutput) -> None:
        entries = [self._read(text, context, output) for text in self.texts]
        output.facts = Facts(entries=tuple(map(msgspec.to_builtins, entries)))

    def _read(self, text: GameText, context: JobContext, output: JobOutput) -> Entry:
        found = Problems()
        blocks = read_game(context, self.page, text.game, text.source, found)
        add_second_opinions(blocks, output.engine_memory, found)
        entry = None
        if blocks:
            with found.guarded(text.source.at()):
                entry = entry_of(blocks)
            for name in written_tie_breaks(blocks[0].record):
                if not tie_break_named(name):
                    hint = f"write {', '.join(tie_break.value for tie_break in TieBreak)}, with commas between"
                    found.notice(text.source.at(), f"the tie-break {quoted(name)} is unknown, and is skipped", hint)
        if entry is None:
            fingerprint = digest(text.source.data or text.source.text)
            entry = Entry(text.game, fingerprint=fingerprint, opening_print=fingerprint[:6])
        for problem in found:
            if problem.where.file == text.source.name:
                # One broken game must not hold back the rest.
                severity = "warning" if problem.severity == "error" else problem.severity
                problem = problem._replace(severity=severity, message=f"{entry.pairing}: {problem.message}")
            output.problems.append(problem)
        return entry


def _matching_files(index: Page, files: Sequence[str], problems: Problems) -> list[str]:
    paths, unmatched = [], []
    for pattern in index.archive:
        found = list(filter(ArchivePattern.of(index, pattern.text).matches, files))
        paths += found
        # A list often names kinds of file that the club has none of yet.
        may_be_empty = "*" in pattern.text and len(index.archive) > 1
        if not found and not may_be_empty:
            unmatched.append(pattern)
    for pattern in unmatched if paths else index.archive:
        hint = "patterns are counted from this page's folder and stay inside content/, as in 'games/*' or '**/*.txt'"
        problems.warn(pattern.where, f"no file matches {pattern.text}", hint)
    return list(dict.fromkeys(paths))


def _game_texts(paths: Sequence[str], index: Page, site: Site, problems: Problems) -> Iterator[GameText]:
    for path in paths:
        try:
            yield from texts_of_file(path, index, site, problems)
        except AuthorError as error:
            problems.append(error.problem._replace(severity="warning"))
        except Exception as error:
            problems.append(our_fault(error, Location(f"{CONTENT}/{path}", 1), "warning"))


def texts_of_file(path: str, index: Page, site: Site, problems: Problems) -> list[GameText]:
    """Read with the encoding that the page `index` or the settings give. Raises AuthorError."""
    defaults = (site.settings.defaults, index.defaults)
    encoding = default_encoding(defaults)
    source = read_game_file(site.content / path, f"{CONTENT}/{path}", encoding)
    game = game_of(source)
    if (games_own := defaults_for(game, defaults).get("encoding")) != encoding:
        source = read_game_file(site.content / path, source.name, games_own)
    problems += source.doubts
    return [GameText(game.name, path, number, part) for number, part in enumerate(split_file(game, source), 1)]


def batches(texts: Sequence[GameText]) -> list[list[GameText]]:
    """Each file starts a batch, so that a change to one file leaves the others' batches current."""
    found: list[list[GameText]] = []
    size = 0
    for text in texts:
        if text.number == 1 or size > _BATCH_CHARACTERS:
            found.append([])
            size = 0
        found[-1].append(text)
        size += len(text.source.text or text.source.data)
    return found
