"""The games, diagrams and quizzes of one page, from fences to finished fragments.

A host adds every fence before it resolves a reference, so that references can look ahead. It renders each
fence's layout, renders the Prose among the fragments itself, and puts `page_data` after it all.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from html import escape
from typing import NamedTuple

from sitegen.blocks.block import Block
from sitegen.blocks.fence import Fence, default_encoding
from sitegen.blocks.includes import Folder
from sitegen.blocks.reading import BlockReader
from sitegen.drawing.card import card
from sitegen.drawing.palettes import choose_palette
from sitegen.games.record import Ply
from sitegen.layout.fence import FenceLayout, joined, lay_out_fence
from sitegen.layout.names import PageNames
from sitegen.layout.nodes import DownloadNode, InlineNode, NoteContext, Picture
from sitegen.layout.references import References
from sitegen.layout.text_lines import TextLines
from sitegen.layout.views import telling_view
from sitegen.options import Value
from sitegen.problems import Location, Problems
from sitegen.render.html import BlockHtml, Fragment, Overrides
from sitegen.render.inline import InlineHtml
from sitegen.render.page_data import page_data
from sitegen.render.plain import Piece, plain_pieces
from sitegen.source import Source
from sitegen.words import Words


class Reference(NamedTuple):
    html: str
    text: str
    node: InlineNode | None = None


class PageGames:
    """`downloads` is the address of the folder for the page's downloads. Without one, each is held in its link."""

    def __init__(
        self,
        problems: Problems,
        words: Words,
        defaults: tuple[Mapping[str, Value], ...] = (),
        folder: Folder | None = None,
        downloads: str = "",
        overrides: Overrides | None = None,
    ) -> None:
        self.problems, self._words = problems, words
        self.reader = BlockReader(problems, words, defaults, folder)
        self.encoding = default_encoding(defaults)
        # What the host lays down for a fence, by the line that it opens on.
        self.overriding_keys: dict[int, Mapping[str, Value]] = {}
        self._names = PageNames(problems)
        self._layouts: list[FenceLayout] = []
        self._alternatives: dict[str, Ply] = {}
        self._text_lines = TextLines(self._names)
        self._inline = InlineHtml()
        self._html = BlockHtml(self._inline, words, downloads, overrides or {})

    @property
    def blocks(self) -> list[Block]:
        return list(self.reader.blocks.values())

    def reserves(self, anchor: str) -> bool:
        return anchor in self.reader.anchors or anchor in self._names.anchors

    def add(self, fence: Fence) -> FenceLayout:
        layout = joined(())
        if keys := self.overriding_keys.get(fence.where.line):
            fence = fence._replace(overriding_keys=keys)
        with self.problems.guarded(fence.where):
            layout = lay_out_fence(self.reader.read(fence), self._names)._replace(where=fence.where)
        self._layouts.append(layout)
        self._alternatives.update(layout.alternatives)
        return layout

    def html(self, layout: FenceLayout) -> list[Fragment]:
        with self.problems.guarded(layout.where):
            return self._html.fragments(layout.nodes)
        return []

    def plain(self, layout: FenceLayout) -> Iterator[Piece]:
        with self.problems.guarded(layout.where):
            yield from plain_pieces(layout.nodes)

    def fence_above(self, line: int | None = None) -> Location | None:
        """The last fence that opens above a line of the page, or else the last that has been added."""
        fences = (layout.where for layout in reversed(self._layouts))
        return next((where for where in fences if line is None or where.line <= line), None)

    def reference(
        self,
        role: str,
        source: Source,
        context: NoteContext | None,
        above: Location | None = None,
        as_text: bool = False,
    ) -> Reference:
        """What `{role}` with the text of `source` stands for. A fault goes to `problems`, and the text stays.

        `above` is the nearest fence. With `as_text` the host will not use the HTML, so it must hold no anchor.
        """
        references = References(self.reader, self._alternatives, None if as_text else self._text_lines, above)
        with self.problems.guarded(source.at()):
            node, text = references.resolve(role, source, context, self.problems)
            return Reference(self._inline.reference(node), text, node)
        return Reference(escape(source.text), source.text)

    def page_data(self) -> str:
        replays = [*joined(self._layouts).replays, *self._text_lines.replays()]
        docks = [
            f'<div class="sg sg-dock" id="{replay.block_id}" hidden></div>' for replay in replays if replay.lines_of
        ]
        return "".join(docks) + page_data(replays, self._inline.sprites, self._words)

    def downloads(self) -> tuple[DownloadNode, ...]:
        return joined(self._layouts).downloads

    def pictures(self, which: str) -> dict[str, Picture]:
        """By file name. `which` is moves, shown or none."""
        if which == "none":
            return {}
        page = joined(self._layouts)
        wanted = page.shown if which == "shown" else page.main_line + page.shown
        return {picture.name: picture for picture in wanted}

    def card(self, choice: Value | None = None) -> Picture | None:
        """The page's sharing card: the position that `choice` names, or else a likely one."""
        chosen = self.reader.look_up(choice) if choice else None
        block, ply = chosen or (next(iter(self.reader.blocks.values()), None), None)
        if block is None:
            return None
        with self.problems.guarded(block.where):
            view = block.view(ply) if ply else telling_view(block)
            palette = choose_palette(block.options, block.game.colors)
            return Picture(card(block.presenter.scene(view), palette), block.presenter.describe(view))
        return None
