"""One game of an archive: reading it, and the job that makes its page."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from html import escape

from sitegen.blocks.block import Block
from sitegen.blocks.fence import GAME, Fence, FenceType, defaults_for
from sitegen.blocks.includes import Folder
from sitegen.blocks.reading import BlockReader
from sitegen.content.files import CONTENT
from sitegen.content.pages import Page
from sitegen.games.registry import games
from sitegen.jobs.facts import NO_FACTS, Facts, PageName
from sitegen.jobs.job import JobContext, JobOutput
from sitegen.jobs.page_content import add_games, add_pictures, new_page_games
from sitegen.jobs.pages import PageJob
from sitegen.jobs.search_text import search_text
from sitegen.layout.nodes import Prose
from sitegen.options import Value
from sitegen.problems import Problem, Problems, is_our_fault, our_fault
from sitegen.render.html import Fragment
from sitegen.render.page_games import PageGames
from sitegen.render.web_addresses import linked
from sitegen.source import Source


def read_game(context: JobContext, page: Page, game_name: str, source: Source, problems: Problems) -> list[Block]:
    """As a fence on `page` would be read, but with the usual artwork, since nothing is drawn."""
    artwork = games()[game_name].artwork
    defaults = tuple(
        {key: value for key, value in layer.items() if key.rpartition(".")[2] not in artwork}
        for layer in (context.settings.defaults, page.defaults)
    )
    reader = BlockReader(problems, context.words(page.language), defaults)
    return reader.read(game_fence(context, page, game_name, source))


def games_for_file_page(context: JobContext, page: Page, game_name: str, output: JobOutput) -> PageGames:
    """For a page made from a game file. Only its artwork's problems are reported, since a survey has the rest."""
    # Its defaults come from the front matter of the page that named the file.
    index = next((value.where.file for value in page.defaults.values()), "").removeprefix(f"{CONTENT}/")
    folder = Folder(context.content, context.content / posixpath.dirname(index), CONTENT, output.read)
    page_games, game = new_page_games(context, page, JobOutput(), folder), games()[game_name]
    options = defaults_for(game, (context.settings.defaults, page.defaults))
    page_games.reader.artwork.load(game, options, output.problems)
    return page_games


def game_fence(context: JobContext, page: Page, game_name: str, source: Source) -> Fence:
    keys = {"comments": Value("text")}
    asked = {*context.settings.defaults, *page.defaults}
    if "boards" not in asked and f"{game_name}.boards" not in asked:
        keys["boards"] = Value("notes")
    return Fence(FenceType(games()[game_name], GAME), source, source.at(), keys)


def html_of(fragments: Iterable[Fragment]) -> str:
    """Text from a game file is never Markdown."""
    return "".join(_as_text(piece) if isinstance(piece, Prose) else piece for piece in fragments)


def _as_text(prose: Prose) -> str:
    if prose.inline:
        return linked(prose.source.text)
    return "".join(f"<p>{linked(paragraph)}</p>" for paragraph in re.split(r"\n\s*\n", prose.source.text.strip()))


@dataclass(frozen=True, kw_only=True)
class GamePageJob(PageJob):
    """Reports no problem in reading the game, since the survey has."""

    game: str
    source: Source
    mentions_job: str

    @property
    def needs(self) -> tuple[str, ...]:
        return (self.mentions_job,)

    def pick(self, facts: Facts) -> Facts:
        return Facts(mentioned_by={self.page.address: self._mentioning_pages(facts)})

    def _mentioning_pages(self, facts: Facts) -> tuple[PageName, ...]:
        return (facts.mentioned_by or {}).get(self.page.address, ())

    def fault(self, error: Exception) -> Problem:
        """A warning, since one game must not hold back the rest."""
        return our_fault(error, self.owner, "warning")

    def make(self, context: JobContext, facts: Mapping[str, Facts], output: JobOutput) -> None:
        page, settings, data = self.page, context.settings, self.variables(context)
        page_games = games_for_file_page(context, page, self.game, output)
        html = html_of(page_games.html(page_games.add(game_fence(context, page, self.game, self.source))))
        if not html:
            html = f"<p>{escape(context.words(page.language)('record_unreadable'))}</p>"
        data["page"] |= add_games(context, page, page_games, html, output)
        add_pictures(context, page, page_games.pictures(page.image_files or settings.image_files or "none"), output)
        if page_games.blocks:
            faults = filter(is_our_fault, page_games.problems)
            output.problems += [fault._replace(severity="warning", where=self.owner) for fault in faults]

        mentions = self._mentioning_pages(facts.get(self.mentions_job, NO_FACTS))
        data["archive"] = data["archive"] | {"mentions": list(mentions)}
        if settings.search:
            found_by = search_text(page, page.summary, page_games.blocks)._replace(is_game=True)
            output.facts = output.facts._replace(search=found_by)
        self.render(context, data, output)
