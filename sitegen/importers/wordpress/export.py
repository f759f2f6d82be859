"""The export file's XML, with the line of each element."""

from __future__ import annotations

import html
import io
import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from xml.sax import ContentHandler, SAXParseException
from xml.sax.xmlreader import AttributesImpl, InputSource

from defusedxml import DefusedXmlException
from defusedxml.sax import parse

from sitegen.encoding import decode_bytes
from sitegen.problems import AuthorError, Location, Problems

_EXPORT_AGAIN = "in WordPress, choose Tools > Export > All content, and give the .xml file that it makes"
# XML forbids these, but WordPress exports whatever was pasted into a post.
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


@dataclass
class Element:
    name: str
    line: int
    attributes: dict[str, str] = field(default_factory=dict)
    children: list[Element] = field(default_factory=list)
    pieces: list[str] = field(default_factory=list)
    last_line: int = 0

    @property
    def text(self) -> str:
        return "".join(self.pieces)

    def all(self, name: str) -> list[Element]:
        return [child for child in self.children if child.name == name]

    def first(self, name: str) -> Element:
        """An empty element if there is none."""
        return next((child for child in self.children if child.name == name), None) or Element(name, self.line)

    def __getitem__(self, name: str) -> str:
        return self.first(name).text.strip()

    def number(self, name: str) -> int:
        return int(self[name]) if re.fullmatch(r"-?[0-9]{1,18}", self[name]) else 0

    @cached_property
    def meta(self) -> dict[str, str]:
        return {entry["wp:meta_key"]: entry["wp:meta_value"] for entry in self.all("wp:postmeta")}


@dataclass
class Export:
    name: str
    channel: Element
    lines: list[str]

    def where(self, element: Element) -> Location:
        return Location(self.name, element.line)

    def source_text(self, element: Element) -> str:
        return "\n".join(self.lines[element.line - 1 : element.last_line])


def plain(markup: str) -> str:
    """Titles, names and excerpts are HTML."""
    markup = re.sub(r"<br\s*/?>|</p>|[\x7f-\x9f]", " ", markup)
    return " ".join(html.unescape(re.sub(r"</?[a-zA-Z][^<>]*>|<!--.*?-->", "", markup)).split())


class _TreeBuilder(ContentHandler):
    """Names keep their prefixes: the namespaces behind them change with WordPress's version."""

    def __init__(self) -> None:
        super().__init__()
        self.open = [Element("", 0)]

    def _line(self) -> int:
        return int(self._locator.getLineNumber())  # type: ignore[attr-defined]

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        element = Element(name, self._line(), dict(attrs.items()))
        self.open[-1].children.append(element)
        self.open.append(element)

    def endElement(self, name: str) -> None:
        self.open.pop().last_line = self._line()

    def characters(self, content: str) -> None:
        self.open[-1].pieces.append(content)


def read_export(path: Path, problems: Problems) -> Export:
    """Raises AuthorError."""
    decoded = decode_bytes(path.read_bytes(), path.name)
    problems += decoded.doubts
    text = _CONTROL.sub("", decoded.text.replace("\r\n", "\n").replace("\r", "\n"))
    if "wordpress.org/export/" not in text or "<rss" not in text:
        raise AuthorError(Location(path.name), "this is not a WordPress export", _EXPORT_AGAIN)
    # Plugins print blank lines and warnings before the declaration, and cache notes after the end.
    before = text[: text.index("<rss")]
    declaration = re.match(r".*?<\?xml.*?\?>", before, re.S)
    if declaration:
        text = "\n" * declaration[0].count("\n") + text[declaration.end() :]
    if "</rss>" in text:
        text = text[: text.rindex("</rss>")] + "</rss>"

    builder, source = _TreeBuilder(), InputSource()
    source.setByteStream(io.BytesIO(text.encode(errors="replace")))
    try:
        parse(source, builder, forbid_dtd=True)
    except DefusedXmlException:
        message = "this file has a DOCTYPE, which WordPress never writes, so it is not read"
        raise AuthorError(Location(path.name), message, _EXPORT_AGAIN) from None
    except SAXParseException as error:
        where = Location(path.name, error.getLineNumber() or 0, (error.getColumnNumber() or 0) + 1)
        if "</rss>" not in text:
            hint = "the download was cut short; export again"
            raise AuthorError(where, "the export stops before its end", hint) from None
        hint = "correct this line (a lone & is written &amp;), or export again"
        raise AuthorError(where, f"the XML is damaged: {error.getMessage()}", hint) from None
    return Export(path.name, builder.open[0].first("rss").first("channel"), text.split("\n"))
