"""The mistune plugin."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import mistune
from mistune.core import BlockState, InlineState
from mistune.plugins import Plugin

from sitegen.blocks.includes import Folder
from sitegen.blocks.prose import REFERENCE
from sitegen.markdown.document import KEY, Document
from sitegen.markdown.move_paragraphs import move_paragraphs
from sitegen.problems import Problem, Problems, hand_over
from sitegen.render.signs import with_signs_drawn
from sitegen.source import Source, tidy
from sitegen.words import Words

if TYPE_CHECKING:
    from sitegen.layout.fence import FenceLayout


def add_game_syntax(md: mistune.Markdown) -> None:
    """The rules and renderers. A Document must be in the env of each text that `md` parses."""
    # A rule with no start_chars turns off mistune's quick way through plain text.
    md.inline.register("sg_reference", REFERENCE, _parse_reference, before="codespan", start_chars="{")
    md.before_render_hooks.append(lambda _, state: state.env[KEY].gather(state))
    if md.renderer:
        md.renderer.register("sg_blocks", _render_blocks)
        md.renderer.register("sg_reference", _render_reference)


def _parse_reference(_: mistune.InlineParser, match: re.Match[str], state: InlineState) -> int:
    attrs = {"document": state.env[KEY], "role": match["sg_role"]}
    state.append_token({"type": "sg_reference", "raw": match["sg_text"], "attrs": attrs})
    return match.end()


def _render_blocks(_: mistune.BaseRenderer, document: Document, layout: FenceLayout) -> str:
    return document.blocks(layout)


def _render_reference(_: mistune.BaseRenderer, text: str, document: Document, role: str) -> str:
    return document.reference(role, text).html


def mistune_plugin(
    folder: str | os.PathLike[str] | None = None,
    *,
    language: str = "en",
    defaults: Mapping[str, object] | None = None,
    problems: list[Problem] | None = None,
) -> Plugin:
    """A plugin for `mistune.create_markdown`.

    `folder` holds the files that fences may include. Each Problem is appended to `problems`; without that
    list an error raises AuthorError, and anything less becomes a Python warning.
    """
    from sitegen.blocks.fence import host_defaults
    from sitegen.render.page_games import PageGames
    from sitegen.render.printed_solutions import with_printed_solutions

    def begin(md: mistune.Markdown, state: BlockState) -> None:
        root = Path(os.path.abspath(folder)) if folder else None
        found = Problems()
        games = PageGames(
            found,
            Words(language),
            (host_defaults(defaults or {}, "<defaults>", found),),
            Folder(root, root) if root else None,
        )
        Document(md, Source(tidy(state.src), str(state.env.get("__file__", "<text>"))), games).prepare(state)

    def finish(_: mistune.Markdown, html: Any, state: BlockState) -> Any:
        games: PageGames = state.env[KEY].games
        hand_over(games.problems, problems)
        return with_signs_drawn(with_printed_solutions(html) + games.page_data()) if isinstance(html, str) else html

    def plugin(md: mistune.Markdown) -> None:
        add_game_syntax(md)
        move_paragraphs(md)
        md.before_parse_hooks.append(begin)
        md.after_render_hooks.append(finish)

    return plugin
