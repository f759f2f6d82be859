"""One Markdown text on its way through mistune, with its games."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import Any

import mistune
from mistune.core import BlockState

from sitegen import limits
from sitegen.blocks.fence import Fence, fence_type, fence_types
from sitegen.blocks.prose import shield_hits, starts_with_move
from sitegen.layout.fence import FenceLayout
from sitegen.layout.nodes import NoteContext, Prose
from sitegen.markdown.fences import Located, Token, locate, may_have_fences, openings_in_html, tag_fences, untagged
from sitegen.problems import AuthorError, Location
from sitegen.render.html import Fragment
from sitegen.render.page_games import PageGames, Reference
from sitegen.source import Source

KEY = "sitegen"  # of the Document in mistune's env


class Document:
    def __init__(self, md: mistune.Markdown, source: Source, games: PageGames) -> None:
        self.md, self.source, self.games, self.problems = md, source, games, games.problems
        self._env: dict[str, Any] = {}
        self._fenced: list[range] = []
        # The text being rendered, which is a note's while a note is, and how far each search in it has got.
        self._current: tuple[Source, NoteContext | None, dict[str, int]] = (source, None, {})

    def prepare(self, state: BlockState) -> None:
        """Before parsing."""
        text = self.source.text
        if len(text) > limits.LINE_LENGTH:
            for offset, line in self.source.lines():
                if len(line) > limits.LINE_LENGTH:
                    message = f"this line is over {limits.LINE_LENGTH} characters long"
                    raise AuthorError(self.source.at(offset), message, "break it into shorter lines")
        state.process(tag_fences(_without_long_gaps(text)) + "\n")
        state.env[KEY] = self
        self._env = state.env  # type: ignore[assignment]

    def gather(self, state: BlockState) -> None:
        """After parsing and before rendering: read every game fence, so that references can look ahead."""
        lines = self.source.lines() if may_have_fences(state.src) else []
        for token in _prepared(state.tokens):
            if token["type"] == "block_code" and (located := locate(token, self.source, lines, self.problems)):
                self._fenced.append(located.rows)
                self.fence(token, located)
            elif token["type"] == "block_html":
                self._check_html(token, lines)

    def fence(self, token: Token, located: Located) -> None:
        if kind := fence_type(located.info, located.where, self.problems):
            layout = self.games.add(Fence(kind, located.body, located.where))
            token.clear()
            token.update(type="sg_blocks", attrs={"document": self, "layout": layout})

    def _check_html(self, token: Token, lines: list[tuple[int, str]]) -> None:
        for name, where in openings_in_html(token, self.source, lines):
            if name in fence_types():
                self.problems.error(where, "this fence is inside HTML, and is not read", "put an empty line above it")

    def find(self, written: str) -> tuple[Source, int]:
        """Where the next `written` stands in the text being rendered, fences apart."""
        source, context, searched = self._current
        offset = source.text.find(written, searched.get(written, 0))
        while offset >= 0 and context is None and self._is_fenced(offset):
            offset = source.text.find(written, offset + 1)
        if offset >= 0:
            searched[written] = offset + 1
        return source, offset if offset >= 0 else source.text.find(written.partition("\n")[0])

    def _is_fenced(self, offset: int) -> bool:
        row = self.source.at(offset).line - self.source.line
        return any(row in rows for rows in self._fenced)

    def where(self, *spellings: str) -> Location:
        for written in spellings:
            source, offset = self.find(written)
            if offset >= 0:
                return source.at(offset, offset + len(written))
        return self._current[0].at()

    def reference(self, role: str, text: str) -> Reference:
        source, offset = self.find(f"{{{role}}}`{text}`")
        where = source.at(offset + len(role) + 3 if offset >= 0 else 0)
        inside = Source(text.replace("\n", " "), where.file, where.line, (where.excerpt[: where.column - 1],))
        return self.games.reference(role, inside, self._current[1])

    def blocks(self, layout: FenceLayout) -> str:
        return self.join(self.games.html(layout)) + "\n"

    def join(self, fragments: Iterable[Fragment]) -> str:
        return "".join([part if isinstance(part, str) else self.prose(part) for part in fragments])

    def prose(self, prose: Prose) -> str:
        outer, self._current = self._current, (prose.source, prose.context, {})
        state = self.md.block.state_cls()
        state.env = self._env
        try:
            if prose.inline:
                state.tokens = [{"type": "block_text", "text": prose.source.text}]
            else:
                state.process(_without_long_gaps(prose.source.text) + "\n")
                self.md.block.parse(state)
            list(_prepared(state.tokens))
            return str(self.md.render_state(state))
        finally:
            self._current = outer


def _without_long_gaps(text: str) -> str:
    """mistune takes time that grows with the square of a run of spaces in a heading."""
    return re.sub(r"[ \t]{200,}", " " * 200, text) if " " * 200 in text or "\t" * 9 in text else text


def _prepared(tokens: list[Token]) -> Iterator[Token]:
    """Every block token, with the notation in its text made safe from the inline parser."""
    for token in tokens:
        if token["type"] == "list" and token["attrs"]["ordered"] and len(token["children"]) == 1:
            first, *rest = token["children"][0]["children"] or [{}]
            if not rest and starts_with_move(first.get("text", "")):
                number = f"{token['attrs'].get('start', 1)}{token['bullet']}"
                token.clear()
                token.update(type="paragraph", text=f"{number} {first['text']}")
        if "text" in token:
            token["text"] = shield_hits(untagged(token["text"]))
        yield token
        yield from _prepared(token.get("children", []))
