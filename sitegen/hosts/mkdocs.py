"""The MkDocs plugin.

Each fence becomes placeholders with its notes between them, so that MkDocs renders the notes, links and all.
The placeholders are exchanged for HTML afterwards.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from mkdocs.config import base, config_options
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import BasePlugin, event_priority, get_plugin_logger
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

from sitegen.blocks.fence import Fence, fence_type, fence_types, host_defaults
from sitegen.blocks.includes import Folder
from sitegen.blocks.prose import CODE_SPAN, REFERENCE, shield_hits
from sitegen.hosts.assets import LINKED_ASSETS, host_assets
from sitegen.layout.fence import FenceLayout
from sitegen.layout.nodes import NoteContext
from sitegen.markdown.fences import Fenced, scan
from sitegen.problems import Problem, Problems
from sitegen.render.html import Fragment
from sitegen.render.page_games import PageGames
from sitegen.render.printed_solutions import with_printed_solutions
from sitegen.render.signs import with_signs_drawn
from sitegen.source import Source, tidy
from sitegen.words import Words

log = get_plugin_logger("sitegen")

_STAR = "\ue002"
_INLINE = re.compile(f"{REFERENCE}|{CODE_SPAN}")
_LIST_ITEM = re.compile(r"(?m)^[ \t>]*(?:[-*+]|\d+[.)])[ \t]")


class SitegenConfig(base.Config):  # type: ignore[no-untyped-call]
    language = config_options.Optional(config_options.Type(str))
    defaults = config_options.Type(dict, default={})


class _PageText:
    def __init__(self, source: Source, games: PageGames) -> None:
        self.games, self._html = games, list[str]()
        pieces = [(piece, self._lay_out(piece) if isinstance(piece, Fenced) else None) for piece in scan(source)]
        self.markdown, before = "", ""
        for piece, layout in pieces:
            if isinstance(piece, Source):
                self.markdown += self._prose(piece, None)
                before = piece.text
            elif layout is None:
                self.markdown += piece.whole.text
            else:
                self.markdown += self._fence(piece, games.html(layout), before)
        self.data = games.page_data()

    def _lay_out(self, fenced: Fenced) -> FenceLayout | None:
        problems = self.games.problems
        if fenced.body is None:
            if fenced.info.lower() in fence_types():
                problems.error(
                    fenced.where, "this fence is never closed", "end it with a line that holds only its marker"
                )
            return None
        kind = fence_type(fenced.info, fenced.where, problems)
        return self.games.add(Fence(kind, fenced.body, fenced.where)) if kind else None

    def _hold(self, html: str, is_block: bool) -> str:
        self._html.append(html)
        kind = "b" if is_block else ""
        return f"\ue000{len(self._html) - 1}{kind}\ue001"

    def _prose(self, source: Source, context: NoteContext | None) -> str:
        def referred(match: re.Match[str]) -> str:
            if not match["sg_role"]:
                return match[0]
            inside = source.part(*match.span("sg_text"))
            in_heading = source.text[source.text.rfind("\n", 0, match.start()) + 1] == "#"
            above = self.games.fence_above(inside.line)
            reference = self.games.reference(match["sg_role"], inside, context, above, as_text=in_heading)
            return reference.text.replace("*", "\\*") if in_heading else self._hold(reference.html, False)

        parts = re.split(r"(\n[ \t>]*\n|(?m:^#.*))", _INLINE.sub(referred, source.text))
        return "".join(shield_hits(part, "\\*" if part.startswith("#") else _STAR) for part in parts)

    def _fence(self, fenced: Fenced, fragments: Iterable[Fragment], before: str) -> str:
        text, html = "", ""
        for fragment in fragments:
            if isinstance(fragment, str):
                html += fragment
            else:
                gap = "" if fragment.inline else "\n\n"
                text += f"{self._hold(html, True)}{gap}{self._prose(fragment.source, fragment.context)}{gap}"
                html = ""
        text += self._hold(html, True)
        margin = re.sub(r"[^>\t]", " ", fenced.margin)
        # Python-Markdown wants four spaces in a list, where fences get by with two.
        quotes, indent = margin[: margin.rfind("> ") + 2 if "> " in margin else 0], len(margin.rpartition("> ")[2])
        if (
            indent % 4
            and ">" not in margin.removeprefix(quotes)
            and _LIST_ITEM.search(f"{before[-2000:]}\n{fenced.margin}")
        ):
            margin = quotes + " " * (indent + -indent % 4)
        opening = fenced.margin + self._hold("", False) + "\n" if fenced.margin.strip(" \t>") else ""
        return opening + "\n".join(
            f"{margin}{line}".rstrip() if not line else margin + line for line in f"\n{text}\n".split("\n")
        )

    def filled(self, html: str) -> str:
        def held(match: re.Match[str]) -> str:
            return self._html[int(match[1] or match[2])]

        return re.sub("(?:<p>)?\ue000(\\d+)b\ue001(?:</p>)?|\ue000(\\d+)\ue001", held, html).replace(_STAR, "*")


class SitegenPlugin(BasePlugin[SitegenConfig]):  # type: ignore[no-untyped-call]
    def on_config(self, config: MkDocsConfig) -> None:
        self._pages: dict[str, _PageText] = {}
        self._reported: set[Problem] = set()  # several pages may include one file
        for name in LINKED_ASSETS:
            listed: list[Any] = config.extra_css if name.endswith(".css") else config.extra_javascript
            if f"assets/sitegen/{name}" not in map(str, listed):
                listed.append(f"assets/sitegen/{name}")

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        for name, text in host_assets().items():
            files.append(File.generated(config, f"assets/sitegen/{name}", content=text))

    def on_page_markdown(self, markdown: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> str:
        docs, problems = Path(config.docs_dir), Problems()
        # MkDocs has taken the front matter off the top.
        line = max(page.file.content_string.count("\n") - markdown.count("\n"), 0) + 1
        source = Source(tidy(markdown), f"{docs.name}/{page.file.src_uri}", line)
        language = self.config.language or config.theme.get("language") or str(config.theme.get("locale") or "en")
        defaults = (
            host_defaults(self.config.defaults, "mkdocs.yml", problems),
            host_defaults(page.meta.get("sitegen") or {}, source.name, problems),
        )
        folder = Folder(docs, (docs / page.file.src_uri).parent, docs.name)
        with problems.caught(), problems.guarded(source.at()):
            text = _PageText(source, PageGames(problems, Words(language), defaults, folder))
            self._pages[page.file.src_uri], markdown = text, text.markdown
        for problem in problems.in_order():
            if problem in self._reported:
                continue
            self._reported.add(problem)
            {"error": log.error, "warning": log.warning, "notice": log.info}[problem.severity]("%s", problem)
        return markdown

    def on_page_content(self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> str:
        if text := self._pages.get(page.file.src_uri):
            html = text.filled(html)
        if page.present_anchor_ids is not None:
            page.present_anchor_ids.update(re.findall(r' id="([^"]+)"', html))
        return html

    @event_priority(-100)  # after the search plugins, which would index the data as text
    def on_page_context(self, context: Any, /, *, page: Page, config: MkDocsConfig, nav: Any) -> None:
        if text := self._pages.pop(page.file.src_uri, None):
            page.content = with_signs_drawn(with_printed_solutions(page.content or "") + text.data)
