"""Nodes as HTML: each kind has a template in `game_blocks/`, which a theme can replace."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any
from urllib.parse import quote

import jinja2
from markupsafe import Markup

from sitegen.layout import nodes
from sitegen.layout.nodes import DownloadNode, Node, Prose
from sitegen.render import BLOCK_TEMPLATES
from sitegen.render.inline import InlineHtml
from sitegen.render.web_addresses import linked
from sitegen.words import Words

# A string is HTML. Prose is left for the host, which knows the Markdown.
Fragment = str | Prose
# A theme's own block templates, by file name. Each turns variables into HTML.
Overrides = Mapping[str, Callable[[Mapping[str, Any]], str]]

TEMPLATE_NAMES: Mapping[type, str] = {
    nodes.GameNode: "game",
    nodes.DiagramNode: "diagram",
    nodes.QuizNode: "quiz",
    nodes.ScoreSheetNode: "score_sheet",
    nodes.ReportNode: "report",
    nodes.HeaderNode: "header",
    nodes.AnswerNode: "answer",
    nodes.RunNode: "run",
    nodes.MoveTableNode: "move_table",
    nodes.BoardNode: "board",
    nodes.StepNode: "step",
    nodes.StepRowsNode: "step_rows",
    nodes.NoteNode: "note",
    nodes.VariationNode: "variation",
    nodes.LineIndexNode: "line_index",
    nodes.ForkNode: "fork",
    nodes.BranchNode: "branch",
    nodes.FoldNode: "fold",
    nodes.TranspositionNode: "transposition",
    nodes.TableNode: "analysis",
    nodes.EndingNode: "ending",
    nodes.GraphNode: "graph",
    nodes.DownloadNode: "download",
}

# Stands for a piece of prose while templates are at work. Text from files never holds these characters.
_PROSE_NUMBER = re.compile("\ue002(\\d+)\ue003")


class BlockHtml:
    """`downloads` is the address of the folder for the page's downloads. Without one, each is held in its link."""

    def __init__(self, inline: InlineHtml, words: Words, downloads: str, overrides: Overrides) -> None:
        self._downloads, self._overrides = downloads, overrides
        self._prose: list[Prose] = []
        self._functions = {
            "render": self._render,
            "render_all": self._render_all,
            "prose": self._hold,
            "linked": linked,
            "move": inline.move,
            "moves": inline.moves,
            "comment": inline.comment,
            "board": inline.board,
            "download_address": self._download_address,
            "t": words,
        }

    def fragments(self, body: Iterable[Node]) -> list[Fragment]:
        """Raises AuthorError for a mistake in a theme's template."""
        parts = _PROSE_NUMBER.split(str(self._render_all(body)))
        return [self._prose[int(part)] if index % 2 else part for index, part in enumerate(parts)]

    def _render(self, node: Node | None) -> Markup:
        if node is None:
            return Markup()
        name = f"{TEMPLATE_NAMES[type(node)]}.html"
        variables = {"node": node, **self._functions}
        if name in self._overrides:
            return Markup(self._overrides[name](variables))
        return Markup(built_in_template(name).render(variables))

    def _render_all(self, body: Iterable[Node]) -> Markup:
        return Markup("".join([self._render(node) for node in body]))

    def _hold(self, prose: Prose | str) -> Markup | str:
        if isinstance(prose, str):
            return prose
        self._prose.append(prose)
        targets = "".join(f'<span id="{anchor}"></span>' for anchor in prose.anchors)
        return Markup(f"{targets}\ue002{len(self._prose) - 1}\ue003")

    def _download_address(self, download: DownloadNode) -> str:
        if self._downloads:
            return self._downloads + quote(download.name)
        return f"data:text/plain;charset=utf-8,{quote(download.text)}"


@cache
def built_in_template(name: str) -> jinja2.Template:
    return _environment().get_template(name)


@cache
def _environment() -> jinja2.Environment:
    loader = jinja2.FunctionLoader(_on_one_line)
    return jinja2.Environment(loader=loader, autoescape=True, undefined=jinja2.StrictUndefined, auto_reload=False)


def _on_one_line(name: str) -> str:
    """The templates are indented for their reader. Repeated for every move, that would only add weight."""
    return re.sub(r"\n\s*", "", (BLOCK_TEMPLATES / name.rpartition("/")[2]).read_text("utf-8"))
