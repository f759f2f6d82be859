"""A page that a command is given in place of a game file, and its games."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from sitegen.blocks.block import Block
from sitegen.blocks.fence import fence_types
from sitegen.blocks.includes import Folder
from sitegen.content.files import CONTENT, is_page
from sitegen.content.settings import Settings, load_settings
from sitegen.games.registry import games
from sitegen.markdown.fences import fence_names
from sitegen.options import Value
from sitegen.problems import Problems
from sitegen.source import Source
from sitegen.words import Words


def holds_a_page(source: Source) -> bool:
    if source.data:
        return False
    if fence_names(source.text) & fence_types().keys():
        return is_page(source.name) or not source.text.lstrip().startswith(("[", "(", ";"))
    return is_page(source.name) and (
        source.text.startswith(("---", "+++", "#"))
        or not any(game.recognises(source.text) for game in games().values())
    )


class PageFile(NamedTuple):
    source: Source
    folder: Folder
    settings: Settings

    def blocks(self, problems: Problems, keys_by_line: Mapping[int, Mapping[str, Value]] | None = None) -> list[Block]:
        """The keys win over those of the fence that opens on their line. Raises AuthorError."""
        from sitegen.content.pages import front_matter, page_defaults
        from sitegen.markdown.page import PageDocument, RenderContext
        from sitegen.render.page_games import PageGames

        fields, body = front_matter(self.source, problems)
        page_games = PageGames(problems, Words(), (self.settings.defaults, page_defaults(fields)[0]), self.folder)
        page_games.overriding_keys.update(keys_by_line or {})
        PageDocument(body, RenderContext(page_games, self.folder, Words(), lambda url, _: url, raw_html=True))
        return page_games.blocks


def page_file(source: Source, name: str, problems: Problems) -> PageFile:
    """With the settings of the site that holds the file `name`, if one does. Raises AuthorError."""
    path, source = Path(os.path.abspath(name)), replace(source, recorded=False)
    if content := next((folder for folder in path.parents if folder.name == CONTENT), None):
        return PageFile(source, Folder(content, path.parent, CONTENT), load_settings(content.parent, problems))
    return PageFile(source, Folder(path.parent, path.parent), Settings())
