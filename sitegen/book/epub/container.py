"""The files that make a set of documents an EPUB: the package, both kinds of contents, and the zip."""

from __future__ import annotations

import hashlib
import io
import re
import uuid
import zipfile
from collections.abc import Iterator, Sequence
from html import escape
from itertools import count
from pathlib import PurePosixPath
from typing import NamedTuple

from sitegen.words import Words

STYLE, COVER_PICTURE, CONTENTS = "style.css", "cover.png", "contents.xhtml"
_MEDIA_TYPES = {
    ".xhtml": "application/xhtml+xml",
    ".ncx": "application/x-dtbncx+xml",
    ".css": "text/css",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".jpg": "image/jpeg",
    ".otf": "font/otf",
    ".ttf": "font/ttf",
}
_PROPERTIES = {CONTENTS: "nav", COVER_PICTURE: "cover-image"}
_XML = '<?xml version="1.0" encoding="utf-8"?>\n'
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_CONTAINER = (
    '<container version="1.0" xmlns="urn:oasis:names:tc:opendocument:xmlns:container"><rootfiles>'
    '<rootfile full-path="book/package.opf" media-type="application/oebps-package+xml"/></rootfiles></container>'
)
_ACCESSIBILITY = (
    ("accessMode", "textual"),
    ("accessMode", "visual"),
    ("accessibilityFeature", "alternativeText"),
    ("accessibilityFeature", "tableOfContents"),
)


class About(NamedTuple):
    title: str
    authors: tuple[str, ...]
    language: str
    modified: str  # as 2024-03-01; never the time of the build, which would change the bytes


class Entry(NamedTuple):
    """A line of the contents."""

    title: str
    address: str
    entries: Sequence[Entry]


def document(title: str, language: str, body: str) -> bytes:
    return _xml(
        '<!DOCTYPE html>\n<html xmlns="http://www.w3.org/1999/xhtml" xmlns:epub="http://www.idpf.org/2007/ops" '
        f'lang="{language}" xml:lang="{language}">\n<head><title>{escape(title)}</title>'
        f'<link rel="stylesheet" type="text/css" href="{STYLE}"/></head>\n<body>\n{body}\n</body>\n</html>\n'
    )


def contents(entries: Sequence[Entry], first_chapter: str, words: Words) -> str:
    title = escape(words("contents"))
    return (
        f'<nav epub:type="toc" role="doc-toc" id="toc"><h1>{title}</h1>{_listed(entries)}</nav>\n'
        '<nav epub:type="landmarks" hidden="hidden"><ol>'
        f'<li><a epub:type="toc" href="{CONTENTS}#toc">{title}</a></li>'
        f'<li><a epub:type="bodymatter" href="{first_chapter}">{escape(entries[0].title)}</a></li></ol></nav>'
    )


def packed(about: About, files: dict[str, bytes], spine: Sequence[str], entries: Sequence[Entry]) -> bytes:
    """`spine` names those of the `files` that are read, in order."""
    # A reader keeps its bookmarks by this name, so a corrected edition must keep it.
    identity = "\n".join((about.title, about.language, *about.authors, entries[0].title))
    name = uuid.UUID(bytes=hashlib.sha256(identity.encode(errors="replace")).digest()[:16], version=4).urn
    files = {**files, "contents.ncx": _ncx(about, name, entries)}
    members = {
        "mimetype": b"application/epub+zip",
        "META-INF/container.xml": _xml(_CONTAINER),
        "book/package.opf": _package(about, name, files, spine),
        **{f"book/{path}": data for path, data in files.items()},
    }
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path, data in members.items():
            member = zipfile.ZipInfo(path)
            member.create_system, member.external_attr = 3, 0o100644 << 16  # as on Unix, wherever it is made
            is_stored = path == "mimetype" or path.endswith((".png", ".jpg"))
            archive.writestr(member, data, zipfile.ZIP_STORED if is_stored else zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _xml(text: str) -> bytes:
    return (_XML + _NOT_IN_XML.sub(" ", text)).encode()


def _listed(entries: Sequence[Entry]) -> str:
    items = [
        f'<li><a href="{escape(entry.address)}">{escape(entry.title)}</a>{_listed(entry.entries)}</li>\n'
        for entry in entries
    ]
    return f"<ol>{''.join(items)}</ol>" if items else ""


def _package(about: About, name: str, files: dict[str, bytes], spine: Sequence[str]) -> bytes:
    ids = {path: "f-" + path.replace("/", "-") for path in files}
    lines = [
        '<package xmlns="http://www.idpf.org/2007/opf" version="3.0" unique-identifier="name" '
        f'xml:lang="{about.language}">',
        '<metadata xmlns:dc="http://purl.org/dc/elements/1.1/">',
        f'<dc:identifier id="name">{name}</dc:identifier>',
        f"<dc:title>{escape(about.title)}</dc:title>",
        *(f"<dc:creator>{escape(author)}</dc:creator>" for author in about.authors),
        f"<dc:language>{about.language}</dc:language>",
        f'<meta property="dcterms:modified">{about.modified}T00:00:00Z</meta>',
        *(f'<meta property="schema:{key}">{value}</meta>' for key, value in _ACCESSIBILITY),
        f'<meta name="cover" content="{ids[COVER_PICTURE]}"/>',
        "</metadata><manifest>",
    ]
    for path in files:
        properties = f' properties="{_PROPERTIES[path]}"' if path in _PROPERTIES else ""
        media_type = _MEDIA_TYPES[PurePosixPath(path).suffix]
        lines.append(f'<item id="{ids[path]}" href="{path}" media-type="{media_type}"{properties}/>')
    lines.append(f'</manifest><spine toc="{ids["contents.ncx"]}">')
    lines += [f'<itemref idref="{ids[path]}"/>' for path in spine]
    return _xml("\n".join([*lines, "</spine></package>\n"]))


def _ncx(about: About, name: str, entries: Sequence[Entry]) -> bytes:
    """The contents again, for readers that know only EPUB 2."""
    return _xml(
        f'<ncx xmlns="http://www.daisy.org/z3986/2005/ncx/" version="2005-1"><head>'
        f'<meta name="dtb:uid" content="{name}"/></head><docTitle><text>{escape(about.title)}</text></docTitle>'
        f"<navMap>{''.join(_points(entries, count(1)))}</navMap></ncx>\n"
    )


def _points(entries: Sequence[Entry], numbers: Iterator[int]) -> Iterator[str]:
    for entry in entries:
        yield f'<navPoint id="p{next(numbers)}"><navLabel><text>{escape(entry.title)}</text></navLabel>'
        yield f'<content src="{escape(entry.address)}"/>'
        yield from _points(entry.entries, numbers)
        yield "</navPoint>\n"
