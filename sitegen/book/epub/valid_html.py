"""Any HTML as a tree that EPUB's schema accepts.

An author's raw HTML may be unclosed, misnested or from another age, and a reader refuses a chapter for one such slip.
So the tree is built only from the elements and attributes listed here. Any other tag goes, and its text stays.
"""

from __future__ import annotations

import re
from html.parser import HTMLParser
from xml.etree.ElementTree import Element, SubElement

_INLINE = {
    "a", "abbr", "b", "br", "cite", "code", "del", "em", "i", "img", "ins", "kbd", "mark", "q", "s", "samp", "small",
    "span", "strong", "sub", "sup", "u", "var", "wbr",
}  # fmt: skip
_LINES = {"p", "pre", "h1", "h2", "h3", "h4", "h5", "h6", "caption"}  # blocks that hold only what is inline
_BLOCKS = _LINES - {"caption"} | {"aside", "blockquote", "div", "figure", "hr", "ol", "ul", "table"}
_PARTS = {
    "ol": {"li"},
    "ul": {"li"},
    "table": {"caption", "thead", "tbody"},
    "thead": {"tr"},
    "tbody": {"tr"},
    "tr": {"td", "th"},
}
# What to open for content that stands where only parts may.
_IMPLIED = {"ol": "li", "ul": "li", "table": "tbody", "thead": "tr", "tbody": "tr", "tr": "td"}
_PARENTS = {"figcaption": {"figure"}} | {
    part: {parent for parent in _PARTS if part in _PARTS[parent]} for parts in _PARTS.values() for part in parts
}
EMPTY = {"br", "hr", "img", "wbr"}
# Other tags' nearest kin, with the class that gives their look.
_STAND_INS = {
    **dict.fromkeys(("address", "article", "dl", "details", "fieldset", "footer", "form", "header"), ("div", "")),
    **dict.fromkeys(("hgroup", "main", "nav", "section"), ("div", "")),
    **dict.fromkeys(("dt", "legend", "summary"), ("p", "label")),
    "center": ("div", "center"),
    "dd": ("blockquote", ""),
    "dfn": ("i", ""),
    "strike": ("s", ""),
    "tfoot": ("tbody", ""),
    "tt": ("code", ""),
}
_NOT_TEXT = {"script", "style", "template", "title", "svg"}
_PLAYERS = {"audio", "embed", "iframe", "object", "video"}
_COUNT = "[1-9][0-9]{0,2}"
_ATTRIBUTES = {
    "a": {"href": ".*", "epub:type": "noteref"},
    "aside": {"epub:type": "footnote"},
    "img": {"src": ".*", "alt": ".*", "width": _COUNT + "[0-9]?"},
    "ol": {"start": "[0-9]{1,9}"},
    "td": {"colspan": _COUNT, "rowspan": _COUNT},
    "th": {"colspan": _COUNT, "rowspan": _COUNT, "scope": "row|col"},
}
_ON_ANY = {"id": ".+", "class": ".+", "title": ".+", "dir": "ltr|rtl"}
_ALIGNED = re.compile(r"(?:^|text-align:\s*)(center|right)")
_DEEPEST = 100


def valid_tree(html: str) -> tuple[Element, list[str]]:
    """The body, and the names of the tags whose content a book cannot show."""
    builder = _Builder()
    builder.feed(html)
    builder.close()
    return builder.body, list(builder.left_out)


class _Builder(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.body = Element("body")
        self.left_out: dict[str, None] = {}
        self._open = [self.body]
        self._skipped = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if self._skipped:
            return
        if tag in _PLAYERS or tag == "svg":
            self.left_out[tag] = None
        if tag in _NOT_TEXT:
            self._skipped = tag
            return
        tag, look = _STAND_INS.get(tag, (tag, ""))
        if len(self._open) > _DEEPEST and tag not in EMPTY:
            return
        if tag in _PARENTS:
            if not self._make_room_for_part(tag):
                tag = "div"
                self._make_room(is_block=True)
        elif tag in _BLOCKS or tag in _INLINE:
            if tag == "a" and any(element.tag == "a" for element in self._open):
                self.handle_endtag("a")
            self._make_room(tag in _BLOCKS)
        else:
            return
        element = SubElement(self._open[-1], tag, _kept(tag, {name: value or "" for name, value in attrs}, look))
        if tag not in EMPTY:
            self._open.append(element)

    def handle_endtag(self, tag: str) -> None:
        if self._skipped:
            self._skipped = "" if tag == self._skipped else self._skipped
            return
        tag = _STAND_INS.get(tag, (tag, ""))[0]
        for depth in range(len(self._open) - 1, 0, -1):
            if self._open[depth].tag == tag:
                del self._open[depth:]
                return

    def handle_data(self, data: str) -> None:
        if self._skipped or (self._open[-1].tag in _PARTS and data.isspace()):
            return
        if not data.isspace():
            self._make_room(is_block=False)
        parent = self._open[-1]
        if len(parent):
            parent[-1].tail = (parent[-1].tail or "") + data
        else:
            parent.text = (parent.text or "") + data

    def parse_marked_section(self, i: int, report: bool = True) -> int:
        """As browsers do. Python's own raises for `<![anything`."""
        return self.parse_bogus_comment(i)

    def _make_room(self, is_block: bool) -> None:
        while is_block and (self._open[-1].tag in _INLINE or self._open[-1].tag in _LINES):
            self._open.pop()
        while implied := _IMPLIED.get(self._open[-1].tag):
            self._open.append(SubElement(self._open[-1], implied))
        self._keep_caption_last()

    def _keep_caption_last(self) -> None:
        """A figure's caption stands first or last, so one that more follows becomes a plain block."""
        parent = self._open[-1]
        if parent.tag == "figure" and len(parent) and parent[-1].tag == "figcaption":
            parent[-1].tag = "div"

    def _make_room_for_part(self, tag: str) -> bool:
        """Closes up to the list, table or figure that it belongs in. False if there is none."""
        is_in_rows = tag in ("tr", "td", "th")
        for depth in range(len(self._open) - 1, 0, -1):
            parent = self._open[depth]
            if parent.tag in _PARENTS[tag] or (is_in_rows and parent.tag in ("table", "thead", "tbody")):
                break
        else:
            return False
        if tag in ("caption", "thead") and any(part.tag != "caption" or tag == "caption" for part in parent):
            return False
        del self._open[depth + 1 :]
        while self._open[-1].tag not in _PARENTS[tag]:
            self._open.append(SubElement(self._open[-1], _IMPLIED[self._open[-1].tag]))
        self._keep_caption_last()
        return True


def _kept(tag: str, given: dict[str, str], look: str) -> dict[str, str]:
    if tag == "a" and "name" in given:
        given.setdefault("id", given["name"])
    aligned = _ALIGNED.search(given.get("align") or given.get("style", ""))
    given["class"] = " ".join(filter(None, (given.get("class"), look, aligned and aligned[1])))
    patterns = _ON_ANY | _ATTRIBUTES.get(tag, {})
    return {
        name: value
        for name, value in given.items()
        if name in patterns and re.fullmatch(patterns[name], value, re.DOTALL)
    }
