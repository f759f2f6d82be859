"""Hugo's shortcodes as our Markdown. They are known by name: no template is run."""

from __future__ import annotations

import posixpath
import re
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

import yaml

from sitegen.importers.embedded_games import replace_games
from sitegen.importers.links import CODE
from sitegen.importers.model import OldSite
from sitegen.problems import Location

_QUOTED = r'"(?:[^"\\]|\\.){0,5000}"|`[^`]{0,5000}`'
_TAG = re.compile(
    r"\{\{(?P<opener>[<%])/\*(?P<example>.{0,5000}?)\*/(?P<closer>[>%])\}\}"
    rf"""|\{{\{{[<%]\s*(?P<end>/)?\s*(?P<name>\w[\w./-]*)(?P<arguments>(?:{_QUOTED}|[^"`{{]){{0,5000}}?)[>%]\}}\}}"""
    r"|(?P<broken>\{\{[<%][^\n}]*\}{0,2})",
    re.S,
)
_ARGUMENT = re.compile(rf"(?:([\w-]+)\s*=\s*)?({_QUOTED}|\S+)", re.S)
_BOARD_CAPTION = re.compile(r"(\{\{[<%]\s*(?:fen|pgn|chess|xgid)[^{}]*?\s)(?:desc|description|title)=")
_ATTRIBUTES = re.compile(
    rf"{CODE}|^(?P<heading>[ >*-]*#{{1,6}} [^\n{{]*)?"
    r"(?P<attributes>\{ ?(?:[#.][a-zA-Z]|[a-z]+=)[^{}\n]*\})[ \t]*$",
    re.M,
)
_PICTURE = re.compile(r'!\[(?P<alt>[^\]]*)\]\(<?(?P<address>[^<>"]+?)>?(?: "(?P<caption>.*)")?\)')
_STAND_IN = re.compile("\0(\\d+)\0")
_DEEPEST = 50
_ALERTS = {"tip": "TIP", "success": "TIP", "important": "IMPORTANT", "warning": "WARNING", "warn": "WARNING"}
_ALERTS |= {"danger": "CAUTION", "error": "CAUTION", "caution": "CAUTION"}
_EMBEDS = {
    "youtube": "https://www.youtube.com/watch?v={id}",
    "youtubelite": "https://www.youtube.com/watch?v={id}",
    "vimeo": "https://vimeo.com/{id}",
    "vimeo_simple": "https://vimeo.com/{id}",
    "instagram": "https://www.instagram.com/p/{id}/",
    "lichess": "https://lichess.org/{id}",
    **dict.fromkeys(("tweet", "twitter", "x"), "https://x.com/i/status/{id}"),
}


class Surroundings(Protocol):
    """What a page's shortcodes can ask about the site."""

    def reference(self, target: str, language: str) -> str | None: ...
    def parameter(self, name: str) -> str: ...
    def pictures(self, pattern: str) -> list[str]: ...
    def file(self, name: str) -> str | None: ...


@dataclass
class _Shortcode:
    name: str
    where: Location
    arguments: dict[str, str] = field(default_factory=dict)  # one with no name is under its place: "0"
    inner: list[_Shortcode | str] = field(default_factory=list)

    def get(self, *names: str) -> str:
        return next((self.arguments[name] for name in names if self.arguments.get(name)), "")


def convert(body: str, start: Location, site: OldSite, surroundings: Surroundings) -> str:
    return _Converter(start, site, surroundings).convert(body)


def _picture(address: str, alt: str = "", caption: str = "") -> str:
    caption = " ".join(caption.split()).replace('"', '\\"')
    alt = re.sub(r"[\[\]]", "", " ".join(alt.split()))
    return f'![{alt}](<{address}> "{caption}")' if caption else f"![{alt}](<{address}>)"


def _gallery_fence(entries: Sequence[object]) -> str:
    return _fenced(yaml.safe_dump({"files": entries}, allow_unicode=True, sort_keys=False, width=1000), "gallery")


def _block(text: str) -> str:
    """The marks around it become one blank line, however many meet."""
    return f"\1{text}\1"


def _spaced(text: str) -> str:
    return re.sub(r"\s*\x01[\s\x01]*", "\n\n", text) if "\1" in text else text


def _fenced(code: str, language: str) -> str:
    ticks = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
    return _block(f"{ticks}{language}\n{code.strip(chr(10)).rstrip()}\n{ticks}")


class _Converter:
    def __init__(self, start: Location, site: OldSite, surroundings: Surroundings) -> None:
        self._start = start
        self._site = site
        self._surroundings = surroundings
        self._fences: list[str] = []
        by_names: dict[str, Callable[[_Shortcode, str], str]] = {
            "ref relref": self._reference,
            "figure img image picture fancybox lightbox": self._figure,
            "gallery image-gallery carousel slider": self._gallery,
            "hint notice alert admonition callout note tip warning info important caution": self._alert,
            "details expand collapse spoiler tab": self._titled,
            "columns column tabs steps center rawhtml html raw unsafe markdown lead": self._unwrapped,
            "blockquote quote": self._quotation,
            "button btn link": self._link,
            "static absurl relurl baseurl siteurl": lambda code, inner: "/" + code.get("0").lstrip("/"),
            "highlight code": self._highlight,
            "param": self._parameter,
            "gist": lambda code, inner: _block(f"https://gist.github.com/{code.get('0')}/{code.get('1')}"),
            "comment load-photoswipe": lambda code, inner: "",
            " ".join(_EMBEDS): self._embed,
        }
        self._known = {name: method for names, method in by_names.items() for name in names.split()}

    def convert(self, body: str) -> str:
        body = _BOARD_CAPTION.sub(r"\1caption=", body.replace("\0", "").replace("\1", ""))
        body = re.sub(r"(\{\{[<%][ \t]*/)[ \t]+", r"\1", body)  # Hugo allows {{</ pgn >}}
        body = _ATTRIBUTES.sub(self._without_attributes, body)
        body = replace_games(body, self._start, self._site.leftovers, stand_in=self._stand_in)
        return _spaced(self._markdown(self._parsed(body)))

    def _stand_in(self, fence: str) -> str:
        self._fences.append(fence)
        return f"\0{len(self._fences) - 1}\0"

    def _without_attributes(self, match: re.Match[str]) -> str:
        if not match["attributes"]:
            return match[0]
        where = Location(self._start.file, self._start.line + match.string.count("\n", 0, match.start()))
        to_do = "check the page's look, and any link to that id"
        self._site.leave(where, f"the attributes {match['attributes']} are left out", to_do)
        return (match["heading"] or "").rstrip()

    def _parsed(self, body: str) -> list[_Shortcode | str]:
        """A closing tag gathers all since its opening tag. A tag with none stands alone."""
        parts: list[_Shortcode | str] = []
        opened: dict[str, list[int]] = {}
        code_spans = [match.span() for match in re.finditer(CODE, body, re.M)] if "/*" in body else []
        done, line = 0, self._start.line
        for match in _TAG.finditer(body):
            parts.append(body[done : match.start()])
            where = Location(self._start.file, line + body.count("\n", done, match.start()))
            done, line = match.end(), where.line + match[0].count("\n")
            name = (match["name"] or "").lower().rstrip("/")
            if match["opener"]:
                example = "{{" + match["opener"] + match["example"] + match["closer"] + "}}"
                is_code = any(start <= match.start() < end for start, end in code_spans) or opened.get("highlight")
                parts.append(example if is_code else f"`` {example} ``")
            elif match["broken"]:
                self._site.leave(where, f"{match[0][:60]} is not a whole shortcode, and is left out", "write it anew")
            elif not match["end"]:
                arguments = match["arguments"].strip()
                if not arguments.endswith("/"):
                    opened.setdefault(name, []).append(len(parts))
                parts.append(_Shortcode(name, where, _arguments(arguments.removesuffix("/"))))
            elif opened.get(name):
                place = opened[name].pop()
                if isinstance(opening := parts[place], _Shortcode):
                    opening.inner = parts[place + 1 :]
                del parts[place + 1 :]
                for places in opened.values():
                    while places and places[-1] > place:
                        places.pop()
        return [*parts, body[done:]]

    def _markdown(self, parts: list[_Shortcode | str], depth: int = 0) -> str:
        texts = []
        for part in parts:
            if isinstance(part, str):
                texts.append(_STAND_IN.sub(lambda match: _block(self._fences[int(match[1])]), part))
            elif depth > _DEEPEST:
                self._site.leave(part.where, f"over {_DEEPEST} shortcodes are nested here", "copy their text over")
            else:
                inner = _spaced(self._markdown(part.inner, depth + 1))
                texts.append(self._known.get(part.name, self._unknown)(part, inner))
        return "".join(texts)

    def _unknown(self, code: _Shortcode, inner: str) -> str:
        if code.name.endswith(".inline"):
            inner = ""  # a template, not text
        given = ", ".join(code.arguments.values())[:200]
        what = f"the shortcode {code.name}{f' ({given})' if given else ''} is left out"
        kept = "the text inside it is kept; " if inner.strip() else ""
        self._site.leave(code.where, what, f"{kept}write what it showed in Markdown")
        return self._unwrapped(code, inner)

    def _unwrapped(self, code: _Shortcode, inner: str) -> str:
        inner = re.sub(r"^[ \t]*<--->.*$", "", textwrap.dedent(inner), flags=re.M)  # a break between columns
        return _block(inner.strip()) if "\n" in inner else inner

    def _reference(self, code: _Shortcode, inner: str) -> str:
        target = code.get("path", "0")
        # One that leads nowhere stays as it is, and is listed with the other dead links.
        return (self._surroundings.reference(target, code.get("lang")) or target).replace(" ", "%20")

    def _figure(self, code: _Shortcode, inner: str) -> str:
        address = code.get("src", "image", "name", "link", "0")
        if not address:
            return self._unknown(code, inner)
        credit = code.get("attr")
        caption = " ".join(filter(None, [code.get("title"), code.get("caption"), credit]))
        has_markup = bool(re.search(r"\]\(|[*<`]", caption))
        shown = _picture(address, code.get("alt") or ("" if has_markup else caption), "" if has_markup else caption)
        if (link := code.get("link", "href")) and link != address:
            shown = f"[{shown}](<{link}>)"
        source = f"[{credit}](<{code.get('attrlink')}>)" if credit and code.get("attrlink") else ""
        return "".join(_block(text) for text in (shown, caption if has_markup else "", source, inner.strip()) if text)

    def _gallery(self, code: _Shortcode, inner: str) -> str:
        if inner.strip():
            lines = [line.strip() for line in inner.splitlines() if line.strip()]
            is_address = re.compile(r"(?:https?://|/)\S+|[^\s(<]+\.(?:jpe?g|png|gif|webp)", re.I).fullmatch
            lines = [_picture(line) if is_address(line) else line for line in lines]
            entries = [self._gallery_entry(line) for line in lines]
            # Anything else is shown piece by piece, and a missing picture is then listed.
            return _gallery_fence(entries) if all(entries) else "".join(map(_block, lines))
        pattern = code.get("match", "images", "dir", "folder", "gallery_dir", "album", "src", "0")
        if "*" not in pattern:
            pattern = posixpath.join(pattern, "*")
        pictures = self._surroundings.pictures(pattern)
        return _gallery_fence(pictures) if pictures else self._unknown(code, inner)

    def _gallery_entry(self, line: str) -> str | dict[str, str] | None:
        if not (match := _PICTURE.fullmatch(line)):
            return None
        address = match["address"] if "://" in match["address"] else self._surroundings.file(match["address"])
        texts = {key: match[key].replace('\\"', '"') for key in ("alt", "caption") if match[key]}
        return {"file": address, **texts} if address and texts else address

    def _alert(self, code: _Shortcode, inner: str) -> str:
        text = textwrap.dedent(inner).strip() or code.get("text", "content")
        if not text:
            return self._unknown(code, inner)
        kind = (code.get("type", "style", "color", "context", "0") or code.name).lower()
        if title := code.get("title", "1"):
            text = f"**{title}**\n\n{text}"
        return self._quoted(f"[!{_ALERTS.get(kind, _ALERTS.get(code.name, 'NOTE'))}]\n{text}")

    def _quotation(self, code: _Shortcode, inner: str) -> str:
        credit = ", ".join(filter(None, map(code.get, ("author", "source", "title", "link"))))
        return self._quoted(textwrap.dedent(inner).strip() + (f"\n\n— {credit}" if credit else ""))

    def _quoted(self, text: str) -> str:
        return _block("\n".join(f"> {line}".rstrip() for line in text.split("\n")))

    def _titled(self, code: _Shortcode, inner: str) -> str:
        title, text = code.get("summary", "title", "name", "label", "0"), textwrap.dedent(inner).strip()
        if code.name == "tab":
            return _block(f"**{title}**\n\n{text}" if title else text)
        summary = f"\n<summary>{title.replace('<', '&lt;')}</summary>" if title else ""
        return _block(f"<details>{summary}\n\n{text}\n\n</details>")

    def _link(self, code: _Shortcode, inner: str) -> str:
        address = code.get("href", "url", "link", "relref", "0")
        if not address:
            return self._unknown(code, inner)
        address = self._surroundings.reference(address, "") or address
        return f"[{inner.strip() or code.get('text', 'title', '1') or address}](<{address}>)"

    def _highlight(self, code: _Shortcode, inner: str) -> str:
        if not inner.strip():
            return self._unknown(code, inner)
        return _fenced(inner, code.get("lang", "language", "0")) if "\n" in inner else f"`` {inner} ``"

    def _parameter(self, code: _Shortcode, inner: str) -> str:
        return self._surroundings.parameter(code.get("0", "name")) or self._unknown(code, inner)

    def _embed(self, code: _Shortcode, inner: str) -> str:
        """An address on a line of its own."""
        identifier = code.get("id", "src", "url", "0")
        if "x.com" in _EMBEDS[code.name]:
            identifier = code.get("id", "1", "0")
        if not identifier:
            return self._unknown(code, inner)
        address = identifier if "://" in identifier else _EMBEDS[code.name].format(id=identifier)
        return _block(address + (f"&t={code.get('start')}" if code.get("start") and "?" in address else ""))


def _arguments(written: str) -> dict[str, str]:
    arguments = {}
    for place, (name, value) in enumerate(_ARGUMENT.findall(written)):
        if value[0] in '"`':
            value = value[1:-1].replace('\\"', '"')
        arguments[name.lower() or str(place)] = value
    return arguments
