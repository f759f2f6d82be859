"""A post's HTML as our Markdown, through markdownify."""

from __future__ import annotations

import re
import warnings
from urllib.parse import quote, unquote

from bs4 import BeautifulSoup
from bs4.element import Comment, NavigableString, PageElement, Tag
from markdownify import MarkdownConverter

from sitegen.importers.wordpress.addresses import heading_anchors
from sitegen.importers.wordpress.content import READY, Post, plain_html
from sitegen.importers.wordpress.uploads import host
from sitegen.problems import Location

_BLOCKS = {
    "address", "blockquote", "caption", "dd", "details", "div", "dl", "dt", "figcaption", "figure", "h1", "h2", "h3",
    "h4", "h5", "h6", "hr", "li", "ol", "p", "pre", "section", "summary", "table", "tbody", "td", "tfoot", "th",
    "thead", "tr", "ul", READY,
}  # fmt: skip
_NEEDS_A_PROGRAM = ("script", "style", "form", "object", "embed", "applet", "svg", "canvas", "select", "textarea")
_UNMARKABLE = (READY, "table", "ul", "ol")
_EMPHASIS = ("b", "strong", "i", "em")
_BREAK = "\ue000"  # a line break, until we know that it is not at a paragraph's end
_PUNCTUATION = re.compile(r"[\\`*\[\]|]|(?<![^\W_])_|_(?![^\W_])|<(?=[a-zA-Z/!?])|&(?=#?\w+;)|~(?=~)|(?<=\{)[{%:]")
_LINE_START = re.compile(r"^(\s*)(#|>|[-+=](?=[-=\s]|$))")
_URL = re.compile(r"(https?://[^\s<>\[\]|`]+)")


def markdown(post: Post, text: str) -> str:
    is_classic = "<!-- wp:" not in text
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about a post that is only a URL
        soup = BeautifulSoup(plain_html(post, text.replace(_BREAK, "")), "html.parser")
    converter = _Converter(post)
    converter.remove_programs(soup)
    converter.lift_galleries(soup)
    for comment in soup.find_all(string=lambda string: isinstance(string, Comment)):
        is_more = re.match(r"more\b", comment.strip())
        comment.replace_with(BeautifulSoup(post.stand_in("<!-- more -->") if is_more else "", "html.parser"))
    soup.smooth()
    _close_links(soup)
    _free_fences(soup)
    if is_classic:
        _add_paragraphs(soup)
    try:
        result = converter.convert_soup(soup)
    except RecursionError:
        to_do = f"add its links and pictures to content/{post.path}"
        post.blog.site.leave(post.start, "this HTML is nested too deeply, so only its words are kept", to_do)
        return "\n\n".join([converter.escape(soup.get_text(" "), set()), *post.ready])
    # Two breaks in a row end a paragraph.
    result = re.sub(rf"{_BREAK}\n(?:([ >\xa0]*){_BREAK}\n)+", r"\n\1\n", result)
    result = re.sub(rf"(?:{_BREAK}\n[ >\xa0]*)+(?=\n|\Z)|{_BREAK}(?!\n)|^[ >]*{_BREAK}", "", result, flags=re.M)
    return result.replace(_BREAK, "\\")


def _close_links(soup: BeautifulSoup) -> None:
    """As in a browser, a link that was left open ends where the next begins."""
    for link in soup.find_all("a"):
        if inner := link.find("a", recursive=False):
            link.insert_after(inner, *list(inner.next_siblings))


def _free_fences(soup: BeautifulSoup) -> None:
    """A fence cannot stand in a heading, a table or a block of code, so it goes after it."""
    for fence in reversed(soup.find_all(READY)):
        if holders := fence.find_parents(("h1", "h2", "h3", "h4", "h5", "h6", "table", "pre")):
            holders[-1].insert_after(fence.extract())
            if not holders[-1].get_text(strip=True) and not holders[-1].find(("img", "iframe", READY)):
                holders[-1].extract()


def _add_paragraphs(soup: BeautifulSoup) -> None:
    """The classic editor stores no <p> or <br>: WordPress makes them of blank lines and line ends."""
    for string in soup.find_all(string=re.compile("\n")):
        if string.find_parent(("pre", "code")):
            continue
        text = str(string)
        before, after = string.previous_sibling, string.next_sibling
        if before is None or (isinstance(before, Tag) and before.name in (*_BLOCKS, "br")):
            text = text.lstrip() if before is None or text.count("\n") < 2 else re.sub(r"^\n(?!\n)", "", text)
        if isinstance(after, Tag) and after.name in _BLOCKS:
            text = text.rstrip()
        if after is None and string.parent and string.parent.name in _BLOCKS:
            text = text.rstrip()
        pieces: list[Tag | NavigableString] = []
        for piece in re.split(r"(\n\s*\n|\n)", text):
            if "\n" in piece:
                pieces.append(soup.new_tag("br" if piece == "\n" else "sitegen-gap"))
            elif piece:
                pieces.append(NavigableString(piece))
        string.replace_with(*pieces or [NavigableString("")])


def _attribute(element: Tag, name: str) -> str:
    return " ".join(element.get_attribute_list(name)).strip()


def _text_of(element: PageElement | None) -> str:
    return element.get_text() if element else ""


def _target(url: str) -> str:
    return quote(url, safe="%/:?#[]@!$&'*+,;=~")


class _Converter(MarkdownConverter):
    """markdownify calls `convert_NAME` for each element, with the Markdown of its contents."""

    def __init__(self, post: Post) -> None:
        super().__init__(heading_style="atx", bullets="-", table_infer_header=True)
        self._post = post
        self._blog = post.blog
        self._own_anchors = heading_anchors(post.item["content:encoded"])

    def _where(self, element: Tag) -> Location:
        return self._post.where(element.sourceline or 1)

    def remove_programs(self, soup: BeautifulSoup) -> None:
        for element in soup.find_all(_NEEDS_A_PROGRAM):
            if not element.find_parent(_NEEDS_A_PROGRAM):
                to_do = f"if readers need it, link to it from content/{self._post.path}"
                self._blog.site.leave(self._where(element), f"this <{element.name}> is left out", to_do)
        for element in soup.find_all(_NEEDS_A_PROGRAM):
            element.extract()

    def lift_galleries(self, soup: BeautifulSoup) -> None:
        for gallery in soup.find_all(class_=("wp-block-gallery", "wp-block-jetpack-tiled-gallery")):
            pictures = []
            for picture in gallery.find_all("img"):
                if not self._blog.uploads.is_upload(_attribute(picture, "src")):
                    continue
                figure = picture.find_parent("figure")
                caption = figure.find("figcaption") if figure and figure is not gallery else None
                pictures.append((_attribute(picture, "src"), caption.get_text(" ", strip=True) if caption else ""))
                (picture.find_parent("li") or (figure if figure and figure is not gallery else picture)).extract()
            fence = self._post.gallery(pictures, self._where(gallery))
            gallery.insert_before(BeautifulSoup(self._post.stand_in(fence), "html.parser"))

    def escape(self, text: str, parent_tags: set[str]) -> str:
        parts = _URL.split(text)
        parts[::2] = [_PUNCTUATION.sub(r"\\\g<0>", part) for part in parts[::2]]
        text = _LINE_START.sub(r"\1\\\2", "".join(parts))
        # A list would renumber shared places in a table of results.
        return re.sub(r"^(\s*\d+)([.)]\s)", r"\1\\\2", text) if "_inline" not in parent_tags else text

    def _url(self, element: Tag, name: str) -> str | None:
        """None for a missing upload."""
        url = self._blog.addresses.followed(_attribute(element, name))
        if not self._blog.uploads.is_upload(url):
            return _target(self._with_new_anchor(url, element))
        address = self._blog.uploads.address(url, self._where(element))
        return self._blog.addresses.url(address) if address else None

    def _with_new_anchor(self, url: str, element: Tag) -> str:
        """Only headings keep their anchors, and a link to one that is gone would stop the build."""
        page, _, anchor = url.partition("#")
        addresses = self._blog.addresses
        if not anchor or host(page) not in ("", host(self._blog.site.base_url)):
            return url
        anchors = addresses.anchors.get(addresses.own(page).rstrip("/"), {}) if page else self._own_anchors
        if new := anchors.get(unquote(anchor)):
            return f"{page}#{new}"
        what = f"the place #{anchor} is not a heading, so this link no longer leads to it"
        self._blog.site.leave(self._where(element), what, f"link to a heading in content/{self._post.path}")
        return page

    def convert_sitegen_markdown(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"\n\n{self._post.ready[int(_attribute(el, 'number'))]}\n\n"

    def convert_sitegen_gap(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return " " if "_inline" in parent_tags else "\n\n"

    def convert_br(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        if "pre" in parent_tags:
            return f"\n{text}"
        if "_inline" in parent_tags:
            return f"<br>{text}"
        return f"{_BREAK}\n{text}"

    def convert_img(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        url = self._url(el, "src")
        if not url:
            return ""
        if re.match("https?:|//", url) and not self._blog.addresses.own(url):
            to_do = f"if you may, save it beside content/{self._post.path} and name it there"
            self._blog.site.leave(self._where(el), f"this picture is still loaded from {url[:200]}", to_do)
        alt = self.escape(" ".join(_attribute(el, "alt").split()), parent_tags)
        return f"![{alt}]({url})"

    def convert_figure(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        caption = el.find("figcaption")
        picture = re.match(r"\s*(!\[.*\]\([^\s()]+)\)\s*\n\n", text)
        # A caption with a link stays a paragraph, since a picture's own caption is plain text.
        if picture and caption and not caption.find("a") and len(el.find_all(("img", "figcaption"))) == 2:
            words = " ".join(caption.get_text().split()).replace("\\", "\\\\").replace('"', '\\"')
            text = f'{picture[1]} "{words}")' if words else text
        return f"\n\n{text.strip()}\n\n"

    def convert_a(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        url = self._url(el, "href") if "_noformat" not in parent_tags else ""
        if not url or not text.strip() or el.find(READY) or url.lower().startswith("javascript:"):
            return text
        if text.strip().startswith("![") and text.strip().endswith(f"]({url})"):
            return text  # a picture that links to itself
        return _around_paragraphs(text, "[", f"]({url})")

    def _emphasis(self, el: Tag, text: str, parent_tags: set[str], stars: str, name: str) -> str:
        holds_blocks = any(isinstance(inner, Tag) and inner.name in _UNMARKABLE for inner in el.descendants)
        if "_noformat" in parent_tags or holds_blocks or el.name in parent_tags:
            return text
        # Stars do not count between punctuation and a letter, or next to other stars.
        words = text.strip().strip(_BREAK)
        touches = any(
            isinstance(side, Tag) and side.name in _EMPHASIS for side in (el.previous_sibling, el.next_sibling)
        )
        follows, leads = _text_of(el.previous_sibling)[-1:], _text_of(el.next_sibling)[:1]
        if touches or (follows.isalnum() and not words[:1].isalnum()) or (leads.isalnum() and not words[-1:].isalnum()):
            return _around_paragraphs(text, f"<{name}>", f"</{name}>")
        return _around_paragraphs(text, stars, stars)

    def convert_strong(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return self._emphasis(el, text, parent_tags, "**", "strong")

    def convert_em(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return self._emphasis(el, text, parent_tags, "*", "em")

    convert_b = convert_strong
    convert_i = convert_em

    def convert_sup(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return text if "_noformat" in parent_tags else _around_paragraphs(text, f"<{el.name}>", f"</{el.name}>")

    convert_sub = convert_sup

    def convert_cite(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"\n\n{text}\n\n" if el.parent and el.parent.name == "blockquote" else text

    def convert_dd(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f" {text} " if "_inline" in parent_tags else f"\n\n{text.strip()}\n\n"

    convert_address = convert_summary = convert_caption = convert_dd

    def convert_table(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        if el.find("table") or el.find(rowspan=re.compile(r"^(?!1$)\d")):
            return self._table_as_html(el)
        return f"\n\n{text.strip()}\n\n"

    def _table_as_html(self, table: Tag) -> str:
        """Markdown has no merged rows or nested tables."""
        for element in (table, *table.find_all()):
            urls = {name: self._url(element, name) for name in ("href", "src") if element.has_attr(name)}
            kept = {name: element[name] for name in ("rowspan", "colspan", "alt") if element.has_attr(name)}
            element.attrs.clear()
            element.attrs.update({**kept, **{name: url for name, url in urls.items() if url}})
        markup = re.sub(r"</?sitegen-\w+>", " ", str(table))
        return "\n\n" + " ".join(markup.split()).replace("<tr>", "\n<tr>") + "\n\n"

    def convert_iframe(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        """Its address on a line of its own, which is how a video or a Lichess game is embedded."""
        url = re.sub("^//", "https://", _attribute(el, "src"))
        url = re.sub(r"youtube(?:-nocookie)?\.com/embed/([\w-]{11})\b.*", r"youtube.com/watch?v=\1", url)
        if not re.search(r"youtube\.com/watch|vimeo\.com|lichess\.org", url):
            to_do = f"see whether the link in content/{self._post.path} will do"
            self._blog.site.leave(self._where(el), f"the frame with {url[:200] or 'no address'} is now a link", to_do)
        return f"\n\n{_target(url)}\n\n" if url.startswith("http") else ""

    def convert_video(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        source = el if el.has_attr("src") else el.find("source", src=True)
        url = self._url(source, "src") if source else None
        return f"\n\n[{self.escape(url.rpartition('/')[2], parent_tags)}]({url})\n\n" if url else ""

    convert_audio = convert_video


def _around_paragraphs(text: str, opening: str, closing: str) -> str:
    """Markdown's marks cannot span paragraphs, or start or end with a space."""
    parts = re.split(r"(\n\s*\n)", text)
    for place, part in enumerate(parts):
        if words := part.strip(f" \t\n\xa0{_BREAK}"):
            heading = re.match(r"(#+ )?", words)
            words = words[heading.end() :] if heading else words
            parts[place] = part.replace(words, opening + words + closing, 1)
    return "".join(parts)
