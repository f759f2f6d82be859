"""A page of a site as HTML: game blocks, and headings, links, call-outs, tables, footnotes and code."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache, cached_property, lru_cache
from html import escape, unescape
from typing import TYPE_CHECKING, Any, Literal, NamedTuple
from urllib.parse import unquote

import mistune
from mistune.core import BlockState
from mistune.util import escape as escape_text
from mistune.util import striptags

from sitegen.blocks.includes import Folder
from sitegen.markdown.addresses import check_scheme
from sitegen.markdown.document import Document, NoGames
from sitegen.markdown.embeds import with_embeds
from sitegen.markdown.entities import decode_entities
from sitegen.markdown.fences import Located, Token
from sitegen.markdown.footnotes import footnotes_of
from sitegen.markdown.gallery import read_gallery
from sitegen.markdown.parser import new_parser
from sitegen.markdown.pictures import Picture, Pictures
from sitegen.markdown.plugin import add_game_syntax
from sitegen.markdown.reporter import REPORTER, Reporter
from sitegen.markdown.surprises import report_in_raw_html, report_template_tag, surprises
from sitegen.markdown.unread_fences import report_misnamed, report_unnamed
from sitegen.problems import AuthorError, Location, Mistake
from sitegen.source import Source, slugify
from sitegen.words import Words

if TYPE_CHECKING:
    from sitegen.layout.fence import FenceLayout
    from sitegen.layout.nodes import Prose
    from sitegen.markdown.safe_html import SafeHtml
    from sitegen.render.page_games import PageGames
    from sitegen.render.plain import Piece

_CALLOUT = re.compile(r"<p>\[!(note|tip|important|warning|caution)\][ \t]*(.*?)(?:\n|(?=</p>))", re.IGNORECASE)
_THEME_ANCHORS = ("main",)
_LINK_DESTINATION = re.compile(r"\]\([^()]*\)")
_TAG_IN_ADDRESS = re.compile(r"(?:\.?/)?(\{\{.*?\}\})")
_BLOCKS = re.compile("\ue002(\\d+)\ue003")


class Heading(NamedTuple):
    level: int
    anchor: str
    title: str


class RenderContext(NamedTuple):
    """What a page is rendered among. `link` gives the address to write for one that the author wrote."""

    games: PageGames | NoGames
    folder: Folder
    words: Words
    link: Callable[[str, Callable[[], Location]], str]
    raw_html: bool | Literal["safe"]
    title: str = ""
    pictures: Pictures | None = None  # plain ones, unless given
    meetings_of: Callable[[str], str] = lambda pair: ""  # the archived games of two players, for results to link to


class _RenderedFence(NamedTuple):
    layout: FenceLayout
    html: str


class PageDocument(Document):
    """Raises AuthorError if the text cannot be parsed at all."""

    def __init__(self, source: Source, context: RenderContext) -> None:
        super().__init__(_markdown(), source, context.games)
        self.context = context
        self.pictures = context.pictures or Pictures(context.folder, self.problems)
        self.headings: list[Heading] = []
        self._fences: list[_RenderedFence] = []
        self._notes: dict[int, str] = {}
        self._anchors = set(_THEME_ANCHORS)
        self._repeats: Counter[str] = Counter()
        assert isinstance(self.md.renderer, _Renderer)
        self.md.renderer.document = self
        self._pieces_of_html = 0  # that have been cleaned
        state = BlockState()
        reporter = state.env[REPORTER] = Reporter(self.problems, self.where)
        self.md.before_parse_hooks[:] = [lambda _, state: self.prepare(state)]
        # Blocks are held by number, so that the same parse serves the page and its feed entry.
        self._outline = self._balanced(str(self.md.parse("", state)[0]), since=0)
        self._in_footnote = True
        footnotes = footnotes_of(state.env)
        self._outline += footnotes.html(self.md.renderer, self._footnote)
        footnotes.report_unpaired(reporter, source.text)

    def _render(self, text: str, single_block: str | None) -> str:
        before = self._pieces_of_html
        return self._balanced(super()._render(text, single_block), since=before)

    def _balanced(self, html: str, since: int) -> str:
        """A tag that a page, note or footnote leaves open ends with it."""
        if self._pieces_of_html == since:
            return html
        from sitegen.markdown.safe_html import balanced

        return balanced(html)

    @cached_property
    def _safe_html(self) -> SafeHtml:
        from sitegen.markdown.safe_html import SafeHtml

        return SafeHtml(self.address, self._claim_anchor, self._env[REPORTER].report)

    def _claim_anchor(self, anchor: str) -> bool:
        is_free = anchor not in self._anchors and not self._games.reserves(anchor)
        self._anchors.add(anchor)
        return is_free

    @property
    def in_running_text(self) -> bool:
        """And not in a game's note or a footnote, which have no room for a player."""
        return self._current.source is self.source and not self._in_footnote

    def _footnote(self, text: str) -> str:
        """One line is a sentence even if it starts like a list, as in `1984. Second edition`."""
        return self._render(text, None if "\n" in text else "paragraph")

    def heading(self, token: Token) -> None:
        """Links to `## Q &amp; A` may spell the entity out, as `#q-amp-a`."""
        if "&" in token["text"] and decode_entities(words := _LINK_DESTINATION.sub("", token["text"])) != words:
            token["attrs"]["undecoded"] = words

    def blocks(self, layout: FenceLayout) -> str:
        self._fences.append(_RenderedFence(layout, super().blocks(layout)))
        return f"\ue002{len(self._fences) - 1}\ue003"

    def prose(self, prose: Prose) -> str:
        """Rendered once, so that a note's links, footnotes and faults count once for the page and its feed entry."""
        if id(prose) not in self._notes:
            self._notes[id(prose)] = super().prose(prose)
        return self._notes[id(prose)]

    def html(self) -> str:
        return _BLOCKS.sub(lambda match: self._fences[int(match[1])].html, self._outline)

    def plain_html(self, picture: Callable[[str], str | None]) -> str:
        """With no need of our stylesheet or script. `picture` gives the address of a board's PNG, if it has one."""

        def plainly(match: re.Match[str]) -> str:
            pieces = self.games.plain(self._fences[int(match[1])].layout)
            return "\n".join(filter(None, (self._plain_piece(piece, picture) for piece in pieces)))

        return without_brackets(_BLOCKS.sub(plainly, self._outline))

    def _plain_piece(self, piece: Piece, picture: Callable[[str], str | None]) -> str:
        from sitegen.layout.nodes import Prose
        from sitegen.render.plain import Paragraph

        if isinstance(piece, Prose):
            return f"<p>{self.prose(piece)}</p>" if piece.inline else self.prose(piece)
        if isinstance(piece, Paragraph):
            return f"<p><strong>{escape(piece.text)}</strong></p>" if piece.strong else f"<p>{escape(piece.text)}</p>"
        if address := picture(piece.name):
            return f'<p><img src="{escape(address)}" width="420" alt="{escape(piece.description)}"></p>'
        return ""

    def fence(self, token: Token, located: Located) -> None:
        if located.info.lower() == "gallery":
            self._gallery(token, located)
            return
        if located.info.lower() == "standings":
            self._standings(token, located)
            return
        if located.info.lower() != "csv":
            super().fence(token, located)
            if token["type"] == "block_code":
                report_misnamed(located.info, located.body, located.where, self.games.reader, self.problems)
            return
        from sitegen.markdown.spreadsheet import csv_table

        with self.problems.caught():
            html = csv_table(located.body, self.context.folder, self.problems, self.games.encoding)
            token.clear()
            token.update(type="ready_html", raw=html)

    def unnamed_fence(self, token: Token) -> None:
        report_unnamed(self._env, token["raw"], self.games.reader)

    def _standings(self, token: Token, located: Located) -> None:
        from sitegen.markdown.standings import StandingsFence

        context = self.context
        fence = StandingsFence(
            context.folder,
            context.words,
            self.problems,
            self._link_to_game,
            self.pictures.files_matching,
            context.meetings_of,
        )
        with self.problems.caught():
            if html := fence.html(located.body, self.games.encoding):
                token.clear()
                token.update(type="ready_html", raw=html)

    def _link_to_game(self, url: str, locate: Callable[[], Location]) -> str:
        try:
            check_scheme(url, False)
        except Mistake as mistake:
            self.problems.warn(locate(), mistake.message, mistake.hint)
            return ""
        return self.context.link(url, locate)

    def _gallery(self, token: Token, located: Located) -> None:
        try:
            html = self.pictures.gallery(read_gallery(located.body, self.problems), self.context.link)
        except AuthorError as error:
            self.problems.warn(error.problem.where, error.problem.message, error.problem.hint)
            return  # it is shown as code
        token.clear()
        token.update(type="ready_html", raw=html)

    def address(self, url: str, is_picture: bool, spellings: tuple[str, ...] = ()) -> str:
        """What to write for the address of a link or picture. `spellings` help to find it in the text."""

        def locate() -> Location:
            return self.where(*spellings, f"({url}", f"({unquote(url)}", unquote(url), url.partition("&")[0])

        try:
            check_scheme(url, is_picture)
        except Mistake as mistake:
            self.problems.warn(locate(), mistake.message, mistake.hint)
            return "#harmful-link"
        if "%7B" in url and (tag := _TAG_IN_ADDRESS.match(unquote(url))):
            report_template_tag(self._env, tag[1])
            return url
        return self.context.link(url, locate)

    def raw_html(self, html: str) -> str:
        """What to write for a piece of the author's HTML."""
        report_in_raw_html(self._env, html)
        if self.context.raw_html != "safe":
            return html
        self._pieces_of_html += 1
        return self._safe_html.clean(html)

    def anchor(self, title: str) -> str:
        name = anchor = slugify(title) or "section"
        while anchor in self._anchors or self._games.reserves(anchor):
            self._repeats[name] += 1
            anchor = f"{name}_{self._repeats[name] + 1}"
        self._anchors.add(anchor)
        return anchor


def without_brackets(html: str) -> str:
    """A knockout's bracket needs its stylesheet, and the pairings under it say the same."""
    return re.sub(r'<div class="sg-bracket" .*\n', "", html)


def as_text(html: str) -> str:
    return " ".join(unescape(re.sub(r"<[^<>]*>", "", html)).split())


class _Renderer(mistune.HTMLRenderer):
    document: PageDocument

    def render_tokens(self, tokens: Iterable[Token], state: BlockState) -> str:
        """Most tokens are text or empty lines, which need no search for their method."""
        html = []
        for token in tokens:
            if token["type"] == "text":
                html.append(self.text(token["raw"]))
            elif token["type"] != "blank_line":
                html.append(self.render_token(token, state))
        return "".join(html)

    def ready_html(self, html: str) -> str:
        return html

    def text(self, text: str) -> str:
        return escape_text(decode_entities(text))

    def heading(self, text: str, level: int, **attrs: Any) -> str:
        title = as_text(text)
        anchor = self.document.anchor(title)
        alias = ""
        if "undecoded" in attrs and slugify(attrs["undecoded"]) != slugify(title):
            alias = f'<span id="{self.document.anchor(attrs["undecoded"])}"></span>'
        if level == 1 and title == self.document.context.title and not self.document.headings:
            return f'{alias}<span id="{anchor}"></span>\n'  # the theme prints the title
        self.document.headings.append(Heading(level, anchor, title))
        return f'{alias}<h{level} id="{anchor}">{text}</h{level}>\n'

    # mistune's own link and image decode entities a second time, and allow only a few schemes.
    def link(self, text: str, url: str, title: str | None = None) -> str:
        address = escape_text(self.document.address(url, is_picture=False))
        return f'<a href="{address}"{self._title(title)}>{text}</a>'

    def image(self, text: str, url: str, title: str | None = None, width: str = "") -> str:
        address = self.document.address(url, is_picture=True)
        return self.document.pictures.image(Picture(address, striptags(text), self.text(title or ""), width))

    def _title(self, title: str | None) -> str:
        return f' title="{self.text(title)}"' if title else ""

    def inline_html(self, html: str) -> str:
        if self.document.context.raw_html:
            return self.document.raw_html(html)
        if re.fullmatch(r"\s*<!--(?:(?!-->).)*-->\s*", html, re.DOTALL):
            return ""
        if not html.lstrip().startswith("</"):
            where = self.document.where(html.strip().partition("\n")[0])
            hint = 'set raw_html = "safe" in sitegen.toml to let it through, or put it in `backticks`'
            self.document.problems.warn(where, "HTML is shown as text", hint)
        return escape(html)

    def block_html(self, html: str) -> str:
        shown = self.inline_html(html)
        return f"{shown}\n" if self.document.context.raw_html or not shown else f"<p>{shown.strip()}</p>\n"

    def paragraph(self, text: str) -> str:
        may_embed = "<a " in text and self.document.in_running_text
        return self.document.pictures.paragraph(with_embeds(text) if may_embed else text)

    def block_quote(self, text: str) -> str:
        if not (match := _CALLOUT.match(text)):
            return super().block_quote(text)
        kind, rest = match[1].lower(), f"<p>{text[match.end() :]}".removeprefix("<p></p>")
        title = match[2] or escape(self.document.context.words(f"callout_{kind}"))
        return f'<div class="callout {kind}" role="note"><p class="callout-title">{title}</p>{rest}</div>\n'

    def block_code(self, code: str, info: str | None = None) -> str:
        highlight = _highlighter(info.split()[0].lower()) if info and info.strip() else None
        return f'<pre tabindex="0"><code>{highlight(code) if highlight else escape(code)}</code></pre>\n'

    def table(self, text: str) -> str:
        return f'<div class="table" tabindex="0"><table>\n{text}</table></div>\n'


@lru_cache(maxsize=64)
def _highlighter(language: str) -> Callable[[str], str] | None:
    from pygments import highlight
    from pygments.formatters.html import HtmlFormatter
    from pygments.lexers import get_lexer_by_name
    from pygments.util import ClassNotFound

    try:
        lexer, formatter = get_lexer_by_name(language), HtmlFormatter(nowrap=True)
    except ClassNotFound:
        return None
    return lambda code: str(highlight(code, lexer, formatter))


@cache
def _markdown() -> mistune.Markdown:
    md = new_parser(_Renderer())
    md.use(add_game_syntax)
    md.use(surprises)
    return md
