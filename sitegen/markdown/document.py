"""One Markdown text on its way through mistune, with its games."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

import mistune
from mistune.core import BlockState

from sitegen import limits
from sitegen.blocks.prose import shield_hits
from sitegen.markdown.fences import Located, Token, locate, may_have_fences, openings_in_html, tag_fences, untagged
from sitegen.markdown.move_paragraphs import with_move_paragraphs
from sitegen.markdown.search import TextSearch
from sitegen.problems import AuthorError, Location, Problems
from sitegen.source import Source

if TYPE_CHECKING:
    from sitegen.layout.fence import FenceLayout
    from sitegen.layout.nodes import NoteContext, Prose
    from sitegen.render.html import Fragment
    from sitegen.render.page_games import PageGames, Reference

KEY = "sitegen"  # of the Document in mistune's env


def may_have_games(text: str) -> bool:
    """In fences, or in references such as {move}`1. e4`."""
    return may_have_fences(text) or ("`" in text and "}`" in text)


class NoGames(NamedTuple):
    """Stands in for the games of a text that cannot have any. A site of such pages never loads their layout."""

    problems: Problems

    def reserves(self, anchor: str) -> bool:
        return False


class _Rendering(NamedTuple):
    """The text being rendered, which is a note's while a note is."""

    source: Source
    context: NoteContext | None
    search: TextSearch
    searched: dict[str, int]  # how far each search in it has got


class Document:
    def __init__(self, md: mistune.Markdown, source: Source, games: PageGames | NoGames) -> None:
        self.md, self.source, self._games, self.problems = md, source, games, games.problems
        self._env: dict[str, Any] = {}
        self._fenced_rows: set[int] = set()
        self._last_fence: Location | None = None  # of those rendered so far
        self._in_footnote = False
        self._current = _Rendering(source, None, TextSearch(source.text), {})

    @property
    def games(self) -> PageGames:
        assert not isinstance(self._games, NoGames)
        return self._games

    def close(self) -> None:
        """mistune's env and the document hold each other, which would keep both until a collection of garbage."""
        self._env.clear()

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
                self._fenced_rows.update(located.rows)
                self.fence(token, located)
            elif token.get("style") == "fenced" and not token.get("attrs", {}).get("info"):
                self.unnamed_fence(token)
            elif token["type"] == "block_html":
                self._check_html(token, lines)
            elif token["type"] == "heading":
                self.heading(token)

    def heading(self, token: Token) -> None:
        """A subclass may look at each heading before its text is parsed."""

    def unnamed_fence(self, token: Token) -> None:
        """A subclass may look at each fence that names no language."""

    def fence(self, token: Token, located: Located) -> None:
        from sitegen.blocks.fence import Fence, fence_type

        if kind := fence_type(located.info, located.where, self.problems):
            layout = self.games.add(Fence(kind, located.body, located.where))
            token.clear()
            token.update(type="sg_blocks", attrs={"document": self, "layout": layout})

    def _check_html(self, token: Token, lines: list[tuple[int, str]]) -> None:
        for name, where in openings_in_html(token, self.source, lines):
            from sitegen.blocks.fence import fence_types

            if name in fence_types():
                self.problems.error(where, "this fence is inside HTML, and is not read", "put an empty line above it")

    def find(self, written: str) -> tuple[Source, int]:
        """Where the next `written` stands in the text being rendered, fences apart."""
        source, context, search, searched = self._current
        offset = search.find(written, searched.get(written, 0))
        while offset >= 0 and context is None and self._is_code(offset):
            offset = search.find(written, offset + 1)
        if offset >= 0:
            searched[written] = offset + 1
        return source, offset if offset >= 0 else search.find(written.partition("\n")[0])

    def _is_code(self, offset: int) -> bool:
        """In a fence, or at the start of a code span."""
        text = self.source.text
        if text[offset - 1 : offset] == "`" and not text[max(offset - 2, 0) : offset - 1].strip():
            return True
        return self.source.at(offset).line - self.source.line in self._fenced_rows

    def where(self, *spellings: str) -> Location:
        for written in spellings:
            source, offset = self.find(written)
            if offset >= 0:
                return source.at(offset, offset + len(written))
        return self._current.source.at()

    def reference(self, role: str, text: str) -> Reference:
        source, offset = self.find(f"{{{role}}}`{text}`")
        where = source.at(offset + len(role) + 3 if offset >= 0 else 0)
        inside = Source(text.replace("\n", " "), where.file, where.line, (where.excerpt[: where.column - 1],))
        # Footnotes are rendered last, wherever they were written.
        above = self.games.fence_above(where.line) if self._in_footnote else self._last_fence
        return self.games.reference(role, inside, self._current.context, above)

    def blocks(self, layout: FenceLayout) -> str:
        self._last_fence = layout.where
        return self.join(self.games.html(layout)) + "\n"

    def join(self, fragments: Iterable[Fragment]) -> str:
        return "".join([part if isinstance(part, str) else self.prose(part) for part in fragments])

    def prose(self, prose: Prose) -> str:
        outer, self._current = self._current, _Rendering(prose.source, prose.context, TextSearch(prose.source.text), {})
        try:
            return self._render(prose.source.text, "block_text" if prose.inline else None)
        finally:
            self._current = outer

    def _render(self, text: str, single_block: str | None) -> str:
        """Markdown that shares the page's links and footnotes. `single_block` is its type, if it is only one."""
        state = self.md.block.state_cls()
        state.env = self._env
        if single_block:
            state.tokens = [{"type": single_block, "text": text}]
        else:
            state.process(_without_long_gaps(text) + "\n")
            self.md.block.parse(state)
        list(_prepared(state.tokens))
        return str(self.md.render_state(state))


def _without_long_gaps(text: str) -> str:
    """mistune takes time that grows with the square of a run of spaces in a heading."""
    return re.sub(r"[ \t]{200,}", " " * 200, text) if " " * 200 in text or "\t" * 9 in text else text


def _prepared(tokens: list[Token]) -> Iterator[Token]:
    """Every block token, with the notation in its text made safe from the inline parser."""
    tokens[:] = with_move_paragraphs(tokens)
    for token in tokens:
        if "text" in token:
            token["text"] = shield_hits(untagged(token["text"]))
        yield token
        if "children" in token:
            yield from _prepared(token["children"])
