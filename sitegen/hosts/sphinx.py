"""The Sphinx extension: directives for reStructuredText, which MyST's fences become too, and the roles.

A document is read once for all builders, so each block holds both an HTML and a plain form, and a
post-transform keeps the one that the builder can show.
"""

from __future__ import annotations

import base64
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective, SphinxRole, is_role_registered

from sitegen import __version__
from sitegen.blocks.fence import Fence, fence_types, host_defaults
from sitegen.blocks.includes import Folder
from sitegen.blocks.prose import LENIENT_ROLES, LINKED_MOVE, ROLES, shield_hits
from sitegen.drawing.png import png_file
from sitegen.hosts.assets import LINKED_ASSETS, host_assets
from sitegen.layout.nodes import NoteContext, Picture, Prose
from sitegen.markdown.fences import Fenced, scan
from sitegen.problems import Location, Problem, Problems, our_fault
from sitegen.render.page_games import PageGames
from sitegen.render.plain import Paragraph
from sitegen.render.printed_solutions import with_printed_solutions
from sitegen.render.signs import with_signs_drawn
from sitegen.source import Source, decode, tidy
from sitegen.words import Words

log = logging.getLogger(__name__)

_FORM = "sitegen_form"  # an attribute: "html" or "plain"
_PICTURE_WIDTH = 900


class _Document:
    """The document being read."""

    def __init__(self, env: Any) -> None:
        path, root, config = Path(env.doc2path(env.docname)), Path(env.srcdir), env.config
        self.name, self.problems, self.folder = str(path), Problems(), Folder(root, path.parent, str(root))
        defaults = host_defaults(config.sitegen_defaults, "conf.py", self.problems)
        self.games = PageGames(self.problems, Words(config.language or "en"), (defaults,), self.folder)
        self.note: Prose | None = None
        self.references: list[tuple[str, Source, NoteContext | None, Location | None]] = []


_reading: dict[str, _Document] = {}
_reported: set[Problem] = set()  # several documents may include one file


def _document(env: Any) -> _Document:
    if env.docname not in _reading:
        _reading[env.docname] = _Document(env)
    return _reading[env.docname]


def _lines_from(file: str, line: int) -> list[str]:
    try:
        return decode(Path(file).read_bytes(), file).split("\n")[line - 1 :]
    except OSError:  # a docstring, say
        return []


def _form(form: str, children: list[nodes.Node], inline: bool = False) -> nodes.Element:
    node = nodes.inline("", "", *children) if inline else nodes.container("", *children)
    node[_FORM] = form
    return node


def _raw(html: str) -> nodes.raw:
    return nodes.raw("", html, format="html")


class GameDirective(SphinxDirective):
    has_content = True

    def run(self) -> list[nodes.Node]:
        document = _document(self.env)
        file, line = self.get_source_info()
        fence = Fence(fence_types()[self.name.lower()], self._body(file, line), Location(file, line))
        layout = document.games.add(fence)
        parsed: dict[tuple[int, str], list[nodes.Node]] = {}

        def prose(piece: Prose) -> list[nodes.Node]:
            """Parsed once, so that a note's footnotes and faults count once."""
            key = piece.source.line, piece.source.text
            if key in parsed:
                return [node.deepcopy() for node in parsed[key]]
            parsed[key] = self._parse(document, piece, line)
            return parsed[key]

        html: list[nodes.Node] = []
        for fragment in document.games.html(layout):
            html += [_raw(fragment)] if isinstance(fragment, str) else prose(fragment)
        plain: list[nodes.Node] = []
        for piece in document.games.plain(layout):
            with document.problems.guarded(fence.where):
                found = prose(piece) if isinstance(piece, Prose) else [self._plain(piece)]
                plain += [nodes.paragraph("", "", node) if isinstance(node, nodes.Inline) else node for node in found]
        return [_form("html", html), _form("plain", plain)]

    def _body(self, file: str, line: int) -> Source:
        """Parsers count a directive's lines in their own ways, so its content is looked up in the file."""
        # reStructuredText users expect to write keys as :key: options.
        lines = [re.sub(r"^:(\w+:)", r" \1", tidy(text)) for text in self.content]
        written = _lines_from(file, line)
        first = next((row for row, text in enumerate(self.content) if text.strip()), 0)
        wanted = self.content[first].strip() if lines else ""
        row = (
            next(
                (
                    row
                    for row, text in enumerate(written[:200])
                    if text.rstrip().endswith(wanted) and (row or "::" in text)
                ),
                1,
            )
            - first
        )
        rows = zip(written[max(row, 0) :], lines, strict=False)
        margins = tuple(whole.rstrip()[: max(len(whole.rstrip()) - len(text.rstrip()), 0)] for whole, text in rows)
        return Source("\n".join(lines), file, line + row, margins)

    def _parse(self, document: _Document, piece: Prose, line: int) -> list[nodes.Node]:
        text, document.note = piece.source.text, piece
        if not piece.source.name.endswith(".rst"):
            text = shield_hits(text)
        try:
            if piece.inline:
                found, messages = self.parse_inline(text, lineno=piece.source.line)
                return [nodes.inline("", "", *found), *messages]
            return self.parse_text_to_nodes(text, offset=max(self.content_offset + piece.source.line - line - 1, 0))
        finally:
            document.note = None

    @staticmethod
    def _plain(piece: Paragraph | Picture) -> nodes.Node:
        if isinstance(piece, Paragraph):
            return nodes.paragraph("", "", nodes.strong(text=piece.text) if piece.strong else nodes.Text(piece.text))
        png = png_file(piece.scene, _PICTURE_WIDTH)
        # Sphinx writes these out as files for the builders that need them.
        return nodes.image(
            uri=f"data:image/png;base64,{base64.b64encode(png).decode()}", alt=piece.description, width="60%"
        )


class ReferenceRole(SphinxRole):
    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        document, node = _document(self.env), nodes.inline("", "")
        file, line = self.get_source_info()
        around = (
            document.note.source
            if document.note
            else Source("\n".join(_lines_from(file, line or 1)[:50]), file, line or 1)
        )
        offset = around.text.find(f"`{self.text}`") + 1
        source = around.part(offset, offset + len(self.text)) if offset else Source(self.text, around.name, around.line)
        # Copies of a note carry the number, and are filled in alike.
        node["sitegen_reference"] = len(document.references)
        context = document.note and document.note.context
        document.references.append((self.name.lower(), source, context, document.games.fence_above()))
        return [node], []


def _finish(app: Sphinx, doctree: nodes.document) -> None:
    if not (document := _reading.pop(app.env.docname, None)):
        return
    in_titles = {
        node.get("sitegen_reference") for title in doctree.findall(nodes.title) for node in title.findall(nodes.inline)
    }
    resolved = [
        document.games.reference(*reference, as_text=number in in_titles)
        for number, reference in enumerate(document.references)
    ]
    for node in list(doctree.findall(nodes.inline)):
        if "sitegen_reference" in node:
            reference = resolved[node["sitegen_reference"]]
            html, text = reference.html, reference.text
            forms = [_form("html", [_raw(html)], True), _form("plain", [nodes.Text(text)], True)]
            node.extend([nodes.Text(text)] if isinstance(node.parent, nodes.title) else forms)
    with document.problems.guarded(Location(document.name, 1)):
        doctree += _form("html", [_raw(document.games.page_data())])
    for path in document.folder.asked:
        app.env.note_dependency(str(path))
    for problem in document.problems.in_order():
        if problem in _reported:
            continue
        _reported.add(problem)
        text = str(problem).removeprefix(f"{problem.where}: {problem.severity}: ")
        report = {"error": log.error, "warning": log.warning, "notice": log.info}[problem.severity]
        report("%s", text, location=f"{problem.where.file}:{problem.where.line or ''}")


class KeepPlain(SphinxPostTransform):
    default_priority = 5  # before references are resolved and pictures written out
    form = "plain"

    def run(self, **kwargs: Any) -> None:
        for node in list(self.document.findall(lambda node: isinstance(node, nodes.Element) and _FORM in node)):
            assert isinstance(node, nodes.Element)
            node.parent.replace(node, list(node.children) if node[_FORM] == self.form else [])


class KeepHtml(KeepPlain):
    form = "html"


def _prepare_markdown(app: Sphinx, docname: str, text: list[str]) -> None:
    """Keep hit stars from becoming emphasis, and catch a fence that MyST would let run on."""
    name = os.fspath(app.env.doc2path(docname))
    _reading.pop(docname, None)
    if not name.endswith(".md"):
        return

    def pieces() -> Iterator[str]:
        for piece in scan(Source(text[0], name)):
            if not isinstance(piece, Fenced):
                yield "".join(
                    part if part.startswith("    ") else shield_hits(part)
                    for part in re.split(r"(\n[ \t>]*\n)", piece.text)
                )
                continue
            if piece.body is None and piece.info.strip("{}").lower() in fence_types():
                _document(app.env).problems.error(
                    piece.where, "this fence is never closed", "end it with a line that holds only its marker"
                )
            yield piece.whole.text

    try:
        text[0] = "".join(pieces())
    except Exception as error:
        _document(app.env).problems.append(our_fault(error, Location(name, 1)))


def _claim_fences(app: Sphinx, config: Config) -> None:
    if "myst_fence_as_directive" in config:
        config.myst_fence_as_directive = {*config.myst_fence_as_directive, *fence_types()}


def _claim_free_roles(app: Sphinx, config: Config) -> None:
    """After conf.py and the other extensions, which may have their own use for these names."""
    for role in LENIENT_ROLES:
        if not is_role_registered(role):
            app.add_role(role, ReferenceRole())


def _suit_builder(app: Sphinx) -> None:
    _reported.clear()
    is_web = app.builder.format == "html" and not app.builder.name.startswith("epub")
    app.add_post_transform(KeepHtml if is_web else KeepPlain)
    if app.builder.name.startswith("epub"):  # many e-readers show no picture that is held in its address
        type(app.builder).supported_data_uri_images = False
    if is_web:
        _add_assets(app)


def _add_assets(app: Sphinx) -> None:
    folder = Path(app.outdir, "_static", "sitegen")
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in host_assets().items():
        (folder / name).write_bytes(text.encode())
    for name in LINKED_ASSETS:
        (app.add_css_file if name.endswith(".css") else app.add_js_file)(f"sitegen/{name}")


def _draw_signs(app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any) -> None:
    if "body" in context and not app.builder.name.startswith("epub"):
        context["body"] = with_signs_drawn(with_printed_solutions(context["body"]))


def setup(app: Sphinx) -> dict[str, Any]:
    app.add_config_value("sitegen_defaults", {}, "env", dict)
    for name in fence_types():
        app.add_directive(name, GameDirective)
    for role in (*ROLES, LINKED_MOVE):
        if role not in LENIENT_ROLES:
            app.add_role(role, ReferenceRole())
    app.connect("config-inited", _claim_free_roles)
    app.connect("config-inited", _claim_fences)
    app.connect("builder-inited", _suit_builder)
    app.connect("html-page-context", _draw_signs)
    app.connect("source-read", _prepare_markdown)
    app.connect("doctree-read", _finish, priority=100)  # before Sphinx collects titles and pictures
    return {"version": __version__, "env_version": 1, "parallel_read_safe": True, "parallel_write_safe": True}
