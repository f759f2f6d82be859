"""`raw_html = "safe"`: an author's HTML, less whatever could run or cover the page.

Markdown hands HTML over in pieces, and a tag may close many blocks after it opens. So each piece is written out
afresh from its harmless tags, with nh3 judging their attributes, and nh3 then balances the finished text.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cache
from html import escape
from html.parser import HTMLParser

import nh3

from sitegen.markdown.addresses import encoded_address
from sitegen.markdown.embeds import find_embed
from sitegen.problems import Severity
from sitegen.source import tidy

_TAGS = {
    "a", "abbr", "address", "article", "aside", "audio", "b", "bdi", "bdo", "big", "blockquote", "br", "caption",
    "center", "cite", "code", "col", "colgroup", "dd", "del", "details", "dfn", "div", "dl", "dt", "em", "figcaption",
    "figure", "font", "footer", "h1", "h2", "h3", "h4", "h5", "h6", "header", "hr", "i", "img", "ins", "kbd", "li",
    "mark", "nav", "ol", "p", "picture", "pre", "q", "rp", "rt", "ruby", "s", "samp", "section", "small", "source",
    "span", "strike", "strong", "sub", "summary", "sup", "table", "tbody", "td", "tfoot", "th", "thead", "time", "tr",
    "track", "tt", "u", "ul", "var", "video", "wbr",
}  # fmt: skip
_ATTRIBUTES = {
    "abbr", "align", "alt", "aria-hidden", "aria-label", "bgcolor", "border", "cellpadding", "cellspacing", "class",
    "clear", "color", "colspan", "controls", "datetime", "decoding", "dir", "download", "face", "headers", "height",
    "href", "hspace", "id", "kind", "label", "lang", "loading", "loop", "media", "muted", "nowrap", "open", "poster",
    "preload", "rel", "reversed", "role", "rowspan", "scope", "size", "sizes", "span", "src", "srclang", "srcset",
    "start", "style", "summary", "target", "title", "type", "valign", "value", "vspace", "width",
}  # fmt: skip
# None of these can fetch a file, or lift an element out of the text.
_STYLES = {
    "aspect-ratio", "background-color", "border", "border-bottom", "border-collapse", "border-color", "border-left",
    "border-radius", "border-right", "border-spacing", "border-style", "border-top", "border-width", "clear", "color",
    "display", "float", "font", "font-family", "font-size", "font-style", "font-variant", "font-weight", "gap",
    "letter-spacing", "line-height", "list-style-type", "margin", "margin-bottom", "margin-left", "margin-right",
    "margin-top", "max-height", "max-width", "min-width", "height", "padding", "padding-bottom", "padding-left",
    "padding-right", "padding-top", "text-align", "text-decoration", "text-indent", "text-transform", "vertical-align",
    "white-space", "width", "flex", "flex-wrap", "flex-direction", "justify-content", "align-items",
}  # fmt: skip
_ADDRESSES = ("href", "src", "poster", "srcset")
_NOT_FOR_READING = ("script", "style", "iframe", "svg", "template", "title")  # their contents go with them
_SHOW_NOTHING = ("html", "head", "body", "meta", "main", "noscript", "nobr", "o:p", "param")

_HIDE, _SHOW = "<!--hide-->", "<!--show-->"
_HIDDEN = re.compile(f"{_HIDE}(?:(?!{_HIDE}).)*?{_SHOW}", re.DOTALL)
_DRAWING_OR_TAG = re.compile(r"<svg\b.*?</svg>|<([a-zA-Z][\w-]*)[^<>]*>", re.DOTALL)


class SafeHtml(HTMLParser):
    """`address` checks and rewrites that of a link, or of a picture. `claim` says whether an id is free to use."""

    def __init__(
        self,
        address: Callable[[str, bool, tuple[str, ...]], str],
        claim: Callable[[str], bool],
        report: Callable[[Severity, str, str, str], None],
    ) -> None:
        super().__init__()
        self._address, self._claim, self._report = address, claim, report
        self._written: list[str] = []
        self._hidden_by = ""

    def clean(self, piece: str) -> str:
        self.reset()
        self._written, self._hidden_by = [], ""
        # Python's parser gives up on a marked section, such as Word's <![if …]>, which browsers take for a comment.
        self.feed(re.sub(r"<!\[[^<>]*>", "", piece) + "\n")
        if self.rawdata.strip() and not self._hidden_by:
            opening = self.rawdata.strip().partition("\n")[0]
            self._report("warning", opening, "this HTML is never closed", "end a tag with >, and a comment with -->")
            self._written.append("" if opening.startswith("<!--") else escape(self.rawdata))
        return "".join(self._written).removesuffix("\n")

    def handle_data(self, data: str) -> None:
        if not self._hidden_by:
            # An entity can name a control character, or one of those that stand in for fences.
            self._written.append(escape(tidy(data)))

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_starttag(tag, attrs)
        if tag != "br":  # browsers read </br> as another
            self.handle_endtag(tag)

    def handle_endtag(self, tag: str) -> None:
        if tag in _NOT_FOR_READING and self._hidden_by in ("", tag):
            self._hidden_by = ""
            self._written.append(_SHOW)
        elif tag in _TAGS and not self._hidden_by:
            self._written.append("</table></div>" if tag == "table" else f"</{tag}>")

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if self._hidden_by:
            return
        attributes = {name: tidy(value or "") for name, value in reversed(attrs)}
        if tag == "table":  # as with Markdown's, a wide one scrolls by itself on a phone
            self._written.append('<div class="table" tabindex="0">')
        if tag in _TAGS:
            self._written.append(f"<{tag}{self._harmless(tag, dict(reversed(attributes.items())))}>")
        elif tag in ("iframe", "embed") and attributes.get("src"):
            self._written.append(self._frame_as_link(tag, attributes["src"]))
        elif tag not in _SHOW_NOTHING:
            hint = "remove it, or put it in `backticks` to show it; raw_html = true lets all HTML through"
            self._say("warning", f"<{tag}> is left out, since it is not among the safe tags", hint)
        if tag in _NOT_FOR_READING:
            self._hidden_by = tag
            self._written.append(_HIDE)

    def _tag_as_written(self) -> str:
        return (self.get_starttag_text() or "").partition("\n")[0]

    def _say(self, severity: Severity, message: str, hint: str) -> None:
        self._report(severity, self._tag_as_written(), message, hint)

    def _frame_as_link(self, tag: str, source: str) -> str:
        if embed := find_embed(source):
            return embed.link()
        hint = "only YouTube, Vimeo and Lichess are embedded; write a link in its place"
        self._say("warning", f"this <{tag}> is shown as a link", hint)
        return f'<a href="{self._checked(source, is_picture=False)}">{escape(source)}</a>'

    def _checked(self, address: str, is_picture: bool) -> str:
        # Browsers pass over tabs and line ends in an address, even within `javascript:`.
        tidied = re.sub(r"[\x00-\x1f]", "", address).strip()
        return escape(self._address(encoded_address(tidied), is_picture, (self._tag_as_written(),)))

    def _harmless(self, tag: str, attributes: dict[str, str]) -> str:
        if tag == "a" and "name" in attributes:
            attributes.setdefault("id", attributes.pop("name"))
        if tag == "img":
            attributes.setdefault("loading", "lazy")
        left_out = [name for name in attributes if name not in _ATTRIBUTES]
        if "id" in attributes and not self._claim(attributes["id"]):
            left_out.append(f'the second id "{attributes.pop("id")}"')
        if "class" in attributes:  # the games' script acts on its own classes
            attributes["class"] = re.sub(r"(?<!\S)sg(-\S*)?(?!\S)", "", attributes["class"]).strip()
        properties = re.findall(r"(?:^|;)\s*([\w-]+)\s*:", attributes.get("style", "").lower())
        left_out += [f"the style {name}" for name in properties if name not in _STYLES]
        if left_out:
            severity: Severity = "warning" if any(name.startswith("on") for name in left_out) else "notice"
            self._say(severity, f"this <{tag}> is shown without {', '.join(left_out)}", "you can remove that")
        addresses = ""
        for name in _ADDRESSES:
            if name in attributes:
                addresses += f' {name}="{self._addresses(tag, name, attributes.pop(name))}"'
        rest = "".join(f' {name}="{escape(value)}"' for name, value in attributes.items() if name in _ATTRIBUTES)
        # As a span, since nh3 drops a cell that it meets outside a table.
        return addresses + _cleaner().clean(f"<span{rest}>").removeprefix("<span").removesuffix("></span>")

    def _addresses(self, tag: str, name: str, value: str) -> str:
        if name != "srcset":
            return self._checked(value, is_picture=tag == "img" and name == "src")
        choices = re.findall(r"([^\s,]\S*?)(?:\s+([\d.]+[wx]))?\s*(?:,\s|(?<=[\d.][wx]),|$)", value)
        return ", ".join(f"{self._checked(address, is_picture=True)} {size}".strip() for address, size in choices)


@cache
def _cleaner() -> nh3.Cleaner:
    return nh3.Cleaner(tags={"span"}, attributes={"span": _ATTRIBUTES}, filter_style_properties=_STYLES, link_rel=None)


def balanced(html: str) -> str:
    """Closes what is left open and drops stray end tags, in text whose every tag is ours or has been cleaned."""
    held: list[str] = []
    names = {"span", "tbody", "tr", "colgroup"}

    # Our own tags come back exactly as they were, since nh3 sees only a number for each.
    def hold(match: re.Match[str]) -> str:
        held.append(match[0])
        if not match[1]:
            return f'<wbr title="{len(held) - 1}">'
        names.add(match[1].lower())
        return f'<{match[1]} title="{len(held) - 1}">'

    numbered = _DRAWING_OR_TAG.sub(hold, _HIDDEN.sub("", html))
    cleaned = nh3.clean(numbered, tags=names | {"wbr"}, clean_content_tags=set(), link_rel=None)
    return re.sub(r'<[\w-]+ title="(\d+)">', lambda tag: held[int(tag[1])], cleaned)
