"""One document's text, from Liquid and kramdown or HTML to our Markdown."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Mapping
from urllib.parse import quote, unquote, urlsplit

from sitegen.importers.embedded_games import front_matter_games, game_fence, replace_games
from sitegen.importers.jekyll import html_page, includes, markup
from sitegen.importers.jekyll.config import Table, is_false
from sitegen.importers.jekyll.documents import Document
from sitegen.importers.jekyll.liquid import Liquid
from sitegen.importers.links import CODE
from sitegen.importers.model import OldSite
from sitegen.importers.source_folder import SourceFolder
from sitegen.problems import Location

# Finished Markdown waits under a number between two private-use characters, where no later step can spoil it.
_BLOCK, _SPAN = "\uf8f0", "\uf8f1"
_STAND_IN = re.compile(rf"(?P<indent>^[ \t]+)?{_BLOCK}(?P<block>\d+){_BLOCK}|{_SPAN}(?P<span>\d+){_SPAN}", re.M)
_CODE = re.compile(CODE, re.MULTILINE)
_ACTIVE_HTML = re.compile(r"<!--.*?-->|<(script|style|iframe|form|object)\b([^<>]*)>(?:(.*?)</\1\s*>)?", re.I | re.S)
_PROSE_LINE = re.compile(r"^(?! {4}|\t).+", re.MULTILINE)
_MARKDOWN_LINK = re.compile(r"(?<=\]\()[^()\s:#]+\.(?:md|markdown)(?=[)#\s])")


class Sources:
    """What every page may refer to."""

    def __init__(self, folder: SourceFolder, site: OldSite, documents: list[Document], liquid_site: Table) -> None:
        self.folder, self.site, self.liquid_site = folder, site, liquid_site
        self.files = {file.address: file for file in site.files}
        self.urls = {file.address[1:]: file.address for file in site.files}
        for document in filter(lambda document: document.url, documents):
            self.urls[document.path] = document.url
            if document.collection:
                self.urls[f"_{document.collection}/{document.inner_path}"] = document.url
            if document.collection == "posts":  # as post_url names it
                self.urls[document.stem] = self.urls[posixpath.splitext(document.inner_path)[0]] = document.url


class Conversion:
    def __init__(self, document: Document, sources: Sources) -> None:
        self.document, self.folder, self.site = document, sources.folder, sources.site
        self.wants_contents = False
        self._sources = sources
        self._finished: list[str] = []

    def markdown(self) -> str:
        document, leftovers = self.document, self.site.leftovers
        where = Location(document.path, document.body_line)
        text = re.sub(f"[{_BLOCK}{_SPAN}]", "", document.body)
        text = replace_games(text, where, leftovers, is_html=document.is_html, stand_in=self.block)
        if not is_false(document.values.get("render_with_liquid")):
            page = document.values | {"url": document.url, "path": document.path, "categories": document.categories}
            page |= {"date": str(document.date)} if document.date else {}
            filled = Liquid(self, {"site": self._sources.liquid_site, "page": page}).translated(text, where)
            if filled != text:  # a viewer may have got its game from an include or from front matter
                text = replace_games(filled, where, leftovers, is_html=document.is_html, stand_in=self.block)
        text = self._from_html(text) if document.is_html else self._from_kramdown(text)
        # Braces that the author showed on purpose are escaped, or the build would take them for leftover tags.
        text = _PROSE_LINE.sub(lambda line: line[0].replace(f"{{{_SPAN}", f"\\{{{_SPAN}"), text)
        text = self._restored(re.sub(r"\n\s*\n(?:[ \t]*\n)+", "\n\n", text))
        for fence in front_matter_games(document.values, document.where(), leftovers).values():
            if fence.splitlines()[-2] not in text:
                text = f"{text.rstrip()}\n\n{fence}"
        return text

    def words(self, written: str) -> str:
        """A title or a description as plain text. Some layouts fill in the Liquid there."""
        if "{" in written:
            names = {"site": self._sources.liquid_site, "page": self.document.values}
            written = self._restored(Liquid(self, names).translated(written, self.document.where(written)))
        return markup.plain(written)

    def block(self, markdown: str) -> str:
        """A stand-in for Markdown that needs lines of its own."""
        self._finished.append(markdown)
        return f"{_BLOCK}{len(self._finished) - 1}{_BLOCK}"

    def literal(self, text: str) -> str:
        """What stood between raw tags. Its braces are meant to be seen."""
        return text.replace("{", f"{{{self._span('')}")

    def url_of(self, name: str) -> str:
        """For the `link` and `post_url` tags. The writer lists one that leads nowhere, and keeps its words."""
        url = self._sources.urls.get(name.lstrip("/"), f"/{name.lstrip('/')}")
        return quote(url)

    def find_file(self, written: str) -> str | None:
        """The address of a file that an include names, perhaps without the folder that the include puts in front."""
        base = self._sources.liquid_site
        path = unquote(written.strip()).removeprefix(base["url"])
        if "://" in path or not path:
            return None
        for start in (posixpath.dirname(self.document.url), "/"):
            for spelling in (path.removeprefix(base["baseurl"]), path):
                if (address := posixpath.normpath(posixpath.join(start, spelling))) in self._sources.files:
                    return address
        endings = [address for address in self._sources.files if address.endswith(f"/{path.lstrip('/')}")]
        return endings[0] if len(endings) == 1 else None

    def game_file(self, written: str, attributes: Mapping[str, str], where: Location) -> str:
        """A stand-in for the games that a viewer loaded from a file."""
        address = self.find_file(written)
        content = self._sources.files[address].content if address else b""
        games = "" if isinstance(content, bytes) else self.folder.text(content.relative_to(self.folder.root).as_posix())
        fence = game_fence(games or "", {**attributes, "url": written}, where, self.site.leftovers)
        return self.block(fence)

    def _span(self, text: str) -> str:
        self._finished.append(text)
        return f"{_SPAN}{len(self._finished) - 1}{_SPAN}"

    def _restored(self, text: str) -> str:
        def finished(match: re.Match[str]) -> str:
            if match["span"]:
                return self._restored(self._finished[int(match["span"])])
            block = self._restored(self._finished[int(match["block"])])
            before = "" if text.endswith("\n\n", 0, match.start()) else "\n\n"
            return before + block + ("" if text.startswith("\n\n", match.end()) else "\n\n")

        return _STAND_IN.sub(finished, text)

    def _from_kramdown(self, text: str) -> str:
        text = _CODE.sub(lambda code: self._span(code[0]), text)
        text = _ACTIVE_HTML.sub(self._without_active_html, text)
        text = re.sub(r"<div\b[^<>]*>\s*</div>", "", text)  # where a script drew, or a float ended
        text = includes.html_galleries(text, self)
        self.wants_contents |= markup.asks_for_contents(text)
        return _MARKDOWN_LINK.sub(self._linked_page, markup.from_kramdown(text))

    def _from_html(self, text: str) -> str:
        text = re.sub(r"(?is)<head\b.*?</head>", "", text, count=1)
        text = _ACTIVE_HTML.sub(self._without_active_html, text)
        return html_page.markdown(text)

    def _linked_page(self, match: re.Match[str]) -> str:
        """GitHub Pages lets a link name a page's Markdown file."""
        path = posixpath.normpath(posixpath.join("/", posixpath.dirname(self.document.path), unquote(match[0])))
        return quote(self._sources.urls[path[1:]]) if path[1:] in self._sources.urls else match[0]

    def _without_active_html(self, match: re.Match[str]) -> str:
        if not match[1]:
            return match[0]
        name, inside = match[1].lower(), match[3] or ""
        source = re.search(r"""\b(?:src|data)\s*=\s*["']?([^"'\s>]+)""", match[2])
        where = self.document.where(source[1] if source else match[0])
        if name == "script" and (files := re.findall(r"""["']([^"'\n]+\.pgn)["']""", inside, re.IGNORECASE)):
            sides = {"orientation": "black"} if re.search(r"""orientation\W+black""", inside) else {}
            return "".join(self.game_file(file, sides, self.document.where(file)) for file in dict.fromkeys(files))
        if name in ("iframe", "object") and source:
            address = markup.embed_address(source[1])
            if re.match(r"https://(www\.youtube\.com|vimeo\.com|lichess\.org)/", address):
                return self.block(address)
            self.site.leave(where, "this frame is now a link to what it showed", "give the link better words")
            return self.block(f"[{urlsplit(address.replace('[', '')).netloc or address}](<{address}>)")
        to_do = "put styles in a theme" if name == "style" else "link to what it offered, or put it in a template"
        self.site.leave(where, f"this <{name}> was left out", to_do)
        return ""
