"""Includes and plugin tags that are known by their names and parameters: figures, galleries, videos and games."""

from __future__ import annotations

import posixpath
import re
from typing import TYPE_CHECKING

import yaml

from sitegen.importers.embedded_games import game_fence, is_game
from sitegen.importers.jekyll.config import Table, listed, table, text
from sitegen.importers.jekyll.markup import embed_address, plain
from sitegen.problems import Location

if TYPE_CHECKING:
    from sitegen.importers.jekyll.conversion import Conversion

_PICTURE = re.compile(r"(?i).+\.(jpe?g|png|gif|webp|svg|avif)")
_CALLOUTS = {"note": "NOTE", "tip": "TIP", "important": "IMPORTANT", "warning": "WARNING", "callout": "NOTE"}
_HTML_GALLERY = re.compile(
    r"<(div|figure)\s[^<>]*(?:gallery|fotorama|carousel|slideshow)[^<>]*>((?:\s*<img\s[^<>]*>)+)\s*</\1>"
)
_VIDEOS = {"youtube": "https://www.youtube.com/watch?v=", "vimeo": "https://vimeo.com/"}


def known_include(path: str, parameters: Table, where: Location, conversion: Conversion) -> str | None:
    """None for an include that is none of these."""
    name = posixpath.splitext(posixpath.basename(path))[0].lower()
    given = {key: text(value) for key, value in parameters.items() if text(value)}
    if path.lower().endswith(".pgn"):
        return conversion.folder.text(path)  # for the viewer's HTML around it
    if game_file := next((value for value in given.values() if value.lower().endswith(".pgn")), ""):
        return conversion.game_file(game_file, given, where)
    if games := [value for value in given.values() if is_game(value)]:
        moves = next((game for game in games if "." in game), games[0])
        return conversion.block(game_fence(moves, given, where, conversion.site.leftovers))
    if re.search("gallery|carousel|slideshow|album", name):
        return _gallery(parameters, where, conversion)
    if name == "toc":
        conversion.wants_contents = True
        return ""
    for provider, start in _VIDEOS.items():
        if provider in name + given.get("provider", "") and re.fullmatch(r"[\w-]+", given.get("id", "")):
            return conversion.block(start + given["id"])
    if name in _CALLOUTS and "content" in given:
        return conversion.block(f"> [!{_CALLOUTS[name]}]\n> " + given["content"].replace("\n", "\n> "))
    if re.search("fig|image|img|photo|picture", name):
        return _figure(given, conversion)
    return None


def plugin_tag(name: str, arguments: str, conversion: Conversion) -> str | None:
    words = [word.strip("\"'") for word in re.findall(r""""[^"]*"|'[^']*'|\S+""", arguments)]
    if not words:
        return None
    if name in _VIDEOS:
        return conversion.block(embed_address(words[0]) if "/" in words[0] else _VIDEOS[name] + words[0])
    if name == "gist":
        return conversion.block(f"<https://gist.github.com/{words[0]}>")
    if name in ("twitter", "tweet") and words[0].startswith("http"):
        return conversion.block(f"<{words[0]}>")
    if name in ("img", "image", "picture", "figure"):
        for place, word in enumerate(words):
            if _PICTURE.fullmatch(word):
                alt = " ".join(word for word in words[place + 1 :] if not word.isdigit() and word != "--alt")
                return _figure({"src": word, "alt": alt}, conversion)
    return None


def html_galleries(source: str, conversion: Conversion) -> str:
    """A gallery script's element with nothing but pictures in it becomes a fence."""

    def fence(match: re.Match[str]) -> str:
        pictures = [dict(re.findall(r'(\w+)="([^"]*)"', tag)) for tag in match[2].split("<img")[1:]]
        return _gallery({"images": pictures}, conversion.document.where(match[0]), conversion) or ""

    return _HTML_GALLERY.sub(fence, source)


def _first(given: Table, *keys: str) -> str:
    return next(filter(None, (text(given.get(key)) for key in keys)), "")


def _figure(given: Table, conversion: Conversion) -> str | None:
    pictures = [value for key, value in given.items() if _PICTURE.fullmatch(value) and key not in ("link", "href")]
    if not pictures:
        return None
    caption = _first(given, "caption", "description", "title")
    alt = re.sub(r"[\[\]]", "", plain(_first(given, "alt") or caption))
    has_links = "](" in caption or "<a " in caption  # a picture's title is plain text
    title = ' "{}"'.format(plain(caption).replace('"', "&quot;")) if caption and not has_links else ""
    width = re.fullmatch(r"(\d+%?)(?:px)?", _first(given, "width", "max-width"))
    figure = f"![{alt}](<{conversion.find_file(pictures[0]) or pictures[0]}>{title})"
    figure += f"{{width={width[1]}}}" if width else ""
    if link := _first(given, "link", "href"):
        figure = f"[{figure}](<{link}>)"
    return conversion.block(f"{figure}\n\n{caption}" if has_links else figure)


def _gallery(parameters: Table, where: Location, conversion: Conversion) -> str | None:
    """Its pictures are in a folder, in a parameter, or in a list in the front matter."""
    if folder := _first(parameters, "folder", "dir", "path", "album"):
        inside = f"/{folder.strip('/')}/"
        items = [file.address for file in conversion.site.files if inside in file.address]
        items = list(filter(_PICTURE.fullmatch, items))
    else:
        own = next(filter(None, map(parameters.get, ("images", "photos", "items", "gallery"))), None)
        found = own or conversion.document.values.get(_first(parameters, "id") or "gallery")
        items = found.split(",") if isinstance(found, str) else listed(found)
    files = []
    for item in items:
        fields = table(item) or {"src": item}
        written = _first(fields, "url", "src", "image", "file", "path")
        written = written if _PICTURE.fullmatch(written) else _first(fields, "image_path") or written
        if address := written if "://" in written else conversion.find_file(written):
            entry = {"file": address, "caption": _first(fields, "caption", "title"), "alt": _first(fields, "alt")}
            files.append({key: value for key, value in entry.items() if value})
        else:
            what = f"dead link: the gallery's picture {written} is not among the old site's files"
            conversion.site.leave(where, what, "add it to the new page's gallery fence")
    if not files:
        return None
    caption = plain(_first(parameters, "caption"))
    keys = {"caption": caption, "files": files} if caption else {"files": files}
    return conversion.block(f"```gallery\n{yaml.safe_dump(keys, allow_unicode=True, sort_keys=False)}```")
